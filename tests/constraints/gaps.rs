use smart_format::{
    constraints::{Claim, discover},
    sheet::{Cell, Grid, find_tables},
};

use crate::{X, Y, Z, common, computed};

/// The likely formulas that reach the cell, once it is emptied and unknown.
fn reaching(sheet: &str, cell: Cell) -> Vec<String> {
    let mut json = common::grid(sheet);
    json["values"][cell.row][cell.column] = serde_json::Value::Null;
    let grid: Grid = common::request(json);
    let relations = discover(&grid, &find_tables(&grid), &[cell]).relations.into_iter();
    let likely = relations
        .filter(|found| !found.rival && found.probability > 0.9 && matches!(found.claim, Claim::Formula { .. }));
    likely.map(|found| format!("{} {} with {} exceptions", found.area, found.text, found.exceptions.len())).collect()
}

#[test]
fn a_formula_reaches_over_an_unknown_result_or_input() {
    for cell in [Cell::new(1, 4), Cell::new(6, 4), Cell::new(12, 4), Cell::new(6, 2), Cell::new(12, 1)] {
        assert_eq!(reaching(&computed(|n| X[n] + Y[n] + Z[n]), cell), ["E2:E13 Out = SUM(X:Z) with 0 exceptions"]);
    }
}

#[test]
fn an_unknown_in_a_column_does_not_excuse_every_group_that_differs() {
    let lines = (0..40).map(|n| {
        format!(
            "\n{}|{}|{}",
            ["a", "b", "c"][n % 3],
            u8::from(X[n % 12] > 300.0),
            u8::from(n % 3 != 0 || Y[n * 5 % 11] > 60.0)
        )
    });
    let found = reaching(&format!("Group|Flag|Other{}", lines.collect::<String>()), Cell::new(20, 1));
    assert!(found.iter().all(|text| !text.contains("IFS")), "{found:?}");
}
