// Learning, editing and relearning rules.

import { expect, test } from "./excel.ts";
import { act, bills, customRule, GREEN, isDeliver, isPlainGw, orders, RED, where, YELLOW } from "./sheets.ts";

test("the second key applies a sure rule, lifts the examples, and leaves the pane closed", async ({ excel }) => {
  const sheet = excel.active.load(orders());
  sheet.paint("A1:E1", { bold: true, fill: GREEN });
  sheet.paint("A2:A61", { italic: true });
  sheet.paint(where(sheet, "A", isDeliver).slice(0, 5).join(), { italic: true, fill: YELLOW, strikethrough: true });
  await excel.open();
  excel.select("A9");
  await excel.press("Ctrl+Shift+Alt+L");
  await excel.settle();

  expect(sheet.showing("A1:A99", YELLOW)).toEqual(where(sheet, "A", isDeliver));
  expect(Object.keys(sheet.rules[0]!.properties)).toEqual([
    "rule/formula",
    "format/fill/color",
    "format/font/strikethrough",
  ]);
  expect(sheet.cell("A4").format).toEqual({ italic: true });
  expect(sheet.cell("A1").format).toEqual({ bold: true, fill: GREEN });
  expect(excel).toMatchObject({ paneIsOpen: false, undoSteps: 1, enabledButtons: new Set() });
});

test("an unsure rule leaves the examples, lights the button and asks about one cell", async ({ excel, page }) => {
  const sheet = excel.active.load(orders());
  sheet.paint("B5", { fill: YELLOW });
  await excel.open();
  await excel.click("learnAndApply", "B5");
  expect(sheet.rules).toHaveLength(1);
  expect(sheet.painted()).toEqual(["B5"]);
  await expect.poll(() => [...excel.enabledButtons]).toEqual(["showSuggestion"]);

  const asked = await page
    .getByRole("group", { name: /question/ })
    .getByRole("button", { name: /Go to/ })
    .innerText();
  const wasColoured = sheet.showing(asked, YELLOW).length > 0;
  await act(page, wasColoured ? /^No$/ : /^Yes$/);
  expect(sheet.showing(asked, YELLOW)).toEqual(wasColoured ? [] : [asked]);
  expect(sheet.rules).toHaveLength(1);
});

test("with no examples a click says so in the pane, and a key only lights the button", async ({ excel, page }) => {
  excel.active.load(orders()).paint("A1:E1", { bold: true });
  await excel.open();
  await excel.press("Ctrl+Shift+0");
  await expect.poll(() => [...excel.enabledButtons]).toEqual(["showSuggestion"]);
  expect(excel.paneIsOpen).toBe(false);
  await excel.click("learnAndApply", "A:E");
  await expect(page.getByRole("status")).toContainText("There are no examples");
  await expect.poll(() => excel.paneIsOpen).toBe(true);
});

test("rows coloured across the table give one rule for whole rows", async ({ excel }) => {
  const sheet = excel.active.load(orders());
  const rush = where(sheet, "E", (text) => text === "Yes");
  for (const address of rush.slice(0, 4)) sheet.paint(`A${address.slice(1)}:${address}`, { fill: RED });
  await excel.open();
  await excel.click("learnAndApply", "B6");
  expect(sheet.rules).toHaveLength(1);
  expect(sheet.showing("A1:F99", RED)).toEqual(
    rush.flatMap((address) => [..."ABCDE"].map((letter) => letter + address.slice(1))),
  );
});

test("a constant is edited with the preview following, and a bad one cannot be applied", async ({ excel, page }) => {
  const sheet = excel.active.load(bills());
  sheet.paint(
    where(sheet, "B", (text) => Number(text) > 15)
      .slice(0, 7)
      .join(),
    { fill: GREEN },
  );
  await excel.open();
  await excel.click("detectFormatting", "B2");
  const card = page.getByRole("group", { name: /^Quantity is (above|more than|over|at least|greater than) 1[56]$/ });
  await card.getByRole("button", { name: "Formula" }).click();
  await expect(card.locator("code")).toContainText("$B2>");
  await card.getByRole("button", { name: "Edit" }).click();

  await card.getByRole("textbox").fill("many");
  await expect(card.getByRole("alert")).toContainText("number");
  await expect(card.getByRole("button", { name: /^Apply/ })).toBeDisabled();

  await card.getByRole("textbox").fill("20.5");
  const wanted = where(sheet, "B", (text) => Number(text) > 20.5);
  await expect(card).toContainText(`${wanted.length} of 30 cells`);
  await act(page, /^Apply: .*20\.5/);
  expect(sheet.showing("B1:B99", GREEN)).toEqual(wanted);
});

