// The scenarios of CORNET's section 3 and PSyChe's Figure 1, step by step, on tables of the same shape.

import { ICE_CREAM } from "../../../www/samples/ice-cream.ts";
import { expect, test } from "./excel.ts";
import { act, GREEN, isDeliver, isPlainGw, orders, RED, where, YELLOW } from "./sheets.ts";

const isNorthOrSouth = (text: string) => ["North", "South"].includes(text);

test("CORNET: the user asks for rules, and then refines one", async ({ excel, page }) => {
  const sheet = excel.active.load(orders(1000));
  await excel.open();

  await test.step("colour a cell or so in four columns", () => {
    sheet.paint("A4,B5", { fill: YELLOW });
    sheet.paint("D2,D3,D5", { fill: GREEN, bold: true });
    sheet.paint("E2", { fill: RED });
  });
  await test.step("Detect Formatting lists three rules, and one is chosen", async () => {
    await excel.click("detectFormatting", "B5");
    expect(excel.paneIsOpen).toBe(true);
    await expect(page.getByRole("button", { name: /^Apply/ })).toHaveCount(3);
    expect(sheet.rules).toEqual([]);
    await act(page, "Apply: WO starts with GW and has no dash");
    expect(sheet.showing("B1:B1100", YELLOW)).toEqual(where(sheet, "B", isPlainGw));
  });
  await test.step("the hotkey learns and applies the other columns' rules", async () => {
    excel.select("A:A,D:E");
    await excel.press("Ctrl+Shift+0");
    await expect(page.getByRole("status")).toHaveText("Applied rules for 3 columns.");
    expect(sheet.showing("A1:A1100", YELLOW)).toEqual(where(sheet, "A", isDeliver));
    expect(sheet.showing("D1:D1100", GREEN)).toEqual(where(sheet, "D", isNorthOrSouth));
    expect(sheet.showing("E1:E1100", RED)).toEqual(where(sheet, "E", (text) => text === "_"));
    expect(sheet.rules.find(({ areas }) => areas[0]?.first.column === 3)?.properties["format/font/bold"]).toBe(true);
  });
  await test.step("more examples give a wider rule, which replaces the first", async () => {
    sheet.paint("B3,B6", { fill: YELLOW });
    await excel.click("detectFormatting", "B3");
    await act(page, /^Apply: (?=.*AN)(?=.*GW)(?=.*not end)/);
    expect(sheet.showing("B1:B1100", YELLOW)).toEqual(where(sheet, "B", (text) => /^(GW|AN).*[^T]$/.test(text)));
    expect(sheet.rules).toHaveLength(4);
    expect(sheet.painted().filter((address) => address.startsWith("B"))).toEqual([]);
  });
});

test("CORNET: a rule is offered unasked after the third example", async ({ excel, page }) => {
  const sheet = excel.active.load(orders(1000));
  await excel.open();
  const offer = page.getByRole("group", { name: "Colour the rest by this rule?" });

  sheet.paint("D2,D3", { fill: GREEN });
  await excel.settle();
  await expect(offer).toBeHidden();

  sheet.paint("D5", { fill: GREEN });
  await expect(offer).toContainText("District is North or South");
  await expect.poll(() => [...excel.visibleTabs]).toEqual(["SmartFormatSuggestion"]);
  expect([...excel.enabledButtons]).toEqual(["showSuggestion"]);
  expect(excel).toMatchObject({ undoSteps: 0, paneIsOpen: false });

  await excel.click("showSuggestion");
  await expect.poll(() => excel.paneIsOpen).toBe(true);
  await expect.poll(() => excel.visibleTabs.size).toBe(0);
  await act(page, "Accept");
  expect(sheet.showing("D1:D1100", GREEN)).toEqual(where(sheet, "D", isNorthOrSouth));
  expect(sheet.painted()).toEqual([]);
  await expect.poll(() => excel.enabledButtons.size).toBe(0);
});

test("PSyChe: nine empty cells are completed, and each total is a live sum", async ({ excel, page }) => {
  const sheet = excel.active.load(ICE_CREAM);
  await excel.open();
  const before = excel.snapshot();

  await excel.click("completeCells", "E11:G13");
  await expect(page.getByRole("listitem")).toHaveCount(9);
  await expect(page.getByRole("listitem").first()).toContainText(
    /Aug.*E11.*Estimate.*% likely to be between \d+ and \d+/,
  );
  expect(excel.snapshot()).toEqual(before);

  await act(page, "Accept all 9");
  for (const row of [10, 11, 12]) {
    const [june, july, august, total, profit] = [2, 3, 4, 5, 6].map((column) => sheet.value({ row, column }));
    expect(august).toBeGreaterThan(0);
    expect(total).toBe(Number(june) + Number(july) + Number(august));
    expect(sheet.cell({ row, column: 5 }).formula).toBe(`=SUM(C${row + 1}:E${row + 1})`);
    expect(["YES", "NO"]).toContain(profit);
    expect(sheet.cell({ row, column: 4 }).format).toMatchObject({ italic: true });
  }
  expect(excel.undoSteps).toBe(1);

  await act(page, /^Undo/);
  expect(excel.snapshot()).toEqual(before);
});
