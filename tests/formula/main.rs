//! The formula language: its values, its spelling and its cost.

#![allow(clippy::unwrap_used, reason = "a malformed fixture should fail its test")]

#[path = "../common/mod.rs"]
mod common;

mod evaluate;
mod notation;
mod properties;
mod scale;

use smart_format::{
    formula::{Expr, parse},
    sheet::{Cell, Grid},
};

fn sheet(text: &str) -> Grid {
    common::request(common::grid(text))
}

/// A formula as it is written in A1.
fn formula(text: &str) -> Expr {
    parse(text, &Grid::default(), Cell::default()).unwrap()
}
