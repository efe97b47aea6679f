//! References to cells and areas, in the grid's own indexes.

use std::sync::Arc;

use crate::{
    limits,
    sheet::{Area, Cell, Grid},
};

/// A row or a column that a formula names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Coordinate {
    /// With `$`: an index into the grid that is referred to. Negative before the grid's origin.
    Fixed(i32),
    /// Without `$`: the distance on the sheet from the cell that holds the formula.
    Offset(i32),
}

/// One end of a reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Corner {
    /// Its row.
    pub row: Coordinate,
    /// Its column.
    pub column: Coordinate,
}

/// `$B2`, `C$2:C2` or `Prices!$A$2:$B$9`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Reference {
    /// One of the grid's other sheets, or none for the formula's own.
    pub sheet: Option<Arc<str>>,
    /// The cell, or an area's first corner.
    pub first: Corner,
    /// An area's other corner.
    pub last: Option<Corner>,
}

/// Which parts of a cell's address carry a `$`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Anchor {
    /// `B2`
    Neither,
    /// `$B2`
    Column,
    /// `B$2`
    Row,
    /// `$B$2`
    Both,
}

impl Coordinate {
    fn new(index: usize, at: usize, fixed: bool) -> Self {
        if fixed { Self::Fixed(index as i32) } else { Self::Offset((index as i32).wrapping_sub(at as i32)) }
    }

    /// Whether it carries a `$`.
    pub fn is_fixed(self) -> bool {
        matches!(self, Self::Fixed(_))
    }

    /// Its place on a sheet of this size. Past an edge it wraps round, as in Excel's conditional formats.
    fn on_sheet(self, at: usize, origin: usize, size: usize) -> usize {
        let (base, distance) = match self {
            Self::Fixed(index) => (origin, index),
            Self::Offset(distance) => (at, distance),
        };
        // Both of a sheet's sizes are powers of two, so wrapping arithmetic is exact.
        base.wrapping_add_signed(distance as isize) % size
    }
}

impl Corner {
    /// Names `cell` in a formula that is written in `at`.
    pub fn new(cell: Cell, at: Cell, anchor: Anchor) -> Self {
        Self {
            row: Coordinate::new(cell.row, at.row, matches!(anchor, Anchor::Row | Anchor::Both)),
            column: Coordinate::new(cell.column, at.column, matches!(anchor, Anchor::Column | Anchor::Both)),
        }
    }

    /// Its place on the sheet, given the formula's place there and the origin of the grid that is referred to.
    pub(super) fn on_sheet(self, at: Cell, origin: Cell) -> Cell {
        Cell::new(
            self.row.on_sheet(at.row, origin.row, limits::ROWS.most),
            self.column.on_sheet(at.column, origin.column, limits::COLUMNS.most),
        )
    }
}

impl Reference {
    /// Names `area` in a formula that is written in `at`, with the same anchor on both corners.
    pub fn new(area: impl Into<Area>, at: Cell, anchor: Anchor) -> Self {
        let Area { first, last } = area.into();
        let last = (last != first).then(|| Corner::new(last, at, anchor));
        Self { sheet: None, first: Corner::new(first, at, anchor), last }
    }

    /// `B2` or `B2:D2`, in a formula that is written in `at`.
    pub fn relative(area: impl Into<Area>, at: Cell) -> Self {
        Self::new(area, at, Anchor::Neither)
    }

    /// `$B$2` or `$B$2:$B$9`.
    pub fn fixed(area: impl Into<Area>) -> Self {
        Self::new(area, Cell::default(), Anchor::Both)
    }

    /// The cell this many rows below and columns right of the formula's.
    pub fn offset(rows: i32, columns: i32) -> Self {
        Corner { row: Coordinate::Offset(rows), column: Coordinate::Offset(columns) }.into()
    }

    /// `$B2`: this column, in the formula's own row.
    pub fn in_row(column: usize) -> Self {
        Corner { row: Coordinate::Offset(0), column: Coordinate::Fixed(column as i32) }.into()
    }

    /// The area from this reference's start to another's end: `B$2:B5`.
    pub fn to(self, end: Self) -> Self {
        Self { last: Some(end.last.unwrap_or(end.first)), ..self }
    }

    /// The same reference on one of the grid's other sheets.
    pub fn on(self, sheet: impl Into<Arc<str>>) -> Self {
        Self { sheet: Some(sheet.into()), ..self }
    }

    /// Its one or two corners.
    pub fn corners(&self) -> impl Iterator<Item = Corner> + use<> {
        std::iter::once(self.first).chain(self.last)
    }

    /// Whether it names the same cells wherever the formula is.
    pub fn is_fixed(&self) -> bool {
        self.corners().all(|corner| corner.row.is_fixed() && corner.column.is_fixed())
    }

    /// The cells that it reads from `at`, as indexes into the grid that it refers to, and cut to that grid. None where
    /// they are all outside it, or the sheet was not given.
    pub fn area(&self, grid: &Grid, at: Cell) -> Option<Area> {
        let (_, target) = grid.sheet(self.sheet.as_deref())?;
        let (Area { first, last }, origin) = (self.sheet_area(grid, at), target.origin());
        let cut = |first: usize, last: usize, origin: usize, size: usize| {
            let (first, last) = (first.saturating_sub(origin), last.checked_sub(origin)?.min(size.checked_sub(1)?));
            (first <= last).then_some((first, last))
        };
        let rows = cut(first.row, last.row, origin.row, target.height())?;
        let columns = cut(first.column, last.column, origin.column, target.width())?;
        Some(Area::new(Cell::new(rows.0, columns.0), Cell::new(rows.1, columns.1)))
    }

    /// The cells that it reads from `at`, counted from the sheet's A1.
    pub fn sheet_area(&self, grid: &Grid, at: Cell) -> Area {
        let (at, origin) = (at + grid.origin(), origin_of(grid, self.sheet.as_deref()));
        let first = self.first.on_sheet(at, origin);
        self.last.map_or(first.into(), |last| Area::new(first, last.on_sheet(at, origin)))
    }
}

impl From<Corner> for Reference {
    fn from(first: Corner) -> Self {
        Self { sheet: None, first, last: None }
    }
}

/// What a sheet's fixed coordinates count from: A1 where the sheet was not given.
pub(super) fn origin_of(grid: &Grid, name: Option<&str>) -> Cell {
    grid.sheet(name).map_or_else(Cell::default, |(_, grid)| grid.origin())
}
