//! The cells around a target, in the shape that predictors learn from. Knows no predictor.

mod choice;
mod field;
mod frame;
mod inputs;
mod study;
mod style;

pub use choice::Choice;
pub use field::{Entry, Field};
pub use frame::Frame;
pub use inputs::{Input, Warp};
pub use study::Study;
pub use style::Style;
