//! The kinds of restriction.

use std::sync::Arc;

use crate::sheet::Area;

/// What a range of cells obeys, short of a formula.
#[derive(Clone, Debug, PartialEq)]
pub enum Restriction {
    /// Each cell is the one before it plus a step.
    Series {
        /// The difference between neighbours.
        step: f64,
    },
    /// The cells hold 1 to n, each once.
    Permutation,
    /// No cell is smaller than the one before it, or none is larger.
    Ordered {
        /// Largest first.
        descending: bool,
    },
    /// No value occurs twice.
    AllDifferent,
    /// Every value occurs in a list.
    ForeignKey {
        /// The list's sheet, where it is another.
        sheet: Option<Arc<str>>,
        /// The list.
        list: Area,
    },
    /// Records with the same key have the same value.
    Dependency {
        /// The keys, which lie alongside the cells.
        key: Area,
    },
    /// Each record has exactly one filled cell in the area.
    ExactlyOne {
        /// Records are columns, not rows.
        across: bool,
    },
}

impl Restriction {
    /// Its name in an answer.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Series { .. } => "series",
            Self::Permutation => "permutation",
            Self::Ordered { .. } => "ordered",
            Self::AllDifferent => "all-different",
            Self::ForeignKey { .. } => "foreign-key",
            Self::Dependency { .. } => "dependency",
            Self::ExactlyOne { .. } => "exactly-one",
        }
    }
}
