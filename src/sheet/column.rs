//! One field of a table: a column, or a row where the table runs across.

use std::{cell::OnceCell, rc::Rc};

use itertools::Itertools;

use super::{Cell, Direction, Grid, Kind, Labels, Mess, NumberFormat, Value, kind::Tally, spelling::Spelling};

/// Cells looked at to tell a column's kind and format.
const SAMPLE: usize = 64;

/// A typed column. Everything in it is indexed by record, as the table's `records` are.
#[derive(Clone, Debug)]
pub struct Column<'a> {
    /// Its column in the grid, or its row where the table runs across.
    pub line: usize,
    /// Its header, trimmed.
    pub name: Option<String>,
    /// What most of its cells hold.
    pub kind: Kind,
    /// The commonest format of its numbers.
    pub format: NumberFormat,
    grid: &'a Grid,
    direction: Direction,
    records: Rc<[usize]>,
    spelling: OnceCell<Spelling>,
    numbers: OnceCell<Vec<f64>>,
    labels: OnceCell<Labels>,
    mess: OnceCell<Mess>,
}

impl<'a> Column<'a> {
    pub(super) fn new(
        grid: &'a Grid,
        direction: Direction,
        records: Rc<[usize]>,
        line: usize,
        name: Option<String>,
    ) -> Self {
        let spread = records.iter().step_by(records.len().div_ceil(SAMPLE).max(1));
        // A sparse column may have nothing in an even sample.
        let filled = |record: &&usize| !grid.value(direction.cell(**record, line)).is_blank();
        let mut sample = spread.filter(filled).collect_vec();
        if sample.len() < SAMPLE / 8 && records.len() > SAMPLE {
            sample = records.iter().filter(filled).take(SAMPLE).collect();
        }
        let cells = sample.into_iter().map(|&record| direction.cell(record, line));
        let kind = cells.clone().map(|cell| Kind::of(grid, cell)).collect::<Tally>().commonest();
        let formats = cells.filter(|&cell| grid.value(cell).as_number().is_some()).map(|cell| grid.number_format(cell));
        let runs = formats.dedup_with_count().collect_vec();
        let count = |format| runs.iter().filter(|run| run.1 == format).map(|run| run.0).sum::<usize>();
        let format = runs.iter().rev().map(|run| run.1).max_by_key(|&format| count(format)).unwrap_or_default();
        let (spelling, numbers, labels, mess) = Default::default();
        Self { line, name, kind, format, grid, direction, records, spelling, numbers, labels, mess }
    }

    /// Its header, or else `column C` or `row 3`.
    pub fn title(&self) -> String {
        self.name
            .clone()
            .unwrap_or_else(|| self.direction.field_name(self.direction.cell(0, self.line) + self.grid.origin()))
    }

    /// Where a record's cell is in the grid.
    pub fn cell(&self, record: usize) -> Cell {
        self.direction.cell(self.records[record], self.line)
    }

    /// A record's cell as it is stored.
    pub fn value(&self, record: usize) -> &'a Value {
        self.grid.value(self.cell(record))
    }

    /// All its cells as they are stored.
    pub fn values(&self) -> impl ExactSizeIterator<Item = &'a Value> + Clone + '_ {
        self.records.iter().map(|&record| self.grid.value(self.direction.cell(record, self.line)))
    }

    /// How its text spells numbers and dates.
    pub fn spelling(&self) -> Spelling {
        *self.spelling.get_or_init(|| Spelling::of(self.values().filter_map(Value::as_text).collect_vec().into_iter()))
    }

    /// What a text means in this column, where it holds numbers or dates.
    pub fn read(&self, text: &str) -> Option<f64> {
        match self.kind {
            Kind::Number => self.spelling().number(text),
            Kind::Date => self.spelling().date(text, self.grid.calendar()),
            _ => None,
        }
    }

    /// Each record's number or date, those stored as text included. NaN where there is none.
    pub fn numbers(&self) -> &[f64] {
        let number = |value: &Value| value.as_number().or_else(|| self.read(value.as_text()?)).unwrap_or(f64::NAN);
        self.numbers.get_or_init(|| self.values().map(number).collect())
    }

    /// The texts that spell some of its numbers or dates. A formula must convert these.
    pub fn spelled_numbers(&self) -> impl Iterator<Item = &'a str> + Clone + '_ {
        let records = if self.kind.is_numeric() { self.records.len() } else { 0 };
        self.values().take(records).filter_map(Value::as_text).filter(|text| self.read(text).is_some())
    }

    /// What a plain formula would trip over in it.
    pub fn mess(&self) -> Mess {
        *self.mess.get_or_init(|| Mess::of(self))
    }

    /// Its distinct values.
    pub fn labels(&self) -> &Labels {
        self.labels.get_or_init(|| Labels::of(self.values(), |text| self.read(text)))
    }
}
