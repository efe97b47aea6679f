// Runs round-trips.ts with the add-in's test set-up.

import { defineConfig } from "@playwright/test";
import tests from "../playwright.config.ts";

export default defineConfig({
  ...tests,
  timeout: 1_800_000,
  outputDir: "../test-results",
  projects: [{ name: "excel", testMatch: "round-trips.ts", use: { baseURL: process.env.EXCEL_URL } }],
  webServer: [tests.webServer ?? []].flat().map((server) => ({ ...server, cwd: ".." })),
});
