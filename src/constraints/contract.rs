//! What [`find_constraints`](super::find_constraints) takes and gives.

use serde::{Deserialize, Serialize};

use crate::sheet::{Grid, Value};

/// A sheet whose formulas may have been replaced by their values.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct ConstraintsRequest {
    /// The sheet.
    pub grid: Grid,
}

/// What holds on the sheet.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct ConstraintsAnswer {
    /// Most useful first, without restatements of one another.
    pub constraints: Vec<Constraint>,
    /// The search reached its budget, so there may be more.
    pub cut_short: bool,
}

/// A formula or a restriction that a range of cells obeys.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Constraint {
    /// `sum`, `lookup`, `foreign-key`, `ordered`...
    pub kind: String,
    /// The cells that it determines or restricts: `F2:F9`.
    pub range: String,
    /// `Total = SUM(Jun:Aug)`
    pub text: String,
    /// `=SUM(C2:E2)`, for the first cell of the range, to be filled down or across.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub formula: Option<String>,
    /// A conditional-format formula, for the first cell of the range, that is true where a cell breaks the constraint.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub breaks: Option<String>,
    /// The few cells that break it: likely typos.
    pub exceptions: Vec<Exception>,
}

/// A cell that breaks a constraint.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Exception {
    /// An index into the grid's rows.
    pub row: usize,
    /// An index into the grid's columns.
    pub column: usize,
    /// What the formula gives there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<Value>,
}
