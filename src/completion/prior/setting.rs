//! What is known of a target before any predictor speaks.

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::log_count;
use crate::completion::data::Study;
use crate::completion::predictors::Query;
use crate::completion::testimony::Testimony;

/// The prior has seen no longer run of empty cells.
const LONGEST_GAP: usize = 10;

/// A target, and all that was said about it.
pub struct Setting<'a> {
    pub study: &'a Study,
    pub testimonies: &'a [Testimony<'a>],
    /// How many records lie between it and the nearest value.
    pub(super) gap: usize,
    /// How far its relevant inputs lie beyond those of the sample, where only a straight line can follow.
    pub(super) novelty: f64,
    /// The features that all its values and estimates share.
    pub(super) features: [f64; 14],
}

impl<'a> Setting<'a> {
    /// `inputs` are those of the study's that the target has, and `silent` is the best hit rate among the predictors
    /// that have nothing to say about it.
    pub fn new(query: &Query<'a>, inputs: &[usize], silent: f64, testimonies: &'a [Testimony<'a>]) -> Self {
        let study = query.study;
        let (size, field) = (study.records.len() as f64, study.target());
        let gap = query.around().next().map_or(0, |nearest| nearest.abs_diff(query.record) - 1);
        let relevance = |index: usize| study.inputs[index].relevance;
        let lacking = (0..study.inputs.len()).filter(|index| !inputs.contains(index));
        let nearby = query.around().take(6).map(|record| query.known(record).code).collect_vec();
        let features = [
            log_count(study.known.len()),
            study.classes.len() as f64 / size,
            study.counts.iter().filter(|&&count| count == 1).count() as f64 / size,
            log_count(study.classes.len()),
            nearby.iter().unique_with_hasher(FxBuildHasher).count() as f64 / nearby.len() as f64,
            f64::from(study.range.is_some()),
            f64::from(study.style.format.date),
            study.range.map_or(0.0, |_| study.style.decimals.map_or(1.0, |decimals| f64::from(decimals) / 8.0)),
            f64::from(study.forward),
            log_count(gap.min(LONGEST_GAP)),
            field.filled as f64 / field.len() as f64,
            log_count(inputs.len()),
            lacking.map(relevance).fold(0.0, f64::max),
            silent,
        ];
        let beyond = |&index: &usize| {
            let (input, here) = (&study.inputs[index], query.input(index));
            let ends =
                input.values.iter().minmax().into_option().filter(|_| input.is_numeric() && input.field.is_some());
            ends.map_or(0.0, |(low, high)| (low - here).max(here - high) * input.relevance)
        };
        Self { study, testimonies, gap, novelty: inputs.iter().map(beyond).fold(0.0, f64::max), features }
    }
}
