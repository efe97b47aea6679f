// Univer's cells and ranges in the engine's terms. Like all of model/, it takes only types from Univer,
// so that the file Worker can use it without loading the spreadsheet.

import type { ICellData, IRange, IWorksheetData, Nullable } from "@univerjs/presets";

import { cellArea, join } from "../../addin/areas.ts";
import type { Area, Cell, Value } from "../../pkg/smart_format.js";

/** Univer's `CellValueType`. Forced text is text that would otherwise be taken for something else. */
const TYPE = { text: 1, number: 2, boolean: 3, forcedText: 4 } as const;

export type Cells = IWorksheetData["cellData"];

/** A cell's value, or a formula's last result. */
export function valueOf(cell: Nullable<ICellData>): Value {
  const richText = cell?.p?.body?.dataStream;
  if (richText) return richText.replace(/\r\n$/, "").replaceAll("\r", "\n") || null;
  if (cell?.v == null || cell.v === "") return null;
  if (cell.t === TYPE.boolean) return cell.v === true || cell.v === 1 || cell.v === "TRUE";
  if (cell.t === TYPE.number) return Number(cell.v);
  return cell.t ? String(cell.v) : cell.v;
}

/** A cell that holds exactly this value. */
export function cellOf(value: Value): ICellData {
  if (value === null) return { v: null };
  if (typeof value === "number") return { v: value, t: TYPE.number };
  if (typeof value === "boolean") return { v: Number(value), t: TYPE.boolean };
  const misleading = /^(=|true$|false$)/i.test(value) || (value.trim() !== "" && !Number.isNaN(Number(value)));
  return { v: value, t: misleading ? TYPE.forcedText : TYPE.text };
}

/** Every cell that is stored, row by row. */
export function* storedCells(cells: Cells | undefined): Generator<[row: number, column: number, cell: ICellData]> {
  for (const row in cells) {
    const line = cells[Number(row)];
    for (const column in line) {
      const cell = line[Number(column)];
      if (cell) yield [Number(row), Number(column), cell];
    }
  }
}

export function setCell(cells: Cells, row: number, column: number, cell: ICellData): void {
  (cells[row] ??= {})[column] = cell;
}

export function areaOf({ startRow, startColumn, endRow, endColumn }: IRange): Area {
  return { first: { row: startRow, column: startColumn }, last: { row: endRow, column: endColumn } };
}

export function rangeOf({ first, last }: Area): IRange {
  return { startRow: first.row, startColumn: first.column, endRow: last.row, endColumn: last.column };
}

/** The area, grown to take in a cell. */
export function including(area: Area | undefined, cell: Cell): Area {
  return area ? join(area, cellArea(cell)) : cellArea(cell);
}
