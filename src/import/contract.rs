//! The request and the answer of [`import_fields`](super::import_fields).

use serde::{Deserialize, Serialize};

use crate::sheet::Value;

/// A text file that has been split into fields.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct ImportRequest {
    /// Line by line.
    pub fields: Vec<Vec<String>>,
    /// Commas parted the fields, so `1.234` has a decimal point unless other fields show otherwise.
    #[serde(default)]
    pub comma_separated: bool,
    /// The user's answer for numbers that their column does not settle.
    #[serde(default)]
    pub decimal_comma: Option<bool>,
    /// The user's answer for dates that their column does not settle.
    #[serde(default)]
    pub day_first: Option<bool>,
}

/// The cells that a text file's fields stand for.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct ImportAnswer {
    /// Row by row.
    pub values: Vec<Vec<Value>>,
    /// Each cell's number format code, unless it is General.
    #[cfg_attr(feature = "wasm", tsify(type = "(string | null)[][]"))]
    pub number_formats: Vec<Vec<Option<String>>>,
    /// What the user must be asked. The fields in doubt are still text.
    pub doubts: Vec<Doubt>,
}

/// The first field of its kind that can be read in two ways.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Doubt {
    /// The part of the request that settles it.
    pub kind: DoubtKind,
    /// Its A1 address.
    pub cell: String,
    /// As the file spells it.
    pub text: String,
}

/// What a file can leave open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub enum DoubtKind {
    /// `1,234`
    DecimalComma,
    /// `01/02/2024`
    DayFirst,
}
