//! Completes an empty cell.

use smart_format::{
    completion::{CompleteRequest, complete},
    sheet::{Cell, Grid, Value},
};

fn main() -> smart_format::Result<()> {
    let mut rows = vec![vec!["Shop".into(), "Web".into(), "Total".into()]];
    for (shop, web) in [(310, 45), (120, 98), (275, 160), (90, 12), (405, 230)] {
        rows.push(vec![shop.into(), web.into(), (shop + web).into()]);
    }
    rows.push(vec![150.into(), 72.into(), Value::Empty]);
    let request = CompleteRequest { grid: Grid::from_rows(rows)?, targets: vec![Cell::new(6, 2)], limit: None };

    let answer = complete(&request)?;

    let best = &answer.cells[0].candidates[0];
    println!("{} ({:.0}%): {}", best.display, 100.0 * best.probability, best.reason);
    assert_eq!(best.value, 222.into());
    Ok(())
}
