//! A predictor's guess, with how it fared on cells whose value is known.

use super::data::Choice;
use super::predictors::{Family, Guess};

/// How many trials the overall hit rate counts for, when it smooths the confusion table.
const SMOOTHING: f64 = 2.0;

/// How a predictor fared on trials. Rates are smoothed, and errors are in spans of the column.
#[derive(Clone, Debug, Default)]
pub struct Track {
    /// The trials that it answered.
    pub trials: usize,
    /// Their share of all trials.
    pub coverage: f64,
    pub hit: f64,
    /// With the trials nearest to the target counting most.
    pub near_hit: f64,
    /// With the trials where it felt as strongly as now counting most.
    pub like_hit: f64,
    /// How many of the nearest trials it got right in a row.
    pub streak: usize,
    pub error: f64,
    pub near_error: f64,
    /// The keys of the true values, on the trials where it said what it says now.
    pub outcomes: Vec<u64>,
}

impl Track {
    /// For a relation of the sheet, which discovery has already weighed.
    pub fn of_relation(probability: f64, support: usize) -> Self {
        let error = (1.0 - probability) / 4.0;
        let (hit, near_hit, like_hit) = (probability, probability, probability);
        Self {
            trials: support,
            coverage: 1.0,
            hit,
            near_hit,
            like_hit,
            streak: support,
            error,
            near_error: error,
            outcomes: Vec::new(),
        }
    }
}

pub struct Testimony<'a> {
    pub family: Family,
    pub guess: Guess,
    pub track: Track,
    /// The index of the formula that gives the guess.
    pub formula: Option<usize>,
    pub reason: Box<dyn Fn() -> String + 'a>,
}

impl Testimony<'_> {
    /// The chance of a value, given what the predictor says: PSyChe's cross-validated confusion table, smoothed
    /// towards the predictor's hit rate. `frequency` is the value's share of its column.
    pub fn calibrated(&self, choice: &Choice, frequency: f64) -> f64 {
        let Track { hit, outcomes, .. } = &self.track;
        let rest = 1.0 - self.guess.votes[0].1;
        let expected = match self.guess.first() == choice {
            true => *hit,
            false => (1.0 - hit) * frequency.max(self.guess.share(choice) / rest.max(1e-6)).min(1.0),
        };
        let seen = outcomes.iter().filter(|&&key| key == choice.key).count();
        (seen as f64 + SMOOTHING * expected) / (outcomes.len() as f64 + SMOOTHING)
    }

    /// Marks it as given along the target's record, whose span is `scale` times the field's.
    pub fn turn(&mut self, scale: f64) {
        self.family = self.family.sideways();
        self.track.error = (self.track.error * scale).min(1.0);
        self.track.near_error = (self.track.near_error * scale).min(1.0);
    }

    /// One figure for how often it is right here.
    pub fn reliability(&self) -> f64 {
        (self.track.hit + self.track.near_hit + self.track.like_hit) / 3.0
    }
}
