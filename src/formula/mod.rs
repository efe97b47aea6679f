//! One expression tree that evaluates as Excel does, prints as a formula and parses from one. Knows no learner.

mod expr;
mod function;
mod reference;

pub use expr::{Expr, Operator};
pub use function::Function;
pub use reference::{Coordinate, Corner, Reference};
