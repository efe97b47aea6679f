//! Reading the fields of text files.

#![allow(clippy::unwrap_used, reason = "a refusal should fail its test")]

use serde_json::{Value as Json, json};
use smart_format::import::{DoubtKind, ImportAnswer, ImportRequest, import_fields};

/// Lines are parted by ` / ` and fields by `|`.
fn request(text: &str) -> ImportRequest {
    let fields = text.split(" / ").map(|line| line.split('|').map(String::from).collect()).collect();
    ImportRequest { fields, ..ImportRequest::default() }
}

fn last_column(answer: &ImportAnswer) -> Json {
    json!(answer.values.iter().map(|row| row.last()).collect::<Vec<_>>())
}

#[track_caller]
fn check(text: &str, expected: Json) {
    let answer = import_fields(&request(text)).unwrap();
    assert_eq!((last_column(&answer), answer.doubts), (expected, vec![]));
}

#[test]
fn numbers_are_read_in_their_columns_spelling() {
    check("Price / 1.234,5 / 1.234 / -7", json!(["Price", 1234.5, 1234.0, -7.0]));
    check("Price / 1,234.5 / 1.234 /  (7) ", json!(["Price", 1234.5, 1.234, -7.0]));
}

#[test]
fn another_column_settles_the_spelling() {
    check("0,5|1,234", json!([1.234]));
    check("31/01/2024|01/02/2024", json!([45323.0]));
    check("01/31/2024|01/02/2024", json!([45293.0]));
}

#[test]
fn a_column_keeps_its_own_spelling_whatever_the_others_use() {
    check("31/01/2024|01/31/2024 / 30/01/2024|01/02/2024", json!([45322.0, 45293.0]));
}

#[test]
fn dates_and_times_have_many_spellings() {
    check("2024-02-01 / 1 Feb 2024 / February 1, 2024 / 2024-02-01 12:00", json!([45323.0, 45323.0, 45323.0, 45323.5]));
    check("06:00 / 6:00 PM", json!([0.25, 0.75]));
}

#[test]
fn spellings_that_only_files_have_are_read_too() {
    check("１２３４．５ / 7.25- / +3", json!([1234.5, -7.25, 3.0]));
    let days = "1. März 2024 / 1er mars 2024 / 1 de marzo de 2024 / Friday, March 1st, 2024 / 2024年3月1日";
    check(&format!("{days} / 2024-03-01T00:00:00Z"), json!([45352.0; 6].as_slice()));
}

#[test]
fn what_only_resembles_those_spellings_stays_as_typed() {
    let texts = ["+4930123456", "+44 123 456", "3rd", "Mon 5", "5 de", "12-3-", "Ａ１", "2024-03-01T10:00+02:00"];
    check(&texts.join(" / "), json!(texts));
}

#[test]
fn codes_stay_text_and_so_do_their_neighbours() {
    check("Zip / 02134 / 90210", json!(["Zip", "02134", "90210"]));
    check("4111111111111111 / 12", json!(["4111111111111111", "12"]));
    check("1.9.2 / 1.10", json!(["1.9.2", "1.10"]));
}

#[test]
fn one_code_in_a_title_leaves_the_amounts_below_it_numbers() {
    let answer = import_fields(&request(&format!("Report|00123{}", " / a|25".repeat(20)))).unwrap();
    assert_eq!((&last_column(&answer)[0], &last_column(&answer)[20]), (&json!("00123"), &json!(25.0)));
}

#[test]
fn other_fields_are_text_or_truth() {
    check("=1+1 /  <b> / true / FALSE /  / 31/02/2024", json!(["=1+1", "<b>", true, false, null, "31/02/2024"]));
}

#[test]
fn formats_show_what_was_typed() {
    let answer = import_fields(&request("12.5%|$1,200.50|3,20 €|1.50|1.5 / 7%|$3|4,00 €|2.25|2.25")).unwrap();
    assert_eq!(json!(answer.number_formats[1]), json!(["0.0%", "\"$\"#,##0.00", "#,##0.00 \"€\"", "0.00", null]));
    assert_eq!(json!(answer.values[1]), json!([0.07, 3.0, 4.0, 2.25, 2.25]));
}

#[test]
fn what_cannot_be_told_is_asked_and_then_read_as_answered() {
    let unsure = request("Due|Size / 01/02/2024|1,234");
    let answer = import_fields(&unsure).unwrap();
    let doubts: Vec<_> = answer.doubts.iter().map(|doubt| (doubt.kind, &*doubt.cell, &*doubt.text)).collect();
    assert_eq!(doubts, [(DoubtKind::DayFirst, "A2", "01/02/2024"), (DoubtKind::DecimalComma, "B2", "1,234")]);
    assert_eq!(json!(answer.values[1]), json!(["01/02/2024", "1,234"]));

    let answer = import_fields(&ImportRequest { day_first: Some(false), decimal_comma: Some(true), ..unsure }).unwrap();
    assert_eq!((json!(answer.values[1]), answer.doubts), (json!([45293.0, 1.234]), vec![]));
}

#[test]
fn a_column_that_mixes_both_orders_is_asked_about() {
    let answer = import_fields(&request("13/01/2024 / 14/01/2024 / 01/15/2024 / 01/02/2024")).unwrap();
    assert_eq!(last_column(&answer), json!([45304.0, 45305.0, 45306.0, "01/02/2024"]));
    assert_eq!(answer.doubts[0].cell, "A4");
}

#[test]
fn a_comma_separated_file_has_decimal_points() {
    let answer = import_fields(&ImportRequest { comma_separated: true, ..request("1.234") }).unwrap();
    assert_eq!(last_column(&answer), json!([1.234]));
}

#[test]
fn a_field_longer_than_any_cell_is_refused() {
    let error = import_fields(&request(&"x".repeat(40_000))).unwrap_err();
    assert!(error.to_string().contains("characters in one cell"), "{error}");
}
