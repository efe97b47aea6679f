//! PSyChe's four ways to combine predictors. The prior takes all four as evidence.

use crate::completion::data::Choice;
use crate::completion::testimony::Testimony;

/// What an error costs a predictor, and the most trials that count, as in the paper.
const ETA: f64 = 0.75;
const MOST_TRIALS: f64 = 10.0;

pub struct Combiners<'a> {
    testimonies: &'a [Testimony<'a>],
    /// They add up to 1.
    exponential: Vec<f64>,
    most_accurate: usize,
}

impl<'a> Combiners<'a> {
    pub fn new(testimonies: &'a [Testimony<'a>]) -> Self {
        let trials = testimonies.iter().map(|testimony| testimony.track.trials).max().unwrap_or(0) as f64;
        let weight = |testimony: &Testimony| (1.0 - ETA).powf(trials.min(MOST_TRIALS) * (1.0 - testimony.track.hit));
        let mut exponential: Vec<f64> = testimonies.iter().map(weight).collect();
        let total: f64 = exponential.iter().sum();
        exponential.iter_mut().for_each(|weight| *weight /= total);
        let hit = |index: &usize| testimonies[*index].track.hit;
        let most_accurate = (0..testimonies.len()).max_by(|a, b| hit(a).total_cmp(&hit(b))).unwrap_or(0);
        Self { testimonies, exponential, most_accurate }
    }

    /// The chance of a value by the exponential, average, max and greedy combiner.
    /// `calibrated` is its chance by each predictor.
    pub fn chances(&self, choice: &Choice, calibrated: &[f64]) -> [f64; 4] {
        let Some(best) = self.testimonies.get(self.most_accurate) else { return [0.0; 4] };
        [
            calibrated.iter().zip(&self.exponential).map(|(chance, weight)| chance * weight).sum(),
            calibrated.iter().sum::<f64>() / calibrated.len() as f64,
            calibrated[self.most_accurate],
            if best.guess.first() == choice { best.track.hit } else { 0.0 },
        ]
    }
}
