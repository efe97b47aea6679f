//! Makes numbers look like those of their column.

use crate::formula::round;
use crate::sheet::{Calendar, NumberFormat, Value};

const MOST_DECIMALS: i32 = 6;
/// Fewer round numbers than this may be round by chance.
const FEWEST_FOR_A_GRAIN: usize = 8;

/// How a column writes its numbers.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub format: NumberFormat,
    pub calendar: Calendar,
    /// The most decimals that any of them has. None where they are raw results of division.
    pub decimals: Option<i32>,
    /// A round number, such as 10, that divides them all.
    grain: Option<f64>,
}

impl Style {
    pub fn of(numbers: &[f64], format: NumberFormat, calendar: Calendar) -> Self {
        let fits = |&decimals: &i32| numbers.iter().all(|&n| (round(n, decimals) - n).abs() <= n.abs() * 1e-13);
        let decimals = (0..=MOST_DECIMALS).find(fits);
        let divides = |grain: &f64| numbers.iter().all(|number| number % grain == 0.0);
        let enough = numbers.iter().filter(|&&number| number != 0.0).count() >= FEWEST_FOR_A_GRAIN && !format.date;
        let grain = [1000.0, 100.0, 50.0, 10.0, 5.0].into_iter().find(|grain| enough && divides(grain));
        Self { format, calendar, decimals, grain }
    }

    /// A calculated number, with no more decimals than its neighbours.
    pub fn snap(self, number: f64) -> f64 {
        self.decimals.map_or(number, |decimals| round(number, decimals))
    }

    /// An estimate, which should not seem more precise than its neighbours or than four digits of their span.
    pub fn roughly(self, number: f64, span: f64) -> f64 {
        self.grain.map_or_else(|| round(number, self.rough_decimals(span)), |grain| round(number / grain, 0) * grain)
    }

    /// The step from one estimate to the next.
    pub fn unit(self, span: f64) -> f64 {
        self.grain.unwrap_or_else(|| 10f64.powi(-self.rough_decimals(span)))
    }

    fn rough_decimals(self, span: f64) -> i32 {
        self.decimals.unwrap_or((3.0 - span.log10().floor()).clamp(0.0, 300.0) as i32)
    }

    /// The value as the column would show it.
    pub fn display(self, value: &Value) -> String {
        let Some(number) = value.as_number() else { return value.to_string() };
        let NumberFormat { date, time, percent, decimals, .. } = self.format;
        let minutes = (number * 1440.0).round();
        let clock = |minutes: f64| format!("{:02}:{:02}", (minutes / 60.0).floor(), minutes % 60.0);
        let shown = |number: f64, shift: u8| match decimals {
            Some(decimals) => format!("{number:.*}", usize::from(decimals.saturating_sub(shift))),
            None => {
                Value::from(round(number, MOST_DECIMALS - number.abs().log10().clamp(-300.0, 0.0) as i32)).to_string()
            }
        };
        match self.calendar.date(if time { minutes / 1440.0 } else { number }) {
            Some(day) if date && time => format!("{day} {}", clock(minutes % 1440.0)),
            Some(day) if date => day.to_string(),
            Some(_) if time => clock(minutes),
            _ if percent => format!("{}%", shown(number * 100.0, 2)),
            _ => shown(number, 0),
        }
    }
}
