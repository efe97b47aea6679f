//! What [`learn_rules`](super::learn_rules) and [`edit_rules`](super::edit_rules) take and give.

use serde::{Deserialize, Serialize};

use crate::sheet::{Format, Grid, Value};

/// A column with a few cells formatted by hand.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct LearnRequest {
    /// The sheet.
    pub grid: Grid,
    /// The column that holds the examples.
    pub column: usize,
    /// Where the examples are rows coloured across the table: the last column that they reach.
    #[serde(default)]
    pub last_column: Option<usize>,
    /// The table runs across the sheet: `column` and `lastColumn` then index rows, and every `row` indexes a column.
    #[serde(default, deserialize_with = "crate::optional::or_default")]
    pub across: bool,
    /// The formatted cells.
    pub examples: Vec<Example>,
    /// Rows that the user said must stay plain.
    #[serde(default, deserialize_with = "crate::optional::or_default")]
    pub rejected: Vec<usize>,
    /// The whole column was painted by hand: every other cell is plain on purpose, bar a slip or two.
    #[serde(default, deserialize_with = "crate::optional::or_default")]
    pub painted: bool,
    /// Empty rows below the table that the rules should cover too, as far as nothing else is in the way.
    #[serde(default, deserialize_with = "crate::optional::or_default")]
    pub spare_rows: usize,
    /// Today's serial number. Without it, no rule depends on the date.
    #[serde(default)]
    pub today: Option<f64>,
    /// The most suggestions to give. The default is 3.
    #[serde(default)]
    pub limit: Option<usize>,
}

/// A cell that the user formatted.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Example {
    /// An index into the grid's rows.
    pub row: usize,
    /// Its look.
    pub format: Format,
}

/// The colourings that the user may mean.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct LearnAnswer {
    /// Best first. No two colour the same cells.
    pub suggestions: Vec<Suggestion>,
    /// The row most worth asking the user about: the likely colourings disagree most on it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ask: Option<usize>,
    /// The search reached its budget, so a better rule may exist.
    pub cut_short: bool,
}

/// One way to colour the column.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Suggestion {
    /// The probability that this is exactly the colouring that the user wants.
    pub confidence: f64,
    /// The cells that the rules apply to: `B2:B20`.
    pub range: String,
    /// The rules' sentences together.
    pub sentence: String,
    /// In priority order: a cell looks as the first rule that holds says.
    pub rules: Vec<Rule>,
    /// Rows whose hand-made look the rules disagree with: probably missed or miscoloured.
    pub slips: Vec<usize>,
}

/// A conditional format.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Rule {
    /// `AND(TextStartsWith("GW"), NOT(TextContains("-")))`
    pub text: String,
    /// `WO starts with GW and has no dash`
    pub sentence: String,
    /// The Excel formula, for the first cell of the range.
    pub formula: String,
    /// As given in the examples.
    pub format: Format,
    /// Exactly the rows of the range where Excel finds the formula true.
    pub rows: Vec<usize>,
    /// The numbers, dates and texts in the rule that the user may change.
    pub constants: Vec<Constant>,
}

/// A part of a rule that the user may change.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Constant {
    /// The words before it: `WO starts with`.
    pub label: String,
    /// What it must be.
    pub kind: ConstantKind,
    /// As a person would type it: `50`, `20%`, `2024-03-01`, `GW`.
    pub value: String,
}

/// The type of a [`Constant`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub enum ConstantKind {
    /// A number or a percentage.
    Number,
    /// A day, as `yyyy-mm-dd`.
    Date,
    /// A time of day, as `hh:mm`.
    Time,
    /// Any text.
    Text,
}

/// A suggestion with its constants changed.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct EditRequest {
    /// The request that gave the suggestion.
    pub learned: LearnRequest,
    /// The suggestion's place in the answer.
    pub suggestion: usize,
    /// For each of its rules, a value for each of the rule's constants, as the user typed it.
    pub constants: Vec<Vec<Value>>,
}
