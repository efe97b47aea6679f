//! The calls that JavaScript makes. Each converts its request, makes one call and maps the error.

mod calls;
mod convert;
#[cfg(target_arch = "wasm32")]
pub mod grid;
mod import;
mod pane;

use wasm_bindgen::prelude::*;

/// The searches make many small allocations, which the default allocator is slow at.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// The engine should never panic. If it does, wasm only says "unreachable", so log the cause.
#[wasm_bindgen(start, private)]
fn start() {
    console_error_panic_hook::set_once();
}
