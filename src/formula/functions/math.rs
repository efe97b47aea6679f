//! Arithmetic.

use crate::{
    formula::{coerce::Outcome, scalar::round_with, significant},
    sheet::CellError,
};

pub fn sign(number: f64) -> f64 {
    if number == 0.0 { 0.0 } else { number.signum() }
}

pub fn int(number: f64) -> f64 {
    round_with(number, 0, f64::floor)
}

/// The result has the divisor's sign.
pub fn modulo(number: f64, divisor: f64) -> Outcome<f64> {
    if divisor == 0.0 {
        return Err(CellError::DIV0);
    }
    let rest = number % divisor;
    Ok(if rest != 0.0 && (rest < 0.0) != (divisor < 0.0) { rest + divisor } else { rest })
}

fn multiple(number: f64, step: f64, to_whole: fn(f64) -> f64) -> Outcome<f64> {
    match (number, step) {
        (0.0, _) | (_, 0.0) => Ok(0.0),
        (0.0.., ..0.0) => Err(CellError::NUM),
        _ => Ok(significant(round_with(number / step, 0, to_whole) * step)),
    }
}

pub fn ceiling(number: f64, step: f64) -> Outcome<f64> {
    multiple(number, step, f64::ceil)
}

pub fn floor(number: f64, step: f64) -> Outcome<f64> {
    if step == 0.0 && number != 0.0 { Err(CellError::DIV0) } else { multiple(number, step, f64::floor) }
}

pub fn nearest_multiple(number: f64, step: f64) -> Outcome<f64> {
    if number < 0.0 && step > 0.0 { Err(CellError::NUM) } else { multiple(number, step, f64::round) }
}
