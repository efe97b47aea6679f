// Reads a Univer sheet for the commands. It reads stored cells, never shown ones, which include what rules add.

import type { FWorksheet } from "@univerjs/preset-sheets-core";
import { DateSystem, type IStyleData, type Worksheet } from "@univerjs/presets";

import { area, intersect, size } from "../../addin/areas.ts";
import { paced } from "../../addin/pace.ts";
import { same } from "../../addin/same.ts";
import type { Contents, Paint, ReadRequest } from "../../addin/workbook.ts";
import type { Area, Format, Grid, LiveFormula, NamedSheet } from "../../pkg/smart_format.js";
import { styleAt } from "../model/book.ts";
import { areaOf, type Cells, including, valueOf } from "../model/cells.ts";
import { hostRuleOf } from "../model/rules.ts";
import { paintOf } from "../model/styles.ts";
import type { Spreadsheet } from "./spreadsheet.ts";

export async function read(spreadsheet: Spreadsheet, sheet: FWorksheet, request: ReadRequest): Promise<Contents> {
  const { cells, paint, rules, layout, otherSheets } = request;
  const model = sheet.getSheet();
  const grid = cells ? await gridOf(spreadsheet, model, cells) : { values: [] };
  if (otherSheets) grid.otherSheets = await others(spreadsheet, sheet, otherSheets);
  const hidden = (row: number) => (model.getRowVisible(row) ? undefined : row);
  return {
    grid,
    paint: paint ? await paintIn(spreadsheet, model, paint) : [],
    rules: rules ? sheet.getConditionalFormattingRules().map(hostRuleOf) : [],
    hiddenRows: layout ? await paced(rowsOf(clipped(model, layout)), hidden) : [],
    merged: layout
      ? model
          .getMergeData()
          .map(areaOf)
          .filter((area) => intersect(area, layout))
      : [],
  };
}

export async function usedArea(spreadsheet: Spreadsheet, sheet: FWorksheet): Promise<Area | undefined> {
  const stored = [sheet.getSheet().getCellMatrix().getMatrix() as Cells, spreadsheet.spilledCells(sheet.getSheetId())];
  let used: Area | undefined;
  await paced(span(0, sheet.getMaxRows() - 1), (row) => {
    for (const line of stored.map((cells) => cells[row])) {
      for (const column in line) {
        const cell = line[Number(column)];
        if (cell?.f || cell?.si || valueOf(cell) !== null) used = including(used, { row, column: Number(column) });
      }
    }
  });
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

async function gridOf(spreadsheet: Spreadsheet, sheet: Worksheet, area: Area): Promise<Grid> {
  const style = stylesOf(spreadsheet, sheet);
  const spilled = spreadsheet.spilledCells(sheet.getSheetId());
  const columns = [...columnsOf(area)];
  const formulas: LiveFormula[] = [];
  const numberFormats: string[][] = [];
  const values = await paced(rowsOf(area), (row, down) => {
    numberFormats.push(columns.map((column) => style(row, column).n?.pattern || "General"));
    return columns.map((column, across) => {
      const cell = sheet.getCellRaw(row, column);
      const formula = cell?.f || (cell?.si && spreadsheet.formulaAt(sheet.getSheetId(), row, column));
      if (formula) formulas.push({ row: down, column: across, formula });
      return valueOf(spilled[row]?.[column] ?? cell);
    });
  });
  return {
    values,
    numberFormats,
    origin: area.first,
    formulas,
    date1904: spreadsheet.book.getWorkbook().getSnapshot().dateSystem === DateSystem.Date1904,
  };
}

async function others(spreadsheet: Spreadsheet, sheet: FWorksheet, mostCells: number): Promise<NamedSheet[]> {
  const found: NamedSheet[] = [];
  let room = mostCells;
  for (const other of spreadsheet.book.getSheets()) {
    const used = other.getSheetId() !== sheet.getSheetId() && (await usedArea(spreadsheet, other));
    if (!used || size(used) > room) continue;
    room -= size(used);
    found.push({ name: other.getSheetName(), grid: await gridOf(spreadsheet, other.getSheet(), used) });
  }
  return found;
}

/** Runs of cells of one format, down each column. */
async function paintIn(spreadsheet: Spreadsheet, sheet: Worksheet, wanted: Area): Promise<Paint[]> {
  const paint = paintAt(spreadsheet, sheet);
  const within = clipped(sheet, wanted);
  const runs: Paint[] = [];
  const latest: Paint[] = [];
  await paced(rowsOf(within), (row) => {
    for (const column of columnsOf(within)) {
      const [run, format] = [latest[column], paint(row, column)];
      if (run && same(run.format, format)) run.area.last.row = row;
      else runs.push((latest[column] = { area: area(row, column, row, column), format }));
    }
  });
  return paced(runs, (run) => (Object.keys(run.format).length > 0 ? run : undefined));
}

/** The part of an area that the sheet has room for. */
export function clipped(sheet: Worksheet, { first, last }: Area): Area {
  const [row, column] = [Math.min(last.row, sheet.getMaxRows() - 1), Math.min(last.column, sheet.getMaxColumns() - 1)];
  return { first, last: { row, column } };
}

const rowsOf = ({ first, last }: Area) => span(first.row, last.row);
const columnsOf = ({ first, last }: Area) => span(first.column, last.column);

function* span(first: number, last: number): Generator<number> {
  for (let index = first; index <= last; index++) yield index;
}
