//! Sums, counts and extremes. In a block only numbers count, while a value given directly is converted.

use super::Arguments;
use crate::{
    formula::{
        coerce::{Outcome, to_number},
        operand::Operand,
        tally::Tally,
    },
    sheet::{CellError, Value},
};

pub fn of_numbers(a: &Arguments) -> Tally {
    let mut tally = Tally::default();
    for operand in a.operands {
        match operand {
            Operand::Block(block) => tally.merge(a.evaluator.tally(block, &[])),
            Operand::Value(value) => tally.add(&to_number(value, a.calendar()).map_or_else(Value::Error, Value::from)),
        }
    }
    tally
}

pub fn numbers(a: &Arguments) -> Outcome<Vec<f64>> {
    of_numbers(a).checked()?;
    let mut numbers = Vec::new();
    for operand in a.operands {
        match operand {
            Operand::Block(block) => numbers.extend(a.evaluator.read(block).filter_map(Value::as_number)),
            Operand::Value(value) => numbers.push(to_number(value, a.calendar())?),
        }
    }
    Ok(numbers)
}

pub fn extremes(tally: Tally) -> Outcome<(f64, f64)> {
    Ok(tally.checked()?.extremes.unwrap_or_default())
}

pub fn mean(tally: Tally) -> Outcome<f64> {
    if tally.checked()?.numbers == 0 { Err(CellError::DIV0) } else { Ok(tally.sum / tally.numbers as f64) }
}

pub fn count_blank(a: &Arguments) -> Outcome<f64> {
    let tally = a.evaluator.tally(&a.block(0)?, &[]);
    Ok((tally.cells - tally.filled + tally.empty_texts) as f64)
}

pub fn sum_product(a: &Arguments) -> Outcome<f64> {
    let blocks = (0..a.operands.len()).map(|index| a.block(index)).collect::<Outcome<Vec<_>>>()?;
    if blocks.iter().any(|block| block.shape() != blocks[0].shape()) {
        return Err(CellError::VALUE);
    }
    for block in &blocks {
        a.evaluator.tally(block, &[]).checked()?;
    }
    let (height, width) = blocks[0].used_shape();
    a.evaluator.spend(height * width);
    let product = |index: usize| -> f64 {
        blocks.iter().map(|block| block.get(index / width, index % width).as_number().unwrap_or(0.0)).product()
    };
    Ok((0..height * width).map(product).sum())
}
