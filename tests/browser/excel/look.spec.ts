// Every view, light and dark: accessible, and no wider than the pane. SCREENSHOTS=folder also saves a picture of each.

import { AxeBuilder } from "@axe-core/playwright";
import { ICE_CREAM } from "../../../www/samples/ice-cream.ts";
import { expect, test } from "./excel.ts";
import { act, bills, customRule, GREEN, isDeliver, orders, RED, where } from "./sheets.ts";

const AMBER = "#FFE699";

for (const colorScheme of ["light", "dark"] as const) {
  test(`every view is accessible and fits 320 px, ${colorScheme}`, async ({ excel, page }) => {
    test.slow();
    const check = async (name: string) => {
      await page.mouse.move(0, 0);
      const { SCREENSHOTS } = process.env;
      if (SCREENSHOTS) await page.screenshot({ path: `${SCREENSHOTS}/${name}-${colorScheme}.png` });
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().options({ preload: false }).analyze();
      expect
        .soft(
          violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
          name,
        )
        .toEqual([]);
      expect.soft(await page.locator(".sf-body").evaluate((body) => body.scrollWidth), name).toBeLessThanOrEqual(320);
    };
    await page.emulateMedia({ colorScheme });
    const sheet = excel.active.load(orders(200));
    await excel.open();
    await expect(page.locator(".sf")).toHaveCSS("color-scheme", colorScheme);
    await check("home");

    sheet.paint("B5", { fill: AMBER });
    await excel.click("detectFormatting", "B5");
    await check("detect");
    await act(page, "Edit");
    await act(page, "Formula");
    await check("edit");
    await act(page, /^Apply/);
    await check("applied");
    await act(page, "No, thanks");

    await act(page, /^Back/);
    sheet.paint("D2,D3,D5", { fill: GREEN });
    await page.getByRole("button", { name: "Dismiss" }).waitFor();
    await check("suggestion");

    sheet.paint([...where(sheet, "A", isDeliver).toSpliced(9, 1), "A3"].join(), { fill: AMBER });
    await excel.click("autoFormat");
    await check("autoformat");

    const invoices = (excel.active = excel.addSheet("Bills").load(bills()));
    invoices.enter("D12", 1234);
    await excel.click("findFormulas");
    await check("formulas");

    invoices.addRule("B2:B10", "Custom", customRule("=NOT(B2<=15)", GREEN));
    invoices.addRule("B11:B31", "Custom", customRule("=B11>15", GREEN));
    invoices.addRule("C2:C31", "Custom", customRule('=C2>"100"', RED));
    invoices.paint("B1:C1", { bold: true });
    await excel.click("simplifyRule", "B:C");
    await check("simplify");
    await excel.click("clearFormatting", "B:C");
    await check("clear");

    invoices.type("A32", "Chair");
    invoices.type("B32", 3);
    await page.getByRole("button", { name: "Dismiss" }).waitFor();
    await check("row");

    excel.active = excel.addSheet("Ice cream").load(ICE_CREAM);
    await excel.click("completeCells", "E11:G13");
    await check("complete");
    await act(page, "Accept all");
    excel.active.enter("E11", 1234);
    await excel.click("findFormulas");
    await page.getByRole("button", { name: "Dismiss" }).waitFor();
    await check("marks");
    await excel.click("settings");
    await check("settings");

    excel.editing = true;
    await excel.click("findFormulas");
    await check("error");

    excel.beforeAnswer = () => new Promise(() => {});
    await page.getByRole("button", { name: /^Undo/ }).click();
    await page.getByRole("progressbar").waitFor();
    await check("progress");
  });
}

test("a rule is chosen and undone from the keyboard alone", async ({ excel, page }) => {
  const sheet = excel.active.load(orders());
  sheet.paint("A4:A6", { fill: AMBER });
  excel.select("A4");
  await excel.open();
  const press = async (name: RegExp, key = "Tab") => {
    const button = page.getByRole("button", { name }).first();
    await button.waitFor();
    for (let tabs = 0; tabs < 20 && !(await button.evaluate((one) => one === document.activeElement)); tabs++) {
      await page.keyboard.press(key);
    }
    await expect(button).toBeFocused();
    await page.keyboard.press("Enter");
  };
  await press(/^Detect Formatting/);
  await expect(page.getByRole("heading", { name: "Rules" })).toBeFocused();
  await press(/^Apply/);
  await expect(page.getByRole("status")).toContainText("applied");
  await press(/^Undo/);
  await expect(page.getByRole("status")).toContainText("Undone");
  expect(sheet.rules).toEqual([]);
});
