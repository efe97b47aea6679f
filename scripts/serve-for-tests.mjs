// Serves the site of one Playwright project on a free port. playwright.config.ts reads the address that it prints.
import { addin, playground } from "../webpack.config.js";
import { freePort, serve, serveAddin } from "./serve.mjs";

const port = await freePort();
if (process.argv[2] === "excel") {
  const baseUrl = `https://localhost:${port}/`;
  await serveAddin(addin({ baseUrl, testPages: true }), port);
  console.log(`Serving ${baseUrl}`);
} else {
  await serve(playground({ testPages: true }), port);
  console.log(`Serving http://127.0.0.1:${port}/`);
}
