// Serves a site on loopback, and rebuilds it when a source file changes.
import { once } from "node:events";
import { createServer } from "node:net";

import webpack from "webpack";
import DevServer from "webpack-dev-server";

const LOOPBACK = "127.0.0.1";

/**
 * The preferred port if it is free, and otherwise any that is.
 * @param {number} [preferred]
 * @returns {Promise<number>}
 */
export async function freePort(preferred = 0) {
  const probe = createServer().listen(preferred, LOOPBACK);
  try {
    await once(probe, "listening");
  } catch (error) {
    if (preferred === 0) throw error;
    return freePort();
  }
  const { port } = /** @type {import("node:net").AddressInfo} */ (probe.address());
  await once(probe.close(), "close");
  return port;
}

/**
 * Resolves once the first build is being served, and stops the script if that build fails.
 * @param {import("webpack").Configuration} site
 * @param {number} port
 * @param {import("webpack-dev-server").Configuration} [options]
 */
export async function serve(site, port, options = {}) {
  const compiler = webpack(site);
  /** @type {Promise<import("webpack").Stats>} */
  const built = new Promise((resolve) => compiler.hooks.done.tap("serve", resolve));
  // No live reloading: its socket is outside the pages' content security policies.
  const plain = { client: false, hot: false, liveReload: false, webSocketServer: false, static: false };
  await new DevServer({ ...plain, compress: false, host: LOOPBACK, port, ...options }, compiler).start();
  if ((await built).hasErrors()) process.exit(1);
}

/**
 * Serves the add-in as Excel Online needs it: over HTTPS, and with CORS, since Excel fetches the shortcuts file.
 * @param {import("webpack").Configuration} site
 * @param {number} port
 * @param {import("node:https").ServerOptions} [certificate] Without one, a self-signed one is made.
 */
export function serveAddin(site, port, certificate = {}) {
  return serve(site, port, {
    server: { type: "https", options: certificate },
    headers: { "Access-Control-Allow-Origin": "*" },
  });
}
