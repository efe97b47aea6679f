//! The type of a cell as a person would see it.

use super::{
    Calendar, Cell, Grid, Value,
    spelling::{DateOrder, DecimalMark, read_date, read_number},
};

/// What a cell, or most of a column, holds. Numbers and dates that are stored as text count as what they spell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Nothing, or only errors.
    Empty,
    /// Numbers, and times of day.
    Number,
    /// Days, with or without a time.
    Date,
    /// TRUE and FALSE.
    Bool,
    /// Anything else.
    Text,
}

impl Kind {
    /// The kind of one cell.
    pub fn of(grid: &Grid, cell: Cell) -> Self {
        match grid.value(cell) {
            Value::Error(_) => Self::Empty,
            Value::Bool(_) => Self::Bool,
            Value::Number(_) if grid.number_format(cell).date => Self::Date,
            Value::Number(_) => Self::Number,
            Value::Text(text) if text.bytes().any(|byte| byte.is_ascii_digit()) => Self::spelled_by(text),
            Value::Text(text) if !text.trim().is_empty() => Self::Text,
            Value::Text(_) | Value::Empty => Self::Empty,
        }
    }

    fn spelled_by(text: &str) -> Self {
        let is_date = |order| read_date(text, order, Calendar::From1900).is_some();
        if [DecimalMark::Point, DecimalMark::Comma].into_iter().any(|mark| read_number(text, mark).is_some()) {
            Self::Number
        } else if is_date(DateOrder::DayFirst) || is_date(DateOrder::MonthFirst) {
            Self::Date
        } else {
            Self::Text
        }
    }

    /// Whether it is a number or a date.
    pub fn is_numeric(self) -> bool {
        matches!(self, Self::Number | Self::Date)
    }

    /// Whether it is anything that a label is not: a number, a date or a boolean.
    pub(super) fn is_typed(self) -> bool {
        !matches!(self, Self::Empty | Self::Text)
    }
}

/// How many cells of each kind were seen.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally([usize; 5]);

impl Tally {
    pub fn add(&mut self, kind: Kind) {
        self.0[kind as usize] += 1;
    }

    pub fn count(&self, kind: Kind) -> usize {
        self.0[kind as usize]
    }

    pub fn filled(&self) -> usize {
        self.0[1..].iter().sum()
    }

    /// The commonest kind of filled cell. Numbers win a tie with text.
    pub fn commonest(&self) -> Kind {
        let numeric = if self.count(Kind::Date) > self.count(Kind::Number) { Kind::Date } else { Kind::Number };
        let size = |kind: &Kind| self.count(*kind) + self.others_like(*kind);
        [Kind::Text, Kind::Bool, numeric]
            .into_iter()
            .filter(|kind| size(kind) > 0)
            .max_by_key(size)
            .unwrap_or(Kind::Empty)
    }

    /// Filled cells that are not of the commonest kind.
    pub fn strays(&self) -> usize {
        let kind = self.commonest();
        if kind == Kind::Empty { 0 } else { self.filled() - self.count(kind) }
    }

    fn others_like(&self, kind: Kind) -> usize {
        match kind {
            Kind::Number => self.count(Kind::Date),
            Kind::Date => self.count(Kind::Number),
            _ => 0,
        }
    }
}

impl FromIterator<Kind> for Tally {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Self {
        let mut tally = Self::default();
        kinds.into_iter().for_each(|kind| tally.add(kind));
        tally
    }
}
