//! The Excel functions that the engine knows.

/// An Excel function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Function {
    /// SUM
    Sum,
}
