//! Thresholds as a person would write them: the roundest number in each gap between a quantity's values.

use std::{
    cell::{OnceCell, RefCell},
    collections::BinaryHeap,
    ops::RangeInclusive,
    rc::Rc,
};

use itertools::Itertools;

use crate::{
    formula::{Operator, compare_numbers},
    rules::{
        frame::sorted_numbers,
        language::{End, Field, MINUTES_A_DAY, Quantity, Unit},
        ranker::{Feature, Features, ln},
        view::View,
    },
    sheet::Calendar,
};

/// The cases of `Feature::Digits`.
#[derive(Clone, Copy)]
enum Roundness {
    Zero,
    PowerOfTen,
    Five,
    OneDigit,
    Quarter,
    TwoDigits,
    ThreeDigits,
    Ragged,
    Year,
    Month,
    Day,
    Clock,
}

/// A number, and the step that it is a multiple of.
#[derive(Clone, Copy)]
struct Round {
    number: f64,
    step: f64,
    roundness: Roundness,
}

/// A threshold that splits a scale in two.
#[derive(Clone)]
pub struct Cut {
    pub at: f64,
    /// How many distinct values lie below it.
    pub position: usize,
    /// The side that values equal to it fall on, where there are any.
    ties: Option<End>,
    features: Features,
}

impl Cut {
    /// The comparison that picks out one side. One that `closed` asks for takes the threshold itself in where it may.
    pub fn operator(&self, side: End, closed: bool) -> Operator {
        if self.ties.map_or(closed, |ties| ties == side) { side.reaching() } else { side.beyond() }
    }

    pub fn features(&self, side: End) -> Features {
        let on_value = self.ties.map(|ties| usize::from(ties == side));
        on_value.into_iter().fold(self.features.clone(), |features, case| features.and(Feature::OnValue, case, 1.0))
    }
}

/// A quantity's values.
pub struct Scale {
    /// One for each record.
    pub numbers: Vec<f64>,
    /// The distinct ones, in rising order.
    pub values: Vec<f64>,
    unit: Unit,
    calendar: Calendar,
}

/// The scales of a view, each made once for all formats.
pub struct Scales<'v> {
    pub view: &'v View<'v>,
    made: RefCell<Vec<(Quantity, Rc<Scale>)>>,
    varieties: Vec<OnceCell<usize>>,
}

impl<'v> Scales<'v> {
    pub fn new(view: &'v View<'v>) -> Self {
        Self { view, made: RefCell::default(), varieties: view.frame.per_field() }
    }

    pub fn of(&self, quantity: Quantity) -> Rc<Scale> {
        let known = self.made.borrow().iter().rfind(|(known, _)| *known == quantity).map(|(_, scale)| scale.clone());
        known.unwrap_or_else(|| {
            let frame = self.view.frame;
            let numbers = self.view.each(quantity).into_owned();
            let sorted = match quantity {
                Quantity::Cell(field) if self.view.is_whole() => frame.sorted(field).to_vec(),
                _ => sorted_numbers(&numbers),
            };
            let scale = Rc::new(Scale::new(numbers, sorted, frame.unit(quantity), frame.table.grid.calendar()));
            self.made.borrow_mut().push((quantity, scale.clone()));
            scale
        })
    }

    /// How many different values a column has.
    pub fn variety(&self, field: Field) -> usize {
        let is_numeric = self.view.frame.column(field).kind.is_numeric();
        let count = || {
            if is_numeric { self.of(Quantity::Cell(field)).values.len() } else { self.view.texts(field).labels.len() }
        };
        *self.varieties[field].get_or_init(count)
    }
}

impl Scale {
    pub fn new(numbers: Vec<f64>, sorted: Vec<f64>, unit: Unit, calendar: Calendar) -> Self {
        let mut values = sorted;
        values.dedup_by(|one, other| compare_numbers(*one, *other).is_eq());
        Self { numbers, values, unit, calendar }
    }

    /// How many distinct values are below a number.
    pub fn position(&self, number: f64) -> usize {
        self.values.partition_point(|&value| compare_numbers(value, number).is_lt())
    }

    /// The roundest cuts at these positions, roundest first, and at most one at each.
    pub fn cuts(&self, positions: RangeInclusive<usize>, most: usize) -> Vec<Cut> {
        let (mut cuts, mut windows, mut waiting) = (Vec::new(), Vec::new(), BinaryHeap::new());
        let mut opened =
            vec![((*positions.start()).max(1), (*positions.end()).min(self.values.len().saturating_sub(1)))];
        while cuts.len() < most {
            for (first, last) in opened.drain(..).filter(|(first, last)| first <= last) {
                let round = self.roundest(self.values[first - 1], self.values[last]);
                // The bits of positive floats sort as the floats do.
                waiting.push((round.step.to_bits(), windows.len()));
                windows.push((first, last, round));
            }
            let Some((_, window)) = waiting.pop() else { break };
            let (first, last, round) = windows[window];
            let below = self.position(round.number).clamp(first - 1, last);
            let is_value = compare_numbers(self.values[below], round.number).is_eq();
            let sides = if is_value {
                [Some((below, Some(End::Top))), Some((below + 1, Some(End::Bottom)))]
            } else {
                [Some((below.max(first), None)), None]
            };
            let inside = sides.into_iter().flatten().filter(|(position, _)| (first..=last).contains(position));
            cuts.extend(inside.map(|(position, ties)| self.cut(round, position, ties)));
            opened.extend([
                (first, below.saturating_sub(1)),
                (below.max(first - usize::from(is_value)) + 1 + usize::from(is_value), last),
            ]);
        }
        cuts
    }

