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

/// A ledger whose balance is the one before, plus what came in, less what went out, with a line after its sixth record.
fn ledger(interruption: &str) -> String {
    let balance = |n: usize| 1000.0 + (0..=n).map(|k| X[k] - Y[k]).sum::<f64>();
    let after = |n| if n == 5 { interruption } else { "" };
    table("Name|In|Out|Balance", |n| format!("{}|{}|{}|{}{}", NAMES[n], X[n], Y[n], balance(n), after(n)))
}

#[test]
fn a_running_balance_reads_past_a_blank_row_a_subtotal_or_a_row_of_errors() {
    for interruption in ["\n|", "\nSubtotal|2487|409|", "\nSubtotal|2487|409|2078", "\n#N/A|#N/A|#N/A|#N/A"] {
        let found = find(&ledger(interruption));
        let balances = found.iter().filter(|found| found.kind == "running-total");
        let told = balances.map(|found| (&*found.range, found.formula.as_deref().unwrap(), found.exceptions.len()));
        let mut told = told.collect::<Vec<_>>();
        told.sort_unstable();
        assert_eq!(told[0], ("D10:D14", "=D9+B10-C10", 0), "{interruption}");
        assert_eq!((&told[1].0[..4], told[1].1, told[1].2), ("D3:D", "=D2+B3-C3", 0), "{interruption}");
        assert_eq!(told[2..], [("D9", "=D7+B9-C9", 0)], "{interruption}");
    }
}

#[test]
fn groups_too_short_to_tell_a_formula_alone_tell_it_together() {
    let subtotal = |n: usize| format!("\nSubtotal|{}|{}|{}", X[n - 1] + X[n], Y[n - 1] + Y[n], 7 * n);
    let after = |n: usize| if n % 2 == 1 && n < 11 { subtotal(n) } else { String::new() };
    let sheet = table("Name|X|Y|Out", |n| format!("{}|{}|{}|{}{}", NAMES[n], X[n], Y[n], X[n] * Y[n], after(n)));
    let products = formulas(&find(&sheet)).into_iter().filter(|line| line.starts_with("product"));
    let expected = [2, 5, 8, 11, 14, 17].map(|row| format!("product D{row}:D{} =B{row}*C{row}", row + 1));
    assert_eq!(products.collect::<Vec<_>>(), expected);
}

#[test]
fn a_date_in_a_table_that_runs_across_may_be_computed() {
    let line =
        |name: &str, cell: &dyn Fn(usize) -> String| (0..8).fold(name.to_owned(), |line, n| line + "|" + &cell(n));
    let issued = |n: usize| 45_000.0 + X[n];
    let date = |serial| smart_format::sheet::Calendar::From1900.date(serial).unwrap().to_string();
    let lines = [
        line("Issued", &|n| date(issued(n))),
        line("Days", &|n| Y[n].to_string()),
        line("Due", &|n| date(issued(n) + Y[n])),
    ];
    assert_eq!(formulas(&find(&lines.join("\n"))), ["sum B3:I3 =SUM(B1:B2)"]);
}

#[test]
fn dates_stored_as_text_are_added_to_cell_by_cell() {
    let date = |serial| smart_format::sheet::Calendar::From1900.date(serial).unwrap();
    let quote = |n: usize| if n % 4 == 3 { "'" } else { "" };
    let loan = |n: usize| format!("{}{}|{}|{}", quote(n), date(45_000.0 + X[n]), Y[n], date(45_000.0 + X[n] + Y[n]));
    let found = find(&table("Issued|Days|Due", loan));
    assert_eq!((&*found[0].range, &*found[0].text), ("C2:C13", "Due = Issued + Days"));
    assert!(found[0].formula.as_ref().unwrap().contains("DATE("), "{found:?}");
}

#[test]
fn amounts_signed_by_a_code_that_is_stored_as_text() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut line = |_| {
        let (amount, code) = (random.i32(100..900), random.u8(..5));
        let signed = match code {
            1 => amount.to_string(),
            3 => (-amount).to_string(),
            _ => String::new(),
        };
        format!("\n{amount}|{code}|{signed}")
    };
    check(&("Amount|Code|Signed".to_owned() + &(0..40).map(&mut line).collect::<String>()), |_, column, cell| {
        (column == 1).then(|| json!(cell.as_f64().unwrap().to_string()))
    });
}

#[test]
fn a_flag_that_is_stored_as_text_is_written_as_a_number() {
    let mut random = fastrand::Rng::with_seed(5);
    let lines = (0..40).map(|_| random.u8(..100)).map(|mark| format!("\n{mark}|{}", if mark >= 50 { 250 } else { 75 }));
    let sheet = "Mark|Points".to_owned() + &lines.collect::<String>();
    check(&sheet, |_, column, cell| (column == 1).then(|| json!(cell.as_f64().unwrap().to_string())));
}
