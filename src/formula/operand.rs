//! What a part of a formula gives: one value, or a block of them.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::sheet::{Area, Cell, CellError, Grid, Value};

/// Values that are laid over a grid's own.
#[derive(Debug, Default)]
pub(super) struct Overlay {
    /// By their place on the sheet.
    pub values: FxHashMap<Cell, Value>,
    /// An area that holds them all, which spares most reads the lookup.
    pub bounds: Option<Area>,
}

/// The result of working on blocks element by element.
#[derive(Debug)]
pub(super) struct Array {
    /// Tells it from every other array and every sheet.
    pub id: u64,
    pub width: usize,
    pub values: Vec<Value>,
}

#[derive(Clone, Debug)]
pub(super) enum Source<'e> {
    /// Zero numbers the formula's own sheet, which alone has an overlay.
    Sheet(usize, &'e Grid, Option<&'e Overlay>),
    Array(Rc<Array>),
}

/// A rectangle of a sheet or of an array.
#[derive(Clone, Debug)]
pub(super) struct Block<'e> {
    pub source: Source<'e>,
    /// Counted from the sheet's A1.
    pub area: Area,
}

impl Block<'_> {
    pub fn source_id(&self) -> u64 {
        match &self.source {
            Source::Sheet(number, ..) => *number as u64,
            Source::Array(array) => array.id,
        }
    }

    pub fn shape(&self) -> (usize, usize) {
        (self.area.height(), self.area.width())
    }

    pub fn size(&self) -> u64 {
        self.area.height() as u64 * self.area.width() as u64
    }

    /// The shape outside which all of it is empty, so that `A:A` costs no more than the rows in use.
    pub fn used_shape(&self) -> (usize, usize) {
        let Source::Sheet(_, grid, overlay) = self.source else { return self.shape() };
        let end = Cell::new(grid.height(), grid.width()) + grid.origin();
        let laid = overlay.and_then(|overlay| overlay.bounds).map_or(end, |bounds| bounds.last + Cell::new(1, 1));
        let height = end.row.max(laid.row).saturating_sub(self.area.first.row);
        let width = end.column.max(laid.column).saturating_sub(self.area.first.column);
        (height.min(self.area.height()), width.min(self.area.width()))
    }

    /// How many rows its grid or array has from its first row on.
    pub fn rows_to_end(&self) -> usize {
        let end = match &self.source {
            Source::Sheet(_, grid, _) => grid.origin().row + grid.height(),
            Source::Array(array) => array.values.len() / array.width,
        };
        end.saturating_sub(self.area.first.row)
    }

    /// The value this far from its first cell.
    #[inline]
    pub fn get(&self, row: usize, column: usize) -> &Value {
        let cell = self.area.first + Cell::new(row, column);
        match &self.source {
            Source::Array(array) => array.values.get(cell.row * array.width + cell.column).unwrap_or(&Value::Empty),
            Source::Sheet(_, grid, overlay) => {
                let overlay = overlay.filter(|overlay| overlay.bounds.is_some_and(|bounds| bounds.contains(cell)));
                overlay.and_then(|overlay| overlay.values.get(&cell)).unwrap_or_else(|| {
                    let origin = grid.origin();
                    grid.value(Cell::new(cell.row.wrapping_sub(origin.row), cell.column.wrapping_sub(origin.column)))
                })
            }
        }
    }

    /// The value this far along a single row or column.
    pub fn along(&self, position: usize) -> &Value {
        if self.area.width() == 1 { self.get(position, 0) } else { self.get(0, position) }
    }

    /// The length in use of a single row or column.
    pub fn used_length(&self) -> usize {
        let (height, width) = self.used_shape();
        if self.area.width() == 1 { height } else { width }
    }

    /// Its values row by row, less the empty ones past the cells in use.
    pub fn values(&self) -> impl Iterator<Item = &Value> {
        let (height, width) = self.used_shape();
        (0..height).flat_map(move |row| (0..width).map(move |column| self.get(row, column)))
    }

    /// The block of this shape that starts this far from its first cell.
    pub fn part(&self, start: Cell, (height, width): (usize, usize)) -> Self {
        let first = self.area.first + start;
        Self { source: self.source.clone(), area: Area { first, last: first + Cell::new(height - 1, width - 1) } }
    }
}

impl From<Rc<Array>> for Block<'_> {
    fn from(array: Rc<Array>) -> Self {
        let last = Cell::new(array.values.len() / array.width - 1, array.width - 1);
        Self { area: Area { first: Cell::default(), last }, source: Source::Array(array) }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Operand<'e> {
    Value(Value),
    Block(Block<'e>),
}

impl<'e> Operand<'e> {
    pub fn as_block(&self) -> Option<&Block<'e>> {
        if let Self::Block(block) = self { Some(block) } else { None }
    }

    pub fn shape(&self) -> (usize, usize) {
        self.as_block().map_or((1, 1), Block::shape)
    }

    pub fn is_single(&self) -> bool {
        self.as_block().is_none_or(|block| block.area.first == block.area.last)
    }

    /// Its only value, or its top left one.
    #[inline]
    pub fn first(&self) -> &Value {
        match self {
            Self::Value(value) => value,
            Self::Block(block) => block.get(0, 0),
        }
    }

    /// Its value in an array formula, where a single row or column repeats.
    pub fn element(&self, row: usize, column: usize) -> Value {
        let Self::Block(block) = self else { return self.first().clone() };
        let (height, width) = block.shape();
        let (row, column) = (if height == 1 { 0 } else { row }, if width == 1 { 0 } else { column });
        if row < height && column < width { block.get(row, column).clone() } else { Value::Error(CellError::NA) }
    }
}

impl<T: Into<Value>> From<T> for Operand<'_> {
    fn from(value: T) -> Self {
        Self::Value(value.into())
    }
}
