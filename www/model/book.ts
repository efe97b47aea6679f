// A whole workbook as plain data, in the form that Univer loads and saves.

import type { IConditionFormattingRule } from "@univerjs/preset-sheets-conditional-formatting";
import type { IDefinedNamesServiceParam } from "@univerjs/preset-sheets-core";
import type { ICellData, IStyleData, IWorkbookData, IWorksheetData, Nullable } from "@univerjs/presets";

import { area, LAST_CELL } from "../../addin/areas.ts";
import type { Value } from "../../pkg/smart_format.js";
import { cellOf, type Cells, including, setCell, storedCells } from "./cells.ts";

/** The key in a sheet's `custom` data under which the commands keep their memory. */
export const MEMORY = "smartFormat";

export const DEFAULT_FONT = { ff: "Arial", fs: 11 };

export interface Sheet extends Partial<IWorksheetData> {
  id: string;
  name: string;
  cellData: Cells;
  /** The ranges of a file's array formulas. */
  arrays?: string[];
}

export interface Book {
  sheets: Sheet[];
  styles: IWorkbookData["styles"];
  /** By sheet id, in priority order. */
  rules: Record<string, IConditionFormattingRule[]>;
  names: IDefinedNamesServiceParam[];
  date1904?: boolean;
}

/** A cell's style, over those of its row and its column. */
export function styleAt(
  styles: (id: string) => Nullable<IStyleData>,
  sheet: Partial<IWorksheetData>,
  row: number,
  column: number,
): IStyleData {
  const resolve = (style: ICellData["s"]) => (typeof style === "string" ? styles(style) : style) || undefined;
  const own = resolve(sheet.cellData?.[row]?.[column]?.s);
  const [ofRow, ofColumn] = [resolve(sheet.rowData?.[row]?.s), resolve(sheet.columnData?.[column]?.s)];
  return ofRow || ofColumn ? { ...ofRow, ...ofColumn, ...own } : (own ?? PLAIN);
}

const PLAIN: IStyleData = Object.freeze({});

/** A sheet of these rows from A1, with columns wide enough for the first of them. */
export function sheetOfRows(name: string, rows: Value[][], style: (row: number, column: number) => ICellData["s"]) {
  const cellData: Cells = {};
  const columnData: IWorksheetData["columnData"] = {};
  rows.forEach((values, row) => {
    const isTitle = values.filter((value) => value !== null).length === 1 && values.length > 1;
    values.forEach((value, column) => {
      const s = style(row, column);
      if (value !== null || s)
        setCell(cellData, row, column, { ...(value !== null && cellOf(value)), ...(s && { s }) });
      if (row > 100 || isTitle) return;
      const length = typeof value === "string" ? value.length : typeof s === "string" ? s.length : 0;
      columnData[column] = { w: Math.max(columnData[column]?.w ?? 88, Math.min(8 * length + 16, 320)) };
    });
  });
  return { id: name, name, cellData, columnData } satisfies Sheet;
}

/** Univer's sheets have an end, so one that has none yet gets room to type below and beside its cells. */
export function withRoom(sheet: Sheet): Sheet {
  if (sheet.rowCount) return sheet;
  let used = area(0, 0, 0, 0);
  for (const [row, column] of storedCells(sheet.cellData)) used = including(used, { row, column });
  return {
    defaultStyle: DEFAULT_FONT,
    rowCount: Math.min(used.last.row + 1001, LAST_CELL.row + 1),
    columnCount: Math.min(Math.max(used.last.column + 6, 26), LAST_CELL.column + 1),
    ...sheet,
  };
}
