//! Scores rules. The engine computes every feature; the trainer in `training/rules` only fits the weights.

mod attention;
mod colour;
mod features;
mod words;

use std::sync::LazyLock;

pub use attention::{Attention, CONTEXT, Reading, Token};
pub use colour::Hue;
pub use features::{Family, Feature, Features, ln, ln_capped};
pub use words::{Sense, Vector, vector};

use crate::{Error, Result};

/// The weights that rank rules. [`learn_rules`](super::learn_rules) uses the trained ones; others serve benchmarks.
#[derive(Clone, Debug)]
pub struct Ranker {
    weights: Vec<f32>,
    pub(super) attention: Option<Attention>,
    /// Whether clustering and decision trees propose rules too.
    pub trees: bool,
    /// How many times more candidates than usual the search keeps.
    pub breadth: usize,
}

static TRAINED: LazyLock<Result<Ranker>> = LazyLock::new(|| Ranker::parse(include_str!("weights.txt")));

impl Ranker {
    /// The ranker that ships with the engine.
    pub fn trained() -> Result<&'static Self> {
        TRAINED.as_ref().map_err(Error::clone)
    }

    /// Reads lines of a name and its weights. What is not named keeps its symbolic weight, so no lines give the
    /// symbolic ranker.
    pub fn parse(text: &str) -> Result<Self> {
        let named = |name: &str, count: usize| -> Result<Option<Vec<f32>>> {
            let Some(line) = text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' ')) else {
                return Ok(None);
            };
            let numbers: Option<Vec<f32>> = line.split_whitespace().map(|number| number.parse().ok()).collect();
            let problem = || Error::Invalid { part: "weights", problem: format!("{name} needs {count} numbers") };
            numbers.filter(|numbers| numbers.len() == count).map(Some).ok_or_else(problem)
        };
        let mut weights = Vec::new();
        for &(name, cases, symbolic) in features::FEATURES {
            let symbolic = || (0..cases).map(|case| symbolic.get(case).copied().unwrap_or(0.0)).collect();
            weights.extend(named(name, cases)?.unwrap_or_else(symbolic));
        }
        let attention = named("Attention", Attention::WEIGHTS)?.map(Attention::new);
        Ok(Self { weights, attention, trees: true, breadth: 1 })
    }

    /// Each feature's name and weights, in the order that a [`Trace`](super::Trace) indexes them.
    pub fn weights(&self) -> Vec<(&'static str, Vec<f32>)> {
        let mut rest = self.weights.iter().copied();
        features::FEATURES.iter().map(|&(name, cases, _)| (name, rest.by_ref().take(cases).collect())).collect()
    }

    pub(super) fn score(&self, features: &Features) -> f32 {
        features.0.iter().map(|&(index, value)| self.weights[usize::from(index)] * value).sum()
    }

    pub(super) fn weight(&self, feature: Feature, case: usize) -> f32 {
        self.weights[feature.index(case)]
    }
}

/// The log of the sum of the exponentials.
pub fn log_sum(scores: impl Iterator<Item = f32> + Clone) -> f32 {
    let most = scores.clone().fold(f32::NEG_INFINITY, f32::max);
    if most.is_finite() { most + scores.map(|score| (score - most).exp()).sum::<f32>().ln() } else { most }
}
