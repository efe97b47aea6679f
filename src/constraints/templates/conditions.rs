//! The tests that an IF may make of a record, as masks over a sample of records.

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use crate::constraints::{cells::Class, digits, target::Target};
use crate::formula::{Expr, Function, Operator};
use crate::sheet::{fold, trim};

/// One bit for each sampled record.
pub type Mask = u128;

/// How many of the nearest lines are tested.
const NEAR: usize = 10;
const MOST_LABELS: usize = 8;

#[derive(Clone, Debug)]
pub struct Condition {
    pub expr: Expr,
    pub holds: Mask,
    pub cost: f64,
    /// The line of numbers that it puts a bound on.
    pub bounds: Option<usize>,
}

/// A line of numbers, with a value for each sampled record.
pub struct Measure {
    pub expr: Expr,
    pub values: Vec<f64>,
    pub cost: f64,
}

pub fn mask(tests: impl Iterator<Item = bool>) -> Mask {
    tests.enumerate().fold(0, |mask, (index, holds)| mask | Mask::from(holds) << index)
}

pub fn members(mask: Mask) -> impl Iterator<Item = usize> + Clone {
    let rests = std::iter::successors(Some(mask), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

pub struct Conditions {
    pub measures: Vec<Measure>,
    /// The tests that need no threshold.
    plain: Vec<Condition>,
}

impl Conditions {
    pub fn new(target: &Target, records: &[usize]) -> Self {
        let cells = target.cells;
        let is_used = |line: &usize| records.iter().any(|&at| cells.class(target.at(at, *line)) != Class::Blank);
        let mut conditions = Self { measures: Vec::new(), plain: Vec::new() };
        for (rank, line) in target.neighbours(2 * NEAR).filter(is_used).take(NEAR).enumerate() {
            let (expr, cost) = (target.beside(line), 1.5 + 1.2 * (rank as f64 + 1.0).log2());
            let classes = records.iter().map(|&at| cells.class(target.at(at, line))).collect_vec();
            conditions
                .add(mask(classes.iter().map(|&class| class == Class::Blank)), cost + 2.0, || expr.clone().equals(""));
            conditions.add(mask(classes.iter().map(|&class| class == Class::Error)), cost + 2.0, || {
                Function::IsError.of([expr.clone()])
            });
            if classes.contains(&Class::Text) {
                conditions.add_labels(target, records, line, cost);
            } else {
                let values = records.iter().map(|&at| cells.operand(target.at(at, line))).collect_vec();
                conditions.add(mask(values.iter().map(|&value| value == 0.0)), cost + 2.5, || expr.clone().equals(0));
                conditions.measures.push(Measure { expr, values, cost });
            }
        }
        let measures = std::mem::take(&mut conditions.measures);
        for [right, left] in measures.iter().take(6).array_combinations() {
            for operator in [Operator::Greater, Operator::Less, Operator::Equal] {
                let orders = left
                    .values
                    .iter()
                    .zip(&right.values)
                    .map(|(a, b)| a.partial_cmp(b).is_some_and(|order| operator.accepts(order)));
                conditions.add(mask(orders), left.cost + right.cost + 1.5, || {
                    left.expr.clone().binary(operator, right.expr.clone())
                });
            }
        }
        let all = mask(records.iter().map(|_| true));
        conditions.plain.retain(|condition| condition.holds != all);
        let opposites = conditions.plain.iter().map(|condition| Condition {
            expr: opposite(&condition.expr),
            holds: all & !condition.holds,
            cost: condition.cost + 0.5,
            bounds: None,
        });
        conditions.plain.extend(opposites.collect_vec());
        Self { measures, ..conditions }
    }

    /// The nearest lines of numbers, and the target's own previous cell.
    pub fn measures(target: &Target, records: &[usize]) -> Vec<Measure> {
        let values = |line, shift| records.iter().map(|&at| target.operand(at, line, shift)).collect();
        let measure = |(rank, line)| Measure {
            expr: target.beside(line),
            values: values(line, 0),
            cost: 1.0 + 1.2 * (rank as f64 + 1.0).log2(),
        };
        let is_used =
            |line: &usize| records.iter().any(|&at| target.cells.class(target.at(at, *line)) == Class::Number);
        let previous =
            Measure { expr: target.shifted(target.line(), -1), values: values(target.line(), -1), cost: 4.0 };
        target.neighbours(2 * NEAR).filter(is_used).take(7).enumerate().map(measure).chain([previous]).collect()
    }

    fn add(&mut self, holds: Mask, cost: f64, expr: impl FnOnce() -> Expr) {
        if holds != 0 {
            self.plain.push(Condition { expr: expr(), holds, cost, bounds: None });
        }
    }

    /// The cell is one of a few labels. In free text, it holds a word that the target's values suggest.
    fn add_labels(&mut self, target: &Target, records: &[usize], line: usize, cost: f64) {
        let keys = records.iter().map(|&at| target.cells.key(target.at(at, line))).collect_vec();
        let labels = keys
            .iter()
            .enumerate()
            .filter(|key| key.1.is_some())
            .unique_by_with_hasher(|key| key.1, FxBuildHasher)
            .take(MOST_LABELS + 1)
            .collect_vec();
        if labels.len() <= MOST_LABELS.min(records.len() / 2) {
            for &(first, label) in &labels {
                let value = target.cells.value(target.at(records[first], line));
                let constant = || value.as_text().map_or_else(|| value.clone().into(), |text| Expr::text(&trim(text)));
                self.add(mask(keys.iter().map(|key| key == label)), cost + 2.0 + (labels.len() as f64).log2(), || {
                    target.beside(line).equals(constant())
                });
            }
            return;
        }
        let texts = records
            .iter()
            .map(|&at| target.cells.value(target.at(at, line)).as_text().filter(|text| text.len() < 200))
            .map(|text| fold(text.unwrap_or_default()))
            .collect_vec();
        let words = texts.iter().take(4).flat_map(|text| text.split(|symbol: char| !symbol.is_alphabetic()).take(8));
        for word in words.filter(|word| word.len() > 2).unique_with_hasher(FxBuildHasher).take(12) {
            let holds = mask(texts.iter().map(|text| text.contains(word)));
            let search = || Function::IsNumber.of([Function::Search.of([word.into(), target.beside(line)])]);
            self.add(if holds.count_ones() > 2 { holds } else { 0 }, cost + 8.0, || {
                search().named("Contains", [target.beside(line), word.into()])
            });
        }
    }

    /// The tests that hold for none of `outside`, each as wide as it can be over `inside`.
    pub fn avoiding(&self, inside: Mask, outside: Mask) -> Vec<Condition> {
        let plain = self.plain.iter().filter(|test| test.holds & outside == 0 && test.holds & inside != 0).cloned();
        let bounds = (0..self.measures.len())
            .cartesian_product([1.0, -1.0])
            .filter_map(|(index, sign)| self.bound(index, sign, inside, outside));
        plain.chain(bounds).collect()
    }

    /// `x >= k` above all of `outside`, or `x < k` below them where `sign` is negative.
    fn bound(&self, index: usize, sign: f64, inside: Mask, outside: Mask) -> Option<Condition> {
        let Measure { expr, values, cost } = &self.measures[index];
        let signed = |mask| members(mask).map(|record| values[record] * sign).filter(|value| !value.is_nan());
        let edge = signed(outside).max_by(f64::total_cmp)?;
        let nearest = signed(inside).filter(|&value| value > edge).min_by(f64::total_cmp)?;
        let (low, high) = ((edge * sign).min(nearest * sign), (edge * sign).max(nearest * sign));
        // People write "from 50" more often than "over 49".
        let from = digits::roundest(low + digits::noise(low), high)?;
        let is_over = digits::significant(low) < digits::significant(from);
        let (operator, limit) = if is_over { (Operator::Greater, low) } else { (Operator::GreaterOrEqual, from) };
        let operator = if sign > 0.0 { operator } else { operator.negated()? };
        let holds =
            mask(values.iter().map(|value| value.partial_cmp(&limit).is_some_and(|order| operator.accepts(order))));
        let choice = (digits::bits(limit) + 1.0).min((values.len() as f64).log2() + 1.0);
        Some(Condition {
            expr: expr.clone().binary(operator, limit.into()),
            holds,
            cost: cost + 2.0 + choice,
            bounds: Some(index),
        })
    }
}

pub fn opposite(test: &Expr) -> Expr {
    match test {
        Expr::Binary(operator, left, right) => {
            operator.negated().map(|negated| Expr::Binary(negated, left.clone(), right.clone()))
        }
        _ => None,
    }
    .unwrap_or_else(|| !test.clone())
}
