//! The tests of COUNTIF and its kin, such as `">=5"`, `"<>done"` and `"GW*"`.

use super::{
    Operator,
    coerce::{Outcome, text_to_bool},
    compare, text_to_number,
    wildcard::Pattern,
};
use crate::sheet::{Calendar, CellError, Value};

/// Excel refuses to search for longer text.
const LONGEST_PATTERN: usize = 255;

pub(super) fn pattern(text: &str) -> Outcome<Pattern> {
    if text.chars().nth(LONGEST_PATTERN).is_some() { Err(CellError::VALUE) } else { Ok(Pattern::new(text)) }
}

#[derive(Debug)]
pub(super) struct Criterion {
    operator: Operator,
    /// Empty after a bare `=` or `<>`.
    operand: Value,
    pattern: Option<Pattern>,
    calendar: Calendar,
}

impl Criterion {
    pub fn new(value: &Value, calendar: Calendar) -> Outcome<Self> {
        let (operator, operand) = match value {
            Value::Empty => (Operator::Equal, 0.into()),
            Value::Text(text) => match Operator::strip(text).filter(|(operator, _)| operator.is_comparison()) {
                Some((operator @ (Operator::Equal | Operator::NotEqual), "")) => (operator, Value::Empty),
                Some((operator, rest)) => (operator, typed(rest, calendar)),
                None => (Operator::Equal, typed(text, calendar)),
            },
            _ => (Operator::Equal, value.clone()),
        };
        let pattern = operand.as_text().map(pattern).transpose()?;
        Ok(Self { operator, operand, pattern, calendar })
    }

    /// The one value that it looks for, where an index can find the matches.
    pub fn sought(&self) -> Option<Value> {
        (self.operator == Operator::Equal).then_some(())?;
        self.pattern.as_ref().map_or_else(|| Some(self.operand.clone()), |pattern| pattern.literal().map(Value::text))
    }

    /// Its comparison, where it is `<`, `<=`, `>` or `>=` with a number.
    pub fn bound(&self) -> Option<(Operator, f64)> {
        self.operand.as_number().filter(|_| self.operator.mirrored() != self.operator).map(|at| (self.operator, at))
    }

    pub fn matches(&self, value: &Value) -> bool {
        match (self.operator, value, &self.operand) {
            // Only equality sees a number in text.
            (Operator::Equal, Value::Text(text), Value::Number(number)) => {
                text_to_number(text, self.calendar) == Some(*number)
            }
            (Operator::Equal, ..) => self.equals(value),
            (Operator::NotEqual, ..) => !self.equals(value),
            (operator, Value::Number(left), Value::Number(right)) => operator.accepts(left.total_cmp(right)),
            (operator, Value::Text(_), Value::Text(_)) | (operator, Value::Bool(_), Value::Bool(_)) => {
                compare(value, &self.operand).is_ok_and(|order| operator.accepts(order))
            }
            _ => false,
        }
    }

    fn equals(&self, value: &Value) -> bool {
        match (value, &self.pattern) {
            (Value::Text(text), Some(pattern)) => pattern.matches(text),
            (Value::Empty, Some(_)) => self.operand.as_text() == Some(""),
            _ => *value == self.operand,
        }
    }
}

/// The value that the text would be if it were typed into a cell.
fn typed(text: &str, calendar: Calendar) -> Value {
    let number = text_to_number(text, calendar).map(Value::from);
    number
        .or_else(|| text_to_bool(text).map(Value::Bool))
        .or_else(|| CellError::parse(text).map(Value::Error))
        .unwrap_or_else(|| Value::text(text))
}
