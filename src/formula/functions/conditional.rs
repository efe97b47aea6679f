//! COUNTIF, SUMIFS and their kin.

use std::cmp::Ordering;

use super::Arguments;
use crate::{
    formula::{
        coerce::Outcome,
        criterion::Criterion,
        operand::{Block, Operand, Source},
        tally::{Condition, Tally},
    },
    sheet::{Cell, CellError},
};

/// These functions take only cells, never a computed array.
fn cells<'a, 'e>(a: &'a Arguments<'_, 'e>, index: usize) -> Outcome<&'a Block<'e>> {
    match a.operands.get(index) {
        Some(Operand::Block(block @ Block { source: Source::Sheet(..), .. })) => Ok(block),
        _ => a.checked(index).and(Err(CellError::VALUE)),
    }
}

fn condition<'a, 'e>(a: &'a Arguments<'_, 'e>, index: usize) -> Outcome<Condition<'a, 'e>> {
    let given = a.value(index + 1);
    Ok(Condition { block: cells(a, index)?, given, criterion: Criterion::new(given, a.calendar())? })
}

/// The pairs of arguments from `start` on, which must have the shape of the first argument.
fn conditions<'a, 'e>(a: &'a Arguments<'_, 'e>, start: usize) -> Outcome<Vec<Condition<'a, 'e>>> {
    let shape = cells(a, 0)?.shape();
    let conditions = (start..a.operands.len()).step_by(2).map(|index| condition(a, index));
    conditions
        .map(|found| found.and_then(|c| if c.block.shape() == shape { Ok(c) } else { Err(CellError::VALUE) }))
        .collect()
}

pub fn count(a: &Arguments) -> Outcome<f64> {
    let (block, conditions) = (cells(a, 0)?, conditions(a, 0)?);
    if let [only] = &conditions[..]
        && let Some((operator, bound)) = only.criterion.bound()
    {
        let sorted = a.evaluator.sorted(block);
        let takes_low = operator.accepts(Ordering::Less);
        let low = sorted.partition_point(|number| operator.accepts(number.total_cmp(&bound)) == takes_low);
        return Ok(if takes_low { low } else { sorted.len() - low } as f64);
    }
    Ok(a.evaluator.tally(block, &conditions).cells as f64)
}

/// SUMIF's order of arguments. Its last range takes the shape of its first.
pub fn one(a: &Arguments) -> Outcome<Tally> {
    let condition = condition(a, 0)?;
    let target = cells(a, if a.has(2) { 2 } else { 0 })?.part(Cell::default(), condition.block.shape());
    Ok(a.evaluator.tally(&target, &[condition]))
}

/// SUMIFS's order of arguments.
pub fn several(a: &Arguments) -> Outcome<Tally> {
    Ok(a.evaluator.tally(cells(a, 0)?, &conditions(a, 1)?))
}
