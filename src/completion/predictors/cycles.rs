//! Patterns that repeat down a field.

use itertools::Itertools;

use super::{Family, Guess, Predictor, Predictors, Query, query::Side, saturate};
use crate::completion::data::Entry;

const LONGEST_PERIOD: usize = 24;
/// A pattern that has held for this many records gains nothing from more.
const LONGEST_RUN: usize = 24;

pub fn fit(all: &mut Predictors) {
    for side in Side::BOTH {
        all.push(Box::new(Cycle(side)));
    }
    all.push(Box::new(Follows));
}

/// Values that come round again, as they are (A B C A B C) or moved on by a step each time (1 1 1 2 2 2).
struct Cycle(Side);

struct Period {
    length: usize,
    step: f64,
    /// How many of the nearest records it explains.
    run: usize,
}

impl Cycle {
    fn period(&self, query: &Query) -> Option<Period> {
        let anchor = query.side(self.0).next()?;
        let back = |distance: usize| query.known(self.0.step(anchor, distance));
        let measure = |length: usize| {
            let step = back(0).number - back(length).number;
            let step = if step.is_finite() { step } else { 0.0 };
            let repeats = |later: Entry, earlier: Entry| match step == 0.0 {
                true => later.code == earlier.code,
                false => (later.number - earlier.number - step).abs() <= step.abs() * 1e-9,
            };
            let inside = |&distance: &usize| self.0.step(anchor, distance + length) < query.study.target().len();
            let run = (0..LONGEST_RUN).take_while(|at| inside(at) && repeats(back(*at), back(at + length))).count();
            // A step is read off the first record, which then proves nothing.
            Period { length, step, run: run.saturating_sub(usize::from(step != 0.0)) }
        };
        let plain = measure(1).run;
        let periods = (2..=LONGEST_PERIOD).rev().map(measure);
        periods
            .max_by_key(|period| period.run)
            .filter(|period| period.run > plain && period.run >= (period.length / 2).clamp(2, 4))
    }
}

impl Predictor for Cycle {
    fn family(&self) -> Family {
        Family::Cycle
    }

    fn predict(&self, query: &Query) -> Option<Guess> {
        let Period { length, step, run } = self.period(query)?;
        let rounds = query.side(self.0).next()?.abs_diff(query.record).div_ceil(length);
        let source = query.known_choice(self.0.step(query.record, rounds * length))?;
        let choice = if step == 0.0 { source } else { query.snapped(source.number() + step * rounds as f64)? };
        Some(Guess::one(choice, saturate(run)))
    }

    fn reason(&self, query: &Query) -> String {
        let length = self.period(query).map_or(0, |period| period.length);
        format!("The pattern repeats every {length} {}s.", query.noun())
    }
}

/// What came after the previous value on other occasions.
struct Follows;

impl Predictor for Follows {
    fn family(&self) -> Family {
        Family::Follows
    }

    fn predict(&self, query: &Query) -> Option<Guess> {
        let previous = Some(query.known(query.record.checked_sub(1)?)).filter(|entry| !entry.is_blank())?;
        let follows = |&record: &usize| query.known(Side::Before.step(record, 1)).code == previous.code;
        let occasions = query.around().take(64).filter(follows).take(8).collect_vec();
        Guess::fading(occasions.into_iter().filter_map(|record| query.known_choice(record)))
    }

    fn reason(&self, query: &Query) -> String {
        format!("Elsewhere, this comes after the value in {}.", query.address(query.record.saturating_sub(1)))
    }
}