    fn cut(&self, round: Round, position: usize, ties: Option<End>) -> Cut {
        let (count, span) = (self.values.len(), self.values[self.values.len() - 1] - self.values[0]);
        let step = round.step.min(span);
        let near = [-0.5, 0.5].map(|half| self.values.partition_point(|&value| value < round.number + half * step));
        let share = |part: f64| ((part / span) as f32).max(1e-4).ln().min(0.0);
        let mut features = Features::one(Feature::Digits, round.roundness as usize);
        let gap = self.values[position] - self.values[position - 1];
        features.each(
            Feature::Threshold,
            [ln(near[1] - near[0] + 1) - ln(count + 1), share(step) / 2.0, share(gap) / 2.0, ln(count) / 2.0],
        );
        features.flag(Feature::OnValue, 2, round.number == 0.0 && self.values[0] < 0.0);
        Cut { at: round.number, position, ties, features }
    }

    /// The case of `Feature::ExactDigits` for one value.
    pub fn digits(&self, number: f64) -> usize {
        self.roundest(number, number).roundness as usize
    }

    fn roundest(&self, low: f64, high: f64) -> Round {
        let special = match self.unit {
            Unit::Date => self.roundest_date(low, high),
            Unit::Time => roundest_time(low, high),
            Unit::Plain | Unit::Percent => None,
        };
        special.unwrap_or_else(|| roundest_decimal(low, high))
    }

    fn roundest_date(&self, low: f64, high: f64) -> Option<Round> {
        let middle = self.calendar.date(low.midpoint(high).ceil())?;
        let (year, month) = (middle.year, middle.month as i32);
        let starts = [
            (365.0, Roundness::Year, [(year, 1), (year + 1, 1)]),
            (30.0, Roundness::Month, [(year, month), (year, month + 1)]),
        ];
        let first_day = starts.into_iter().find_map(|(step, roundness, starts)| {
            let number = starts
                .into_iter()
                .filter_map(|(y, m)| self.calendar.serial(y, m, 1))
                .find(|day| (low..=high).contains(day))?;
            Some(Round { number, step, roundness })
        });
        first_day
            .or_else(|| multiple(low, high, 1.0).map(|number| Round { number, step: 1.0, roundness: Roundness::Day }))
    }
}

/// The multiple of a step that is nearest the middle of a range, as a count of steps.
fn multiple(low: f64, high: f64, step: f64) -> Option<f64> {
    let count = (low.midpoint(high) / step).round();
    let number = count * step;
    (compare_numbers(number, low).is_ge() && compare_numbers(number, high).is_le()).then_some(count)
}

fn roundest_time(low: f64, high: f64) -> Option<Round> {
    [360.0, 60.0, 30.0, 15.0, 5.0, 1.0].into_iter().find_map(|minutes: f64| {
        let number = multiple(low, high, minutes / MINUTES_A_DAY)? * minutes / MINUTES_A_DAY;
        Some(Round { number, step: minutes / MINUTES_A_DAY, roundness: Roundness::Clock })
    })
}

fn roundest_decimal(low: f64, high: f64) -> Round {
    if (low..=high).contains(&0.0) {
        return Round { number: 0.0, step: f64::INFINITY, roundness: Roundness::Zero };
    }
    let largest = low.abs().max(high.abs()).log10().floor() as i32;
    let steps = (largest - 14..=largest).rev().cartesian_product([100.0, 50.0, 25.0]);
    let found = steps.into_iter().find_map(|(exponent, hundredths): (i32, f64)| {
        // Dividing by a power of ten is exact where multiplying by its inverse is not.
        let scaled = |count: f64| {
            if exponent < 2 { count / 10_f64.powi(2 - exponent) } else { count * 10_f64.powi(exponent - 2) }
        };
        let nearest = multiple(low, high, scaled(hundredths))? * hundredths;
        // Of 10, 20 and 30, people pick 10.
        let power = 100_f64.copysign(nearest);
        let count = if (low..=high).contains(&scaled(power)) { power } else { nearest };
        Some(Round { number: scaled(count), step: scaled(hundredths), roundness: roundness(count.abs() as u64) })
    });
    found.filter(|round| round.number.is_finite()).unwrap_or(Round {
        number: high,
        step: 0.0,
        roundness: Roundness::Ragged,
    })
}

fn roundness(mut digits: u64) -> Roundness {
    while digits > 0 && digits.is_multiple_of(10) {
        digits /= 10;
    }
    match digits {
        1 => Roundness::PowerOfTen,
        5 => Roundness::Five,
        0..10 => Roundness::OneDigit,
        10..100 if digits.is_multiple_of(5) => Roundness::Quarter,
        10..100 => Roundness::TwoDigits,
        100..1000 => Roundness::ThreeDigits,
        _ => Roundness::Ragged,
    }
}
