//! Conditions and choices.

use super::Arguments;
use crate::{
    formula::{
        coerce::{Outcome, to_bool},
        operand::Operand,
    },
    sheet::{CellError, Value},
};

pub fn branch<'e>(a: &Arguments<'_, 'e>) -> Outcome<Operand<'e>> {
    Ok(a.operands.get(if a.truth(0)? { 1 } else { 2 }).cloned().unwrap_or(false.into()))
}

pub fn recover<'e>(a: &Arguments<'_, 'e>, catches: fn(CellError) -> bool) -> Operand<'e> {
    match (a.value(0), a.operands.get(1)) {
        (Value::Error(error), Some(fallback)) if catches(*error) => fallback.clone(),
        (value, _) => value.clone().into(),
    }
}

pub fn choose<'e>(a: &Arguments<'_, 'e>) -> Outcome<Operand<'e>> {
    let index = usize::try_from(a.whole(0)?).ok().filter(|index| *index > 0);
    index.and_then(|index| a.operands.get(index)).cloned().ok_or(CellError::VALUE)
}

/// How many values are true, and how many false. Text and empty cells in a block are passed over.
pub fn truths(a: &Arguments) -> Outcome<(usize, usize)> {
    let mut counts = (0, 0);
    let mut count = |value: &Value| to_bool(value).map(|truth| if truth { counts.0 += 1 } else { counts.1 += 1 });
    for operand in a.operands {
        match operand {
            Operand::Value(value) => count(value)?,
            Operand::Block(block) => a
                .evaluator
                .read(block)
                .filter(|value| !matches!(value, Value::Empty | Value::Text(_)))
                .try_for_each(&mut count)?,
        }
    }
    if counts == (0, 0) { Err(CellError::VALUE) } else { Ok(counts) }
}
