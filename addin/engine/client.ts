// The pane's end of the Worker: one call at a time, cancelled by stopping the Worker, and retried once after a crash.

import { type Remote, wrap } from "comlink";
import type { Scene } from "../../pkg/smart_format.js";
import { cut, mend, type Piece } from "./parcel.ts";
import type { Calls, Service } from "./worker.ts";

/** An idle Worker answers at once, so one that takes this long has died without a word. */
const PING_MS = 3_000;
/** The smallest module with a SIMD instruction. */
const SIMD_MODULE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 10, 1, 8, 0, 65, 0, 253, 15, 253, 98, 11,
];

/** Why the engine cannot run here, if it cannot. */
export function unsupported(): string | undefined {
  if (typeof WebAssembly === "object" && WebAssembly.validate(Uint8Array.from(SIMD_MODULE))) return;
  return "Smart Format needs WebAssembly SIMD, which this browser lacks. Update Office or the browser, then try again.";
}

class Crash extends Error {}

interface Running {
  worker: Worker;
  remote: Remote<Service>;
  crashed: Promise<never>;
  /** The scene that it has a copy of. */
  held?: Scene;
}

export class Engine {
  private running?: Running;
  private queue: Promise<unknown> = Promise.resolve();

  /** Starts loading at once, ahead of the first call. */
  constructor() {
    if (!unsupported()) this.start();
  }

  private start(): Running {
    if (this.running) return this.running;
    const worker = new Worker(new URL("./worker.ts", import.meta.url));
    const crashed = new Promise<never>((_, reject) =>
      worker.addEventListener("error", (event) => {
        event.preventDefault();
        reject(new Crash(event.message));
      }),
    );
    crashed.catch(() => {});
    return (this.running = { worker, remote: wrap<Service>(worker), crashed });
  }

  call<Name extends keyof Calls>(name: Name, scene: Scene, signal: AbortSignal, ...options: Parameters<Calls[Name]>) {
    const attempt = () => this.attempt(name, scene, signal, options[0]) as Promise<ReturnType<Calls[Name]>>;
    const answer = this.queue.then(attempt).catch((error: unknown) => {
      if (error instanceof Crash) return attempt();
      throw error;
    });
    this.queue = answer.catch(() => {});
    return answer;
  }

  private async attempt(name: keyof Calls, scene: Scene, signal: AbortSignal, options: unknown): Promise<unknown> {
    signal.throwIfAborted();
    const problem = unsupported();
    if (problem) throw new Error(problem);
    const running = this.start();
    const finished = new AbortController();
    const cancelled = new Promise<never>((_, reject) =>
      signal.addEventListener("abort", () => reject(signal.reason), { signal: finished.signal }),
    );
    try {
      return await Promise.race([running.crashed, cancelled, exchange(running, name, scene, options)]);
    } catch (error) {
      // A trap leaves the engine's memory in no known state.
      const isCrash = error instanceof Crash || ["RuntimeError", "RangeError"].includes((error as Error).name);
      if (isCrash || signal.aborted) {
        running.worker.terminate();
        this.running = undefined;
      }
      if (!isCrash) throw error;
      throw new Crash("Smart Format's engine stopped, and will be restarted. Try again.", { cause: error });
    } finally {
      finished.abort();
    }
  }
}

async function exchange(running: Running, name: keyof Calls, scene: Scene, options: unknown): Promise<unknown> {
  const { remote } = running;
  if (running.held) {
    await new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Crash()), PING_MS);
      void remote.ping().then(() => resolve(clearTimeout(timer)));
    });
  }
  if (running.held !== scene) {
    const pieces: Piece[] = [];
    await remote.hold(cut(scene, pieces));
    for (const piece of pieces) await remote.add(piece);
    running.held = scene;
  }
  const [answer, count] = await remote.call(name, options);
  for (let fetched = 0; fetched < count; fetched++) {
    const piece = await remote.nextPiece();
    if (piece) mend(answer, piece);
  }
  return answer;
}
