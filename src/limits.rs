//! The largest requests that the engine takes. Past one, it refuses before doing any work.

use crate::{Error, Result};

/// The most of one thing that a request may hold.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    /// What is counted.
    pub what: &'static str,
    /// How many there may be.
    pub most: usize,
}

impl Limit {
    /// Refuses a count that is past the limit.
    pub fn check(self, found: usize) -> Result<()> {
        if found > self.most { Err(Error::OverLimit { what: self.what, found, most: self.most }) } else { Ok(()) }
    }
}

/// Rows times columns, over all the sheets of a request.
pub const CELLS: Limit = Limit { what: "cells", most: 10_000_000 };
/// Excel's own limit.
pub const ROWS: Limit = Limit { what: "rows", most: 1_048_576 };
/// Excel's own limit.
pub const COLUMNS: Limit = Limit { what: "columns", most: 16_384 };
/// Excel's own limit.
pub const CELL_TEXT: Limit = Limit { what: "characters in one cell", most: 32_767 };
/// The text of all cells together.
pub const TEXT: Limit = Limit { what: "characters of text", most: 200_000_000 };
/// Enough for a whole column painted by hand.
pub const EXAMPLES: Limit = Limit { what: "examples", most: ROWS.most };
/// Different looks among one column's examples.
pub const FORMATS: Limit = Limit { what: "different formats", most: 32 };
/// Cells to complete in one call.
pub const TARGETS: Limit = Limit { what: "cells to complete", most: 50_000 };
/// Existing rules to simplify in one call.
pub const RULES: Limit = Limit { what: "rules", most: 100_000 };
/// Excel's own limit.
pub const FORMULA_DEPTH: Limit = Limit { what: "levels of nesting in a formula", most: 64 };
/// Excel's own limit.
pub const FORMULA_LENGTH: Limit = Limit { what: "characters in a formula", most: 8_192 };
