use serde_json::json;
use smart_format::{
    formula::{Evaluator, parse},
    sheet::{Cell, Grid, Value},
};

use crate::{common, formula, sheet};

const SHEET: &str = "
    apple   | 10   | 2024-03-01 | 1 | low
    Banana  | 20   | 2024-03-04 | 5 | mid
    APPLE   | '30  |            | 9 | high
    a*e     |      | #N/A
    ' pear  | 40   | TRUE
";

/// Each line is a formula, ` -> ` and the text of its value.
fn check(cases: &str) {
    let grid = sheet(SHEET);
    let evaluator = Evaluator::new(&grid).with_today(Some(45_352.7));
    let cases = cases.lines().filter_map(|line| line.trim().split_once(" -> "));
    let results =
        cases.map(|(text, wanted)| (text, evaluator.value(&formula(text), Cell::default()).to_string(), wanted));
    let wrong: Vec<_> = results.filter(|(_, found, wanted)| found != wanted).collect();
    assert!(wrong.is_empty(), "formula, found, wanted: {wrong:#?}");
}

#[test]
fn compares_without_converting() {
    check(
        r##"
        A1=A3 -> TRUE
        B3=30 -> FALSE
        A1>1E+99 -> TRUE
        FALSE>"z" -> TRUE
        AND(B4=0,B4="",B4=FALSE,B4<5) -> TRUE
        ""=0 -> FALSE
        0.1+0.2=0.3 -> TRUE
        0.1+0.2-0.3 -> 0
        1.00000000000001>1 -> TRUE
        "É"="é" -> TRUE
        "éa"<"f" -> TRUE
        "a"<"B" -> TRUE
        C4=C4 -> #N/A
        "##,
    );
}

#[test]
fn arithmetic_converts_and_groups_as_excel_does() {
    check(
        r##"
        -2^2 -> 4
        2^3^2 -> 64
        1+2&3 -> 33
        B3+C5+B4 -> 31
        "$1,200.50"+"(5)"+"50%" -> 1196
        "2024-03-01"+"6:00 PM" -> 45352.75
        "1-Mar-24"-"3/1/2024" -> 0
        "1Mar 24"+0 -> 45352
        "2/30/2024"+0 -> #VALUE!
        ""+1 -> #VALUE!
        1/B4 -> #DIV/0!
        0^0 -> #NUM!
        1E+308*10 -> #NUM!
        B1% -> 0.1
        ROUND(2.675,2)&" "&ROUND(-0.5,0)&" "&ROUND(1250,-2) -> 2.68 -1 1300
        ROUNDUP(0.1+0.2,1)&" "&ROUNDDOWN(4.35*100,0)&" "&TRUNC(-2.7) -> 0.3 435 -2
        INT(-2.5)&" "&MOD(-3,2)&" "&MOD(3,-2) -> -3 1 -1
        CEILING(-2.5,2)&" "&CEILING(-2.5,-2)&" "&FLOOR(0.3,0.1)&" "&MROUND(10,3) -> -2 -4 0.3 9
        FLOOR(2.5,-2) -> #NUM!
        SQRT(-1) -> #NUM!
        LN(0) -> #NUM!
        "##,
    );
}

#[test]
fn only_if_and_iferror_guard_against_errors() {
    check(
        r##"
        OR(TRUE,C4) -> #N/A
        AND(FALSE,1/0) -> #DIV/0!
        IF(FALSE,C4,1) -> 1
        IF(FALSE,1) -> FALSE
        IF(TRUE,,1) -> 0
        IF(FALSE,"not ",)&"ok" -> ok
        IFERROR(C4,"none") -> none
        IFNA(1/0,1) -> #DIV/0!
        AND(A1,B1) -> TRUE
        AND(A1) -> #VALUE!
        NOT(A1) -> #VALUE!
        ISNUMBER(C4)&ISTEXT(B3)&ISBLANK(B4)&ISBLANK("")&ISODD(-3.5) -> FALSETRUETRUEFALSETRUE
        N(B3)&T(B1)&N(C5)&CHOOSE(2,"a","b") -> 01b
        "##,
    );
}

