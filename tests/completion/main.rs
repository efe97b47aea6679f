//! `complete`, through its public call.

#[path = "../common/mod.rs"]
mod common;

mod constraints;
mod estimates;
mod formulas;
mod patterns;
mod properties;
mod requests;
mod untidy;

use serde_json::{Value as Json, json};
use smart_format::completion::{Candidate, CompleteAnswer, complete};
use smart_format::sheet::Value;

/// A request for the cells of a grid that hold `?`, row by row.
fn asking(mut grid: Json) -> Json {
    let mut targets = Vec::new();
    for (row, cells) in grid["values"].as_array_mut().into_iter().flatten().enumerate() {
        for (column, cell) in cells.as_array_mut().into_iter().flatten().enumerate().filter(|(_, cell)| *cell == "?") {
            *cell = Json::Null;
            targets.push(json!({ "row": row, "column": column }));
        }
    }
    json!({ "grid": grid, "targets": targets })
}

#[allow(clippy::expect_used, reason = "a refusal should fail its test")]
fn answer(request: Json) -> CompleteAnswer {
    complete(&common::request(request)).expect("an answer")
}

/// The first candidate of each `?`.
fn firsts_of(grid: Json) -> Vec<Candidate> {
    answer(asking(grid)).cells.into_iter().map(|cell| cell.candidates[0].clone()).collect()
}

fn firsts(sheet: &str) -> Vec<Candidate> {
    firsts_of(common::grid(sheet))
}

/// Each `?` is first given this exact value, as displayed, and as more likely than not.
#[track_caller]
fn check(sheet: &str, expected: &[&str]) -> Vec<Candidate> {
    let firsts = firsts(sheet);
    assert_eq!(firsts.iter().map(|first| &first.display).collect::<Vec<_>>(), expected, "{firsts:#?}");
    assert!(firsts.iter().all(|first| first.interval.is_none() && first.probability > 0.5), "{firsts:#?}");
    firsts
}

/// A sheet from its header and one line for each number below `rows`.
fn table(header: &str, rows: usize, line: impl FnMut(usize) -> String) -> String {
    [header.to_owned()].into_iter().chain((0..rows).map(line)).collect::<Vec<_>>().join("\n")
}

fn number(candidate: &Candidate) -> f64 {
    if let Value::Number(number) = candidate.value { number } else { f64::NAN }
}

/// Numbers below a bound that follow no pattern.
fn dice(seed: u64) -> impl FnMut(u32) -> u32 {
    let mut random = fastrand::Rng::with_seed(seed);
    move |bound| random.u32(..bound)
}

const SORBETS: &str = "
Flavour | Shop  | Jun | Jul | Aug | Total | Profit | | Flavour | Minutes
Lemon   | Leeds | 520 | 210 | 640 | 1370  | YES    | | Mango   | 55
Mango   | Leeds | 180 | 660 | 490 | 1330  | YES    | | Lemon   | 35
Cherry  | Leeds | 570 | 340 | 160 | 1070  | YES    | | Cherry  | 65
Mango   | York  | 590 | 620 | 330 | 1540  | NO     | | Melon   | 45
Melon   | Leeds | 310 | 240 | 280 | 830   | NO
Cherry  | Hull  | 440 | 370 | ?   | ?     | ?
Mango   | York  | 260 | 630 | ?   | ?     | ?
Cherry  | Bath  | 230 | 290 | ?   | ?     | ?";
