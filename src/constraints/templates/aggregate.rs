//! SUM, AVERAGE, MIN, MAX, PRODUCT, COUNT and MEDIAN of the cells alongside: totals by row and by column.

use itertools::Itertools;

use crate::constraints::{
    cells::Class,
    digits,
    search::Search,
    target::{PROBES, Role, Target},
};
use crate::formula::Function;
use crate::sheet::{Kind, Table};

/// How many lines of numbers may stand between a range and its result, as a total does before an average.
const MOST_SKIPPED: usize = 5;

/// The aggregates, each with its kind and the bits that it takes to name it.
pub const AGGREGATES: [(Function, &str, f64); 6] = [
    (Function::Sum, "sum", 0.0),
    (Function::Average, "average", 2.0),
    (Function::Max, "max", 4.0),
    (Function::Min, "min", 4.0),
    (Function::Count, "count", 5.0),
    (Function::Product, "product", 6.0),
];

/// Every aggregate of the numbers seen so far.
#[derive(Clone, Copy)]
pub struct Tally {
    sum: f64,
    product: f64,
    low: f64,
    high: f64,
    pub count: f64,
}

impl Tally {
    pub const EMPTY: Self = Self { sum: 0.0, product: 1.0, low: f64::INFINITY, high: f64::NEG_INFINITY, count: 0.0 };

    pub fn add(self, number: f64) -> Self {
        let Self { sum, product, low, high, count } = self;
        Self {
            sum: sum + number,
            product: product * number,
            low: if number < low { number } else { low },
            high: if number > high { number } else { high },
            count: count + 1.0,
        }
    }

    /// In the order of [`AGGREGATES`].
    pub fn results(&self) -> [f64; 6] {
        [self.sum, self.sum / self.count, self.high, self.low, self.count, self.product]
    }
}

/// A line beside the target, with its number at each probe.
struct Line {
    index: usize,
    numbers: [Option<f64>; PROBES],
}

/// A range that ends next to the target.
pub fn propose(search: &mut Search, target: &Target) {
    let (back, forward) = if target.role == Role::Record { (32, 12) } else { (usize::MAX, usize::MAX) };
    ranges(search, target, &lines(search, target, target.lines_before().take(back)), 1.0);
    if search.wants(target, 2.0) {
        ranges(search, target, &lines(search, target, target.lines_after().take(forward)), 2.0);
    }
}

/// A range with other results between it and the target.
pub fn propose_further(search: &mut Search, target: &Target) {
    let before = lines(search, target, target.lines_before());
    for skipped in 0..before.len().saturating_sub(1).min(MOST_SKIPPED + 1) {
        let cost = 3.0 + (skipped.max(1) as f64).log2();
        if skipped > 0 && search.wants(target, cost) {
            ranges(search, target, &before[skipped..], cost);
        }
        if before.len() > skipped + 2 && is_below_them(target) && search.wants(target, 8.0) {
            spreads(search, target, &before[skipped..], cost + 5.0);
        }
    }
}

/// The median and the standard deviation of all these lines.
fn spreads(search: &mut Search, target: &Target, lines: &[Line], cost: f64) {
    let mut numbers = lines.iter().filter_map(|line| line.numbers[0]).collect_vec();
    let (count, value) = (numbers.len() as f64, target.values[0]);
    let mean = numbers.iter().sum::<f64>() / count;
    let deviation = (numbers.iter().map(|number| (number - mean).powi(2)).sum::<f64>() / (count - 1.0)).sqrt();
    numbers.retain(|&number| number != value);
    let below = numbers.iter().filter(|&&number| number < value).count();
    let is_middle = below.max(numbers.len() - below) as f64 <= count / 2.0;
    let likely = [
        (Function::Median, "median", is_middle),
        (Function::StDev, "deviation", (deviation - value).abs() <= target.slack(0)),
    ];
    for (function, kind, _) in likely.into_iter().filter(|way| way.2) {
        search.offer(target, kind, function.of([target.between(lines[0].index, lines[lines.len() - 1].index)]), cost);
    }
}

