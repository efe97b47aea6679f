// In Node, the engine is read from disk on import.
import { readFileSync } from "node:fs";

import { initSync } from "../pkg/smart_format.js";

initSync({ module: readFileSync(new URL("../pkg/smart_format_bg.wasm", import.meta.url)) });

export * from "./calls.js";
