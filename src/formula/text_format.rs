//! Shows a value by a number format code, as Excel's TEXT does in English.

use std::{borrow::Cow, fmt::Write};

use smallvec::SmallVec;

use super::round;
use crate::sheet::{Calendar, MONTHS, SECONDS_A_DAY, Value, WEEKDAYS};

const LONGEST_CODE: usize = 255;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Token {
    /// Shown as it is.
    Literal(char),
    /// One of `0#?.,%@/`, or `e` for an exponent's `E+`.
    Sign(char),
    /// A run of one of `ymdhs`.
    Part(char, usize),
    /// `[h]` and its kin.
    Elapsed(char, usize),
    /// `AM/PM`
    Half,
    General,
}
use Token::{Elapsed, General, Half, Literal, Part, Sign};

type Section = SmallVec<[Token; 8]>;

/// The code's sections, or none where it has a condition.
fn sections(code: &str) -> Option<SmallVec<[Section; 1]>> {
    (code.len() <= LONGEST_CODE).then_some(())?;
    let (mut sections, mut tokens, mut rest) = (SmallVec::new(), Section::new(), code.chars());
    loop {
        let starts = |word: &str| rest.as_str().get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
        if let Some((word, token)) =
            [("general", General), ("am/pm", Half), ("e+", Sign('e'))].iter().find(|w| starts(w.0))
        {
            tokens.push(*token);
            rest.nth(word.len() - 1);
            continue;
        }
        let Some(symbol) = rest.next() else { break };
        match (symbol.to_ascii_lowercase(), tokens.last_mut()) {
            (';', _) => sections.push(std::mem::take(&mut tokens)),
            ('"', _) => tokens.extend(rest.by_ref().take_while(|symbol| *symbol != '"').map(Literal)),
            ('\\', _) => tokens.extend(rest.next().map(Literal)),
            ('_', _) => tokens.extend(rest.next().map(|_| Literal(' '))),
            ('*', _) => _ = rest.next(),
            ('[', _) => {
                let inside: String = rest.by_ref().take_while(|symbol| *symbol != ']').collect();
                match inside.to_ascii_lowercase().chars().next()? {
                    '<' | '>' | '=' => return None,
                    '$' => tokens.extend(inside.chars().skip(1).take_while(|symbol| *symbol != '-').map(Literal)),
                    unit @ ('h' | 'm' | 's') if inside.len() <= 2 => tokens.push(Elapsed(unit, inside.len())),
                    _ => {}
                }
            }
            (letter, Some(Part(last, count))) if letter == *last => *count += 1,
            (letter @ ('y' | 'm' | 'd' | 'h' | 's'), _) => tokens.push(Part(letter, 1)),
            ('0' | '#' | '?' | '.' | ',' | '%' | '@' | '/', _) => tokens.push(Sign(symbol)),
            _ => tokens.push(Literal(symbol)),
        }
    }
    sections.push(tokens);
    Some(sections)
}

/// As Excel's TEXT. None for a code with fractions or conditions, and for a date outside the calendar.
pub fn format_number(number: f64, code: &str, calendar: Calendar) -> Option<String> {
    let sections = sections(code)?;
    let own = if number < 0.0 { 1 } else { 2 * usize::from(number == 0.0) };
    let index = if sections.get(own).is_some_and(|tokens| !tokens.contains(&Sign('@'))) { own } else { 0 };
    let tokens = sections.get(index)?;
    if tokens.iter().any(|token| matches!(token, Part(..) | Elapsed(..) | Half)) {
        return moment(number, tokens, calendar);
    }
    let (shown, is_zero) = amount(number.abs(), tokens)?;
    Some(if number < 0.0 && index == 0 && !is_zero { format!("-{shown}") } else { shown })
}

pub(super) fn format_text(text: &str, code: &str) -> Option<String> {
    let sections = sections(code)?;
    let Some(tokens) = sections.get(3).or(sections.last().filter(|tokens| tokens.contains(&Sign('@')))) else {
        return Some(text.to_owned());
    };
    let mut shown = String::new();
    for token in tokens {
        match token {
            Sign('@') | General => shown.push_str(text),
            Literal(symbol) | Sign(symbol) => shown.push(*symbol),
            _ => {}
        }
    }
    Some(shown)
}

fn is_digit(token: &Token) -> bool {
    matches!(token, Sign('0' | '#' | '?'))
}

