use fastrand::Rng;
use smart_format::{
    formula::{Anchor, Evaluator, Expr, Function, Operator, Reference, parse},
    sheet::{Area, Cell, Grid, Value},
};

use crate::formula;

const AT: Cell = Cell::new(3, 3);

fn value(random: &mut Rng) -> Value {
    let numbers = [0.0, 1.0, -1.0, 2.0, 0.5, 31.0, 45_352.25, 2_958_465.0, 2e9, -2e9, 4e15, 1e308, -1e308, 1e-300];
    let texts =
        ["", " ", "a", "É*", "~", "\"", "😀", "5", ">1", "1/2/2024", "12:30", "0.0%", "yyyy-mm", "#,##0E+0", "md"];
    match random.usize(..9) {
        0 => random.bool().into(),
        1 => "#N/A".into(),
        2..6 => numbers[random.usize(..numbers.len())].into(),
        _ => Value::text(texts[random.usize(..texts.len())]),
    }
}

fn expr(random: &mut Rng, depth: usize) -> Expr {
    use Operator::*;
    let cell = |random: &mut Rng| Cell::new(random.usize(..9), random.usize(..6));
    match random.usize(..if depth == 0 { 4 } else { 11 }) {
        0 | 1 => value(random).into(),
        kind @ (2 | 3) => {
            let area = if kind == 2 { cell(random).into() } else { Area::new(cell(random), cell(random)) };
            let reference = Reference::new(
                area,
                AT,
                [Anchor::Neither, Anchor::Row, Anchor::Column, Anchor::Both][random.usize(..4)],
            );
            if random.usize(..20) == 0 { reference.on(["A1", "it's", "Ü b"][random.usize(..3)]) } else { reference }
                .into()
        }
        4 => match expr(random, depth - 1) {
            constant @ Expr::Literal(_) => constant,
            other => -other,
        },
        5 | 6 => {
            let operators = [Add, Subtract, Multiply, Divide, Power, Join, Equal, NotEqual, Less, GreaterOrEqual];
            expr(random, depth - 1).binary(operators[random.usize(..operators.len())], expr(random, depth - 1))
        }
        _ => {
            let function = Function::ALL[random.usize(..Function::ALL.len())];
            let count = random.choice((0..6).filter(|count| function.takes(*count)).collect::<Vec<_>>()).unwrap();
            function.of((0..count).map(|_| expr(random, depth - 1)))
        }
    }
}

#[test]
fn printing_then_parsing_changes_nothing() {
    let (grid, mut random) = (Grid::default(), Rng::with_seed(1));
    for _ in 0..5000 {
        let original = expr(&mut random, 4);
        let text = original.formula(&grid, AT);
        assert_eq!(parse(&text, &grid, AT), Ok(original), "{text}");
    }
}

#[test]
fn every_formula_gives_a_value_that_a_cell_can_hold() {
    let mut random = Rng::with_seed(2);
    let mut rows: Vec<Vec<_>> = (0..8).map(|_| (0..5).map(|_| value(&mut random)).collect()).collect();
    rows[0][0] = Value::text("a".repeat(32_767));
    let grid = Grid::from_rows(rows).unwrap();
    let evaluator = Evaluator::new(&grid).with_today(Some(1e300));
    for round in 0..30_000 {
        let expr = expr(&mut random, 1 + round % 3);
        let fits = match evaluator.value(&expr, AT) {
            Value::Number(number) => number.is_finite(),
            Value::Text(text) => text.chars().count() <= 32_767,
            other => other != Value::Empty,
        };
        assert!(fits, "{}", expr.formula(&grid, AT));
    }
}

#[test]
fn the_tallest_formulas_fit_the_wasm_stack() {
    let texts = [format!("{}1", "1+".repeat(256)), format!("{}1{}", "IF(1,1=1&1+1*".repeat(51), ")".repeat(51))];
    let run = move || {
        texts.map(|text| {
            let expr = formula(&text);
            assert_eq!(expr.map_references(&mut |same| same.clone().into()).formula(&Grid::default(), AT)[1..], text);
            Evaluator::new(&Grid::default()).value(&expr, AT)
        })
    };
    let values = std::thread::Builder::new().stack_size(1 << 20).spawn(run).unwrap().join().unwrap();
    assert_eq!(values, [257.into(), false.into()]);
}
