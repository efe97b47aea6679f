//! What one field spells, taken alone.

use std::{borrow::Cow, iter};

use super::tidy::tidy;
use crate::sheet::{
    Calendar,
    spelling::{CURRENCY_SIGNS, Choice, DateOrder, DecimalMark, Spelling, read_date, read_time},
};

/// A field's kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number,
    Date,
    Time,
    /// Digits that a number would change: `00123`, or more than fifteen.
    Code,
    /// Digits, points and commas that are no number: `1.2.3` or `1,2,3`.
    Numbering,
    Other,
}

/// A field without its outer spaces.
#[derive(Clone, Debug)]
pub struct Field<'a> {
    pub typed: &'a str,
    /// The same in a standard spelling.
    pub text: Cow<'a, str>,
    pub kind: Kind,
    pub spelling: Spelling,
}

impl<'a> Field<'a> {
    pub fn new(typed: &'a str) -> Self {
        let tidied = tidy(typed);
        let text = &*tidied;
        let spelling = Spelling::of(iter::once(text));
        let kind = if spelling.number(text).is_some() {
            Kind::Number
        } else if spelling.order == Choice::Ambiguous || spelling.date(text, Calendar::From1900).is_some() {
            Kind::Date
        } else if text.contains(':') && read_time(text).is_some() {
            Kind::Time
        } else if !text.starts_with(|symbol: char| symbol.is_ascii_digit()) {
            Kind::Other
        } else if text.bytes().all(|byte| byte.is_ascii_digit()) {
            Kind::Code
        } else if text.bytes().all(|byte| byte.is_ascii_digit() || matches!(byte, b'.' | b',')) {
            Kind::Numbering
        } else {
            Kind::Other
        };
        Self { typed, text: tidied, kind, spelling }
    }

    /// How many decimals a number was typed with.
    pub fn decimals(&self, mark: DecimalMark) -> usize {
        let (_, after) = self.text.split_once(mark.marks().0).unwrap_or_default();
        after.bytes().take_while(u8::is_ascii_digit).count()
    }

    /// The format that shows a number's percent or currency sign, or else its padding zeros.
    pub fn number_format(&self, mark: DecimalMark, column_decimals: usize, padded_column: bool) -> Option<String> {
        let digits = |decimals: usize| format!("{:.*}", decimals.min(15), 0.0);
        if self.text.contains(['e', 'E']) {
            None
        } else if self.text.contains('%') {
            Some(format!("{}%", digits(column_decimals)))
        } else if let Some(sign) = self.text.chars().find(|symbol| CURRENCY_SIGNS.contains(symbol)) {
            let amount = format!("#,##{}", digits(column_decimals));
            Some(if self.text.ends_with(sign) { format!("{amount} \"{sign}\"") } else { format!("\"{sign}\"{amount}") })
        } else {
            let decimals = self.decimals(mark);
            (decimals > 0 && (padded_column || self.text.ends_with('0'))).then(|| digits(decimals))
        }
    }

    /// A date's serial number and format. All dates are shown year first, so that their reading is plain to see.
    pub fn date(&self, order: DateOrder) -> Option<(f64, String)> {
        let serial = read_date(&self.text, order, Calendar::From1900)?;
        let time = if serial.fract() == 0.0 { String::new() } else { format!(" {}", time_format(serial)) };
        Some((serial, format!("yyyy-mm-dd{time}")))
    }

    /// A time's part of a day and its format.
    pub fn time(&self) -> Option<(f64, String)> {
        read_time(&self.text).map(|time| (time, time_format(time).into()))
    }
}

fn time_format(serial: f64) -> &'static str {
    if (serial.fract() * 86_400.0).round() % 60.0 == 0.0 { "hh:mm" } else { "hh:mm:ss" }
}
