//! Finds a number on the sheet by its value: the rate that a formula multiplies by, or the cell that it copies.

use std::cell::OnceCell;

use crate::constraints::{cells::Cells, digits, target::Target};
use crate::formula::{Expr, Reference};
use crate::sheet::{Cell, Direction};

/// The records of a longer table are data, and no formula picks one out.
const LONG_TABLE: usize = 300;
/// A table of at most this many records may be a list of settings.
const SETTINGS: usize = 12;

pub struct Numbers<'a> {
    cells: &'a Cells<'a>,
    sorted: OnceCell<Vec<(f64, Cell)>>,
}

impl<'a> Numbers<'a> {
    pub fn new(cells: &'a Cells<'a>) -> Self {
        Self { cells, sorted: OnceCell::new() }
    }

    fn sort(&self) -> Vec<(f64, Cell)> {
        let (cells, mut numbers) = (self.cells, Vec::new());
        for row in 0..cells.grid.height() {
            let mut column = 0;
            while column < cells.grid.row(row).len() {
                let cell = Cell::new(row, column);
                let long = cells
                    .table_at(cell)
                    .filter(|table| table.records.len() > LONG_TABLE && table.record_of(cell).is_some());
                match long {
                    Some(table) if table.direction == Direction::Down => column = table.area.last.column,
                    Some(_) => {}
                    None => {
                        numbers.extend(cells.number(cell).filter(|&number| number != 0.0).map(|number| (number, cell)))
                    }
                }
                column += 1;
            }
        }
        numbers.sort_by(|one, other| one.0.total_cmp(&other.0));
        numbers
    }

    /// Some cells whose numbers lie in an interval.
    pub fn within(&self, low: f64, high: f64) -> impl Iterator<Item = (f64, Cell)> {
        let sorted = self.sorted.get_or_init(|| self.sort());
        let start = sorted.partition_point(|entry| entry.0 < low.min(high));
        sorted[start..].iter().copied().take_while(move |entry| entry.0 <= low.max(high)).take(24)
    }

    /// The cell that a formula for the target would most likely take a number in this interval from, with its cost.
    pub fn fixed(&self, target: &Target, low: f64, high: f64) -> Option<(Expr, f64)> {
        let cells = self.cells;
        let cost = |(number, cell): (f64, Cell)| {
            let (position, line) = target.direction().lines(cell);
            let is_alongside = (target.first()..=target.last()).contains(&position);
            let is_setting = cells.table_at(cell).is_none_or(|table| {
                !cells.is_record(cell) || (table.records.len() <= SETTINGS && !table.area.contains(target.probe()))
            });
            // A short number in the data matches by chance, and a formula that read it would break with the data.
            let is_likely = digits::significant(number)
                >= if is_setting { 1 + u32::from(number.fract() == 0.0 && number.abs() < 10.0) } else { 4 };
            let distance = line.abs_diff(target.line()) as f64;
            let cost = if is_setting { 4.0 } else { 7.0 } + (distance + 1.0).log2() / 4.0;
            (is_likely && !(is_alongside && line == target.line())).then_some((cell, cost))
        };
        let (cell, cost) = self.within(low, high).filter_map(cost).min_by(|one, other| one.1.total_cmp(&other.1))?;
        // The wider the interval, the more cells fall into it by chance.
        let looseness = if (high - low).abs() > high.abs() * 1e-3 { 4.0 } else { 0.0 };
        Some((Reference::fixed(cell).into(), cost + looseness))
    }

    /// A number in this interval, as a fixed cell or else as a constant short enough to have been typed.
    pub fn constant(&self, target: &Target, low: f64, high: f64) -> Option<(Expr, f64)> {
        let is_typed =
            digits::roundest(low.min(high), low.max(high)).is_some_and(|number| digits::significant(number) <= 6);
        self.fixed(target, low, high).or_else(|| literal(low, high).filter(|_| is_typed))
    }
}

/// The roundest constant in an interval, with its cost.
pub fn literal(low: f64, high: f64) -> Option<(Expr, f64)> {
    let number = digits::roundest(low.min(high), low.max(high))?;
    Some((number.into(), 2.0 + digits::bits(number)))
}
