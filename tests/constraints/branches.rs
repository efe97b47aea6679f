use crate::{NAMES, X, Y, computed, find, formulas, table, templates};

fn marks(rows: usize, verdict: impl Fn(usize) -> &'static str) -> String {
    let lines = (0..rows).map(|n| (n * 37 + n * n * 11) % 101).map(|mark| format!("\n{mark}|{}", verdict(mark)));
    "Mark|Result".to_owned() + &lines.collect::<String>()
}

fn grade(mark: usize) -> &'static str {
    ["C", "C", "C", "C", "B", "B", "B", "A", "A", "A", "A"][mark / 10]
}

templates! {
    flag: marks(30, |mark| if mark >= 50 { "Pass" } else { "Fail" }) => r#"if B2:B31 =IF(A2>=50,"Pass","Fail")"#;
    floor_at_zero: computed(|n| (X[n] - Y[n]).max(0.0)) => "cap E2:E13 =MAX(B2-C2,0)";
    formula_for_each_label: table("Way|Amount|Signed", |n| if Y[n] > 50.0 { format!("In|{0}|{0}", X[n]) } else { format!("Out|{0}|-{0}", X[n]) })
        => r#"if C2:C13 =IF(A2="In",B2,-B2)"#;
    label_carried_down: table("Group|Every row", |n| format!("{}|{}", if n % 3 == 0 { NAMES[n] } else { "" }, NAMES[n - n % 3]))
        => r#"carry-down B2:B13 =IF(A2="",B1,A2)"#;
    division_by_zero: table("A|B|Out", |n| if n == 5 { "7|0|0".into() } else { format!("{}|{}|{}", X[n], Y[n], X[n] / Y[n]) })
        => "ratio C2:C13 =IFERROR(A2/B2,0)";
}

#[test]
fn bands_have_round_bounds_and_hold_on_rows_that_were_not_sampled() {
    let found = find(&marks(2000, grade));
    let bands = formulas(&found).concat();
    assert!(bands.starts_with("bands B2:B2001") && bands.contains("40") && bands.contains("70"), "{bands}");
    assert!(found[0].exceptions.is_empty());
}

#[test]
fn two_sorted_columns_are_no_flag() {
    let sheet = table("Mark|Team", |n| format!("{}|{}", n * n + 3, if n < 6 { "Red" } else { "Blue" }));
    assert!(!formulas(&find(&sheet)).concat().contains("IF("));
}

#[test]
fn items_with_a_price_each_are_no_bands_of_price() {
    let items = ["Desk|240", "Lamp|32.5", "Chair|85", "Cabinet|150"];
    let lines = (0..60).map(|n| format!("\n{}", items[n * 37 % 11 % 4]));
    let found = find(&lines.fold("Item|Price".to_owned(), |sheet, line| sheet + &line));
    assert!(found.iter().all(|it| !(it.range.starts_with('A') && it.formula.is_some())), "{found:?}");
    assert!(found.iter().any(|it| it.range.starts_with('B')), "{found:?}");
}
