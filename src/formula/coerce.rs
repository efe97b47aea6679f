//! How Excel turns one type of value into another, in an English (United States) workbook.

use std::borrow::Cow;

use itertools::Itertools;

use super::significant;
use crate::{
    limits,
    sheet::{Calendar, CellError, MONTHS, SECONDS_A_DAY, Value},
};

/// A result, or the error that the cell would show.
pub(super) type Outcome<T> = Result<T, CellError>;

pub(super) fn to_number(value: &Value, calendar: Calendar) -> Outcome<f64> {
    match value {
        Value::Number(number) => Ok(*number),
        Value::Empty => Ok(0.0),
        Value::Bool(truth) => Ok(f64::from(*truth)),
        Value::Text(text) => text_to_number(text, calendar).ok_or(CellError::VALUE),
        Value::Error(error) => Err(*error),
    }
}

pub(super) fn to_text(value: &Value) -> Outcome<Cow<'_, str>> {
    match value {
        Value::Text(text) => Ok(Cow::Borrowed(text)),
        Value::Error(error) => Err(*error),
        _ => Ok(value.to_string().into()),
    }
}

pub(super) fn to_bool(value: &Value) -> Outcome<bool> {
    match value {
        Value::Bool(truth) => Ok(*truth),
        Value::Text(text) => text_to_bool(text).ok_or(CellError::VALUE),
        _ => Ok(to_number(value, Calendar::default())? != 0.0),
    }
}

pub(super) fn text_to_bool(text: &str) -> Option<bool> {
    let truth = text.eq_ignore_ascii_case("TRUE");
    (truth || text.eq_ignore_ascii_case("FALSE")).then_some(truth)
}

/// Text that is too long for a cell is an error.
pub(super) fn checked_text(text: String) -> Outcome<Value> {
    let fits = text.len() <= limits::CELL_TEXT.most || text.chars().count() <= limits::CELL_TEXT.most;
    if fits { Ok(Value::text(text)) } else { Err(CellError::VALUE) }
}

/// As Excel's VALUE in an English (United States) workbook: `1,200.50`, `$5`, `(5)`, `20%`, `2024-03-01`, `9:30 PM`.
pub fn text_to_number(text: &str, calendar: Calendar) -> Option<f64> {
    let text = text.trim_matches(' ');
    if text.len() > 255 || !text.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    amount(text).or_else(|| moment(&text.to_ascii_lowercase(), calendar))
}

fn amount(text: &str) -> Option<f64> {
    let bracketed = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let text = bracketed.unwrap_or(text);
    let (text, scale) = text.strip_suffix('%').map_or((text, 1.0), |rest| (rest.trim_end(), 100.0));
    let (signs, digits) = text.split_at(text.find(|symbol: char| symbol.is_ascii_digit() || symbol == '.')?);
    let sign = match (signs.replacen(['$', '€'], "", 1).trim_matches(' '), bracketed) {
        ("" | "+", None) => 1.0,
        ("-", None) | ("", Some(_)) => -1.0,
        _ => return None,
    };
    let (whole, rest) = digits.split_at(digits.find(['.', 'e', 'E']).unwrap_or(digits.len()));
    if rest.contains(',') || whole.split(',').skip(1).any(|group| group.len() < 3) {
        return None;
    }
    let number: f64 = digits.replace(',', "").parse().ok()?;
    number.is_finite().then(|| sign * significant(number) / scale)
}

/// A day, a time, or a day and then a time.
fn moment(text: &str, calendar: Calendar) -> Option<f64> {
    let Some(colon) = text.find(':') else { return time(text).or_else(|| day(text, calendar)) };
    match text[..colon].rsplit_once(' ') {
        Some((start, _)) => Some(day(start, calendar)? + time(&text[start.len() + 1..])?),
        None => time(text),
    }
}

fn time(text: &str) -> Option<f64> {
    let half = [(" am", 0.0), (" pm", 12.0)].iter().find_map(|(end, hours)| Some((text.strip_suffix(end)?, hours)));
    let clock = half.map_or(text, |(clock, _)| clock);
    if !clock.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b':' | b'.')) {
        return None;
    }
    let parts: Vec<f64> = clock.split(':').map(str::parse).try_collect().ok()?;
    let (hours, minutes, seconds) = match parts[..] {
        [hours] if half.is_some() => (hours, 0.0, 0.0),
        [minutes, seconds] if clock.contains('.') => (0.0, minutes, seconds),
        [hours, minutes] => (hours, minutes, 0.0),
        [hours, minutes, seconds] => (hours, minutes, seconds),
        _ => return None,
    };
    let hours = match half {
        Some(_) if hours > 12.0 => return None,
        Some((_, shift)) => hours % 12.0 + shift,
        None => hours,
    };
    let is_whole = hours.fract() == 0.0 && minutes.fract() == 0.0;
    (is_whole && hours < 10_000.0).then(|| (hours * 3600.0 + minutes * 60.0 + seconds) / SECONDS_A_DAY)
}

fn day(text: &str, calendar: Calendar) -> Option<f64> {
    let named = |word: &str| {
        let is_it =
            |month: &&str| word.len() >= 3 && month.get(..word.len()).is_some_and(|m| m.eq_ignore_ascii_case(word));
        MONTHS.iter().position(is_it).map(|index| index as i32 + 1)
    };
    let number = |word: &str| word.parse::<u16>().ok().map(i32::from);
    if !text.starts_with(|symbol: char| symbol.is_ascii_alphanumeric()) {
        return None;
    }
    // A month's name may touch the numbers, as in `1oct21`.
    let runs = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let words = runs.filter_map(|run| str::from_utf8(run).ok()).flat_map(|run| run.split(['-', '/', ' ', ',']));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).take(4).collect();
    let (year, month, day) = match words[..] {
        [month, year] if year.len() == 4 && named(month).is_some() => (year, named(month)?, "1"),
        [day, month, year] if named(month).is_some() => (year, named(month)?, day),
        [month, day, year] if named(month).is_some() => (year, named(month)?, day),
        _ if text.contains([' ', ',']) => return None,
        [year, month] if year.len() == 4 => (year, number(month)?, "1"),
        [month, year] if year.len() == 4 => (year, number(month)?, "1"),
        [year, month, day] if year.len() == 4 => (year, number(month)?, day),
        [month, day, year] => (year, number(month)?, day),
        _ => return None,
    };
    let year = match number(year)? {
        year @ 0..30 => year + 2000,
        year @ 30..100 => year + 1900,
        year => year,
    };
    let day = number(day)?;
    let serial = calendar.serial(year, month, day)?;
    calendar.date(serial).filter(|date| day > 0 && (date.month as i32, date.day as i32) == (month, day)).map(|_| serial)
}
