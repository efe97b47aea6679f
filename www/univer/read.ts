// Reads a Univer sheet for the commands. It reads stored cells, never shown ones, which include what rules add.

import type { FWorksheet } from "@univerjs/preset-sheets-core";
import { DateSystem, type IStyleData, type Worksheet } from "@univerjs/presets";

import { area, intersect, size } from "../../addin/areas.ts";
import type { Contents, Paint, ReadRequest } from "../../addin/workbook.ts";
import type { Area, Format, Grid, LiveFormula, NamedSheet } from "../../pkg/smart_format.js";
import { styleAt } from "../model/book.ts";
import { areaOf, including, storedCells, valueOf } from "../model/cells.ts";
import { hostRuleOf } from "../model/rules.ts";
import { paintOf, same } from "../model/styles.ts";
import type { Spreadsheet } from "./spreadsheet.ts";

export function read(spreadsheet: Spreadsheet, sheet: FWorksheet, request: ReadRequest): Contents {
  const { cells, paint, rules, layout, otherSheets } = request;
  const model = sheet.getSheet();
  const grid = cells ? gridOf(spreadsheet, model, cells) : { values: [] };
  if (otherSheets) grid.otherSheets = others(spreadsheet, sheet, otherSheets);
  return {
    grid,
    paint: paint ? paintIn(spreadsheet, model, paint) : [],
    rules: rules ? sheet.getConditionalFormattingRules().map(hostRuleOf) : [],
    hiddenRows: layout ? rowsOf(clipped(model, layout)).filter((row) => !model.getRowVisible(row)) : [],
    merged: layout
      ? model
          .getMergeData()
          .map(areaOf)
          .filter((area) => intersect(area, layout))
      : [],
  };
}

export function usedArea(spreadsheet: Spreadsheet, sheet: FWorksheet): Area | undefined {
  let used: Area | undefined;
  for (const cells of [sheet.getSheet().getCellMatrix().getMatrix(), spreadsheet.spilledCells(sheet.getSheetId())]) {
    for (const [row, column, cell] of storedCells(cells as never)) {
      if (cell.f || cell.si || valueOf(cell) !== null) used = including(used, { row, column });
    }
  }
  return used;
}

/** Gives each cell's hand-made format. Cells of one style get the same object. */
export function paintAt(spreadsheet: Spreadsheet, sheet: Worksheet): (row: number, column: number) => Format {
  const style = stylesOf(spreadsheet, sheet);
  const known = new Map<IStyleData, Format>();
  return (row, column) => {
    const key = style(row, column);
    const format = known.get(key) ?? paintOf(key);
    known.set(key, format);
    return format;
  };
}

function stylesOf(spreadsheet: Spreadsheet, sheet: Worksheet) {
  const styles = spreadsheet.book.getWorkbook().getStyles();
  const data = {
    cellData: sheet.getCellMatrix().getMatrix() as never,
    rowData: sheet.getRowManager().getRowData(),
    columnData: sheet.getColumnManager().getColumnData(),
  };
  const lookUp = (id: string) => styles.get(id);
  return (row: number, column: number) => styleAt(lookUp, data, row, column);
}

function gridOf(spreadsheet: Spreadsheet, sheet: Worksheet, area: Area): Grid {
  const style = stylesOf(spreadsheet, sheet);
  const spilled = spreadsheet.spilledCells(sheet.getSheetId());
  const [rows, columns] = [rowsOf(area), columnsOf(area)];
  const formulas: LiveFormula[] = [];
  const values = rows.map((row, down) =>
    columns.map((column, across) => {
      const cell = sheet.getCellRaw(row, column);
      const formula = cell?.f || (cell?.si && spreadsheet.formulaAt(sheet.getSheetId(), row, column));
      if (formula) formulas.push({ row: down, column: across, formula });
      return valueOf(spilled[row]?.[column] ?? cell);
    }),
  );
  return {
    values,
    numberFormats: rows.map((row) => columns.map((column) => style(row, column).n?.pattern || "General")),
    origin: area.first,
    formulas,
    date1904: spreadsheet.book.getWorkbook().getSnapshot().dateSystem === DateSystem.Date1904,
  };
}

function others(spreadsheet: Spreadsheet, sheet: FWorksheet, mostCells: number): NamedSheet[] {
  let room = mostCells;
  return spreadsheet.book.getSheets().flatMap((other) => {
    const used = other.getSheetId() !== sheet.getSheetId() && usedArea(spreadsheet, other);
    if (!used || size(used) > room) return [];
    room -= size(used);
    return [{ name: other.getSheetName(), grid: gridOf(spreadsheet, other.getSheet(), used) }];
  });
}

/** Runs of cells of one format, down each column. */
function paintIn(spreadsheet: Spreadsheet, sheet: Worksheet, wanted: Area): Paint[] {
  const paint = paintAt(spreadsheet, sheet);
  const within = clipped(sheet, wanted);
  const rows = rowsOf(within);
  const runs: Paint[] = [];
  for (const column of columnsOf(within)) {
    let run: Paint | undefined;
    for (const row of rows) {
      const format = paint(row, column);
      if (run && same(run.format, format)) run.area.last.row = row;
      else runs.push((run = { area: area(row, column, row, column), format }));
    }
  }
  return runs.filter(({ format }) => Object.keys(format).length > 0);
}

/** The part of an area that the sheet has room for. */
export function clipped(sheet: Worksheet, { first, last }: Area): Area {
  const [row, column] = [Math.min(last.row, sheet.getMaxRows() - 1), Math.min(last.column, sheet.getMaxColumns() - 1)];
  return { first, last: { row, column } };
}

const rowsOf = ({ first, last }: Area) => span(first.row, last.row);
const columnsOf = ({ first, last }: Area) => span(first.column, last.column);

function span(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
}
