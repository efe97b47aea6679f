//! What comes with a rule, and what is refused.

use serde_json::{Value as Json, json};
use smart_format::{
    formula::{Evaluator, parse},
    rules::{edit_rules, learn_rules},
    sheet::{Cell, Grid},
};

use crate::{common::request, learn, marked};

const MARKS: &str = "Name|Mark\nAnn|81\n*Bo|22\nCy|67\nDi|45\nEd|93\nFay|38\nGus|58\nHal|12";

fn with(mut request: Json, extra: Json) -> Json {
    extra.as_object().into_iter().flatten().for_each(|(key, value)| request[key] = value.clone());
    request
}

#[test]
fn the_cell_to_ask_about_separates_the_suggestions() {
    let answer = learn(marked(MARKS, 1).0);
    let ask = answer.ask.unwrap();
    let verdicts: Vec<bool> = answer.suggestions.iter().map(|s| s.rules[0].rows.contains(&ask)).collect();
    assert!(verdicts.contains(&true) && verdicts.contains(&false), "{verdicts:?}");
    assert!(answer.suggestions[0].confidence < 0.9);
}

#[test]
fn a_rejected_row_stays_plain() {
    let answer = learn(with(marked(MARKS, 1).0, json!({ "rejected": [4], "limit": 20 })));
    assert!(answer.suggestions.len() > 3 && answer.suggestions.iter().all(|s| !s.rules[0].rows.contains(&4)));
}

#[test]
fn examples_need_not_be_at_the_top() {
    crate::check("Job\n.Haul\nFit\n.Haul\nFix\nFit\n*Haul\nFix\n.Haul\nFit\n*Haul", 0, "Job is Haul");
}

#[test]
fn slips_in_a_painted_column_are_reported() {
    let marks: Vec<i32> = (0..40).map(|row| row * 37 % 101).collect();
    let (missed, miscoloured) = (3, 2);
    assert!(marks[missed] < 50 && marks[miscoloured] > 50);
    let line = |(row, mark): (usize, &i32)| {
        format!("\n{}{mark}", if (*mark < 50) != [missed, miscoloured].contains(&row) { "*" } else { "" })
    };
    let sheet = marks.iter().enumerate().map(line).fold("Mark".to_owned(), |text, line| text + &line);
    for painted in [true, false] {
        let best = &learn(with(marked(&sheet, 0).0, json!({ "painted": painted }))).suggestions[0];
        assert!(best.confidence > 0.5, "{}", best.confidence);
        assert_eq!(best.slips, [miscoloured + 1, missed + 1], "{}", best.sentence);
        assert_eq!(best.rules[0].rows, (1..=40).filter(|row| marks[row - 1] < 50).collect::<Vec<_>>());
    }
}

#[test]
fn paint_with_no_rule_behind_it_gets_no_confident_one() {
    let sheet = "Name|Mark\n*Ann|81\nBo|22\nCy|67\n*Di|45\nEd|93\nFay|38\n*Gus|58\nHal|12\nIda|50\nJo|84\n*Kit|17\nLou|61\nMo|43";
    let answer = learn(with(marked(sheet, 1).0, json!({ "painted": true })));
    assert!(answer.suggestions.iter().all(|s| s.confidence < 0.5), "{:?}", answer.suggestions);
}

#[test]
fn spare_rows_stop_short_of_totals_and_other_tables() {
    let range = |below: &str| {
        learn(with(marked(&format!("{MARKS}{below}"), 1).0, json!({ "spareRows": 100 }))).suggestions[0].range.clone()
    };
    assert_eq!(range(""), "B2:B109");
    assert_eq!(range("\nTotal|416"), "B2:B9");
    assert_eq!(range("\n|\n|\n|\nTown|Size\nAyr|5\nEly|7"), "B2:B11");
}

#[test]
fn a_total_that_is_typed_later_is_neither_coloured_nor_averaged() {
    let sheet = "Town|Size\n*Ayr|1370\nEly|1320\n*Rye|1335\nDeal|1120\n*Looe|1540\nBude|1310\nRyde|1250\nHove|1410\nWick|1290\nLeek|1329";
    let answer = learn(with(marked(sheet, 1).0, json!({ "spareRows": 9 })));
    let rule = &answer.suggestions.iter().find(|s| s.sentence == "Size is above the average").unwrap().rules[0];
    let later: Grid = request(marked(&format!("{sheet}\nTotal|13274"), 1).0["grid"].take());
    let (formula, evaluator) = (parse(&rule.formula, &later, Cell::new(1, 1)).unwrap(), Evaluator::new(&later));
    let coloured: Vec<usize> = (1..12).filter(|&row| evaluator.holds(&formula, Cell::new(row, 1))).collect();
    assert_eq!(coloured, [1, 3, 5, 8, 10]);
}

#[test]
fn a_rule_for_blanks_leaves_the_spare_rows_plain() {
    let request = marked("Item|Qty\nNut|4\n*Bolt|\nPin|0\n*Rod|\nCap|2", 1).0;
    let best = &learn(with(request, json!({ "spareRows": 5 }))).suggestions[0];
    assert_eq!((best.range.as_str(), &best.rules[0].rows), ("B2:B11", &vec![2, 4]));
}

