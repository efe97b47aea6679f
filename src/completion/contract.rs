//! What [`complete`](super::complete) takes and gives.

use serde::{Deserialize, Serialize};

use crate::sheet::{Cell, Grid, Value};

/// A sheet with empty cells to fill.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct CompleteRequest {
    /// The sheet.
    pub grid: Grid,
    /// Empty cells of the grid.
    pub targets: Vec<Cell>,
    /// The most candidates for a cell. The default is 3.
    #[serde(default)]
    pub limit: Option<usize>,
}

/// Candidates for each target. The first ones together are the most likely completion that keeps the constraints.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct CompleteAnswer {
    /// In the order of the targets.
    pub cells: Vec<CellCompletion>,
    /// The search reached its budget, so a better answer may exist.
    pub cut_short: bool,
}

/// What one cell may hold.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct CellCompletion {
    /// An index into the grid's rows.
    pub row: usize,
    /// An index into the grid's columns.
    pub column: usize,
    /// Best first. None where there is no basis for a guess.
    pub candidates: Vec<Candidate>,
}

/// A value that a cell may hold.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Candidate {
    /// A date is its serial number.
    pub value: Value,
    /// The value as the column would show it: `2024-03-01`, `12.50`, `20%`.
    pub display: String,
    /// That the value is right, or that the truth lies in the interval.
    pub probability: f64,
    /// For an estimated number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub interval: Option<[f64; 2]>,
    /// Where this cell is a formula's result. Never for one that was solved backwards.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub formula: Option<String>,
    /// One plain sentence.
    pub reason: String,
}
