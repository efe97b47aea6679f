export { default as init, initSync } from "../pkg/smart_format.js";
export * from "./index.js";
