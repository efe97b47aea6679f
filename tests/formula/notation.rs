use serde_json::json;
use smart_format::{
    formula::{Anchor, Expr, Function, Reference, parse, parse_areas, references_in},
    sheet::{Area, Cell, Grid},
};

use crate::{common, formula};

fn spelled(expr: &Expr) -> String {
    expr.formula(&Grid::default(), Cell::default())
}

fn refusal(text: &str) -> String {
    parse(text, &Grid::default(), Cell::default()).unwrap_err().to_string()
}

#[test]
fn prints_only_the_brackets_that_matter() {
    for (text, wanted) in [
        ("= ( (a1+b$2) * ($c3) )", "=(A1+B$2)*$C3"),
        ("(1-2)-(3-4)", "=1-2-(3-4)"),
        ("-(A1^2)+(-A1)^2", "=-(A1^2)+-A1^2"),
        ("if(a1 <> \"say \"\"hi\"\"\", , true())", "=IF(A1<>\"say \"\"hi\"\"\",,TRUE)"),
        ("SUM($A:$B,3:4)*5%", "=SUM($A:$B,3:4)*0.05"),
        ("_xlfn.STDEV.S('Data'!A1:A9)+LOG10(1)", "=STDEV(Data!A1:A9)+LOG10(1)"),
        ("'Bob''s list'!A1+'Q1'!A1+'2024'!A1+'R'!A1", "='Bob''s list'!A1+'Q1'!A1+'2024'!A1+'R'!A1"),
    ] {
        assert_eq!(spelled(&formula(text)), wanted);
    }
}

#[test]
fn addresses_count_from_the_grids_origin() {
    let grid: Grid = common::request(json!({ "values": [[1, 2], [3, 4]], "origin": { "row": 4, "column": 2 } }));
    let (first, at) = (Cell::new(0, 0), Cell::new(1, 1));
    let running = Reference::new(first, at, Anchor::Row).to(Reference::offset(0, -1));
    let total = Function::Sum.of([running.clone()]) / Reference::fixed(first) + Reference::in_row(0);
    assert_eq!(total.formula(&grid, at), "=SUM(C$5:C6)/$C$5+$C6");
    assert_eq!(running.area(&grid, at), Some(Area::new(first, Cell::new(1, 0))));
    assert_eq!(Reference::offset(-1, 0).area(&grid, first), None);
}

#[test]
fn splits_text_that_is_too_long_for_one_constant() {
    let (most, rest) = ("x".repeat(255), "x".repeat(45));
    assert_eq!(spelled(&(Expr::text(&"x".repeat(300)) * 2)), format!("=(\"{most}\"&\"{rest}\")*2"));
}

#[test]
fn people_see_names_where_excel_sees_their_meaning() {
    let starts = formula("LEFT($B1,2)=\"GW\"").named("TextStartsWith", ["GW".into()]);
    let test = Expr::all([starts, !formula("C1>5")]);
    let name = |reference: &Reference| (*reference == Reference::offset(0, 2)).then(|| "Cost".to_owned());
    assert_eq!(test.readable(&Grid::default(), Cell::default(), name), "AND(TextStartsWith(\"GW\"), NOT(Cost > 5))");
    assert_eq!(spelled(&test), "=AND(LEFT($B1,2)=\"GW\",NOT(C1>5))");
}

#[test]
fn a_refusal_names_its_cause() {
    assert!(refusal("XLOOKUP(1,A:A,B:B)").contains("the function XLOOKUP is not known"));
    assert!(refusal("Rate*2").contains("\"Rate\" is not known"));
    assert!(refusal("MID(A1,2)").contains("MID does not take 2 arguments"));
    assert!(refusal("(1+").contains("ends too soon"));
    assert!(refusal("A1:B2 B1:C3").contains("missing"));
    assert!(refusal("XFE1").contains("not known"));
    assert!(refusal(&"(".repeat(100)).contains("levels of nesting"));
    assert!(refusal(&"1+".repeat(5000)).contains("characters in a formula"));
    assert!(refusal(&"1+".repeat(4000)).contains("operators in a row"));
    assert!(refusal(&format!("{}A1", "-".repeat(4000))).contains("operators in a row"));
}

#[test]
fn finds_the_references_of_a_formula_that_it_cannot_evaluate() {
    let (grid, at) = (&Grid::default(), Cell::new(4, 4));
    let found = references_in("=XLOOKUP(A2,'My data'!$B:$B,Sales[Q1],\"C3\")+ATAN2(D1#,Rate)", grid, at);
    assert_eq!(found.iter().map(|found| found.address(grid, at)).collect::<Vec<_>>(), ["A2", "'My data'!$B:$B", "D1"]);
}

#[test]
fn reads_lists_of_areas() {
    let areas = parse_areas("Sheet1!$B$2:$B$9,d2 F:F").unwrap();
    assert_eq!(areas.iter().map(Area::to_string).collect::<Vec<_>>(), ["B2:B9", "D2", "F1:F1048576"]);
    assert!(parse_areas("").is_err() && parse_areas("B2:").is_err());
}
