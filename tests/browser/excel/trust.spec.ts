// Excel at its most awkward: each case works, or says what to do and loses nothing.

import { parseArea } from "../../../addin/areas.ts";
import { expect, test } from "./excel.ts";
import { act, bills, customRule, GREEN, isDeliver, orders, RED, where, YELLOW } from "./sheets.ts";

test("learning and relearning are each undone exactly", async ({ excel, page }) => {
  const sheet = excel.active.load(orders());
  sheet.addRule("A2:E61", "Custom", customRule("=$C2>4", RED));
  sheet.paint("A4:A6", { fill: YELLOW, font: "#C00000", underline: true });
  await excel.open();
  const before = excel.snapshot();
  await excel.click("detectFormatting", "A4");
  await act(page, /^Apply/);
  expect(excel.undoSteps).toBe(1);
  sheet.paint("A2", { fill: GREEN });
  const between = excel.snapshot();
  await excel.click("learnAndApply", "A2");
  expect(excel.undoSteps).toBe(3);

  await act(page, /^Undo/);
  expect(excel.snapshot()).toEqual(between);
  sheet.paint("A2", {});
  await act(page, /^Undo/);
  expect(excel.snapshot()).toEqual(before);
  await expect(page.getByRole("button", { name: /^Undo/ })).toBeHidden();
});

test("Undo refuses where it would overwrite later work or paint the wrong cells", async ({ excel, page }) => {
  const sheet = excel.active.load(bills());
  sheet.enter("D5", "");
  sheet.paint(
    where(sheet, "A", (text) => text === "Lamp")
      .slice(0, 3)
      .join(),
    { fill: YELLOW },
  );
  await excel.open();
  await excel.click("detectFormatting", "A2");
  await act(page, /^Apply/);
  await excel.click("completeCells", "D5");
  await act(page, "Accept all");
  sheet.enter("D5", 7);
  sheet.sort(0);
  const edited = excel.snapshot();
  for (const label of ["filling 1 cell", "rule for Item"]) {
    await act(page, `Undo ${label}`);
    await expect(page.getByRole("alert")).toContainText("cannot be undone exactly");
  }
  expect(excel.snapshot()).toEqual(edited);
});

test("a protected sheet, a read-only file and edit mode each say what to do", async ({ excel, page }) => {
  const sheet = excel.active.load(bills());
  sheet.paint("A2", { fill: YELLOW });
  for (const address of ["D5", "D6"]) sheet.enter(address, "");
  sheet.cell("D5").unlocked = true;
  await excel.open();
  const before = excel.snapshot();

  sheet.protection = { allowFormatCells: false };
  await excel.click("learnAndApply", "A2");
  await expect(page.getByRole("alert")).toContainText("Review > Unprotect Sheet");
  await excel.click("completeCells", "D5:D6");
  await act(page, "Accept all");
  await expect(page.getByRole("alert")).toContainText("Review > Unprotect Sheet");

  excel.editing = true;
  await excel.click("learnAndApply", "A2");
  await expect(page.getByRole("alert")).toContainText("Press Enter or Esc");

  Object.assign(excel, { editing: false, readOnly: true });
  await excel.click("learnAndApply", "A2");
  await expect(page.getByRole("alert")).toContainText("read-only");
  expect(excel.snapshot()).toEqual(before);
  expect(excel.undoSteps).toBe(0);

  excel.readOnly = false;
  await excel.click("completeCells", "D5");
  await act(page, "Accept all");
  expect(sheet.cell("D5").formula).toBeDefined();
});

test("filtered rows and merged cells are not completed, in a selection of several areas", async ({ excel, page }) => {
  const sheet = excel.active.load(bills());
  for (const address of ["D4", "D5", "D6", "D10", "D20"]) sheet.enter(address, "");
  sheet.hiddenRows.add(4);
  sheet.merged.push(parseArea("D9:D10"));
  await excel.open();
  await excel.click("completeCells", "D2:D12,D20");
  await act(page, "Accept all 3");
  const filled = ["D4", "D5", "D6", "D10", "D20"].filter((address) => sheet.cell(address).formula);
  expect(filled).toEqual(["D4", "D6", "D20"]);
});

