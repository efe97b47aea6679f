// Runs the benchmarks in round-trips/ with the browser tests' set-up.

import { defineConfig } from "@playwright/test";
import tests from "../playwright.config.ts";

const FILES: Record<string, string[]> = { excel: ["commands.ts", "large.ts"], playground: ["playground.ts"] };

export default defineConfig({
  ...tests,
  timeout: 1_800_000,
  outputDir: "../test-results",
  projects: tests.projects?.map(({ name = "", use }) => ({
    name,
    use,
    testDir: "round-trips",
    testMatch: FILES[name],
  })),
  webServer: [tests.webServer ?? []].flat().map((server) => ({ ...server, cwd: ".." })),
});
