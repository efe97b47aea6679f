// Draws the ribbon's PNG icons from Fluent's SVGs: `node scripts/draw-icons.mjs`.

import { readFileSync } from "node:fs";

import { chromium } from "@playwright/test";

import { findBrowser, QUIET_FLAGS } from "./browser.mjs";
import { inRoot } from "./run.mjs";

// Mid tones, which show on a light ribbon and a dark one.
const [GREEN, BLUE, AMBER, RED, GREY] = ["#1e9455", "#2b88d8", "#c98600", "#d9534f", "#808080"];
const ICONS = {
  learnAndApply: ["paint_brush_sparkle", GREEN],
  detectFormatting: ["search_sparkle", GREEN],
  notThisCell: ["table_dismiss", RED],
  autoFormat: ["wand", BLUE],
  simplifyRule: ["arrow_join", BLUE],
  clearFormatting: ["eraser", RED],
  completeCells: ["table_sparkle", GREEN],
  findFormulas: ["math_formula", BLUE],
  showSuggestion: ["lightbulb_filament", AMBER],
  settings: ["settings", GREY],
};

const browser = await chromium.launch({ executablePath: findBrowser(), args: QUIET_FLAGS });
const page = await browser.newPage();
for (const [id, [name, colour]] of Object.entries(ICONS)) {
  const svg = readFileSync(new URL(import.meta.resolve(`@fluentui/svg-icons/icons/${name}_20_regular.svg`)), "utf8");
  // The add-in's own icon, which is Learn and Apply's, is also needed at 64 px.
  for (const size of id === "learnAndApply" ? [16, 32, 64, 80] : [16, 32, 80]) {
    await page.setContent(`<style>svg { width: ${size}px; height: ${size}px; fill: ${colour} }</style>${svg}`);
    const path = inRoot(`addin/static/icons/${id}-${size}.png`);
    await page.locator("svg").screenshot({ path, omitBackground: true });
  }
}
await browser.close();
