import { defineConfig } from "@playwright/test";

import { findBrowser, QUIET_FLAGS } from "./scripts/browser.mjs";

const hosts = ["excel", "playground"];
// With --project, build only that site: the add-in's tests need not wait for Univer to be bundled.
const chosen = hosts.filter((host) => process.argv.some((word) => word === host || word === `--project=${host}`));

export default defineConfig({
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    actionTimeout: 30_000,
    launchOptions: { executablePath: findBrowser(), args: QUIET_FLAGS },
    // The add-in is served as Excel needs it, over HTTPS, but with a self-signed certificate.
    ignoreHTTPSErrors: true,
  },
  projects: hosts.map((host) => ({
    name: host,
    testDir: `tests/browser/${host}`,
    use: { baseURL: process.env[`${host.toUpperCase()}_URL`] },
  })),
  webServer: (chosen.length > 0 ? chosen : hosts).map((host) => ({
    command: `node scripts/serve-for-tests.mjs ${host}`,
    // Playwright puts the named group in the environment, in capitals.
    wait: { stdout: new RegExp(`Serving (?<${host}_url>\\S+)`) },
    stdout: "pipe",
    timeout: 600_000,
    // Time to finish writing webpack's cache.
    gracefulShutdown: { signal: "SIGTERM", timeout: 30_000 },
  })),
});
