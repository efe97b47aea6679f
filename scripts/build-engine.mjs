// Builds the engine into pkg/, after installing what is missing. With --quick it skips the slow optimisations.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";

import { installPackages, installWasmTarget, WASM_TARGET } from "./install.mjs";
import { inRoot, node, run } from "./run.mjs";

const quick = process.argv.includes("--quick");
const profile = quick ? "quick" : "release";
const target = inRoot(process.env.CARGO_TARGET_DIR ?? "target");
const compiled = inRoot(target, WASM_TARGET, profile, "smart_format.wasm");
const wasm = inRoot("pkg/smart_format_bg.wasm");
const stamp = inRoot(target, "engine.stamp");

if (!quick) installPackages();
installWasmTarget();
run("cargo", ["build", "--lib", "--features", "wasm", "--target", WASM_TARGET, "--profile", profile]);

if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== fingerprint()) {
  run("cargo", ["run", "-q", "-p", "bindgen", "--", compiled, "pkg"]);
  if (!quick) node("node_modules/binaryen/bin/wasm-opt", "-O2", wasm, "-o", wasm);
  writeFileSync(stamp, fingerprint());
}

/** Changes whenever Cargo's output or what was made of it does. */
function fingerprint() {
  const files = [compiled, wasm, inRoot("pkg/smart_format.js"), inRoot("pkg/smart_format.d.ts")].filter(existsSync);
  return files.reduce((hash, file) => hash.update(readFileSync(file)), createHash("sha256")).digest("hex");
}