/// The lines of numbers up to the next header. Spacers and stray words are passed over, as SUM passes over them.
fn lines(search: &Search, target: &Target, outward: impl Iterator<Item = usize>) -> Vec<Line> {
    let cells = target.cells;
    let mut lines = Vec::new();
    for index in outward {
        let probed = target.probes.map(|at| target.at(at, index));
        let numbers = probed.map(|cell| cells.number(cell));
        let is_heading = || probed.iter().all(|&cell| cells.class(cell) == Class::Text || cells.is_header(cell));
        if !lines.is_empty() && is_heading() {
            break;
        }
        let holds_number = |&at: &usize| matches!(cells.class(target.at(at, index)), Class::Number | Class::Unknown);
        let is_field =
            || cells.is_record(probed[0]) && cells.class(probed[0]) == Class::Blank && is_named(target, index);
        if numbers.iter().any(Option::is_some) || target.positions.iter().take(24).any(holds_number) || is_field() {
            lines.push(Line { index, numbers });
        }
        search.spend(6);
    }
    lines
}

/// An empty column under a header belongs in a total, in case it is filled later.
fn is_named(target: &Target, line: usize) -> bool {
    let cell = target.at(target.probes[0], line);
    target.cells.table_along(cell, target.direction()).is_some()
        && target.cells.column_at(cell).is_some_and(|column| column.kind == Kind::Empty)
}

/// Whether the line stands with the totals of a table, and not among its records.
fn is_below_them(target: &Target) -> bool {
    let table = target.cells.table_at(target.probe());
    let is_last =
        |table: &Table| table.records.iter().rev().take(4).contains(&target.line()) && target.role == Role::Summary;
    table.is_none_or(|table| {
        table.direction == target.direction() || table.record_of(target.probe()).is_none() || is_last(table)
    })
}

/// Tries each range that starts at the first of these lines.
fn ranges(search: &mut Search, target: &Target, lines: &[Line], cost: f64) {
    let slacks: [f64; PROBES] = std::array::from_fn(|probe| target.slack(probe));
    let bits = target.values.map(digits::bits);
    // In a list the extremes of some records are always some other record's values.
    let wanted = if target.role == Role::Field || is_below_them(target) {
        AGGREGATES.len()
    } else if target.role == Role::Record {
        1
    } else {
        2
    };
    let mut tallies = [Tally::EMPTY; PROBES];
    // For each aggregate, the runs of ends at which the same probes match.
    let mut hits: [Vec<(usize, usize, [bool; PROBES])>; AGGREGATES.len()] = Default::default();
    for (end, line) in lines.iter().enumerate() {
        let mut results = [[0.0; AGGREGATES.len()]; PROBES];
        for probe in 0..PROBES {
            tallies[probe] = line.numbers[probe].map_or(tallies[probe], |number| tallies[probe].add(number));
            results[probe] = tallies[probe].results();
        }
        for (which, hits) in hits.iter_mut().enumerate().take(wanted) {
            let near =
                std::array::from_fn(|probe| (results[probe][which] - target.values[probe]).abs() <= slacks[probe]);
            let is_telling = |probe: usize| {
                near[probe]
                    && which < 2
                    && bits[probe] > 6.0 + cost
                    && tallies[probe].count > 1.0
                    && digits::same(results[probe][which], target.values[probe])
            };
            if end > usize::from(AGGREGATES[which].0 == Function::Product)
                && (near == [true; PROBES] || (0..PROBES).any(is_telling))
            {
                match hits.last_mut() {
                    Some(run) if run.1 + 1 == end && run.2 == near => run.1 = end,
                    _ => hits.push((end, end, near)),
                }
            }
        }
    }
    search.spend(lines.len() * 4);
    for ((function, kind, naming), hits) in AGGREGATES.into_iter().zip(hits) {
        for (shortest, longest, near) in hits.into_iter().take(3) {
            let probes = (0..PROBES).filter(|&probe| near[probe]).map(|probe| target.probes[probe]).collect_vec();
            // MIN and MAX match many ranges, and the first line of a table is often a key rather than a number.
            for end in [longest, longest.saturating_sub(1).max(shortest), shortest].into_iter().dedup() {
                let range = target.between(lines[0].index, lines[end].index);
                let extent = if end + 1 == lines.len() { 0.0 } else { 1.0 + (end.min(16) as f64).log2() / 2.0 };
                let cost = cost + naming + extent + if end == longest { 0.0 } else { 0.5 };
                search.offer_at(target, &probes, kind, function.of([range]), cost);
            }
        }
    }
}
