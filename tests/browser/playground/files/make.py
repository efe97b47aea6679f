"""Writes orders.xlsx with openpyxl, so that the playground is tested on a file that other code wrote."""

import datetime
import random
from pathlib import Path

from openpyxl import Workbook
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.formatting.rule import CellIsRule, ColorScaleRule, DataBarRule, FormulaRule, IconSetRule, Rule
from openpyxl.styles import Border, Color, Font, GradientFill, PatternFill, Side
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.table import Table


def fill(colour):
    return PatternFill("solid", fgColor=colour, bgColor=colour)


chance = random.Random(7)
book = Workbook()

orders = book.active
orders.title = "Orders"
orders.append(["Orders, spring <b>&</b> summer"])
orders.merge_cells("A1:D1")
orders["A1"].fill = GradientFill(stop=("FFFFFF", "CCDDEE"))
orders["A1"].font = Font(bold=True, size=14)
orders.append([])
orders.append(["Code", "Date", "Status", "Units", "Price", "Amount", "Tax"])
for cell in orders[3]:
    cell.font = Font(bold=True, color=Color(theme=0))
    cell.fill = PatternFill("solid", fgColor=Color(theme=4))
for row in range(4, 34):
    units, price = chance.randint(2, 40), chance.randint(300, 4000) / 100
    status = ["Late", "Open", "Done"][(row - 4) % 3 if row < 10 else chance.randrange(3)]
    day = datetime.date(2024, 3, 1) + datetime.timedelta(days=3 * row)
    amount = round(units * price, 2) if row < 32 else None
    orders.append([f"{chance.randint(1, 999):05}", day, status, units, price, amount, f"=ROUND(E{row}*Rate,2)"])
    for column in "EFG":
        orders[f"{column}{row}"].number_format = "#,##0.00"
orders["A6"].font = Font(strike=True, color="FFC00000")
orders["A7"].fill = fill("FFFFE699")
orders["A8"].comment = Comment("Check the address.", "Sales")
orders.column_dimensions["B"].width = 14
orders.row_dimensions[12].hidden = True
orders.freeze_panes = "A4"
choices = DataValidation(type="list", formula1='"Late,Open,Done"')
choices.add("C4:C33")
orders.add_data_validation(choices)
orders.conditional_formatting.add("D4:D33", CellIsRule("greaterThan", ["30"], True, fill=fill("FFC6EFCE")))
orders.conditional_formatting.add(
    "E4:E33", ColorScaleRule("min", None, "FFFFFFFF", None, None, None, "max", None, "FF5B9BD5")
)
orders.conditional_formatting.add("B4:B33", FormulaRule(["MOD($D4,5)"], font=Font(strike=True)))
orders.conditional_formatting.add("G4:G33", Rule("top10", rank=3, dxf=DifferentialStyle(fill=fill("FFF8CBAD"))))
chart = BarChart()
chart.add_data(Reference(orders, 4, 3, 4, 33), titles_from_data=True)
orders.add_chart(chart, "J3")

rates = book.create_sheet("Rates & notes")
for line in [["Kind", "Rate", "Double"], ["Standard", 0.2], ["Reduced", 0.05], ["Zero", 0]]:
    rates.append(line)
for row in range(2, 5):
    rates[f"B{row}"].number_format = "0%"
    rates[f"C{row}"] = "=Rates[[#This Row],[Rate]]*2"
rates.add_table(Table(displayName="Rates", ref="A1:C4"))
rates["E1"] = "=1+1"
rates["E1"].data_type = "s"
rates["E2"] = True
rates["E3"] = '=_xlfn.MAXIFS(Orders!D4:D33,Orders!C4:C33,"Late")'
rates["E4"] = "  two\nlines "
rates["E4"].border = Border(bottom=Side("double"))
rates.conditional_formatting.add("B2:B4", DataBarRule("min", None, "max", None, "FF638EC6"))
rates.conditional_formatting.add("C2:C4", IconSetRule("3Arrows", "percent", [0, 33, 67]))
book.defined_names["Rate"] = DefinedName("Rate", attr_text="'Rates & notes'!$B$2")

book.save(Path(__file__).with_name("orders.xlsx"))
