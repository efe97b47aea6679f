// Runs the Rust tests and examples, the tests of the built engine and of its package, and the browser tests.
import { readdirSync } from "node:fs";
import path from "node:path";

import { inRoot, node, run } from "./run.mjs";

const wasmTests = readdirSync(inRoot("tests/wasm")).filter((file) => file.endsWith(".test.mjs"));

run("cargo", ["test"]);
for (const example of readdirSync(inRoot("examples")))
  run("cargo", ["run", "-q", "--example", path.parse(example).name]);
node(
  "--test",
  "--test-reporter=spec",
  ...wasmTests.map((file) => `tests/wasm/${file}`),
  "tests/install/tarball.test.mjs",
);
node("node_modules/@playwright/test/cli.js", "test");
