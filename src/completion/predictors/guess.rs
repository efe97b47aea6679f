//! What a predictor says.

use smallvec::{SmallVec, smallvec};

use super::Query;
use crate::completion::data::Choice;

const MOST_VOTES: usize = 3;

/// A predictor's distribution over a cell's values.
#[derive(Clone, Debug)]
pub struct Guess {
    /// The likeliest values with their shares, best first. Never empty.
    pub votes: SmallVec<[(Choice, f64); MOST_VOTES]>,
    /// The best estimate of a number. NaN for a label.
    pub centre: f64,
    /// How far apart its numbers lie, where it has several.
    pub spread: f64,
    /// Its own evidence for this one guess, from 0 to 1.
    pub strength: f64,
}

impl Guess {
    pub fn one(choice: Choice, strength: f64) -> Self {
        Self { centre: choice.number(), votes: smallvec![(choice, 1.0)], spread: 0.0, strength }
    }

    /// A regression's result, which votes for the nearest value that the column could hold.
    pub fn estimate(query: &Query, centre: f64, strength: f64) -> Option<Self> {
        let study = query.study;
        let gap = |choice: &&Choice| (choice.number() - centre).abs();
        let choice = match study.is_discrete() {
            true => study.classes.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)))?.clone(),
            false => query.snapped(centre)?,
        };
        centre.is_finite().then(|| Self { centre, ..Self::one(choice, strength) })
    }

    /// From weighted values in any order.
    pub fn tally(ballots: impl IntoIterator<Item = (Choice, f64)>) -> Option<Self> {
        let mut merged: SmallVec<[(Choice, f64); 16]> = SmallVec::new();
        for (choice, weight) in ballots {
            match merged.iter_mut().find(|entry| entry.0 == choice) {
                Some(entry) => entry.1 += weight,
                None => merged.push((choice, weight)),
            }
        }
        merged.sort_by(|a, b| a.0.order(&b.0));
        Self::pool(merged.iter().map(|(choice, weight)| (choice, *weight)))
    }

    /// From values that count for less the later they come. Its strength grows with the run that agrees at the start.
    pub fn fading(choices: impl IntoIterator<Item = Choice>) -> Option<Self> {
        let (mut weight, mut run, mut unbroken, mut first) = (1.0, 0, true, None);
        let guess = Self::tally(choices.into_iter().map(|choice| {
            unbroken &= *first.get_or_insert(choice.key) == choice.key;
            run += usize::from(unbroken);
            weight *= 0.8;
            (choice, weight)
        }))?;
        Some(guess.with_strength(super::saturate(run)))
    }

    /// From weights on positions of the study's sample. Those that the query may not see count for nothing.
    pub fn weighing(query: &Query, weights: impl IntoIterator<Item = (usize, f64)>) -> Option<Self> {
        let study = query.study;
        let mut by_class = vec![0.0; study.classes.len()];
        for (position, weight) in weights.into_iter().filter(|&(position, _)| query.sees(study.records[position])) {
            by_class[study.class_of[position]] += weight;
        }
        Self::pool(study.classes.iter().zip(by_class.iter().copied()).filter(|ballot| ballot.1 > 0.0))
    }

    /// From different values, with the numbers among them in order.
    pub fn pool<'a>(ballots: impl Iterator<Item = (&'a Choice, f64)> + Clone) -> Option<Self> {
        let total: f64 = ballots.clone().map(|ballot| ballot.1).sum();
        let mut best: SmallVec<[(&Choice, f64); MOST_VOTES + 1]> = SmallVec::new();
        for ballot in ballots.clone() {
            let rank = best.iter().take_while(|other| other.1 >= ballot.1).count();
            if rank < MOST_VOTES {
                best.insert(rank, ballot);
                best.truncate(MOST_VOTES);
            }
        }
        let strength = best.first().filter(|_| total > 0.0)?.1 / total;
        let [low, centre, high] = thirds(ballots.map(|(choice, weight)| (choice.number(), weight)));
        let votes = best.into_iter().map(|(choice, weight)| (choice.clone(), weight / total)).collect();
        Some(Self { votes, centre, spread: if centre.is_finite() { high - low } else { 0.0 }, strength })
    }

    pub fn with_strength(self, strength: f64) -> Self {
        Self { strength, ..self }
    }

    pub fn first(&self) -> &Choice {
        &self.votes[0].0
    }

    /// Its share for one value.
    pub fn share(&self, choice: &Choice) -> f64 {
        self.votes.iter().find(|vote| vote.0 == *choice).map_or(0.0, |vote| vote.1)
    }

    /// How far its estimate is from a number, in spans.
    pub fn error(&self, truth: &Choice, span: f64) -> Option<f64> {
        Some((self.centre - truth.number()).abs() / span).filter(|error| error.is_finite())
    }
}

/// The means of the lowest, middle and highest third of weighted numbers. The middle one is a steadier median.
fn thirds(ordered: impl Iterator<Item = (f64, f64)> + Clone) -> [f64; 3] {
    let numbers = ordered.filter(|(number, _)| number.is_finite());
    let third = numbers.clone().map(|(_, weight)| weight).sum::<f64>() / 3.0;
    let (mut sums, mut below) = ([0.0; 3], 0.0);
    for (number, weight) in numbers {
        for (sum, start) in sums.iter_mut().zip([0.0, third, 2.0 * third]) {
            *sum += number * ((below + weight).min(start + third) - f64::max(below, start)).max(0.0);
        }
        below += weight;
    }
    sums.map(|sum| sum / third)
}
