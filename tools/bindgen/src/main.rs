//! `wasm-bindgen --target web INPUT --out-dir OUTPUT`, built from this workspace's lock file so that
//! its version always matches the engine's. It compiles in a fifth of the time of the full command.

use std::{env, error::Error};

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [input, output] = arguments.as_slice() else {
        return Err("usage: bindgen INPUT.wasm OUTPUT_FOLDER".into());
    };
    Bindgen::new().input_path(input).web(true)?.typescript(true).omit_default_module_path(false).generate(output)?;
    Ok(())
}
