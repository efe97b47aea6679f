//! Where the targets lie among the sheet's tables.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::data::Frame;
use crate::constraints::{Claim, Relation, Restriction};

use crate::sheet::{Area, Cell, Direction, Grid, Table, find_tables};

/// A less likely foreign key brings in more noise than knowledge.
const LEAST_JOIN: f64 = 0.3;
const MOST_JOINS: usize = 6;

/// The sheet's tables, each with the lines of targets in and after it as records too.
pub fn tables<'a>(grid: &'a Grid, targets: &[Cell]) -> Vec<Table<'a>> {
    let found = find_tables(grid).into_iter().map(Table::without_failed_records).collect_vec();
    let mut claimed = vec![false; targets.len()];
    let areas = found.iter().map(|table| table.area).collect_vec();
    let extend = |table: Table<'a>| {
        let lines = |cell: Cell| table.direction.lines(cell);
        let beside = (0..targets.len()).filter(|&at| !claimed[at] && table.column_of(targets[at]).is_some());
        let (mut last, mut added) = (lines(table.area.last).0, Vec::new());
        for (line, at) in beside.map(|at| (lines(targets[at]).0, at)).sorted() {
            let cell = targets[at];
            let is_data = line >= table.headers.end.max(lines(table.area.first).0) && !table.totals.contains(&line);
            let is_free = || table.area.contains(cell) || !areas.iter().any(|area| area.contains(cell));
            if line <= last + 1 && is_data && table.record_of(cell).is_none() && is_free() {
                (last, claimed[at]) = (last.max(line), true);
                added.push(line);
            }
        }
        if added.is_empty() { table } else { table.with_records(added) }
    };
    found.into_iter().map(extend).collect()
}

/// What a cell is predicted from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Home {
    Table(usize),
    /// The whole sheet, read as one table.
    Sheet(Direction),
}

pub struct Layout<'a> {
    grid: &'a Grid,
    pub tables: &'a [Table<'a>],
    relations: &'a [Relation],
    /// In order.
    pub targets: &'a [Cell],
    /// The targets and the formulas that read them, in order.
    unknown: &'a [Cell],
    homes: FxHashMap<Cell, usize>,
}

impl<'a> Layout<'a> {
    pub fn new(
        grid: &'a Grid,
        tables: &'a [Table],
        relations: &'a [Relation],
        targets: &'a [Cell],
        unknown: &'a [Cell],
    ) -> Self {
        let holds = |table: &Table, cell| {
            table.area.contains(cell) && table.record_of(cell).and(table.column_of(cell)).is_some()
        };
        let homes =
            unknown.iter().filter_map(|&cell| Some((cell, tables.iter().position(|table| holds(table, cell))?)));
        Self { grid, tables, relations, targets, unknown, homes: homes.collect() }
    }

    /// The table that has an unknown cell in one of its records. A header is read along its own line.
    pub fn home(&self, cell: Cell) -> Home {
        let is_header =
            |table: &&Table| table.area.contains(cell) && table.headers.contains(&table.direction.lines(cell).0);
        let loose = || self.tables.iter().find(is_header).map_or(Direction::Down, |table| table.direction.turned());
        self.homes.get(&cell).map_or_else(|| Home::Sheet(loose()), |&table| Home::Table(table))
    }

    pub fn direction(&self, cell: Cell) -> Direction {
        match self.home(cell) {
            Home::Table(table) => self.tables[table].direction,
            Home::Sheet(direction) => direction,
        }
    }

    /// Equal for the cells of one record, and lower for those that should be filled first.
    pub fn record(&self, cell: Cell) -> (usize, usize) {
        (self.homes.get(&cell).copied().unwrap_or(usize::MAX), self.direction(cell).lines(cell).0)
    }

    pub fn is_unknown(&self, cell: Cell) -> bool {
        self.unknown.binary_search(&cell).is_ok()
    }

    /// A table joined to those that it refers to, or else the whole sheet as one.
    pub fn frame(&self, home: Home) -> Frame {
        let table = match home {
            Home::Table(index) => &self.tables[index],
            Home::Sheet(direction) => return self.plain(direction),
        };
        let mut frame = Frame::new(table, self.unknown);
        let keys = self.relations.iter().filter(|relation| relation.probability >= LEAST_JOIN).filter_map(|relation| {
            let Claim::Restriction(Restriction::ForeignKey { sheet, list }) = &relation.claim else { return None };
            Some((field_of(table, relation.area)?, sheet, *list))
        });
        for (key, sheet, list) in keys.take(MOST_JOINS) {
            let other = self.grid.sheet(sheet.as_deref()).filter(|_| sheet.is_some());
            let elsewhere = other.map(|(_, grid)| find_tables(grid));
            let tables = elsewhere.as_deref().unwrap_or(self.tables).iter();
            if let Some((other, field)) = tables.filter_map(|other| Some((other, field_of(other, list)?))).next() {
                frame.join(key, other, field);
            }
        }
        frame
    }

    /// The sheet as one table, in which every line with anything on it is a record.
    fn plain(&self, direction: Direction) -> Frame {
        let last = Cell::new(self.grid.height() - 1, self.grid.width() - 1);
        let (lines, fields) = direction.lines(last);
        let is_used =
            |&line: &usize| (0..=fields).any(|field| !self.grid.value(direction.cell(line, field)).is_blank());
        let table = Table::read(self.grid, Area::new(Cell::default(), last), direction);
        Frame::new(&table.with_records((0..=lines).filter(is_used)), self.unknown)
    }
}

/// The field of a table that an area lies along.
fn field_of(table: &Table, area: Area) -> Option<usize> {
    let along = table.direction.lines(area.first).1 == table.direction.lines(area.last).1;
    table.column_of(area.first).filter(|_| along && table.area.contains(area.first))
}
