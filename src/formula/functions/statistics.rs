//! Order and spread.

use std::rc::Rc;

use super::{Arguments, aggregate};
use crate::{formula::coerce::Outcome, sheet::CellError};

fn sorted(a: &Arguments, index: usize) -> Outcome<Rc<[f64]>> {
    let block = a.block(index)?;
    a.evaluator.tally(&block, &[]).checked()?;
    Ok(a.evaluator.sorted(&block))
}

fn interpolate(sorted: &[f64], share: f64) -> Outcome<f64> {
    if sorted.is_empty() || !(0.0..=1.0).contains(&share) {
        return Err(CellError::NUM);
    }
    let place = share * (sorted.len() - 1) as f64;
    let (low, high) = (sorted[place as usize], sorted[place.ceil() as usize]);
    Ok(low + (high - low) * place.fract())
}

pub fn median(a: &Arguments) -> Outcome<f64> {
    let mut numbers = aggregate::numbers(a)?;
    numbers.sort_unstable_by(f64::total_cmp);
    interpolate(&numbers, 0.5)
}

pub fn percentile(a: &Arguments, share: f64) -> Outcome<f64> {
    interpolate(&sorted(a, 0)?, share)
}

/// A sample loses one degree of freedom, and a population none.
pub fn variance(a: &Arguments, lost_degrees: usize) -> Outcome<f64> {
    let numbers = aggregate::numbers(a)?;
    if numbers.len() <= lost_degrees {
        return Err(CellError::DIV0);
    }
    let mean = numbers.iter().sum::<f64>() / numbers.len() as f64;
    Ok(numbers.iter().map(|number| (number - mean).powi(2)).sum::<f64>() / (numbers.len() - lost_degrees) as f64)
}

pub fn nth(a: &Arguments, from_top: bool) -> Outcome<f64> {
    let (sorted, place) = (sorted(a, 0)?, a.number(1)?);
    if !(1.0..=sorted.len() as f64).contains(&place) {
        return Err(CellError::NUM);
    }
    let place = place.ceil() as usize;
    Ok(sorted[if from_top { sorted.len() - place } else { place - 1 }])
}

pub fn rank(a: &Arguments) -> Outcome<f64> {
    let (number, sorted) = (a.number(0)?, a.evaluator.sorted(&a.block(1)?));
    let (below, up_to) = (sorted.partition_point(|x| *x < number), sorted.partition_point(|x| *x <= number));
    if below == up_to {
        return Err(CellError::NA);
    }
    Ok((if a.truth(2)? { below } else { sorted.len() - up_to }) as f64 + 1.0)
}
