//! Which marks come off once estimates are typed over.

use itertools::Itertools;
use serde_json::json;
use smart_format::pane::stale_marks;

use crate::{areas, common, scene};

/// Fingerprints of 12, 30 and `Late`, as the first release stored them.
const STORED: [(&str, Option<u32>); 4] =
    [("B2", Some(854_048_422)), ("C2", None), ("B3", Some(2_347_497_836)), ("B4", Some(1_705_313_146))];

/// Column B now holds these values, and C2 adds up B2 and B3.
#[track_caller]
fn check([first, second, third]: [&str; 3], marked: &str, expected: &str) {
    let grid = format!("Job | Hours | Sum \n Roof | {first} | 42 \n Wall | {second} | \n Door | {third} |");
    let mut scene = scene(&grid, "A1", &[(marked, json!({ "font": "#7A5FB0", "italic": true, "bold": true }))]);
    scene["grid"]["formulas"] = json!([{ "row": 1, "column": 2, "formula": "=SUM(B2:B3)" }]);
    let estimates = STORED.map(|(cell, value)| json!({ "cell": areas(cell)[0].first, "value": value }));
    let stale = stale_marks(&common::request(json!({ "scene": scene, "estimates": estimates })));
    assert_eq!(
        stale.map(|found| found.estimates.iter().map(|&index| STORED[index].0).join(",")).as_deref(),
        Ok(expected)
    );
}

#[test]
fn a_mark_is_stale_once_its_cell_is_typed_over_or_emptied() {
    check(["12", "30", "Late"], "B2:B4,C2", "");
    check(["14", "30", "Late"], "B2:B4,C2", "B2");
    check(["12", "30", ""], "B2:B4,C2", "B4");
}

#[test]
fn a_formula_is_an_estimate_until_all_those_that_it_reads_are_gone() {
    check(["14", "31", "Late"], "B2:B4,C2", "B2,B3,C2");
    check(["14", "31", "Late"], "B3:B4,C2", "B3,C2");
}

#[test]
fn estimates_that_were_sorted_keep_their_marks() {
    check(["30", "Late", "12"], "B2:B4,C2", "");
    check(["30", "30", "Late"], "B2,B4,C2", "");
}