#[test]
fn aggregates_count_only_the_numbers_of_a_range() {
    check(
        r##"
        SUM(B:B)&" "&SUM(B3)&" "&SUM("30",TRUE) -> 70 0 31
        SUM(C1:C5) -> #N/A
        COUNT(B1:C5)&COUNTA(B1:C5)&COUNTBLANK(B1:B9) -> 585
        AVERAGE(A1:A5) -> #DIV/0!
        MIN(A1:A5)&" "&MAX(B1:B5)&" "&PRODUCT(D1:D5)&" "&MEDIAN(B1:B5,5) -> 0 40 45 15
        STDEV(D1:D3)&" "&LARGE(B:B,2)&" "&SMALL(B:B,1)&" "&PERCENTILE(B1:B5,0.75) -> 4 20 10 30
        RANK(40,B1:B5)&RANK(40,B1:B5,1) -> 13
        RANK(30,B1:B5) -> #N/A
        SUMPRODUCT(B1:B3,D1:D3) -> 110
        SUMPRODUCT(B1:B3*D1:D3) -> 380
        SUMPRODUCT(--(TRIM(A1:A5)="pear")) -> 1
        SUMPRODUCT(A1:A5="apple") -> 0
        SUMPRODUCT(1/COUNTIF(A1:A3,A1:A3)) -> 2
        SUMPRODUCT(B1:B3,D1:D2) -> #VALUE!
        "##,
    );
}

#[test]
fn criteria_have_operators_and_wildcards() {
    check(
        r##"
        COUNTIF(A:A,"apple")&COUNTIF(A:A,"a*e")&COUNTIF(A:A,"a~*e")&COUNTIF(A:A,"?pear*") -> 2311
        COUNTIF(B1:B5,30)&COUNTIF(B1:B5,"<>30")&COUNTIF(B1:B5,">=20")&COUNTIF(B1:B5,"*") -> 1521
        COUNTIF(B1:B9,"")&COUNTIF(B1:B9,"=")&COUNTIF(B1:B9,"<>")&COUNTIF(B1:B9,B4) -> 5540
        COUNTIF(B:B,"") -> 1048572
        COUNTIF(C1:C5,">3/2/2024")&COUNTIF(C1:C5,TRUE)&COUNTIF(C1:C5,"#N/A")&COUNTIF(A1:A3,">b") -> 1111
        SUMIF(A1:A3,"apple",D1)&" "&SUMIF(B1:B5,">10") -> 10 60
        SUMIFS(D1:D3,A1:A3,"apple",D1:D3,">1")&MAXIFS(D1:D3,A1:A3,"x")&MINIFS(D1:D3,A1:A3,"<>apple") -> 905
        AVERAGEIF(A1:A3,"x",D1:D3) -> #DIV/0!
        COUNTIFS(A1:A3,"apple",D1:D2,1) -> #VALUE!
        "##,
    );
}

#[test]
fn lookups_match_exactly_or_from_below() {
    check(
        r##"
        VLOOKUP("banana",A:B,2,FALSE)&VLOOKUP(7,D1:E3,2)&LOOKUP(99,D:D,E:E)&HLOOKUP(10,A1:B2,2,0) -> 20midhigh20
        VLOOKUP(0,D1:E3,2) -> #N/A
        VLOOKUP(1,D1:E3,3) -> #REF!
        MATCH(30,B1:B5,0) -> #N/A
        MATCH("b*",A1:A5,0)&MATCH(35,B1:B5)&INDEX(A1:E3,2,5)&INDEX(A1:E1,4) -> 22mid1
        SUM(INDEX(A1:E3,0,4)) -> 15
        ROW()&COLUMN(D9)&ROWS(A2:B5)&COLUMNS(A2:B5)&SUMPRODUCT(ROW(A1:A3)) -> 14426
        "##,
    );
}

