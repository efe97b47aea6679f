"""Has LibreOffice Calc work out the formulas that the engine wrote for untidy sheets."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from types import SimpleNamespace
from typing import Any

from openpyxl.utils.datetime import to_excel

Json = dict[str, Any]
Calls = list[tuple[Json, SimpleNamespace]]


class Recorder:
    """An engine that keeps each call's request and reply."""

    def __init__(self, ask: Callable[[str, Json], SimpleNamespace]) -> None:
        self.ask = ask
        self.calls: Calls = []

    def call(self, call: str, request: Json) -> SimpleNamespace:
        self.calls.append((request, reply := self.ask(call, request)))
        return reply


def count(tally: Counter[str], formula: str, *, agrees: bool) -> None:
    tally["agree" if agrees else "differ"] += 1
    if not agrees:
        print("differs:", formula)


def rules_in_calc(scorer: SimpleNamespace, calls: Calls) -> Counter[str]:
    """Counts the first suggestions' rules that hold on just the lines that the engine promised."""
    sheets, promises = [], []
    for request, reply in calls:
        values = request["grid"]["values"]
        kinds = [set(map(type, line)) for line in (values if request["across"] else zip(*values, strict=True))]
        # Calc takes TRUE for the number 1 and Excel does not, so it cannot judge a column that mixes the two.
        if any({bool, int} <= kind or {bool, float} <= kind for kind in kinds):
            continue
        rules = [(best["range"], rule) for best in reply.result["suggestions"][:1] for rule in best["rules"]]
        tests = [(rule["formula"][1:].replace("TODAY()", str(request["today"])), cells) for cells, rule in rules]
        sheets.append((values, [scorer.calc.Fill(f"=IFERROR(IF({test},1,0),0)", cells) for test, cells in tests]))
        promises.append([(rule, request["across"]) for _, rule in rules])
    tally: Counter[str] = Counter()
    for promised, results in zip(promises, scorer.calc.evaluate(sheets), strict=True):
        for (rule, across), result in zip(promised, results, strict=True):
            agrees = {cell[across] for cell, value in result.items() if value == 1} == set(rule["rows"])
            count(tally, rule["formula"], agrees=agrees)
    return tally


def meant(value: object) -> object:
    """What a cell stands for: a number or a date may be stored as text, and text may have stray spaces."""
    if not isinstance(value, str):
        return value
    for read in (float, lambda text: to_excel(date.fromisoformat(text))):
        with suppress(ValueError):
            return read(value)
    return " ".join(value.split())


def formulas_in_calc(scorer: SimpleNamespace, calls: Calls) -> Counter[str]:
    """Counts the hidden formulas that give back the sheet's own values."""
    grids = [request["grid"] for request, _ in calls]
    told = [scorer.formulas.formulas_in(reply.result) for _, reply in calls]
    fills = [[scorer.calc.Fill(found["formula"], found["range"]) for found in formulas] for formulas in told]
    results = scorer.calc.evaluate([(grid["values"], its) for grid, its in zip(grids, fills, strict=True)])
    tally: Counter[str] = Counter()
    for grid, formulas, its_results in zip(grids, told, results, strict=True):
        values = [list(map(meant, row)) for row in grid["values"]]
        for found, result in zip(formulas, its_results, strict=True):
            decimals = scorer.formulas.decimals_shown({**grid, "values": values}, set(result))
            claimed = result.keys() - scorer.formulas.exceptions_in([found])
            agrees = all(scorer.formulas.shows(meant(result[r, c]), values[r][c], decimals) for r, c in claimed)
            count(tally, found["formula"], agrees=agrees)
    return tally


CHECKS = {"rules": rules_in_calc, "formulas": formulas_in_calc}
