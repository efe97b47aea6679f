//! The meanings of the functions that are too long for their table, and the arguments that they are given.

pub(super) mod aggregate;
pub(super) mod conditional;
pub(super) mod date;
pub(super) mod logic;
pub(super) mod lookup;
pub(super) mod math;
pub(super) mod statistics;
pub(super) mod text;

use std::borrow::Cow;

use super::{
    Evaluator,
    coerce::{Outcome, to_bool, to_number, to_text},
    operand::{Block, Operand},
};
use crate::sheet::{Calendar, Cell, CellError, Date, SECONDS_A_DAY, Value};

/// A call's arguments. One that is missing reads as an empty cell.
pub(super) struct Arguments<'a, 'e> {
    pub evaluator: &'e Evaluator<'e>,
    pub operands: &'a [Operand<'e>],
    /// The formula's place on the sheet.
    pub here: Cell,
}

impl<'e> Arguments<'_, 'e> {
    pub fn has(&self, index: usize) -> bool {
        index < self.operands.len()
    }

    pub fn calendar(&self) -> Calendar {
        self.evaluator.calendar()
    }

    pub fn value(&self, index: usize) -> &Value {
        self.operands.get(index).map_or(&Value::Empty, Operand::first)
    }

    /// The value, unless it is an error.
    pub fn checked(&self, index: usize) -> Outcome<&Value> {
        match self.value(index) {
            Value::Error(error) => Err(*error),
            value => Ok(value),
        }
    }

    pub fn number(&self, index: usize) -> Outcome<f64> {
        to_number(self.value(index), self.calendar())
    }

    /// For the functions that refuse TRUE and FALSE.
    pub fn strict_number(&self, index: usize) -> Outcome<f64> {
        if matches!(self.value(index), Value::Bool(_)) { Err(CellError::VALUE) } else { self.number(index) }
    }

    pub fn whole(&self, index: usize) -> Outcome<i32> {
        Ok(self.number(index)? as i32)
    }

    pub fn whole_or(&self, index: usize, default: i32) -> Outcome<i32> {
        if self.has(index) { self.whole(index) } else { Ok(default) }
    }

    pub fn text(&self, index: usize) -> Outcome<Cow<'_, str>> {
        to_text(self.value(index))
    }

    pub fn truth(&self, index: usize) -> Outcome<bool> {
        to_bool(self.value(index))
    }

    pub fn date(&self, index: usize) -> Outcome<Date> {
        self.calendar().date(self.day(index)?.into()).ok_or(CellError::NUM)
    }

    /// A valid serial number without its time. Excel first rounds to the second.
    pub fn day(&self, index: usize) -> Outcome<i32> {
        let serial = self.number(index)?;
        self.calendar().weekday(serial).map(|_| (serial + 0.5 / SECONDS_A_DAY) as i32).ok_or(CellError::NUM)
    }

    /// A single value counts as a block of one.
    pub fn block(&self, index: usize) -> Outcome<Block<'e>> {
        if let Some(Operand::Block(block)) = self.operands.get(index) {
            return Ok(block.clone());
        }
        let value = self.checked(index)?;
        Ok(self.evaluator.array((1, 1), |_, _| value.clone())?.into())
    }
}
