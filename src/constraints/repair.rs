//! Mends a formula that nearly holds, before any cell is called a typo.

use itertools::Itertools;

use super::{
    cells::Class,
    digits,
    fit::Fit,
    target::Target,
    verdict::{Trial, areas_read},
};
use crate::formula::{Expr, Function, Operator};
use crate::sheet::{Area, Value};

/// The formula inside IFERROR, where the cells at which it fails all hold one value: 0, "n/a" or nothing.
pub fn guarded(trial: &Trial, target: &Target) -> Option<Expr> {
    let (cells, lane) = (trial.cells, trial.lane);
    let searches = trial
        .expr
        .walk()
        .any(|part| matches!(part, Expr::Call(Function::Match | Function::Find | Function::Lookup, _)));
    let divides = |part: &Expr| {
        matches!(part, Expr::Binary(Operator::Divide, ..) | Expr::Call(Function::AverageIf | Function::Average, _))
    };
    if !searches && !trial.expr.walk().any(divides) {
        return None;
    }
    let whole = target.whole(lane.line);
    let is_body = |at: &usize| {
        let cell = lane.cell(*at);
        let is_filled = |area: &Area| cells.class(area.first) != Class::Blank;
        let is_inside = match cells.class(cell) {
            Class::Blank => {
                searches && whole.contains(cell) && areas_read(cells.grid, trial.expr, cell).iter().all(is_filled)
            }
            class => class != Class::Unknown && (target.first()..=target.last()).contains(at),
        };
        // A formula that looks back fails at its first cell, which is a seed.
        is_inside
            && *at >= target.first() + trial.looks_back
            && !trial.is_out_of_place(cell)
            && !trial.reads(cell, |area| cells.has_unknown(area))
    };
    let failing =
        lane.sample.iter().copied().filter(is_body).filter(|&at| matches!(trial.result(at), Some(Value::Error(_))));
    let shown = failing.map(|at| cells.value(lane.cell(at))).collect_vec();
    let fallback = match *shown.iter().all_equal_value().ok()? {
        Value::Error(_) => return None,
        Value::Empty => Value::text(""),
        // A single odd value is more likely a typo, unless it is plainly a stand-in.
        Value::Number(number) if *number != 0.0 && shown.len() < 3 => return None,
        Value::Text(text) if shown.len() < 2 && (trial.class == Class::Text || text.len() > 4) => return None,
        value => value.clone(),
    };
    Some(Function::IfError.of([trial.expr.clone(), fallback.into()]))
}

/// The formula with one more cell added or taken away, where that is what its first exception lacks.
/// A column that is nearly always zero goes unseen at the probes.
pub fn with_rare_term(trial: &Trial, target: &Target, fit: &Fit) -> Option<Expr> {
    let &at = fit.exceptions.first()?;
    let lack = trial.cells.number(trial.lane.cell(at))? - trial.result(at)?.as_number()?;
    let is_lack = |line: &usize| {
        trial.cells.number(target.at(at, *line)).is_some_and(|number| digits::same(lack.abs(), number.abs()))
    };
    let line = target.neighbours(16).filter(|&line| target.operands(line, 0) == [0.0; 3]).find(is_lack)?;
    let adds = lack * trial.cells.number(target.at(at, line))? > 0.0;
    Some(trial.expr.clone().binary(if adds { Operator::Add } else { Operator::Subtract }, target.beside(line)))
}
