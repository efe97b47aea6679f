// Builds two static sites that share the commands and the pane: dist/addin/ for Excel, and dist/playground/.
import { readdirSync } from "node:fs";
import path from "node:path";

import CopyPlugin from "copy-webpack-plugin";
import { EsbuildPlugin } from "esbuild-loader";
import HtmlPlugin from "html-webpack-plugin";
import CssPlugin from "mini-css-extract-plugin";

import { inRoot, root } from "./scripts/run.mjs";

/** The add-in's address as manifest.xml spells it. A build replaces it with its own. */
export const MANIFEST_BASE_URL = "https://localhost:3000/";

// The oldest engines with WebAssembly SIMD.
const target = ["chrome91", "firefox89", "safari16.4"];

/**
 * @typedef {object} Options
 * @property {boolean} [production] Minify.
 * @property {string} [baseUrl] Where the add-in's files will be served.
 * @property {boolean} [testPages] Also build each `*.page.ts` of the site's browser tests.
 */

/**
 * @param {Options} options
 * @returns {import("webpack").Configuration}
 */
export function addin(options) {
  const baseUrl = (options.baseUrl ?? MANIFEST_BASE_URL).replace(/\/?$/, "/");
  const xmlBaseUrl = baseUrl.replaceAll("&", "&amp;");
  return site("addin", "excel", options, { taskpane: "./addin/excel/taskpane.ts" }, [
    new HtmlPlugin({ template: "addin/excel/taskpane.html", filename: "taskpane.html", chunks: ["taskpane"] }),
    new CopyPlugin({
      patterns: [
        { from: "addin/static" },
        { from: "manifest.xml", transform: (xml) => xml.toString().replaceAll(MANIFEST_BASE_URL, () => xmlBaseUrl) },
      ],
    }),
  ]);
}

/**
 * @param {Options} options
 * @returns {import("webpack").Configuration}
 */
export function playground(options) {
  return site("playground", "playground", options, { playground: "./www/main.tsx" }, [
    new HtmlPlugin({ template: "www/index.html", chunks: ["playground"] }),
    new CopyPlugin({ patterns: [{ from: "addin/static/icons", to: "icons" }] }),
  ]);
}

/**
 * @param {string} name
 * @param {string} testFolder
 * @param {Options} options
 * @param {Record<string, string>} entry
 * @param {import("webpack").WebpackPluginInstance[]} plugins
 * @returns {import("webpack").Configuration}
 */
function site(name, testFolder, { production = false, testPages = false }, entry, plugins) {
  const mode = production ? "production" : "development";
  const hashed = production ? "[name].[contenthash:8]" : "[name]";
  return {
    name,
    mode,
    context: root,
    entry: { ...entry, ...(testPages && testEntries(testFolder)) },
    output: { path: inRoot("dist", name), filename: `${hashed}.js`, clean: true },
    // The default for development is eval(), which the pages' content security policies forbid.
    devtool: false,
    cache: {
      type: "filesystem",
      name: `${name}-${mode}${testPages ? "-tests" : ""}`,
      cacheDirectory: inRoot("target", "webpack"),
      buildDependencies: { config: [inRoot("webpack.config.js")] },
    },
    resolve: { extensions: [".ts", ".tsx", ".js"], symlinks: false },
    module: {
      rules: [
        { test: /\.tsx?$/, loader: "esbuild-loader", options: { target } },
        { test: /\.css$/, use: [CssPlugin.loader, "css-loader"] },
        { test: /\.svg$/, type: "asset/source" },
        { test: /\.png$/, type: "asset/resource" },
      ],
    },
    plugins: [new CssPlugin({ filename: `${hashed}.css` }), ...plugins],
    optimization: { minimizer: [new EsbuildPlugin({ target, css: true })] },
    performance: false,
    stats: "errors-warnings",
    infrastructureLogging: { level: "warn" },
  };
}

/**
 * @param {string} folder
 * @returns {Record<string, string>}
 */
function testEntries(folder) {
  const pages = readdirSync(inRoot("tests", "browser", folder)).filter((file) => file.endsWith(".page.ts"));
  return Object.fromEntries(pages.map((file) => [path.basename(file, ".ts"), `./tests/browser/${folder}/${file}`]));
}

export default (/** @type {Options} */ options) => [addin(options), playground(options)];
