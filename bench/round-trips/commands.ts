// The pane's start, and every command on an ordinary sheet and a long one.

import { act, customRule, GREEN, isDeliver, orders, where, YELLOW } from "../../tests/browser/excel/sheets.ts";
import { test } from "./measure.ts";

const COLUMNS = 22;

for (const rows of [1_000, 100_000]) {
  test(`${rows} rows by ${COLUMNS} columns`, async ({ excel, page, measure }) => {
    const withTotal = orders(rows, COLUMNS - 1).map((row, index) => [
      ...row,
      index ? Number(row[5]) + Number(row[6]) : "Total",
    ]);
    const sheet = excel.active.load(withTotal);
    const paint = (addresses: string) => sheet.paint(addresses, { fill: YELLOW }, true);
    const press = async () => {
      await excel.press("Ctrl+Shift+0");
      await page.getByText("The rule is applied").waitFor();
    };

    await excel.open();
    const painted = await page.evaluate(() => performance.getEntriesByName("first-contentful-paint")[0]?.startTime);
    console.log(`The pane first paints ${Math.round(painted ?? NaN)} ms after it is opened.`);
    await excel.click("showSuggestion");
    paint("A4,B5,D2,F3,V9");
    excel.select("A4");
    for (const when of ["first", "again"]) {
      await measure(`Learn and Apply by key, ${when}`, press, /The rule is applied/);
      await measure("  Undo", () => act(page, /^Undo/), /Undone/);
    }
    await measure("Learn and Apply, 22 columns", () => excel.click("learnAndApply", "A:V"), /Applied rules/);
    await measure("Not This Cell", () => excel.click("notThisCell", "A5"), /The rule is applied/);
    await measure("Clear Formatting", () => excel.click("clearFormatting", "A:V"), /Removed/);
    await measure("Detect Formatting", () => excel.click("detectFormatting", "B5"), /starts with/);
    await measure("  Apply", () => act(page, /^Apply/), /The rule is applied/);

    const colourThree = async () => {
      sheet.paint("D2,D3,D5", { fill: GREEN });
      await page.getByRole("button", { name: "Dismiss" }).waitFor();
    };
    await measure("A suggestion after three examples", colourThree, /Colour the rest/);
    paint(where(sheet, "A", isDeliver).join());
    await measure("AutoFormat", () => excel.click("autoFormat"), /Service is Deliver/);

    for (let row = 2; row < 202; row += 2) {
      sheet.addRule(`C${row}:C${row + 1}`, "Custom", customRule(`=C${row}>1`, GREEN));
    }
    await measure("Simplify Rule, 100 pieces", () => excel.click("simplifyRule", "C2"), /100 rules can be 1/);
    await measure("  Simplify", () => act(page, /^Simplify$/), /Replaced/);

    await measure("Find Formulas", () => excel.click("findFormulas"), /Total = /);
    await measure("  Highlight breaks", () => act(page, /^Highlight breaks in V/), /highlighted/);
    for (let row = 100; row < 200; row++) sheet.enter(`V${row}`, "");
    await measure("Complete Cells, 100 cells", () => excel.click("completeCells", "V100:V199"), /Accept all/);
    await measure("  Accept all", () => act(page, "Accept all"), /Filled 100/);
  });
}
