//! Learns conditional-formatting rules, hidden formulas and missing values from a spreadsheet's own cells.

pub mod completion;
pub mod constraints;
mod error;
pub mod formula;
pub mod import;
pub mod limits;
pub mod pane;
pub mod rules;
pub mod sheet;
pub mod simplify;
#[cfg(feature = "wasm")]
mod wasm;

pub use error::{Error, Result};
