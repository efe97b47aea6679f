//! Knowing our own rules again, and their examples.

use serde_json::{Value as Json, json};
use smart_format::pane::{own_rules, tidy};

use crate::{JOBS, common, learn, scene, yellow};

/// The jobs with our rule `State is Late`, as a release that stores version 1 left them.
fn stored(grid: &str, selection: &str, rules: &[(&str, &str)]) -> Json {
    let mut scene = scene(grid, selection, &[]);
    scene["rules"] = rules
        .iter()
        .map(|(range, formula)| json!({ "range": range, "formula": formula, "format": yellow() }))
        .collect();
    scene["records"] = serde_json::from_str(RECORDS).unwrap_or_default();
    scene
}

const RECORDS: &str = r##"[{"area":{"first":{"column":1,"row":1},"last":{"column":1,"row":10}},
    "header":4229784139,"marks":[
    {"format":{"fill":"#FFFF00"},"key":1705313146,"place":0,"row":2573285778},
    {"format":{"fill":"#FFFF00"},"key":1705313146,"place":2,"row":4009749637}],"rules":[3645248032]}]"##;
const OURS: (&str, &str) = ("B2:B1011", r#"=$B2="Late""#);

fn ours(scene: Json) -> Vec<usize> {
    own_rules(&common::request(scene)).map(|found| found.ours).unwrap_or_default()
}

#[test]
fn the_stored_form_does_not_change() {
    let lessons = learn(&scene(JOBS, "B2", &[("B2,B4", yellow())])).lessons;
    assert_eq!(lessons[0].offers[0].rules[0].formula, OURS.1);
    assert_eq!(json!([lessons[0].offers[0].record]).to_string(), RECORDS.replace([' ', '\n'], ""));
}

#[test]
fn our_rule_is_known_after_its_column_moves_or_pasting_cuts_it() {
    let moved = JOBS.replace("\n    ", "\n    x | ");
    assert_eq!(ours(stored(&moved, "C2", &[("C2:C1011", r#"= $C2 = "Late""#)])), [0]);
    assert_eq!(ours(stored(JOBS, "B2", &[("B2:B5", OURS.1), ("B6:B1011", r#"=$B6="Late""#)])), [0, 1]);
}

#[test]
fn the_users_own_rules_are_never_taken_for_ours() {
    assert_eq!(ours(stored(JOBS, "A:D", &[OURS, OURS])), [1]);
    assert!(ours(stored(JOBS, "A:D", &[("D2:D11", r#"=$D2="Late""#)])).is_empty());
    assert!(ours(stored(JOBS, "A:D", &[("B2:B1011", r#"=$B2="Open""#)])).is_empty());
}

#[test]
fn examples_outlive_edits_to_other_cells_but_not_to_their_own() {
    let remembered = |grid: &str| {
        let lessons = learn(&stored(grid, "B2", &[OURS])).lessons;
        lessons[0].offers.first().and_then(|offer| offer.record.marks.as_ref()).map_or(0, Vec::len)
    };
    assert_eq!(remembered(&JOBS.replace("| 12 ", "| 13 ")), 2);
    assert_eq!(remembered(&JOBS.replace("Late", "Done")), 0);
}

#[test]
fn simplifying_leaves_rules_outside_the_selection_alone() {
    let rules = [("D2:D5", "=D2>1"), ("C2:C5", "=C2>5"), ("D6:D11", "=D6>1"), ("C6:C11", "=C6>5")];
    let tidying = tidy(&common::request(stored(JOBS, "C3", &rules))).unwrap();
    assert_eq!((tidying.remove, tidying.add[0].rule.range.as_str()), (vec![1, 3], "C2:C11"));
}
