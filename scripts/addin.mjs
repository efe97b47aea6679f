// Serves the add-in for Excel, and prints how to sideload it.
import { readFileSync } from "node:fs";

import certificates from "office-addin-dev-certs";
import paths from "office-addin-dev-certs/lib/defaults.js";

import { addin, MANIFEST_BASE_URL } from "../webpack.config.js";
import { fail, inRoot } from "./run.mjs";
import { freePort, serveAddin } from "./serve.mjs";

// Excel remembers the manifest's address, so another port would not do.
const port = Number(new URL(MANIFEST_BASE_URL).port);
if ((await freePort(port)) !== port) fail(`Port ${port} is in use. Stop what is using it, and try again.`);

// Trusting the certificate takes administrator's rights. Without them it is still made, to be trusted by hand.
await certificates.ensureCertificatesAreInstalled().catch(() => {
  console.warn(`The certificate could not be trusted for you. Import ${paths.caCertificatePath} in your browser.`);
});
const certificate = { key: readFileSync(paths.localhostKeyPath), cert: readFileSync(paths.localhostCertificatePath) };
await serveAddin(addin({}), port, certificate);

console.log(`
The add-in is served at ${MANIFEST_BASE_URL}

To sideload it in Excel on the web:
  1. Open ${MANIFEST_BASE_URL}taskpane.html once, and check that the browser trusts the certificate.
  2. Open a workbook, and choose Home > Add-ins > More Settings > Upload My Add-in.
  3. Upload ${inRoot("manifest.xml")}
  4. If the browser asks whether Excel may reach this device, allow it. A Smart Format tab appears on the ribbon.

docs/deployment.md has the steps for Windows and Mac. Press Ctrl+C to stop.`);
