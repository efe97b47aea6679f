// Suggestions that nobody asked for, and the settings that govern them.

import { ECHO_MS } from "../../../addin/history.ts";
import { ICE_CREAM } from "../../../www/samples/ice-cream.ts";
import { expect, test } from "./excel.ts";
import { act, bills, orders, RED, YELLOW } from "./sheets.ts";

const RULE = { name: "Colour the rest by this rule?" };

test("a dismissed rule is not offered again, even after reopening", async ({ excel, page }) => {
  const sheet = excel.active.load(orders());
  await excel.open();
  sheet.paint("A4:A6", { fill: YELLOW });
  await expect(page.getByRole("group", RULE)).toContainText("Service is Deliver");
  await act(page, "Dismiss");
  await excel.open();
  sheet.paint("A4:A6", { fill: YELLOW });
  await excel.settle();
  expect(excel.roundTrips).toBeGreaterThan(0);
  await expect(page.getByRole("group", RULE)).toBeHidden();
  expect(excel.undoSteps).toBe(0);
});

test("Edit opens the offered rule's constants", async ({ excel, page }) => {
  const sheet = excel.active.load(orders());
  await excel.open();
  sheet.paint("A4:A6", { fill: YELLOW });
  await act(page, "Edit");
  await expect(page.getByRole("textbox")).toHaveValue("Deliver");
});

test("a co-author's edits and our own raise nothing", async ({ excel, page }) => {
  const sheet = excel.active.load(orders());
  await excel.open();
  sheet.paint("A4:A6", { fill: YELLOW }, true);
  await excel.settle();
  expect(excel.roundTrips).toBe(0);

  await excel.click("detectFormatting", "A4");
  await act(page, /^Apply/);
  await act(page, /^Undo/);
  expect(sheet.painted()).toHaveLength(3);
  excel.roundTrips = 0;
  await excel.settle();
  expect(excel.roundTrips).toBe(0);
});

test("the rest of a row being typed is offered when it is sure", async ({ excel, page }) => {
  const sheet = excel.active.load(bills());
  await excel.open();
  sheet.type("A32", "Chair");
  sheet.type("B32", 3);
  await expect(page.getByRole("group", { name: "Fill in the rest of this row?" })).toContainText(
    /Price: 85.*Amount: 255/,
  );
  expect(excel).toMatchObject({ undoSteps: 0, paneIsOpen: false });
  await act(page, "Accept");
  expect(sheet.cell("D32").formula).toMatch(/^=.*B32.C32/);
});

test("settings start at their defaults, take effect and are kept", async ({ excel, page }) => {
  const sheet = excel.active.load(orders());
  await excel.open();
  await excel.click("settings");
  await expect(page.getByRole("switch", { name: "Suggestions" })).toBeChecked();
  await expect(page.getByRole("switch", { name: "Start with this workbook" })).not.toBeChecked();
  await expect(page.getByRole("combobox")).toHaveValue("3");

  await page.getByRole("combobox").selectOption("2");
  sheet.paint("A4:A5", { fill: YELLOW });
  await expect(page.getByRole("group", RULE)).toBeVisible();

  await page.getByRole("switch", { name: "Suggestions" }).uncheck();
  await excel.open();
  sheet.paint("A6", { fill: YELLOW });
  await excel.settle();
  expect(excel.roundTrips).toBe(0);
});

test("starting with the workbook is offered once, with what it means for others", async ({ excel, page }) => {
  const sheet = excel.active.load(orders());
  sheet.paint("A4:A6,E2", { fill: YELLOW });
  await excel.open();
  const offer = page.getByRole("group", { name: "Start with this workbook?" });
  await excel.click("detectFormatting", "A4");
  await act(page, /^Apply/);
  await expect(offer).toContainText("people who receive it without the add-in");
  expect(excel.startsWithWorkbook).toBe(false);
  await act(page, "Yes, start with it");
  expect(excel.startsWithWorkbook).toBe(true);

  await excel.click("detectFormatting", "E2");
  await act(page, /^Apply/);
  await expect(offer).toBeHidden();
});

test("the oldest supported Excel, which has no contextual tabs, still lights the button", async ({ excel, page }) => {
  const sheet = excel.active.load(orders());
  Object.assign(excel.sets, { ExcelApi: "1.9", RibbonApi: "1.1", DynamicRibbon: "1.1" });
  await excel.open();
  sheet.paint("A4:A6", { fill: YELLOW });
  await expect.poll(() => [...excel.enabledButtons]).toEqual(["showSuggestion"]);
  expect(excel.createdTabs).toEqual([]);
  await act(page, "Accept");
  expect(sheet.rules).toHaveLength(1);
  await excel.click("completeCells", "A62");
  await expect(page.getByRole("alert")).toBeEmpty();
});

test.describe("an estimate that is typed over", () => {
  const MARKS = { name: "Remove the purple italics?" };

  test.beforeEach(async ({ excel, page }) => {
    excel.active.load(ICE_CREAM).paint("E11", { fill: YELLOW, font: RED });
    await excel.open();
    await excel.click("completeCells", "E11:F12");
    await act(page, "Accept all 4");
  });

  test("loses its mark when the user agrees, as does its total", async ({ excel, page }) => {
    const sheet = excel.active;
    // Until then, an event on cells that we wrote counts as our own.
    await page.waitForTimeout(ECHO_MS);
    sheet.type("E11", 1234);
    await expect(page.getByRole("group", MARKS).getByRole("listitem")).toHaveText(["E11", "F11"]);
    const before = excel.snapshot();
    expect(excel.undoSteps).toBe(1);

    await act(page, "Remove 2 marks");
    expect(sheet.painted()).toEqual(["E11", "E12", "F12"]);
    expect(sheet.cell("E11")).toEqual({ value: 1234, format: { fill: YELLOW, font: RED } });
    await act(page, /^Undo/);
    expect(excel.snapshot()).toEqual(before);
  });

  test("while the add-in is not running is noticed after the next command", async ({ excel, page }) => {
    for (const address of ["E11", "E12"]) excel.active.enter(address, 1234);
    await excel.open();
    await excel.click("findFormulas");
    await act(page, "Remove 4 marks");
    expect(excel.active.painted()).toEqual(["E11"]);
    expect(excel.settings.size).toBe(0);
  });
});
