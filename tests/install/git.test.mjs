// The package and the crate, installed from the checkout's last commit by its git URL. Each builds the engine anew.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { inRoot, outputOf, root } from "../../scripts/run.mjs";
import { API_EXAMPLES, outsideProject } from "./outside.mjs";

const url = pathToFileURL(root).href.replace(/\/$/, "");
const commit = outputOf("git", ["rev-parse", "HEAD"]);
const project = outsideProject();

test("the package learns a rule", () => {
  project.npm("install", "--no-audit", `git+${url}#${commit}`);
  assert.deepEqual(project.script(API_EXAMPLES[0].code), API_EXAMPLES[0].printed);
});

test("a crate that depends on ours learns a rule", () => {
  const manifest = `[package]\nname = "user"\nedition = "2024"\n[dependencies]\n`;
  project.write("Cargo.toml", `${manifest}smart-format = { git = "${url}", rev = "${commit}" }\n`);
  project.write("src/main.rs", readFileSync(inRoot("examples/learn_rules.rs")));
  assert.match(project.run("cargo", "run", "--quiet"), /=\$A2="Late" on A2:A8/);
});
