// For hosts that cannot use top-level await, or that keep the .wasm file elsewhere: call `init` first.
export { default as init, initSync } from "../pkg/smart_format.js";
export * from "./calls.js";
