//! What [`simplify_rules`](super::simplify_rules) takes and gives.

use serde::{Deserialize, Serialize};

use crate::sheet::{Format, Grid};

/// A rule that a sheet already has. Excel merges the formats of all the rules that hold.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct SheetRule {
    /// One area or several: `B2:B9,D2:D9`.
    pub range: String,
    /// Stated for the range's first cell. Without one (a colour scale, say) the rule only keeps its place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub formula: Option<String>,
    /// The look that it gives.
    pub format: Format,
    /// Where it holds, later rules are skipped.
    #[serde(default, deserialize_with = "crate::optional::or_default", skip_serializing_if = "std::ops::Not::not")]
    pub stop_if_true: bool,
}

/// A sheet's existing rules.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct SimplifyRequest {
    /// The sheet.
    pub grid: Grid,
    /// In priority order.
    pub rules: Vec<SheetRule>,
    /// Today's serial number.
    #[serde(default)]
    pub today: Option<f64>,
}

/// The same look from fewer and shorter rules.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct SimplifyAnswer {
    /// As few and short as can be, with the same look on any data.
    pub rules: Vec<SheetRule>,
    /// For each of `rules`, the request's rules that it stands for. One that is named nowhere was dead.
    pub sources: Vec<Vec<usize>>,
    /// Rules that look mistaken. Repairs are offered, and never applied in `rules`.
    pub repairs: Vec<Repair>,
    /// The search reached its budget, so the rules may shorten further.
    pub cut_short: bool,
}

/// What a mistaken rule probably meant.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Repair {
    /// An index into the request's rules.
    pub rule: usize,
    /// The formula to use instead.
    pub formula: String,
    /// One plain sentence.
    pub reason: String,
}
