//! Formulas that read a whole line: ranks, running totals and extremes, moving averages, and counts so far.

use itertools::Itertools;

use crate::constraints::{cells::Class, search::Search, target::Target};
use crate::formula::{Expr, Function, Reference};

pub fn propose(search: &mut Search, target: &Target) {
    let (cells, direction) = (target.cells, target.direction());
    let whole = target.whole(target.line());
    let (start, length) = (direction.lines(whole.first).0, whole.height().max(whole.width()) as f64);
    let counts = target.decimals == 0 && target.values.iter().all(|value| (1.0..=length).contains(value));
    let numbers = || target.positions.iter().filter_map(|&at| cells.number(target.lane.cell(at)));
    let is_numbering = numbers().tuple_windows().filter(|(one, next)| next <= one).count() <= 1
        && target.cells.number(target.lane.cell(target.first())) == Some(1.0);
    for (rank, line) in target.neighbours_of(Class::Number, 32).take(12).enumerate().collect_vec() {
        let cost = 5.0 + (rank as f64 + 1.0).log2();
        let (own, values) = (target.beside(line), target.operands(line, 0));
        let agreement = |sign: f64| {
            let pairs = target
                .positions
                .iter()
                .take(12)
                .filter_map(|&at| cells.number(target.at(at, line)).zip(cells.number(target.lane.cell(at))));
            let steps = pairs.tuple_windows().map(|(one, next)| (next.0 - one.0) * (next.1 - one.1) * sign);
            // Ranks of what is in order anyway are just its numbering.
            steps.filter(|&step| step <= 0.0).count() <= 3 && !is_numbering
        };
        let all = || Expr::from(Reference::fixed(target.whole(line)));
        if counts && agreement(-1.0) {
            search.offer(target, "rank", Function::Rank.of([own.clone(), all()]), cost);
        } else if counts && agreement(1.0) {
            search.offer(target, "rank", Function::Rank.of([own.clone(), all(), 1.into()]), cost + 1.0);
        }
        let previous = target.operands(target.line(), -1);
        let follows =
            |step: fn(f64, f64) -> f64| target.is_exactly(&std::array::from_fn(|n| step(previous[n], values[n])));
        for (function, step) in [(Function::Max, f64::max as fn(f64, f64) -> f64), (Function::Min, f64::min)] {
            if follows(step) {
                search.offer(target, "running-extreme", function.of([target.so_far(line, start)]), cost + 2.0);
            }
        }
        if rank < 4 && target.decimals > 0 {
            moving_average(search, target, line, cost + 4.0);
        }
    }
    if counts && numbers().take(2).contains(&1.0) {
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
