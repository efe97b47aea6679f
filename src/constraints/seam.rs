//! Carries a formula that reads earlier records over the blank lines and subtotals between them.

use super::{cells::Cells, lane::Lane};
use crate::formula::{Coordinate, Corner, Expr, Reference};
use crate::sheet::Direction;

/// The formula as a person would type it just after an interruption: `D7+C9` for `D8+C9`, where row 8 is blank.
/// None where it reads across no interruption.
pub fn bridged(cells: &Cells, lane: &Lane, expr: &Expr, position: usize) -> Option<Expr> {
    let (cell, direction) = (lane.cell(position), lane.direction);
    cells.table_along(cell, direction).filter(|table| table.is_interrupted())?;
    let bridged = expr.map_references(&mut |reference| {
        let bridge = |coordinate| match coordinate {
            // A single cell further back than the record before is another table's, and stays where it is.
            Coordinate::Offset(back @ ..0) if back == -1 || reference.last.is_some() => cells
                .earlier(cell, direction, back.unsigned_abs() as usize)
                .map_or(coordinate, |earlier| Coordinate::Offset(earlier as i32 - position as i32)),
            _ => coordinate,
        };
        let first = match direction {
            Direction::Down => Corner { row: bridge(reference.first.row), ..reference.first },
            Direction::Across => Corner { column: bridge(reference.first.column), ..reference.first },
        };
        Reference { first, ..reference.clone() }.into()
    });
    Some(bridged).filter(|bridged| bridged != expr)
}
