//! Tests of a number against constants.

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::{
    Pool, Proposal,
    cuts::{Cut, Scale},
};
use crate::{
    formula::Operator,
    rules::{
        frame::sorted_numbers,
        language::{Condition, End, Field, Quantity, Series, State, Test},
        ranker::{Family, Feature},
    },
    sheet::Kind,
};

/// Where the examples lie on a scale.
#[derive(Clone, Copy)]
pub struct Reach {
    /// The positions of the lowest and the highest, bar slips.
    pub ends: [usize; 2],
    /// The positions of the nearest plain values beyond them.
    fences: [Option<usize>; 2],
}

impl Pool<'_> {
    pub(super) fn reach(&self, scale: &Scale) -> Option<Reach> {
        let numbers = &scale.numbers;
        let own = sorted_numbers(&self.examples.iter().map(|&index| numbers[index]).collect_vec());
        let spare =
            (own.len() + self.evidence.tolerance).checked_sub(self.examples.len())?.min(own.len().checked_sub(1)? / 2);
        let (low, high) = (own[spare], own[own.len() - 1 - spare]);
        let plain = self.negatives.union(&self.evidence.others).map(|index| numbers[index]);
        let (below, above): (Vec<f64>, Vec<f64>) = plain.filter(|&n| n < low || n > high).partition(|&n| n < low);
        let (below, above) = (sorted_numbers(&below), sorted_numbers(&above));
        let slips = if self.evidence.painted { self.evidence.tolerance } else { 0 };
        let fences =
            [below.iter().nth_back(slips), above.get(slips)].map(|fence| fence.map(|&fence| scale.position(fence)));
        Some(Reach { ends: [low, high].map(|end| scale.position(end)), fences })
    }

    /// Cuts that leave the examples on one side: those short of the nearest plain value, then some beyond it.
    pub(super) fn cuts_around(&self, scale: &Scale, reach: Reach, side: End, most: usize) -> Vec<Cut> {
        let Reach { ends: [low, high], fences: [below, above] } = reach;
        let (near, far, tight) = match side {
            End::Top => (below.map_or(1, |fence| fence + 1)..=low, below.map(|fence| 1..=fence), low),
            End::Bottom => {
                (high + 1..=above.unwrap_or(usize::MAX), above.map(|fence| fence + 1..=usize::MAX), high + 1)
            }
        };
        let mut cuts = scale.cuts(near, most + 2 * self.evidence.tolerance.min(most));
        if cuts.iter().all(|cut| cut.position != tight) {
            cuts.extend(scale.cuts(tight..=tight, 1));
        }
        cuts.extend(far.filter(|_| !self.evidence.painted).into_iter().flat_map(|far| scale.cuts(far, most / 2)));
        cuts
    }

    /// Above, below and between round constants. `families` names the three.
    pub(super) fn thresholds(&mut self, quantity: Quantity, families: [Family; 3], most: usize, rarity: usize) {
        let Some(field) = quantity.field() else { return };
        let scale = self.scales.of(quantity);
        let Some(reach) = self.reach(&scale) else { return };
        let test = |cut: &Cut, side, closed| {
            Condition::compare(quantity, cut.operator(side, closed), Quantity::Constant(cut.at))
        };
        let [lower, upper] = End::BOTH.map(|side| {
            let cuts = self.cuts_around(&scale, reach, side, most * self.ranker.breadth);
            let mask = |cut: &Cut| Series::Same(cut.at).compared(&scale.numbers, cut.operator(side, false));
            cuts.into_iter().map(|cut| (mask(&cut), cut)).collect_vec()
        });
        for (bottom, top) in lower.iter().take(most / 2).cartesian_product(upper.iter().take(most / 2)) {
            let both = Condition::All(vec![test(&bottom.1, End::Top, true), test(&top.1, End::Bottom, true)]);
            let proposal =
                Proposal::new(families[2], field, both).variant(rarity + usize::from(families[2] == families[0]));
            self.offer_mask(
                proposal.with_all(&bottom.1.features(End::Top)).with_all(&top.1.features(End::Bottom)),
                &bottom.0 & &top.0,
            );
        }
        for ((side, family), cuts) in End::BOTH.into_iter().zip(families).zip([lower, upper]) {
            for (mask, cut) in cuts {
                let proposal = Proposal::new(family, field, test(&cut, side, false)).towards(side).variant(rarity);
                self.offer_mask(proposal.with_all(&cut.features(side)), mask);
            }
        }
    }

    /// The quantity equals the examples' value, or one of a few.
    pub(super) fn exact(&mut self, quantity: Quantity, family: Family, rarity: usize) {
        let Some(field) = quantity.field() else { return };
        let scale = self.scales.of(quantity);
        let numbers = &scale.numbers;
        let distinct = |indexes: &mut dyn Iterator<Item = usize>| {
            indexes
                .map(|index| numbers[index])
                .filter(|number| !number.is_nan())
                .unique_by_with_hasher(|number| number.to_bits(), FxBuildHasher)
                .take(4)
                .collect_vec()
        };
        let exactly = |operator, number: f64| {
            let is_lone = numbers.iter().filter(|&&other| other == number).nth(1).is_none();
            let proposal =
                Proposal::new(family, field, Condition::compare(quantity, operator, Quantity::Constant(number)));
            // No length is rounder than another, and people flag a wrong length far more often than a right one.
            let rarity = rarity + 3 * usize::from(family == Family::Length && operator == Operator::Equal);
            proposal
                .variant(rarity)
                .with(Feature::ExactDigits, scale.digits(number), f32::from(family != Family::Length))
                .with(Feature::Lone, 0, f32::from(is_lone))
                .with(Feature::ExactEnd, 0, f32::from(scale.values.first() == Some(&number)))
                .with(Feature::ExactEnd, 1, f32::from(scale.values.last() == Some(&number)))
        };
        let wanted = distinct(&mut self.examples.iter().copied());
        if wanted.len() <= 2 + self.evidence.tolerance {
            wanted.into_iter().for_each(|number| {
                self.offer_part_mask(
                    exactly(Operator::Equal, number),
                    Series::Same(number).compared(numbers, Operator::Equal),
                )
            });
        }
        let unwanted = distinct(&mut self.negatives.ones());
        if let ([number], Quantity::Cell(_) | Quantity::Length(_)) = (&unwanted[..], quantity) {
            self.offer(exactly(Operator::NotEqual, *number).with(Feature::Negated, 2, 1.0));
        }
    }

    pub(super) fn numbers(&mut self, field: Field) {
        let (cell, is_main) = (Quantity::Cell(field), self.is_main(field));
        self.thresholds(cell, [Family::Above, Family::Below, Family::Between], if is_main { 14 } else { 6 }, 0);
        self.exact(cell, Family::Exactly, 0);
        self.tails(field);
        if is_main && self.view.frame.column(field).kind == Kind::Number && self.scales.variety(field) > 3 {
            let is_whole = self
                .view
                .numbers(field)
                .iter()
                .all(|number| number.is_nan() || (number.fract() == 0.0 && number.abs() < 1e9));
            let states: &[State] = if is_whole { &[State::Even, State::Odd] } else { &[State::Fractional] };
            states.iter().for_each(|&state| self.offer(Proposal::new(Family::Parity, field, Test::Is(field, state))));
        }
    }

    /// Examples above and below all the plain values: each tail as an arm of an OR, and both as "outside".
    fn tails(&mut self, field: Field) {
        let (cell, numbers) = (Quantity::Cell(field), self.view.numbers(field));
        let scale = self.scales.of(cell);
        let plain =
            self.negatives.union(&self.evidence.others).map(|index| numbers[index]).filter(|number| !number.is_nan());
        let Some((low, high)) = plain.minmax().into_option().filter(|_| self.examples.len() > 1) else { return };
        let own = self.examples.iter().map(|&index| numbers[index]);
        let windows = [
            own.clone()
                .filter(|&n| n > high)
                .reduce(f64::min)
                .map(|nearest| scale.position(high) + 1..=scale.position(nearest)),
            own.clone()
                .filter(|&n| n < low)
                .reduce(f64::max)
                .map(|nearest| scale.position(nearest) + 1..=scale.position(low)),
        ];
        if self.examples_pass(|index| numbers[index] > high) || self.examples_pass(|index| numbers[index] < low) {
            return;
        }
        let most = if self.is_main(field) { 4 } else { 2 };
        let [upper, lower] = windows.map(|window| window.map(|window| scale.cuts(window, most)).unwrap_or_default());
        let test = |cut: &Cut, side| Condition::compare(cell, cut.operator(side, false), Quantity::Constant(cut.at));
        for (top, bottom) in upper.iter().cartesian_product(&lower) {
            let either = Proposal::new(
                Family::Outside,
                field,
                Condition::Any(vec![test(bottom, End::Bottom), test(top, End::Top)]),
            );
            self.offer(either.with_all(&top.features(End::Top)).with_all(&bottom.features(End::Bottom)));
        }
        for (side, family, cuts) in [(End::Top, Family::Above, upper), (End::Bottom, Family::Below, lower)] {
            for cut in cuts.iter().take(2) {
                self.offer_part(
                    Proposal::new(family, field, test(cut, side)).towards(side).with_all(&cut.features(side)),
                );
            }
        }
    }

    /// Compares a column with a bound, unless the examples already rule that out.
    pub(super) fn bounded(
        &mut self,
        subject: Quantity,
        operator: Operator,
        bound: Quantity,
        describe: impl FnOnce(Condition) -> Proposal,
    ) {
        let (scale, bounds) = (self.scales.of(subject), self.view.series(bound));
        let numbers = &scale.numbers;
        let bound_at = |index: usize| match &bounds {
            Series::Same(bound) => *bound,
            Series::Each(bounds) => bounds[index],
        };
        if self.examples_pass(|index| Series::holds(numbers[index], operator, bound_at(index))) {
            self.offer_mask(describe(Condition::compare(subject, operator, bound)), bounds.compared(numbers, operator));
        }
    }
}
