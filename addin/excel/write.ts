// Makes a change in Excel: in one sync where it can, since each sync is one step of Excel's own undo.

import { cellArea, parseArea } from "../areas.ts";
import { paced } from "../pace.ts";
import type { Change } from "../workbook.ts";
import { firstBatch, rangeOf, runLoads } from "./batches.ts";
import { writeEntry } from "./cells.ts";
import { PROTECTED, refusal, run } from "./errors.ts";
import type { Slot } from "./memory.ts";
import { restyle } from "./paint.ts";
import { addRule, ruleAt } from "./rules.ts";

// Well inside the 5 MB that Excel on the web takes in one request.
const BATCH_BYTES = 1_500_000;

export interface Target {
  id: string;
  ruleCount: number;
  slot: Slot;
  /** Set on a protected sheet. */
  protection?: { allowFormatCells?: boolean };
}

interface Write {
  bytes: number;
  queue(sheet: Excel.Worksheet): void;
}

export async function write(target: Target, change: Change): Promise<void> {
  const { addRules = [], removeRules = [], cells = [], memory } = change;
  await checkProtection(target, change);
  const separator = await listSeparator(target.id, addRules.find(({ rule }) => rule.range.includes(","))?.rule.range);

  // New rules go in while the old ones are still there.
  let doomed = removeRules;
  const adds = addRules.map(({ rule, at }): Write => {
    const place = doomed.reduce((place, index) => (index <= place ? place + 1 : place), at);
    doomed = doomed.map((index) => (index >= place ? index + 1 : index));
    const isLast = place >= target.ruleCount++;
    return {
      bytes: 3_000,
      queue(sheet) {
        const isList = rule.range.includes(",");
        const range = isList
          ? sheet.getRanges(rule.range.replaceAll(",", separator))
          : rangeOf(sheet, parseArea(rule.range));
        const added = addRule(range, rule);
        // A priority counts among the rules that it was reached through, and one past the end means last.
        (isLast ? added : ruleAt(sheet, 0)).priority = place;
      },
    };
  });
  const styles = await paced(change.restyle ?? [], ({ area, from, to }) => ({
    bytes: 1_500,
    queue: (sheet: Excel.Worksheet) => restyle(rangeOf(sheet, area), from, to),
  }));
  const entries = await paced(cells, ({ cell, to }) => ({
    bytes: 700 + 3 * String(to.formula ?? to.value).length,
    queue: (sheet: Excel.Worksheet) => writeEntry(rangeOf(sheet, cellArea(cell)), to),
  }));
  const stores = (memory === undefined ? [] : [memory]).map((text) => ({
    bytes: text.length,
    queue: (sheet: Excel.Worksheet) => target.slot.store(sheet.context.workbook.settings, text),
  }));
  const deletes = doomed.toReversed().map((index) => ({
    bytes: 700,
    queue: (sheet: Excel.Worksheet) => ruleAt(sheet, index).delete(),
  }));
  const rest = [...styles, ...entries, ...stores];
  // Deleting can fail, so in a replacement it comes last and apart. A failure then leaves a rule too many, not too few.
  for (const writes of adds.length > 0 ? [[...adds, ...rest], deletes] : [[...deletes, ...rest]])
    await send(target.id, writes);
  target.ruleCount -= deletes.length;
}

async function send(sheetId: string, writes: Write[]): Promise<void> {
  for (let waiting = writes; waiting.length > 0;) {
    const batch = firstBatch(waiting, BATCH_BYTES);
    await run(async (context) => {
      const sheet = context.workbook.worksheets.getItem(sheetId);
      await paced(batch, (write) => write.queue(sheet));
      await context.sync();
    });
    waiting = waiting.slice(batch.length);
  }
}

/** A batch stops at its first refusal and keeps what came before, so ask first. */
async function checkProtection({ id, protection }: Target, change: Change): Promise<void> {
  if (!protection) return;
  const { addRules, removeRules, restyle, cells = [] } = change;
  const formats = [addRules, removeRules, restyle, cells.filter(({ to }) => to.numberFormat !== undefined)];
  if (!protection.allowFormatCells && formats.some((part) => part?.length)) throw new Error(PROTECTED);
  const checks = await paced(cells, ({ cell }) => ({
    bytes: 1_000,
    queue(sheet: Excel.Worksheet) {
      const lock = rangeOf(sheet, cellArea(cell)).format.protection.load("locked");
      return () => {
        if (lock.locked) throw new Error(PROTECTED);
      };
    },
  }));
  await runLoads(id, checks);
}

/** Desktop Excel wants its language's own separator between areas. */
async function listSeparator(sheetId: string, range?: string): Promise<string> {
  if (range === undefined) return ",";
  return run(async (context) => {
    context.workbook.worksheets.getItem(sheetId).getRanges(range).load("areaCount");
    await context.sync();
    return ",";
  }).catch((error: unknown) => {
    if (refusal(error) !== "InvalidArgument") throw error;
    return ";";
  });
}
