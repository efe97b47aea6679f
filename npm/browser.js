// In a browser, the engine is fetched on import. Bundlers find it by its `new URL(..., import.meta.url)`.
import init from "../pkg/smart_format.js";

await init();

export * from "./calls.js";
