// The package as `npm pack` makes it, installed outside the checkout.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import path from "node:path";
import { before, test } from "node:test";
import { promisify } from "node:util";

import { chromium } from "@playwright/test";
import webpack from "webpack";

import { findBrowser, QUIET_FLAGS } from "../../scripts/browser.mjs";
import { inRoot, root } from "../../scripts/run.mjs";
import { freePort } from "../../scripts/serve.mjs";
import { API_EXAMPLES, outsideProject } from "./outside.mjs";

const project = outsideProject();
const [learning] = API_EXAMPLES;
let packed;

before(() => {
  [packed] = JSON.parse(project.npm("pack", root, "--json", "--ignore-scripts"));
  project.npm("install", "--offline", "--no-audit", `./${packed.filename}`);
});

test("it holds the engine only, and brings no other package", () => {
  const extras = packed.files.map((file) => file.path).filter((file) => !/^(npm|pkg)\//.test(file));
  assert.deepEqual(
    extras.filter((file) => file !== "README.md"),
    ["LICENSE", "package.json"],
  );
  assert.deepEqual(readdirSync(path.join(project.folder, "node_modules")).sort(), [
    ".package-lock.json",
    "smart-format",
  ]);
});

test("every call has an example", () => {
  const calls = project.script('console.log(Object.keys(await import("smart-format")).join("\\n"))');
  assert.deepEqual(API_EXAMPLES.map(({ name }) => name).sort(), ["Errors", ...calls]);
});

for (const { name, code, printed } of API_EXAMPLES) {
  test(`the example for ${name} prints what it says`, () => assert.deepEqual(project.script(code), printed));
}

test("the engine can be started by hand, from its bytes", () => {
  const start = `import { readFileSync } from "node:fs";
    import { init } from "smart-format/manual";
    await init({ module_or_path: readFileSync(new URL(import.meta.resolve("smart-format/engine.wasm"))) });`;
  assert.deepEqual(
    project.script(start + learning.code.replace("smart-format", "smart-format/manual")),
    learning.printed,
  );
});

test("its types take a good request and refuse a bad one", () => {
  project.write(
    "typed.ts",
    `import { learnRules, type Grid } from "smart-format";
    const grid: Grid = { values: [["a"]] };
    export const range: string = learnRules({ grid, column: 0, examples: [] }).suggestions[0].range;
    // @ts-expect-error
    learnRules({ grid, column: "A", examples: [] });`,
  );
  const tsc = inRoot("node_modules/typescript/bin/tsc");
  assert.equal(project.run(process.execPath, tsc, "--strict", "--noEmit", "--module", "nodenext", "typed.ts"), "");
});

test("it learns a rule in a browser, as a module and bundled", async (t) => {
  project.write("page.js", learning.code);
  const stats = await promisify(webpack)({
    mode: "production",
    context: project.folder,
    entry: "./page.js",
    output: { path: project.folder },
  });
  assert.deepEqual(stats.toJson("errors-only").errors, []);
  const imports = { "smart-format": "./node_modules/smart-format/npm/browser.js" };
  project.write(
    "module.html",
    `<script type="importmap">${JSON.stringify({ imports })}</script><script type="module" src="page.js"></script>`,
  );
  project.write("bundled.html", '<script src="main.js"></script>');

  const browser = await chromium.launch({ executablePath: findBrowser(), args: QUIET_FLAGS });
  t.after(() => browser.close());
  for (const name of ["module.html", "bundled.html"]) {
    const page = await browser.newPage();
    await page.route("**", (route) =>
      route.fulfill({ path: path.join(project.folder, new URL(route.request().url()).pathname) }),
    );
    const printed = page.waitForEvent("console", (message) => message.type() === "log");
    await page.goto(`http://127.0.0.1:${await freePort()}/${name}`);
    assert.equal((await printed).text(), learning.printed[0]);
  }
});
