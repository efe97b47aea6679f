//! References to cells and areas, in the grid's own indexes.

use std::sync::Arc;

/// A row or a column that a formula names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Coordinate {
    /// With `$`: an index into the grid that is referred to. Negative before the grid's origin.
    Fixed(i32),
    /// Without `$`: the distance on the sheet from the cell that holds the formula.
    Offset(i32),
}

/// One end of a reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Corner {
    /// Its row.
    pub row: Coordinate,
    /// Its column.
    pub column: Coordinate,
}

/// `$B2`, `C$2:C2` or `Prices!$A$2:$B$9`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Reference {
    /// One of the grid's other sheets, or none for the formula's own.
    pub sheet: Option<Arc<str>>,
    /// The cell, or an area's first corner.
    pub first: Corner,
    /// An area's other corner.
    pub last: Option<Corner>,
}
