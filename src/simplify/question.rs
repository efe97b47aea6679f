//! What a test may ask about one value, and the few values that stand for all.

use itertools::Itertools;

use super::{
    logic::Truth,
    typing::{Gives, gives},
};
use crate::{
    formula::{Expr, Function, Operator, compare},
    sheet::{CellError, Value},
    sorting::Ordered,
};

/// A question about a subject's value.
#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    Compare(Operator, Value),
    /// One of ISNUMBER and its kin.
    Is(Function),
    /// The value itself, as a condition.
    Truth,
}

impl Question {
    pub fn answer(&self, value: &Value) -> Truth {
        match (self, value) {
            (Self::Compare(operator, constant), _) => {
                compare(value, constant).map_or(Truth::Error, |order| operator.accepts(order).into())
            }
            (Self::Is(function), _) => Truth::from(
                *function
                    == match value {
                        Value::Empty => Function::IsBlank,
                        Value::Bool(_) => Function::IsLogical,
                        Value::Number(_) => Function::IsNumber,
                        Value::Text(_) => Function::IsText,
                        Value::Error(_) => Function::IsError,
                    },
            ),
            (Self::Truth, Value::Bool(truth)) => (*truth).into(),
            (Self::Truth, Value::Number(number)) => (*number != 0.0).into(),
            (Self::Truth, _) => Truth::Error,
        }
    }
}

/// Values that between them give every combination of answers to the questions about a subject.
pub fn samples<'q>(subject: &Expr, questions: impl Iterator<Item = &'q Question> + Clone) -> Vec<Value> {
    let constants = questions.filter_map(|question| match question {
        Question::Compare(_, constant) => Some(constant),
        _ => None,
    });
    let numbers = constants.clone().filter_map(Value::as_number).chain([f64::MIN, 0.0, f64::MAX]);
    let numbers = numbers.ordered_by(f64::total_cmp).dedup().collect_vec();
    let between = numbers.iter().tuple_windows().map(|(low, high)| low / 2.0 + high / 2.0);
    let numbers = numbers.iter().copied().chain(between).map(Value::from);
    let texts = constants.filter(|constant| constant.as_text().is_some()).cloned();
    let mut samples = match gives(subject) {
        Gives::Logical => vec![false.into(), true.into()],
        Gives::Number => numbers.collect(),
        // No plain constant equals the last of these.
        Gives::Anything => {
            let others = [Value::Empty, false.into(), true.into(), Value::text(""), Value::text("中")];
            numbers.chain(texts).chain(others).collect()
        }
    };
    let never_fails =
        matches!(subject, Expr::Call(Function::Today | Function::Row | Function::Column, parts) if parts.is_empty());
    samples.extend((!never_fails).then_some(Value::Error(CellError::VALUE)));
    samples
}
