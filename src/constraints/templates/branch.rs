//! Flags, bands and caps: `IF(B2>=50,"Pass","Fail")`, nested IFs, `MAX(B2-C2,0)`, `IF(C2="Sale",B2,-B2)`.
//!
//! It finds a few outcomes that between them give every cell, and then the tests that tell them apart.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::conditions::{Conditions, Mask, Measure, mask, members};
use super::decision::{MOST_BRANCHES, Outcome, decide};
use crate::constraints::{cells::Class, digits, search::Search, target::Target};
use crate::formula::{Expr, Operator};
use crate::sheet::{Area, Value};
use crate::sorting::Order;

/// How often a rule learnt from a sample is corrected by records that it gets wrong.
const CORRECTIONS: usize = 8;

pub fn propose(search: &mut Search, target: &Target) {
    let (cells, direction) = (target.cells, target.direction());
    let whole = target.whole(target.line());
    let (first, last) = (direction.lines(whole.first).0, direction.lines(whole.last).0);
    let lines = cells.extent(direction).1;
    let is_usable = |at: &usize| {
        let (cell, is_inside) = (target.lane.cell(*at), (target.first()..=target.last()).contains(at));
        let is_own = if cells.class(cell) == Class::Blank {
            cells.is_record(cell) && target.lane.band.len() < 1000
        } else {
            is_inside
        };
        let record = Area::new(
            target.at(*at, target.line().saturating_sub(8)),
            target.at(*at, (target.line() + 4).min(lines - 1)),
        );
        is_own
            && cells.class(cell) != Class::Error
            && !cells.is_interruption(cell, direction)
            && !cells.has_unknown(record)
    };
    let is_whole = target.positions.len() * 3 > (last - first).min(64);
    let span = if is_whole { first..=last } else { target.first()..=target.last() };
    let all = || {
        span.clone()
            .filter(is_usable)
            .filter(|&at| !cells.is_header(target.lane.cell(at)) && !cells.is_total(target.lane.cell(at), direction))
    };
    let sampled = target.lane.sample.iter().copied().filter(|at| span.contains(at)).filter(is_usable);
    let sampled = sampled
        .filter(|&at| {
            !cells.is_header(target.lane.cell(at))
                && (cells.is_record(target.lane.cell(at)) || !cells.is_total(target.lane.cell(at), direction))
        })
        .collect_vec();
    let mut records = sampled.iter().copied().step_by(sampled.len().div_ceil(48).max(1)).collect_vec();
    for round in 0..=CORRECTIONS {
        let Some((kind, expr, cost)) = learn(search, target, &records) else { return };
        if is_backwards_price_list(target, &expr, &records) {
            return;
        }
        let trial = target.trial(search.evaluator, &expr);
        let is_wrong = |at: &usize| {
            cells.class(target.lane.cell(*at)) != Class::Blank && !records.contains(at) && !trial.gives(*at)
        };
        let wrong = if records.len() < span.clone().count() {
            all().filter(is_wrong).take(8).collect_vec()
        } else {
            Vec::new()
        };
        // On an untidy sheet it may give no record until it is rewritten to cope.
        let anchor = records.iter().copied().find(|&at| trial.gives(at)).unwrap_or(target.probes[0]);
        search.offer_at(target, &[anchor], kind, expr, cost - round as f64);
        if wrong.is_empty() || search.is_spent() {
            return;
        }
        records.extend(wrong);
    }
}

/// Where each label has one number of its own further along, the label sets the number: no band of prices makes a Desk.
fn is_backwards_price_list(target: &Target, expr: &Expr, records: &[usize]) -> bool {
    let (cells, direction) = (target.cells, target.direction());
    let tested = expr.references().all_equal_value().ok().and_then(|only| only.area(cells.grid, target.probe()));
    let Some(line) = tested.map(|area| direction.lines(area.first).1).filter(|&line| line > target.line()) else {
        return false;
    };
    let distinct =
        |line| records.iter().map(|&at| cells.key(target.at(at, line))).unique_with_hasher(FxBuildHasher).count();
    target.class == Class::Text && distinct(line) == distinct(target.line())
}

