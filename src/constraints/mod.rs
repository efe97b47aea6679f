//! Finds the formulas and constraints that a sheet's values obey.

mod contract;
mod relation;
mod restriction;

pub use contract::*;
pub use relation::{Claim, Discovery, Relation};
pub use restriction::Restriction;

/// Finds the formulas and constraints that a sheet's values obey.
pub fn find_constraints(_request: &ConstraintsRequest) -> crate::Result<ConstraintsAnswer> {
    Err(crate::Error::Invalid { part: "call", problem: "it is not built yet".to_owned() })
}
