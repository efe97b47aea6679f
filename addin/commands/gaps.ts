// Complete Cells.

import type { Area, Candidate, Cell, Completions, Gap, Grid } from "../../pkg/smart_format.js";
import { cellArea, hull, intersect, join, keyOf } from "../areas.ts";
import { numberFormatAt, paintFinder } from "../lookups.ts";
import { amended } from "../memory.ts";
import { paced } from "../pace.ts";
import { OTHER_SHEETS_CELLS, read, type Reading } from "../reading.ts";
import type { Job } from "../session.ts";
import { type Place, SURE } from "../state.ts";
import type { Change, ReadRequest } from "../workbook.ts";
import { count, SHEET_CHANGED } from "../words.ts";

/** How far beyond the data a selection may reach. One that reaches further is taken for whole columns or rows. */
const REACH: Cell = { row: 5_000, column: 100 };
/** With more estimates than this on a sheet, none is remembered, so that the stored text stays small. */
const MOST_ESTIMATES = 2_000;

/** A gap, and the candidate to write in it. */
export type Fill = [Gap, Candidate];

export const isSure = (candidate?: Candidate): boolean =>
  !!candidate && candidate.probability >= SURE && !candidate.interval;

function plan(used: Area, selection: Area[]): ReadRequest {
  const edge = (area: Area, axis: keyof Cell) =>
    area.last[axis] <= used.last[axis] + (area.first[axis] > 0 ? REACH[axis] : 0) ? area.last[axis] : used.last[axis];
  const corners = selection.map((area) => cellArea({ row: edge(area, "row"), column: edge(area, "column") }));
  const cells = corners.reduce(join, used);
  const around = hull(selection.flatMap((area) => intersect(area, cells) ?? []));
  if (!around) return {};
  // Excel misses a merged area whose first cell lies outside the range that it is asked about.
  const layout = join(
    around,
    cellArea({ row: Math.max(cells.first.row, around.first.row - 50), column: cells.first.column }),
  );
  return { cells, layout, paint: around, otherSheets: OTHER_SHEETS_CELLS };
}

async function study(job: Job, place?: Place): Promise<[Reading, Completions]> {
  const reading = await read(job, plan, place);
  return [reading, await job.session.engine.call("fillGaps", reading.scene, job.signal, {})];
}

function show({ session }: Job, { place }: Reading, completions: Completions): boolean {
  const isUseful = completions.gaps.some(({ candidates }) => candidates.length > 0);
  session.update({ view: isUseful ? { kind: "gaps", place, completions } : { kind: "home" } });
  return isUseful;
}

export async function completeCells(job: Job): Promise<void> {
  const [reading, completions] = await study(job);
  if (show(job, reading, completions)) return;
  const none = "Select the empty cells to fill, in or just below a table. Filled cells and formulas are never changed.";
  job.session.say(
    "info",
    completions.gaps.length === 0 ? none : "The sheet gives no basis for a guess about these cells.",
  );
}

/** Writes candidates that the pane showed, if the sheet as it is now still gives them. */
export async function accept(job: Job, place: Place, shown: Fill[]): Promise<void> {
  const { session } = job;
  const [reading, completions] = await study(job, place);
  const open = new Map<number, Gap>();
  await paced(completions.gaps, (gap) => void open.set(keyOf(gap.cell), gap));
  const chosen = await paced(shown, ([{ cell }, { value, formula }]): Fill | undefined => {
    const gap = open.get(keyOf(cell));
    const candidate = gap?.candidates.find((now) => now.value === value && now.formula === formula);
    open.delete(keyOf(cell));
    return gap && candidate && [gap, candidate];
  });
  if (chosen.length < shown.length) {
    show(job, reading, completions);
    return session.say("info", SHEET_CHANGED);
  }
  const change = await changeFor(reading, completions, chosen);
  await session.history.commit(job, reading, `filling ${count(chosen.length, "cell")}`, change);
  const estimates = change.restyle?.length ?? 0;
  const marked =
    estimates === 0 ? "" : ` ${count(estimates, "estimate")} ${estimates === 1 ? "is" : "are"} in purple italics.`;
  session.say("success", `Filled ${count(chosen.length, "cell")}.${marked}`);

  // What was accepted bears on the cells that are left.
  if (open.size === 0 || session.state.view.kind !== "gaps") return session.update({ view: { kind: "home" } });
  const selection = await paced(open.values(), ({ cell }) => cellArea(cell));
  show(job, ...(await study(job, { ...place, selection })));
}

async function changeFor(reading: Reading, { estimateFormat }: Completions, chosen: Fill[]): Promise<Change> {
  const paintAt = await paintFinder(reading.paint);
  const restyle: Change["restyle"] = [];
  const estimates = new Map(reading.memory.estimates.map((estimate) => [keyOf(estimate.cell), estimate]));
  const cells = await paced(chosen, ([gap, candidate]) => {
    const { cell } = gap;
    const entry = entryFor(reading.grid, gap, candidate);
    // A formula's result is marked too where it rests on an estimate.
    if (isSure(candidate)) return entry;
    const from = paintAt(cell);
    restyle.push({ area: cellArea(cell), from, to: { ...from, ...estimateFormat } });
    const value = entry.to.formula ? undefined : gap.fingerprints[gap.candidates.indexOf(candidate)];
    const own = from.font || from.italic ? { font: from.font, italic: from.italic } : undefined;
    // An emptied estimate leaves its mark, which is not the cell's own format.
    const under = from.font === estimateFormat.font ? estimates.get(keyOf(cell))?.under : own;
    estimates.set(keyOf(cell), { cell, value, under });
    return entry;
  });
  if (restyle.length === 0) return { cells };
  const kept = estimates.size > MOST_ESTIMATES ? [] : [...estimates.values()];
  return { cells, restyle, memory: amended(reading.memory, { estimates: kept }) };
}

function entryFor(grid: Grid, { cell, like }: Gap, { value, formula }: Candidate) {
  const own = numberFormatAt(grid, cell);
  // A date in a cell that has no format of its own would show as a serial number.
  const wanted = own === "General" && like && typeof value === "number" ? numberFormatAt(grid, like) : own;
  const [from, to] = wanted === own ? [] : [{ numberFormat: own }, { numberFormat: wanted }];
  // A cell formatted as text would show a formula's letters.
  return { cell, from: { value: null, ...from }, to: { value, ...(own !== "@" && formula && { formula }), ...to } };
}
