// Builds the engine into pkg/. With --quick it skips the slow optimisations, for work in progress.
import { run } from "./run.mjs";

const quick = process.argv.includes("--quick");
const profile = quick ? "quick" : "release";
const target = "wasm32-unknown-unknown";
const wasm = "pkg/smart_format_bg.wasm";

run("cargo", ["build", "--lib", "--features", "wasm", "--target", target, "--profile", profile]);
run("cargo", ["run", "-q", "-p", "bindgen", "--", `target/${target}/${profile}/smart_format.wasm`, "pkg"]);
if (!quick) run(process.execPath, ["node_modules/binaryen/bin/wasm-opt", "-O2", wasm, "-o", wasm]);
