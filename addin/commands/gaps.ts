// Complete Cells.

import type { Area, Candidate, Cell, Completions, Gap } from "../../pkg/smart_format.js";
import { cellArea, formatCell, intersect, join } from "../areas.ts";
import { numberFormatAt, paintFinder, read, type Reading } from "../reading.ts";
import type { Job } from "../session.ts";
import { type Place, SURE } from "../state.ts";
import type { Change, ReadRequest } from "../workbook.ts";
import { count, SHEET_CHANGED } from "../words.ts";

/** How far beyond the data a selection may reach. One that reaches further is taken for whole columns or rows. */
const REACH: Cell = { row: 5_000, column: 100 };
/** Other sheets are read for their lookup tables, up to this many cells. */
export const OTHER_SHEETS = 200_000;

export const isSure = (candidate?: Candidate): boolean =>
  !!candidate && candidate.probability >= SURE && !candidate.interval;

function plan(used: Area, selection: Area[]): ReadRequest {
  const edge = (area: Area, axis: keyof Cell) =>
    area.last[axis] <= used.last[axis] + (area.first[axis] > 0 ? REACH[axis] : 0) ? area.last[axis] : used.last[axis];
  const corners = selection.map((area) => cellArea({ row: edge(area, "row"), column: edge(area, "column") }));
  const cells = corners.reduce(join, used);
  const selected = selection.flatMap((area) => intersect(area, cells) ?? []);
  if (selected.length === 0) return {};
  // Excel misses a merged area whose first cell lies outside the range that it is asked about.
  const around = selected.reduce(join);
  const layout = join(
    around,
    cellArea({ row: Math.max(cells.first.row, around.first.row - 50), column: cells.first.column }),
  );
  return { cells, layout, paint: around, otherSheets: OTHER_SHEETS };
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
export async function accept(job: Job, place: Place, shown: [Gap, Candidate][]): Promise<void> {
  const { session } = job;
  const [reading, completions] = await study(job, place);
  const byAddress = new Map(completions.gaps.map((gap) => [formatCell(gap.cell), gap]));
  const chosen = shown.flatMap(([{ cell }, { value, formula }]): [Gap, Candidate][] => {
    const gap = byAddress.get(formatCell(cell));
    const candidate = gap?.candidates.find((now) => now.value === value && now.formula === formula);
    return gap && candidate ? [[gap, candidate]] : [];
  });
  if (chosen.length < shown.length) {
    show(job, reading, completions);
    return session.say("info", SHEET_CHANGED);
  }
  const change = changeFor(reading, completions, chosen);
  await session.history.commit(job, reading, `filling ${count(chosen.length, "cell")}`, change);
  const estimates = change.restyle?.length ?? 0;
  const marked =
    estimates === 0 ? "" : ` ${count(estimates, "estimate")} ${estimates === 1 ? "is" : "are"} in purple italics.`;
  session.say("success", `Filled ${count(chosen.length, "cell")}.${marked}`);

  // What was accepted bears on the cells that are left.
  const filled = new Set(chosen.map(([gap]) => gap));
  const left = completions.gaps.filter((gap) => !filled.has(gap));
  if (left.length === 0 || session.state.view.kind !== "gaps") return session.update({ view: { kind: "home" } });
  show(job, ...(await study(job, { ...place, selection: left.map(({ cell }) => cellArea(cell)) })));
}

function changeFor({ grid, paint }: Reading, { estimateFormat }: Completions, chosen: [Gap, Candidate][]): Change {
  const paintAt = paintFinder(paint);
  const cells = chosen.map(([{ cell, like }, { value, formula }]) => {
    const own = numberFormatAt(grid, cell);
    // A date in a cell that has no format of its own would show as a serial number.
    const wanted = own === "General" && like && typeof value === "number" ? numberFormatAt(grid, like) : own;
    const [from, to] = wanted === own ? [] : [{ numberFormat: own }, { numberFormat: wanted }];
    // A cell formatted as text would show a formula's letters.
    return { cell, from: { value: null, ...from }, to: { value, ...(own !== "@" && formula && { formula }), ...to } };
  });
  // A formula's result is marked too where it rests on an estimate.
  const restyle = chosen
    .filter(([, candidate]) => !isSure(candidate))
    .map(([{ cell }]) => ({ area: cellArea(cell), from: paintAt(cell), to: { ...paintAt(cell), ...estimateFormat } }));
  return { cells, restyle };
}
