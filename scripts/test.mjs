// Runs the Rust tests, the tests of the built engine and of its package, and the browser tests.
import { readdirSync } from "node:fs";

import { inRoot, node, run } from "./run.mjs";

const wasmTests = readdirSync(inRoot("tests/wasm")).filter((file) => file.endsWith(".test.mjs"));

run("cargo", ["test"]);
node("--test", "--test-reporter=spec", ...wasmTests.map((file) => `tests/wasm/${file}`));
node("node_modules/@playwright/test/cli.js", "test");
