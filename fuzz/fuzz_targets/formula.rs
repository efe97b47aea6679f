//! Any text is refused or parsed. What is parsed prints stably, evaluates, and keeps its colours when simplified.

#![no_main]

use libfuzzer_sys::fuzz_target;
use smart_format::{
    formula::{Evaluator, Expr, parse, parse_areas, references_in},
    sheet::{Area, Cell, Format, Grid, Value},
    simplify::{SheetRule, SimplifyRequest, simplify_rules},
};

const CELLS: Area = Area { first: Cell::new(0, 0), last: Cell::new(2, 2) };

fn sheet() -> Grid {
    let rows = [
        [1.into(), "a".into(), Value::Empty],
        ["5".into(), true.into(), (-2.5).into()],
        ["#N/A".into(), Value::text(""), 0.into()],
    ];
    Grid::from_rows(rows.map(Vec::from).into()).unwrap()
}

fn colours(test: &Expr, grid: &Grid) -> Vec<bool> {
    let evaluator = Evaluator::new(grid).with_today(Some(45_000.0));
    CELLS.cells().map(|cell| evaluator.holds(test, cell)).collect()
}

fuzz_target!(|text: &str| {
    let (grid, at) = (sheet(), CELLS.first);
    let _ = parse_areas(text);
    let references = references_in(text, &grid, at);
    let Ok(test) = parse(text, &grid, at) else { return };
    assert!(test.references().eq(&references));

    let printed = test.formula(&grid, at);
    match parse(&printed, &grid, at) {
        Ok(again) => assert_eq!(again.formula(&grid, at), printed),
        // Spelling out `%` and long constants can pass a limit.
        Err(error) => assert!(matches!(error, smart_format::Error::OverLimit { .. }), "{printed}: {error}"),
    }

    // Arrays of whole columns are right but slow, and would take most of the fuzzer's time.
    let areas = CELLS.cells().flat_map(|cell| references.iter().map(move |reference| (reference, cell)));
    if areas.map(|(reference, cell)| reference.sheet_area(&grid, cell)).any(|area| area.height().max(area.width()) > 50)
    {
        return;
    }
    let rule = SheetRule {
        range: CELLS.to_string(),
        formula: Some(text.to_owned()),
        format: Format::filled("#FF0000"),
        stop_if_true: false,
    };
    let answer = simplify_rules(&SimplifyRequest { grid: grid.clone(), rules: vec![rule], today: None }).unwrap();
    let shorter = answer.rules.first().map_or("FALSE", |rule| rule.formula.as_deref().unwrap());
    assert_eq!(colours(&parse(shorter, &grid, at).unwrap(), &grid), colours(&test, &grid), "{shorter}");
});
