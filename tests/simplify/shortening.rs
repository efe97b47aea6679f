use smart_format::sheet::Grid;

use crate::{rule, simplify};

/// Each line is a formula, and after ` -> ` what it becomes, where it changes.
fn check(cases: &str) {
    let cases = cases.lines().map(str::trim).filter(|line| !line.is_empty());
    let results = cases.map(|line| line.split_once(" -> ").unwrap_or((line, line))).map(|(formula, wanted)| {
        let answer = simplify(Grid::default(), vec![rule(&format!("A2:B9 | {formula} | red"))]);
        (formula, answer.rules.first().map_or("dead".to_owned(), |rule| rule.formula.clone().unwrap()), wanted)
    });
    let wrong: Vec<_> = results.filter(|(_, found, wanted)| found != wanted).collect();
    assert!(wrong.is_empty(), "formula, found, wanted: {wrong:#?}");
}

#[test]
fn removes_needless_words() {
    check(
        r#"
        =IF(A2>5,TRUE,FALSE) -> =A2>5
        =IF(A2>5,0,1) -> =A2<=5
        =IF(A2>5,"yes","no")="yes" -> =A2>5
        =IF(A2="x",TRUE,IF(A2="y",TRUE,FALSE)) -> =OR(A2="x",A2="y")
        =IF(A2>5,IF(B2>5,TRUE,FALSE),FALSE) -> =AND(A2>5,B2>5)
        =NOT(NOT(A2>5))=TRUE -> =A2>5
        =NOT(ISERROR(SEARCH("no",A2,1))) -> =ISNUMBER(SEARCH("no",A2))
        =IFERROR(A2/B2>1,FALSE) -> =A2/B2>1
        =AND(AND(NOT($A2="end"),NOT($A2="")),B2="") -> =AND($A2<>"end",$A2<>"",B2="")
        =AND("On"="On",(A2>0)) -> =A2>0
        =RIGHT(A2,LEN("no"))="no" -> =RIGHT(A2,2)="no"
        =NOT(OR(A2<1,A2>9)) -> =AND(A2>=1,A2<=9)
        "#,
    );
}

#[test]
fn removes_tests_that_others_decide() {
    check(
        r#"
        =AND(A2>5,A2>3) -> =A2>5
        =OR(A2>5,A2=5) -> =A2>=5
        =OR(A2<B2,B2<A2) -> =A2<>B2
        =AND(A2>=4,A2<=4) -> =A2=4
        =OR(A2="x",A2="X","x"=A2) -> =A2="x"
        =AND(ISNUMBER(A2),A2>1,A2<9) -> =AND(A2>1,A2<9)
        =AND(A2<>"",A2="done") -> =A2="done"
        =OR(AND(A2="x",B2=1),AND(A2="x",B2=2)) -> =AND(A2="x",OR(B2=1,B2=2))
        =AND(A2>9,A2<1) -> dead
        =LEFT(#REF!,2)="GW" -> dead
        "#,
    );
}

#[test]
fn keeps_what_matters_on_blanks_text_or_errors() {
    check(
        r#"
        =AND(ISNUMBER(A2),A2>5)
        =AND(A2<>"",A2<5)
        =AND(A2=0,A2="")
        =A2=TRUE
        =OR(A2>5,AND(A2>5,B2>1))
        =IF(A2>5,TRUE,B2>5)
        =IFERROR(A2>5,TRUE)
        =NOT(ISNUMBER(A2))
        =AND(A2,TRUE)
        =OR(A2:A4="x")
        =AND(A2="ß",A2="ss")
        =(A2-B2)
        =A2 > DATE(2024, 3, 1)
        "#,
    );
}

#[test]
fn leaves_alone_what_it_cannot_parse() {
    check(
        r#"
        =IF(ISFORMULA(A2),TRUE,FALSE)
        =IF(A2>Limit,TRUE,FALSE)
        =IF(A2>5
        "#,
    );
}
