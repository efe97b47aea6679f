// Times a step in Chromium, and finds the tasks that it ran on the page's own thread.

import type { Page } from "@playwright/test";

export interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  id?: string;
  /** When it began and how long it took, in microseconds. */
  ts: number;
  dur?: number;
  /** The thread's CPU time, which a busy machine does not inflate. */
  tdur?: number;
  args: { name?: string; data?: unknown };
}

interface Options {
  /** Waits for what the step leaves running, which counts among its tasks but not towards its time. */
  settle(): Promise<unknown>;
  /** Also record samples of the call stack. */
  sampled?: boolean;
}

export async function time(page: Page, step: () => Promise<unknown>, { settle, sampled }: Options) {
  const browser = page.context().browser()!;
  await browser.startTracing(page, {
    categories: ["toplevel", ...(sampled ? ["disabled-by-default-v8.cpu_profiler"] : [])],
  });
  const start = performance.now();
  await step();
  const ms = Math.round(performance.now() - start);
  await settle();
  const events: TraceEvent[] = JSON.parse((await browser.stopTracing()).toString()).traceEvents;
  const thread = ({ pid, tid }: TraceEvent) => `${pid} ${tid}`;
  const pages = events.filter(({ args }) => args.name === "CrRendererMain").map(thread);
  return { ms, events, tasks: events.filter((event) => pages.includes(thread(event))) };
}

/** The most CPU time that one task took, in milliseconds. `share` says how much of each counts. */
export function longest(tasks: TraceEvent[], share: (task: TraceEvent) => number = () => 1): number {
  const most = tasks.reduce(
    (most, task) => (task.tdur && task.tdur > most ? Math.max(most, task.tdur * share(task)) : most),
    0,
  );
  return Math.round(most / 1000);
}
