// Clear Formatting.

import type { Area, Cell } from "../../pkg/smart_format.js";
import { cellArea, hull, intersect, join, size } from "../areas.ts";
import { paintByColumn } from "../lookups.ts";
import { amended } from "../memory.ts";
import { paced } from "../pace.ts";
import { read, type Reading } from "../reading.ts";
import { same } from "../same.ts";
import type { Job } from "../session.ts";
import type { Place, ViewOf } from "../state.ts";
import type { Paint } from "../workbook.ts";
import { count, SHEET_CHANGED } from "../words.ts";

const cellsIn = (paint: Paint[]) => paint.reduce((sum, { area }) => sum + size(area), 0);

function readSelection(job: Job, place?: Place): Promise<Reading> {
  const plan = (used: Area, selection: Area[]) => {
    const inside = selection.flatMap((area) => intersect(area, used) ?? []);
    return { cells: used, paint: hull(inside), rules: "full" as const };
  };
  return read(job, plan, place);
}

/** The selected paint, with cells that follow one another down a column joined. */
async function selectedPaint({ paint, place }: Reading): Promise<Paint[]> {
  const parts: Paint[] = [];
  await paced(paint, ({ area, format }) => {
    for (const part of place.selection.flatMap((selected) => intersect(area, selected) ?? []))
      parts.push({ area: part, format });
  });
  const runs: Paint[][] = [];
  for (const column of (await paintByColumn(parts)).values()) {
    let run: Paint | undefined;
    const extend = (part: Paint) => {
      if (!run || run.area.last.row + 1 < part.area.first.row || !same(run.format, part.format)) return (run = part);
      run.area = join(run.area, part.area);
    };
    runs.push(await paced(column, extend));
  }
  return runs.flat();
}

/** Removes our own rules at once, and asks about anything else. */
export async function clearFormatting(job: Job): Promise<void> {
  const { session } = job;
  const reading = await readSelection(job);
  const { ours, theirs, records } = await session.engine.call("ownRules", reading.scene, job.signal);
  const memory = amended(reading.memory, { records });
  if (ours.length > 0 || memory !== (reading.sheet.memory ?? "")) {
    await session.history.commit(job, reading, "clearing our rules", { removeRules: ours, memory });
  }
  const rules = reading.rules.filter((_, index) => !ours.includes(index));
  const left = theirs.map((index) => index - ours.filter((removed) => removed < index).length);
  const isAsking = ask(job, { ...reading, rules }, left, await selectedPaint(reading));
  if (ours.length > 0) session.say("success", `Removed ${count(ours.length, "rule")} that Smart Format made.`);
  else
    session.say(
      "info",
      isAsking ? "Smart Format has no rules here." : "The selected cells have no formatting to clear.",
    );
}

/** A rule that could not be put back is never offered for removal. */
function ask({ session }: Job, { place, rules }: Reading, indexes: number[], paint: Paint[]): boolean {
  const theirs = indexes.filter((index) => rules[index]?.native ?? rules[index]?.formula);
  const paintedCells = cellsIn(paint);
  const isAsking = theirs.length + paintedCells > 0;
  session.update({ view: isAsking ? { kind: "clear", place, rules, theirs, paintedCells } : { kind: "home" } });
  return isAsking;
}

export async function clearOthers(job: Job, view: ViewOf<"clear">, what: "rules" | "paint"): Promise<void> {
  const { session } = job;
  const reading = await readSelection(job, view.place);
  const paint = await selectedPaint(reading);
  if (!same(reading.rules, view.rules) || cellsIn(paint) !== view.paintedCells) {
    ask(job, reading, (await session.engine.call("ownRules", reading.scene, job.signal)).theirs, paint);
    return session.say("info", SHEET_CHANGED);
  }
  if (what === "rules") {
    await session.history.commit(job, reading, "clearing other rules", { removeRules: view.theirs });
    ask(job, { ...reading, rules: reading.rules.filter((_, index) => !view.theirs.includes(index)) }, [], paint);
    return session.say("success", `Removed ${count(view.theirs.length, "rule")}.`);
  }
  const restyle = await paced(paint, ({ area, format }) => ({ area, from: format, to: {} }));
  const isSelected = (cell: Cell) => view.place.selection.some((area) => intersect(area, cellArea(cell)));
  const estimates = reading.memory.estimates.filter(({ cell }) => !isSelected(cell));
  const memory = amended(reading.memory, { estimates });
  await session.history.commit(job, reading, "clearing hand-made formats", { restyle, memory });
  ask(job, reading, view.theirs, []);
  session.say("success", `Cleared ${count(view.paintedCells, "cell")}.`);
}
