//! A table, widened by the tables that it refers to.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::Field;
use crate::sheet::{Calendar, Cell, Direction, Table};

/// How far a turned frame reaches from its cell: over fields, and over records.
const WINDOW: (usize, usize) = (14, 8);

/// Records by fields: the table's own fields first, then those joined to it.
#[derive(Debug)]
pub struct Frame {
    pub direction: Direction,
    pub calendar: Calendar,
    /// Each record's line in the grid.
    pub lines: Rc<[usize]>,
    pub fields: Vec<Field>,
    /// What the sheet's addresses add to the grid's indexes.
    origin: Cell,
}

impl Frame {
    /// `unknown` cells are left blank, whatever they show.
    pub fn new(table: &Table, unknown: &[Cell]) -> Self {
        let place = |&cell: &Cell| Some((table.column_of(cell)?, table.record_of(cell)?));
        let mut hidden = unknown.iter().filter_map(place).into_group_map_with_hasher(FxBuildHasher);
        let read = |(index, column)| Field::read(column, hidden.remove(&index).unwrap_or_default());
        Self {
            direction: table.direction,
            calendar: table.grid.calendar(),
            lines: table.records.clone(),
            fields: table.columns.iter().enumerate().map(read).collect(),
            origin: table.grid.origin(),
        }
    }

    /// Adds the other fields of a table whose field `list` holds the values of our field `key`.
    pub fn join(&mut self, key: usize, other: &Table, list: usize) {
        let listed = Field::read(&other.columns[list], []);
        let find = |record| listed.records_with(listed.entry_of(&self.fields[key].choice(record)?)).first();
        let referred = (0..self.lines.len()).map(|record| find(record).map(|&found| found as usize)).collect_vec();
        let others = other.columns.iter().enumerate().filter(|&(index, _)| index != list);
        self.fields.extend(others.map(|(_, column)| Field::read(column, []).through(key, referred.iter().copied())));
    }

    /// The cells around one, read in the other direction. Fields of another type than its own are left out.
    pub fn turned(&self, record: usize, field: usize) -> Self {
        let own = &self.fields[field];
        let is_alike = |other: &&Field| (other.numeric, other.format.date) == (own.numeric, own.format.date);
        let near = self.fields.iter().take(field + WINDOW.0 + 1).skip(field.saturating_sub(WINDOW.0));
        let alike = near.filter(|other| other.line.is_some()).filter(is_alike).collect_vec();
        let turn = |record: usize| {
            let line = self.lines[record];
            let title = self.direction.turned().field_name(self.direction.cell(line, 0) + self.origin);
            Field::of_record(title, line, own.format, &alike.iter().map(|field| field.choice(record)).collect_vec())
        };
        Self {
            direction: self.direction.turned(),
            lines: alike.iter().filter_map(|field| field.line).collect(),
            fields: (record.saturating_sub(WINDOW.1)..self.lines.len().min(record + WINDOW.1 + 1)).map(turn).collect(),
            ..*self
        }
    }

    /// The record and the field that a cell is in.
    pub fn place(&self, cell: Cell) -> Option<(usize, usize)> {
        let (record, field) = self.direction.lines(cell);
        let field = self.fields.binary_search_by_key(&field, |field| field.line.unwrap_or(usize::MAX)).ok()?;
        Some((self.lines.binary_search(&record).ok()?, field))
    }

    /// None for a joined field.
    pub fn cell(&self, record: usize, field: usize) -> Option<Cell> {
        Some(self.direction.cell(self.lines[record], self.fields[field].line?))
    }

    /// The A1 address of a record's cell in one of the table's own fields.
    pub fn address(&self, record: usize, field: usize) -> String {
        self.cell(record, field).map(|cell| (cell + self.origin).to_string()).unwrap_or_default()
    }
}
