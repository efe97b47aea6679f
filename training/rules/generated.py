"""Rules generated over real tables. They teach the ranker the kinds of rule that the real tasks are too few to show."""

import random
import statistics
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any

Json = dict[str, Any]
Cells = list[Any]
# The coloured column, and whether the rule holds on each row.
Rule = tuple[int, list[bool]]
MOST_ROWS, MOST_COLUMNS = 60, 7
TODAY = 46_000
DATE_FORMAT = "yyyy-mm-dd"


@dataclass
class Table:
    """Picking a column that the table lacks raises IndexError, and another rule is tried."""

    headers: list[str]
    columns: list[Cells]
    formats: list[str]
    rng: random.Random
    beside: Cells = field(default_factory=list)

    def pick(self, fits: Callable[[Cells], bool]) -> int:
        return self.rng.choice([n for n, c in enumerate(self.columns) if fits(c) and self.formats[n] != DATE_FORMAT])

    def numbers(self) -> int:
        return self.pick(lambda c: all(type(v) in (int, float) for v in c) and len(set(c)) > len(c) / 3)

    def categories(self) -> int:
        return self.pick(lambda c: all(type(v) is str for v in c) and 2 <= len(set(c)) <= len(c) / 3)

    def names(self) -> int:
        return self.pick(lambda c: all(type(v) is str for v in c) and len(set(c)) > len(c) * 0.7)

    def add(self, cells: Cells, at: int | None = None, number_format: str = "General") -> int:
        at = self.rng.randint(1, len(self.columns)) if at is None else at
        self.headers.insert(at, f"x{len(self.headers)}")
        self.columns.insert(at, cells)
        self.formats.insert(at, number_format)
        return at

    def each(self, make: Callable[[], Any]) -> Cells:
        return [make() for _ in self.columns[0]]

    def shown_on(self, column: int) -> int:
        """A rule colours the cell that it tests, or the row's name."""
        return 0 if self.rng.random() < 0.2 else column


def rounded(number: float, rng: random.Random) -> float:
    return float(f"{number:.{rng.choice([1, 1, 2])}g}")


def threshold(table: Table) -> Rule:
    column = table.numbers()
    cells, sign = table.columns[column], table.rng.choice([1, -1])
    bound = rounded(table.rng.choice(cells), table.rng)
    return column, [sign * v > sign * bound for v in cells]


def category(table: Table) -> Rule:
    column = table.categories()
    cells = table.columns[column]
    values = sorted(set(cells))
    chosen, negated = (
        table.rng.sample(values, 1 + (len(values) > 3 and table.rng.random() < 0.6)),
        table.rng.random() < 0.12,
    )
    return table.shown_on(column), [(v in chosen) != negated for v in cells]


def combined(table: Table) -> Rule:
    (column, one), (_, other) = (table.rng.choice([threshold, category])(table) for _ in range(2))
    join = all if table.rng.random() < 0.8 else any
    return column, [join(pair) for pair in zip(one, other, strict=True)]


def code(table: Table) -> Rule:
    rng = table.rng
    prefixes = ["".join(rng.sample("ABCDEGHKMNPRSW", rng.randint(2, 3))) for _ in range(rng.randint(3, 4))]
    sign = rng.choice("-/_.")
    suffixes = ["", "", *(sign + letter for letter in rng.sample("FTXLQZ", 2))]
    cells = table.each(lambda: f"{rng.choice(prefixes)}{rng.randint(1000, 99999)}{rng.choice(suffixes)}")
    starts = tuple(prefixes[: rng.choice([0, 1, 1, 2, 2])]) or ("",)
    end = rng.choice(["", sign, suffixes[-1]])
    wanted = starts == ("",) and rng.random() < 0.7
    return table.add(cells), [v.startswith(starts) and (not end or (end in v) == wanted) for v in cells]


def keyword(table: Table) -> Rule:
    column = table.names()
    texts = [v.lower() for v in table.columns[column]]
    words = Counter(word for text in texts for word in sorted(set(text.split())) if len(word) > 2 and word.isalpha())
    chosen = table.rng.choices([word for word, count in words.items() if count > 1], k=table.rng.choice([1, 1, 2]))
    return column, [any(word in text for word in chosen) for text in texts]


