//! Finds the formulas and constraints that a sheet's values obey.

mod contract;

pub use contract::*;

/// Finds the formulas and constraints that a sheet's values obey.
pub fn find_constraints(_request: &ConstraintsRequest) -> crate::Result<ConstraintsAnswer> {
    Err(crate::Error::Invalid { part: "call", problem: "it is not built yet".to_owned() })
}
