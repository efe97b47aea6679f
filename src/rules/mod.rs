//! Learns conditional-formatting rules from a few coloured cells.

mod contract;

pub use contract::*;

/// Learns conditional-formatting rules from a few formatted cells.
pub fn learn_rules(_request: &LearnRequest) -> crate::Result<LearnAnswer> {
    Err(crate::Error::Invalid { part: "call", problem: "it is not built yet".to_owned() })
}

/// Gives a suggestion again with other constants.
pub fn edit_rules(_request: &EditRequest) -> crate::Result<Suggestion> {
    Err(crate::Error::Invalid { part: "call", problem: "it is not built yet".to_owned() })
}
