// The add-in as it is deployed: static files, for any base URL, within their size budgets.

import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";

import webpack from "webpack";

import { addin } from "../../webpack.config.js";

const BASE_URL = "https://example.com/tools/smart-format/";
const folder = mkdtempSync(path.join(tmpdir(), "smart-format-"));
const read = (file) => readFileSync(path.join(folder, file));
const named = (pattern) => readdirSync(folder).filter((file) => pattern.test(file));

before(async () => {
  const site = addin({ production: true, baseUrl: BASE_URL });
  const stats = await promisify(webpack)({ ...site, cache: false, output: { ...site.output, path: folder } });
  assert.equal(stats.toString("errors-only"), "");
});
after(() => rmSync(folder, { recursive: true }));

test("every address in the manifest is a file under the base URL", () => {
  const urls = [
    ...read("manifest.xml")
      .toString()
      .matchAll(/(?:DefaultValue|Url)="(https?:[^"]+)"/g),
  ];
  assert.ok(urls.length > 30);
  for (const [, url] of urls) {
    assert.ok(url.startsWith(BASE_URL), url);
    assert.ok(read(url.slice(BASE_URL.length)).length > 0, url);
  }
});

test("the pane's own scripts are at most 150 KB, even before compression", (t) => {
  const bytes = named(/\.js$/).reduce((sum, file) => sum + read(file).length, 0);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes > 0 && bytes <= 150_000, `${bytes} bytes`);
});

test("the engine is at most 1.5 MB gzipped", (t) => {
  const bytes = gzipSync(read(named(/\.wasm$/)[0])).length;
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= 1_500_000, `${bytes} bytes`);
});
