//! Why a request was refused. The pane shows these messages as they are.

/// The result of a call to the engine.
pub type Result<T> = std::result::Result<T, Error>;

/// A request that the engine cannot answer. Finding nothing is never an error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A part of the request has the wrong shape or an impossible value.
    #[error("The request's {part} is not valid: {problem}.")]
    Invalid {
        /// The field at fault.
        part: &'static str,
        /// What is wrong with it.
        problem: String,
    },
    /// An index points past the cells that were given.
    #[error("{what} is outside the grid, which has {rows} rows and {columns} columns.")]
    OutsideGrid {
        /// The row, column or cell, in words.
        what: String,
        /// The grid's height.
        rows: usize,
        /// The grid's width.
        columns: usize,
    },
    /// The request is past one of the [`limits`](crate::limits).
    #[error("There are too many {what}: {found}, and the limit is {most}.")]
    OverLimit {
        /// What was counted.
        what: &'static str,
        /// How many there are.
        found: usize,
        /// How many there may be.
        most: usize,
    },
    /// A rule was asked for with nothing to learn from.
    #[error("There are no examples. Colour a cell or two first.")]
    NoExamples,
    /// One row was given two different looks.
    #[error("The examples contradict each other: {cell} is given two different looks.")]
    Contradiction {
        /// Its A1 address.
        cell: String,
    },
    /// A cell to complete already holds a value or a formula.
    #[error("{cell} is already filled. Only empty cells can be completed.")]
    FilledTarget {
        /// Its A1 address.
        cell: String,
    },
}
