//! The pane's calls.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::convert::call;
use crate::pane;

/// Finds the examples in the selected columns, and the rules that fit them.
#[wasm_bindgen(js_name = findLessons)]
pub fn find_lessons(request: &Ts<pane::LessonsRequest>) -> Result<Ts<pane::Lessons>, JsValue> {
    call(request, pane::find_lessons)
}

/// Completes the empty cells of the selection, or of a row being typed.
#[wasm_bindgen(js_name = fillGaps)]
pub fn fill_gaps(request: &Ts<pane::GapsRequest>) -> Result<Ts<pane::Completions>, JsValue> {
    call(request, pane::fill_gaps)
}

/// Finds the cells that still carry an estimate's mark, but no longer the estimate.
#[wasm_bindgen(js_name = staleMarks)]
pub fn stale_marks(request: &Ts<pane::MarksRequest>) -> Result<Ts<pane::StaleMarks>, JsValue> {
    call(request, pane::stale_marks)
}

/// Finds the sheet's hidden formulas, with what the pane can do about each.
#[wasm_bindgen(js_name = reviewFormulas)]
pub fn review_formulas(scene: &Ts<pane::Scene>) -> Result<Ts<pane::Findings>, JsValue> {
    call(scene, pane::review)
}

/// Writes a hidden formula out for each of its cells.
#[wasm_bindgen(js_name = restoreFormulas)]
pub fn restore_formulas(request: &Ts<pane::RestoreRequest>) -> Result<Ts<pane::Restoration>, JsValue> {
    call(request, pane::restore)
}

/// Tells our rules on the selected cells from the user's.
#[wasm_bindgen(js_name = ownRules)]
pub fn own_rules(scene: &Ts<pane::Scene>) -> Result<Ts<pane::Ownership>, JsValue> {
    call(scene, pane::own_rules)
}

/// Simplifies the rules on the selected cells.
#[wasm_bindgen(js_name = tidyRules)]
pub fn tidy_rules(scene: &Ts<pane::Scene>) -> Result<Ts<pane::Tidying>, JsValue> {
    call(scene, pane::tidy)
}
