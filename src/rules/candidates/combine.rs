//! Joins two tests with AND or OR.

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::{Candidate, Pool};
use crate::rules::{
    language::{Condition, Mask},
    ranker::{Family, Feature, ln},
};
use crate::sorting::Ordered;

/// The likeliest tests, which are narrowed by any other that removes their plain cells.
const HEADS: usize = 14;
/// The likeliest of those, which are also tried with each other, since examples need not be at the top.
const FREE_HEADS: usize = 6;
const TAILS: usize = 120;
const TAILS_A_HEAD: usize = 5;
const ARMS: usize = 20;

impl Pool<'_> {
    pub(super) fn combine(&mut self) {
        let joined = [self.conjunctions(), self.disjunctions()].concat();
        self.covering.extend(joined);
    }

    /// The likeliest test for each set of records, likeliest first.
    pub(super) fn likeliest<'c>(&self, tests: impl Iterator<Item = &'c Candidate>, most: usize) -> Vec<&'c Candidate> {
        let elsewhere = self.ranker.weight(Feature::Other, 0) - 1.0;
        // A test that takes in several examples and little else is likelier than its prior says.
        let examples = (self.examples.len() as f32 - 0.5).min(3.0);
        let narrowness = |test: &Candidate| (ln(test.mask.len()) - ln(test.mask.count_ones(..))).min(1.5) * examples;
        let promise = |test: &Candidate| {
            test.prior + narrowness(test) + if self.is_main(test.fields[0]) { 0.0 } else { elsewhere }
        };
        let scored = tests.map(|test| (promise(test), test));
        scored
            .ordered_by(|a, b| b.0.total_cmp(&a.0))
            .map(|(_, test)| test)
            .unique_by_with_hasher(|test| &test.mask, FxBuildHasher)
            .take(most * self.ranker.breadth)
            .collect()
    }

    fn conjunctions(&self) -> Vec<Candidate> {
        let tests = self.likeliest(self.covering.iter().filter(|test| test.family != Family::Between), TAILS);
        let plain = &self.negatives | &self.evidence.others;
        let slips = if self.evidence.painted { self.evidence.tolerance } else { 0 };
        let mut joined = Vec::new();
        for (place, &head) in tests.iter().enumerate().take(HEADS * self.ranker.breadth) {
            let unwanted = &head.mask & &plain;
            let mut repairs = 0;
            for (tail_place, &tail) in tests.iter().enumerate().skip(place + 1) {
                let repairs_head =
                    repairs < TAILS_A_HEAD && !unwanted.is_clear() && unwanted.intersection_count(&tail.mask) <= slips;
                if (repairs_head || tail_place < FREE_HEADS)
                    && !is_text_with_exception(head, tail)
                    && adds_to(head, tail)
                    && adds_to(tail, head)
                {
                    repairs += usize::from(repairs_head);
                    joined.push(self.join(&[head, tail], true, &head.mask & &tail.mask));
                }
            }
        }
        let patterns = |negated| {
            let is_wanted =
                |test: &&Candidate| is_pattern(test) && is_negated(test) == negated && self.is_main(test.fields[0]);
            self.likeliest(self.covering.iter().filter(is_wanted), FREE_HEADS)
        };
        for (head, tail) in patterns(false).into_iter().cartesian_product(patterns(true)) {
            if is_text_with_exception(head, tail) && adds_to(head, tail) && adds_to(tail, head) {
                joined.push(self.join(&[head, tail], true, &head.mask & &tail.mask));
            }
        }
        joined.retain(|rule| self.evidence.is_covered_by(&rule.mask));
        joined
    }

    fn disjunctions(&self) -> Vec<Candidate> {
        let is_clean = |arm: &&Candidate| arm.mask.intersection_count(&self.negatives) <= self.evidence.tolerance;
        let arms = self.likeliest(self.partial.iter().filter(is_clean), ARMS);
        let is_a_set = |one: &Candidate, other: &Candidate| {
            one.fields == other.fields && (one.family, other.family) == (Family::Equals, Family::Equals)
        };
        let pairs = arms.iter().array_combinations().filter(|[one, other]| !is_a_set(one, other));
        let covering = pairs
            .map(|[one, other]| (*one, *other, &one.mask | &other.mask))
            .filter(|(.., mask)| self.evidence.is_covered_by(mask));
        covering.map(|(one, other, mask)| self.join(&[one, other], false, mask)).collect()
    }

    pub(super) fn join(&self, parts: &[&Candidate], is_and: bool, mask: Mask) -> Candidate {
        // What a rule is about comes before its exceptions, and its own column before others.
        let parts = parts.iter().ordered_by_key(|part| (is_negated(part), !self.is_main(part.fields[0]))).collect_vec();
        let conditions = parts.iter().map(|part| part.condition.clone());
        let mut rule = Candidate {
            condition: if is_and { Condition::all(conditions) } else { Condition::any(conditions) },
            mask,
            features: parts[0].features.clone(),
            fields: parts
                .iter()
                .flat_map(|part| part.fields.iter().copied())
                .unique_with_hasher(FxBuildHasher)
                .collect(),
            is_joined: true,
            ..**parts[0]
        };
        for part in &parts[1..] {
            rule.features.extend(&part.features);
            rule.features.add(Feature::Join, usize::from(!is_and), 1.0);
            rule.features.flag(Feature::Join, 2 + usize::from(!is_and), part.fields == parts[0].fields);
            rule.features.flag(Feature::Join, 4, is_and && is_text_with_exception(parts[0], part));
        }
        rule.prior = self.ranker.score(&rule.features);
        rule
    }
}

fn is_pattern(test: &Candidate) -> bool {
    matches!(test.family, Family::StartsWith | Family::EndsWith | Family::Contains | Family::Affixes)
}

fn is_negated(test: &Candidate) -> bool {
    matches!(test.condition, Condition::Not(_))
}

/// "Starts with GW, and has no dash".
fn is_text_with_exception(head: &Candidate, tail: &Candidate) -> bool {
    head.fields == tail.fields && is_pattern(head) && is_pattern(tail) && is_negated(head) != is_negated(tail)
}

/// Whether one test removes something from another, and is not just another bound on the same number.
fn adds_to(test: &Candidate, other: &Candidate) -> bool {
    let is_bound = |test: &Candidate| matches!(test.family, Family::Above | Family::Below);
    let bound_the_same = test.fields == other.fields && is_bound(test) && is_bound(other);
    !other.mask.is_subset(&test.mask) && !bound_the_same
}
