// A project of a user's own, in a folder outside the checkout.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after } from "node:test";

import { inRoot } from "../../scripts/run.mjs";

/** Each JavaScript example of the API's page, with what its comments say that it prints. */
export const API_EXAMPLES = [
  ...readFileSync(inRoot("docs/api.md"), "utf8").matchAll(/^## (.*)\n(?:(?!^## )[^])*?^```js\n([^]*?)^```/gm),
].map(([, name, code]) => ({ name, code, printed: [...code.matchAll(/; \/\/ (.*)/g)].map((comment) => comment[1]) }));

export function outsideProject() {
  const folder = mkdtempSync(path.join(tmpdir(), "smart-format-"));
  after(() => rmSync(folder, { recursive: true, force: true }));
  // Without the variables by which `npm test` would steer another npm back to the checkout, or colour the output.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(npm_config_(local_)?prefix|FORCE_COLOR)$/i.test(name)),
  );
  const run = (program, ...args) =>
    execFileSync(program, args, { cwd: folder, env, encoding: "utf8", stdio: "pipe" }).trim();
  const write = (name, text) => {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), text);
  };
  write("package.json", '{ "type": "module", "private": true }');
  return {
    folder,
    run,
    write,
    npm: (...args) => (env.npm_execpath ? run(process.execPath, env.npm_execpath, ...args) : run("npm", ...args)),
    /** The lines that a script prints. */
    script(code) {
      write("script.js", code);
      return run(process.execPath, "script.js").split("\n");
    },
  };
}
