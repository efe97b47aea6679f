"""The rules corpus as `simplifyRules` requests, and the scorer's own engine and Calc drivers."""

import argparse
import gzip
import json
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from openpyxl.formula.translate import Translator
from openpyxl.utils import get_column_letter

Json = dict[str, Any]
TODAY = 46389
SIGNS = {
    "equal": "=",
    "notEqual": "<>",
    "greaterThan": ">",
    "lessThan": "<",
    "greaterThanOrEqual": ">=",
    "lessThanOrEqual": "<=",
}


@dataclass
class Sheet:
    name: str
    values: list[list[Any]]
    rules: list[Json]

    def request(self) -> Json:
        return {"grid": {"values": self.values}, "rules": self.rules, "today": TODAY}


def read_corpus(description: str | None) -> list[Sheet]:
    """Reads the command line, and makes the scorer's modules importable."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("corpus", type=Path, help="the folder of format-rules.jsonl.gz, beside the scorer's bench/")
    parser.add_argument("--every", type=int, default=1, help="take every Nth sheet")
    args = parser.parse_args()
    sys.path.append(str(args.corpus.resolve().parent / "bench"))
    with gzip.open(args.corpus / "format-rules.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [_sheet(json.loads(line)) for line in lines][:: args.every]


def first_cell(rule: Json) -> str:
    return rule["range"].split(",")[0].split(":")[0]


def formula_at(rule: Json, cell: str) -> str:
    """The rule's formula as it reads in another cell."""
    return Translator(rule["formula"], first_cell(rule)).translate_formula(cell)


def _sheet(task: Json) -> Sheet:
    values = [task["headers"], *task["values"]]
    column = get_column_letter(task["column"] + 1)
    rules = []
    for source in task["rules"]:
        test = _test(source, f"{column}2", f"${column}$2:${column}${len(values)}")
        look = {key: value for key, value in source["style"].items() if value}
        rule = {"range": f"{column}2:{column}{len(values)}", "formula": f"={test}", "format": look}
        rules.append(rule | ({"stopIfTrue": True} if source.get("stopIfTrue") else {}))
    return Sheet(task["id"], values, rules)


def _test(rule: Json, cell: str, cells: str) -> str:
    """A formula for each of Excel's built-in kinds of rule."""
    operands = rule["formula"]
    match rule["type"], rule["operator"]:
        case "cellIs", "between" | "notBetween":
            low, high = sorted(operands, key=float) if all(map(_is_number, operands)) else operands
            inside = f"AND({cell}>={low},{cell}<={high})"
            return inside if rule["operator"] == "between" else f"NOT({inside})"
        case "cellIs", operator:
            return f"{cell}{SIGNS[operator]}{operands[0]}"
        case "top10", _:
            rank = f"MAX(1,INT(COUNT({cells})*{rule['rank']}%))" if rule["percent"] else rule["rank"]
            bound = "<=SMALL" if rule["bottom"] else ">=LARGE"
            return f"AND(ISNUMBER({cell}),{cell}{bound}({cells},{rank}))"
        case "aboveAverage", _:
            return f"AND(ISNUMBER({cell}),{cell}{'>' if rule['aboveAverage'] else '<'}AVERAGE({cells}))"
        case "duplicateValues" | "uniqueValues", _:
            return f"COUNTIF({cells},{cell}){'=' if rule['type'] == 'uniqueValues' else '>'}1"
    return operands[0]


def _is_number(text: str) -> bool:
    return text.lstrip("-").replace(".", "", 1).isdigit()
