//! Tests of a cell against another: in its row, in the row before, or labelled outside the table.

use itertools::Itertools;

use super::{Pool, Proposal, cuts::Scale};
use crate::{
    formula::Operator::{self, Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual},
    rules::{
        frame::sorted_numbers,
        language::{Condition, End, Field, Partner, Quantity, Test, Unit},
        ranker::{Family, Feature, Features, ln},
    },
    sheet::{Kind, Value},
};

/// Columns, nearest first, that are compared with the coloured one, and with each other.
const MOST_PARTNERS: usize = 24;
const MOST_PAIRED: usize = 8;
/// With how unusual each is.
const COMPARISONS: [(Operator, Option<End>, usize); 6] = [
    (Greater, Some(End::Top), 0),
    (Less, Some(End::Bottom), 0),
    (GreaterOrEqual, Some(End::Top), 1),
    (LessOrEqual, Some(End::Bottom), 1),
    (NotEqual, None, 1),
    (Equal, None, 2),
];

impl Pool<'_> {
    pub(super) fn relations(&mut self, fields: &[Field]) {
        let frame = self.view.frame;
        let with_first = fields.iter().take(MOST_PARTNERS).skip(1).map(|&other| (fields[0], other));
        let among_others = fields
            .iter()
            .copied()
            .take(MOST_PAIRED)
            .skip(1)
            .sorted()
            .array_combinations()
            .map(|[left, right]| (right, left));
        let pairs = with_first
            .chain(among_others)
            .filter(|&(one, other)| frame.column(one).kind == frame.column(other).kind)
            .collect_vec();
        for &(one, other) in &pairs {
            let rivals = pairs.iter().filter(|pair| {
                frame.column(pair.0).kind == frame.column(one).kind && self.is_main(pair.0) == self.is_main(one)
            });
            let alike = frame.column(one).format == frame.column(other).format;
            let mut features = Features::default();
            features
                .each(Feature::Pair, [f32::from(one.abs_diff(other) == 1), f32::from(alike), 0.0, ln(rivals.count())]);
            match frame.column(one).kind {
                Kind::Number | Kind::Date => self.columns(one, other, features),
                Kind::Text => self.same_text(one, Partner::Cell(other), Family::SameText, &features),
                _ => {}
            }
        }
        for &field in fields.iter().take(MOST_PARTNERS) {
            self.labelled(field);
            let has_label_above = frame.cell_above(field).is_some_and(|above| {
                above.as_number().is_none()
                    && above.as_text().is_none_or(|text| frame.column(field).read(text).is_none())
            });
            if frame.column(field).kind.is_numeric() && self.is_main(field) && has_label_above {
                self.compare_all(field, Quantity::Previous(field), Family::Change, &Features::default());
            }
        }
    }

    fn compare_all(&mut self, field: Field, bound: Quantity, family: Family, features: &Features) {
        for (operator, side, rarity) in COMPARISONS {
            let describe =
                |test| Proposal { side, ..Proposal::new(family, field, test).variant(rarity).with_all(features) };
            self.bounded(Quantity::Cell(field), operator, bound, describe);
        }
    }

    fn columns(&mut self, one: Field, other: Field, features: Features) {
        let (ones, others) = (self.view.numbers(one), self.view.numbers(other));
        if !self.examples_pass(|index| !(ones[index] + others[index]).is_nan()) {
            return;
        }
        // Columns that measure the same thing, such as a budget and a cost, are closer in a row than across rows.
        let apart = |shift: usize| {
            let gaps = ones
                .iter()
                .zip(others.iter().cycle().skip(shift))
                .take(64)
                .map(|(a, b)| (a - b).abs() / (a.abs() + b.abs()));
            gaps.filter(|gap| !gap.is_nan()).fold((0.0, 0.0), |(sum, count), gap| (sum + gap, count + 1.0))
        };
        let [paired, shuffled] = [0, 1].map(apart).map(|(sum, count): (f64, f64)| sum / count.max(1.0));
        if paired > 0.6 && !self.is_main(one) {
            return;
        }
        let features =
            features.and(Feature::Pair, 2, ((1.0 - paired / (shuffled + 1e-9)).clamp(0.0, 1.0) - 2.0 * paired) as f32);
        self.compare_all(one, Quantity::Cell(other), Family::Columns, &features);
        if paired > 0.35 || !(self.is_main(one) || one.abs_diff(other) == 1) {
            return;
        }
        let series = |of: fn(f64, f64) -> f64| ones.iter().zip(others).map(|(&a, &b)| of(a, b)).collect_vec();
        self.margins(one, &series(|a, b| a - b), &features, |margin| {
            (margin != 0.0).then_some(Quantity::Plus(other, margin))
        });
        if self.view.frame.column(one).kind == Kind::Number && !others.iter().any(|&number| number < 0.0) {
            let excess = series(|a, b| if b > 0.0 { a / b - 1.0 } else { f64::NAN });
            self.margins(one, &excess, &features, |share| {
                (share != 0.0).then_some(Quantity::Times(other, 1.0 + share))
            });
        }
        let distance = Quantity::Distance(one, other);
        let scale = self.scales.of(distance);
        let reach = self.reach(&scale);
        for cut in reach
            .map(|reach| self.cuts_around(&scale, reach, End::Top, 3))
            .unwrap_or_default()
            .into_iter()
            .filter(|cut| cut.at > 0.0)
        {
            let test = Condition::compare(distance, cut.operator(End::Top, false), Quantity::Constant(cut.at));
            self.offer(
                Proposal::new(Family::Distance, one, test).with_all(&features).with_all(&cut.features(End::Top)),
            );
        }
    }

    /// More than a round margin over or under another column. `margins` has each record's own.
    fn margins(&mut self, field: Field, margins: &[f64], features: &Features, bound: impl Fn(f64) -> Option<Quantity>) {
        // Nine decimals clear the noise of subtraction, so that a margin of exactly 20% is a tie.
        let margins = margins
            .iter()
            .map(|margin| (margin * 1e9).round() / 1e9)
            .map(|m| if m.is_finite() { m } else { f64::NAN })
            .collect_vec();
        let sorted = sorted_numbers(&margins);
        let scale = Scale::new(margins, sorted, Unit::Plain, self.view.frame.table.grid.calendar());
        let Some(reach) = self.reach(&scale) else { return };
        for side in End::BOTH {
            for cut in self.cuts_around(&scale, reach, side, 4) {
                let Some(bound) = bound(cut.at) else { continue };
                let is_lenient = (cut.at > 0.0) != (side == End::Top);
                let proposal = Proposal::new(
                    Family::Margin,
                    field,
                    Condition::compare(Quantity::Cell(field), cut.operator(side, false), bound),
                );
                self.offer(
                    proposal
                        .towards(side)
                        .variant(2 * usize::from(is_lenient))
                        .with_all(features)
                        .with_all(&cut.features(side)),
                );
            }
        }
    }

    fn same_text(&mut self, field: Field, partner: Partner, family: Family, features: &Features) {
        let same = Condition::from(Test::Same(field, partner));
        if let Partner::Cell(other) = partner {
            let shares_text =
                |index: usize| self.view.texts(field).label(index).folded == self.view.texts(other).label(index).folded;
            if !(0..self.view.len().min(64))
                .any(|index| shares_text(index) && !self.view.value(field, index).is_blank())
            {
                return;
            }
            let differs = Condition::All(vec![Condition::filled(field), !same.clone()]);
            self.offer(Proposal::new(family, field, differs).with_all(features));
        }
        self.offer(Proposal::new(family, field, same).with_all(features));
    }

    fn labelled(&mut self, field: Field) {
        let frame = self.view.frame;
        let (kind, features) =
            (frame.column(field).kind, Features::default().and(Feature::Pair, 3, ln(frame.labelled.len())));
        for (index, labelled) in frame.labelled.iter().enumerate() {
            match labelled.value {
                Value::Number(_) if kind == Kind::of(frame.table.grid, labelled.cell) => {
                    self.compare_all(field, Quantity::Labelled(index), Family::Labelled, &features);
                }
                Value::Text(_) if kind == Kind::Text => {
                    self.same_text(field, Partner::Labelled(index), Family::Labelled, &features)
                }
                _ => {}
            }
        }
    }
}