#[test]
fn addresses_follow_the_origin() {
    let mut request = marked("Job\nFit\n*Haul\nFix\nHaul\nFit", 0).0;
    request["grid"]["origin"] = json!({ "row": 4, "column": 2 });
    let best = &learn(request).suggestions[0];
    assert_eq!((best.range.as_str(), best.rules[0].formula.as_str()), ("C6:C10", r#"=$C6="Haul""#));
}

#[test]
fn constants_can_be_edited() {
    let learned = marked("Change\n4\n*-2\n7\n0.5\n*-0.3\n12\n-9\n3", 0).0;
    let constants = &learn(learned.clone()).suggestions[0].rules[0].constants;
    assert_eq!((constants[0].label.as_str(), constants[0].value.as_str()), ("Change is below", "0"));
    let edit =
        |typed: &str| edit_rules(&request(json!({ "learned": learned, "suggestion": 0, "constants": [[typed]] })));
    let edited = edit(" 3,5 ").unwrap();
    assert_eq!((edited.sentence.as_str(), &edited.rules[0].rows), ("Change is below 3.5", &vec![2, 4, 5, 7, 8]));
    assert!(edit("lots").unwrap_err().to_string().contains("needs a number, not “lots”"));
}

#[test]
fn a_large_table_is_searched_on_a_sample_and_verified_on_all() {
    let mut random = fastrand::Rng::with_seed(1);
    let amounts: Vec<u32> = (0..20_000)
        .map(|row| if row > 9_000 && row % 1_000 == 7 { 5_000 + random.u32(..900) } else { random.u32(..5_000) })
        .collect();
    let values: Vec<Json> =
        [json!(["Amount"])].into_iter().chain(amounts.iter().map(|amount| json!([amount]))).collect();
    let wanted: Vec<usize> = (1..=amounts.len()).filter(|row| amounts[row - 1] >= 5_000).collect();
    let examples: Vec<Json> = wanted[..4].iter().map(|row| json!({ "row": row, "format": { "bold": true } })).collect();
    let answer = learn(json!({ "grid": { "values": values }, "column": 0, "examples": examples }));
    assert_eq!(answer.suggestions[0].rules[0].rows, wanted);
}

#[test]
fn no_suggestion_hangs_on_a_digit_that_cannot_be_seen() {
    let request = marked("Gap\n0.4\n*-0.300000000000001\n0.2\n-0.3\n0.7\n-0.1\n0.9", 0).0;
    let answer = learn(with(request, json!({ "limit": 20 })));
    assert!(answer.suggestions.iter().all(|s| s.sentence != "Gap is the lowest"));
    assert_eq!(answer.suggestions[0].rules[0].rows, [2, 4, 6]);
}

#[test]
fn bad_requests_name_their_cause() {
    let refusal = |extra| learn_rules(&request(with(marked(MARKS, 1).0, extra))).unwrap_err().to_string();
    let example = |row, fill| json!({ "row": row, "format": { "fill": fill } });
    assert!(refusal(json!({ "examples": [] })).contains("no examples"));
    assert!(refusal(json!({ "column": 7 })).contains("column 7 is outside the grid"));
    assert!(refusal(json!({ "examples": [example(99, "#FF0000")] })).contains("row 99"));
    assert!(refusal(json!({ "rejected": [2] })).contains("B3 is given two different looks"));
    assert!(refusal(json!({ "examples": [example(1, "#FF0000"), example(1, "#00FF00")] })).contains("B2 is given two"));
    assert!(refusal(json!({ "examples": [{ "row": 1, "format": {} }] })).contains("no fill"));
    let rainbow: Vec<Json> =
        (0..40).map(|n| json!({ "row": n % 9, "format": { "fill": format!("#0000{n:02X}") } })).collect();
    assert!(refusal(json!({ "examples": rainbow })).contains("too many different formats"));
}

#[test]
fn a_large_table_has_its_duplicates_found_by_two_columns_together() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut records: Vec<_> = (0..3_000).map(|row| (format!("Crew {}", row % 60), 100 + row / 60)).collect();
    random.shuffle(&mut records);
    for row in (5..1_400).step_by(23) {
        records[row + 1_500] = records[row].clone();
    }
    let is_duplicate = |row: &usize| records.iter().filter(|other| **other == records[row - 1]).count() > 1;
    let wanted: Vec<usize> = (1..=records.len()).filter(is_duplicate).collect();
    let values: Vec<Json> = [json!(["Crew", "Job"])].into_iter().chain(records.iter().map(|it| json!(it))).collect();
    let examples: Vec<Json> = wanted[..5].iter().map(|row| json!({ "row": row, "format": { "bold": true } })).collect();
    let best = &learn(json!({ "grid": { "values": values }, "column": 0, "examples": examples })).suggestions[0];
    assert_eq!((best.sentence.as_str(), &best.rules[0].rows), ("Crew with Job is a duplicate", &wanted));
}
