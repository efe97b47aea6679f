//! The sheet as discovery reads it: numbers however they are stored, and the cells that are not known.

use std::{
    cell::RefCell,
    collections::BTreeSet,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{digits, focus};
use crate::sheet::{
    Area, Cell, Column, Direction, Grid, Kind, Table, Value, fold, is_total_label,
    spelling::{DecimalMark, read_number},
};

/// How far back from a cell its label may be.
const LABEL_REACH: usize = 300;
/// A long column of different texts would only fill memory with their keys.
const MOST_KNOWN_KEYS: usize = 4096;

/// What a cell holds, as far as a formula cares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Blank,
    Number,
    /// Text, TRUE or FALSE.
    Text,
    Error,
    /// Empty, but about to be completed.
    Unknown,
}

/// A value as people match it: without regard to case, stray spaces or being stored as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Key {
    Number(u64),
    /// A hash of the text.
    Text(u64),
    Bool(bool),
}

impl Key {
    pub fn of(value: &Value) -> Option<Self> {
        match value {
            Value::Number(number) => Some(Self::Number(number.to_bits())),
            Value::Bool(truth) => Some(Self::Bool(*truth)),
            Value::Text(_) if value.is_blank() => None,
            Value::Text(text) => Some(match read_number(text, DecimalMark::Point) {
                Some(number) => Self::Number(number.to_bits()),
                None => Self::Text(BuildHasherDefault::<DefaultHasher>::default().hash_one(fold(text))),
            }),
            Value::Empty | Value::Error(_) => None,
        }
    }
}

pub struct Cells<'a> {
    pub grid: &'a Grid,
    pub tables: &'a [Table<'a>],
    /// Column first, so that a range of one column is one run.
    unknown: BTreeSet<(usize, usize)>,
    unknown_bounds: Option<Area>,
    /// For each table, whether it is too far from the unknown cells to bear on them.
    far: Vec<bool>,
    /// For each row, the tables that it passes through.
    tables_by_row: Vec<SmallVec<[u32; 2]>>,
    /// By the address of the text, which its repeats share.
    text_keys: RefCell<FxHashMap<*const u8, Option<Key>>>,
}

impl<'a> Cells<'a> {
    pub fn new(grid: &'a Grid, tables: &'a [Table<'a>], unknown: &[Cell]) -> Self {
        let mut tables_by_row = vec![SmallVec::new(); grid.height()];
        for (index, table) in (0..).zip(tables) {
            let rows = tables_by_row.iter_mut().take(table.area.last.row + 1).skip(table.area.first.row);
            rows.for_each(|row| row.push(index));
        }
        Self {
            grid,
            tables,
            unknown: unknown.iter().map(|cell| (cell.column, cell.row)).collect(),
            unknown_bounds: unknown.iter().map(|&cell| Area::from(cell)).reduce(Area::hull),
            far: focus::far_tables(tables, unknown),
            tables_by_row,
            text_keys: RefCell::default(),
        }
    }

    /// How many positions there are along a line, and how many lines.
    pub fn extent(&self, direction: Direction) -> (usize, usize) {
        direction.lines(Cell::new(self.grid.height(), self.grid.width()))
    }

    pub fn value(&self, cell: Cell) -> &'a Value {
        self.grid.value(cell)
    }

    pub fn key(&self, cell: Cell) -> Option<Key> {
        match (self.number(cell), self.value(cell)) {
            (Some(number), _) => Some(Key::Number(number.to_bits())),
            (_, value @ Value::Text(text)) => {
                let mut known = self.text_keys.borrow_mut();
                if known.len() > MOST_KNOWN_KEYS {
                    known.clear();
                }
                *known.entry(text.as_ptr()).or_insert_with(|| Key::of(value))
            }
            (_, value) => Key::of(value),
        }
    }

    /// A cell's number or date, also where it is stored as text.
    #[inline]
    pub fn number(&self, cell: Cell) -> Option<f64> {
        match self.value(cell) {
            Value::Number(number) => Some(*number),
            Value::Text(text) => self.spelled_number(cell, text),
            _ => None,
        }
    }

    /// Kept apart, so that the usual case is small enough to inline.
    #[inline(never)]
    fn spelled_number(&self, cell: Cell, text: &str) -> Option<f64> {
        if text.len() >= 32 || !text.bytes().any(|byte| byte.is_ascii_digit()) {
            return None;
        }
        match self.column_at(cell) {
            Some(column) if column.kind.is_numeric() => column.read(text),
            _ if text.starts_with(|symbol: char| symbol.is_ascii_alphabetic()) => None,
            _ => read_number(text, DecimalMark::Point),
        }
    }

