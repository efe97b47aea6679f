// The playground on a file that is near its limit.

import { writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { orders, YELLOW } from "../../tests/browser/excel/sheets.ts";
import { test } from "../../tests/browser/playground/playground.ts";
import { ownersIn, ownShare } from "./own-share.ts";
import { longest, time } from "./stopwatch.ts";

const PATIENCE_MS = 600_000;

test("50000 rows by 22 columns", async ({ playground, page }, info) => {
  page.setDefaultTimeout(PATIENCE_MS);
  const lines = ownersIn(await (await page.request.get("playground.js")).text());
  expect(new Set(lines)).toEqual(new Set([undefined, "ours", "Univer's"]));
  const results: Record<string, object> = {};
  const measure = async (name: string, step: () => Promise<unknown>, outcome: string) => {
    const finish = () => step().then(() => page.getByText(outcome).first().waitFor());
    const { ms, events, tasks } = await time(page, finish, { settle: () => page.waitForTimeout(2_000), sampled: true });
    results[name] = {
      ms,
      "longest task, ms": longest(tasks),
      "our longest part, ms": longest(tasks, ownShare(events, tasks, lines)),
    };
  };
  // From disk, since the page would have to decode a file that Playwright sent it.
  const open = (name: string, contents: string | Buffer) => {
    writeFileSync(info.outputPath(name), contents);
    return page.locator("input[type=file]").setInputFiles(info.outputPath(name));
  };
  let copy = Buffer.alloc(0);
  const download = async () => void ({ bytes: copy } = await playground.download());

  const csv = orders(50_000, 22)
    .map((row, index) => (index % 10 === 9 ? row.with(3, null) : row))
    .join("\n");
  await measure("Open a CSV file", () => open("large.csv", csv), "large.csv ·");
  await measure("Download it as a new workbook", download, "Try this");
  await measure("Open that", () => open("large.xlsx", copy), "large.xlsx ·");
  await playground.fill("A4:A6", YELLOW);
  await measure("Learn and Apply by key", () => page.keyboard.press("Control+Shift+0"), "The rule is applied");
  await playground.select("D:D");
  await measure("Complete Cells, 5,000 cells", () => playground.command("Complete Cells"), "Accept all");
  await measure("  Accept all", () => playground.press(/^Accept all/), "Filled 5,000");
  await measure("  Undo", () => playground.press(/^Undo/), "Undone");
  await measure("Download the changed workbook", download, "Try this");
  console.log(info.title);
  console.table(results);
});
