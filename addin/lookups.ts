// Finds what a cell of the sheet holds, in what was read.

import type { Cell, Format, Grid, Value } from "../pkg/smart_format.js";
import { area, keyOf } from "./areas.ts";
import { paced } from "./pace.ts";
import type { Paint } from "./workbook.ts";

function entryAt<T>(rows: T[][] | undefined, { origin }: Grid, cell: Cell): T | undefined {
  return rows?.[cell.row - (origin?.row ?? 0)]?.[cell.column - (origin?.column ?? 0)];
}

/** `null` for an empty cell, however the host spells one. */
export function valueAt(grid: Grid, cell: Cell): Value {
  const value = entryAt(grid.values, grid, cell) ?? null;
  return value === "" ? null : value;
}

export const numberFormatAt = (grid: Grid, cell: Cell): string => entryAt(grid.numberFormats, grid, cell) || "General";

export async function formulaFinder({ formulas = [], origin }: Grid): Promise<(cell: Cell) => string | undefined> {
  const offset = origin ? keyOf(origin) : 0;
  const byCell = new Map<number, string>();
  await paced(formulas, (live) => void byCell.set(keyOf(live) + offset, live.formula));
  return (cell) => byCell.get(keyOf(cell));
}

/** Each column's part of the paint, from the top down. */
export async function paintByColumn(paint: Paint[]): Promise<Map<number, Paint[]>> {
  const columns = new Map<number, Paint[]>();
  await paced(paint, ({ area: { first, last }, format }) => {
    for (let { column } = first; column <= last.column; column++) {
      if (!columns.has(column)) columns.set(column, []);
      columns.get(column)?.push({ area: area(first.row, column, last.row, column), format });
    }
  });
  await paced(columns.values(), (list) => void list.sort((a, b) => a.area.first.row - b.area.first.row));
  return columns;
}

export async function paintFinder(paint: Paint[]): Promise<(cell: Cell) => Format> {
  const columns = await paintByColumn(paint);
  return ({ row, column }) => {
    const list = columns.get(column) ?? [];
    let [low, high] = [0, list.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((list[middle]?.area.last.row ?? 0) < row) low = middle + 1;
      else high = middle;
    }
    const found = list[low];
    return found && found.area.first.row <= row ? found.format : {};
  };
}