    /// What arithmetic makes of a cell: 0 of a blank, and NaN of what it cannot use.
    #[inline]
    pub fn operand(&self, cell: Cell) -> f64 {
        self.number(cell).unwrap_or_else(|| if self.class(cell) == Class::Blank { 0.0 } else { f64::NAN })
    }

    #[inline]
    pub fn class(&self, cell: Cell) -> Class {
        match self.value(cell) {
            Value::Number(_) => Class::Number,
            value => self.other_class(cell, value),
        }
    }

    #[inline(never)]
    fn other_class(&self, cell: Cell, value: &Value) -> Class {
        match value {
            Value::Error(_) => Class::Error,
            _ if value.is_blank() => {
                if self.has_unknown(cell.into()) {
                    Class::Unknown
                } else {
                    Class::Blank
                }
            }
            _ if self.number(cell).is_some() => Class::Number,
            _ => Class::Text,
        }
    }

    pub fn is_date(&self, cell: Cell) -> bool {
        Kind::of(self.grid, cell) == Kind::Date
    }

    /// How surprising it is to hit a cell's value by chance.
    pub fn bits(&self, cell: Cell) -> f64 {
        match (self.number(cell), self.value(cell)) {
            (Some(number), _) => digits::bits(number),
            (_, Value::Text(text)) => (2.0 * text.trim().len() as f64 + 1.0).min(16.0),
            _ => 1.0,
        }
    }

    pub fn is_completing(&self) -> bool {
        !self.unknown.is_empty()
    }

    pub fn has_unknown(&self, area: Area) -> bool {
        let Some(Area { first, last }) = self.unknown_bounds.and_then(|bounds| bounds.intersection(area)) else {
            return false;
        };
        (first.column..=last.column)
            .any(|column| self.unknown.range((column, first.row)..=(column, last.row)).next().is_some())
    }

    fn table_index(&self, cell: Cell) -> Option<usize> {
        self.tables_by_row
            .get(cell.row)?
            .iter()
            .map(|&index| index as usize)
            .find(|&index| self.tables[index].area.contains(cell))
    }

    pub fn table_at(&self, cell: Cell) -> Option<&'a Table<'a>> {
        self.table_index(cell).map(|index| &self.tables[index])
    }

    pub fn is_far(&self, cell: Cell) -> bool {
        self.table_index(cell).is_some_and(|index| self.far[index])
    }

    /// The table that a cell is in, if its records follow one another in this direction.
    pub fn table_along(&self, cell: Cell, direction: Direction) -> Option<&'a Table<'a>> {
        self.table_at(cell).filter(|table| table.direction == direction)
    }

    /// Whether a line in this direction meets a blank line or a subtotal between two records at this cell.
    pub fn is_interruption(&self, cell: Cell, direction: Direction) -> bool {
        self.table_along(cell, direction).is_some_and(|table| table.interrupts(direction.lines(cell).0))
    }

    /// The position that lies some records before a cell's, or else that many positions before it.
    pub fn earlier(&self, cell: Cell, direction: Direction, count: usize) -> Option<usize> {
        let by_records = |table: &Table| Some(table.records[table.record_of(cell)?.checked_sub(count)?]);
        self.table_along(cell, direction).and_then(by_records).or(direction.lines(cell).0.checked_sub(count))
    }

    pub fn column_at(&self, cell: Cell) -> Option<&'a Column<'a>> {
        let table = self.table_at(cell)?;
        table.columns.get(table.column_of(cell)?)
    }

    pub fn is_header(&self, cell: Cell) -> bool {
        self.table_at(cell).is_some_and(|table| table.headers.contains(&table.direction.lines(cell).0))
    }

    pub fn is_record(&self, cell: Cell) -> bool {
        self.table_at(cell).is_some_and(|table| table.record_of(cell).is_some())
    }

    /// Whether a line that runs in this direction meets a total at this cell.
    pub fn is_total(&self, cell: Cell, direction: Direction) -> bool {
        let in_table = |table: &Table| table.totals.binary_search(&direction.lines(cell).0).is_ok();
        self.table_along(cell, direction).is_some_and(in_table)
            || self.label(cell, direction.turned()).is_some_and(is_total_label)
    }

    /// The nearest cell with text before this one, on the line that runs through it in this direction.
    pub fn label_cell(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        let (position, line) = direction.lines(cell);
        let header = self.table_along(cell, direction).map(|table| table.headers.end);
        let end = header.filter(|&end| end > 0).map_or(position, |end| end.min(position));
        let mut before = (0..end).rev().take(LABEL_REACH).map(|position| direction.cell(position, line));
        before.find(|&cell| self.class(cell) == Class::Text)
    }

    pub fn label(&self, cell: Cell, direction: Direction) -> Option<&'a str> {
        self.value(self.label_cell(cell, direction)?).as_text()
    }
}
