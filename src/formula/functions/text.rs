//! Text. Excel counts in UTF-16 units, so an emoji is two long.

use itertools::Itertools;

use super::Arguments;
use crate::{
    formula::{
        coerce::{Outcome, checked_text},
        criterion::pattern,
        format_number,
        text_format::format_text,
        text_to_number,
    },
    limits,
    sheet::{CellError, Value},
};

/// What CHAR gives for 128 to 159 on Windows. All its other codes are Unicode's.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// The text before and after this many units.
fn split(text: &str, units: usize) -> (&str, &str) {
    let mut passed = 0;
    let end = text.char_indices().find(|(_, symbol)| {
        passed += symbol.len_utf16();
        passed > units
    });
    text.split_at(end.map_or(text.len(), |(end, _)| end))
}

/// A count that is 1 where it is not given, less the least that it may be.
fn count(a: &Arguments, index: usize, least: i32) -> Outcome<usize> {
    usize::try_from(a.whole_or(index, 1)?.saturating_sub(least)).map_err(|_| CellError::VALUE)
}

pub fn left(a: &Arguments) -> Outcome<Value> {
    Ok(Value::text(split(&a.text(0)?, count(a, 1, 0)?).0))
}

pub fn right(a: &Arguments) -> Outcome<Value> {
    let text = a.text(0)?;
    Ok(Value::text(split(&text, length(&text).saturating_sub(count(a, 1, 0)?)).1))
}

pub fn mid(a: &Arguments) -> Outcome<Value> {
    Ok(Value::text(split(split(&a.text(0)?, count(a, 1, 1)?).1, count(a, 2, 0)?).0))
}

/// Changes each letter's case, given whether it follows another letter.
pub fn recase(text: &str, is_capital: fn(bool) -> bool) -> Value {
    let mut after_letter = false;
    let letters = text.chars().map(|symbol| {
        let capital = is_capital(std::mem::replace(&mut after_letter, symbol.is_alphabetic()));
        if capital { symbol.to_uppercase().exactly_one().ok() } else { symbol.to_lowercase().next() }.unwrap_or(symbol)
    });
    Value::text(letters.collect::<String>())
}

/// `locate` gives the number of units before the match.
fn position(a: &Arguments, locate: impl Fn(&str) -> Option<usize>) -> Outcome<f64> {
    let (text, skipped) = (a.text(1)?, count(a, 2, 1)?);
    let found = locate(split(&text, skipped).1).filter(|_| skipped == 0 || skipped <= length(&text));
    found.map(|before| (skipped + before + 1) as f64).ok_or(CellError::VALUE)
}

pub fn search(a: &Arguments) -> Outcome<f64> {
    let pattern = pattern(&a.text(0)?)?;
    position(a, |text| Some(text.chars().take(pattern.find(text)?).map(char::len_utf16).sum()))
}

pub fn find(a: &Arguments) -> Outcome<f64> {
    let sought = a.text(0)?;
    position(a, |text| Some(length(&text[..text.find(&*sought)?])))
}

/// Refuses a result that is surely too long, before it is built.
fn check_room(copies: usize, text: &str) -> Outcome<()> {
    if copies.saturating_mul(length(text)) > limits::CELL_TEXT.most { Err(CellError::VALUE) } else { Ok(()) }
}

pub fn substitute(a: &Arguments) -> Outcome<Value> {
    let (text, old, new, skipped) = (a.text(0)?, a.text(1)?, a.text(2)?, count(a, 3, 1)?);
    match text.match_indices(&*old).nth(skipped).filter(|_| !old.is_empty()) {
        None => Ok(Value::text(text)),
        Some((start, _)) if a.has(3) => checked_text([&text[..start], &new, &text[start + old.len()..]].concat()),
        Some(_) => {
            check_room(text.matches(&*old).count(), &new)?;
            checked_text(text.replace(&*old, &new))
        }
    }
}

pub fn concatenate(a: &Arguments) -> Outcome<Value> {
    checked_text((0..a.operands.len()).map(|index| a.text(index)).collect::<Outcome<String>>()?)
}

pub fn repeat(a: &Arguments) -> Outcome<Value> {
    let (text, copies) = (a.text(0)?, count(a, 1, 0)?);
    check_room(copies, &text)?;
    Ok(Value::text(text.repeat(copies)))
}

pub fn character(code: i32) -> Outcome<Value> {
    match code {
        128..160 => unicode_character(WINDOWS_1252.chars().nth(code as usize - 128).map_or(0, |symbol| symbol as i32)),
        256.. => Err(CellError::VALUE),
        _ => unicode_character(code),
    }
}

pub fn unicode_character(code: i32) -> Outcome<Value> {
    let symbol = u32::try_from(code).ok().filter(|code| *code > 0).and_then(char::from_u32);
    symbol.map(|symbol| Value::text(symbol.to_string())).ok_or(CellError::VALUE)
}

pub fn number_value(a: &Arguments) -> Outcome<f64> {
    let text = a.text(0)?.replace([' ', '\t', '\n', '\r'], "");
    let separator =
        |index, default| if a.has(index) { a.text(index)?.chars().next().ok_or(CellError::VALUE) } else { Ok(default) };
    let decimal = separator(1, '.')?;
    let group = separator(2, if decimal == ',' { '.' } else { ',' })?;
    let digits = text.trim_end_matches('%');
    let (whole, fraction) = digits.split_once(decimal).map_or((digits, None), |(whole, rest)| (whole, Some(rest)));
    if decimal == group || fraction.is_some_and(|fraction| fraction.contains([decimal, group])) {
        return Err(CellError::VALUE);
    }
    let plain = [&*whole.replace(group, "")].into_iter().chain(fraction).join(".");
    let number = if text.is_empty() { Some(0.0) } else { text_to_number(&plain, a.calendar()) };
    Ok(number.ok_or(CellError::VALUE)? / 100_f64.powi((text.len() - digits.len()) as i32))
}

pub fn format(a: &Arguments) -> Outcome<Value> {
    let (value, code) = (a.checked(0)?, a.text(1)?);
    let shown = match a.strict_number(0) {
        Ok(number) => format_number(number, &code, a.calendar()),
        Err(_) => format_text(&value.to_string(), &code),
    };
    checked_text(shown.ok_or(CellError::VALUE)?)
}