/// The text, and whether the number was rounded to zero.
fn amount(number: f64, tokens: &[Token]) -> Option<(String, bool)> {
    let end_of = |tokens: &[Token], sign| tokens.iter().position(|token| *token == Sign(sign)).unwrap_or(tokens.len());
    let (mantissa, exponent) = tokens.split_at(end_of(tokens, 'e'));
    let (whole, fraction) = mantissa.split_at(end_of(mantissa, '.'));
    let places = |tokens: &[Token]| tokens.iter().filter(|token| is_digit(token)).count();
    if tokens.contains(&Sign('/')) && places(tokens) > 0 && !tokens.contains(&Sign('0')) {
        return None;
    }
    let after_digits = mantissa.rsplit(is_digit).next().filter(|_| places(mantissa) > 0).unwrap_or_default();
    let thousands = after_digits.iter().take_while(|token| **token == Sign(',')).count() as i32;
    let percents = tokens.iter().filter(|token| **token == Sign('%')).count() as i32;
    let mut number = number * 100_f64.powi(percents) / 1000_f64.powi(thousands);
    let (decimals, mut power) = (places(fraction), 0);
    if !exponent.is_empty() && number > 0.0 {
        let step = places(whole).max(1) as i32;
        power = (round(number, decimals as i32 - number.log10().floor() as i32).log10().floor() as i32)
            .div_euclid(step)
            * step;
        number /= 10_f64.powi(power);
    }
    let rounded = round(number, decimals as i32);
    let digits = rounded.is_finite().then(|| super::significant(rounded).to_string())?;
    let (before, after) = digits.split_once('.').unwrap_or((&digits, ""));
    let is_grouped = whole.windows(3).any(|three| is_digit(&three[0]) && three[1] == Sign(',') && is_digit(&three[2]));
    let mut shown = whole_part(before.trim_start_matches('0'), whole, is_grouped, number);
    if places(whole) == 0 && !fraction.is_empty() {
        shown.push_str(before.trim_start_matches('0'));
    }
    let mut after = after.chars();
    for token in fraction {
        match *token {
            Sign(place) if is_digit(token) => shown.extend(after.next().or(padding(place))),
            Sign(',') => {}
            Literal(symbol) | Sign(symbol) => shown.push(symbol),
            _ => {}
        }
    }
    if let [_, exponent @ ..] = exponent {
        let sign = if power < 0 { '-' } else { '+' };
        write!(shown, "E{sign}{}", whole_part(&power.abs().to_string(), exponent, false, number)).ok()?;
    }
    Some((shown, rounded == 0.0 && places(tokens) > 0))
}

fn padding(place: char) -> Option<char> {
    match place {
        '0' => Some('0'),
        '?' => Some(' '),
        _ => None,
    }
}

/// Fills the places from the right. The first takes all the digits that are left.
fn whole_part(digits: &str, tokens: &[Token], is_grouped: bool, number: f64) -> String {
    let (mut reversed, mut digits, mut written) = (Vec::new(), digits.chars().rev(), 0);
    let first_place = tokens.iter().position(is_digit);
    for (index, token) in tokens.iter().enumerate().rev() {
        match *token {
            Sign(place) if is_digit(token) => {
                let own = digits.next().or(padding(place));
                for digit in
                    own.into_iter().chain(digits.by_ref().take(if Some(index) == first_place { usize::MAX } else { 0 }))
                {
                    if is_grouped && written > 0 && written % 3 == 0 && digit != ' ' {
                        reversed.push(',');
                    }
                    reversed.push(digit);
                    written += 1;
                }
            }
            General | Sign('@') => reversed.extend(Value::from(number).to_string().chars().rev()),
            Sign(',') if first_place.is_some_and(|first| first < index) => {}
            Literal(symbol) | Sign(symbol) => reversed.push(symbol),
            _ => {}
        }
    }
    reversed.into_iter().rev().collect()
}

fn moment(serial: f64, tokens: &[Token], calendar: Calendar) -> Option<String> {
    calendar.weekday(serial)?;
    let decimals = tokens.iter().filter(|token| **token == Sign('0')).count().min(3);
    let exact = round(serial * SECONDS_A_DAY, decimals as i32);
    let (seconds, day) = (exact as u64, (exact / SECONDS_A_DAY).floor());
    let (date, hour) = (calendar.date(day)?, seconds / 3600 % 24);
    let unit = |token: &Token| if let Part(unit, _) | Elapsed(unit, _) = token { Some(*unit) } else { None };
    let name = |name: &'static str, count| {
        Cow::from(match count {
            3 => &name[..3],
            4 => name,
            _ => &name[..1],
        })
    };
    let mut fraction =
        (1..=decimals as u32).map(|place| (exact.fract() * 1000.0).round() as u64 / 10_u64.pow(3 - place) % 10);
    let mut shown = String::new();
    for (index, token) in tokens.iter().enumerate() {
        let is_minute = || {
            tokens[..index].iter().rev().find_map(unit) == Some('h')
                || tokens[index + 1..].iter().find_map(unit) == Some('s')
        };
        let padded = |number: u64, count: usize| Cow::from(format!("{number:0width$}", width = count.min(2)));
        shown += &match *token {
            Part('y', ..=2) => padded(date.year as u64 % 100, 2),
            Part('y', _) => padded(date.year as u64, 0),
            Part('m', count @ ..=2) => padded(if is_minute() { seconds / 60 % 60 } else { date.month.into() }, count),
            Part('m', count) => name(MONTHS[date.month as usize - 1], count),
            Part('d', count @ ..=2) => padded(date.day.into(), count),
            Part('d', count) => name(WEEKDAYS[calendar.weekday(day)? as usize - 1], count.min(4)),
            Part('h', count) => padded(if tokens.contains(&Half) { (hour + 11) % 12 + 1 } else { hour }, count),
            Part(_, count) => padded(seconds % 60, count),
            Elapsed('h', count) => padded(seconds / 3600, count),
            Elapsed('m', count) => padded(seconds / 60, count),
            Elapsed(_, count) => padded(seconds, count),
            Half => (if hour < 12 { "AM" } else { "PM" }).into(),
            Sign('0') => padded(fraction.next()?, 0),
            Literal(symbol) | Sign(symbol) => symbol.to_string().into(),
            General => return None,
        };
    }
    Some(shown)
}
