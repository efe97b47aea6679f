//! What a rule can say. A [`Condition`] is written out as a formula, as a sentence, and as the cells that it colours.

mod cells;
mod constants;
mod notation;
mod operands;
mod sentence;
mod series;
mod writer;

use std::sync::Arc;

pub use cells::{Mask, mask_of};
pub use constants::{constants, set_constants};
pub use operands::{MINUTES_A_DAY, Unit};
pub use sentence::sentence;
pub use series::{Series, leeway};
pub use writer::formula;

use crate::formula::Operator;

/// An index into the table's columns.
pub type Field = usize;

/// Tests joined by AND, OR and NOT.
#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Test(Test),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

/// One question about a record. Where a cell cannot answer it (text is not above 100), the answer is no.
#[derive(Clone, Debug, PartialEq)]
pub enum Test {
    Compare(Quantity, Operator, Quantity),
    Text(Field, Match, Arc<str>),
    Is(Field, State),
    /// The cell is filled, and has the same text as its partner.
    Same(Field, Partner),
    /// The cells are filled, and other records have the same ones.
    Repeats(Vec<Field>, Repeat),
    /// The cell is in one of the frame's lists.
    Listed(Field, usize),
    /// The date is in the period that lies this many after today's.
    During(Field, Period, i32),
    /// No record with the same `key` goes further.
    LeadsGroup {
        field: Field,
        key: Field,
        end: End,
    },
    /// The record's place is this, counted from 0 and modulo the cycle.
    Stripe {
        cycle: usize,
        place: usize,
    },
    /// The record is in an odd, or an even, run of equal cells.
    GroupStripe {
        key: Field,
        odd: bool,
    },
    /// Some cell of the record is blank.
    Incomplete,
}

/// A number that a record has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    Constant(f64),
    Cell(Field),
    Length(Field),
    Part(Field, DatePart),
    Previous(Field),
    Times(Field, f64),
    Plus(Field, f64),
    Distance(Field, Field),
    /// Today, and this many days.
    Today(f64),
    /// One of the frame's labelled cells.
    Labelled(usize),
    /// The average, and this many standard deviations.
    Average(Field, f64),
    Median(Field),
    /// The nth value from one end of the column.
    Nth(Field, End, f64),
    /// The last value within this percentage from one end.
    Percent(Field, End, f64),
    /// The nth value from one end, among the record's own cells.
    InRow {
        first: Field,
        last: Field,
        end: End,
        nth: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Match {
    Equals,
    Contains,
    StartsWith,
    EndsWith,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Blank,
    Error,
    Number,
    Text,
    Ticked,
    Unticked,
    Even,
    Odd,
    Fractional,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Partner {
    Cell(Field),
    Labelled(usize),
    Previous,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat {
    Anywhere,
    Earlier,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Period {
    WeekFromMonday,
    WeekFromSunday,
    Month,
    Year,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DatePart {
    /// The date without its time.
    Date,
    Time,
    Day,
    Month,
    Year,
    /// Monday is 1.
    Weekday,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Top,
    Bottom,
}

impl End {
    pub const BOTH: [Self; 2] = [Self::Top, Self::Bottom];

    /// The comparison that goes past a bound towards this end.
    pub fn beyond(self) -> Operator {
        if self == Self::Top { Operator::Greater } else { Operator::Less }
    }

    /// The comparison that reaches a bound or goes past it.
    pub fn reaching(self) -> Operator {
        if self == Self::Top { Operator::GreaterOrEqual } else { Operator::LessOrEqual }
    }
}

impl From<Test> for Condition {
    fn from(test: Test) -> Self {
        Self::Test(test)
    }
}

impl std::ops::Not for Condition {
    type Output = Self;

    fn not(self) -> Self {
        if let Self::Not(inner) = self { *inner } else { Self::Not(Box::new(self)) }
    }
}

impl Condition {
    pub fn compare(left: Quantity, operator: Operator, right: Quantity) -> Self {
        Test::Compare(left, operator, right).into()
    }

    pub fn filled(field: Field) -> Self {
        !Self::from(Test::Is(field, State::Blank))
    }

    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        let flat = parts.into_iter().flat_map(|part| if let Self::All(inner) = part { inner } else { vec![part] });
        Self::joined(flat, Self::All)
    }

    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        let flat = parts.into_iter().flat_map(|part| if let Self::Any(inner) = part { inner } else { vec![part] });
        Self::joined(flat, Self::Any)
    }

    fn joined(parts: impl Iterator<Item = Self>, join: fn(Vec<Self>) -> Self) -> Self {
        let mut distinct = Vec::with_capacity(2);
        for part in parts {
            if !distinct.contains(&part) {
                distinct.push(part);
            }
        }
        <[Self; 1]>::try_from(distinct).map_or_else(join, |[only]| only)
    }

    /// Every column that it names.
    pub fn fields(&self) -> Vec<Field> {
        match self {
            Self::Not(inner) => inner.fields(),
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::fields).collect(),
            Self::Test(test) => match *test {
                Test::Compare(Quantity::Distance(one, other), ..)
                | Test::Same(one, Partner::Cell(other))
                | Test::LeadsGroup { field: one, key: other, .. } => vec![one, other],
                Test::Compare(left, _, right) => left.field().into_iter().chain(right.field()).collect(),
                Test::Text(field, ..)
                | Test::Is(field, _)
                | Test::Same(field, _)
                | Test::Listed(field, _)
                | Test::During(field, ..)
                | Test::GroupStripe { key: field, .. } => vec![field],
                Test::Repeats(ref fields, _) => fields.clone(),
                Test::Stripe { .. } | Test::Incomplete => Vec::new(),
            },
        }
    }

    /// Whether it would colour a row with nothing in it.
    pub fn holds_when_empty(&self) -> bool {
        match self {
            Self::Test(test) => {
                matches!(
                    test,
                    Test::Is(_, State::Blank) | Test::Stripe { .. } | Test::GroupStripe { .. } | Test::Incomplete
                )
            }
            Self::Not(inner) => !inner.holds_when_empty(),
            Self::All(parts) => parts.iter().all(Self::holds_when_empty),
            Self::Any(parts) => parts.iter().any(Self::holds_when_empty),
        }
    }
}

impl Quantity {
    /// The column that it is read from, where there is just one or a leading one.
    pub fn field(self) -> Option<Field> {
        match self {
            Self::Cell(field)
            | Self::Length(field)
            | Self::Part(field, _)
            | Self::Previous(field)
            | Self::Times(field, _)
            | Self::Plus(field, _)
            | Self::Distance(field, _)
            | Self::Average(field, _)
            | Self::Median(field)
            | Self::Nth(field, ..)
            | Self::Percent(field, ..) => Some(field),
            Self::Constant(_) | Self::Today(_) | Self::Labelled(_) | Self::InRow { .. } => None,
        }
    }
}
