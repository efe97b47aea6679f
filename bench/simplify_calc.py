"""Checks that LibreOffice Calc colours as before once real rules are simplified. Run it from the project's root.

Each sheet is tried with its rules as they are and cut into pasted fragments, on its own data and on changed data.
Calc works out every formula in every cell. The looks are layered here, because Calc shows only the first that holds.
"""

import random
import re
import sys
from typing import Any

from corpus_rules import Json, Sheet, first_cell, formula_at, read_corpus
from openpyxl.utils import get_column_letter, range_boundaries

Cell = tuple[int, int]
MOST_ROWS_IN_FRAGMENTS = 30


def pasted(sheet: Sheet, rng: random.Random) -> Sheet:
    """The top of the sheet, with its rules cut up as pasting rows leaves them, and one piece pasted twice."""
    values = sheet.values[:MOST_ROWS_IN_FRAGMENTS]
    column = get_column_letter(range_boundaries(sheet.rules[0]["range"])[0])
    starts = sorted({2, *rng.choices(range(2, len(values) + 1), k=4)})
    spans = list(zip(starts, [*starts[1:], len(values) + 1], strict=True))
    rules = [
        rule | {"range": f"{column}{start}:{column}{end - 1}", "formula": formula_at(rule, f"{column}{start}")}
        for start, end in rng.sample(spans, len(spans)) + spans[:1]
        for rule in sheet.rules
    ]
    return Sheet(f"{sheet.name} in fragments", values, rules)


def changed(sheet: Sheet, rng: random.Random) -> list[list[Any]]:
    """Cells shuffled within their columns, with blanks, text, errors and the rules' own constants among them."""
    formulas = " ".join(rule["formula"] for rule in sheet.rules)
    numbers = [float(number) for number in re.findall(r"(?<![\w$.])\d+(?:\.\d+)?", formulas)]
    odd = [None, None, 0, "other", " ", "#N/A", *re.findall(r'"([^"]+)"', formulas)]
    odd += [number + step for number in numbers for step in (-0.5, 0, 0.5)]
    header, *rows = sheet.values
    return [header] + [
        [rng.choice(odd) if rng.random() < 0.4 else rng.choice(rows)[column] for column in range(len(header))]
        for _ in rows
    ]


def areas(rule: Json) -> list[str]:
    return rule["range"].split(",")


def layered(rules: list[Json], results: list[dict[Cell, Any]]) -> dict[Cell, Json]:
    """Each formatted cell's look, given what each area of each rule comes to."""
    looks: dict[Cell, Json] = {}
    stopped: set[Cell] = set()
    owners = [rule for rule in rules for _ in areas(rule)]
    for rule, truths in zip(owners, results, strict=True):
        for cell in {cell for cell, truth in truths.items() if truth == 1} - stopped:
            looks[cell] = rule["format"] | looks.get(cell, {})
            if rule.get("stopIfTrue"):
                stopped.add(cell)
    return {cell: look for cell, look in looks.items() if look}


def main() -> None:
    sheets = read_corpus(__doc__)
    import calc
    from engines import Engine

    def fills(rules: list[Json]) -> list[Any]:
        starts = [(rule, area, first_cell({"range": area})) for rule in rules for area in areas(rule)]
        return [calc.Fill(f"=IF({formula_at(rule, start)[1:]},1,0)", area) for rule, area, start in starts]

    engine, rng = Engine("product"), random.Random(0)
    trials = []
    for name, group in [("as they are", sheets), ("in fragments", [pasted(sheet, rng) for sheet in sheets])]:
        left, altered = 0, 0
        for sheet in group:
            reply = engine.call("simplifyRules", sheet.request())
            if reply.error:
                sys.exit(f"{sheet.name}: {reply.error}")
            after = reply.result["rules"]
            left += len(after)
            if after != sheet.rules:
                altered += 1
                trials += [(sheet, after, values) for values in (sheet.values, changed(sheet, rng))]
        before = sum(len(sheet.rules) for sheet in group)
        print(f"{name}: {before} rules become {left}, and {altered} of {len(group)} sheets change")

    results = calc.evaluate([(values, fills(sheet.rules + after)) for sheet, after, values in trials])
    coloured, differences = 0, 0
    for (sheet, after, _), result in zip(trials, results, strict=True):
        old, new = layered(sheet.rules, result[: len(sheet.rules)]), layered(after, result[len(sheet.rules) :])
        coloured += len(old)
        if old != new:
            differences += 1
            print(f"{sheet.name} looks different: {sheet.rules} became {after}")
    print(f"{len(trials)} trials in Calc with {coloured} formatted cells: {differences} differ")
    sys.exit(1 if differences or not coloured else 0)


if __name__ == "__main__":
    main()
