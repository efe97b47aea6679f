// Smart Format from end to end in the playground: the real engine, commands and pane over the sample sheets.

import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";

import { formatArea, parseArea } from "../../../addin/areas.ts";
import { ECHO_MS } from "../../../addin/history.ts";
import { type Playground, test } from "./playground.ts";

const YELLOW = "#FFFF00";

async function expectYellowWhere(playground: Playground, address: string, holds: (text: string) => boolean) {
  const wanted = (await playground.values(address)).map(([value]) => (holds(String(value)) ? YELLOW : null));
  expect(wanted.filter(Boolean).length).toBeGreaterThan(100);
  await expect.poll(() => playground.shownFills(address)).toEqual(wanted);
}

test("colouring GW25973 leads to a rule for the codes that start with GW and have no dash", async ({
  playground,
  page,
}) => {
  await expect(page.getByText("Try this: Give B5 (GW25973) a fill colour")).toBeVisible();
  expect(await playground.values("B5")).toEqual([["GW25973"]]);
  await playground.fill("B5", YELLOW);
  await playground.command("Detect Formatting");
  await playground.press("Apply: WO starts with GW and has no dash");

  await expectYellowWhere(playground, "B2:B1001", (code) => code.startsWith("GW") && !code.includes("-"));
  expect((await playground.read({ paint: parseArea("B2:B1001") })).paint).toEqual([]);
});

test("the nine empty ice-cream cells are completed, with Total = Jun + Jul + Aug", async ({ playground, page }) => {
  await playground.showSheet("Ice cream");
  await page.getByRole("button", { name: "Select them for me" }).click();
  await playground.command("Complete Cells");
  await playground.press("Accept all 9");

  await expect.poll(async () => (await playground.values("E11:G13")).flat()).not.toContain(null);
  const { grid } = await playground.read({ cells: parseArea("C11:G13") });
  for (const [jun, jul, aug, total, profit] of grid.values as [number, number, number, number, string][]) {
    expect(total).toBeCloseTo(jun + jul + aug);
    expect(Math.abs(aug - jul)).toBeLessThan(150);
    expect(profit).toBe(total > 1100 ? "YES" : "NO");
  }
  expect(grid.formulas?.map(({ formula }) => formula)).toEqual([11, 12, 13].map((row) => `=SUM(C${row}:E${row})`));
});

test("an estimate that is typed over loses its mark when the user agrees", async ({ playground, page }) => {
  await playground.showSheet("Ice cream");
  await playground.select("E11:F12");
  await playground.command("Complete Cells");
  await playground.press("Accept all 4");
  await expect(playground.pane).toContainText("Filled 4 cells");
  await page.waitForTimeout(ECHO_MS);
  await playground.type("E11", "1234");
  await playground.press("Remove 2 marks");
  const marked = async () =>
    (await playground.read({ paint: parseArea("E11:F12") })).paint.map(({ area }) => formatArea(area));
  await expect.poll(marked).toEqual(["E12", "F12"]);
});

test("the key learns and applies, and Clear Formatting takes the rule away", async ({ playground, page }) => {
  await playground.fill("A2", YELLOW);
  await playground.fill("A5", YELLOW);
  await page.keyboard.press("Control+Shift+0");
  await expectYellowWhere(playground, "A2:A1001", (service) => service === "Deliver");
  await playground.command("Clear Formatting");
  await expect.poll(async () => (await playground.read({ rules: "full" })).rules).toEqual([]);
});

test("three examples raise a suggestion unasked", async ({ playground, page }) => {
  const light = page.getByRole("button", { name: "Suggestion", exact: true });
  await expect(light).toBeDisabled();
  const districts = (await playground.values("D2:D60")).flat();
  const rows = districts.flatMap((district, index) => (district === "North" ? [index + 2] : [])).slice(0, 3);
  for (const row of rows) await playground.fill(`D${row}`, YELLOW);
  await expect(light).toBeEnabled();
  await expect(playground.pane).toContainText("District is North");
  expect((await playground.read({ rules: "full" })).rules).toEqual([]);
});

test("the invoices have paint to replace, rules to simplify and a typo to find", async ({ playground }) => {
  const rules = async () => (await playground.read({ rules: "full" })).rules.map(({ range }) => range);
  await playground.showSheet("Invoices");
  await playground.select("E2:E41");
  await playground.command("Simplify Rule");
  await playground.press(/^Replace|^Simplify|^Apply/);
  await expect.poll(rules).toEqual(["E2:E41", "G2:G41"]);

  const painted = await playground.shownFills("H2:H41");
  await playground.command("AutoFormat");
  await playground.press("Replace with a rule: Status is Overdue");
  await expect.poll(async () => (await playground.read({ paint: parseArea("H2:H41") })).paint).toEqual([]);
  await expect.poll(() => playground.shownFills("H2:H41")).toEqual(painted);

  await playground.command("Find Formulas");
  await expect(playground.pane).toContainText(/Amount = .*Quantity.+Price.*G12 is 858.00, where 768.00 was expected/);
  await playground.press("Go to G12");
  await expect
    .poll(() => playground.inside(async ({ workbook }) => (await workbook.sheet()).selection))
    .toEqual([parseArea("G12")]);
});

test("the pane shows the engine's refusal in plain words, and works afterwards", async ({ playground }) => {
  await playground.type("D3", "x".repeat(40_000));
  await playground.fill("B5", YELLOW);
  await playground.command("Detect Formatting");
  await expect(playground.pane.getByRole("alert")).toContainText("too many characters in one cell");
  await playground.type("D3", "Central");
  await playground.command("Detect Formatting");
  await expect(playground.pane).toContainText("WO starts with GW");
});

test("our own parts of the page have no accessibility violations", async ({ playground, page }) => {
  const violations = async () =>
    (await new AxeBuilder({ page }).exclude("#sheet").analyze()).violations.map(({ id, nodes }) => [
      id,
      nodes[0]?.html,
    ]);
  expect(await violations()).toEqual([]);
  await playground.fill("B5", YELLOW);
  await playground.command("Detect Formatting");
  await expect(playground.pane).toContainText("WO starts with GW");
  expect(await violations()).toEqual([]);
  await page.getByRole("button", { name: "Paste cells" }).click();
  expect(await violations()).toEqual([]);
  await playground.dialog.getByRole("textbox").fill("01/02/2024");
  await playground.answer("Open");
  await expect(playground.dialog).toContainText("Day or month first?");
  expect(await violations()).toEqual([]);
});
