// Finds the system's Chromium or Chrome. Playwright's own download is large, and fails behind many proxies.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";

/** Flags that keep the browser from calling its maker while it runs our pages. */
export const QUIET_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"];

/** @returns {string} The browser's path. */
export function findBrowser() {
  const { CHROME_PATH, PATH = "", PROGRAMFILES, LOCALAPPDATA } = process.env;
  const places = CHROME_PATH
    ? [CHROME_PATH]
    : [
        ...within(PATH.split(path.delimiter), ["chromium", "chromium-browser", "google-chrome", "chrome.exe"]),
        ...within(
          ["/Applications", path.join(homedir(), "Applications")],
          ["Chromium.app/Contents/MacOS/Chromium", "Google Chrome.app/Contents/MacOS/Google Chrome"],
        ),
        ...within(
          [PROGRAMFILES, process.env["PROGRAMFILES(X86)"], LOCALAPPDATA],
          ["Chromium/Application/chrome.exe", "Google/Chrome/Application/chrome.exe"],
        ),
      ];
  const found = places.find((place) => existsSync(place));
  if (found) return found;
  console.error(
    CHROME_PATH
      ? `CHROME_PATH names ${CHROME_PATH}, and there is no such file.`
      : "The browser tests need Chromium or Google Chrome, and neither was found. Install one, or set CHROME_PATH to it.",
  );
  process.exit(1);
}

/**
 * @param {(string | undefined)[]} folders
 * @param {string[]} files
 */
function within(folders, files) {
  return folders.flatMap((folder) => (folder ? files.map((file) => path.join(folder, file)) : []));
}
