//! Which parts of a sheet can bear on the cells that are being completed.

use super::{candidate::Candidate, cells::Cells, verdict::areas_read};
use crate::sheet::{Area, Cell, Table};

/// A formula that ties an unknown cell to another table is looked for this many tables before and after it.
const NEAR_TABLES: usize = 8;

/// For each table, whether it is too far from every unknown cell to be worth searching. None is where none is unknown.
pub fn far_tables(tables: &[Table], unknown: &[Cell]) -> Vec<bool> {
    let mut far = vec![!unknown.is_empty(); tables.len()];
    for cell in unknown {
        let home = tables.iter().position(|table| table.area.contains(*cell));
        let place = home.unwrap_or_else(|| tables.partition_point(|table| table.area.first < *cell));
        far[place.saturating_sub(NEAR_TABLES)..tables.len().min(place + NEAR_TABLES + 1)].fill(false);
    }
    far
}

/// Whether an unknown cell lies on a formula's line, or on a line that it reads.
pub fn touches_unknown(cells: &Cells, Candidate { lane, expr, .. }: &Candidate) -> bool {
    let (direction, last) = (lane.direction, lane.band.end - 1);
    let lines = |area: Area| {
        Area::new(
            direction.cell(0, direction.lines(area.first).1),
            direction.cell(cells.extent(direction).0, direction.lines(area.last).1),
        )
    };
    let read = areas_read(cells.grid, expr, lane.cell(last));
    read.into_iter().chain([lane.cell(last).into()]).any(|area| cells.has_unknown(lines(area)))
}
