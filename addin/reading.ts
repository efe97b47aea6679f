// Reads a sheet into the scene that the engine takes.

import type { Area, Grid, Scene } from "../pkg/smart_format.js";
import { area, formatArea, size, width, withRows } from "./areas.ts";
import { type Memory, recall } from "./memory.ts";
import type { Job } from "./session.ts";
import type { Place } from "./state.ts";
import type { Contents, ReadRequest, Sheet } from "./workbook.ts";
import { count } from "./words.ts";

/** The engine's own limit, checked here so that a larger sheet is refused before it is read. */
const MOST_CELLS = 10_000_000;
/** Work that nobody asked for reads no more than this. */
export const UNASKED_CELLS = 23_000;
/** Other sheets are read for their lookup tables, up to this many cells. */
export const OTHER_SHEETS_CELLS = 200_000;

export interface Reading extends Contents {
  sheet: Sheet;
  place: Place;
  memory: Memory;
  scene: Scene;
}

/** Reads the cells of an earlier view again, or else the active sheet with its selection. */
export async function read(
  job: Job,
  plan: (used: Area, selection: Area[], memory: Memory) => ReadRequest,
  earlier?: Place,
): Promise<Reading> {
  const sheet = await job.session.workbook.sheet(earlier?.sheet);
  const selection = earlier?.selection ?? sheet.selection;
  const [place, memory] = [{ sheet: sheet.id, selection }, recall(sheet.memory)];
  job.session.withEstimates = memory.estimates.length > 0 ? place : undefined;
  const request = plan(sheet.used ?? area(0, 0, 0, 0), selection, memory);
  if (request.cells && size(request.cells) > MOST_CELLS) {
    const span = `This sheet's data spans ${formatArea(request.cells)}`;
    throw new Error(
      `${span}, and the limit is ${count(MOST_CELLS, "cell")}. Clear stray cells, or use a smaller sheet.`,
    );
  }
  const contents = await sheet.read(request, job);
  job.signal.throwIfAborted();
  const rules = contents.rules.map(({ native, ...rule }) => rule);
  const scene = { ...contents, rules, records: memory.records, selection, today: today(contents.grid) };
  return { ...contents, sheet, place, memory, scene };
}

/** The part of a sheet to read unasked: its top, or else the rows up to an edit. */
export function near(used: Area, edit: Area): Area {
  const rows = Math.max(50, Math.floor(UNASKED_CELLS / width(used)));
  const top = Math.max(used.first.row, Math.min(edit.first.row + 10, used.last.row) - rows + 1);
  return withRows(used, top, Math.min(used.last.row, top + rows - 1));
}

function today({ date1904 }: Grid): number {
  const now = new Date();
  const daysFrom1970 = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / 86_400_000;
  return daysFrom1970 + (date1904 ? 24_107 : 25_569);
}
