//! Numbers and dates that are stored as text. One cell can be ambiguous, so a whole column is read in one way.

mod dates;
mod numbers;

pub use dates::{DateOrder, DatePattern, read_date, read_time};
pub use numbers::{CURRENCY_SIGNS, DecimalMark, read_number};

use super::Calendar;

/// What a column's texts say about a choice between two readings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Choice<T> {
    /// Both readings give the same values.
    #[default]
    Irrelevant,
    /// This reading explains more of the texts.
    Settled(T),
    /// Both explain as many, with different values: `1,234` or `01/02/2024`.
    Ambiguous,
}

impl<T: Copy> Choice<T> {
    fn between<'a>(
        options: [T; 2],
        texts: impl Iterator<Item = &'a str>,
        read: impl Fn(&str, T) -> Option<f64>,
    ) -> Self {
        let (mut lead, mut differ) = (0_i64, false);
        for text in texts {
            let [first, second] = options.map(|option| read(text, option));
            lead += i64::from(first.is_some()) - i64::from(second.is_some());
            differ |= first != second;
        }
        match lead {
            1.. => Self::Settled(options[0]),
            ..0 => Self::Settled(options[1]),
            0 if differ => Self::Ambiguous,
            0 => Self::Irrelevant,
        }
    }
}

/// How a column spells its numbers and dates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spelling {
    /// `1,234.5` or `1.234,5`.
    pub decimal: Choice<DecimalMark>,
    /// `31/12/2024` or `12/31/2024`.
    pub order: Choice<DateOrder>,
}

impl Spelling {
    /// The spelling that explains most of these texts.
    pub fn of<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> Self {
        let orders = [DateOrder::DayFirst, DateOrder::MonthFirst];
        Self {
            decimal: Choice::between([DecimalMark::Point, DecimalMark::Comma], texts.clone(), read_number),
            order: Choice::between(orders, texts, |text, order| read_date(text, order, Calendar::From1900)),
        }
    }

    /// The decimal mark: a point, unless the texts show otherwise.
    pub fn decimal_mark(self) -> DecimalMark {
        if let Choice::Settled(mark) = self.decimal { mark } else { DecimalMark::Point }
    }

    /// The order of day and month, unless it cannot be told.
    pub fn date_order(self) -> Option<DateOrder> {
        match self.order {
            Choice::Settled(order) => Some(order),
            Choice::Irrelevant => Some(DateOrder::DayFirst),
            Choice::Ambiguous => None,
        }
    }

    /// The number that a text spells.
    pub fn number(self, text: &str) -> Option<f64> {
        read_number(text, self.decimal_mark())
    }

    /// The serial number of the date that a text spells. Where day and month cannot be told, none.
    pub fn date(self, text: &str, calendar: Calendar) -> Option<f64> {
        read_date(text, self.date_order()?, calendar)
    }
}
