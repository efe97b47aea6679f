//! Excel's serial numbers and the days that they stand for.

use std::fmt;

use chrono::{Datelike, NaiveDate};

/// Days from the common era's start to serial 0, for serials after Excel's made-up 29 February 1900.
const EPOCH_1900: i64 = 693_594;
const LEAP_DAY_1900: i64 = 60;
const SHIFT_1904: i64 = 1462;
/// 31 December 9999.
const LAST_SERIAL: i64 = 2_958_465;

/// In English.
pub const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
/// In English, from Monday.
pub const WEEKDAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
/// A time of day is a serial number's fraction.
pub const SECONDS_A_DAY: f64 = 86_400.0;

/// A day as Excel's YEAR, MONTH and DAY give it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date {
    /// 1900 to 9999.
    pub year: i32,
    /// 1 to 12.
    pub month: u32,
    /// 1 to 31, or 0 for serial 0.
    pub day: u32,
}

/// As `2024-03-01`.
impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:02}-{:02}", self.year, self.month, self.day)
    }
}

/// Where a workbook starts counting days.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Calendar {
    /// Serial 1 is 1 January 1900.
    #[default]
    From1900,
    /// Serial 0 is 1 January 1904.
    From1904,
}

impl Calendar {
    fn shift(self) -> i64 {
        if self == Self::From1904 { SHIFT_1904 } else { 0 }
    }

    fn day_number(self, serial: f64) -> Option<i64> {
        (0.0..(LAST_SERIAL + 1 - self.shift()) as f64).contains(&serial).then(|| serial as i64 + self.shift())
    }

    /// The day of a serial number, where Excel has one.
    pub fn date(self, serial: f64) -> Option<Date> {
        match self.day_number(serial)? {
            0 => Some(Date { year: 1900, month: 1, day: 0 }),
            LEAP_DAY_1900 => Some(Date { year: 1900, month: 2, day: 29 }),
            number => {
                let days = EPOCH_1900 + number + i64::from(number < LEAP_DAY_1900);
                let date = NaiveDate::from_num_days_from_ce_opt(i32::try_from(days).ok()?)?;
                Some(Date { year: date.year(), month: date.month(), day: date.day() })
            }
        }
    }

    /// As Excel's DATE: months and days past their ends carry over.
    pub fn serial(self, year: i32, month: i32, day: i32) -> Option<f64> {
        let months = i64::from(year) * 12 + i64::from(month) - 1;
        let year = i32::try_from(months.div_euclid(12)).ok()?;
        let first = i64::from(NaiveDate::from_ymd_opt(year, months.rem_euclid(12) as u32 + 1, 1)?.num_days_from_ce());
        let first = first - EPOCH_1900;
        let number = first - i64::from(first <= LEAP_DAY_1900) + i64::from(day) - 1;
        (self.shift()..=LAST_SERIAL).contains(&number).then(|| (number - self.shift()) as f64)
    }

    /// As Excel's WEEKDAY(serial, 2): Monday is 1 and Sunday 7.
    pub fn weekday(self, serial: f64) -> Option<u32> {
        self.day_number(serial).map(|number| (number + 5) as u32 % 7 + 1)
    }
}
