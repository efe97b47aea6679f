use serde_json::json;

use crate::{common, rules, simplify};

const SHEET: &str = "
    Name | Stock | Sold | Status | Code |  | 4
    Ann  | 3     | 9    | Done   | '5   |  | On
    Bob  | 8     | 2    | Open   | '7
    Cy   | 4     |      | Done   | '5
    Di   | 9     | 1    | Open   | '10
    Ed   | 7     | 6    | Open   | '5
";

fn offers(lines: &str) -> Vec<(usize, String, String)> {
    let answer = simplify(common::request(common::grid(SHEET)), rules(lines));
    answer.repairs.into_iter().map(|repair| (repair.rule, repair.formula, repair.reason)).collect()
}

/// Each line is `range | formula`, and after ` -> ` its repair, where it has one.
fn check(cases: &str) {
    let cases = cases.lines().map(str::trim).filter(|line| !line.is_empty());
    let results = cases.map(|line| line.split_once(" -> ").unwrap_or((line, ""))).map(|(rule, wanted)| {
        (rule, offers(&format!("{rule} | red")).pop().map(|offer| offer.1).unwrap_or_default(), wanted)
    });
    let wrong: Vec<_> = results.filter(|(_, found, wanted)| found != wanted).collect();
    assert!(wrong.is_empty(), "rule, found, wanted: {wrong:#?}");
}

#[test]
fn a_number_in_quotes_is_offered_bare_and_never_applied() {
    let mistaken = "B2:B6 | =B2<\"5\" | red";
    let reason = "\"5\" is in quotes, so the cells are compared with text and not with a number.";
    assert_eq!(offers(mistaken), [(0, "=B2<5".to_owned(), reason.to_owned())]);
    assert_eq!(simplify(common::request(common::grid(SHEET)), rules(mistaken)).rules, rules(mistaken));
    check(
        r#"
        A2:A6 | ="8"=$B2 -> =8=$B2
        A2:A6 | =LEN(A2)="2" -> =LEN(A2)=2
        B2:B6 | =B2>"2024-03-01" -> =B2>DATE(2024,3,1)
        B2:B6 | ="B2>5" -> =B2>5
        B2:B6 | =B2>"3/4/2024"
        E2:E6 | =E2="5"
        B2:B6 | =LEFT(B2)="3"
        "#,
    );
}

#[test]
fn a_reference_off_by_a_row_is_brought_back() {
    check(
        r#"
        A2:A6 | =$B1>5 -> =$B2>5
        A1:A6 | =$D2="Done" -> =$D1="Done"
        A2:A99 | =$D3="Done" -> =$D2="Done"
        A2:A6 | =AND($B3<>"",$B3>5) -> =AND($B2<>"",$B2>5)
        B3:B6 | =B3>B2
        A3:A6 | =$D2="Done"
        A2:A6 | =A3=""
        "#,
    );
    let found = offers("A2:A4 | =B2>5 | red \n A5 | =B4>5 | red \n A6 | =B6>5 | red");
    assert_eq!(
        found,
        [(1, "=B5>5".to_owned(), "Each cell is coloured by the row above it, and not by its own row.".to_owned())]
    );
}

#[test]
fn wrong_anchors_are_mended() {
    check(
        r#"
        A2:A6 | =$B$2>5 -> =$B2>5
        B2:B6 | =B2>G1 -> =B2>$G$1
        B2:B6 | =B2>AVERAGE(B2:B6) -> =B2>AVERAGE($B$2:$B$6)
        A2:E6 | =D2="Done" -> =$D2="Done"
        B2:C3 | =B2=MIN(B2:C2) -> =B2=MIN($B2:$C2)
        B2:B6 | =B2>$B$2
        B2:B6 | =AND($G$2="On",B2>$G$1)
        B2:B6 | =B2=MAX(B$2:B2)
        B4:B6 | =B4>AVERAGE(B2:B4)
        A2:B6 | =D2="Done"
        "#,
    );
}

#[test]
fn blanks_that_count_as_zero_are_guarded() {
    check(
        r#"
        C2:C6 | =C2<5 -> =AND(C2<>"",C2<5)
        B2:B99 | =B2<5 -> =AND(B2<>"",B2<5)
        A2:A6 | =OR($D2="Done",$C2=0)
        A2:A6 | =OR($D2="Open",$C2=0) -> =OR($D2="Open",AND($C2<>"",$C2=0))
        C2:C6 | =C2<"5" -> =AND(C2<>"",C2<5)
        B2:B6 | =B2<5
        C2:C6 | =C2>5
        C2:C6 | =OR(C2="",C2<5)
        C2:C6 | =AND(ISNUMBER(C2),C2<5)
        "#,
    );
}

#[test]
fn evidence_is_read_at_the_grids_origin() {
    let grid = json!({ "values": [[3, 5], [null], [9], [1]], "origin": { "row": 9, "column": 2 } });
    let answer = simplify(common::request(grid), rules("C10:C13 | =C10<$D$10 | red"));
    assert_eq!(answer.repairs[0].formula, "=AND(C10<>\"\",C10<$D$10)");
    assert!(answer.repairs[0].reason.contains("C11"));
}

#[test]
fn a_formula_too_heavy_to_evaluate_gets_no_offer() {
    let heavy = rules("C2:C6 | =C2<SUMPRODUCT(LEN(REPT(A:A&\"x\",30000))) | red");
    let answer = simplify(common::request(common::grid(SHEET)), heavy.clone());
    assert_eq!((answer.rules, answer.repairs.len(), answer.cut_short), (heavy, 0, true));
}
