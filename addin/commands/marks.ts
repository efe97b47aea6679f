// The marks of estimates that have since been typed over.

import type { Area, Cell } from "../../pkg/smart_format.js";
import { cellArea, hull, keyOf } from "../areas.ts";
import { paintFinder } from "../lookups.ts";
import { amended, type Memory } from "../memory.ts";
import { near, read } from "../reading.ts";
import type { Job } from "../session.ts";
import type { Place } from "../state.ts";
import { count } from "../words.ts";

/** Finds them around the selection. */
export async function findStaleMarks(job: Job, place: Place) {
  const plan = (used: Area, [selected = used]: Area[], { estimates }: Memory) => {
    // A marked cell that was emptied may lie outside the used area.
    const around = hull([used, ...estimates.map(({ cell }) => cellArea(cell))]);
    if (!around || estimates.length === 0) return {};
    const cells = near(around, selected);
    return { cells, paint: cells };
  };
  const reading = await read(job, plan, place);
  const { estimates } = reading.memory;
  if (estimates.length === 0) return { reading, stale: [] };
  const found = await job.session.engine.call("staleMarks", reading.scene, job.signal, { estimates });
  return { reading, stale: found.estimates.flatMap((index) => estimates[index] ?? []) };
}

/** Takes the mark off cells that the pane showed, if they still hold no estimate. */
export async function unmark(job: Job, place: Place, shown: Cell[]): Promise<void> {
  const { session } = job;
  const { reading, stale } = await findStaleMarks(job, place);
  const wanted = new Set(shown.map(keyOf));
  const chosen = new Set(stale.filter(({ cell }) => wanted.has(keyOf(cell))));
  if (chosen.size === 0) return session.say("info", "Those cells have changed since, so their marks were left alone.");
  const paintAt = await paintFinder(reading.paint);
  const restyle = [...chosen].map(({ cell, under }) => {
    const { font, italic, ...rest } = paintAt(cell);
    return { area: cellArea(cell), from: paintAt(cell), to: { ...rest, ...under } };
  });
  const estimates = reading.memory.estimates.filter((estimate) => !chosen.has(estimate));
  const memory = amended(reading.memory, { estimates });
  await session.history.commit(job, reading, `removing ${count(chosen.size, "mark")}`, { restyle, memory });
  session.say("success", `Removed ${count(chosen.size, "mark")}.`);
}
