//! Cells that repeat others: a line of another table, text alongside, labels carried down, and the one filled cell of several.

use itertools::Itertools;

use crate::constraints::{
    cells::Class,
    search::Search,
    target::{Role, Target},
};
use crate::formula::{Expr, Function, Reference};

pub fn propose(search: &mut Search, target: &Target) {
    if target.role == Role::Field {
        carried_down(search, target);
    }
    if target.class == Class::Number {
        elsewhere(search, target);
    } else if target.role == Role::Field {
        for (rank, line) in target.neighbours_of(Class::Text, 32).enumerate() {
            if target
                .probes
                .iter()
                .all(|&at| target.cells.key(target.at(at, line)) == target.cells.key(target.lane.cell(at)))
            {
                search.offer(target, "equal", target.beside(line), 4.0 + (rank as f64 + 1.0).log2());
            }
        }
        project(search, target);
    }
}

/// `IF(A2="",B1,A2)`: a label that is given once for each group, repeated on every record.
fn carried_down(search: &mut Search, target: &Target) {
    let (cells, first) = (target.cells, target.first());
    let has_gaps = |line: &usize| target.positions.iter().any(|&at| cells.class(target.at(at, *line)) == Class::Blank);
    let starts_alike = |line: &usize| cells.key(target.at(first, *line)) == cells.key(target.lane.cell(first));
    if let Some(line) = target.neighbours(4).filter(starts_alike).find(has_gaps) {
        let expr =
            Function::If.of([target.beside(line).equals(""), target.shifted(target.line(), -1), target.beside(line)]);
        search.offer(target, "carry-down", expr, 6.0);
    }
}

/// The same numbers in the same order, anywhere before the target.
fn elsewhere(search: &mut Search, target: &Target) {
    let (probe, value) = (target.probe(), target.values[0]);
    let copies = search.numbers.within(value, value).map(|(_, cell)| cell).filter(|&cell| cell < probe).collect_vec();
    for cell in copies.into_iter().rev() {
        let (position, line) = target.direction().lines(cell);
        let shift = position as isize - target.probes[0] as isize;
        let is_apart = shift == 0 || shift.unsigned_abs() > target.last() - target.first();
        if is_apart && target.is_exactly(&target.operands(line, shift)) {
            search.offer(target, "equal", Reference::relative(cell, probe).into(), if shift == 0 { 7.0 } else { 10.0 });
        }
    }
}

/// Of several columns of text only one is filled, and the target shows it. For numbers that is their SUM.
fn project(search: &mut Search, target: &Target) {
    let cells = target.cells;
    let holder = |at: usize| {
        let value = cells.value(target.lane.cell(at));
        target.neighbours(8).find(|&line| cells.value(target.at(at, line)) == value)
    };
    let Some(lines) = target.positions.iter().take(16).map(|&at| holder(at)).collect::<Option<Vec<_>>>() else {
        return;
    };
    let lines = lines.into_iter().sorted().dedup().collect_vec();
    let joined = lines.iter().map(|&line| target.beside(line)).reduce(|all: Expr, part| all & part);
    if let Some(joined) = joined.filter(|_| lines.len() > 1) {
        let parts = lines.iter().map(|&line| target.beside(line)).collect_vec();
        search.offer(target, "project", joined.named("OnlyOneOf", parts), 4.0 + lines.len() as f64);
    }
}