test("the hidden part of a merged cell is no example", async ({ excel, page }) => {
  const sheet = excel.active.load(orders());
  for (const address of ["A5", "A20"]) sheet.enter(address, "");
  sheet.merged.push(parseArea("A4:A5"));
  sheet.paint("A4:A6", { fill: YELLOW });
  await excel.open();
  await excel.click("detectFormatting", "A4");
  await act(page, /^Apply: Service is Deliver$/);
  expect(sheet.showing("A1:A99", YELLOW)).toEqual(where(sheet, "A", isDeliver));
});

test("dates counted from 1904 are shown and written rightly", async ({ excel, page }) => {
  const MARCH_1_2024 = 43_890;
  excel.date1904 = true;
  const sheet = excel.active.load([
    ["Day", "Visits"],
    ...Array.from({ length: 9 }, (_, day) => [MARCH_1_2024 + day, (day * 37) % 11]),
  ]);
  for (const [cell] of sheet.rows.slice(1)) cell!.numberFormat = "dd/mm/yyyy";
  await excel.open();
  await excel.click("completeCells", "A11");
  await act(page, "Accept 2024-03-10 for A11");
  expect(sheet.value({ row: 10, column: 0 })).toBe(MARCH_1_2024 + 9);
  expect(sheet.cell("A11").numberFormat).toBe("dd/mm/yyyy");
});

test("a sheet of more than 5 MB is read in parts", async ({ excel }) => {
  const sheet = excel.active.load(
    orders(400).map((row, index) => [...row, index ? `${index} `.repeat(3000) : "Notes"]),
  );
  sheet.paint("A4:A6", { fill: YELLOW });
  await excel.open();
  await excel.click("learnAndApply", "A:A");
  expect(excel.oversized).toBeGreaterThan(0);
  expect(sheet.showing("A1:A401", YELLOW)).toEqual(where(sheet, "A", isDeliver));
});

test("a long sheet shows progress, can be cancelled, and finds examples far down", async ({ excel, page }) => {
  const sheet = excel.active.load(orders(12_000, 12));
  sheet.paint(where(sheet, "A", isDeliver).slice(2000, 2008).join(), { fill: YELLOW });
  await excel.open();
  let resume = () => {};
  excel.beforeAnswer = () => (excel.roundTrips === 2 ? new Promise((resolve) => (resume = resolve)) : undefined);
  const clicked = excel.click("learnAndApply", "A2");
  await expect(page.getByRole("progressbar")).toHaveAttribute("aria-valuenow", /^[1-9]\d$/);
  await page.getByRole("button", { name: "Cancel" }).click();
  await clicked;
  await expect(page.getByRole("status")).toHaveText("Cancelled. Nothing was changed.");
  excel.beforeAnswer = undefined;
  resume();
  await excel.settle();
  expect(excel.undoSteps).toBe(0);

  await excel.click("detectFormatting", "A2");
  await expect(page.getByRole("group", { name: "Service is Deliver", exact: true })).toBeVisible();
  expect(excel.oversized).toBe(0);
});

test("a sheet that changed since a suggestion is checked again before writing", async ({ excel, page }) => {
  const sheet = excel.active.load(bills());
  sheet.enter("D5", "");
  await excel.open();
  await excel.click("completeCells", "D5");
  sheet.enter("D5", 12);
  await act(page, "Accept all");
  await expect(page.getByRole("status")).toContainText("The sheet has changed");

  sheet.paint("A2", { fill: YELLOW });
  await excel.click("detectFormatting", "A2");
  sheet.enter("A2", "Stool");
  await act(page, /^Apply: Item is Desk$/);
  await expect(page.getByRole("status")).toContainText("The sheet has changed");
  expect(excel.undoSteps).toBe(0);
});

test("text such as =1+1 and <b> stays text, in the pane, a rule and a cell", async ({ excel, page }) => {
  const rows = Array.from({ length: 24 }, (_, row) => [
    row % 3 ? "<b>x</b>" : 'say "hi"',
    [4, 9, 10].includes(row) ? "plain" : "=1+1",
  ]);
  const sheet = excel.active.load([["<i>Key</i>", "Text"], ...rows]);
  sheet.enter("B23", "");
  sheet.paint("A3,A4,A6", { fill: YELLOW });
  await excel.open();
  await excel.click("completeCells", "B23");
  await act(page, "Accept =1+1 for B23");
  expect(sheet.cell("B23")).toMatchObject({ value: "=1+1" });

  await excel.click("detectFormatting", "A3");
  await expect(page.getByRole("heading", { name: "<i>Key</i>" })).toBeVisible();
  await act(page, "Apply: <i>Key</i> is “<b>x</b>”");
  expect(sheet.showing("A1:A25", YELLOW)).toEqual(where(sheet, "A", (text) => text === "<b>x</b>"));
});

