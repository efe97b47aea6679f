//! Series with even steps, continued from one side or filled in from both.

use itertools::Itertools;

use super::{Family, Guess, Predictor, Predictors, Query, query::Side, saturate, scale::Scale};
use crate::completion::data::{Choice, Study};

/// How many earlier steps have a say in the next.
const STEPS: usize = 6;

pub fn fit(study: &Study, all: &mut Predictors) {
    for scale in Scale::all_for(study) {
        all.push(Box::new(Series { scale, side: Side::Before }));
        if !study.forward && scale != Scale::Growth {
            all.push(Box::new(Series { scale, side: Side::After }));
            all.push(Box::new(Between(scale)));
        }
    }
}

/// A filled cell with a place on a scale.
#[derive(Clone)]
struct Mark {
    /// From the target, in records.
    offset: f64,
    place: f64,
    choice: Choice,
}

impl Mark {
    /// The marks on one side, nearest first.
    fn all(query: &Query, scale: Scale, side: Side) -> impl Iterator<Item = Self> {
        query.side(side).take(STEPS + 1).filter_map(move |record| {
            let choice = query.known_choice(record)?;
            Some(Self {
                offset: record as f64 - query.record as f64,
                place: scale.place(query.study, &choice)?,
                choice,
            })
        })
    }

    /// The change from one record to the next, between two marks.
    fn step(&self, other: &Self, scale: Scale) -> f64 {
        let (first, last) = if self.offset < other.offset { (self, other) } else { (other, self) };
        scale.distance(first.place, last.place) / (last.offset - first.offset)
    }

    /// Where steps from here lead at the target.
    fn lead(&self, query: &Query, scale: Scale, other: &Self, step: f64) -> Option<Choice> {
        scale.advance(query.study, &self.choice, &other.choice, -self.offset * step)
    }
}

/// The recent steps, taken once more.
struct Series {
    scale: Scale,
    side: Side,
}

impl Predictor for Series {
    fn family(&self) -> Family {
        match (self.scale, self.side) {
            (Scale::Number, Side::Before) => Family::Series,
            (Scale::Number, Side::After) => Family::SeriesBack,
            (Scale::Growth, _) => Family::Growth,
            (Scale::Month | Scale::WorkingDay, _) => Family::Calendar,
            _ => Family::Counter,
        }
    }

    fn predict(&self, query: &Query) -> Option<Guess> {
        let marks = Mark::all(query, self.scale, self.side).collect_vec();
        let anchor = marks.first()?;
        // One code or name is enough to count on from, as in Excel's own fill.
        if marks.len() == 1 && self.family() == Family::Counter {
            return Some(Guess::one(anchor.lead(query, self.scale, anchor, 1.0)?, 0.0));
        }
        let steps = marks.iter().tuple_windows().map(|(near, far)| near.step(far, self.scale));
        Guess::fading(steps.filter_map(|step| anchor.lead(query, self.scale, &marks[1], step)))
    }

    fn reason(&self, query: &Query) -> String {
        let nearest = query.address(query.side(self.side).next().unwrap_or_default());
        let leads = if self.side == Side::Before { "continues" } else { "leads into" };
        format!("It {leads} the {} at {nearest}.", self.scale.noun())
    }
}

/// A straight line between the nearest values on each side.
struct Between(Scale);

impl Predictor for Between {
    fn family(&self) -> Family {
        Family::Between
    }

    fn predict(&self, query: &Query) -> Option<Guess> {
        let scale = self.0;
        let [before, after] = Side::BOTH.map(|side| Mark::all(query, scale, side).take(3).collect_vec());
        let (last, next) = (before.first()?, after.first()?);
        let step = last.step(next, scale);
        let steps = before.iter().tuple_windows().chain(after.iter().tuple_windows());
        let agreeing = steps.filter(|(a, b)| (a.step(b, scale) - step).abs() <= step.abs() * 1e-9).count();
        Some(Guess::one(last.lead(query, scale, next, step)?, saturate(agreeing)))
    }

    fn reason(&self, query: &Query) -> String {
        let [before, after] = Side::BOTH.map(|side| query.address(query.side(side).next().unwrap_or_default()));
        format!("It lies between {before} and {after}.")
    }
}
