//! The numbers, dates and texts in a condition that the user may change.

use std::sync::Arc;

use super::{Condition, DatePart, Quantity, Test, Unit};
use crate::{
    Error, Result,
    rules::{Constant, ConstantKind, frame::Frame},
    sheet::{
        Value,
        spelling::{Spelling, read_time},
        trim,
    },
};

/// SEARCH fails on anything longer.
const LONGEST_SOUGHT: usize = 255;

enum Slot<'c> {
    Text(&'c mut Arc<str>),
    Number(&'c mut f64, Unit),
    /// How many, or what percentage, from one end.
    Size(&'c mut f64),
}

/// Each slot with the words that lead up to it.
fn slots<'c>(condition: &'c mut Condition, negated: bool, frame: &Frame) -> Vec<(String, Slot<'c>)> {
    let test = match condition {
        Condition::Test(test) => test,
        Condition::Not(inner) => return slots(inner, !negated, frame),
        Condition::All(parts) | Condition::Any(parts) => {
            return parts.iter_mut().flat_map(|part| slots(part, negated, frame)).collect();
        }
    };
    let phrase = frame.test_phrase(test, negated);
    let (slot, hint) = match test {
        Test::Text(_, _, text) => (Slot::Text(text), ""),
        Test::Compare(Quantity::Part(_, DatePart::Weekday), ..) => return Vec::new(),
        Test::Compare(subject, _, bound) => match bound {
            Quantity::Constant(number) => (Slot::Number(number, frame.unit(*subject)), ""),
            Quantity::Times(_, factor) => (Slot::Number(factor, Unit::Percent), " (share)"),
            Quantity::Plus(_, margin) => (Slot::Number(margin, Unit::Plain), " (margin)"),
            Quantity::Today(days) => (Slot::Number(days, Unit::Plain), " (days from today)"),
            Quantity::Nth(_, _, size) if *size > 1.0 => (Slot::Size(size), ""),
            Quantity::Percent(_, _, size) => (Slot::Size(size), " (%)"),
            _ => return Vec::new(),
        },
        _ => return Vec::new(),
    };
    vec![(format!("{} {}{hint}", phrase.subject, phrase.verb), slot)]
}

pub fn constants(condition: &Condition, frame: &Frame) -> Vec<Constant> {
    let describe = |(label, slot)| {
        let (kind, value) = match slot {
            Slot::Text(text) => (ConstantKind::Text, text.to_string()),
            Slot::Size(size) => (ConstantKind::Number, frame.typed(Unit::Plain, *size)),
            Slot::Number(number, unit) => match unit {
                Unit::Date if number.fract() == 0.0 => (ConstantKind::Date, frame.typed(unit, *number)),
                Unit::Time if (0.0..1.0).contains(number) => (ConstantKind::Time, frame.typed(unit, *number)),
                Unit::Percent => (ConstantKind::Number, frame.typed(unit, *number)),
                _ => (ConstantKind::Number, frame.typed(Unit::Plain, *number)),
            },
        };
        Constant { label, kind, value }
    };
    slots(&mut condition.clone(), false, frame).into_iter().map(describe).collect()
}

/// Puts the user's values in, in the order of [`constants`].
pub fn set_constants(condition: &mut Condition, values: &[Value], frame: &Frame) -> Result<()> {
    let invalid = |problem| Error::Invalid { part: "constant", problem };
    let shown = constants(condition, frame);
    if shown.len() != values.len() {
        return Err(invalid(format!("the rule has {} constants, not {}", shown.len(), values.len())));
    }
    let slots = slots(condition, false, frame).into_iter().zip(shown.iter().zip(values));
    // What was left as shown keeps its exact value.
    for ((label, slot), (_, value)) in slots.filter(|(_, (shown, value))| shown.value != value.to_string()) {
        let typed = value.to_string();
        let needs = |what| invalid(format!("“{label}” needs {what}, not “{typed}”"));
        let spelling = Spelling::of([typed.as_str()].into_iter());
        let number = value.as_number().or_else(|| spelling.number(&typed));
        match slot {
            Slot::Text(_) if value.is_blank() || typed.chars().count() > LONGEST_SOUGHT => {
                return Err(needs("1 to 255 characters"));
            }
            Slot::Text(text) => *text = trim(&typed).into(),
            Slot::Size(size) => *size = number.filter(|n| *n >= 1.0).ok_or_else(|| needs("a number from 1 up"))?,
            Slot::Number(slot, Unit::Date) => {
                *slot = number
                    .or_else(|| spelling.date(&typed, frame.table.grid.calendar()))
                    .ok_or_else(|| needs("a date such as 2024-03-31"))?;
            }
            Slot::Number(slot, Unit::Time) => {
                *slot = read_time(&typed).or(number).ok_or_else(|| needs("a time such as 09:30"))?;
            }
            Slot::Number(slot, _) => *slot = number.ok_or_else(|| needs("a number"))?,
        }
    }
    Ok(())
}
