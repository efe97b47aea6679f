//! Predicts the values of empty cells.

mod contract;

pub use contract::*;

/// Predicts the values of empty cells.
pub fn complete(_request: &CompleteRequest) -> crate::Result<CompleteAnswer> {
    Err(crate::Error::Invalid { part: "call", problem: "it is not built yet".to_owned() })
}
