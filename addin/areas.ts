// Rectangles of cells, and their A1 spelling.

import type { Area, Cell } from "../pkg/smart_format.js";

export const LAST_CELL: Cell = { row: 1_048_575, column: 16_383 };

export const cellArea = (cell: Cell): Area => ({ first: cell, last: cell });
export const height = (area: Area): number => area.last.row - area.first.row + 1;
export const width = (area: Area): number => area.last.column - area.first.column + 1;
export const size = (area: Area): number => height(area) * width(area);
/** A number that stands for a cell in a map or a set. */
export const keyOf = ({ row, column }: Cell): number => row * (LAST_CELL.column + 1) + column;

export function area(top: number, left: number, bottom: number, right: number): Area {
  return { first: { row: top, column: left }, last: { row: bottom, column: right } };
}

/** The same columns, between these rows. */
export function withRows({ first, last }: Area, top: number, bottom: number): Area {
  return area(top, first.column, bottom, last.column);
}

export function intersect(a: Area, b: Area): Area | undefined {
  const [top, left] = [Math.max(a.first.row, b.first.row), Math.max(a.first.column, b.first.column)];
  const [bottom, right] = [Math.min(a.last.row, b.last.row), Math.min(a.last.column, b.last.column)];
  return top <= bottom && left <= right ? area(top, left, bottom, right) : undefined;
}

/** The smallest area that holds both. */
export function join(a: Area, b: Area): Area {
  const [top, left] = [Math.min(a.first.row, b.first.row), Math.min(a.first.column, b.first.column)];
  return area(top, left, Math.max(a.last.row, b.last.row), Math.max(a.last.column, b.last.column));
}

/** The smallest area that holds them all, if there are any. */
export const hull = (areas: Area[]): Area | undefined => (areas.length > 0 ? areas.reduce(join) : undefined);

/** An area cut into bands of whole rows, each of at most this many cells where one row allows it. */
export function bands(whole: Area, cells: number): Area[] {
  const rows = Math.max(1, Math.floor(cells / width(whole)));
  const tops = Array.from({ length: Math.ceil(height(whole) / rows) }, (_, band) => whole.first.row + band * rows);
  return tops.map((top) => withRows(whole, top, Math.min(top + rows - 1, whole.last.row)));
}

export function* cellsOf({ first, last }: Area): Generator<Cell> {
  for (let row = first.row; row <= last.row; row++) {
    for (let column = first.column; column <= last.column; column++) yield { row, column };
  }
}

function columnLetters(column: number): string {
  return (column < 26 ? "" : columnLetters(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));
}

export const formatCell = (cell: Cell): string => `${columnLetters(cell.column)}${cell.row + 1}`;

export function formatArea(whole: Area): string {
  return size(whole) === 1 ? formatCell(whole.first) : `${formatCell(whole.first)}:${formatCell(whole.last)}`;
}

/** Reads `B2`, `$B$2:C9`, `B:B` or `2:9`. */
export function parseArea(address: string): Area {
  const corner = (text: string, open: Cell): Cell => {
    const [, letters = "", digits = ""] = /^\$?([A-Z]*)\$?(\d*)$/.exec(text.trim().toUpperCase()) ?? [];
    if (!letters && !digits) throw new Error(`${address} is not a range of cells.`);
    const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
    return { row: digits ? Number(digits) - 1 : open.row, column: letters ? column : open.column };
  };
  const [first = "", last = first] = address.split(":");
  return { first: corner(first, { row: 0, column: 0 }), last: corner(last, LAST_CELL) };
}

/** Reads a list of areas, with or without sheet names: `'Q1, Q2'!B2:B9;D2:D9`. */
export function parseRange(range: string): Area[] {
  const bare = range.replace(/('([^']|'')*'|[^,;'!]*)!/g, "");
  return bare.split(/[,;]/).filter(Boolean).map(parseArea);
}
