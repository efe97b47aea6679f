//! The families of formulas. Each matches a few cells in its own quick way, and offers what it finds to the search.

mod aggregate;
mod arithmetic;
mod branch;
mod conditions;
mod copy;
mod date;
mod decision;
mod group;
mod linear;
mod lists;
mod lookup;
mod numbers;
mod running;
mod scaled;
mod terms;
mod text;
mod totals;

pub use lists::{List, Lists};
pub use numbers::Numbers;

use super::{
    cells::Class,
    search::Search,
    target::{Role, Target},
};

type Template = fn(&mut Search, &Target);

/// Tries the templates from the cheapest, until the target has its formula or too few bits to pay for the next.
pub fn propose(search: &mut Search, target: &Target) {
    let attempt = |search: &mut Search, templates: &[(f64, Template)]| {
        for (cost, template) in templates {
            if search.wants(target, *cost) {
                template(search, target);
            }
        }
    };
    let (is_series, is_number) = (target.positions.len() >= 2, target.class == Class::Number);
    if is_number {
        attempt(search, &[(0.0, aggregate::propose)]);
    }
    if !target.is_promising() {
        return;
    }
    if is_number && (!target.is_retry || (target.is_along_records() && !target.lane.is_sampled())) {
        attempt(search, &[(4.0, totals::propose), (3.0, aggregate::propose_further)]);
    }
    if is_long_shot(search, target) {
        if is_number && is_series && search.wants(target, 4.0) {
            arithmetic::propose_short(search, target, &terms::inputs(search, target, false));
        }
        return;
    }
    if is_series && target.is_along_records() {
        attempt(search, &[(5.0, lookup::propose)]);
    }
    if is_number {
        attempt(search, &[if is_series { (2.0, compute) } else { (8.0, linear::sum_product) }]);
    }
    if is_series {
        attempt(search, &[(3.0, copy::propose), (5.0, date::propose)]);
        if target.is_along_records() {
            attempt(search, &[(5.0, text::propose)]);
        }
        if is_number {
            attempt(search, &[(5.0, running::propose), (6.0, group::propose), (12.0, linear::propose)]);
        }
        if target.is_along_records() && !target.is_retry && target.bits > 7.0 && !search.is_flawless(target) {
            branch::propose(search, target);
        }
    }
}

/// A short row of a table with computed columns is a record. A second try is for a typo at the probes,
/// which is unlikely on a long line and matters little with cells to complete.
fn is_long_shot(search: &Search, target: &Target) -> bool {
    let is_computed = |&at: &usize| {
        search.result_at(target.direction().turned(), target.lane.cell(at)).is_some_and(|found| found.kind != "sum")
    };
    let is_record = !target.is_along_records() && target.cells.is_record(target.probe());
    let is_short = target.positions.len() < 4
        || target.positions.iter().filter(|at| is_computed(at)).count() * 4 >= target.positions.len();
    (is_record && is_short) || (target.is_retry && (target.lane.is_sampled() || target.cells.is_completing()))
}

fn compute(search: &mut Search, target: &Target) {
    let inputs = terms::inputs(search, target, true);
    arithmetic::propose_short(search, target, &inputs);
    if search.wants(target, 6.0) {
        let inputs = arithmetic::remaining(search, target, &inputs);
        scaled::propose(search, target, &inputs, &terms::singles(&inputs));
    }
    if search.wants(target, 10.0) {
        let inputs = arithmetic::remaining(search, target, &inputs);
        let pairs = arithmetic::sorted(terms::pairs(&inputs, if target.role == Role::Field { 11 } else { 9 }));
        search.spend(pairs.len() * 6);
        arithmetic::propose_long(search, target, &inputs, &pairs);
        if search.wants(target, 12.0) {
            scaled::propose(search, target, &inputs, &pairs);
            scaled::propose_mixed(search, target, &inputs);
        }
    }
}
