// Runs the engine off the pane's thread. It holds one scene, so that several calls can share one copy of a sheet.

import { expose } from "comlink";
import init, * as wasm from "../../pkg/smart_format.js";
import { cut, mend, type Piece } from "./parcel.ts";

type Options<Request> = Omit<Request, "scene">;

const loaded = init();
// The next call reports it.
loaded.catch(() => {});

let scene: wasm.Scene = {};
let unsent: Piece[] = [];

const calls = {
  findLessons: (options: Options<wasm.LessonsRequest>) => wasm.findLessons({ ...options, scene }),
  fillGaps: (options: Options<wasm.GapsRequest>) => wasm.fillGaps({ ...options, scene }),
  staleMarks: (options: Options<wasm.MarksRequest>) => wasm.staleMarks({ ...options, scene }),
  restoreFormulas: (options: Options<wasm.RestoreRequest>) => wasm.restoreFormulas({ ...options, scene }),
  reviewFormulas: () => wasm.reviewFormulas(scene),
  ownRules: () => wasm.ownRules(scene),
  tidyRules: () => wasm.tidyRules(scene),
};

const service = {
  ping() {},
  hold: (outline: wasm.Scene) => void (scene = outline),
  add: (piece: Piece) => mend(scene, piece),
  /** The answer's outline, and how many pieces are still to be fetched. */
  async call(name: keyof Calls, options: unknown): Promise<[unknown, number]> {
    await loaded.catch((cause: unknown) => {
      throw new WebAssembly.RuntimeError(String(cause));
    });
    unsent = [];
    return [cut(calls[name](options as never), unsent), unsent.length];
  },
  nextPiece: () => unsent.shift(),
};

export type Calls = typeof calls;
export type Service = typeof service;

expose(service);
