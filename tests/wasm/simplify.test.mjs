import assert from "node:assert/strict";
import { test } from "node:test";

import { simplifyRules } from "./engine.mjs";

const format = { fill: "#FFC7CE" };
const grid = { values: [["Stock"], [3], [8], [4], [9]] };

test("2,000 pasted fragments become one rule", () => {
  const rules = Array.from({ length: 2000 }, (_, n) => ({ range: `A${n + 2}`, formula: `=A${n + 2}>5`, format }));
  assert.deepEqual(simplifyRules({ grid, rules }).rules, [{ range: "A2:A2001", formula: "=A2>5", format }]);
});

test("a number in quotes gets a repair, and the rule stays as it was", () => {
  const rules = [{ range: "A2:A5", formula: '=A2<"5"', format }];
  const answer = simplifyRules({ grid, rules });
  assert.deepEqual(answer.rules, rules);
  assert.deepEqual(
    answer.repairs.map(({ rule, formula }) => [rule, formula]),
    [[0, "=A2<5"]],
  );
});

test("the tallest formulas are read, and taller ones are left alone", () => {
  const tall = (terms) => [{ range: "A2:A9", formula: `=IF(${"A2-".repeat(terms)}A2<5,TRUE)`, format }];
  assert.equal(simplifyRules({ grid, rules: tall(253) }).rules[0].formula, `=${"A2-".repeat(253)}A2<5`);
  assert.deepEqual(simplifyRules({ grid, rules: tall(2500) }).rules, tall(2500));
});

test("rules on the whole sheet merge without overflow", () => {
  const rules = ["A:M", "N:XFD"].map((range) => ({ range, formula: "=$A1<COUNTBLANK($1:$1048576)", format }));
  assert.deepEqual(
    simplifyRules({ grid, rules }).rules.map(({ range }) => range),
    ["A1:XFD1048576"],
  );
});

test("too many rules are refused by name", () => {
  const rules = Array(100_001).fill({ range: "A1", format });
  assert.throws(() => simplifyRules({ grid, rules }), /too many rules/);
});
