use smart_format::{
    formula::{Evaluator, parse},
    sheet::{Cell, Grid, Value},
};

use crate::{X, Y, Z, common, computed, find, formulas};

/// Each exception's row, with the value expected there.
fn typos(sheet: &str) -> Vec<(usize, Option<Value>)> {
    find(sheet).into_iter().flat_map(|found| found.exceptions).map(|typo| (typo.row, typo.expected)).collect()
}

#[test]
fn an_overtyped_result_is_found_in_any_row() {
    for row in 0..12 {
        let sheet = computed(|n| X[n] - Y[n] + if n == row { 27.0 } else { 0.0 });
        assert_eq!(typos(&sheet), [(row + 1, Some((X[row] - Y[row]).into()))]);
    }
}

#[test]
fn the_highlighting_rule_lights_the_typo_alone() {
    let sheet = computed(|n| if n == 4 { 325.0 } else { Y[n] * Z[n] });
    let (grid, first): (Grid, _) = (common::request(common::grid(&sheet)), Cell::new(1, 4));
    let (rule, evaluator) =
        (parse(find(&sheet)[0].breaks.as_ref().unwrap(), &grid, first).unwrap(), Evaluator::new(&grid));
    assert_eq!((1..13).filter(|&row| evaluator.holds(&rule, Cell::new(row, 4))).collect::<Vec<_>>(), [5]);
}

#[test]
fn a_formula_that_often_fails_is_not_told() {
    assert!(formulas(&find(&computed(|n| if n % 3 == 1 { Z[11 - n] } else { X[n] - Y[n] }))).is_empty());
}

#[test]
fn a_total_under_a_column_of_ratios_is_no_typo() {
    let total: f64 = (0..12).map(|n| X[n] / Y[n]).sum();
    assert!(typos(&(computed(|n| X[n] / Y[n]) + &format!("\nAll|5791|852|67.2|{total}"))).is_empty());
}

#[test]
fn a_term_that_is_nearly_always_zero_is_no_typo() {
    let extra = |n| if n == 0 { 500.0 } else { 0.0 };
    let sheet =
        crate::table("Pay|Tax|Bonus|Net", |n| format!("{}|{}|{}|{}", X[n], Y[n], extra(n), X[n] - Y[n] + extra(n)));
    assert_eq!(formulas(&find(&sheet)), ["arithmetic D2:D13 =A2-B2+C2"]);
}

#[test]
fn a_number_out_of_step_in_a_series_is_a_typo() {
    let sheet = crate::table("No|Amount", |n| format!("{}|{}", if n == 6 { 70 } else { n + 1 }, X[n]));
    assert_eq!(typos(&sheet), [(7, Some(7.into()))]);
}
