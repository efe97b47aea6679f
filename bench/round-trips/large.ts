// The commands on the most that people ask of them.

import { act, bills, customRule, GREEN, isDeliver, orders, where, YELLOW } from "../../tests/browser/excel/sheets.ts";
import { test } from "./measure.ts";

for (const cells of [5_000, 50_000]) {
  test(`${cells} cells to complete`, async ({ excel, page, measure }) => {
    // Each row that lacks its quantity and amount takes an estimate and a formula.
    excel.active.load(bills(cells).map((row, index) => (index > cells / 2 ? [row[0]!, null, row[2]!, null] : row)));
    await excel.open();
    await measure("Complete Cells", () => excel.click("completeCells", `B2:D${cells + 1}`), /Accept all/);
    await measure("Accept one", () => act(page, /^Accept .* for/), /Filled 1 cell/);
    await measure("Accept all", () => act(page, "Accept all"), /Filled/);
    await measure("Undo", () => act(page, /^Undo/), /Undone/);
  });
}

test("100000 rows with a column painted throughout", async ({ excel, page, measure }) => {
  const sheet = excel.active.load(orders(100_000));
  sheet.paint(where(sheet, "A", isDeliver).join(), { fill: YELLOW });
  await excel.open();
  await measure("AutoFormat", () => excel.click("autoFormat"), /Service is Deliver/);
  await measure("Replace with a rule", () => act(page, /^Replace with/), /The rule is applied/);
  await measure("Undo", () => act(page, /^Undo/), /Undone/);
  await measure("Clear Formatting", () => excel.click("clearFormatting", "A:A"), /formatted by hand/);
  await measure("Clear them", () => act(page, /^Clear [\d,]+ cells/), /Cleared/);
});

test("a formula of 100000 values, with 500 typos", async ({ excel, page, measure }) => {
  excel.active.load(bills(100_000).map((row, index) => (index % 200 === 199 ? row.with(3, index) : row)));
  await excel.open();
  await measure("Find Formulas", () => excel.click("findFormulas"), /cells break it/);
  await measure("Restore formulas", () => act(page, /^Restore formulas in D/), /Restored/);
  await measure("Undo", () => act(page, /^Undo/), /Undone/);
});

test("300 tables, each with a formula and a typo", async ({ excel, measure }) => {
  const table = bills(40).map((row, index) => (index === 20 ? row.with(3, 1) : row));
  excel.active.load(Array.from({ length: 300 }, () => [...table, [], []]).flat());
  await excel.open();
  await measure("Find Formulas", () => excel.click("findFormulas"), /Show more \([\d,]{3,} left/);
});

test("2000 pieces of one rule", async ({ excel, page, measure }) => {
  const sheet = excel.active.load(orders(4_000));
  for (let row = 2; row < 4_002; row += 2) {
    sheet.addRule(`C${row}:C${row + 1}`, "Custom", customRule(`=C${row}>1`, GREEN));
  }
  await excel.open();
  await measure("Simplify Rule", () => excel.click("simplifyRule", "C2"), /2,000 rules can be 1/);
  await measure("Simplify", () => act(page, /^Simplify$/), /Replaced/);
  await measure("Undo", () => act(page, /^Undo/), /Undone/);
});
