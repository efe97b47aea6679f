//! The values that a quantity takes on a view's records, and how they compare.

use super::{DatePart, End, Mask, Quantity, mask_of, operands::DISTANCE_DECIMALS};
use crate::{
    formula::{Operator, compare_numbers, round},
    rules::{
        frame::{nth_from, sorted_numbers},
        view::View,
    },
    sheet::{Calendar, SECONDS_A_DAY},
};
use itertools::Itertools;
use std::{borrow::Cow, cmp::Ordering};

/// A quantity's values. NaN is no value, and fails every comparison.
pub enum Series<'v> {
    Same(f64),
    Each(Cow<'v, [f64]>),
}

impl View<'_> {
    /// A quantity's value on each record.
    pub fn each(&self, quantity: Quantity) -> Cow<'_, [f64]> {
        match self.series(quantity) {
            Series::Each(values) => values,
            Series::Same(value) => vec![value; self.len()].into(),
        }
    }

    pub fn series(&self, quantity: Quantity) -> Series<'_> {
        let frame = self.frame;
        let mapped =
            |field, change: &dyn Fn(f64) -> f64| Series::Each(self.numbers(field).iter().map(|&n| change(n)).collect());
        match quantity {
            Quantity::Constant(number) => Series::Same(number),
            Quantity::Cell(field) => Series::Each(self.numbers(field).into()),
            Quantity::Length(field) => {
                let texts = self.texts(field);
                let length = |text: &str| if text.is_empty() { f64::NAN } else { text.encode_utf16().count() as f64 };
                let lengths =
                    texts.labels.iter().map(|label| label.folded.as_deref().map_or(f64::NAN, length)).collect_vec();
                Series::Each(texts.codes.iter().map(|&code| lengths[code as usize]).collect())
            }
            Quantity::Part(field, part) => {
                mapped(field, &|serial| part.of(serial, frame.table.grid.calendar()).unwrap_or(f64::NAN))
            }
            Quantity::Previous(field) => {
                let numbers = frame.numbers(field);
                Series::Each(
                    self.records.iter().map(|record| record.checked_sub(1).map_or(f64::NAN, |r| numbers[r])).collect(),
                )
            }
            Quantity::Times(field, factor) => mapped(field, &|number| finite(number * factor)),
            Quantity::Plus(field, margin) => mapped(field, &|number| finite(number + margin)),
            Quantity::Distance(one, other) => {
                let pairs = self.numbers(one).iter().zip(self.numbers(other));
                Series::Each(pairs.map(|(a, b)| round(finite(a - b).abs(), DISTANCE_DECIMALS)).collect())
            }
            Quantity::Today(days) => Series::Same(frame.today.map_or(f64::NAN, |today| today + days)),
            Quantity::Labelled(index) => Series::Same(frame.labelled[index].value.as_number().unwrap_or(f64::NAN)),
            Quantity::Average(field, deviations) => Series::Same(finite(average(frame.numbers(field), deviations))),
            Quantity::Median(field) => {
                let sorted = frame.sorted(field);
                Series::Same(End::BOTH.iter().map(|&end| nth_from(sorted, end, sorted.len().div_ceil(2)) / 2.0).sum())
            }
            Quantity::Nth(field, end, nth) => Series::Same(nth_from(frame.sorted(field), end, nth as usize)),
            Quantity::Percent(field, end, percent) => {
                let sorted = frame.sorted(field);
                Series::Same(nth_from(sorted, end, ((sorted.len() as f64 * percent / 100.0) as usize).max(1)))
            }
            Quantity::InRow { first, last, end, nth } => {
                let columns = (first..=last).map(|field| self.numbers(field)).collect_vec();
                let mut row = Vec::new();
                let nth_in_row = |index: usize| {
                    row.clear();
                    row.extend(columns.iter().map(|numbers| numbers[index]));
                    nth_from(&sorted_numbers(&row), end, nth)
                };
                Series::Each((0..self.len()).map(nth_in_row).collect())
            }
        }
    }
}

/// Numbers further than this from a bound differ from it at Excel's precision too.
pub fn leeway(bound: f64) -> f64 {
    bound.abs() * 1e-13
}

fn finite(number: f64) -> f64 {
    if number.is_finite() { number } else { f64::NAN }
}

fn average(numbers: &[f64], deviations: f64) -> f64 {
    let present = numbers.iter().filter(|number| !number.is_nan());
    let count = present.clone().count() as f64;
    let mean = present.clone().sum::<f64>() / count;
    let deviation = || (present.map(|number| (number - mean).powi(2)).sum::<f64>() / (count - 1.0)).sqrt();
    if deviations == 0.0 { mean } else { mean + deviations * deviation() }
}

impl Series<'_> {
    #[inline]
    pub fn holds(number: f64, operator: Operator, bound: f64) -> bool {
        !number.is_nan() && !bound.is_nan() && operator.accepts(compare_numbers(number, bound))
    }

    /// Where some numbers compare so with these bounds.
    pub fn compared(&self, numbers: &[f64], operator: Operator) -> Mask {
        match self {
            &Self::Same(bound) => {
                // Only a number within rounding of the bound needs Excel's own comparison.
                let (low, high) = (bound - leeway(bound), bound + leeway(bound));
                let [below, equal, above] =
                    [Ordering::Less, Ordering::Equal, Ordering::Greater].map(|order| operator.accepts(order));
                if numbers
                    .iter()
                    .fold(false, |found, &number| found | (number >= low) & (number <= high) & (number != bound))
                {
                    return mask_of(numbers, |number| Self::holds(number, operator, bound));
                }
                match (below, equal, above) {
                    (false, false, _) => mask_of(numbers, |number| number > bound),
                    (false, true, true) => mask_of(numbers, |number| number >= bound),
                    (true, false, false) => mask_of(numbers, |number| number < bound),
                    (true, true, _) => mask_of(numbers, |number| number <= bound),
                    (false, true, false) => mask_of(numbers, |number| number == bound),
                    (true, false, true) => mask_of(numbers, |number| (number < bound) | (number > bound)),
                }
            }
            Self::Each(bounds) => {
                let pairs = numbers.iter().copied().zip(bounds.iter().copied()).collect_vec();
                mask_of(&pairs, |(number, bound)| Self::holds(number, operator, bound))
            }
        }
    }
}

impl DatePart {
    fn of(self, serial: f64, calendar: Calendar) -> Option<f64> {
        Some(match self {
            Self::Date => serial.floor(),
            Self::Time => round((serial - serial.floor()) * SECONDS_A_DAY, 0) / SECONDS_A_DAY,
            Self::Day => calendar.date(serial)?.day.into(),
            Self::Month => calendar.date(serial)?.month.into(),
            Self::Year => calendar.date(serial)?.year.into(),
            Self::Weekday => calendar.weekday(serial)?.into(),
        })
    }
}
