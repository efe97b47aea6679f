//! The records most like the target's.

use itertools::Itertools;

use super::{Family, Guess, Lesson, Predictor, Predictors, Query};

pub fn fit(lesson: &Lesson, all: &mut Predictors) {
    let several = lesson.study.records.len().isqrt().clamp(2, 12);
    for count in [1, several] {
        all.push(Box::new(Similar { inputs: lesson.informative(), count }));
    }
}

/// The sample's nearest positions with their distances, nearest first. Inputs count by their relevance.
fn nearest(query: &Query, inputs: &[usize], count: usize) -> Vec<(usize, f64)> {
    let study = query.study;
    let weight = |index: usize| study.inputs[index].relevance.powi(2) + 0.005;
    let total: f64 = inputs.iter().map(|&index| weight(index)).sum();
    let mut distances = vec![0.0; study.records.len()];
    for &index in inputs {
        let (input, here, weight) = (&study.inputs[index], query.input(index), weight(index) / total);
        distances.iter_mut().zip(&input.values).for_each(|(sum, &there)| *sum += weight * input.distance(here, there));
    }
    let seen = distances.into_iter().enumerate().filter(|&(position, _)| query.sees(study.records[position]));
    seen.k_smallest_by(count, |a, b| a.1.total_cmp(&b.1).then(b.0.cmp(&a.0))).collect()
}

/// The record most like the query's in these inputs. It predicts all of a record's targets at once.
pub fn nearest_record(query: &Query, inputs: &[usize]) -> Option<usize> {
    nearest(query, inputs, 1).first().map(|&(position, _)| query.study.records[position])
}

struct Similar {
    inputs: Vec<usize>,
    count: usize,
}

impl Predictor for Similar {
    fn family(&self) -> Family {
        if self.count == 1 { Family::NearestRow } else { Family::SimilarRows }
    }

    fn predict(&self, query: &Query) -> Option<Guess> {
        let nearest = nearest(query, &self.inputs, self.count);
        let closeness = (-6.0 * nearest.first()?.1).exp();
        let ballots =
            nearest.into_iter().map(|(at, distance)| (query.study.choice(at).clone(), 1.0 / (distance + 0.05)));
        Some(Guess::tally(ballots)?.with_strength(closeness))
    }

    fn reason(&self, query: &Query) -> String {
        let (noun, names) = (query.noun(), query.names(self.inputs.iter().copied()));
        match nearest_record(query, &self.inputs).filter(|_| self.count == 1) {
            Some(record) => format!("It goes by {}, whose {noun} is most alike in {names}.", query.address(record)),
            None => format!("It goes by the {noun}s most alike in {names}."),
        }
    }
}
