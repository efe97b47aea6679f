//! Tests of a number against the others in its column, its group or its row.

use super::{Pool, Proposal};
use crate::{
    rules::{
        frame::sorted_numbers,
        language::{Condition, End, Field, Quantity, Test, leeway},
        ranker::{Family, Feature, ln},
    },
    sheet::Kind,
};
use itertools::Itertools;

/// Top and bottom counts and percentages, with their cases of `Feature::Size`.
const COUNTS: [(f64, usize); 9] =
    [(3.0, 1), (5.0, 2), (10.0, 3), (2.0, 0), (4.0, 4), (6.0, 4), (15.0, 4), (20.0, 4), (30.0, 4)];
const PERCENTAGES: [(f64, usize); 8] =
    [(10.0, 6), (20.0, 7), (25.0, 7), (5.0, 5), (1.0, 8), (15.0, 8), (30.0, 8), (50.0, 8)];
/// Of each of those, how many are tried on other columns than the coloured one.
const SIZES_ELSEWHERE: usize = 3;
const MOST_GROUP_KEYS: usize = 4;

impl Pool<'_> {
    /// Top and bottom, above and below average, and highest or lowest in a row or a group.
    pub(super) fn ranks(&mut self, field: Field, fields: &[Field]) {
        let (cell, is_main, frame) = (Quantity::Cell(field), self.is_main(field), self.view.frame);
        let count = frame.numbers(field).iter().filter(|number| !number.is_nan()).count() as f64;
        if self.scales.variety(field) < 3 || !self.examples_pass(|index| !self.view.numbers(field)[index].is_nan()) {
            return;
        }
        let sizes = if is_main { usize::MAX } else { SIZES_ELSEWHERE };
        let run = self.numeric_run(field);
        let is_key = |key: &&Field| {
            frame.column(**key).kind == Kind::Text && (2..=self.view.len() / 2).contains(&self.scales.variety(**key))
        };
        let keys = fields.iter().filter(is_key).take(if is_main { MOST_GROUP_KEYS } else { 1 }).collect_vec();
        for end in End::BOTH {
            let from = |family| {
                move |test| {
                    Proposal::new(family, field, test).towards(end).with(
                        Feature::FromBottom,
                        0,
                        f32::from(end == End::Bottom),
                    )
                }
            };
            let sized = |family, case| move |test| from(family)(test).with(Feature::Size, case, 1.0);
            self.bounded(cell, end.beyond(), Quantity::Average(field, 0.0), from(Family::Average));
            let ahead = self.ahead_of_examples(field, end);
            if ahead == 0.0 {
                self.bounded(cell, end.reaching(), Quantity::Nth(field, end, 1.0), from(Family::Extreme));
            }
            for &(nth, case) in COUNTS.iter().take(sizes).filter(|(nth, _)| ahead < *nth && *nth < count) {
                self.bounded(cell, end.reaching(), Quantity::Nth(field, end, nth), sized(Family::TopCount, case));
            }
            for &(percent, case) in
                PERCENTAGES.iter().take(sizes).filter(|(percent, _)| percent * count >= f64::max(200.0, 100.0 * ahead))
            {
                self.bounded(
                    cell,
                    end.reaching(),
                    Quantity::Percent(field, end, percent),
                    sized(Family::TopPercent, case),
                );
            }
            for &&key in &keys {
                self.offer(from(Family::InGroup)(Test::LeadsGroup { field, key, end }.into()).with(
                    Feature::Pair,
                    3,
                    ln(keys.len()),
                ));
            }
            if !is_main {
                continue;
            }
            self.bounded(cell, end.beyond(), Quantity::Median(field), from(Family::Spread));
            for deviations in [1.0, 2.0, 3.0] {
                let signed = if end == End::Top { deviations } else { -deviations };
                self.bounded(cell, end.beyond(), Quantity::Average(field, signed), from(Family::Spread));
            }
            for (rarity, &(first, last)) in run.iter().enumerate() {
                for nth in (1..=3).filter(|nth| *nth == 1 || last - first > *nth) {
                    let in_row = |test| from(Family::InRow)(test).variant(rarity + usize::from(nth > 1));
                    self.bounded(cell, end.reaching(), Quantity::InRow { first, last, end, nth }, in_row);
                }
            }
        }
        if is_main {
            for deviations in [1.0, 2.0] {
                let beyond =
                    |end: End, signed| Condition::compare(cell, end.beyond(), Quantity::Average(field, signed));
                self.offer(Proposal::new(
                    Family::Spread,
                    field,
                    Condition::Any(vec![beyond(End::Bottom, -deviations), beyond(End::Top, deviations)]),
                ));
            }
        }
    }

    /// How many of a column's numbers lie clearly nearer to one end than the examples reach, bar slips. Counting them
    /// rules out most ranks without sorting the column.
    fn ahead_of_examples(&self, field: Field, end: End) -> f64 {
        let sign = if end == End::Top { 1.0 } else { -1.0 };
        let own = self.examples.iter().map(|&index| sign * self.view.numbers(field)[index]).collect_vec();
        let Some(&weakest) = sorted_numbers(&own).get(self.evidence.tolerance) else { return 0.0 };
        let bound = weakest + leeway(weakest);
        self.view.frame.numbers(field).iter().filter(|&&number| sign * number > bound).count() as f64
    }

    /// The columns around one that hold numbers of its size, and the same less the last, which may be their total.
    fn numeric_run(&self, field: Field) -> Vec<(Field, Field)> {
        let frame = self.view.frame;
        let middle = |field| {
            let scale = self.scales.of(Quantity::Cell(field));
            scale.values.get(scale.values.len() / 2).map_or(f64::NAN, |value| value.abs())
        };
        let is_alike = |&other: &Field| {
            let (one, another) = (frame.column(field), frame.column(other));
            one.kind == another.kind
                && one.line.abs_diff(another.line) == field.abs_diff(other)
                && (0.25..4.0).contains(&(middle(other) / middle(field)))
        };
        let first = (0..field).rev().take_while(is_alike).last().unwrap_or(field);
        let last = (field + 1..frame.table.columns.len()).take_while(is_alike).last().unwrap_or(field);
        [last, last.saturating_sub(1)]
            .into_iter()
            .filter(|&last| last >= field && last >= first + 2)
            .map(|last| (first, last))
            .collect()
    }
}
