// Serves the playground.
import { playground } from "../webpack.config.js";
import { freePort, serve } from "./serve.mjs";

const port = await freePort(Number(process.env.PORT ?? 8080));
console.log("Bundling the playground...");
await serve(playground({}), port);
console.log(`\nThe playground is at http://127.0.0.1:${port}/\nPress Ctrl+C to stop.`);