test("Not This Cell refines our rule and replaces it", async ({ excel, page }) => {
  const sheet = excel.active.load(orders());
  const [first, second] = where(sheet, "D", (text) => text === "North");
  sheet.paint(`${first},${second}`, { fill: YELLOW });
  await excel.open();
  await excel.click("detectFormatting", "D2");
  await act(page, /^Apply: District is North$/);
  const last = sheet.showing("D1:D99", YELLOW).at(-1)!;

  await excel.click("notThisCell", last);
  expect(sheet.showing("D1:D99", YELLOW)).toEqual(expect.arrayContaining([first, second]));
  expect(sheet.showing(last, YELLOW)).toEqual([]);
  expect(sheet.rules).toHaveLength(1);
  expect(excel.undoSteps).toBe(3);
});

test("earlier examples count after a sort, insertions, a new name and reopening", async ({ excel, page }) => {
  const sheet = excel.active.load(orders());
  sheet.paint("A4:A6", { fill: YELLOW });
  await excel.open();
  await excel.click("detectFormatting", "A4");
  await act(page, /^Apply: Service is Deliver$/);

  sheet.sort(1);
  sheet.insert("row", 3);
  sheet.rows[3] = ["Install", "BD10101", 1, "East", "_"].map((value) => ({ value }));
  sheet.insert("column", 0);
  await excel.open();
  sheet.paint(
    where(sheet, "B", (text) => text === "Repair")
      .slice(0, 2)
      .join(),
    { fill: RED },
  );
  await excel.click("detectFormatting", "B4");
  await act(page, /^Apply: (?=.*Service is Deliver)(?=.*Service is Repair)/);
  expect(sheet.showing("B1:B99", YELLOW)).toEqual(where(sheet, "B", isDeliver));
  expect(sheet.rules).toHaveLength(2);

  sheet.name = "Renamed";
  await excel.click("clearFormatting", "B4");
  expect(sheet.rules).toEqual([]);
  expect(excel.settings.size).toBe(0);
});

test("what is stored holds no cell text, and a chosen rule survives Learn and Apply", async ({ excel, page }) => {
  const sheet = excel.active.load(orders());
  sheet.paint("B5", { fill: YELLOW });
  await excel.open();
  await excel.click("detectFormatting", "B5");
  await page
    .getByRole("button", { name: /^Apply/ })
    .last()
    .click();
  await expect(page.getByRole("status")).toContainText("applied");
  const [stored, chosen] = [JSON.stringify([...excel.settings]), excel.snapshot()];
  expect(stored).toContain('\\"version\\":1');
  expect(stored).not.toMatch(/GW|WO|Deliver|South/);

  await excel.click("learnAndApply", "A:E");
  expect(excel.snapshot()).toEqual(chosen);
});

test("a rule covers rows added below, but not a totals row or another table", async ({ excel, page }) => {
  const sheet = excel.active.load(orders());
  sheet.paint("B5", { fill: YELLOW });
  const other = excel
    .addSheet("Bills")
    .load([...bills(), ["Total", 9999, null, 99_999], [], ["Item", "Stock"], ["Desk", 400], ["Lamp", 500]]);
  other.paint(
    where(other, "B", (text) => Number(text) > 15)
      .slice(0, 7)
      .join(),
    { fill: GREEN },
  );
  await excel.open();
  await excel.click("detectFormatting", "B5");
  await act(page, "Apply: WO starts with GW and has no dash");
  sheet.enter("B62", "GW99999");
  expect(sheet.showing("B1:B99", YELLOW)).toEqual(where(sheet, "B", isPlainGw));

  excel.active = other;
  await excel.click("learnAndApply", "B2");
  expect(other.showing("B2:B31", GREEN).length).toBeGreaterThan(7);
  expect(other.showing("B32:B40", GREEN)).toEqual([]);
});

test("our rule never silences or replaces the user's own", async ({ excel }) => {
  const sheet = excel.active.load(orders());
  const theirs = sheet.addRule("A2:A61", "Custom", customRule('=$E2="Yes"', RED));
  sheet.paint("A4:A5", { fill: YELLOW });
  await excel.open();
  await excel.click("learnAndApply", "A4");
  sheet.paint("A2", { fill: YELLOW });
  await excel.click("learnAndApply", "A4");
  expect(sheet.rules).toMatchObject([theirs, { stopIfTrue: false }]);
  expect(sheet.showing("A6", RED)).toEqual(["A6"]);
});
