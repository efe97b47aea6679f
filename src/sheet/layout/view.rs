//! A block of cells, seen as lines and fields whichever way it runs.

use std::ops::Range;

use itertools::Itertools;

use crate::sheet::{Area, Direction, Grid, Kind, Value, kind::Tally};

/// Lines that are enough to tell what a field holds.
pub const SAMPLE: usize = 24;

pub struct View<'a> {
    grid: &'a Grid,
    direction: Direction,
    pub lines: Range<usize>,
    pub fields: Range<usize>,
}

impl<'a> View<'a> {
    pub fn new(grid: &'a Grid, block: Area, direction: Direction) -> Self {
        let ((top, left), (bottom, right)) = (direction.lines(block.first), direction.lines(block.last));
        Self { grid, direction, lines: top..bottom + 1, fields: left..right + 1 }
    }

    #[inline]
    pub fn value(&self, line: usize, field: usize) -> &'a Value {
        self.grid.value(self.direction.cell(line, field))
    }

    pub fn kind(&self, line: usize, field: usize) -> Kind {
        Kind::of(self.grid, self.direction.cell(line, field))
    }

    pub fn kinds(&self, line: usize) -> impl Iterator<Item = Kind> + '_ {
        self.fields.clone().map(move |field| self.kind(line, field))
    }

    /// A line's filled cells, with their fields.
    pub fn filled(&self, line: usize) -> impl Iterator<Item = (usize, &'a Value)> + Clone + '_ {
        self.fields.clone().map(move |field| (field, self.value(line, field))).filter(|(_, value)| !value.is_blank())
    }

    pub fn is_blank(&self, line: usize) -> bool {
        self.filled(line).next().is_none()
    }

    /// The text of a line that holds nothing else, as a title or a note does.
    pub fn lone_text(&self, line: usize) -> Option<(usize, &'a str)> {
        let (field, value) = self.filled(line).exactly_one().ok()?;
        value.as_text().filter(|_| self.kind(line, field) == Kind::Text).map(|text| (field, text))
    }

    /// Whether two lines hold the same two texts or more.
    pub fn same_text(&self, line: usize, other: usize) -> bool {
        self.fields.len() > 1 && self.fields.clone().all(|field| self.value(line, field) == self.value(other, field))
    }

    /// What each field mostly holds, on the first of these lines.
    pub fn field_kinds(&self, lines: impl Iterator<Item = usize> + Clone) -> Vec<Kind> {
        let kind = |field| lines.clone().take(SAMPLE).map(|line| self.kind(line, field)).collect::<Tally>().commonest();
        self.fields.clone().map(kind).collect()
    }
}