#[test]
fn text_functions_see_general_text() {
    check(
        r##"
        LEFT(C1,3)&RIGHT(A2)&MID(A2,2,3)&LEN("😀") -> 453aana2
        LEFT(A1,-1) -> #VALUE!
        SEARCH("N?N",A2)&SEARCH("~*",A4)&FIND("a",A2,3)&SEARCH("",A1) -> 3241
        FIND("b",A2) -> #VALUE!
        TRIM("  a   b ")&PROPER("o'neil mc-2nd")&UPPER("é")&EXACT(A1,A3) -> a bO'Neil Mc-2NdÉFALSE
        SUBSTITUTE(A2,"a","o")&SUBSTITUTE(A2,"a","o",2)&REPT("-",2)&CHAR(128) -> BononoBanona--€
        REPT("ab",20000) -> #VALUE!
        NUMBERVALUE("1.234,5",",",".")&" "&NUMBERVALUE(" 5 %")&" "&VALUE("1e3") -> 1234.5 0.05 1000
        TEXT(1234.567,"$#,##0.00")&TEXT(7," 000")&TEXT(0.256," 0.0%")&TEXT(-5," 0; (0)") -> $1,234.57 007 25.6% (5)
        TEXT(12345,"0.00E+00")&TEXT(0.5," #.##")&TEXT(1500000," 0.0,,")&TEXT(A1,"0") -> 1.23E+04 .5 1.5apple
        TEXT(C1+0.55,"dddd d mmm yyyy h:mm AM/PM")&TEXT(1.5," [h]:mm") -> Friday 1 Mar 2024 1:12 PM 36:00
        "##,
    );
}

#[test]
fn dates_follow_excels_calendar() {
    check(
        r##"
        TODAY()&" "&DATE(2023,15,1)&" "&DATE(1900,2,29) -> 45352 45352 60
        YEAR(C1)&MONTH(C1)&DAY(C1)&" "&YEAR(B4)&DAY(B4) -> 202431 19000
        WEEKDAY(C1)&WEEKDAY(C1,2)&WEEKDAY(C1,3)&WEEKDAY(B4) -> 6547
        WEEKNUM(C2)&" "&WEEKNUM(DATE(2021,1,3))&" "&WEEKNUM(DATE(2021,1,3),21) -> 10 2 53
        HOUR(0.75)&" "&MINUTE(TIME(1,61,0)) -> 18 1
        DAY(EDATE(DATE(2024,1,31),1))&DAY(EOMONTH(C1,1)) -> 2930
        DATEDIF(DATE(2020,3,2),C1,"Y")&" "&DATEDIF(DATE(2020,3,2),C1,"YM") -> 3 11
        NETWORKDAYS(C1,C2)&NETWORKDAYS(C2,C1)&NETWORKDAYS(C1,C2,C2) -> 2-21
        WORKDAY(C1,1)-C1&WORKDAY(C1,1,C2)-C1&WORKDAY(C2,-1)-C2&WORKDAY(C2-1,-1)-C2 -> 34-3-3
        YEAR(-1) -> #NUM!
        "##,
    );
}

#[test]
fn reads_other_sheets_origins_and_the_1904_calendar() {
    let prices = json!({ "values": [["tea", 3]], "origin": { "row": 4, "column": 1 } });
    let grid: Grid = common::request(json!({
        "values": [["tea", 0]], "origin": { "row": 9, "column": 2 }, "date1904": true,
        "otherSheets": [{ "name": "Price list", "grid": prices }],
    }));
    let value = |text| Evaluator::new(&grid).value(&parse(text, &grid, Cell::new(0, 1)).unwrap(), Cell::new(0, 1));
    assert_eq!(value("VLOOKUP(C10,'price LIST'!$B$5:$C$5,2,FALSE)+'Price list'!C5"), 6.into());
    assert_eq!(value("YEAR($D$10)+ROW()+COUNTA(A1:C10)"), 1915.into());
    assert_eq!(value("Gone!A1"), "#REF!".into());
}

#[test]
fn supposed_values_hold_until_they_are_forgotten() {
    let grid = Grid::from_rows((1..=100).map(|n| vec![n.into()]).collect()).unwrap();
    let mut evaluator = Evaluator::new(&grid);
    let test = formula(r#"SUM(A:A)&" "&MATCH(7,A:A,0)&" "&MEDIAN(A:A)"#);
    let shown = |evaluator: &Evaluator| evaluator.value(&test, Cell::default()).to_string();
    assert_eq!(shown(&evaluator), "5050 7 50.5");
    evaluator.suppose(Cell::new(0, 0), 7.into());
    evaluator.suppose(Cell::new(150, 0), 1000.into());
    assert_eq!(shown(&evaluator), "6056 1 51");
    evaluator.forget(Cell::new(0, 0));
    assert_eq!((shown(&evaluator), evaluator.cell(Cell::new(150, 0))), ("6050 7 51".into(), &Value::from(1000)));
    evaluator.forget_all();
    assert_eq!(shown(&evaluator), "5050 7 50.5");
}