def length(table: Table) -> Rule:
    column = table.names()
    sizes = [len(" ".join(v.split())) for v in table.columns[column]]
    usual, count = Counter(sizes).most_common(1)[0]
    bound = table.rng.choice(range(5, max(sizes), 5))
    return column, [size != usual if count * 2 > len(sizes) else size > bound for size in sizes]


def partner(table: Table) -> Rule:
    rng, plan = table.rng, table.numbers()
    planned, same = table.columns[plan], rng.choice([0.0, 0.15, 0.7])
    digits = 0 if all(v == int(v) for v in planned) else 2
    actual = [v if rng.random() < same else round(v * rng.gauss(1, 0.25), digits) for v in planned]
    factor, sign = rng.choice([1, 1, 1, 1, 1.1, 1.2, 1.25]), rng.choice([1, 1, -1])
    bounds = [v * (factor if sign > 0 else 2 - factor) for v in planned]
    holds = [
        abs(a - p) > 0.01 if same > 0.5 else sign * a > sign * b
        for a, p, b in zip(actual, planned, bounds, strict=True)
    ]
    return table.shown_on(table.add(actual, plan + rng.randint(0, 1), table.formats[plan])), holds


def labelled(table: Table) -> Rule:
    column, sign = table.numbers(), table.rng.choice([1, -1])
    table.beside = ["Limit", bound := rounded(statistics.median(table.columns[column]), table.rng)]
    return column, [sign * v > sign * bound for v in table.columns[column]]