fn learn(search: &Search, target: &Target, records: &[usize]) -> Option<(&'static str, Expr, f64)> {
    let keys = records.iter().map(|&at| target.cells.key(target.lane.cell(at))).collect_vec();
    search.spend(records.len() * 10);
    let firsts = (0..records.len()).unique_by_with_hasher(|&index| &keys[index], FxBuildHasher).collect_vec();
    let is_few = firsts.len() <= MOST_BRANCHES.min(records.len() / 2 + 1);
    if records.len() < 5 || firsts.len() < 2 || (!is_few && target.class == Class::Text) {
        return None;
    }
    let constant = |&first: &usize| {
        let cell = target.lane.cell(records[first]);
        let expr = match target.cells.value(cell) {
            Value::Empty => "".into(),
            value => target.cells.number(cell).map_or_else(|| value.clone().into(), Expr::from),
        };
        Outcome { expr, right: mask(keys.iter().map(|key| *key == keys[first])), cost: 1.0 }
    };
    let mut outcomes = firsts
        .iter()
        .map(constant)
        .filter(|outcome| is_few || outcome.right.count_ones() > 1 || outcome.expr == 0.into())
        .collect_vec();
    outcomes.order_by_key(|outcome| Reverse(outcome.right.count_ones()));
    outcomes.truncate(if is_few { MOST_BRANCHES } else { 2 });
    let all = mask(records.iter().map(|_| true));
    let mut conditions = None;
    if !is_few {
        let measures = Conditions::measures(target, records);
        outcomes.extend(formulas(target, records, &measures, all & !covered(&outcomes)));
        search.spend(records.len() * 40 + 1500);
    }
    // One cell that nothing gives, or that alone has its value, may be a typo.
    let lone = outcomes
        .iter()
        .filter(|outcome| outcome.right.count_ones() == 1 && matches!(outcome.expr, Expr::Literal(Value::Number(_))));
    let odd = (all & !covered(&outcomes)) | lone.map(|outcome| outcome.right).exactly_one().unwrap_or(0);
    let choices = [
        (odd.count_ones() == 1 && records.len() >= 8).then_some(all & !odd),
        (covered(&outcomes) == all).then_some(all),
    ];
    choices.into_iter().flatten().find_map(|records_left| {
        search.spend(records.len() * 300);
        decide(conditions.get_or_insert_with(|| Conditions::new(target, records)), &outcomes, records_left, target.bits)
    })
}

fn covered(outcomes: &[Outcome]) -> Mask {
    outcomes.iter().fold(0, |mask, outcome| mask | outcome.right)
}

/// Short formulas that give several of the records left, each guessed from a single one.
fn formulas(target: &Target, records: &[usize], measures: &[Measure], mut left: Mask) -> Vec<Outcome> {
    use Operator::{Add, Divide, Multiply, Subtract};
    let wanted = records.iter().map(|&at| target.cells.number(target.lane.cell(at)).unwrap_or(f64::NAN)).collect_vec();
    let (mut outcomes, mut failures) = (Vec::new(), 0);
    while let Some(anchor) = members(left).last().filter(|_| failures < 2 && outcomes.len() < 4) {
        let mut found = Vec::new();
        let mut attempt = |value: &dyn Fn(usize) -> f64, cost: f64, expr: &dyn Fn() -> Expr| {
            if digits::same(value(anchor), wanted[anchor]) {
                let right = mask((0..wanted.len()).map(|record| digits::same(value(record), wanted[record])));
                found.extend(((right & left).count_ones() > 1).then(|| Outcome { expr: expr(), right, cost }));
            }
        };
        for (index, one) in measures.iter().enumerate() {
            attempt(&|record| one.values[record], one.cost, &|| one.expr.clone());
            attempt(&|record| -one.values[record], one.cost + 2.0, &|| -one.expr.clone());
            let ratio = wanted[anchor] / one.values[anchor];
            if let Some(factor) = digits::roundest(ratio - ratio.abs() * 1e-9, ratio + ratio.abs() * 1e-9)
                .filter(|&factor| digits::significant(factor) <= 3)
            {
                attempt(&|record| one.values[record] * factor, one.cost + 4.0 + digits::bits(factor), &|| {
                    one.expr.clone() * factor
                });
            }
            for other in &measures[..index] {
                for (operator, a, b) in [
                    (Add, one, other),
                    (Multiply, one, other),
                    (Subtract, one, other),
                    (Subtract, other, one),
                    (Divide, one, other),
                    (Divide, other, one),
                ] {
                    let value = |record: usize| super::terms::combine(operator, a.values[record], b.values[record]);
                    attempt(&value, a.cost + b.cost + 2.0, &|| a.expr.clone().binary(operator, b.expr.clone()));
                }
            }
        }
        let worth = |outcome: &Outcome| f64::from((outcome.right & left).count_ones()) * 4.0 - outcome.cost;
        let best = found.into_iter().max_by(|one, other| worth(one).total_cmp(&worth(other)));
        left &= !best.as_ref().map_or(1 << anchor, |best| best.right);
        failures += usize::from(best.is_none());
        outcomes.extend(best);
    }
    outcomes
}
