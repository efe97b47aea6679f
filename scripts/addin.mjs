// Serves the add-in for Excel, and prints how to sideload it.
import certificates from "office-addin-dev-certs";

import { addin, MANIFEST_BASE_URL } from "../webpack.config.js";
import { fail, inRoot } from "./run.mjs";
import { freePort, serveAddin } from "./serve.mjs";

// Excel remembers the manifest's address, so another port would not do.
const port = Number(new URL(MANIFEST_BASE_URL).port);
if ((await freePort(port)) !== port) fail(`Port ${port} is in use. Stop what is using it, and try again.`);

const certificate = await certificates
  .getHttpsServerOptions()
  .catch((error) => fail(`The development certificate for localhost could not be installed: ${error.message}`));
await serveAddin(addin({}), port, certificate);

console.log(`
The add-in is served at ${MANIFEST_BASE_URL}

To sideload it in Excel on the web:
  1. Open ${MANIFEST_BASE_URL}taskpane.html once, and check that the browser trusts the certificate.
  2. Open a workbook, and choose Home > Add-ins > More Settings > Upload My Add-in.
  3. Upload ${inRoot("manifest.xml")}
  4. If the browser asks whether Excel may reach this device, allow it. A Smart Format tab appears on the ribbon.

docs/deployment.md has the steps for Windows and Mac. Press Ctrl+C to stop.`);