def listed(table: Table) -> Rule:
    column, wanted = table.names(), table.rng.random() < 0.5
    cells = table.columns[column]
    table.beside = ["List", *table.rng.sample(cells, len(cells) // 3 if wanted else len(cells) * 2 // 3)]
    return column, [(v in table.beside[1:]) == wanted for v in cells]


def extreme(table: Table) -> Rule:
    column, best = table.numbers(), table.rng.choice([max, max, min])
    cells, keys = table.columns[column], table.columns[table.categories()]
    return column, [
        v == best(w for w, k in zip(cells, keys, strict=True) if k == key) for v, key in zip(cells, keys, strict=True)
    ]


def best_in_row(table: Table) -> Rule:
    first, best = table.numbers(), table.rng.choice([max, min])
    count, cells = table.rng.randint(3, 4), table.columns[first]
    for _ in range(count - 1):
        table.add([round(v * table.rng.gauss(1, 0.1), 2) for v in cells], first + 1, table.formats[first])
    column = first + table.rng.randrange(count)
    return column, [row[column - first] == best(row) for row in zip(*table.columns[first : first + count], strict=True)]


def duplicate(table: Table) -> Rule:
    rng = table.rng
    key = [table.names()] if rng.random() < 0.7 else [table.categories(), table.numbers()]
    for _ in range(len(table.columns[0]) // 5):
        source, copy = rng.sample(range(len(table.columns[0])), 2)
        for column in key:
            table.columns[column][copy] = table.columns[column][source]
    rows, later = list(zip(*(table.columns[c] for c in key), strict=True)), rng.random() < 0.4
    return key[0], [row in rows[:n] if later else rows.count(row) > 1 for n, row in enumerate(rows)]


def damaged(table: Table) -> Rule:
    column, stray = table.numbers(), table.rng.choice([None, None, None, "#N/A", "#DIV/0!", "text"])
    holds = table.each(lambda: table.rng.random() < 0.25)
    for row in (row for row, is_hit in enumerate(holds) if is_hit):
        table.columns[column][row] = table.rng.choice(["n/a", "tbc", "-", "?"]) if stray == "text" else stray
    return table.shown_on(column), holds


def tick(table: Table) -> Rule:
    done = table.rng.choice([True, "x", "✓"])
    cells = table.each(lambda: done if table.rng.random() < 0.4 else (False if done is True else None))
    table.add(cells, len(table.columns))
    return 0, [v == done for v in cells]


def deadline(table: Table) -> Rule:
    rng = table.rng
    days = rng.choice([7, 7, 30, 30, 14, 60, 90])
    reach, now = days * rng.randint(2, 3), date(1899, 12, 30) + timedelta(TODAY)
    offsets = table.each(lambda: rng.randint(-reach, reach))
    tests: list[Callable[[int], bool]] = [
        lambda n: n < 0,
        lambda n: n < 0,
        lambda n: 0 <= n <= days,
        lambda n: n <= days,
        lambda n: n < -days,
        lambda n: -days <= n <= 0,
        lambda n: (now + timedelta(n)).weekday() > 4,
        lambda n: (now + timedelta(n)).month == now.month if days > 7 else (n + now.weekday()) // 7 == 0,
    ]
    holds = list(map(test := rng.choice(tests), offsets))
    if test is tests[0]:
        states = table.each(lambda: rng.choice(["a", "b", "b", "c"]))
        table.add(states, len(table.columns))
        holds = [is_late and state != "b" for is_late, state in zip(holds, states, strict=True)]
    return table.shown_on(table.add([TODAY + n for n in offsets], 1, DATE_FORMAT)), holds


def change(table: Table) -> Rule:
    column, sign = table.numbers(), table.rng.choice([1, -1])
    cells = table.columns[column]
    return column, [n > 0 and sign * v > sign * cells[n - 1] for n, v in enumerate(cells)]


def parity(table: Table) -> Rule:
    column, wanted = table.numbers(), table.rng.randrange(2)
    return column, [v % 2 == wanted for v in table.columns[column]]


def stripe(table: Table) -> Rule:
    key, wanted, way = table.categories(), table.rng.randrange(2), table.rng.randrange(3)
    rows = sorted(zip(*table.columns, strict=True), key=lambda row: row[key].lower())
    table.columns = [list(column) for column in zip(*rows, strict=True)]
    cells = table.columns[key]
    groups = [len(set(cells[: n + 1])) for n in range(len(cells))]
    return key, [[n % 2 == wanted, g % 2 == wanted, n == 0 or g > groups[n - 1]][way] for n, g in enumerate(groups)]


# Each with how often it is drawn.
RULES: dict[Callable[[Table], Rule], int] = {
    threshold: 3,
    category: 4,
    combined: 3,
    code: 4,
    keyword: 2,
    length: 1,
    partner: 5,
    labelled: 1,
    listed: 2,
    extreme: 1,
    best_in_row: 1,
    duplicate: 3,
    damaged: 2,
    tick: 1,
    deadline: 6,
    change: 1,
    parity: 1,
    stripe: 2,
}


def table_in(sheet: Json, rng: random.Random) -> Table:
    """The full columns of a sheet that is one plain table, less its last row, which has the gaps to complete."""
    headers, rows = sheet["values"][0], sheet["values"][1:-1][:MOST_ROWS]
    codes = (sheet.get("numberFormats") or [[], ["General"] * len(headers)])[1]
    is_date = [any(part in (c or "").lower() for part in ("yy", "dd", "mmm")) for c in codes]
    full = [n for n, h in enumerate(headers) if type(h) is str and all(row[n] not in (None, "") for row in rows)]
    full = full[:MOST_COLUMNS]
    formats = [DATE_FORMAT if is_date[n] else codes[n] for n in full]
    return Table([headers[n] for n in full], [[row[n] for row in rows] for n in full], formats, rng)


def generate(sheets: list[Json], count: int) -> Iterator[Json]:
    """Tasks in the form of the real ones."""
    rng = random.Random(0)
    sheets = [s for s in sheets if len(s["values"]) > 13 and isinstance(s.get("source"), dict)]
    for number, make in enumerate(rng.choices(list(RULES), list(RULES.values()), k=count)):
        while True:
            table = table_in(sheet := rng.choice(sheets), rng)
            try:
                column, holds = make(table)
            except IndexError:
                continue
            if len(table.columns) > 1 and 4 <= sum(holds) <= 0.75 * len(holds):
                break
        side = [[None, v] for v in table.beside + [None] * len(holds)] if table.beside else [[]] * (len(holds) + 1)
        yield {
            "id": f"generated-{number}",
            "source": sheet["source"],
            "family": make.__name__,
            "headers": table.headers + side[0],
            "values": [[*row, *side[n]] for n, row in enumerate(zip(*table.columns, strict=True), 1)],
            "numberFormats": table.formats + ["General"] * len(side[0]),
            "column": column,
            "formats": [int(h) for h in holds],
            "styles": [{"fill": "#FFFF00"}],
            "today": TODAY,
        }