test("a rule that Excel cannot read is stepped round, and one that it cannot delete loses nothing", async ({
  excel,
  page,
}) => {
  const sheet = excel.active.load(orders());
  const broken = sheet.addRule("C2:C9", "Custom", customRule("=C2>1", RED), "read");
  sheet.paint("A4:A6", { fill: YELLOW });
  await excel.open();
  await excel.click("learnAndApply", "A4");
  expect(sheet.rules).toMatchObject([broken, { type: "Custom" }]);

  sheet.rules[1]!.fault = "delete";
  sheet.paint("A2", { fill: GREEN });
  const before = excel.snapshot();
  await excel.click("learnAndApply", "A4");
  await expect(page.getByRole("alert")).toContainText("Run the command again");
  expect(excel.snapshot()).toEqual(before);

  // As Excel's own Undo of a deletion can leave it.
  sheet.rules[1]!.fault = "read";
  await excel.click("learnAndApply", "A4");
  expect(sheet.rules).toHaveLength(4);
});

for (const [how, crash] of Object.entries({
  throws: (): void =>
    void setTimeout(() => {
      throw new Error("crash");
    }),
  "dies in silence": (): void => void setTimeout(() => close()),
})) {
  test(`a Worker that ${how} is restarted`, async ({ excel, page }) => {
    const sheet = excel.active.load(orders());
    sheet.paint("A4:A6", { fill: YELLOW });
    await excel.open();
    await excel.click("detectFormatting", "A4");
    const [first] = page.workers();
    await first!.evaluate(crash);
    await excel.click("learnAndApply", "A4");
    expect(sheet.showing("A1:A99", YELLOW)).toEqual(where(sheet, "A", isDeliver));
    expect(page.workers()).not.toContain(first);
    excel.faults = excel.faults.filter((fault) => !fault.includes("crash"));
  });
}

test("a browser without WebAssembly SIMD is told so", async ({ excel, page }) => {
  await page.addInitScript(() => (WebAssembly.validate = () => false));
  await excel.open();
  await expect(page.getByRole("alert")).toContainText("needs WebAssembly SIMD");
  await excel.click("findFormulas");
  await expect(page.getByRole("alert")).toContainText("needs WebAssembly SIMD");
});

test("nothing but the add-in's own files is fetched, and the page's policy allows no more", async ({
  excel,
  page,
  baseURL,
}) => {
  excel.active.load(orders()).paint("A4:A6", { fill: YELLOW });
  await excel.open();
  for (const id of ["learnAndApply", "findFormulas", "completeCells"] as const) await excel.click(id, "A62");
  const isStatic = ({ url, method }: (typeof excel.requests)[number]) =>
    method === "GET" &&
    !url.includes("?") &&
    (url.startsWith(baseURL!) || url.startsWith("https://appsforoffice.microsoft.com/lib/"));
  expect(excel.requests.filter((request) => !isStatic(request))).toEqual([]);
  const policy = await page.locator('meta[http-equiv="Content-Security-Policy"]').getAttribute("content");
  expect(policy?.split("; ")).toEqual(
    expect.arrayContaining(["default-src 'none'", "connect-src 'self'", "form-action 'none'"]),
  );
});

for (const selection of ["A:A", "A:V"]) {
  test(`a first Learn and Apply on ${selection} of 1,000 rows takes at most four round trips`, async ({ excel }) => {
    const sheet = excel.active.load(orders(1000, 22));
    sheet.addRule("C2:C1001", "Custom", customRule("=C2>1", RED));
    sheet.paint("A4,B5,D2,F3,V9", { fill: YELLOW });
    await excel.open();
    await excel.click("learnAndApply", selection);
    await excel.settle();
    expect(sheet.rules).toHaveLength(selection === "A:A" ? 2 : 6);
    expect(excel.roundTrips).toBeLessThanOrEqual(4);
  });
}
