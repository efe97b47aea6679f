// Reads in as few round trips as Excel's 5 MB limit allows, and finds the part at fault when a batch fails.

import { height, width, withRows } from "../areas.ts";
import { paced } from "../pace.ts";
import type { Area } from "../../pkg/smart_format.js";
import type { Task } from "../workbook.ts";
import { refusal, run } from "./errors.ts";

const BATCH_BYTES = 4_500_000;
// Unpacking an answer blocks the pane, so a read that needs several trips anyway takes smaller ones.
const LONG_READ_BATCH_BYTES = 2_000_000;

export interface Load {
  /** A guess at the size of the request or the answer, whichever is larger. */
  bytes: number;
  /** Queues its requests. The result is called after the sync, and may give further loads. */
  queue(sheet: Excel.Worksheet): () => Load[] | void;
  /** The same work in smaller parts, for when its answer is too large. */
  halves?(): Load[];
  /** Where a load has this, its failure does not fail the read. */
  failed?(): void;
}

export function rangeOf(sheet: Excel.Worksheet, area: Area): Excel.Range {
  return sheet.getRangeByIndexes(area.first.row, area.first.column, height(area), width(area));
}

/** The upper and lower half of an area, or nothing for a single row. */
export function halves(area: Area): Area[] {
  const middle = Math.floor((area.first.row + area.last.row) / 2);
  return height(area) < 2 ? [] : [withRows(area, area.first.row, middle), withRows(area, middle + 1, area.last.row)];
}

export async function runLoads(sheetId: string, loads: Load[], task?: Task): Promise<void> {
  const budget = bytesOf(loads) > BATCH_BYTES ? LONG_READ_BATCH_BYTES : BATCH_BYTES;
  let done = 0;
  for (let waiting = loads; waiting.length > 0;) {
    const batch = firstBatch(waiting, budget);
    waiting = [...waiting.slice(batch.length), ...(await runBatch(sheetId, batch, task))];
    done += bytesOf(batch);
    task?.progress(done / (done + bytesOf(waiting)));
  }
}

/** The work at the front that fits in one batch, and at least one piece. */
export function firstBatch<Work extends { bytes: number }>(work: Work[], budget: number): Work[] {
  let bytes = 0;
  const end = work.findIndex((piece, index) => (bytes += piece.bytes) > budget && index > 0);
  return end < 0 ? work : work.slice(0, end);
}

const bytesOf = (loads: Load[]): number => loads.reduce((sum, load) => sum + load.bytes, 0);

/** Gives the loads that follow from these. */
async function runBatch(sheetId: string, batch: Load[], task?: Task): Promise<Load[]> {
  task?.signal.throwIfAborted();
  try {
    return await run(async (context) => {
      const sheet = context.workbook.worksheets.getItem(sheetId);
      const collectors = await paced(batch, (load) => load.queue(sheet));
      await context.sync();
      return (await paced(collectors, (collect) => collect())).flat();
    });
  } catch (error) {
    const code = refusal(error);
    if (code === undefined || code === "InvalidOperationInCellEditMode") throw error;
    const [load] = batch;
    if (batch.length === 1 && load?.failed) {
      load.failed();
      return [];
    }
    const parts = batch.length > 1 ? batch : code.endsWith("PayloadSizeLimitExceeded") ? (load?.halves?.() ?? []) : [];
    if (parts.length === 0) throw error;
    const middle = Math.ceil(parts.length / 2);
    const first = await runBatch(sheetId, parts.slice(0, middle), task);
    return [...first, ...(await runBatch(sheetId, parts.slice(middle), task))];
  }
}
