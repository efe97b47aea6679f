//! Ways in which values can be counted: by number, by month, by working day, by the digits in a code, by name.

use std::ops::Range;

use crate::completion::data::{Choice, Study};
use crate::sheet::{MONTHS, Value, WEEKDAYS};

const QUARTERS: &[&str] = &["Q1", "Q2", "Q3", "Q4"];
/// Longer text is prose, not a code.
const LONGEST_CODE: usize = 48;

/// Gives each value a place on a line, so that a series has even steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale {
    Number,
    /// Each step multiplies.
    Growth,
    /// The same day of each month, or each month's last.
    Month,
    WorkingDay,
    /// The digits that change in a code, counted from its end: 0 in INV-0041, and 1 in 17/2024.
    Digits(usize),
    /// The letter that ends a label: Team A.
    Letter,
    /// Names that come round again.
    Names(&'static [&'static str]),
}

impl Scale {
    /// The scales on which most of the field's values have a place.
    pub fn all_for(study: &Study) -> Vec<Self> {
        let mut scales = match (study.range, study.style.format.date) {
            (Some(_), true) => vec![Self::Number, Self::Month, Self::WorkingDay],
            (Some(_), false) => vec![Self::Number, Self::Growth],
            (None, _) => [&MONTHS[..], &WEEKDAYS, QUARTERS].map(Self::Names).into(),
        };
        if study.range.is_none() {
            scales.extend((0..3).map(Self::Digits).chain([Self::Letter]));
        }
        let nearest = || (0..study.records.len()).rev().take(12).map(|position| study.choice(position));
        scales.retain(|scale| {
            let places: Vec<f64> = nearest().filter_map(|choice| scale.place(study, choice)).collect();
            places.len() * 4 >= nearest().count() * 3 && places.iter().any(|place| *place != places[0])
        });
        scales
    }

    pub fn place(self, study: &Study, choice: &Choice) -> Option<f64> {
        let (number, calendar) = (choice.number(), study.style.calendar);
        let text = || choice.value.as_text().map(str::trim).filter(|text| text.len() <= LONGEST_CODE);
        let place = match self {
            Self::Number => number,
            Self::Growth => number.ln(),
            Self::Month => calendar.date(number).map(|date| f64::from(date.year * 12) + f64::from(date.month))?,
            Self::WorkingDay => {
                let weekday = f64::from(calendar.weekday(number).filter(|&weekday| weekday <= 5)?);
                ((number.floor() - weekday) / 7.0).floor() * 5.0 + weekday - 1.0
            }
            Self::Digits(from_end) => text()?[digits(text()?, from_end)?].parse().ok()?,
            Self::Letter => f64::from(last_letter(text()?)?.to_ascii_uppercase() - b'A'),
            Self::Names(names) => text().and_then(|text| names.iter().position(|name| spells(text, name)))? as f64,
        };
        place.is_finite().then_some(place)
    }

    /// From one place to another. Names go the shorter way round.
    pub fn distance(self, from: f64, to: f64) -> f64 {
        let Self::Names(names) = self else { return to - from };
        let count = names.len() as f64;
        (to - from + count / 2.0 - 0.5).rem_euclid(count) - count / 2.0 + 0.5
    }

    /// The value this far from `anchor`, written like it. `other` is a second value of the series.
    pub fn advance(self, study: &Study, anchor: &Choice, other: &Choice, distance: f64) -> Option<Choice> {
        let calendar = study.style.calendar;
        let (from, whole) = (self.place(study, anchor)?, distance.round());
        let text = anchor.value.as_text().unwrap_or_default().trim();
        let written = |text: String| Some(Choice::new(Value::text(text)));
        match self {
            Self::Number => Choice::of_number(study.style.snap(from + distance)),
            Self::Growth => Choice::of_number(study.style.snap(anchor.number() * distance.exp())),
            _ if (distance - whole).abs() > 1e-9 || whole.abs() > 1e9 => None,
            Self::Month => {
                let ends_month = |choice: &Choice| calendar.date(choice.number() + 1.0).is_some_and(|d| d.day == 1);
                let date = calendar.date(anchor.number())?;
                let month = date.month as i32 + whole as i32;
                let last = calendar.serial(date.year, month + 1, 0)?;
                let same_day = calendar.serial(date.year, month, date.day as i32)?.min(last);
                let day = if ends_month(anchor) && ends_month(other) { last } else { same_day };
                Choice::of_number(day + anchor.number().fract())
            }
            Self::WorkingDay => {
                let weekends = ((from.rem_euclid(5.0) + whole) / 5.0).floor();
                Choice::of_number(anchor.number() + whole + 2.0 * weekends)
            }
            Self::Digits(from_end) => {
                let Range { start, end } = digits(text, from_end).filter(|_| from + whole >= 0.0)?;
                let width = if text[start..].starts_with('0') { end - start } else { 0 };
                written(format!("{}{:0width$}{}", &text[..start], from + whole, &text[end..]))
            }
            Self::Letter => {
                let letter = last_letter(text).filter(|_| (0.0..26.0).contains(&(from + whole)))?;
                written(format!("{}{}", &text[..text.len() - 1], char::from((f64::from(letter) + whole) as u8)))
            }
            Self::Names(names) => {
                let name = names[(from + whole).rem_euclid(names.len() as f64) as usize];
                let is_long = |choice: &Choice| choice.value.as_text().is_some_and(|text| text.trim().len() > 3);
                let name = if is_long(anchor) || is_long(other) { name } else { name.get(..3).unwrap_or(name) };
                written(in_case_of(text, name))
            }
        }
    }

    /// What the series is, in a reason.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Number | Self::Letter | Self::Names(_) => "series",
            Self::Growth => "rate of growth",
            Self::Month => "series of months",
            Self::WorkingDay => "series of working days",
            Self::Digits(_) => "numbering",
        }
    }
}

/// Where a run of digits is, counting runs from the end.
fn digits(text: &str, from_end: usize) -> Option<Range<usize>> {
    let run = text.rsplit(|symbol: char| !symbol.is_ascii_digit()).filter(|run| !run.is_empty()).nth(from_end)?;
    let start = run.as_ptr().addr() - text.as_ptr().addr();
    (run.len() <= 15).then_some(start..start + run.len())
}

/// A letter that stands alone at the end.
fn last_letter(text: &str) -> Option<u8> {
    let mut symbols = text.chars().rev();
    let letter = symbols.next().filter(char::is_ascii_alphabetic)?;
    symbols.next().is_none_or(|before| !before.is_alphabetic()).then_some(letter as u8)
}

fn spells(text: &str, name: &str) -> bool {
    text.len() >= name.len().min(3) && name.get(..text.len()).is_some_and(|start| start.eq_ignore_ascii_case(text))
}

/// A name in the case of a model.
fn in_case_of(model: &str, name: &str) -> String {
    match (model.starts_with(char::is_uppercase), model.contains(char::is_lowercase)) {
        (true, false) => name.to_uppercase(),
        (true, true) => name.to_owned(),
        (false, _) => name.to_lowercase(),
    }
}
