// Times the built engine on awkward shapes, at a tenth of each one's size and at all of it, beside one copy of the request.
// An argument keeps only the shapes and calls whose names contain it.
import { readFileSync } from "node:fs";

import * as engine from "../pkg/smart_format.js";
import { SHAPES } from "./shapes.mjs";

const { memory } = engine.initSync({ module: readFileSync(new URL("../pkg/smart_format_bg.wasm", import.meta.url)) });

const [REPEATS, ENOUGH_MS] = [9, 1500];

/** The least time of several runs, which is the one that the rest of the machine disturbed least. @param {() => unknown} work */
function timed(work) {
  const [runs, deadline] = [/** @type {number[]} */ ([]), performance.now() + ENOUGH_MS];
  while (runs.length < REPEATS && (runs.length < 2 || performance.now() < deadline)) {
    const start = performance.now();
    work();
    runs.push(performance.now() - start);
  }
  return Math.min(...runs);
}

/** @param {number} number */
const short = (number) => Number(number.toPrecision(2));

const results = [];
for (const [shape, [size, jobsAt]] of Object.entries(SHAPES)) {
  const [small, large] = [jobsAt(size / 10), jobsAt(size)];
  for (const [index, { call, request, isRight }] of large.entries()) {
    const answer = /** @type {(request: unknown) => unknown} */ (engine[call]);
    if (!`${shape} ${call}`.includes(process.argv[2] ?? "")) continue;
    const right = isRight(answer(request));
    const [ms, tenth] = [timed(() => answer(request)), timed(() => answer(small[index]?.request))];
    const copy = timed(() => structuredClone(request));
    const figures = { ms: short(ms), copies: short(ms / copy), "× a tenth": short(ms / tenth) };
    results.push({
      shape: `${size} ${shape}`,
      call,
      right,
      ...figures,
      "MB so far": Math.round(memory.buffer.byteLength / 2 ** 20),
    });
  }
}
console.table(results);
process.exitCode = results.every(({ right }) => right) ? 0 : 1;
