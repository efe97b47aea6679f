// The playground's Workbook: the suite that every host passes, and what is particular to Univer.

import { expect } from "@playwright/test";

import { parseArea } from "../../../addin/areas.ts";
import { learnRules } from "../../../npm/node.js";
import type { Value } from "../../../pkg/smart_format.js";
import { workbookSuite } from "../workbook-suite.ts";
import { Playground, test } from "./playground.ts";

const YELLOW = { fill: "#FFFF00" };

workbookSuite(async (page) => {
  const playground = new Playground(page);
  await playground.start("Rendered");
  await playground.clear();
});

test("a change is one step of the sheet's own undo and redo", async ({ playground }) => {
  await playground.showSheet("Invoices");
  const state = async () => ({
    ...(await playground.read({ cells: parseArea("A1:I3"), paint: parseArea("A1:I3"), rules: "full" })),
    memory: await playground.inside(async ({ workbook }) => (await workbook.sheet()).memory),
  });
  const before = await state();
  await playground.write({
    removeRules: [1, 2],
    addRules: [{ rule: { range: "H2:H41", formula: '=$H2="Sent"', format: YELLOW }, at: 1 }],
    restyle: [{ area: parseArea("A1:A2"), from: { bold: true }, to: { italic: true } }],
    cells: [{ cell: { row: 1, column: 8 }, from: { value: null }, to: { value: 0.5, numberFormat: "0%" } }],
    memory: "remembered",
  });
  const after = await state();
  expect(after).not.toEqual(before);
  await playground.inside(({ spreadsheet }) => spreadsheet.api.undo());
  expect(await state()).toEqual(before);
  await playground.inside(({ spreadsheet }) => spreadsheet.api.redo());
  expect(await state()).toEqual(after);
});

test("a rule on several areas, or one that gives a number, colours what it would in Excel", async ({ playground }) => {
  await playground.write({
    addRules: [{ rule: { range: "B4:B5,B2", formula: '=SEARCH("-",B4)', format: YELLOW }, at: 0 }],
  });
  await expect.poll(() => playground.shownFills("B2:B5")).toEqual([YELLOW.fill, null, YELLOW.fill, null]);
});

test("on untidy columns, the sheet's rule engine colours the rows that the engine promises", async ({ playground }) => {
  const columns: [Value[], string, number[]][] = [
    [["Late", " late ", "Done", null, "LATE", "#N/A", "Open", 7, "Late?", "a*b"], "General", [1, 2]],
    [[120, 15, "130", null, 99.5, "#DIV/0!", 400, -3, "n/a", 0], "General", [1, 3]],
    [["1.200,50", "15,00", "2.300,00", "7,25", null, "980,10", "4.100,00", "3,00", "12,00", "1.750,25"], "@", [1, 3]],
    [[45290, 45292, 45297, 45301, null, 45304.5, 45330, "soon", 45353, 45360], "yyyy-mm-dd", [1, 3]],
    [["31/01/2024", "02/03/2024", "15/01/2024", "20/06/2024", null, "05/01/2024", "28/02/2024"], "@", [1, 3]],
    [["a@x.org", "b@y.com", "A@X.ORG", null, "c~@z.com", "b@y.com", "d@x.org"], "General", [1, 2]],
  ];
  for (const [column, numberFormat, rows] of columns) {
    const values = ["Value", ...column].map((value, row) => [value, row === 0 ? "Name" : `Item ${row}`]);
    const grid = { values, numberFormats: values.map(() => [numberFormat, "General"]) };
    const { suggestions } = learnRules({
      grid,
      column: 0,
      examples: rows.map((row) => ({ row, format: YELLOW })),
      limit: 5,
    });
    expect(suggestions.length).toBeGreaterThan(1);
    await playground.clear();
    const cells = values.flatMap((line, row) =>
      line.map((value, at) => ({ cell: { row, column: at }, from: { value: null }, to: { value } })),
    );
    await playground.write({ cells });
    for (const { range, rules } of suggestions) {
      const { formula = "", rows: promised } = rules[0] ?? {};
      await playground.write({ removeRules: [0], addRules: [{ rule: { range, formula, format: YELLOW }, at: 0 }] });
      const shown = async () =>
        (await playground.shownFills(`A1:A${values.length}`)).flatMap((fill, row) => (fill ? [row] : []));
      await expect.poll(shown, formula).toEqual(promised);
    }
  }
});
