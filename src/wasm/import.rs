//! The call that reads a text file's fields.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::convert::call;
use crate::import;

/// Reads a text file's fields as numbers, dates and text, and says where that cannot be told.
#[wasm_bindgen(js_name = importFields)]
pub fn import_fields(request: &Ts<import::ImportRequest>) -> Result<Ts<import::ImportAnswer>, JsValue> {
    call(request, import::import_fields)
}
