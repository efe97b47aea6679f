// Find Formulas.

import type { Finding } from "../../pkg/smart_format.js";
import { numberFormatAt, valueAt } from "../lookups.ts";
import { amended } from "../memory.ts";
import { paced } from "../pace.ts";
import { OTHER_SHEETS_CELLS, read } from "../reading.ts";
import type { Job } from "../session.ts";
import type { Place, ViewOf } from "../state.ts";
import { count, SHEET_CHANGED } from "../words.ts";

const readSheet = (job: Job, place?: Place) =>
  read(job, (used) => ({ cells: used, rules: "brief", otherSheets: OTHER_SHEETS_CELLS }), place);

export async function findFormulas(job: Job, earlier?: Place): Promise<void> {
  const { session } = job;
  const { place, scene } = await readSheet(job, earlier);
  const { findings, cutShort } = await session.engine.call("reviewFormulas", scene, job.signal);
  session.update({ view: findings.length > 0 ? { kind: "findings", place, findings, cutShort } : { kind: "home" } });
  if (findings.length === 0) session.say("info", "No formula or constraint was found behind this sheet's values.");
}

async function showChanged(job: Job, place: Place): Promise<void> {
  await findFormulas(job, place);
  job.session.say("info", SHEET_CHANGED);
}

function amend({ session }: Job, view: ViewOf<"findings">, finding: Finding, change: Partial<Finding>): void {
  const findings = view.findings.map((one) => (one === finding ? { ...one, ...change } : one));
  session.update({ view: { ...view, findings } });
}

export async function restoreFormulas(job: Job, view: ViewOf<"findings">, finding: Finding): Promise<void> {
  const { session } = job;
  const reading = await readSheet(job, view.place);
  const { grid, scene } = reading;
  const { range, formula = "" } = finding;
  const { cells, circular } = await session.engine.call("restoreFormulas", scene, job.signal, { range, formula });
  if (cells.length + circular === 0) return showChanged(job, view.place);
  const left = circular === 0 ? "" : `Left ${count(circular, "cell")} alone, where the formula could be circular. `;
  if (cells.length === 0) return session.say("info", left);

  const changes = await paced(cells, ({ cell, formula }) => {
    const value = valueAt(grid, cell);
    // A cell formatted as text would show a formula's letters.
    const [from, to] = numberFormatAt(grid, cell) === "@" ? [{ numberFormat: "@" }, { numberFormat: "General" }] : [];
    return { cell, from: { value, ...from }, to: { value, formula, ...to } };
  });
  await session.history.commit(job, reading, `formulas in ${range}`, { cells: changes });
  amend(job, view, finding, { restorable: 0 });
  const kept = finding.breaks.length === 0 ? "" : "Cells that break it keep their values.";
  session.say("success", `Restored the formula in ${count(cells.length, "cell")}. ${left}${kept}`.trim());
}

export async function highlightBreaks(job: Job, view: ViewOf<"findings">, finding: Finding): Promise<void> {
  const { session } = job;
  const reading = await readSheet(job, view.place);
  const { findings, records } = await session.engine.call("reviewFormulas", reading.scene, job.signal);
  const now = findings.find(({ text, range }) => text === finding.text && range === finding.range);
  if (!now?.highlight || now.isHighlighted) return showChanged(job, view.place);
  const [rule, record] = now.highlight;
  const memory = amended(reading.memory, { records: [...records, record] });
  const change = { addRules: [{ rule, at: reading.rules.length }], memory };
  await session.history.commit(job, reading, `highlighting in ${finding.range}`, change);
  amend(job, view, finding, { isHighlighted: true });
  session.say("success", `From now on, cells in ${finding.range} that break this are highlighted in red.`);
}
