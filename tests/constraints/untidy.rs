use serde_json::{Value as Json, json};

use crate::{NAMES, X, Y, Z, common::grid, computed, find, find_in, formulas, table};

/// The same formulas are told in the same words, and none has an exception.
#[track_caller]
fn check(clean: &str, spoil: impl Fn(usize, usize, &Json) -> Option<Json>) {
    let mut untidy = grid(clean);
    for (row, cells) in untidy["values"].as_array_mut().unwrap().iter_mut().enumerate().skip(1) {
        for (column, cell) in cells.as_array_mut().unwrap().iter_mut().enumerate() {
            *cell = spoil(row, column, cell).unwrap_or(cell.clone());
        }
    }
    let told = |grid| {
        let found = find_in(grid).into_iter().filter(|found| found.formula.is_some());
        found.map(|found| (found.range, found.text, found.exceptions.len())).collect::<Vec<_>>()
    };
    assert!(!told(grid(clean)).is_empty());
    assert_eq!(told(untidy), told(grid(clean)));
}

fn as_text(row: usize, column: usize, cell: &Json) -> Option<Json> {
    (cell.is_number() && (row + column).is_multiple_of(3)).then(|| json!(cell.to_string()))
}

fn spaced(row: usize, _: usize, cell: &Json) -> Option<Json> {
    cell.as_str().filter(|_| row % 3 == 2).map(|text| json!(format!(" {} ", text.to_uppercase())))
}

fn with_totals_by_name() -> String {
    let totals = (0..4)
        .map(|name| format!("\n{}|{}", NAMES[name], (0..12).filter(|n| n % 4 == name).map(|n| X[n]).sum::<f64>()));
    table("Name|Amount", |n| format!("{}|{}", NAMES[n % 4], X[n])) + "\n\n\nWho|Total" + &totals.collect::<String>()
}

#[test]
fn numbers_stored_as_text() {
    check(&computed(|n| X[n] + Y[n] + Z[n]), as_text);
    check(&computed(|n| Y[n] * Z[n]), as_text);
    check(&with_totals_by_name(), as_text);
}

#[test]
fn stray_spaces_and_letter_case() {
    check(&with_totals_by_name(), spaced);
    let looked_up = table("Name|Rate", |n| format!("{}|{}", NAMES[Y[n] as usize % 4], Z[Y[n] as usize % 4]));
    check(&(looked_up + "\n\n\nWho|Pay\nAda|7.25\nBruno|3.5\nChen|9.75\nDara|1.2"), spaced);
}

#[test]
fn a_title_a_blank_row_and_a_note() {
    let sheet = computed(|n| Y[n] * Z[n]).replace("\nGus", "\n\nGus");
    let found = find(&format!("Price list\n{sheet}\n\nSource: our own books"));
    assert_eq!((formulas(&found), &*found[0].text), (vec!["product E3:E15 =C3*D3".to_owned()], "Out = Y * Z"));
}

#[test]
fn addresses_follow_the_origin() {
    let mut moved = grid(&computed(|n| Y[n] * Z[n]));
    moved["origin"] = json!({ "row": 9, "column": 2 });
    assert_eq!(formulas(&find_in(moved)), ["product G11:G22 =E11*F11"]);
}
