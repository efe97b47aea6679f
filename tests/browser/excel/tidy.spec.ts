// AutoFormat, Simplify Rule and Clear Formatting.

import { expect, test } from "./excel.ts";
import { act, bills, customRule, GREEN, isDeliver, orders, RED, where, YELLOW } from "./sheets.ts";

test("AutoFormat replaces paint with a rule, and lists the slips", async ({ excel, page }) => {
  const sheet = excel.active.load(orders(120));
  const deliveries = where(sheet, "A", isDeliver);
  const missed = deliveries[9]!;
  sheet.paint([...deliveries.filter((address) => address !== missed), "A3"].join(), { fill: YELLOW });
  await excel.open();
  const before = excel.snapshot();
  await excel.click("autoFormat", "E1");
  await expect(page.getByText(`${missed} Deliver: probably missed`)).toBeVisible();
  await expect(page.getByText("A3 Replace: probably miscoloured")).toBeVisible();
  expect(excel.snapshot()).toEqual(before);

  await act(page, "Replace with a rule: Service is Deliver");
  expect(sheet.painted()).toEqual([]);
  expect(sheet.showing("A1:A199", YELLOW)).toEqual(deliveries);
  await act(page, /^Undo/);
  expect(excel.snapshot()).toEqual(before);
});

test("Simplify Rule merges pasted pieces of any kind, and Undo brings each back", async ({ excel, page }) => {
  const sheet = excel.active.load(bills());
  excel.listSeparator = ";";
  sheet.addRule("B2:B10", "Custom", customRule("=NOT(B2<=15)", GREEN));
  sheet.addRule("D2:D31", "ColorScale", { criteria: { minimum: { type: "LowestValue", color: RED } } });
  sheet.addRule("B11:B15,B21:B31", "Custom", customRule("=B11>15", GREEN));
  sheet.addRule("B16:B20", "CellValue", {
    rule: { operator: "GreaterThan", formula1: "=15" },
    "format/fill/color": GREEN,
  });
  await excel.open();
  const before = excel.snapshot();
  await excel.click("simplifyRule", "B4");
  await expect(page.getByRole("heading", { name: "3 rules can be 1" })).toBeVisible();

  await act(page, /^Simplify$/);
  expect(sheet.rules.map(({ type }) => type).sort()).toEqual(["ColorScale", "Custom"]);
  expect(sheet.showing("B2:B31", GREEN)).toEqual(where(sheet, "B", (text) => Number(text) > 15));
  await act(page, /^Undo/);
  expect(excel.snapshot()).toEqual(before);
});

test("Simplify Rule offers to repair a number in quotes", async ({ excel, page }) => {
  const sheet = excel.active.load(bills());
  sheet.addRule("B2:B31", "Custom", customRule('=B2>"20"', RED));
  await excel.open();
  await excel.click("simplifyRule", "B2:B31");
  expect(sheet.showing("B2:B31", RED)).toEqual([]);
  await act(page, /^Repair/);
  expect(sheet.showing("B2:B31", RED)).toEqual(where(sheet, "B", (text) => Number(text) > 20));
});

test("Clear Formatting removes ours at once, and anything else only when told to", async ({ excel, page }) => {
  const sheet = excel.active.load(orders());
  const border = {
    "format/borders/top/style": "Continuous",
    "format/borders/top/color": RED,
    "format/numberFormat": "0.0",
  };
  sheet.addRule("A2:A61", "TopBottom", { rule: { type: "TopItems", rank: 3 }, ...border });
  sheet.addRule("C2:C61", "Custom", customRule("=C2>1", RED));
  sheet.paint("A1", { bold: true });
  sheet.paint("A4:A6", { fill: YELLOW });
  await excel.open();
  await excel.click("detectFormatting", "A4");
  await act(page, /^Apply/);
  const before = excel.snapshot();

  excel.undoSteps = 0;
  await excel.click("clearFormatting", "A:A");
  expect(excel.undoSteps).toBe(1);
  expect(sheet.rules.map(({ type }) => type)).toEqual(["TopBottom", "Custom"]);
  expect(excel.settings.size).toBe(0);
  expect(sheet.painted()).toEqual(["A1"]);
  await act(page, "Remove 1 rule");
  await act(page, "Clear 1 cell");
  expect(sheet.rules.map(({ type }) => type)).toEqual(["Custom"]);
  expect(sheet.painted()).toEqual([]);

  for (let step = 0; step < 3; step++) await act(page, /^Undo/);
  expect(excel.snapshot()).toEqual(before);
});
