//! Sheets as people really keep them. `learn` checks each formula against the mess as well.

use serde_json::json;

use crate::{check, common::grid, learn};

#[test]
fn titles_blank_rows_totals_and_notes_stay_plain() {
    let sheet = "Sales by town\nTown|Sales\nAyr|120\n*Ely|640\nRye|480\nSubtotal|1240\n|\n*Ryde|530\nBude|310\n.Looe|720\nDeal|495\nSubtotal|2055\nTotal|3295\n|\nFigures are before tax";
    let (request, wanted) = crate::marked(sheet, 1);
    let best = &learn(request).suggestions[0];
    assert_eq!((best.range.as_str(), &best.rules[0].rows), ("B3:B11", &wanted));
}

#[test]
fn stray_spaces_and_case_are_the_same_value() {
    let formula = check("Job\nFit\n*Haul\nFix\n.' haul \nFit\n.HAUL\nFix", 0, "Job is Haul");
    assert_eq!(formula, r#"=TRIM($A2)="Haul""#);
}

#[test]
fn numbers_and_dates_stored_as_text_count() {
    let formula = check("Change\n'4,5\n*'-2,5\n7\n*-1\n'0,5\n.'-1.200,5\nn/a\n\n3", 0, "Change is below 0");
    assert!(formula.contains(r#"NUMBERVALUE($A2,",",".")"#), "{formula}");
    for [soon, past, yesterday, today, old] in [
        ["20/03/2024", "1/2/2024", "12/03/2024", "13/03/2024", "30/12/2023"],
        ["Mar 20, 2024", "Feb 1, 2024", "March 12, 2024", "Mar 13, 2024", "Dec 30, 2023"],
    ] {
        check(
            &format!("Due\n'{soon}\n*'{past}\n'{today}\n*'{yesterday}\n2024-04-02\n.'{old}"),
            0,
            "Due is before today",
        );
    }
}

#[test]
fn text_is_not_above_a_number_and_an_error_spoils_no_average() {
    let sheet = "Size\n*1370\n1320\nlots\n*1335\n#N/A\n1120\n*1540\n1310\n1250\n.1410\n1290\n.1329";
    check(sheet, 0, "Size is above the average");
}

#[test]
fn quotes_and_wildcards_are_literal() {
    assert_eq!(check("Pipe\n6\n2\"x\n*2\"*\n2\"x\n*2\"*\nnone\n.2\"*", 0, "Pipe is “2\"*”"), r#"=TRIM($A2)="2""*""#);
    let formula =
        check("Note\nfine\n*is it due? ask\nall paid\n*who? me\nsent on\n.why? no\nok then", 0, "Note contains “?”");
    assert!(formula.contains(r#"SEARCH("~?""#), "{formula}");
}

#[test]
fn a_table_may_run_across() {
    let sheet = grid("Item|Nut|Bolt|Pin|Cog|Rod|Cap\nSize|S|L|S|L|M|L\nQty|4|7|1|8|3|5");
    let request =
        json!({ "grid": sheet, "across": true, "column": 1, "examples": [{ "row": 2, "format": { "bold": true } }] });
    let best = &learn(request).suggestions[0];
    assert_eq!((best.range.as_str(), best.rules[0].formula.as_str()), ("B2:G2", r#"=B$2="L""#));
}

#[test]
fn an_example_in_the_first_row_makes_it_a_record() {
    check("*Haul\nFit\nFix\n.haul\nFit", 0, "Column A is Haul");
}

#[test]
fn where_a_table_runs_across_its_records_are_called_columns() {
    let sheet = grid("Item|Nut|Bolt|Pin|Cog|Rod|Cap|Key|Hub|Peg|Bar\nQty|4|7|1|8|9|5|2|3|6|4");
    let examples = [1, 3, 5, 7].map(|row| json!({ "row": row, "format": { "bold": true } }));
    let answer = learn(json!({ "grid": sheet, "across": true, "column": 0, "examples": examples }));
    assert_eq!(answer.suggestions[0].sentence, "The column is one of columns 1, 3, 5 and so on");
}
