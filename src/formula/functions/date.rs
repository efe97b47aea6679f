//! Dates and times.

use itertools::Itertools;

use super::Arguments;
use crate::{
    formula::coerce::{Outcome, to_number},
    sheet::{Calendar, CellError, Date, SECONDS_A_DAY, Value},
};

fn serial(calendar: Calendar, year: i32, month: i32, day: i32) -> Outcome<i32> {
    calendar.serial(year, month, day).map(|serial| serial as i32).ok_or(CellError::NUM)
}

/// Monday is 0. Unlike [`Calendar::weekday`], it takes days outside the calendar too.
fn days_since_monday(calendar: Calendar, day: i32) -> i32 {
    (day + calendar.weekday(0.0).unwrap_or(1) as i32 - 1).rem_euclid(7)
}

pub fn from_parts(a: &Arguments) -> Outcome<i32> {
    let (year, month, day) = (a.whole(0)?, a.number(1)?.floor() as i32, a.number(2)?.floor() as i32);
    match year {
        0..1900 => serial(a.calendar(), year + 1900, month, day),
        1900..10_000 => serial(a.calendar(), year, month, day),
        _ => Err(CellError::NUM),
    }
}

pub fn from_text(a: &Arguments) -> Outcome<f64> {
    let is_date = a.checked(0)?.as_text().is_some_and(|text| text.trim().parse::<f64>().is_err());
    if is_date { a.number(0).map(f64::floor) } else { Err(CellError::VALUE) }
}

pub fn time(a: &Arguments) -> Outcome<f64> {
    let parts = [a.whole(0)?, a.whole(1)?, a.whole(2)?];
    let seconds = parts.iter().fold(0.0, |sum, part| sum * 60.0 + f64::from(*part));
    if seconds < 0.0 || parts.iter().any(|part| *part > 32_767) {
        return Err(CellError::NUM);
    }
    Ok(seconds % SECONDS_A_DAY / SECONDS_A_DAY)
}

pub fn second_of_day(a: &Arguments) -> Outcome<i32> {
    a.day(0)?;
    Ok(((a.number(0)?.fract() * SECONDS_A_DAY).round() % SECONDS_A_DAY) as i32)
}

/// The day on which the weeks of WEEKDAY's and WEEKNUM's type start. Monday is 0.
fn week_start(kind: i32) -> Outcome<i32> {
    match kind {
        1 => Ok(6),
        2 => Ok(0),
        11..=17 => Ok(kind - 11),
        _ => Err(CellError::NUM),
    }
}

pub fn weekday(a: &Arguments) -> Outcome<i32> {
    let day = days_since_monday(a.calendar(), a.day(0)?);
    match a.whole_or(1, 1)? {
        3 => Ok(day),
        kind => Ok((day - week_start(kind)?).rem_euclid(7) + 1),
    }
}

pub fn week_number(a: &Arguments) -> Outcome<i32> {
    const ISO: i32 = 21;
    let (calendar, day, kind) = (a.calendar(), a.day(0)?, a.whole_or(1, 1)?);
    let new_year = |day: i32| serial(calendar, calendar.date(day.into()).ok_or(CellError::NUM)?.year, 1, 1);
    if kind == ISO {
        let thursday = day - days_since_monday(calendar, day) + 3;
        return Ok((thursday - new_year(thursday)?) / 7 + 1);
    }
    let first = new_year(day)?;
    Ok((day - first + (days_since_monday(calendar, first) - week_start(kind)?).rem_euclid(7)).div_euclid(7) + 1)
}

/// This day of a later month, or its last where the month is shorter.
pub fn months_later(a: &Arguments, day: u32) -> Outcome<i32> {
    a.strict_number(0)?;
    let start = a.date(0)?;
    let month = (a.strict_number(1)? as i32).saturating_add(start.month as i32);
    let last = serial(a.calendar(), start.year, month.saturating_add(1), 0)?;
    Ok(serial(a.calendar(), start.year, month, day as i32)?.min(last))
}

pub fn difference(a: &Arguments) -> Outcome<i32> {
    let (from, to, start, end) = (a.day(0)?, a.day(1)?, a.date(0)?, a.date(1)?);
    let month_number = |date: Date| date.year * 12 + date.month as i32;
    let is_short = i32::from(end.day < start.day);
    let months = month_number(end) - month_number(start) - is_short;
    let since = |year, month| Ok(to - serial(a.calendar(), year, month, start.day as i32)?);
    match a.text(2)?.to_ascii_uppercase().as_str() {
        _ if from > to => Err(CellError::NUM),
        "D" => Ok(to - from),
        "M" => Ok(months),
        "Y" => Ok(months / 12),
        "YM" => Ok(months % 12),
        "MD" => since(end.year, end.month as i32 - is_short),
        "YD" => since(start.year + months / 12, start.month as i32),
        _ => Err(CellError::NUM),
    }
}

/// Counts working days from a fixed day in the past.
struct WorkingDays {
    calendar: Calendar,
    /// Those on weekdays, in order.
    holidays: Vec<i32>,
}

impl WorkingDays {
    fn new(a: &Arguments) -> Outcome<Self> {
        let (calendar, listed) = (a.calendar(), a.block(2)?);
        let days = a.evaluator.read(&listed).filter(|value| **value != Value::Empty);
        let days: Vec<_> = days.map(|value| to_number(value, calendar)).try_collect()?;
        let weekdays = days.into_iter().filter(|day| calendar.weekday(*day).is_some_and(|weekday| weekday <= 5));
        Ok(Self { calendar, holidays: weekdays.map(|day| day as i32).sorted_unstable().dedup().collect() })
    }

    fn before(&self, day: i32) -> i32 {
        let into_week = days_since_monday(self.calendar, day);
        let holidays = self.holidays.partition_point(|holiday| *holiday < day) as i32;
        (day - into_week).div_euclid(7) * 5 + into_week.min(5) - holidays
    }
}

pub fn working_days(a: &Arguments) -> Outcome<i32> {
    let (from, to, days) = (a.day(0)?, a.day(1)?, WorkingDays::new(a)?);
    let count = days.before(from.max(to) + 1) - days.before(from.min(to));
    Ok(if from <= to { count } else { -count })
}

pub fn working_day(a: &Arguments) -> Outcome<i32> {
    let (from, steps, days) = (a.day(0)?, a.whole(1)?, WorkingDays::new(a)?);
    if steps == 0 {
        return Ok(from);
    }
    let wanted = days.before(if steps > 0 { from + 1 } else { from }).saturating_add(steps + i32::from(steps < 0));
    let (mut low, mut high) = (-1, 1 << 22);
    while low < high {
        let middle = (low + high) >> 1;
        if days.before(middle + 1) < wanted { low = middle + 1 } else { high = middle }
    }
    a.calendar().weekday(low.into()).map(|_| low).ok_or(CellError::NUM)
}
