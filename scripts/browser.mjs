// Finds the system's Chromium or Chrome. Playwright's own download is large, and fails behind many proxies.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";

import { fail, findProgram } from "./run.mjs";

/** Flags that keep the browser from calling its maker while it runs our pages. */
export const QUIET_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"];

const NAMES = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "Chromium.app/Contents/MacOS/Chromium",
  "Google Chrome.app/Contents/MacOS/Google Chrome",
  "Chromium/Application/chrome.exe",
  "Google/Chrome/Application/chrome.exe",
];

/** @returns {string} The browser's path. */
export function findBrowser() {
  const { CHROME_PATH, PROGRAMFILES, "PROGRAMFILES(X86)": PROGRAMFILES_X86, LOCALAPPDATA } = process.env;
  if (CHROME_PATH) return existsSync(CHROME_PATH) ? CHROME_PATH : fail(`CHROME_PATH names no file: ${CHROME_PATH}`);
  const folders = ["/Applications", path.join(homedir(), "Applications"), PROGRAMFILES, PROGRAMFILES_X86, LOCALAPPDATA];
  return (
    findProgram(NAMES, folders) ??
    fail("The browser tests need Chromium or Google Chrome, and neither was found. Install one, or set CHROME_PATH.")
  );
}
