// Takes the README's picture of the playground.
import { chromium, expect } from "@playwright/test";

import { playground } from "../webpack.config.js";
import { findBrowser, QUIET_FLAGS } from "./browser.mjs";
import { inRoot } from "./run.mjs";
import { freePort, serve } from "./serve.mjs";

const port = await freePort();
await serve(playground({}), port);
const browser = await chromium.launch({ executablePath: findBrowser(), args: QUIET_FLAGS });
const page = await browser.newPage({ viewport: { width: 1080, height: 720 }, deviceScaleFactor: 1.5 });
await page.goto(`http://127.0.0.1:${port}/`);
const until = (/** @type {string} */ test) => expect.poll(() => page.evaluate(test), { timeout: 60_000 }).toBe(true);
await until("spreadsheet.api.getCurrentLifecycleStage() === spreadsheet.api.Enum.LifecycleStages.Steady");

await page.getByRole("button", { name: "Colour it for me" }).click();
await page.getByRole("button", { name: "Detect Formatting" }).first().click();
await page.getByRole("button", { name: "Apply: WO starts with GW and has no dash", exact: true }).click();
await until('spreadsheet.book.getActiveSheet().getRange("B7").getBackground() === "#FFE066"');
await page.mouse.move(0, 0);
await page.waitForTimeout(1000);
await page.screenshot({ path: inRoot("docs/images/playground.png") });
await browser.close();
process.exit();
