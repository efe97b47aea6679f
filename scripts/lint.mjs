// Runs every formatter check, linter and type checker. The Python ones come from .ci/requirements.txt.
import path from "node:path";

import { node, outputOf, run } from "./run.mjs";

run("cargo", ["fmt", "--all", "--check"]);
run("cargo", ["clippy", "--workspace", "--all-targets", "--features", "wasm", "--", "-D", "warnings"]);
process.env.RUSTDOCFLAGS = "-D warnings";
run("cargo", ["doc", "--no-deps"]);

node("node_modules/prettier/bin/prettier.cjs", "--check", ".");
node("node_modules/eslint/bin/eslint.js", "--max-warnings=0", ".");
node("node_modules/typescript/bin/tsc");

run("ruff", ["format", "--check"]);
run("ruff", ["check"]);
// A folder at a time, since scripts in different folders share names.
const python = outputOf("git", ["ls-files", "*.py", ":!tests"])?.split("\n").filter(Boolean) ?? [];
for (const folder of new Set(python.map((file) => path.dirname(file)))) {
  run(
    "mypy",
    python.filter((file) => path.dirname(file) === folder),
  );
}
