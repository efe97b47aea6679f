// Installs what a fresh clone lacks. It imports no package, since there may be none yet.
import { existsSync, readFileSync } from "node:fs";

import { fail, inRoot, npm, outputOf, run } from "./run.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";

/** Installs the npm packages unless every one that the lock file requires is there, at its version. */
export function installPackages() {
  const installed = packagesIn("node_modules/.package-lock.json");
  const missing = Object.entries(packagesIn("package-lock.json")).some(
    ([folder, { version, optional }]) => folder && !optional && installed[folder]?.version !== version,
  );
  if (missing) npm("ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund");
}

/** Adds Rust's WebAssembly target unless it is there. */
export function installWasmTarget() {
  if (outputOf("rustc", ["--version"]) === undefined) {
    fail("Smart Format needs Rust. Install rustup from https://rustup.rs, or run `rustup default stable`.");
  }
  const libraries = outputOf("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]);
  if (!libraries || !existsSync(libraries)) run("rustup", ["target", "add", WASM_TARGET]);
}

/**
 * @param {string} lockFile
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesIn(lockFile) {
  return existsSync(inRoot(lockFile)) ? JSON.parse(readFileSync(inRoot(lockFile), "utf8")).packages : {};
}
