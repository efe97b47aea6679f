// Complete Cells and Find Formulas.

import { ICE_CREAM } from "../../../www/samples/ice-cream.ts";
import { parseArea } from "../../../addin/areas.ts";
import { expect, test } from "./excel.ts";
import { act, bills } from "./sheets.ts";

test("sure cells are accepted alone, as live formulas without a mark", async ({ excel, page }) => {
  const sheet = excel.active.load(bills());
  for (const address of ["D5", "B9", "D9"]) sheet.enter(address, "");
  await excel.open();
  await excel.click("completeCells", "A:D");
  await act(page, "Accept 1 sure");
  expect(sheet.cell("D5").formula).toMatch(/^=.*B5.C5/);
  expect(sheet.painted()).toEqual([]);
  expect(sheet.cell("B9").value).toBeNull();
  await expect(page.getByRole("listitem")).toHaveCount(2);
});

test("one candidate is accepted, and the rest follow from it", async ({ excel, page }) => {
  const sheet = excel.active.load(ICE_CREAM);
  await excel.open();
  await excel.click("completeCells", "E11:F11");
  await act(page, /^Accept \d+ for E11/);
  await expect(page.getByRole("listitem")).toContainText([`${460 + 550 + Number(sheet.cell("E11").value)}Sure`]);
  expect(sheet.cell("F11")).toEqual({ value: null });
});

test("a cell solved backwards gets a value, and a formula's cell is no target", async ({ excel, page }) => {
  const sheet = excel.active.load(bills());
  const quantity = sheet.cell("B7").value;
  sheet.enter("B7", "");
  sheet.enter("D8", '=""');
  await excel.open();
  await excel.click("completeCells", "A2:D31");
  await expect(page.getByRole("listitem")).toHaveCount(1);
  await act(page, "Accept all");
  expect(sheet.cell("B7")).toEqual({ value: quantity });
  expect(sheet.cell("D8").formula).toBe('=""');
});

test("a lookup table on another sheet completes a new row", async ({ excel, page }) => {
  const sheet = excel.active.load([...bills(), ["Stool", 2]]);
  excel
    .addSheet("Prices")
    .load([["Item", "Price"], ...Object.entries({ Desk: 240, Chair: 85, Lamp: 32.5, Shelf: 64, Stool: 19 })]);
  await excel.open();
  await excel.click("completeCells", "C32");
  await expect(page.getByRole("listitem").first()).toContainText("Prices!");
  await expect(page.getByRole("button", { name: /^Accept 19(\.0+)? for C32/ })).toBeVisible();
  expect(sheet.cell("C32").value).toBeNull();
});

test("Find Formulas goes to a typo, restores the formulas and highlights breaks", async ({ excel, page }) => {
  const sheet = excel.active.load(bills());
  const right = Number(sheet.cell("D12").value);
  sheet.enter("D12", right + 90);
  await excel.open();
  const before = excel.snapshot();
  await excel.click("findFormulas");
  await expect(page.getByText(`D12 is ${right + 90}, where ${right} was expected`)).toBeVisible();
  await act(page, "Go to D12");
  await expect.poll(() => excel.selection).toEqual([parseArea("D12")]);

  await act(page, "Highlight breaks in D2:D31");
  sheet.enter("D20", 1);
  expect(sheet.showing("D1:D40", "#FFC7CE")).toEqual(["D12", "D20"]);
  sheet.enter("D20", bills()[19]![3]!);

  await act(page, "Restore formulas in D2:D31");
  expect(sheet.cell("D31").formula).toMatch(/^=.*B31.C31/);
  expect(sheet.cell("D12")).toEqual({ value: right + 90 });

  await act(page, /^Undo/);
  await act(page, /^Undo/);
  expect(excel.snapshot()).toEqual(before);
});
