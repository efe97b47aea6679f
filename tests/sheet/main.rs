//! The sheet model, through its public calls.

#[path = "../common/mod.rs"]
mod common;
mod tables;
mod values;
