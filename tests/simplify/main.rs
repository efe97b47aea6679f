//! `simplify_rules`: shorter rules with the same colours, and repairs.

#![allow(clippy::unwrap_used, reason = "a malformed fixture should fail its test")]

#[path = "../common/mod.rs"]
mod common;

mod merging;
mod properties;
mod repairs;
mod shortening;

use smart_format::{
    sheet::{Format, Grid},
    simplify::{SheetRule, SimplifyAnswer, SimplifyRequest, simplify_rules},
};

/// A rule from `range | formula | look`. A look is a fill's name, `bold` or `stop`, or several of these.
fn rule(line: &str) -> SheetRule {
    let parts: Vec<_> = line.split('|').map(str::trim).collect();
    let words = || parts[2].split(' ');
    let fill = words().find(|word| !["bold", "stop", ""].contains(word)).map(str::to_owned);
    SheetRule {
        range: parts[0].to_owned(),
        formula: (!parts[1].is_empty()).then(|| parts[1].to_owned()),
        format: Format { fill, bold: words().any(|word| word == "bold").then_some(true), ..Format::default() },
        stop_if_true: words().any(|word| word == "stop"),
    }
}

fn rules(lines: &str) -> Vec<SheetRule> {
    lines.lines().filter(|line| !line.trim().is_empty()).map(rule).collect()
}

fn simplify(grid: Grid, rules: Vec<SheetRule>) -> SimplifyAnswer {
    simplify_rules(&SimplifyRequest { grid, rules, today: Some(45_352.0) }).unwrap()
}
