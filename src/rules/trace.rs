//! Everything that the ranker saw for one request, for the trainer to fit weights to.

use serde::Serialize;

use super::{
    LearnRequest,
    choices::Choice,
    evidence::{Evidence, Examples},
    language::Mask,
    posterior::{Posterior, RuleSet},
    ranker::{Features, Ranker, Reading},
    sample::Sample,
    view::View,
};
use crate::Result;

/// Indexes into the ranker's weights, with their values.
type Sparse = Vec<(u16, f32)>;

/// The candidates for one request. A rule set's score is its own features' plus its choices'.
#[derive(Debug, Serialize)]
pub struct Trace {
    choices: Vec<TracedChoice>,
    sets: Vec<TracedSet>,
    unknown: Sparse,
}

/// Scores the log of the sum over its rules, plus its own features, plus the network's reading.
#[derive(Debug, Serialize)]
struct TracedChoice {
    rules: Vec<Sparse>,
    features: Sparse,
    reading: Option<Reading>,
}

#[derive(Debug, Serialize)]
struct TracedSet {
    picks: Vec<usize>,
    features: Sparse,
    score: f32,
    right: bool,
}

impl Ranker {
    /// Traces a request whose answer is known. `wanted` has the lines of each format, in order of their first example.
    pub fn trace(&self, request: &LearnRequest, wanted: &[Vec<usize>]) -> Result<Trace> {
        let examples = Examples::of(request)?;
        let frame = request.frame(&examples);
        let Sample { records, fields } = Sample::of(&frame, &examples, self);
        let view = View::new(&frame, records);
        let Posterior { choices, colourings, unknown } =
            Posterior::of(&view, &fields, &Evidence::of(&examples, &view), self);
        let sparse = |features: &Features| features.0.to_vec();
        let mut sets = Vec::new();
        for colouring in &colourings {
            let lines =
                |shown: &Mask| shown.ones().map(|index| frame.table.records[view.records[index]]).collect::<Vec<_>>();
            let right = colouring.shown.iter().map(lines).eq(wanted.iter().cloned());
            let traced = |set: &RuleSet| TracedSet {
                picks: set.picks.to_vec(),
                features: sparse(&set.features),
                score: set.score,
                right,
            };
            sets.extend(colouring.sets.iter().map(traced));
        }
        let traced = |choice: Choice| TracedChoice {
            rules: choice.rules.iter().map(|rule| sparse(&rule.features)).collect(),
            features: sparse(&choice.features),
            reading: choice.reading,
        };
        Ok(Trace { choices: choices.into_iter().map(traced).collect(), sets, unknown: sparse(&unknown) })
    }
}
