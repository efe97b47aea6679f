//! The operators: their spelling, precedence and meaning.

use std::cmp::Ordering;

use super::{
    coerce::{Outcome, checked_text, to_number, to_text},
    compare,
    scalar::power,
};
use crate::sheet::{Calendar, CellError, Value};

/// What may stand between two expressions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    /// `+`
    Add,
    /// `-`
    Subtract,
    /// `*`
    Multiply,
    /// `/`
    Divide,
    /// `^`
    Power,
    /// `&`
    Join,
    /// `=`
    Equal,
    /// `<>`
    NotEqual,
    /// `<`
    Less,
    /// `<=`
    LessOrEqual,
    /// `>`
    Greater,
    /// `>=`
    GreaterOrEqual,
}

impl Operator {
    /// Longer symbols come before those that they start with.
    const SYMBOLS: [(Self, &str); 12] = [
        (Self::Add, "+"),
        (Self::Subtract, "-"),
        (Self::Multiply, "*"),
        (Self::Divide, "/"),
        (Self::Power, "^"),
        (Self::Join, "&"),
        (Self::Equal, "="),
        (Self::NotEqual, "<>"),
        (Self::LessOrEqual, "<="),
        (Self::Less, "<"),
        (Self::GreaterOrEqual, ">="),
        (Self::Greater, ">"),
    ];

    /// How a formula spells it.
    pub fn symbol(self) -> &'static str {
        Self::SYMBOLS.iter().find(|(operator, _)| *operator == self).map_or("", |(_, symbol)| symbol)
    }

    /// The operator that the text starts with, and the rest of the text.
    pub(super) fn strip(text: &str) -> Option<(Self, &str)> {
        Self::SYMBOLS.iter().find_map(|(operator, symbol)| Some((*operator, text.strip_prefix(symbol)?)))
    }

    /// Higher binds tighter. All of Excel's operators group from the left.
    pub(super) fn precedence(self) -> u8 {
        match self {
            Self::Power => 5,
            Self::Multiply | Self::Divide => 4,
            Self::Add | Self::Subtract => 3,
            Self::Join => 2,
            _ => 1,
        }
    }

    /// Whether it is one of `=`, `<>`, `<`, `<=`, `>` and `>=`.
    pub fn is_comparison(self) -> bool {
        self.precedence() == 1
    }

    /// Whether a comparison holds for operands in this order.
    pub fn accepts(self, order: Ordering) -> bool {
        match self {
            Self::Equal => order.is_eq(),
            Self::NotEqual => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::LessOrEqual => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::GreaterOrEqual => order.is_ge(),
            _ => false,
        }
    }

    /// The comparison that holds exactly where this one does not.
    pub fn negated(self) -> Option<Self> {
        Some(match self {
            Self::Equal => Self::NotEqual,
            Self::NotEqual => Self::Equal,
            Self::Less => Self::GreaterOrEqual,
            Self::LessOrEqual => Self::Greater,
            Self::Greater => Self::LessOrEqual,
            Self::GreaterOrEqual => Self::Less,
            _ => return None,
        })
    }

    /// The comparison that says the same with its sides swapped.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::LessOrEqual => Self::GreaterOrEqual,
            Self::Greater => Self::Less,
            Self::GreaterOrEqual => Self::LessOrEqual,
            _ => self,
        }
    }

    pub(super) fn apply(self, left: &Value, right: &Value, calendar: Calendar) -> Outcome<Value> {
        if self.is_comparison() {
            return Ok(self.accepts(compare(left, right)?).into());
        }
        if self == Self::Join {
            return checked_text([to_text(left)?, to_text(right)?].concat());
        }
        let (left, right) = (to_number(left, calendar)?, to_number(right, calendar)?);
        Ok(Value::from(match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide if right == 0.0 => return Err(CellError::DIV0),
            Self::Divide => left / right,
            _ => power(left, right)?,
        }))
    }
}
