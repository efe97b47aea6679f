//! The inputs that arithmetic may use, and their combinations in pairs, as numbers at the probes.

use itertools::Itertools;

use crate::constraints::{
    cells::Class,
    search::Search,
    target::{Probed, Role, Target},
};
use crate::formula::{Expr, Operator};
use crate::sorting::Order;

/// How many lines on each side may be an input.
const REACH: usize = 256;

/// A cell, or a small formula such as a lookup, that a result may be computed from.
#[derive(Clone, Debug)]
pub struct Input {
    pub expr: Expr,
    pub values: Probed,
    pub cost: f64,
    /// Its line, where it is simply the cell alongside.
    pub line: Option<usize>,
}

/// How a term is made, from indexes of inputs.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Single(usize),
    Pair(Operator, usize, usize),
    /// `1 + x`, `1 - x`, `x / 100` and the like: an index into [`RATES`].
    Rate(usize, usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Term {
    pub values: Probed,
    pub cost: f64,
    pub shape: Shape,
}

/// The ways that a rate is applied: what is added to 1, if anything, and what it is divided by.
const RATES: [(Option<Operator>, f64); 5] = [
    (Some(Operator::Add), 1.0),
    (Some(Operator::Subtract), 1.0),
    (None, 100.0),
    (Some(Operator::Add), 100.0),
    (Some(Operator::Subtract), 100.0),
];

#[inline]
pub fn combine(operator: Operator, left: f64, right: f64) -> f64 {
    match operator {
        Operator::Add => left + right,
        Operator::Subtract => left - right,
        Operator::Multiply => left * right,
        _ => left / right,
    }
}

#[inline]
pub fn apply(operator: Operator, left: &Probed, right: &Probed) -> Probed {
    std::array::from_fn(|probe| combine(operator, left[probe], right[probe]))
}

pub fn operator_cost(operator: Operator) -> f64 {
    if matches!(operator, Operator::Add | Operator::Multiply) { 1.0 } else { 1.75 }
}

impl Term {
    /// Whether it is only an input over 100, which a constant factor can say better.
    pub fn is_percentage(&self) -> bool {
        matches!(self.shape, Shape::Rate(rate, _) if RATES[rate].0.is_none())
    }

    pub fn expr(&self, inputs: &[Input]) -> Expr {
        let input = |index: usize| inputs[index].expr.clone();
        match self.shape {
            Shape::Single(only) => input(only),
            Shape::Pair(operator, left, right) => input(left).binary(operator, input(right)),
            Shape::Rate(rate, only) => {
                let (operator, divisor) = RATES[rate];
                let share = if divisor == 1.0 { input(only) } else { input(only) / divisor };
                operator.map_or(share.clone(), |operator| Expr::from(1).binary(operator, share))
            }
        }
    }
}

pub fn singles(inputs: &[Input]) -> Vec<Term> {
    let single =
        |(index, input): (usize, &Input)| Term { values: input.values, cost: input.cost, shape: Shape::Single(index) };
    inputs.iter().enumerate().map(single).collect()
}

/// Every sum, difference, product and ratio of two of the first inputs, and each of those as a rate.
pub fn pairs(inputs: &[Input], count: usize) -> Vec<Term> {
    use Operator::{Add, Divide, Multiply, Subtract};
    let inputs = &inputs[..count.min(inputs.len())];
    let mut terms = Vec::with_capacity(3 * inputs.len() * (inputs.len() + 1));
    for (near, input) in inputs.iter().enumerate() {
        for far in near + 1..inputs.len() {
            let forms = [Add, Multiply, Subtract, Divide].map(|operator| (operator, far, near));
            terms.extend(forms.into_iter().chain([(Subtract, near, far), (Divide, near, far)]).map(
                |(operator, left, right)| Term {
                    values: apply(operator, &inputs[left].values, &inputs[right].values),
                    cost: inputs[left].cost + inputs[right].cost + operator_cost(operator),
                    shape: Shape::Pair(operator, left, right),
                },
            ));
        }
        let largest = input.values.iter().fold(0.0, |largest, value| value.abs().max(largest));
        for (rate, (operator, divisor)) in RATES.into_iter().enumerate().filter(|rate| largest <= 2.0 * rate.1.1) {
            let share = input.values.map(|value| value / divisor);
            let values = operator.map_or(share, |operator| apply(operator, &[1.0; 3], &share));
            terms.push(Term { values, cost: input.cost + 2.5 + divisor.log10() / 2.0, shape: Shape::Rate(rate, near) });
        }
    }
    terms.retain(|term| is_usable(&term.values));
    terms
}

fn is_usable(values: &Probed) -> bool {
    values.iter().all(|value| value.is_finite()) && values.iter().any(|&value| value != 0.0)
}

/// The target's possible inputs, cheapest first. Unless it is thorough, only the near cells alongside.
pub fn inputs(search: &Search, target: &Target, is_thorough: bool) -> Vec<Input> {
    let direction = target.direction();
    let reach = if !is_thorough {
        16
    } else if target.role == Role::Field {
        REACH
    } else {
        REACH / 4
    };
    let input = |line: usize, shift: isize, cost: f64| {
        let values = target.operands(line, shift);
        is_usable(&values).then(|| Input {
            expr: target.shifted(line, shift),
            values,
            cost,
            line: (shift == 0).then_some(line),
        })
    };
    let mut inputs = target.neighbours(reach).filter_map(|line| input(line, 0, 0.0)).collect_vec();
    let mut results = 0;
    for (rank, input) in inputs.iter_mut().enumerate() {
        // A subtotal is a likely input from much further off than the lines that it sums.
        let is_result = |line| search.result_at(direction, target.at(target.probes[0], line)).is_some();
        let is_result = results < 6 && input.line.is_some_and(is_result);
        results += usize::from(is_result);
        input.cost = 1.0 + 1.2 * ((if is_result { rank.min(results + 1) } else { rank }) as f64 + 1.0).log2();
    }
    search.spend(4 * inputs.len());
    if !is_thorough {
        return inputs;
    }
    let near = inputs.iter().take(7).filter_map(|input| Some((input.line?, input.cost))).collect_vec();
    inputs
        .extend([(target.line(), 0.0)].into_iter().chain(near).filter_map(|(line, cost)| input(line, -1, cost + 3.0)));
    let further = target.neighbours(8).skip(7);
    inputs.extend(further.filter_map(|line| input(line, -1, 8.0)));
    for shift in twin_shifts(target) {
        let twins = [target.line()].into_iter().chain(target.neighbours(6)).enumerate();
        inputs.extend(twins.filter_map(|(rank, line)| input(line, shift, 2.5 + (rank as f64 + 1.0).log2())));
    }
    inputs.extend(super::lookup::inputs(search, target));
    inputs.order_by(|one, other| one.cost.total_cmp(&other.cost));
    inputs
}

/// How far away other tables lie whose records match the target's one for one: by their labels, or by their length.
fn twin_shifts(target: &Target) -> Vec<isize> {
    let (cells, lane) = (target.cells, target.lane);
    let (first, last) = (target.first(), target.last());
    if lane.is_sampled() || last - first < 2 || lane.band.len() < 2 * (last - first) {
        return Vec::new();
    }
    let label = cells.label_cell(target.probe(), target.direction().turned());
    let mut starts = lane.band.clone().filter(|&start| start + (last - first) < first || start > last).collect_vec();
    starts.order_by_key(|&start| (start > last, start.abs_diff(first)));
    let class = |at: usize, line| cells.class(target.at(at, line));
    let is_twin = |&start: &usize| {
        let has_labels = label.is_some_and(|label| {
            let line = target.direction().lines(label).1;
            let value = |at: usize| cells.value(target.at(at, line));
            value(first) != value(first + 1) && (first..first + 3).all(|at| value(at) == value(at - first + start))
        });
        let has_length = |line| {
            let is_number = |at| class(at, line) == Class::Number;
            let end = start + last - first;
            is_number(start)
                && (start == 0 || !is_number(start - 1))
                && is_number(end)
                && !is_number(end + 2)
                && (start..end).all(is_number)
        };
        has_labels || [target.line()].into_iter().chain(target.neighbours(1)).any(has_length)
    };
    let twins = starts.into_iter().filter(is_twin).map(|start| start as isize - first as isize).collect_vec();
    // The nearest, and the first of them all: later tables are often computed from that one.
    twins.first().into_iter().chain(twins.iter().min()).copied().dedup().collect()
}
