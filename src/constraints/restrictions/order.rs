//! Restrictions on one column by itself: series, permutation, ordered and all-different.

use itertools::Itertools;

use super::{
    super::{Relation, cells::Class, digits},
    Field, Restriction,
};
use crate::sheet::{Kind, Labels};

/// Cells looked at before a whole column is read.
const GLANCE: usize = 48;

pub fn find(field: &Field) -> Vec<Relation> {
    let (cells, column) = (field.cells, field.column);
    let glance = || (0..field.len().min(GLANCE)).map(|record| column.cell(record));
    let numbers = || glance().filter_map(|cell| cells.number(cell));
    let is_sorted = column.kind.is_numeric() && (numbers().is_sorted() || numbers().is_sorted_by(|a, b| a >= b));
    let may_be_key =
        numbers().all(|number| number.fract() == 0.0) && glance().filter_map(|cell| cells.key(cell)).all_unique();
    let sorted = is_sorted.then(|| series(field).or_else(|| ordered(field))).flatten();
    let is_series = sorted.as_ref().is_some_and(|found| found.kind == "series");
    let unique = (may_be_key && !is_series && column.kind != Kind::Bool).then(|| all_different(field)).flatten();
    sorted.into_iter().chain(unique).collect()
}

/// Each record that has a number, with it.
fn numbers<'a>(field: &'a Field) -> impl Iterator<Item = (usize, f64)> + Clone + 'a {
    field.column.numbers().iter().copied().enumerate().filter(|entry| !entry.1.is_nan())
}

fn series(field: &Field) -> Option<Relation> {
    let mut steps = numbers(field).tuple_windows().map(|((from, one), (to, next))| (next - one) / (to - from) as f64);
    let (step, count) = (steps.clone().next()?, steps.clone().count());
    let step = digits::roundest(step - step.abs() * 1e-9, step + step.abs() * 1e-9)?;
    let text = || {
        format!(
            "{} goes {} by {}",
            field.name(),
            if step > 0.0 { "up" } else { "down" },
            crate::sheet::Value::from(step.abs())
        )
    };
    let margin = 3.0 * (count as f64 - 1.0);
    (step != 0.0 && count > 1 && steps.all(|other| (other - step).abs() <= step.abs() * 1e-6))
        .then(|| field.relation(Restriction::Series { step }, text(), count + 1, margin, Vec::new()))
}

fn ordered(field: &Field) -> Option<Relation> {
    let moves = numbers(field).tuple_windows().map(|(one, next)| next.1 - one.1).filter(|&step| step != 0.0);
    let descending = moves.clone().map(|step| step < 0.0).all_equal_value().ok()?;
    // One in n! orders of n different values is sorted.
    let margin = (1..=moves.take(40).count() + 1).map(|n| (n as f64).log2()).sum::<f64>() - 6.0;
    let text = format!("{} is in {} order", field.name(), if descending { "descending" } else { "ascending" });
    Some(field.relation(Restriction::Ordered { descending }, text, numbers(field).count(), margin, Vec::new()))
}

fn all_different(field: &Field) -> Option<Relation> {
    let (labels, count) = (field.column.labels(), field.len());
    let filled = count - labels.counts[Labels::BLANK as usize] as usize;
    if labels.distinct() < filled || filled < super::FEWEST {
        return None;
    }
    // The chance of no repeat falls with the number of pairs, and rises with the values to choose from.
    let pairs = (filled as f64) * (filled as f64 - 1.0) / 2.0;
    let (restriction, text, margin) =
        match numbers(field).map(|entry| entry.1).minmax().into_option().filter(|_| field.column.kind.is_numeric()) {
            Some((low, high))
                if low >= 1.0
                    && high <= count as f64
                    && is_complete(field, filled)
                    && numbers(field).all(|entry| entry.1.fract() == 0.0) =>
            {
                (Restriction::Permutation, format!("holds each of 1 to {count} once"), 1.4 * filled as f64 - 3.0)
            }
            Some((low, high)) => {
                (Restriction::AllDifferent, "has no value twice".to_owned(), 1.4 * pairs / (high - low + 1.0) - 3.0)
            }
            None => {
                let is_first = field
                    .table
                    .columns
                    .iter()
                    .find(|column| column.kind == Kind::Text)
                    .is_some_and(|first| first.line == field.column.line);
                (
                    Restriction::AllDifferent,
                    "has no value twice".to_owned(),
                    pairs.log2() - if is_first { 2.0 } else { 7.0 },
                )
            }
        };
    Some(field.relation(restriction, format!("{} {text}", field.name()), filled, margin, Vec::new()))
}

/// Every cell is filled, or about to be.
fn is_complete(field: &Field, filled: usize) -> bool {
    filled == field.len() || (0..field.len()).all(|record| field.cells.class(field.column.cell(record)) != Class::Blank)
}
