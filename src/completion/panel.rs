//! The predictors of one field from one set of inputs, each validated in the way that it will be used.

use std::rc::Rc;

use itertools::Itertools;

use super::data::Study;
use super::predictors::{Effort, Lesson, Predictor, Predictors, Query};
use super::testimony::{Testimony, Track};

/// Each trial counts this much of the one that is nearer to the target.
const FADE: f64 = 0.75;
/// Trials past this many are too far away to count as near.
const NEAR: usize = 12;
/// What is expected of a predictor that has had no trial.
const FIRST_HIT: f64 = 0.3;
const FIRST_ERROR: f64 = 0.3;

#[derive(Clone, Copy)]
struct Trial {
    said: u64,
    truth: u64,
    strength: f64,
    error: Option<f64>,
}

pub struct Panel {
    pub study: Rc<Study>,
    /// Indexes into the study's inputs.
    pub inputs: Vec<usize>,
    predictors: Predictors,
    /// For each predictor, the study's trials in order. None where it was silent.
    trials: Vec<Vec<Option<Trial>>>,
}

impl Panel {
    pub fn fit(study: Rc<Study>, inputs: Vec<usize>, effort: Effort) -> Self {
        let predictors = Lesson { study: &study, inputs: &inputs }.fit(effort);
        let queries = (study.first_trial..study.records.len()).map(|at| (Query::trial(&study, at), study.choice(at)));
        let queries = queries.collect_vec();
        let validate = |predictor: &dyn Predictor| {
            let trials = queries.iter().map(|(query, truth)| {
                let guess = predictor.predict(query)?;
                let error = guess.error(truth, study.span()).map(|error| error.min(1.0));
                Some(Trial { said: guess.first().key, truth: truth.key, strength: guess.strength, error })
            });
            trials.collect()
        };
        let trials = predictors.iter().map(|predictor| validate(predictor.as_ref())).collect();
        Self { study, inputs, predictors, trials }
    }

    /// Adds what each predictor says, and gives the best hit rate among those that are silent.
    pub fn testify<'a>(&'a self, query: &'a Query, testimonies: &mut Vec<Testimony<'a>>) -> f64 {
        let records = &self.study.records[self.study.first_trial..];
        let nearest = (0..records.len()).k_smallest_by_key(NEAR, |&at| (records[at].abs_diff(query.record), at));
        let nearest = nearest.collect_vec();
        let mut silent: f64 = 0.0;
        for (predictor, trials) in self.predictors.iter().zip(&self.trials) {
            let answered = trials.iter().flatten();
            let hit = mean(answered.clone().map(|trial| (trial.hit(), 1.0)), FIRST_HIT);
            let Some(guess) = predictor.predict(query) else {
                silent = silent.max(hit);
                continue;
            };
            let error = mean(answered.clone().filter_map(|trial| Some((trial.error?, 1.0))), FIRST_ERROR);
            let near =
                nearest.iter().filter_map(|&at| trials[at]).zip(std::iter::successors(Some(1.0), |w| Some(w * FADE)));
            let likeness = |trial: &Trial| (1.0 - 3.0 * (trial.strength - guess.strength).abs()).max(0.0);
            let track = Track {
                trials: answered.clone().count(),
                coverage: answered.clone().count() as f64 / trials.len().max(1) as f64,
                hit,
                near_hit: mean(near.clone().map(|(trial, weight)| (trial.hit(), weight)), hit),
                like_hit: mean(answered.clone().map(|trial| (trial.hit(), likeness(trial))), hit),
                streak: near.clone().take_while(|(trial, _)| trial.said == trial.truth).count(),
                error,
                near_error: mean(near.filter_map(|(trial, weight)| Some((trial.error?, weight))), error),
                outcomes: answered.filter(|trial| trial.said == guess.first().key).map(|trial| trial.truth).collect(),
            };
            let reason = Box::new(move || predictor.reason(query));
            testimonies.push(Testimony { family: predictor.family(), guess, track, formula: None, reason });
        }
        silent
    }
}

impl Trial {
    fn hit(&self) -> f64 {
        f64::from(self.said == self.truth)
    }
}

/// A weighted mean, with what was expected counting as half an observation.
fn mean(weighted: impl Iterator<Item = (f64, f64)>, expected: f64) -> f64 {
    let (sum, total) =
        weighted.fold((expected / 2.0, 0.5), |(sum, total), (x, weight)| (sum + x * weight, total + weight));
    sum / total
}
