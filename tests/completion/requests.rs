//! Requests that are refused, and odd ones that must not be.

use serde_json::{Value as Json, json};
use smart_format::completion::complete;

use crate::{SORBETS, answer, asking, common, common::grid, dice, number, table};

fn refusal(request: Json) -> String {
    complete(&common::request(request)).map(|_| String::new()).unwrap_or_else(|error| error.to_string())
}

#[test]
fn a_filled_target_is_refused_by_its_address() {
    let mut sheet = grid("Name | Age\nAda | 31\nBen |");
    sheet["origin"] = json!({ "row": 9, "column": 2 });
    sheet["formulas"] = json!([{ "row": 2, "column": 1, "formula": "=\"\"" }]);
    for (row, address) in [(1, "D11"), (2, "D12")] {
        let refusal = refusal(json!({ "grid": sheet, "targets": [{ "row": row, "column": 1 }] }));
        assert!(refusal.starts_with(&format!("{address} is already filled")), "{refusal}");
    }
}

#[test]
fn a_target_outside_the_grid_is_refused() {
    let refusal = refusal(json!({ "grid": grid("a | b"), "targets": [{ "row": 0, "column": 2 }] }));
    assert!(refusal.contains("outside the grid"), "{refusal}");
}

#[test]
fn too_many_targets_are_refused() {
    let targets = vec![json!({ "row": 0, "column": 1 }); smart_format::limits::TARGETS.most + 1];
    assert!(refusal(json!({ "grid": grid("a |"), "targets": targets })).contains("too many cells to complete"));
}

#[test]
fn answers_follow_the_targets_with_at_most_the_limit() {
    let mut request = asking(grid(SORBETS));
    request["targets"] = json!([{ "row": 7, "column": 6 }, { "row": 6, "column": 6 }, { "row": 7, "column": 6 }]);
    request["limit"] = json!(1);
    let cells = answer(request).cells;
    assert_eq!(
        cells.iter().map(|cell| (cell.row, cell.candidates.len())).collect::<Vec<_>>(),
        [(7, 1), (6, 1), (7, 1)]
    );
}

#[test]
fn an_empty_sheet_and_a_cell_far_from_the_data_get_no_candidate() {
    for sheet in ["? | ?\n? | ?", "a | b\n1 | 5\n2 | 3\n3 | 8\n|\n|\n|\n? |"] {
        assert!(answer(asking(grid(sheet))).cells.iter().all(|cell| cell.candidates.is_empty()), "{sheet}");
    }
}

#[test]
fn the_longest_text_is_taken_in_stride() {
    let long = "long ".repeat(6553);
    let sheet = table("Note | Copy | Size", 12, |row| format!("{long}{} | {long}{} | {row}", row % 3, row % 3));
    let cells = answer(asking(grid(&format!("{sheet}\n{long}1 | ? | 12")))).cells;
    assert_eq!(cells[0].candidates[0].display, format!("{long}1"));
}

#[test]
fn thousands_of_targets_are_all_answered() {
    let (mut roll, mut expected) = (dice(1), Vec::new());
    let sheet = table("No | Price | Qty | Cost", 1500, |row| {
        let (price, quantity) = (1 + roll(500), 1 + roll(9));
        expected.extend([row as u32 + 1, price * quantity].into_iter().filter(|_| row >= 500).map(f64::from));
        let [id, cost] =
            [row as u32 + 1, price * quantity].map(|it| if row < 500 { it.to_string() } else { "?".into() });
        format!("{id} | {price} | {quantity} | {cost}")
    });
    let cells = answer(asking(grid(&sheet))).cells;
    assert_eq!(cells.iter().map(|cell| number(&cell.candidates[0])).collect::<Vec<_>>(), expected);
}

#[test]
fn an_answer_says_when_its_budget_ran_out() {
    let mut roll = dice(2);
    let mut line =
        |_| (0..12).map(|_| if roll(4) == 0 { "?".into() } else { roll(99).to_string() }).collect::<Vec<_>>().join("|");
    let many = answer(asking(grid(&table("a|b|c|d|e|f|g|h|i|j|k|l", 120, &mut line))));
    assert!(many.cut_short && many.cells.iter().all(|cell| !cell.candidates.is_empty()));
    assert!(!answer(asking(grid(SORBETS))).cut_short);
}
