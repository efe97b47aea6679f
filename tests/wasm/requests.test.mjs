// The boundary: bad and extreme requests, through the built engine.
import assert from "node:assert/strict";
import { test } from "node:test";

import { complete, findConstraints, learnRules, simplifyRules } from "./engine.mjs";

const format = { fill: "#FFFF00" };
const values = [
  ["Job", "Qty"],
  ["Fit", 1],
  ["Haul", 5],
  ["Fix", 2],
  ["Haul", 7],
  ["Fit", null],
];
const good = { grid: { values }, column: 0, examples: [{ row: 2, format }] };

/** The call throws an Error with this message, and the engine works afterwards. */
function refuses(call, request, message) {
  assert.throws(
    () => call(request),
    (error) => error instanceof Error && (assert.match(error.message, message), true),
  );
  assert.deepEqual(learnRules(good).suggestions[0].rules[0].rows, [2, 4]);
}

test("a malformed request names the field at fault", () => {
  refuses(learnRules, undefined, /^The request is not valid/);
  refuses(learnRules, { ...good, grid: undefined }, /grid/);
  refuses(learnRules, { ...good, column: -1 }, /request's column is not valid/);
  refuses(learnRules, { ...good, examples: [{ row: 1.5, format }] }, /examples\[0\]\.row/);
  refuses(findConstraints, { grid: { values: "cells" } }, /grid\.values is not valid: it must be an array of rows/);
  refuses(findConstraints, { grid: { values: [[1], 2] } }, /row 1 is not an array/);
  refuses(
    findConstraints,
    { grid: { values: [[1, {}]] } },
    /row 0, column 1 is not null, a boolean, a number or a string/,
  );
  refuses(complete, { grid: { values }, targets: [{ row: 2 ** 31, column: 0 }] }, /outside the grid/);
});

test("past a limit, the request is refused and the limit is named", () => {
  refuses(
    findConstraints,
    { grid: { values: new Array(2 ** 30) } },
    /too many rows: 1073741824, and the limit is 1048576/,
  );
  refuses(findConstraints, { grid: { values: [new Array(20000)] } }, /too many columns/);
  refuses(findConstraints, { grid: { values: new Array(1000).fill(new Array(16000)) } }, /too many cells/);
  refuses(findConstraints, { grid: { values: [["x".repeat(32768)]] } }, /characters in one cell/);
  refuses(findConstraints, { grid: { values, origin: { row: 2 ** 32 - 1, column: 0 } } }, /too many rows/);
});

test("a grid that holds itself is refused", () => {
  const grid = { values };
  grid.otherSheets = [{ name: "Again", grid }];
  refuses(findConstraints, { grid }, /cannot have other sheets of their own/);
});

test("optional fields may be undefined, and rows ragged or sparse", () => {
  const ragged = [["Job", "Qty"], ["Fit"], ["Haul", 5, undefined], ["Fix", ""], ["Haul", 7], ["Fit"]];
  const grid = {
    values: ragged,
    numberFormats: undefined,
    origin: undefined,
    formulas: undefined,
    otherSheets: undefined,
  };
  assert.deepEqual(
    learnRules({ ...good, grid, rejected: undefined, today: undefined }).suggestions[0].rules[0].rows,
    [2, 4],
  );
});

test("no cell makes a call fail, and the same request gives the same answer", () => {
  const extremes = [1.7e308, -1.7e308, 5e-324, 0, -0, NaN, Infinity, 2 ** 53, 2958466, -1, 0.1, 60, true, null, " "];
  const texts = [
    "x".repeat(32767),
    "a b ".repeat(8000),
    "\ud800",
    "é\udc00",
    "=1+1",
    '"',
    "~*?",
    "#N/A",
    "9".repeat(400),
    "İß",
  ];
  let state = 1;
  const pick = (items) => items[(state = (state * 48271) % 2147483647) % items.length];
  for (let round = 0; round < 150; round++) {
    const pools = Array.from({ length: pick([1, 3, 5]) }, () =>
      pick([extremes, extremes.slice(0, 5), texts, [...extremes, ...texts]]),
    );
    const cells = Array.from({ length: pick([1, 2, 9, 20]) }, () => pools.map(pick));
    const codes = pools.map(() => pick(["General", "yyyy-mm-dd", "h:mm", "0.00%"]));
    const [row, column] = [pick([...cells.keys()]), pick([...pools.keys()])];
    const grid = { values: [...cells, []], numberFormats: cells.map(() => codes) };
    const jobs = [
      [
        learnRules,
        {
          grid,
          column,
          examples: [row, 0].map((row) => ({ row, format })),
          today: pick([46000, 1e300, -5]),
          spareRows: pick([0, 2 ** 32 - 1]),
        },
      ],
      [findConstraints, { grid }],
      [complete, { grid, targets: pools.map((_, column) => ({ row: cells.length, column })) }],
      [
        simplifyRules,
        { grid, rules: [{ range: "A1:A9", formula: `=OR(A1>1e308,A1="${pick(texts).slice(0, 99)}")`, format }] },
      ],
    ];
    for (const [call, request] of jobs) {
      const answer = call(request);
      assert.deepEqual(call(request), answer, `${call.name}, round ${round}`);
      const chances = [
        ...(answer.suggestions ?? []).map((s) => s.confidence),
        ...(answer.cells ?? []).flatMap((c) => c.candidates.map((k) => k.probability)),
      ];
      assert.ok(
        chances.every((chance) => chance >= 0 && chance <= 1),
        `${call.name}, round ${round}: ${chances}`,
      );
    }
  }
});

test("a column that mixes numbers, text, logicals and gaps is read cell for cell", () => {
  const cells = [1, "a", 2, null, true, "a", 3.5, false, undefined, "7", 7, "#N/A", 0, "", "a", -2];
  const grid = { values: [["Cell"], ...cells.map((cell) => [cell])] };
  const rowsLike = (row) => {
    const wanted = cells.flatMap((cell, index) => (cell === cells[row - 1] ? [index + 1] : []));
    const examples = wanted.map((row) => ({ row, format }));
    return learnRules({ grid, column: 0, examples, painted: true }).suggestions[0].rules[0];
  };
  assert.deepEqual(rowsLike(2).rows, [2, 6, 15]);
  assert.match(rowsLike(5).sentence, /TRUE/);
  assert.match(rowsLike(12).sentence, /an error/);
  assert.deepEqual(rowsLike(16).rows, [16]);
});
