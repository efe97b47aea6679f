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
pub fn knob(i: usize, d: f64) -> f64 { static K: std::sync::LazyLock<Vec<Option<f64>>> = std::sync::LazyLock::new(|| (0..20).map(|i| std::env::var(format!("K{i}")).ok().and_then(|s| s.parse().ok())).collect()); K[i].unwrap_or(d) } // KNOB
