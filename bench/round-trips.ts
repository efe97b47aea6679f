// Counts each command's round trips to Excel, and the longest that it blocks the pane's thread.
// Excel is the tests' fake, which answers from another process, so the times say little about the real one.

import { expect, test } from "../tests/browser/excel/excel.ts";

import { act, customRule, GREEN, isDeliver, orders, where, YELLOW } from "../tests/browser/excel/sheets.ts";

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  tdur?: number;
  args: { name?: string };
}

/** The longest task on the page's own thread, in milliseconds of CPU time, which a busy machine does not inflate. */
function longestTask(trace: Buffer): number {
  const events: TraceEvent[] = JSON.parse(trace.toString()).traceEvents;
  const thread = ({ pid, tid }: TraceEvent) => `${pid} ${tid}`;
  const pages = events.filter(({ args }) => args.name === "CrRendererMain").map(thread);
  const tasks = events.filter((event) => pages.includes(thread(event)));
  return Math.round(tasks.reduce((longest, { tdur = 0 }) => Math.max(longest, tdur), 0) / 1000);
}

const COLUMNS = 22;

for (const rows of [1_000, 100_000]) {
  test(`${rows} rows`, async ({ excel, page, browser }) => {
    page.setDefaultTimeout(600_000);
    const withTotal = orders(rows, COLUMNS - 1).map((row, index) => [
      ...row,
      index ? Number(row[5]) + Number(row[6]) : "Total",
    ]);
    const sheet = excel.active.load(withTotal);
    const paint = (addresses: string, fill: string) => sheet.paint(addresses, { fill }, true);
    const results: Record<string, object> = {};
    const measure = async (name: string, work: () => Promise<unknown>, outcome?: RegExp) => {
      await browser.startTracing(page, { categories: ["toplevel"] });
      excel.roundTrips = excel.undoSteps = 0;
      const start = performance.now();
      await work();
      const ms = Math.round(performance.now() - start);
      await excel.settle();
      const longest = longestTask(await browser.stopTracing());
      if (outcome) await expect(page.locator(".sf")).toContainText(outcome);
      results[name] = {
        trips: excel.roundTrips,
        "undo steps": excel.undoSteps,
        ms,
        "longest block, ms": longest,
      };
    };
    const undo = () => act(page, /^Undo/);
    const press = async () => {
      await excel.press("Ctrl+Shift+0");
      await page.getByText("The rule is applied").waitFor();
    };

    await excel.open();
    const coldStart = await page.evaluate(() => performance.getEntriesByName("first-contentful-paint")[0]?.startTime);
    await excel.click("showSuggestion");
    paint("A4,B5,D2,F3,V9", YELLOW);
    excel.select("A4");
    await measure("Learn and Apply by key, 1 column", press);
    await measure("Undo", undo, /Undone/);
    await measure("Learn and Apply, 22 columns", () => excel.click("learnAndApply", "A:V"), /Applied rules/);
    await measure("Not This Cell", () => excel.click("notThisCell", "A5"), /The rule is applied/);
    await measure("Clear Formatting", () => excel.click("clearFormatting", "A:V"), /Removed/);
    await measure("Detect Formatting", () => excel.click("detectFormatting", "B5"), /starts with/);
    await measure("  Apply", () => act(page, /^Apply/), /The rule is applied/);

    await measure("A suggestion after three examples", async () => {
      sheet.paint("D2,D3,D5", { fill: GREEN });
      await page.getByRole("button", { name: "Dismiss" }).waitFor();
    });
    paint(where(sheet, "A", isDeliver).join(), YELLOW);
    await measure("AutoFormat", () => excel.click("autoFormat"), /Service is Deliver/);

    for (let row = 2; row < 202; row += 2)
      sheet.addRule(`C${row}:C${row + 1}`, "Custom", customRule(`=C${row}>1`, GREEN));
    await measure("Simplify Rule, 100 pieces", () => excel.click("simplifyRule", "C2"), /100 rules can be 1/);
    await measure("  Simplify", () => act(page, /^Simplify$/), /Replaced/);

    await measure("Find Formulas", () => excel.click("findFormulas"), /Total = /);
    await measure("  Highlight breaks", () => act(page, /^Highlight breaks in V/), /highlighted/);
    for (let row = 100; row < 200; row++) sheet.enter(`V${row}`, "");
    await measure("Complete Cells, 100 cells", () => excel.click("completeCells", "V100:V199"), /Accept all/);
    await measure("  Accept all", () => act(page, "Accept all"), /Filled 100/);

    console.log(
      `${rows} rows by ${COLUMNS} columns. The pane first paints ${Math.round(coldStart ?? NaN)} ms after it is opened.`,
    );
    console.table(results);
  });
}
