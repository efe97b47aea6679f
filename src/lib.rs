//! Learns conditional-formatting rules, hidden formulas and missing values from a spreadsheet's own cells.
//!
//! Each call is a pure function of its request, and has a runnable example in `examples/`:
//!
//! - [`rules::learn_rules`] learns a rule from a few coloured cells;
//! - [`simplify::simplify_rules`] shortens, merges and repairs a sheet's existing rules;
//! - [`constraints::find_constraints`] finds the formulas that a sheet's values obey, and the typos that break them;
//! - [`completion::complete`] fills empty cells.
//!
#![doc = concat!("```\n", include_str!("../examples/learn_rules.rs"), "```")]

pub mod completion;
pub mod constraints;
mod error;
pub mod formula;
#[doc(hidden)]
pub mod import;
pub mod limits;
mod optional;
#[doc(hidden)]
pub mod pane;
pub mod rules;
pub mod sheet;
pub mod simplify;
mod sorting;
#[cfg(feature = "wasm")]
mod wasm;

pub use error::{Error, Result};
