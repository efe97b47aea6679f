//! A set of cells that can be searched by area.

use std::collections::BTreeSet;

use crate::sheet::{Area, Cell, Direction};

#[derive(Default)]
pub struct CellSet {
    by_row: BTreeSet<(usize, usize)>,
    by_column: BTreeSet<(usize, usize)>,
}

impl CellSet {
    pub fn insert(&mut self, Cell { row, column }: Cell) {
        self.by_row.insert((row, column));
        self.by_column.insert((column, row));
    }

    pub fn remove(&mut self, Cell { row, column }: Cell) {
        self.by_row.remove(&(row, column));
        self.by_column.remove(&(column, row));
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.by_row.contains(&(cell.row, cell.column))
    }

    pub fn within(&self, area: Area) -> impl Iterator<Item = Cell> + '_ {
        let (cells, direction) = match area.height() <= area.width() {
            true => (&self.by_row, Direction::Down),
            false => (&self.by_column, Direction::Across),
        };
        let between = cells.range(direction.lines(area.first)..=direction.lines(area.last));
        between.map(move |&(line, other)| direction.cell(line, other)).filter(move |&cell| area.contains(cell))
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let by_row: BTreeSet<_> = cells.into_iter().map(|cell| (cell.row, cell.column)).collect();
        Self { by_column: by_row.iter().map(|&(row, column)| (column, row)).collect(), by_row }
    }
}
