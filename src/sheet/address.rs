//! Positions of cells, and their A1 spelling.

use std::{fmt, ops::Add};

use serde::{Deserialize, Serialize};

/// A position, counted from zero. It displays as A1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Cell {
    /// Zero is the first row.
    pub row: usize,
    /// Zero is the first column.
    pub column: usize,
}

impl Cell {
    /// The cell at this row and column.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }
}

/// Moves a cell by a grid's origin.
impl Add for Cell {
    type Output = Self;

    fn add(self, origin: Self) -> Self {
        Self::new(self.row.saturating_add(origin.row), self.column.saturating_add(origin.column))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", column_letters(self.column), self.row.saturating_add(1))
    }
}

/// A rectangle of cells, both corners included. It displays as A1:B2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Area {
    /// The top left corner.
    pub first: Cell,
    /// The bottom right corner.
    pub last: Cell,
}

impl Area {
    /// The smallest area that holds both cells.
    pub fn new(one: Cell, other: Cell) -> Self {
        Self {
            first: Cell::new(one.row.min(other.row), one.column.min(other.column)),
            last: Cell::new(one.row.max(other.row), one.column.max(other.column)),
        }
    }

    /// Its number of rows.
    pub fn height(self) -> usize {
        self.last.row - self.first.row + 1
    }

    /// Its number of columns.
    pub fn width(self) -> usize {
        self.last.column - self.first.column + 1
    }

    /// Whether the cell lies inside.
    pub fn contains(self, cell: Cell) -> bool {
        (self.first.row..=self.last.row).contains(&cell.row)
            && (self.first.column..=self.last.column).contains(&cell.column)
    }

    /// The cells that lie in both.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let first = Cell::new(self.first.row.max(other.first.row), self.first.column.max(other.first.column));
        let last = Cell::new(self.last.row.min(other.last.row), self.last.column.min(other.last.column));
        (first.row <= last.row && first.column <= last.column).then_some(Self { first, last })
    }

    /// Whether some cell lies in both.
    pub fn overlaps(self, other: Self) -> bool {
        self.intersection(other).is_some()
    }

    /// The smallest area that holds both.
    pub fn hull(self, other: Self) -> Self {
        Self::new(Self::new(self.first, other.first).first, Self::new(self.last, other.last).last)
    }

    /// Its cells, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let columns = self.first.column..=self.last.column;
        (self.first.row..=self.last.row).flat_map(move |row| columns.clone().map(move |column| Cell::new(row, column)))
    }
}

impl From<Cell> for Area {
    fn from(cell: Cell) -> Self {
        Self { first: cell, last: cell }
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.first == self.last { self.first.fmt(f) } else { write!(f, "{}:{}", self.first, self.last) }
    }
}

/// A column's letters: 0 is A and 26 is AA.
pub fn column_letters(column: usize) -> String {
    let mut letters = if column < 26 { String::new() } else { column_letters(column / 26 - 1) };
    letters.push(char::from(b'A' + (column % 26) as u8));
    letters
}
