use serde_json::json;
use smart_format::{
    formula::{Evaluator, parse, parse_areas},
    sheet::Grid,
};

use crate::{NAMES, X, Y, common, find, find_in, table};

/// The restriction is found, and its highlighting rule is quiet. With these cells overtyped it is
/// not found, and the rule lights up.
#[track_caller]
fn check(sheet: &str, kind: &str, text: &str, changes: &[(usize, usize, serde_json::Value)]) {
    let found = find(sheet);
    let Some(constraint) = found.iter().find(|found| found.kind == kind) else { panic!("no {kind} in {found:#?}") };
    assert_eq!((&*constraint.text, &constraint.formula), (text, &None));
    let lit = |json| {
        let (grid, area): (Grid, _) = (common::request(json), parse_areas(&constraint.range).unwrap()[0]);
        let (rule, evaluator) =
            (parse(constraint.breaks.as_ref().unwrap(), &grid, area.first).unwrap(), Evaluator::new(&grid));
        area.cells().filter(|&cell| evaluator.holds(&rule, cell)).count()
    };
    let mut grid = common::grid(sheet);
    assert_eq!(lit(grid.clone()), 0);
    changes.iter().for_each(|(row, column, value)| grid["values"][row][column] = value.clone());
    assert!(lit(grid.clone()) > 0);
    assert!(find_in(grid).iter().all(|found| found.kind != kind || found.range != constraint.range));
}

#[test]
fn series() {
    let sheet = table("No|Amount", |n| format!("{}|{}", n + 101, X[n]));
    check(&sheet, "series", "No goes up by 1", &[(4, 0, json!(7)), (9, 0, json!(300))]);
}

#[test]
fn permutation() {
    let sheet = table("Seat|Name", |n| format!("{}|{}", [7, 2, 11, 4, 12, 1, 9, 5, 3, 10, 8, 6][n], NAMES[n]));
    check(&sheet, "permutation", "Seat holds each of 1 to 12 once", &[(4, 0, json!(40))]);
}

#[test]
fn ordered() {
    let sheet = table("Reading|Name", |n| format!("{}|{}", X[..=n].iter().sum::<f64>(), NAMES[n]));
    check(&sheet, "ordered", "Reading is in ascending order", &[(6, 0, json!(5))]);
}

#[test]
fn all_different() {
    let lines = (0..20).map(|n| format!("\n{} {}|{}", NAMES[n % 12], NAMES[n / 2], Y[n % 12]));
    let sheet = format!("Name|Age{}", lines.collect::<String>());
    check(&sheet, "all-different", "Name has no value twice", &[(9, 0, json!("ada ada "))]);
}

#[test]
fn foreign_key() {
    let sheet = table("Owner|Amount", |n| format!("{}|{}", NAMES[Y[n] as usize % 4], X[n]))
        + "\n\n\nStaff|Age\nAda|31\nBruno|45\nChen|28\nDara|52";
    check(
        &sheet,
        "foreign-key",
        "Every Owner is in the list at A17:A20",
        &[(3, 0, json!("Zed")), (8, 0, json!("Yan"))],
    );
}

#[test]
fn foreign_key_on_another_sheet() {
    let mut grid = common::grid(&table("Owner|Amount", |n| format!("{}|{}", NAMES[Y[n] as usize % 4], X[n])));
    grid["otherSheets"] =
        json!([{ "name": "Staff", "grid": common::grid("Name|Age\nAda|31\nBruno|45\nChen|28\nDara|52") }]);
    assert!(find_in(grid).iter().any(|found| found.text == "Every Owner is in the list at Staff!A2:A5"));
}

#[test]
fn one_column_determines_another() {
    let lines = (0..24).map(|n| (n * 7 + n / 6) % 6).map(|n| format!("\n{}|{}", NAMES[n], NAMES[11 - n]));
    let sheet = format!("Seller|Manager{}", lines.collect::<String>());
    check(&sheet, "dependency", "Each Seller has one Manager", &[(3, 1, json!("Zed")), (8, 1, json!("Yan"))]);
}

#[test]
fn exactly_one_filled() {
    let sheet = table("Debit|Credit|Name", |n| {
        if Y[n] > 50.0 { format!("{}||{}", X[n], NAMES[n]) } else { format!("|{}|{}", X[n], NAMES[n]) }
    });
    check(&sheet, "exactly-one", "Exactly one of Debit and Credit is filled", &[(1, 0, json!(5))]);
}
