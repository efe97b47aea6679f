//! What people type.

use crate::{check, dice, table};

/// One column of these cells, beside one that says nothing about it.
#[track_caller]
fn check_column(cells: &str, expected: &[&str]) -> String {
    let (cells, mut roll): (Vec<_>, _) = (cells.split(", ").collect(), dice(1));
    let sheet = table("Entry | Weight", cells.len(), |row| format!("{} | {}.5", cells[row], roll(900)));
    check(&sheet, expected).remove(0).reason
}

#[test]
fn numbers_go_on_by_their_step() {
    let reason = check_column("10, 12.5, 15, 17.5, 20, ?, ?", &["22.5", "25"]);
    assert!(reason.starts_with("It ") && reason.ends_with('.'), "{reason}");
    check_column("3, 6, 12, 24, 48, 96, ?", &["192"]);
}

#[test]
fn a_series_is_filled_in_at_its_start_and_in_its_middle() {
    check_column("?, 20, 30, 40, ?, 60, 70, 80", &["10", "50"]);
}

#[test]
fn working_days_skip_the_weekend() {
    let days = "2024-02-28, 2024-02-29, 2024-03-01, 2024-03-04, 2024-03-05, 2024-03-06, 2024-03-07, 2024-03-08, ?, ?";
    check_column(days, &["2024-03-11", "2024-03-12"]);
}

#[test]
fn month_ends_stay_month_ends() {
    check_column("2023-09-30, 2023-10-31, 2023-11-30, 2023-12-31, 2024-01-31, ?, ?", &["2024-02-29", "2024-03-31"]);
    check_column("2023-10-15, 2023-11-15, 2023-12-15, 2024-01-15, 2024-02-15, ?", &["2024-03-15"]);
}

#[test]
fn codes_count_up_and_keep_their_zeros() {
    check_column("INV-0096, INV-0097, INV-0098, INV-0099, ?, ?", &["INV-0100", "INV-0101"]);
    check_column("No. 7 of 2024, No. 8 of 2024, No. 9 of 2024, No. 10 of 2024, ?", &["No. 11 of 2024"]);
}

#[test]
fn names_of_months_and_days_come_round_in_their_spelling() {
    check_column("SEP, OCT, NOV, DEC, ?", &["JAN"]);
    check_column("February, March, April, May, ?", &["June"]);
    check_column("Thursday, Friday, Saturday, Sunday, ?", &["Monday"]);
}

#[test]
fn cycles_repeat() {
    check_column("Ann, Bo, Cy, Ann, Bo, Cy, Ann, Bo, Cy, Ann, ?, ?, ?", &["Bo", "Cy", "Ann"]);
    check_column("1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, ?", &["7"]);
}

#[test]
fn a_label_is_carried_down_its_group() {
    let mut roll = dice(2);
    let regions = ["North", "?", "?", "?", "South", "?", "?", "East", "?", "?", "?", "West", "?"];
    let sheet = table("Region | Sales", regions.len(), |row| format!("{} | {}", regions[row], roll(900)));
    check(&sheet, &["North", "North", "North", "South", "South", "East", "East", "East", "West"]);
}

#[test]
fn a_key_has_what_it_had_last_time() {
    let customers = [("Acme", "Leeds"), ("Brill", "York"), ("Cobb", "Hull"), ("Dray", "York"), ("Elm", "Bath")];
    let mut roll = dice(3);
    let sheet = table("Customer | Town | Amount", 30, |_| {
        let (customer, town) = customers[roll(5) as usize];
        format!("{customer} | {town} | {}", roll(900))
    });
    let town = check(&format!("{sheet}\nCobb | ? | 17"), &["Hull"]).remove(0);
    assert!(town.probability > 0.9 && town.reason.contains("Customer"), "{town:?}");
}

#[test]
fn text_is_built_from_other_cells_as_in_a_few_examples() {
    let people = ["Maya Okafor", "Jon Lindqvist", "Priya Nair", "Tomas Reyes", "Élise Moreau"];
    let with = |cells: [&str; 5]| table("Name | Built", 5, |row| format!("{} | {}", people[row], cells[row]));
    check(&with(["M.O.", "J.L.", "P.N.", "?", "?"]), &["T.R.", "É.M."]);
    check(&with(["Okafor, Maya", "Lindqvist, Jon", "?", "?", "?"]), &["Nair, Priya", "Reyes, Tomas", "Moreau, Élise"]);
    let addresses = ["mokafor@example.org", "jlindqvist@example.org", "pnair@example.org", "?", "emoreau@example.org"];
    check(&with(addresses), &["treyes@example.org"]);
}

#[test]
fn a_table_that_runs_across_is_completed_too() {
    check(
        "Year  | 2019 | 2020 | 2021 | 2022 | 2023 | ?
         Staff | 14   | 19   | 17   | 26   | 31   | 28
         Sites | 2    | 2    | 5    | 3    | 4    | 7",
        &["2024"],
    );
}

#[test]
fn a_column_of_text_dates_gets_one_in_its_own_spelling() {
    let days = ["26/2/2024", "27/2/2024", "28/2/2024", "29/2/2024", "1/3/2024", "2/3/2024", "?"];
    let day =
        check(&table("Day | Sold", 7, |row| format!("{} | {}", days[row], row * 37 % 11)), &["3/3/2024"]).remove(0);
    assert_eq!(day.value, "3/3/2024".into());
}
