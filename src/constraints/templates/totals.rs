//! Totals of cells that are not adjacent: totals of subtotals, of every second line, and of lines with one label.

use itertools::Itertools;

use super::aggregate::{AGGREGATES, Tally};
use crate::constraints::{
    breaks::anchors,
    cells::Class,
    digits,
    search::Search,
    target::{PROBES, Role, Target},
    verdict::areas_read,
};
use crate::formula::{Anchor, Expr, Function, Reference};
use crate::sheet::{Area, Cell};

/// A sum of more separate cells than this is no formula that anyone would want.
const MOST_PARTS: usize = 30;
/// How many lines on each side are searched.
const REACH: usize = 300;
/// Along a table's own columns, and among its records, the parts of a total lie nearer.
const REACH_IN_FIELDS: usize = 40;

pub fn propose(search: &mut Search, target: &Target) {
    let holds_number =
        |line: &usize| target.probes.iter().any(|&at| target.cells.class(target.at(at, *line)) == Class::Number);
    let reach = if target.role == Role::Field || is_among_records(target) { REACH_IN_FIELDS } else { REACH };
    let before = target.lines_before().take(reach).filter(holds_number).collect_vec();
    search.spend(before.len() * 10);
    subtotals(search, target, &before);
    let after = target.lines_after().take(REACH_IN_FIELDS).filter(holds_number).collect_vec();
    for (lines, cost) in [(&before, 7.0), (&after, 8.0)] {
        for (stride, start) in (2..=4).flat_map(|stride| (0..stride).map(move |start| (stride, start))) {
            sum_of_first(search, target, lines.iter().copied().skip(start).step_by(stride), 3, cost);
        }
    }
    if search.wants(target, 8.0) {
        same_label(search, target);
    }
}

/// Whether the line is a record with others straight before and after it.
fn is_among_records(target: &Target) -> bool {
    let is_record = |line: usize| target.cells.is_record(target.at(target.probes[0], line));
    target.line() > 0 && (target.line() - 1..=target.line() + 1).all(is_record)
}

/// Walks back from the target, taking each subtotal in place of the lines that it covers.
fn subtotals(search: &mut Search, target: &Target, before: &[usize]) {
    let (direction, at) = (target.direction(), target.probes[0]);
    let first_read = |line: usize| {
        let result = search.result_at(direction, target.at(at, line)).filter(|found| found.kind == "sum")?;
        areas_read(target.cells.grid, &result.expr, target.at(at, line))
            .iter()
            .map(|area| direction.lines(area.first).1)
            .min()
    };
    let (mut outermost, mut covered_from) = (Vec::new(), usize::MAX);
    for &line in before {
        if line < covered_from {
            let first = first_read(line);
            covered_from = first.unwrap_or(line);
            outermost.push((line, first.is_some()));
        }
    }
    let innermost = before.iter().copied().filter(|&line| first_read(line).is_some()).collect_vec();
    if !innermost.is_empty() {
        sum_of_first(search, target, outermost.iter().map(|line| line.0), 2, 4.0);
        sum_of_first(search, target, outermost.iter().filter(|line| line.1).map(|line| line.0), 2, 5.0);
        sum_of_first(search, target, innermost.into_iter(), 2, 6.0);
    }
}

/// Offers the sum of the first few of these lines, if some such sum is the target.
fn sum_of_first(
    search: &mut Search,
    target: &Target,
    lines: impl Iterator<Item = usize> + Clone,
    fewest: usize,
    cost: f64,
) {
    let mut sums = [0.0; PROBES];
    for (index, line) in lines.clone().take(MOST_PARTS).enumerate() {
        for (sum, at) in sums.iter_mut().zip(target.probes) {
            *sum += target.cells.number(target.at(at, line)).unwrap_or(0.0);
        }
        if index + 1 >= fewest && target.is_exactly(&sums) {
            let parts = lines.take(index + 1).sorted().map(|line| target.beside(line));
            let sum = if index < 4 { parts.reduce(|sum, part| sum + part) } else { Some(Function::Sum.of(parts)) };
            return sum.into_iter().for_each(|sum| search.offer(target, "sum", sum, cost));
        }
    }
}

/// `SUMIF($B$2:$B$9,$B12,C$2:C$9)`: the lines that have the target's own label.
fn same_label(search: &mut Search, target: &Target) {
    let (cells, direction) = (target.cells, target.direction());
    let Some(label) = cells.label_cell(target.probe(), direction) else { return };
    let (place, text) = (direction.lines(label).0, cells.value(label).as_text().unwrap_or_default().trim_ascii());
    let sides: [Vec<usize>; 2] =
        [target.lines_before().take(REACH).collect(), target.lines_after().take(REACH).collect()];
    for side in sides {
        let has_label = |line: &usize| {
            cells
                .value(target.at(place, *line))
                .as_text()
                .is_some_and(|other| other.trim_ascii().eq_ignore_ascii_case(text))
        };
        let members = side.iter().copied().filter(has_label).collect_vec();
        search.spend(side.len() * 4);
        for (count, non_zero) in (2..=members.len()).rev().take(3).cartesian_product([false, true]) {
            let members = &members[..count];
            let numbers = members.iter().filter_map(|&line| cells.number(target.at(target.probes[0], line)));
            let tally = numbers.filter(|&number| !non_zero || number != 0.0).fold(Tally::EMPTY, Tally::add);
            for (which, result) in tally.results().into_iter().enumerate().take(4) {
                if (result - target.values[0]).abs() <= target.slack(0) && digits::bits(result) > 0.0 {
                    let lines = block(target, place, members[0], members[count - 1]);
                    let (kind, expr) = conditional(target, label, lines, AGGREGATES[which].0, non_zero);
                    search.offer(target, kind, expr, 6.0 + AGGREGATES[which].2 + if non_zero { 3.0 } else { 0.0 });
                }
            }
        }
    }
}

/// The lines from one member to another, and on through their neighbours while those have other labels and numbers.
fn block(target: &Target, place: usize, one: usize, other: usize) -> (usize, usize) {
    let cells = target.cells;
    let own = cells.key(target.at(place, one));
    let siblings = (one.min(other)..one.max(other)).filter_map(|line| cells.key(target.at(place, line))).collect_vec();
    let belongs = |line: &usize| {
        let key = cells.key(target.at(place, *line));
        key != own && key.is_some_and(|key| siblings.contains(&key)) && line.abs_diff(target.line()) > 1
    };
    let first = (0..one.min(other)).rev().take_while(belongs).last();
    (first.unwrap_or(one.min(other)), (one.max(other) + 1..).take_while(belongs).last().unwrap_or(one.max(other)))
}

fn conditional(
    target: &Target,
    label: Cell,
    (first, last): (usize, usize),
    aggregate: Function,
    non_zero: bool,
) -> (&'static str, Expr) {
    let area = |at: usize| Area::new(target.at(at, first), target.at(at, last));
    let (lines_fixed, place_fixed) = anchors(target.direction());
    let values = Expr::from(Reference::new(area(target.probes[0]), target.probe(), lines_fixed));
    let labels = Reference::new(area(target.direction().lines(label).0), target.probe(), Anchor::Both);
    let mut conditions = vec![(labels.into(), Reference::new(label, target.probe(), place_fixed).into())];
    conditions.extend(non_zero.then(|| (values.clone(), "<>0".into())));
    super::group::formula(aggregate, values, conditions)
}
