//! Restrictions on one column by itself: series, permutation, ordered and all-different.

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::{Field, Restriction};
use crate::constraints::{Relation, cells::Class, digits};
use crate::sheet::{Kind, Labels, Value};

/// Cells looked at before a whole column is read.
const GLANCE: usize = 48;
/// The shortest series in which a cell out of step is called a typo.
const CELLS_FOR_A_TYPO: usize = 8;

pub fn find(field: &Field) -> Vec<Relation> {
    let (cells, column) = (field.cells, field.column);
    let glance = || (0..field.len().min(GLANCE)).map(|record| column.cell(record));
    let numbers = || glance().filter_map(|cell| cells.number(cell));
    let turns =
        numbers().tuple_windows().filter(|(one, next)| one != next).map(|(one, next)| one < next).dedup().count();
    let is_sorted = column.kind.is_numeric() && turns <= 3;
    let may_be_key = numbers().all(|number| number.fract() == 0.0)
        && glance().filter_map(|cell| cells.key(cell)).all_unique_with_hasher(FxBuildHasher);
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
    let step_of = |((from, one), (to, next)): ((usize, f64), (usize, f64))| (next - one) / (to - from) as f64;
    let first = numbers(field).take(7).collect_vec();
    let median = |mut values: Vec<f64>| {
        values.sort_by(f64::total_cmp);
        values.get(values.len() / 2).copied()
    };
    let step = median(first.iter().copied().tuple_windows().map(step_of).collect())?;
    let step = digits::roundest(step - step.abs() * 1e-8, step + step.abs() * 1e-8).filter(|&step| step != 0.0)?;
    let start = median(first.iter().map(|&(record, number)| number - record as f64 * step).collect())?;
    let due = |record: usize| start + record as f64 * step;
    let count = numbers(field).count();
    let allowed = if count < CELLS_FOR_A_TYPO { 0 } else { 1 + count / 100 };
    let odd = numbers(field).filter(|&(record, number)| (number - due(record)).abs() > step.abs() * 1e-3);
    let odd = odd.map(|(record, _)| field.exception(record, Some(due(record).into()))).take(allowed + 1).collect_vec();
    // A number that is merely skipped shifts all that follow it, and at the end that looks like a typo.
    let ends_in_order = odd.len() == 1
        && numbers(field).map(|entry| entry.1 * step).is_sorted()
        && numbers(field).tuple_windows().map(step_of).all(|other| other / step < 4.0);
    let text =
        format!("{} goes {} by {}", field.name(), if step > 0.0 { "up" } else { "down" }, Value::from(step.abs()));
    (count > 2 && odd.len() <= allowed && !ends_in_order && (odd.is_empty() || first[0].1 != 0.0 || start == 0.0))
        .then(|| field.relation(Restriction::Series { step }, text, count - odd.len(), 3.0 * (count as f64 - 2.0), odd))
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
