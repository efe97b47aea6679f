"""Reports the share of each learner's answers that change when a clean table of the corpora is made untidy."""

import argparse
import importlib
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from messes import FOREIGN, MESSES, Place, Sheet
from untidy_calc import CHECKS, Recorder

Json = dict[str, Any]
# For each of its parts (a colouring, a range that a formula fills, a cell), what was said, in the clean sheet's terms.
Answer = dict[Any, Any]
FEWEST_ROWS = 7


@dataclass
class Case:
    name: str
    values: list[list[Any]]
    codes: list[list[str]] | None
    ask: Callable[[Sheet], Answer]


def is_clean(values: list[list[Any]], gaps: set[Place]) -> bool:
    """One table under a full header, with neither blank rows nor totals."""
    header = all(type(name) is str and name.strip() for name in values[0])
    filled = all(any(v not in (None, "") or (r, c) in gaps for c, v in enumerate(row)) for r, row in enumerate(values))
    totals = any("total" in str(value).lower() for row in values[1:] for value in row)
    return len(values) >= FEWEST_ROWS and header and filled and not totals


def rule_cases(scorer: SimpleNamespace, source: Json) -> Iterator[Case]:
    task = scorer.rules.Task(source)

    def ask(sheet: Sheet) -> Answer:
        places = {
            r: place[:: -1 if sheet.across else 1] for (r, c), place in sheet.places().items() if c == source["column"]
        }
        homes = {line: row for row, (line, _) in places.items()}
        examples = [{"row": places[row][0], "format": task.styles[task.wanted[row]]} for row in task.first(3)]
        request = {"grid": sheet.grid(), "column": places[1][1], "examples": examples, "across": sheet.across}
        best = scorer.engine.call("learnRules", {**request, "today": source.get("today", 46389)}).result["suggestions"][
            :1
        ]
        rules = [rule for suggestion in best for rule in suggestion["rules"][::-1]]
        return {"colouring": {homes[row]: rule["format"] for rule in rules for row in rule["rows"] if row in homes}}

    if all(source["headers"]) and is_clean(task.values, set()):
        yield Case(source["id"], task.values, task.number_formats, ask)


def formula_cases(scorer: SimpleNamespace, source: Json) -> Iterator[Case]:
    def ask(sheet: Sheet) -> Answer:
        homes = {place: home for home, place in sheet.places().items()}
        found = scorer.formulas.formulas_in(scorer.engine.call("findConstraints", {"grid": sheet.grid()}).result)
        computed = [homes[cell] for c in found for cell in scorer.calc.cells_of(c["range"]) if cell in homes]
        filled = Counter(column for row, column in set(computed) if source["values"][row][column] not in (None, ""))
        sizes = [sum(value not in (None, "") for value in column[1:]) for column in zip(*source["values"], strict=True)]
        return {column: "computed" for column, count in filled.items() if count * 2 > sizes[column]}

    if is_clean(source["values"], set()):
        yield Case(source["id"], source["values"], source.get("numberFormats"), ask)


def completion_cases(scorer: SimpleNamespace, source: Json) -> Iterator[Case]:
    gaps = [(target["row"], target["column"]) for target in source["targets"]]

    def plain(value: str | float) -> str | float:
        return " ".join(value.lower().translate(FOREIGN).split()) if isinstance(value, str) else float(f"{value:.6g}")

    def ask(sheet: Sheet) -> Answer:
        places = sheet.places()
        targets = [{"row": places[gap][0], "column": places[gap][1]} for gap in gaps]
        cells = scorer.engine.call("complete", {"grid": sheet.grid(), "targets": targets}).result["cells"]
        return {gap: plain(c["value"]) for gap, cell in zip(gaps, cells, strict=True) for c in cell["candidates"][:1]}

    if source["suite"] != "gaps" and all(row for row, _ in gaps) and is_clean(source["values"], set(gaps)):
        yield Case(source["id"], source["values"], source.get("numberFormats"), ask)


CASES = {"rules": rule_cases, "formulas": formula_cases, "completion": completion_cases}


def changes(case: Case, messes: list[Callable[[Sheet], None]]) -> Iterator[tuple[str, bool]]:
    """For each mess that alters the sheet, and each part of either answer, whether it differs."""
    tidy = Sheet.of(case.values, case.codes, case.name)
    clean = case.ask(tidy)
    for mess in messes:
        mess(sheet := Sheet.of(case.values, case.codes, case.name))
        if sheet.rows != tidy.rows:
            answer = case.ask(sheet)
            yield from ((mess.__name__, clean.get(part) != answer.get(part)) for part in clean | answer)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds bench/ and corpus/")
    parser.add_argument("--jobs", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--messes", nargs="+", choices=[mess.__name__ for mess in MESSES])
    parser.add_argument("--every", type=int, default=1, help="take every Nth task")
    parser.add_argument("--list", action="store_true", help="name each task whose answer changes")
    parser.add_argument("--calc", action="store_true", help="also fail if LibreOffice disagrees with a formula")
    args = parser.parse_args()
    sys.path.append(str(args.shared / "bench"))
    scorer = SimpleNamespace(**{name: importlib.import_module(name) for name in ("score", "rules", "formulas", "calc")})
    engine, differences = scorer.score.Engine("product"), 0
    messes = [mess for mess in MESSES if mess.__name__ in (args.messes or [mess.__name__])]
    for job in args.jobs:
        scorer.engine = Recorder(engine.call)
        asked: Counter[str] = Counter()
        changed: Counter[str] = Counter()
        for source in scorer.score.load(args.shared / "corpus" / scorer.score.JOBS[job][1])[:: args.every]:
            for case in CASES[job](scorer, source):
                results = list(changes(case, messes))
                asked.update(mess for mess, _ in results)
                changed.update(differing := [mess for mess, differs in results if differs])
                if args.list and differing:
                    print(case.name, *dict.fromkeys(differing))
        print(f"{job}: {changed.total() / asked.total():.1%} of {asked.total()} answers change")
        print(*(f"  {mess} {changed[mess] / asked[mess]:.1%}" for mess in asked), sep="\n")
        if args.calc and job in CHECKS:
            tally = CHECKS[job](scorer, scorer.engine.calls)
            print(f"{job}: {tally['agree']} formulas agree with Calc, {tally['differ']} differ")
            differences += tally["differ"]
    sys.exit(bool(differences))


if __name__ == "__main__":
    main()
