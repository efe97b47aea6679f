//! Shortens, merges and repairs the rules that a sheet already has.

mod contract;

pub use contract::*;

/// Shortens and merges a sheet's rules without changing any colour, and offers repairs.
pub fn simplify_rules(_request: &SimplifyRequest) -> crate::Result<SimplifyAnswer> {
    Err(crate::Error::Invalid { part: "call", problem: "it is not built yet".to_owned() })
}
