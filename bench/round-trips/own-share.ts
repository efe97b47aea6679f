// Tells the playground's own part of a task from Univer's, by samples of the call stack.

import type { TraceEvent } from "./stopwatch.ts";

interface Frame {
  id: number;
  parent?: number;
  callFrame: { url?: string; lineNumber?: number };
}
interface Chunk {
  startTime?: number;
  timeDeltas?: number[];
  cpuProfile?: { nodes?: Frame[]; samples?: number[] };
}
type Owner = "ours" | "Univer's" | undefined;

/** Webpack's development build names each module on a line of its own. */
const MODULE = /^\/\*\*\*\/ "(.*)"/;
const UNIVERS = /node_modules\/(?!comlink|preact|@borgar)/;

/** The owner of each line of the bundle. */
export function ownersIn(bundle: string): Owner[] {
  let owner: Owner;
  return bundle.split("\n").map((line) => {
    const [, module] = MODULE.exec(line) ?? [];
    if (module) owner = UNIVERS.test(module) ? "Univer's" : "ours";
    return owner;
  });
}

/** The share of a task's samples that are ours. One with Univer anywhere on its stack is Univer's. */
export function ownShare(events: TraceEvent[], tasks: TraceEvent[], lines: Owner[]): (task: TraceEvent) => number {
  const samples: { at: number; owner: Owner }[] = [];
  for (const { id, pid, args } of tasks.filter(({ name }) => name === "Profile")) {
    const owners = new Map<number | undefined, Owner>();
    let at = (args.data as Chunk).startTime ?? 0;
    for (const event of events.filter((one) => one.name === "ProfileChunk" && one.id === id && one.pid === pid)) {
      const { cpuProfile: { nodes = [], samples: tops = [] } = {}, timeDeltas = [] } = event.args.data as Chunk;
      for (const { id, parent, callFrame } of nodes) {
        const own = callFrame.url?.endsWith("playground.js") ? lines[callFrame.lineNumber ?? 0] : undefined;
        owners.set(id, owners.get(parent) === "Univer's" ? "Univer's" : (own ?? owners.get(parent)));
      }
      tops.forEach((top, index) => samples.push({ at: (at += timeDeltas[index] ?? 0), owner: owners.get(top) }));
    }
  }
  // Samples without an owner, such as those of garbage collection, are shared out in proportion.
  return ({ ts, dur = 0 }) => {
    const owned = samples.filter(({ at, owner }) => owner && at >= ts && at <= ts + dur);
    return owned.filter(({ owner }) => owner === "ours").length / Math.max(1, owned.length);
  };
}
