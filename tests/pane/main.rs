//! The pane's decisions, through its public calls.

#[path = "../common/mod.rs"]
mod common;

mod estimates;
mod examples;
mod gaps;
mod memory;

use serde_json::{Value as Json, json};
use smart_format::{
    formula::parse_areas,
    pane::{Lessons, find_lessons},
    sheet::Area,
};

const JOBS: &str = "
    Job   | State | Hours | Owner
    Roof  | Late  | 12    | Ann
    Drain | Done  | 3     | Bob
    Wall  | Late  | 8     | Cy
    Door  | Open  | 2     | Ann
    Floor | Done  | 9     | Di
    Gate  | Late  | 4     | Bob
    Path  | Open  | 7     | Cy
    Shed  | Done  | 5     | Di
    Fence | Late  | 6     | Ann
    Tap   | Done  | 1     | Bob";

fn areas(list: &str) -> Vec<Area> {
    parse_areas(list).unwrap_or_default()
}

fn yellow() -> Json {
    json!({ "fill": "#FFFF00" })
}

/// A scene's JSON from a grid's text, the selected areas, and areas with their hand-made formats.
fn scene(grid: &str, selection: &str, paint: &[(&str, Json)]) -> Json {
    let painted = |(list, format): &(&str, Json)| -> Vec<Json> {
        areas(list).iter().map(|area| json!({ "area": area, "format": format })).collect()
    };
    let paint: Vec<Json> = paint.iter().flat_map(painted).collect();
    json!({ "grid": common::grid(grid), "selection": areas(selection), "paint": paint })
}

fn learn(scene: &Json) -> Lessons {
    find_lessons(&common::request(json!({ "scene": scene }))).unwrap_or_default()
}
