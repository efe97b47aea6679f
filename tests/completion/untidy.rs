//! A sheet as people keep it gives the answer of the clean one.

use crate::{dice, firsts, table};

/// Orders with a series, a label that follows from another, a formula and a number that can only be estimated.
fn orders(mut line: impl FnMut(usize, [String; 6]) -> String) -> String {
    let towns = [("Acme", "Leeds"), ("Brill", "Zürich"), ("Cobb", "Αθήνα")];
    let mut roll = dice(1);
    let sheet = table("Day | Customer | Town | Price | Qty | Cost", 21, |row| {
        let ((customer, town), price, quantity) = (towns[roll(3) as usize], 10 + roll(90), 1 + roll(9));
        let [price, quantity, cost] = [price, quantity, price * quantity].map(|number| number.to_string());
        line(row, [format!("2024-03-{:02}", row + 1), customer.into(), town.into(), price, quantity, cost])
    });
    format!("{sheet}\n? | Brill | ? | 25 | 4 | ?\n2024-03-23 | Acme | Leeds | ? | 3 | ?")
}

fn clean() -> String {
    orders(|_, cells| cells.join("|"))
}

#[track_caller]
fn check_same(untidy: &str) {
    let values = |sheet: &str| firsts(sheet).into_iter().map(|first| (first.value, first.interval)).collect::<Vec<_>>();
    let expected = values(&clean());
    assert_eq!(expected[1].0, "Zürich".into());
    assert_eq!(values(untidy), expected);
}

#[test]
fn titles_and_notes_change_nothing() {
    check_same(&format!("Orders for March\n{}\n|\nPrices include tax", clean()));
    check_same(&format!("Orders for March\n|\n{}", clean()));
}

#[test]
fn a_missing_header_changes_nothing() {
    check_same(clean().split_once('\n').unwrap().1);
}

#[test]
fn a_row_of_errors_changes_nothing() {
    let errors = |cells: usize| format!("\n{}", vec!["#N/A"; cells].join("|"));
    check_same(&orders(|row, cells| cells.join("|") + &if row == 7 { errors(cells.len()) } else { String::new() }));
}

#[test]
fn blank_rows_change_nothing() {
    check_same(&orders(|row, cells| cells.join("|") + if row % 8 == 7 { "\n|" } else { "" }));
}

#[test]
fn stray_spaces_and_mixed_case_change_nothing() {
    check_same(&orders(|row, mut cells| {
        if row % 5 == 2 {
            cells[1] = format!("' {}", cells[1].to_uppercase());
            cells[2] = format!("'{}  ", cells[2].to_lowercase());
        }
        cells.join("|")
    }));
}

#[test]
fn numbers_and_dates_stored_as_text_change_nothing() {
    check_same(&orders(|row, cells| cells.map(|cell| if row % 3 == 0 { format!("'{cell}") } else { cell }).join("|")));
}

#[test]
fn an_error_is_never_offered() {
    let sheet =
        table("Key | Found", 12, |row| format!("{} | {}", row * row, if row % 4 == 0 { "yes" } else { "#N/A" }));
    assert_eq!(firsts(&format!("{sheet}\n200 | ?"))[0].display, "yes");
}

#[test]
fn a_total_that_leaves_the_target_out_does_not_make_it_zero() {
    let (mut roll, mut sums) = (dice(2), [0; 3]);
    let sheet = table("Shop | Jan | Feb | Mar", 12, |row| {
        let sales = [(); 3].map(|()| 200 + roll(300));
        (0..3).for_each(|month| sums[month] += sales[month]);
        format!("shop {row} | {} | {} | {}", sales[0], sales[1], sales[2])
    }) + "\nlast | 310 | ? | 420";
    let totals = format!("{sheet}\nTotal | {} | {} | {}", sums[0] + 310, sums[1], sums[2] + 420);
    assert_eq!(firsts(&totals)[0].value, firsts(&sheet)[0].value);
}

#[test]
fn a_balance_carries_over_a_blank_row() {
    let (mut roll, mut balance, mut wanted) = (dice(3), 1000, 0);
    let sheet = table("Entry | In | Balance", 14, |row| {
        let amount = 100 + roll(800);
        balance += amount;
        wanted = balance;
        if row == 13 { format!("|\nlast | {amount} | ?") } else { format!("entry {row} | {amount} | {balance}") }
    });
    let first = &crate::check(&sheet, &[&wanted.to_string()])[0];
    assert_eq!(first.formula.as_deref(), Some("=C14+B16"));
}
