//! `2024-03-01`, `1/3/24`, `1 March 2024` and `Mar 1, 2024 14:30`.

use chrono::{Month, NaiveTime, Timelike};
use itertools::Itertools;

use crate::sheet::{Calendar, Date, SECONDS_A_DAY};

const SEPARATORS: [char; 5] = ['-', '/', '.', ' ', ','];
const LONGEST_DATE: usize = 40;
/// Excel reads 29 as 2029 and 30 as 1930.
const CENTURY_PIVOT: i32 = 30;

/// Which comes first where both are numbers and the year is last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    /// `31/12/2024`
    DayFirst,
    /// `12/31/2024`
    MonthFirst,
}

/// How one text lays out a date's three parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DatePattern {
    /// The places of the year, the month and the day, from 0 to 2.
    pub places: [usize; 3],
    /// What follows the first part.
    pub separator: char,
    /// The month is an English name.
    pub named_month: bool,
    /// The year has two digits.
    pub short_year: bool,
}

impl DatePattern {
    /// The pattern of a text that spells a date.
    pub fn of(text: &str, order: DateOrder) -> Option<Self> {
        split(text, order).map(|(pattern, ..)| pattern)
    }
}

/// The serial number of the date, and any time of day, that a text spells.
pub fn read_date(text: &str, order: DateOrder, calendar: Calendar) -> Option<f64> {
    let (_, date, time) = split(text, order)?;
    let serial = calendar.serial(date.year, date.month as i32, date.day as i32)?;
    (calendar.date(serial)? == date).then_some(serial + time)
}

/// The part of a day that `14:30` or `2:30:15 PM` spells.
pub fn read_time(text: &str) -> Option<f64> {
    let patterns = ["%H:%M", "%H:%M:%S%.f", "%I:%M %p", "%I:%M:%S %p"];
    let time = patterns.iter().find_map(|pattern| NaiveTime::parse_from_str(text.trim(), pattern).ok())?;
    Some((f64::from(time.num_seconds_from_midnight()) + f64::from(time.nanosecond()) / 1e9) / SECONDS_A_DAY)
}

fn split(text: &str, order: DateOrder) -> Option<(DatePattern, Date, f64)> {
    let text = text.trim();
    // Most text is ruled out by its ends: a date starts with a digit or a month, and ends with a digit or AM or PM.
    let starts_well = text.starts_with(|symbol: char| symbol.is_ascii_digit() || "JFMASONDjfmasond".contains(symbol));
    if !(6..=LONGEST_DATE).contains(&text.len())
        || !starts_well
        || !text.trim_end_matches(SEPARATORS).ends_with(|symbol| matches!(symbol, '0'..='9' | 'M' | 'm'))
    {
        return None;
    }
    let (text, time) = match text.find(':') {
        Some(colon) => {
            let (date, time) = text.split_at(text[..colon].rfind([' ', 'T'])?);
            (date, read_time(&time[1..])?)
        }
        None => (text, 0.0),
    };
    let parts: [&str; 3] = text.split(SEPARATORS).filter(|part| !part.is_empty()).collect_array()?;
    let separator = text.chars().find(|symbol| SEPARATORS.contains(symbol))?;
    let named = parts.iter().position(|part| part.parse::<Month>().is_ok());
    let places = match (named, order) {
        _ if parts[0].len() == 4 && named != Some(0) => [0, 1, 2],
        (Some(0), _) | (None, DateOrder::MonthFirst) => [2, 0, 1],
        _ => [2, 1, 0],
    };
    let [year, month, day] = places.map(|place| parts[place]);
    let short_year = year.len() == 2;
    // "1.2.10" is a version and "10 20 30" a list.
    let is_list =
        named.is_none() && (matches!(separator, ' ' | ',') || (separator == '.' && short_year && text.len() < 8));
    if is_list || !(short_year || year.len() == 4) || day.len() > 2 {
        return None;
    }
    let year: i32 = year.parse().ok()?;
    let century = if year < CENTURY_PIVOT { 2000 } else { 1900 };
    let month = month.parse().ok().or_else(|| month.parse::<Month>().ok().map(|month| month.number_from_month()))?;
    let date = Date { year: if short_year { century + year } else { year }, month, day: day.parse().ok()? };
    Some((DatePattern { places, separator, named_month: named.is_some(), short_year }, date, time))
}
