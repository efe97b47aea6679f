//! Which hand-made formats are examples.

use itertools::Itertools;
use serde_json::{Value as Json, json};
use smart_format::{pane::find_lessons, sheet::Format};

use crate::{JOBS, common, learn, scene, yellow};

/// Each lesson as `title: the areas that it would lift`.
#[track_caller]
fn check(grid: &str, selection: &str, paint: &[(&str, Json)], expected: &[&str]) {
    let lessons = learn(&scene(grid, selection, paint)).lessons;
    let found =
        lessons.iter().map(|one| format!("{}: {}", one.title, one.lifts.iter().map(|lift| lift.area).join(",")));
    assert_eq!(found.collect_vec(), expected);
}

#[test]
fn only_selected_columns_are_learned() {
    let paint = [("B2,B4,C6", yellow())];
    check(JOBS, "B9", &paint, &["State: B2,B4"]);
    check(JOBS, "A:D", &paint, &["State: B2,B4", "Hours: C6"]);
    check(JOBS, "D2", &paint, &[]);
}

#[test]
fn headers_totals_and_column_styles_are_not_examples() {
    let paint = [("A1:D1,A12:D12", json!({ "bold": true })), ("B2:B11", json!({ "italic": true }))];
    check(&format!("{JOBS}\nTotal | | 57 |"), "A:D", &paint, &[]);
}

#[test]
fn estimates_that_we_marked_are_not_examples() {
    check(JOBS, "C:C", &[("C11", json!({ "font": "#7A5FB0", "italic": true }))], &[]);
}

#[test]
fn an_example_in_a_tinted_column_gives_way_to_the_tint() {
    let paint = [("B2,B4", yellow()), ("B3,B5:B11", json!({ "fill": "#EEEEEE" }))];
    let lesson = &learn(&scene(JOBS, "B2", &paint)).lessons[0];
    assert_eq!((lesson.hand_made, &lesson.lifts[0].to), (2, &Format::filled("#EEEEEE")));
}

#[test]
fn a_row_coloured_across_is_one_example_but_two_neighbours_are_two() {
    check(JOBS, "C5", &[("A2:D2,A4:D4", yellow())], &["Whole rows: A2:D2,A4:D4"]);
    check(JOBS, "A:D", &[("B2:C2", yellow())], &["State: B2", "Hours: C2"]);
}

#[test]
fn one_column_of_a_banded_table_means_that_column() {
    let paint = [("A3:D3,A5:D5,A7:D7", json!({ "fill": "#EEEEEE" })), ("B2,B4", yellow())];
    check(JOBS, "B2", &paint, &["State: B2,B4"]);
    check(JOBS, "A:D", &paint, &["State: B2,B4", "Whole rows: A3:D3,A5:D5,A7:D7"]);
}

#[test]
fn a_table_that_runs_across_is_learned_along_its_row() {
    let grid = "
        Job   | Roof | Drain | Wall | Door | Floor | Gate | Path
        Hours | 12   | 3     | 8    | 2    | 9     | 4    | 7
        State | Late | Done  | Late | Open | Done  | Late | Open
        Cost  | 300  | 45    | 210  | 60   | 150   | 90   | 20";
    let lessons = learn(&scene(grid, "B3", &[("B3,D3", yellow())])).lessons;
    assert_eq!((lessons[0].offers[0].sentence.as_str(), lessons[0].offers[0].coloured), ("State is Late", 3));
}

#[test]
fn positions_count_from_a1_wherever_the_grid_starts() {
    let mut moved = scene(JOBS, "E12", &[("E12,E14", yellow())]);
    moved["grid"]["origin"] = json!({ "row": 10, "column": 3 });
    let lesson = &learn(&moved).lessons[0];
    assert_eq!([lesson.area, lesson.lifts[1].area].map(|area| area.to_string()), ["E12:E21", "E14"]);
}

#[test]
fn autoformat_takes_only_columns_that_are_painted_throughout() {
    let scene = scene(JOBS, "A1", &[("B2,B4,B7,B10", yellow()), ("D2,D3", yellow())]);
    let answer = find_lessons(&common::request(json!({ "scene": scene, "painted": true }))).unwrap();
    assert_eq!(answer.lessons.iter().map(|lesson| &lesson.offers[0].sentence).collect_vec(), ["State is Late"]);
}
