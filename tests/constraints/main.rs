//! Finding a sheet's hidden formulas and constraints, through the public call.

#![allow(clippy::panic, clippy::unwrap_used, reason = "a helper fails its test")]

#[path = "../common/mod.rs"]
mod common;

mod aggregates;
mod arithmetic;
mod branches;
mod dates_and_text;
mod gaps;
mod keyed;
mod properties;
mod restrictions;
mod typos;
mod untidy;

use serde_json::{Value as Json, json};
use smart_format::constraints::{Constraint, find_constraints};
use smart_format::sheet::Value;

/// Numbers with no pattern among them.
const X: [f64; 12] = [412.0, 87.0, 953.0, 236.0, 678.0, 121.0, 845.0, 509.0, 364.0, 797.0, 158.0, 631.0];
const Y: [f64; 12] = [37.0, 94.0, 12.0, 68.0, 55.0, 143.0, 29.0, 81.0, 46.0, 73.0, 190.0, 24.0];
const Z: [f64; 12] = [7.25, 3.5, 9.75, 1.2, 6.4, 8.15, 2.85, 5.3, 4.05, 9.1, 1.95, 7.7];
const NAMES: [&str; 12] =
    ["Ada", "Bruno", "Chen", "Dara", "Emil", "Farah", "Gus", "Hana", "Ivo", "Jun", "Kofi", "Lena"];

/// A header line and twelve records, as lines of `|`-separated cells.
fn table(header: &str, record: impl Fn(usize) -> String) -> String {
    std::iter::once(header.to_owned()).chain((0..12).map(record)).collect::<Vec<_>>().join("\n")
}

/// Name, X, Y and Z in columns A to D, and a result in column E.
fn computed(result: impl Fn(usize) -> f64) -> String {
    table("Name|X|Y|Z|Out", |n| format!("{}|{}|{}|{}|{}", NAMES[n], X[n], Y[n], Z[n], Value::from(result(n))))
}

fn find_in(grid: Json) -> Vec<Constraint> {
    find_constraints(&common::request(json!({ "grid": grid }))).unwrap().constraints
}

fn find(sheet: &str) -> Vec<Constraint> {
    find_in(common::grid(sheet))
}

/// `kind range formula` for each formula.
fn formulas(found: &[Constraint]) -> Vec<String> {
    let line = |found: &Constraint| Some(format!("{} {} {}", found.kind, found.range, found.formula.as_ref()?));
    found.iter().filter_map(line).collect()
}

/// The formula is found. Once its results are shuffled among their cells, no formula is found for them.
#[track_caller]
fn check(sheet: &str, expected: &str) {
    check_grid(common::grid(sheet), expected);
}

#[track_caller]
fn check_grid(mut grid: Json, expected: &str) {
    let found = formulas(&find_in(grid.clone()));
    assert!(found.iter().any(|line| line == expected), "expected {expected} in {found:#?}");

    let range = expected.split(' ').nth(1).unwrap_or_default();
    let areas = smart_format::formula::parse_areas(range).unwrap();
    let cells: Vec<_> = areas.iter().flat_map(|area| area.cells()).collect();
    let mut values: Vec<_> = cells.iter().map(|cell| grid["values"][cell.row][cell.column].clone()).collect();
    fastrand::Rng::with_seed(7).shuffle(&mut values);
    values.rotate_left(1);
    for (cell, value) in cells.iter().zip(values) {
        grid["values"][cell.row][cell.column] = if cells.len() == 1 { json!(7919.0) } else { value };
    }
    let found = formulas(&find_in(grid));
    assert!(!found.iter().any(|line| line.split(' ').nth(1) == Some(range)), "shuffled {range} still has {found:#?}");
}

/// `name: sheet => "kind range formula";` is a test that [`check`]s it.
macro_rules! templates {
    ($($name:ident: $sheet:expr => $expected:expr;)*) => {$(
        #[test]
        fn $name() {
            crate::check(&$sheet, $expected);
        }
    )*};
}
use templates;
