import assert from "node:assert/strict";
import { test } from "node:test";

import { findConstraints } from "./engine.mjs";

const quantities = [37, 94, 12, 68, 55, 143, 29, 81, 46, 73];
const prices = [7.25, 3.5, 9.75, 1.25, 6.5, 8.25, 2.75, 5.5, 4.25, 9.5];

test("a hidden formula comes with its typo and a rule that highlights it", () => {
  const rows = quantities.map((quantity, n) => [quantity, prices[n], n === 4 ? 375.5 : quantity * prices[n]]);
  const { constraints, cutShort } = findConstraints({ grid: { values: [["Quantity", "Price", "Total"], ...rows] } });
  assert.equal(cutShort, false);
  assert.deepEqual(constraints, [
    {
      kind: "product",
      range: "C2:C11",
      text: "Total = Quantity * Price",
      formula: "=A2*B2",
      breaks: '=IF(TRIM(C2)="",FALSE,IFERROR(ABS(C2-A2*B2)>0.0001,TRUE))',
      exceptions: [{ row: 5, column: 2, expected: 357.5 }],
    },
  ]);
});

test("an empty sheet has no constraints", () => {
  assert.deepEqual(findConstraints({ grid: { values: [] } }).constraints, []);
});
