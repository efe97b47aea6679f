//! Finds the formula behind a column of pasted values.

use smart_format::{
    constraints::{ConstraintsRequest, find_constraints},
    sheet::Grid,
};

fn main() -> smart_format::Result<()> {
    let mut rows = vec![vec!["Units".into(), "Price".into(), "Amount".into()]];
    for (units, price) in [(3, 25), (12, 7), (5, 110), (8, 42), (2, 19), (7, 64)] {
        rows.push(vec![units.into(), price.into(), (units * price).into()]);
    }

    let answer = find_constraints(&ConstraintsRequest { grid: Grid::from_rows(rows)? })?;

    let best = &answer.constraints[0];
    println!("{} in {}", best.text, best.range);
    assert_eq!(best.formula.as_deref(), Some("=A2*B2"));
    Ok(())
}
