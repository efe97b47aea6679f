// Builds the add-in and the playground into dist/, as static files.
import { parseArgs, promisify } from "node:util";

import webpack from "webpack";

import { addin, MANIFEST_BASE_URL, playground } from "../webpack.config.js";
import { fail } from "./run.mjs";

const { values } = parseArgs({
  options: { "base-url": { type: "string", default: MANIFEST_BASE_URL }, "addin-only": { type: "boolean" } },
});
const address = URL.canParse(values["base-url"]) ? new URL(values["base-url"]) : undefined;
if (address?.protocol !== "https:" || address.search || address.hash) {
  fail("--base-url must be the HTTPS address of a folder, such as https://example.com/smart-format/");
}

for (const site of values["addin-only"] ? [addin] : [addin, playground]) {
  const compiler = webpack(site({ production: true, baseUrl: address.href }));
  const stats = await promisify(compiler.run).call(compiler);
  await promisify(compiler.close).call(compiler);
  if (stats?.hasErrors()) fail(stats.toString("errors-only"));
  console.log(`Built dist/${compiler.name}/`);
}
console.log(`dist/addin/manifest.xml expects dist/addin/ to be served at ${address.href}`);
