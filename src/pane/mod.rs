//! The pane's decisions: which formats are examples, which cells are gaps, and which rules are ours.
//!
//! Unlike the learners' calls, these count every cell and area from the sheet's A1. Where a table runs across the
//! sheet, its "rows" are the sheet's columns, as they are in `learn_rules`.

mod circular;
mod estimates;
mod examples;
mod findings;
mod fingerprint;
mod gaps;
mod lesson;
mod look;
mod memory;
mod offer;
mod scene;
mod tidy;
mod words;

pub use estimates::{Estimate, MarksRequest, StaleMarks, stale_marks};
pub use findings::{Break, Finding, Findings, Restoration, RestoreRequest, RestoredCell, restore, review};
pub use gaps::{Completions, Gap, GapsRequest, fill_gaps};
pub use lesson::{Amendment, Lesson, Lessons, LessonsRequest, Question, Verdict, find_lessons};
pub use memory::{Mark, RuleRecord};
pub use offer::{Lift, Offer, PictureRow, Slip};
pub use scene::{Paint, Scene};
pub use tidy::{Ownership, PlacedRule, Tidying, own_rules, tidy};
