"""Counts the repairs offered on real rules, and on the same rules with a slip put in. Run from the project's root."""

import re
from collections import Counter
from collections.abc import Callable

from corpus_rules import Sheet, read_corpus

OWN_ROW = re.compile(r"(?<![\w\"])(\$?[A-Z]{1,2})2\b(?![:\"])")
SLIPS: dict[str, Callable[[str], str]] = {
    "number in quotes": lambda formula: re.sub(r"(?<=[<>=])(-?[\d.]+)(?=$|[,)])", r'"\1"', formula),
    "a row too high": lambda formula: OWN_ROW.sub(r"\g<1>1", formula),
    "a row too low": lambda formula: OWN_ROW.sub(r"\g<1>3", formula),
    "row anchored": lambda formula: OWN_ROW.sub(r"\1$2", formula),
    "range not anchored": lambda formula: re.sub(r"\$(\w+)\$(\d+):\$(\w+)\$(\d+)", r"\1\2:\3\4", formula),
}


def main() -> None:
    sheets = read_corpus(__doc__)
    from engines import Engine

    engine = Engine("product")

    def offers(sheet: Sheet) -> list[dict[str, str]]:
        return engine.call("simplifyRules", sheet.request()).result["repairs"]

    real = [offer for sheet in sheets for offer in offers(sheet)]
    for_blanks = [offer for offer in real if offer["reason"].startswith("Empty cells")]
    count = sum(len(sheet.rules) for sheet in sheets)
    print(f"{count} real rules: {len(for_blanks)} offers for blanks, {len(real) - len(for_blanks)} others")

    for name, slip in SLIPS.items():
        tally: Counter[str] = Counter()
        for sheet in sheets:
            rule = sheet.rules[0]
            if slip(rule["formula"]) == rule["formula"]:
                continue
            # What is offered for the rule as it was, such as a guard against blanks, is right too.
            untouched = offers(Sheet(sheet.name, sheet.values, [rule]))
            right = {_bare(rule["formula"]), *(_bare(offer["formula"]) for offer in untouched)}
            found = offers(Sheet(sheet.name, sheet.values, [rule | {"formula": slip(rule["formula"])}]))
            tally["missed" if not found else "mended" if _bare(found[0]["formula"]) in right else "other"] += 1
        print(f"{name}: {tally['mended']} of {tally.total()} mended, {tally['other']} given another offer")


def _bare(formula: str) -> str:
    return re.sub(r"[ ()]", "", formula)


if __name__ == "__main__":
    main()
