//! How Excel compares and rounds single values. Fast paths elsewhere share these, and so agree with the evaluator.

use std::cmp::Ordering;

use crate::sheet::{CellError, Value, fold_char};

/// The number at the 15 significant digits that Excel keeps.
pub fn significant(number: f64) -> f64 {
    let is_short = (number.abs() < 1e9 && (number * 1e6).round() / 1e6 == number)
        || (number.abs() < 1e15 && number.fract() == 0.0);
    if is_short {
        return number;
    }
    format!("{number:.14e}").parse().ok().filter(|rounded: &f64| rounded.is_finite()).unwrap_or(number)
}

/// The order that `=` and `<` see: at 15 significant digits, so `0.1+0.2` equals `0.3`.
#[inline]
pub fn compare_numbers(left: f64, right: f64) -> Ordering {
    let is_close = left != right && (left - right).abs() <= left.abs() * 2e-14;
    let (left, right) = if is_close { (significant(left), significant(right)) } else { (left, right) };
    left.partial_cmp(&right).unwrap_or(Ordering::Equal)
}

/// The order that `=` and `<` see: numbers, then text, then FALSE and TRUE. An empty cell equals 0, `""` and FALSE.
pub fn compare(left: &Value, right: &Value) -> Result<Ordering, CellError> {
    use Value::{Bool, Empty, Error, Number, Text};
    Ok(match (left, right) {
        (Number(left), Number(right)) => compare_numbers(*left, *right),
        (Text(left), Text(right)) => compare_texts(left, right),
        (Bool(left), Bool(right)) => left.cmp(right),
        (Error(error), _) | (_, Error(error)) => return Err(*error),
        (Empty, Empty) => Ordering::Equal,
        (Number(number), Empty) => compare_numbers(*number, 0.0),
        (Text(text), Empty) => text.len().cmp(&0),
        (Bool(truth), Empty) => truth.cmp(&false),
        (Empty, _) => compare(right, left)?.reverse(),
        (Number(_), _) | (_, Bool(_)) => Ordering::Less,
        _ => Ordering::Greater,
    })
}

/// Whether `=` finds them equal: letter case is ignored, and spaces are not.
pub fn texts_equal(left: &str, right: &str) -> bool {
    if left.is_ascii() && right.is_ascii() {
        left.eq_ignore_ascii_case(right)
    } else {
        left.chars().map(fold_char).eq(right.chars().map(fold_char))
    }
}

/// As Excel sorts English: signs, digits and then letters, with accents, hyphens and apostrophes only breaking ties.
fn compare_texts(left: &str, right: &str) -> Ordering {
    fn weights(text: &str) -> impl Iterator<Item = (bool, bool, char)> {
        let symbols = text.chars().filter(|symbol| !matches!(symbol, '-' | '\''));
        symbols.map(|symbol| (symbol.is_alphabetic(), symbol.is_numeric(), base_letter(fold_char(symbol))))
    }
    let length = |text: &str| text.chars().count();
    let tie = |symbol: char| (!symbol.is_alphanumeric(), fold_char(symbol));
    weights(left)
        .cmp(weights(right))
        .then_with(|| length(left).cmp(&length(right)))
        .then_with(|| left.chars().map(tie).cmp(right.chars().map(tie)))
}

/// A small letter of Latin-1 without its accent.
fn base_letter(letter: char) -> char {
    let bases = b"aaaaaaaceeeeiiiidnooooo/ouuuuyty";
    (letter as usize).checked_sub('à' as usize).and_then(|index| bases.get(index)).map_or(letter, |&base| base.into())
}

/// As Excel's ROUND: halves go away from zero, judged at 15 significant digits.
pub fn round(number: f64, digits: i32) -> f64 {
    round_with(number, digits, f64::round)
}

/// As Excel's ROUNDUP: away from zero.
pub fn round_up(number: f64, digits: i32) -> f64 {
    round_with(number, digits, |scaled| scaled.abs().ceil().copysign(scaled))
}

/// As Excel's ROUNDDOWN: towards zero.
pub fn round_down(number: f64, digits: i32) -> f64 {
    round_with(number, digits, f64::trunc)
}

pub(super) fn round_with(number: f64, digits: i32, to_whole: fn(f64) -> f64) -> f64 {
    let scale = 10_f64.powi(digits.clamp(-308, 308).abs());
    let scaled = if digits < 0 { number / scale } else { number * scale };
    if scaled.abs() >= 1e15 {
        return number;
    }
    let half = (scaled * 2.0).round() / 2.0;
    let whole = to_whole(if compare_numbers(scaled, half).is_eq() { half } else { scaled });
    (if digits < 0 { whole * scale } else { whole / scale }) + 0.0
}

pub(super) fn power(base: f64, exponent: f64) -> Result<f64, CellError> {
    match (base, exponent) {
        (0.0, 0.0) => Err(CellError::NUM),
        (0.0, ..0.0) => Err(CellError::DIV0),
        _ => Ok(base.powf(exponent)),
    }
}
