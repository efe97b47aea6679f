// Simplify Rule.

import type { Repair, RuleRecord } from "../../pkg/smart_format.js";
import { amended } from "../memory.ts";
import { read, type Reading } from "../reading.ts";
import { same } from "../same.ts";
import type { Job } from "../session.ts";
import type { Place, ViewOf } from "../state.ts";
import type { Change } from "../workbook.ts";
import { count, SHEET_CHANGED } from "../words.ts";

const readRules = (job: Job, place?: Place) => read(job, (used) => ({ cells: used, rules: "full" }), place);

/** Shows what can be done, and says whether there is anything. */
async function show(job: Job, { place, rules, scene }: Reading) {
  const tidying = await job.session.engine.call("tidyRules", scene, job.signal);
  const isUseful = tidying.remove.length + tidying.repairs.length > 0;
  job.session.update({ view: isUseful ? { kind: "simplify", place, rules, tidying } : { kind: "home" } });
  return { isUseful, selected: tidying.selected };
}

export async function simplifyRule(job: Job): Promise<void> {
  const reading = await readRules(job);
  const { isUseful, selected } = await show(job, reading);
  const unreadable = reading.rules.filter(({ range }) => !range).length;
  const skipped = unreadable === 0 ? "" : ` Excel would not hand over ${count(unreadable, "rule")} on this sheet.`;
  const found =
    selected === 0 ? "The selected cells have no rules." : "The rules here are already as simple as they can be.";
  if (!isUseful || skipped) job.session.say("info", ((isUseful ? "" : found) + skipped).trim());
}

async function write(
  job: Job,
  view: ViewOf<"simplify">,
  label: string,
  { records, ...change }: Change & { records?: RuleRecord[] },
  done: string,
): Promise<void> {
  const reading = await read(job, () => ({ rules: "full" }), view.place);
  if (!same(reading.rules, view.rules)) {
    await show(job, await readRules(job, view.place));
    return job.session.say("info", SHEET_CHANGED);
  }
  await job.session.history.commit(job, reading, label, {
    ...change,
    memory: records && amended(reading.memory, { records }),
  });
  const { repairs, remove } = view.tidying;
  const wasLastOffer = repairs.length + Math.sign(remove.length) === 1;
  if (wasLastOffer) job.session.update({ view: { kind: "home" } });
  else await show(job, await readRules(job, view.place));
  job.session.say("success", done);
}

export function applySimpler(job: Job, view: ViewOf<"simplify">): Promise<void> {
  const { remove, add, records } = view.tidying;
  const done = `Replaced ${count(remove.length, "rule")} with ${add.length}. The colours are as they were.`;
  return write(job, view, "simpler rules", { removeRules: remove, addRules: add, records }, done);
}

export async function applyRepair(job: Job, view: ViewOf<"simplify">, { rule: at, formula }: Repair): Promise<void> {
  const broken = view.rules[at];
  if (!broken) return;
  const { native, ...rule } = broken;
  const change = { removeRules: [at], addRules: [{ rule: { ...rule, formula }, at }] };
  await write(job, view, `repair in ${rule.range}`, change, "The rule is repaired.");
}
