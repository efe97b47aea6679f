use proptest::prelude::*;
use serde_json::{Value as Json, json};
use smart_format::{
    formula::{Evaluator, parse, parse_areas},
    sheet::{Grid, Value},
};

use crate::{common, find_in, formulas};

fn cell() -> impl Strategy<Value = Json> {
    let odd = [
        json!(null),
        json!(""),
        json!("#N/A"),
        json!(true),
        json!(" İ x"),
        json!("12"),
        json!(1e308),
        json!(-1e-308),
        json!("Total"),
    ];
    prop_oneof![4 => (0..6).prop_map(Json::from), 2 => (-9999..9999).prop_map(|n| json!(f64::from(n) / 8.0)), 2 => proptest::sample::select(odd.to_vec())]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_formula_told_gives_back_its_cells(mut rows in proptest::collection::vec(proptest::collection::vec(cell(), 0..6), 0..20)) {
        for row in &mut rows {
            row.resize(5, Json::Null);
            row.push(json!(row[0].as_f64().unwrap_or(0.0) - row[2].as_f64().unwrap_or(0.0)));
        }
        let grid: Grid = common::request(json!({ "values": rows }));
        let evaluator = Evaluator::new(&grid);
        for found in find_in(json!({ "values": rows })) {
            let (Some(formula), area) = (&found.formula, parse_areas(&found.range).unwrap()[0]) else { continue };
            let expr = parse(formula, &grid, area.first).unwrap();
            let is_exception = |row, column| found.exceptions.iter().any(|typo| (typo.row, typo.column) == (row, column));
            for cell in area.cells().filter(|cell| !is_exception(cell.row, cell.column)) {
                if let Value::Number(stored) = grid.value(cell) {
                    let result = evaluator.value(&expr, cell).as_number().unwrap_or(f64::NAN);
                    prop_assert!((result - stored).abs() <= 1e-3 + stored.abs() * 1e-9, "{formula} at {cell}");
                }
            }
        }
    }
}

#[test]
fn random_tables_have_no_formulas() {
    let mut random = fastrand::Rng::with_seed(3);
    for (rows, largest) in [(5, 1000), (8, 20), (12, 5), (30, 2), (30, 100), (60, 10)] {
        let values: Vec<Vec<_>> = (0..rows).map(|_| (0..8).map(|_| random.u32(0..largest)).collect()).collect();
        assert_eq!(formulas(&find_in(json!({ "values": values }))), [""; 0]);
    }
}
