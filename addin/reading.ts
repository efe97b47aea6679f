// Reads a sheet into the scene that the engine takes.

import type { Area, Cell, Format, Grid, RuleRecord, Scene, Value } from "../pkg/smart_format.js";
import { formatArea, size } from "./areas.ts";
import type { Job } from "./session.ts";
import type { Place } from "./state.ts";
import type { Contents, Paint, ReadRequest, Sheet } from "./workbook.ts";
import { count } from "./words.ts";

/** The engine's own limit, checked here so that a larger sheet is refused before it is read. */
const MOST_CELLS = 10_000_000;
const MEMORY_VERSION = 1;

export interface Reading extends Contents {
  sheet: Sheet;
  place: Place;
  scene: Scene;
}

/** Reads the cells of an earlier view again, or else the active sheet with its selection. */
export async function read(
  job: Job,
  plan: (used: Area, selection: Area[]) => ReadRequest,
  earlier?: Place,
): Promise<Reading> {
  const sheet = await job.session.workbook.sheet(earlier?.sheet);
  const selection = earlier?.selection ?? sheet.selection;
  const records = recordsIn(sheet.memory);
  const request = plan(sheet.used ?? { first: { row: 0, column: 0 }, last: { row: 0, column: 0 } }, selection);
  if (request.cells && size(request.cells) > MOST_CELLS) {
    const span = `This sheet's data spans ${formatArea(request.cells)}`;
    throw new Error(
      `${span}, and the limit is ${count(MOST_CELLS, "cell")}. Clear stray cells, or use a smaller sheet.`,
    );
  }
  const contents = await sheet.read(request, job);
  job.signal.throwIfAborted();
  const rules = contents.rules.map(({ native, ...rule }) => rule);
  const scene = { ...contents, rules, records, selection, today: today(contents.grid) };
  return { ...contents, sheet, scene, place: { sheet: sheet.id, selection } };
}

function today({ date1904 }: Grid): number {
  const now = new Date();
  const daysFrom1970 = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / 86_400_000;
  return daysFrom1970 + (date1904 ? 24_107 : 25_569);
}

function recordsIn(memory?: string): RuleRecord[] {
  if (!memory) return [];
  const { version, records } = JSON.parse(memory) as { version: number; records: RuleRecord[] };
  if (version === MEMORY_VERSION) return records;
  throw new Error("This sheet's rules were made by a newer Smart Format. Update the add-in to work with them.");
}

/** The text to store for these records. None leaves nothing in the file. */
export function memoryOf(records: RuleRecord[]): string {
  return records.length === 0 ? "" : JSON.stringify({ version: MEMORY_VERSION, records });
}

function entryAt<T>(rows: T[][] | undefined, { origin }: Grid, cell: Cell): T | undefined {
  return rows?.[cell.row - (origin?.row ?? 0)]?.[cell.column - (origin?.column ?? 0)];
}

/** `null` for an empty cell, however the host spells one. */
export function valueAt(grid: Grid, cell: Cell): Value {
  const value = entryAt(grid.values, grid, cell) ?? null;
  return value === "" ? null : value;
}

export const numberFormatAt = (grid: Grid, cell: Cell): string => entryAt(grid.numberFormats, grid, cell) || "General";

const keyOf = ({ row, column }: Cell) => row * 16_384 + column;

export function formulaFinder({ formulas = [], origin }: Grid): (cell: Cell) => string | undefined {
  const offset = origin ? keyOf(origin) : 0;
  const byCell = new Map(formulas.map((live) => [keyOf(live) + offset, live.formula]));
  return (cell) => byCell.get(keyOf(cell));
}

export function paintFinder(paint: Paint[]): (cell: Cell) => Format {
  const byColumn: Paint[][] = [];
  for (const one of paint.toSorted((a, b) => a.area.first.row - b.area.first.row)) {
    for (let { column } = one.area.first; column <= one.area.last.column; column++) (byColumn[column] ??= []).push(one);
  }
  return ({ row, column }) => {
    const list = byColumn[column] ?? [];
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
