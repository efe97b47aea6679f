"""The ways that people leave a table untidy. Each keeps the table's meaning, and says where its cells went."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any

Place = tuple[int, int]
FOREIGN = str.maketrans("aeuAEU", "áéжÁÉЖ")


@dataclass
class Cell:
    value: Any = None
    code: str = "General"
    # Where it was on the clean sheet.
    home: Place | None = None

    @property
    def is_date(self) -> bool:
        return self.is_number and any(part in self.code.lower() for part in ("yy", "dd", "mmm"))

    @property
    def is_number(self) -> bool:
        return type(self.value) in (int, float)


@dataclass
class Sheet:
    """One table, with its header in the first row."""

    rows: list[list[Cell]]
    rng: random.Random = field(default_factory=random.Random)
    across: bool = False

    @staticmethod
    def of(values: list[list[Any]], codes: list[list[str]] | None, seed: str) -> "Sheet":
        def cell(row: int, column: int) -> Cell:
            return Cell(values[row][column], (codes[row][column] if codes else None) or "General", (row, column))

        return Sheet([[cell(r, c) for c in range(len(row))] for r, row in enumerate(values)], random.Random(seed))

    def grid(self) -> dict[str, Any]:
        return {
            "values": [[cell.value for cell in row] for row in self.rows],
            "numberFormats": [[cell.code for cell in row] for row in self.rows],
        }

    def places(self) -> dict[Place, Place]:
        """From the clean sheet to this one."""
        return {cell.home: (r, c) for r, row in enumerate(self.rows) for c, cell in enumerate(row) if cell.home}

    def line(self, *values: str | float | None) -> list[Cell]:
        return [Cell(value) for value in [*values, *[None] * (len(self.rows[0]) - len(values))]]

    def sums(self, label: str, rows: list[list[Cell]]) -> list[Cell]:
        numbers = [[c.value for c in column if c.is_number and not c.is_date] for column in zip(*rows, strict=True)]
        return self.line(label, *(sum(column) if column else None for column in numbers[1:]))

    def some(self, share: float, fits: Callable[[Cell], bool]) -> list[Cell]:
        return [cell for row in self.rows[1:] for cell in row if fits(cell) and self.rng.random() < share]


def is_word(cell: Cell) -> bool:
    return type(cell.value) is str and any(map(str.isalpha, cell.value)) and not cell.value.startswith("#")


def title_touching(sheet: Sheet) -> None:
    sheet.rows.insert(0, sheet.line("Quarterly report"))


def title_apart(sheet: Sheet) -> None:
    sheet.rows[:0] = [sheet.line("Quarterly report"), sheet.line("Draft for the board"), sheet.line()]


def two_row_header(sheet: Sheet) -> None:
    sheet.rows.insert(
        0, sheet.line(*(None if n % 2 else f"Part {'ABCD'[n // 2 % 4]}" for n in range(len(sheet.rows[0]))))
    )


def no_header(sheet: Sheet) -> None:
    del sheet.rows[0]


def notes_below(sheet: Sheet) -> None:
    sheet.rows += [sheet.line(), sheet.line("Source: our own records, which have not been checked by anyone yet")]


def blank_rows(sheet: Sheet) -> None:
    for _ in range(2):
        sheet.rows.insert(sheet.rng.randrange(2, len(sheet.rows)), sheet.line())


def total_row(sheet: Sheet) -> None:
    sheet.rows.append(sheet.sums("Total", sheet.rows[1:]))


def subtotals(sheet: Sheet) -> None:
    header, *body = sheet.rows
    one, other = body[: len(body) // 2], body[len(body) // 2 :]
    totals = sheet.sums("Subtotal", one), sheet.sums("Subtotal", other), sheet.sums("Total", body)
    sheet.rows = [header, *one, totals[0], *other, *totals[1:]]


def side_by_side(sheet: Sheet) -> None:
    other: list[list[Any]] = [
        ["Shed", "Keys"],
        *([f"{name}wick", sheet.rng.randrange(300, 900)] for name in ("Ber", "Ler", "Kes")),
    ]
    for row, cells in zip(sheet.rows, other + [[None, None]] * len(sheet.rows), strict=False):
        row[:0] = [Cell(value) for value in [*cells, None]]


def running_across(sheet: Sheet) -> None:
    sheet.rows, sheet.across = [list(column) for column in zip(*sheet.rows, strict=True)], True


def stray_spaces(sheet: Sheet) -> None:
    for cell in sheet.some(0.25, is_word):
        cell.value = sheet.rng.choice([" {}", "{} ", "{}  "]).format(cell.value)


def mixed_case(sheet: Sheet) -> None:
    for cell in sheet.some(0.25, lambda cell: is_word(cell) and cell.value.isascii()):
        cell.value = sheet.rng.choice([str.upper, str.lower])(cell.value)


def numbers_as_text(sheet: Sheet) -> None:
    for cell in sheet.some(0.25, lambda cell: cell.is_number and not cell.is_date and "e" not in repr(cell.value)):
        cell.value = repr(cell.value)


def dates_as_text(sheet: Sheet) -> None:
    for cell in sheet.some(0.25, lambda cell: cell.is_date and cell.value % 1 == 0 and 60 < cell.value < 99_999):
        cell.value = str(date(1899, 12, 30) + timedelta(cell.value))


def error_cells(sheet: Sheet) -> None:
    sheet.rows.insert(sheet.rng.randrange(2, len(sheet.rows)), sheet.line(*["#N/A"] * len(sheet.rows[0])))


def other_scripts(sheet: Sheet) -> None:
    for cell in sheet.some(1, is_word):
        cell.value = cell.value.translate(FOREIGN)


MESSES: list[Callable[[Sheet], None]] = [
    title_touching,
    title_apart,
    two_row_header,
    no_header,
    notes_below,
    blank_rows,
    total_row,
    subtotals,
    side_by_side,
    running_across,
    stray_spaces,
    mixed_case,
    numbers_as_text,
    dates_as_text,
    error_cells,
    other_scripts,
]
