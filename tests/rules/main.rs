//! Learning rules, through the public calls.

mod answers;
#[path = "../common/mod.rs"]
mod common;
mod kinds;
mod properties;
mod untidy;

use serde_json::{Value as Json, json};
use smart_format::{
    formula::{Evaluator, parse, parse_areas},
    rules::{LearnAnswer, LearnRequest, learn_rules},
};

/// Wednesday 13 March 2024.
const TODAY: f64 = 45364.0;

/// A request from a sheet whose lines may start with a mark: `*` or `+` for an example of one of two formats, `!` for a
/// rejected row, and `.` for a row that the rule should colour unasked.
fn marked(sheet: &str, column: usize) -> (Json, Vec<usize>) {
    let lines: Vec<&str> = sheet.trim_matches(['\n', ' ']).lines().map(str::trim_start).collect();
    let with =
        |marks: &str| (0..lines.len()).filter(|&row| lines[row].starts_with(|c| marks.contains(c))).collect::<Vec<_>>();
    let example = |row: usize| json!({ "row": row, "format": { "fill": if lines[row].starts_with('*') { "#FFFF00" } else { "#00B0F0" } } });
    let cells: Vec<&str> = lines.iter().map(|line| line.trim_start_matches(['*', '+', '!', '.'])).collect();
    let examples: Vec<Json> = with("*+").into_iter().map(example).collect();
    let grid = common::grid(&cells.join("\n"));
    (
        json!({ "grid": grid, "column": column, "examples": examples, "rejected": with("!"), "today": TODAY }),
        with("*+."),
    )
}

/// Learns, and checks that each rule's rows are those on which its formula holds.
#[track_caller]
#[allow(clippy::unwrap_used, reason = "a refusal should fail its test")]
fn learn(request: Json) -> LearnAnswer {
    let request: LearnRequest = common::request(request);
    let answer = learn_rules(&request).unwrap();
    let (grid, origin) = (&request.grid, request.grid.origin());
    let evaluator = Evaluator::new(grid).with_today(request.today);
    for suggestion in &answer.suggestions {
        let range = parse_areas(&suggestion.range).unwrap()[0];
        let cells = range
            .cells()
            .map(|cell| smart_format::sheet::Cell::new(cell.row - origin.row, cell.column - origin.column));
        for rule in &suggestion.rules {
            let formula = parse(&rule.formula, grid, cells.clone().next().unwrap()).unwrap();
            let holding = cells.clone().filter(|&cell| evaluator.holds(&formula, cell));
            let mut lines: Vec<usize> =
                holding.map(|cell| if request.across { cell.column } else { cell.row }).collect();
            lines.dedup();
            assert_eq!(rule.rows, lines, "{} on {}", rule.formula, suggestion.range);
        }
    }
    answer
}

/// The first suggestion colours the marked rows, and says so in these words. Gives its first formula.
#[track_caller]
fn check(sheet: &str, column: usize, sentence: &str) -> String {
    let (request, wanted) = marked(sheet, column);
    let answer = learn(request);
    let said: Vec<&str> = answer.suggestions.iter().map(|suggestion| suggestion.sentence.as_str()).collect();
    assert_eq!(said.first(), Some(&sentence), "among {said:?}");
    let mut rows: Vec<usize> = answer.suggestions[0].rules.iter().flat_map(|rule| rule.rows.clone()).collect();
    rows.sort_unstable();
    rows.dedup();
    assert_eq!(rows, wanted);
    answer.suggestions[0].rules[0].formula.clone()
}
