//! Formulas that read a whole line: ranks, running totals and extremes, moving averages, and counts so far.

use itertools::Itertools;

use super::super::{cells::Class, search::Search, target::Target};
use crate::formula::{Expr, Function, Reference};

pub fn propose(search: &mut Search, target: &Target) {
    let (cells, direction) = (target.cells, target.direction());
    let whole = target.whole(target.line());
    let (start, length) = (direction.lines(whole.first).0, whole.height().max(whole.width()) as f64);
    let counts = target.decimals == 0 && target.values.iter().all(|value| (1.0..=length).contains(value));
    for (rank, line) in target.neighbours_of(Class::Number, 32).take(12).enumerate().collect_vec() {
        let cost = 5.0 + (rank as f64 + 1.0).log2();
        let (own, values) = (target.beside(line), target.operands(line, 0));
        let agreement = |sign: f64| {
            (0..values.len())
                .tuple_combinations()
                .all(|(a, b)| (values[a] - values[b]) * (target.values[a] - target.values[b]) * sign >= 0.0)
        };
        let all = || Expr::from(Reference::fixed(target.whole(line)));
        if counts && agreement(-1.0) {
            search.offer(target, "rank", Function::Rank.of([own.clone(), all()]), cost);
        } else if counts && agreement(1.0) {
            search.offer(target, "rank", Function::Rank.of([own.clone(), all(), 1.into()]), cost + 1.0);
        }
        let (previous, earlier) = (target.operands(target.line(), -1), target.operands(line, -1));
        let follows =
            |step: fn(f64, f64) -> f64| target.is_exactly(&std::array::from_fn(|n| step(previous[n], values[n])));
        for (function, step) in [(Function::Max, f64::max as fn(f64, f64) -> f64), (Function::Min, f64::min)] {
            if follows(step) {
                search.offer(target, "running-extreme", function.of([target.so_far(line, start)]), cost + 2.0);
            }
        }
        if earlier[0].is_finite() {
            moving_average(search, target, line, cost + 4.0);
        }
    }
    if counts {
        let keys = target.neighbours(8).filter(|&line| cells.key(target.at(target.probes[0], line)).is_some());
        for (rank, line) in keys.take(6).enumerate() {
            let count = Function::CountIf.of([target.so_far(line, start), target.beside(line)]);
            search.offer(target, "running-count", count, 7.0 + (rank as f64 + 1.0).log2());
        }
    }
}

fn moving_average(search: &mut Search, target: &Target, line: usize, cost: f64) {
    let mut sums = target.operands(line, 0);
    for back in 1..12 {
        let earlier = target.operands(line, -back);
        sums = std::array::from_fn(|probe| sums[probe] + earlier[probe]);
        if sums[0].is_nan() {
            return;
        }
        if let (Expr::Reference(from), Expr::Reference(to)) = (target.shifted(line, -back), target.beside(line))
            && target.is_near(&sums.map(|sum| sum / (back + 1) as f64))
        {
            search.offer(target, "moving-average", Function::Average.of([from.to(to)]), cost);
        }
    }
}

/// `SUM(B$2:B2)` says the same as `C1+B2`, and holds for the first cell too.
pub fn from_the_start(search: &mut Search, target: &Target, line: usize, cost: f64) {
    let start = target.first();
    if target.cells.number(target.at(start, line)) == target.cells.number(target.lane.cell(start)) {
        search.offer(target, "running-total", Function::Sum.of([target.so_far(line, start)]), cost);
    }
}
