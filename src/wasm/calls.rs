//! The learners' calls.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::convert::call;
use crate::{completion, constraints, rules, simplify};

/// Learns conditional-formatting rules from a few formatted cells.
#[wasm_bindgen(js_name = learnRules)]
pub fn learn_rules(request: &Ts<rules::LearnRequest>) -> Result<Ts<rules::LearnAnswer>, JsValue> {
    call(request, rules::learn_rules)
}

/// Gives a suggestion again with other constants.
#[wasm_bindgen(js_name = editRules)]
pub fn edit_rules(request: &Ts<rules::EditRequest>) -> Result<Ts<rules::Suggestion>, JsValue> {
    call(request, rules::edit_rules)
}

/// Shortens and merges a sheet's rules without changing any colour, and offers repairs.
#[wasm_bindgen(js_name = simplifyRules)]
pub fn simplify_rules(request: &Ts<simplify::SimplifyRequest>) -> Result<Ts<simplify::SimplifyAnswer>, JsValue> {
    call(request, simplify::simplify_rules)
}

/// Finds the formulas and constraints that a sheet's values obey.
#[wasm_bindgen(js_name = findConstraints)]
pub fn find_constraints(
    request: &Ts<constraints::ConstraintsRequest>,
) -> Result<Ts<constraints::ConstraintsAnswer>, JsValue> {
    call(request, constraints::find_constraints)
}

/// Predicts the values of empty cells.
#[wasm_bindgen(js_name = complete)]
pub fn complete(request: &Ts<completion::CompleteRequest>) -> Result<Ts<completion::CompleteAnswer>, JsValue> {
    call(request, completion::complete)
}
