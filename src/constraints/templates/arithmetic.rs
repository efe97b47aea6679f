//! Short expressions over up to four cells: `B2*C2`, `(C2-B2)/B2`, `B2*C2*(1-D2)`, `E1+C2-D2`.
//!
//! The search meets in the middle. For each left side it works out what the right side would have to be, and looks
//! that up among sorted terms.

use itertools::Itertools;

use super::terms::{self, Input, Shape, Term, apply, operator_cost};
use crate::constraints::{
    digits,
    search::Search,
    target::{Role, Target},
};
use crate::formula::{Expr, Function, Operator};
use crate::sorting::Order;

/// How many matches of one size go to the evaluator.
const OFFERS: usize = 3;
/// How many terms may have the needed value at one probe before the rest are passed over.
const TIES: usize = 12;

type Form = fn(Expr) -> Expr;

struct Hit {
    cost: f64,
    operator: Operator,
    left: Term,
    right: Term,
}

/// A copy of one cell, and one operation on two.
pub fn propose_short(search: &mut Search, target: &Target, inputs: &[Input]) {
    for input in inputs
        .iter()
        .filter(|input| matches!(input.expr, Expr::Reference(_)) && input.expr != target.shifted(target.line(), -1))
    {
        let forms: [(_, Form, _, _); 4] = [
            (input.values, |cell| cell, "equal", 0.0),
            (input.values.map(|value| -value), |cell| -cell, "arithmetic", 3.0),
            (input.values.map(f64::abs), |cell| Function::Abs.of([cell]), "arithmetic", 6.0),
            (input.values.map(f64::sqrt), |cell| Function::Sqrt.of([cell]), "arithmetic", 7.0),
        ];
        if let Some((_, form, kind, cost)) = forms.into_iter().find(|form| target.is_near(&form.0)) {
            search.offer(target, kind, form(input.expr.clone()), input.cost + cost);
        }
    }
    if search.wants(target, 5.0) {
        let inputs = remaining(search, target, inputs);
        let singles = terms::singles(&inputs);
        solve(search, target, &inputs, &singles, &sorted(singles.clone()));
        let steps = apply(Operator::Subtract, &target.values, &target.operands(target.line(), -1));
        let is_step = |input: &&Input| input.values.iter().zip(steps).all(|(value, step)| (value - step).abs() < 1e-6);
        if let Some(&Input { line: Some(line), cost, .. }) = inputs.iter().find(is_step) {
            super::running::from_the_start(search, target, line, cost + 3.0);
        }
    }
}

/// Three cells, and then four.
pub fn propose_long(search: &mut Search, target: &Target, inputs: &[Input], pairs: &[Term]) {
    let near = &inputs[..inputs.len().min(32)];
    solve(search, target, inputs, &terms::singles(near), pairs);
    if search.wants(target, 14.0) {
        change(search, target, near);
    }
    if search.wants(target, 24.0) && !search.is_explained(target) && target.role == Role::Field {
        solve(search, target, inputs, &terms::pairs(inputs, 4), pairs);
    }
}

/// `(I2-B2)/B2`: a change is often measured from further off than pairs reach.
fn change(search: &mut Search, target: &Target, inputs: &[Input]) {
    let growth = target.values.map(|value| value + 1.0);
    let ends = inputs.iter().cartesian_product(inputs).find(|(from, to)| {
        digits::same(from.values[0] * growth[0], to.values[0])
            && from.expr != to.expr
            && target.is_exactly(&apply(
                Operator::Divide,
                &apply(Operator::Subtract, &to.values, &from.values),
                &from.values,
            ))
    });
    if let Some((from, to)) = ends {
        let expr = (to.expr.clone() - from.expr.clone()) / from.expr.clone();
        search.offer(target, kind(target, &expr), expr, 2.0 * from.cost + to.cost);
    }
}

/// Once later lines explain the target, only a formula of earlier ones can be news.
pub fn remaining(search: &Search, target: &Target, inputs: &[Input]) -> Vec<Input> {
    let only_earlier = search.is_explained(target);
    inputs.iter().filter(|input| !only_earlier || input.line.is_none_or(|line| line < target.line())).cloned().collect()
}

pub fn sorted(mut terms: Vec<Term>) -> Vec<Term> {
    terms
        .sort_unstable_by(|one, other| one.values[0].total_cmp(&other.values[0]).then(one.cost.total_cmp(&other.cost)));
    terms
}

fn solve(search: &mut Search, target: &Target, inputs: &[Input], ones: &[Term], sorted: &[Term]) {
    use Operator::{Add, Divide, Multiply, Subtract};
    let keys = sorted.iter().map(|term| term.values[0]).collect_vec();
    let (low, high) = (target.values[0] - target.slack(0), target.values[0] + target.slack(0));
    let mut hits = Vec::new();
    for one in ones {
        let known = one.values[0];
        let margin = known.abs() * 1e-14;
        let needs = [
            (Add, false, low - known - margin, high - known + margin),
            (Subtract, false, known - high - margin, known - low + margin),
            (Subtract, true, low + known - margin, high + known + margin),
            (Multiply, false, low / known, high / known),
            (Divide, false, known / high, known / low),
            (Divide, true, low * known, high * known),
        ];
        for (operator, swapped, from, to) in needs {
            let (from, to) = if from <= to { (from, to) } else { (to, from) };
            let start = keys.partition_point(|&key| key < from);
            for other in sorted[start..].iter().take_while(|term| term.values[0] <= to).take(TIES) {
                let (left, right) = if swapped { (other, one) } else { (one, other) };
                let values = apply(operator, &left.values, &right.values);
                if target.is_near(&values)
                    && !is_degenerate(operator, left, right)
                    && !target.is_exactly(&left.values)
                    && !target.is_exactly(&right.values)
                {
                    let rounding = if target.is_exactly(&values) { 0.0 } else { 100.0 };
                    let cost = left.cost + right.cost + operator_cost(operator) + rounding;
                    hits.push(Hit { cost, operator, left: *left, right: *right });
                }
            }
        }
    }
    search.spend(ones.len() * 20);
    hits.order_by(|one, other| one.cost.total_cmp(&other.cost));
    let formulas = hits.iter().map(|hit| (hit.cost % 100.0, written(target, hit, inputs)));
    for (cost, expr) in formulas.dedup_by(|one, other| one.1 == other.1).take(OFFERS).collect_vec() {
        search.offer(target, kind(target, &expr), expr, cost);
    }
}

/// Whether an input cancels out or is added to itself, or a rate is added to something.
fn is_degenerate(operator: Operator, left: &Term, right: &Term) -> bool {
    let adds = |operator| matches!(operator, Operator::Add | Operator::Subtract);
    let chained = |term: &Term| match term.shape {
        Shape::Single(only) => [Some(only), None],
        Shape::Pair(inner, one, other) if adds(inner) == adds(operator) => [Some(one), Some(other)],
        _ => [None, None],
    };
    let is_square =
        operator == Operator::Multiply && matches!((left.shape, right.shape), (Shape::Single(_), Shape::Single(_)));
    let has_rate = [left, right].iter().any(|term| matches!(term.shape, Shape::Rate(..)));
    (has_rate && adds(operator))
        || (!is_square && chained(left).iter().flatten().any(|&input| chained(right).contains(&Some(input))))
}

/// Sums and products read from left to right on the sheet, without needless brackets.
fn written(target: &Target, hit: &Hit, inputs: &[Input]) -> Expr {
    tidy(target, &hit.left.expr(inputs).binary(hit.operator, hit.right.expr(inputs)))
}

fn tidy(target: &Target, expr: &Expr) -> Expr {
    use Operator::{Add, Divide, Multiply, Subtract};
    fn gather(expr: &Expr, chain: [Operator; 2], inverse: bool, parts: &mut Vec<(bool, Expr)>) {
        match expr {
            Expr::Binary(operator, left, right) if chain.contains(operator) => {
                gather(left, chain, inverse, parts);
                gather(right, chain, inverse != (*operator == chain[1]), parts);
            }
            _ => parts.push((inverse, expr.clone())),
        }
    }
    let chain = match expr {
        Expr::Binary(Add | Subtract, ..) => [Add, Subtract],
        Expr::Binary(Multiply | Divide, ..) => [Multiply, Divide],
        _ => return expr.clone(),
    };
    let mut parts = Vec::new();
    gather(expr, chain, false, &mut parts);
    let place = |part: &Expr| match part.references().next().filter(|reference| reference.sheet.is_none()) {
        Some(reference) => {
            reference.area(target.cells.grid, target.probe()).map(|area| target.direction().lines(area.first))
        }
        None => (chain[0] == Multiply || part.references().next().is_some()).then_some((usize::MAX, 0)),
    };
    parts.order_by_key(|(inverse, part)| (*inverse, place(part)));
    let parts = parts.into_iter().map(|(inverse, part)| (inverse, tidy(target, &part)));
    let joined = parts.reduce(|(_, all), (inverse, part)| (false, all.binary(chain[usize::from(inverse)], part)));
    joined.map_or_else(|| expr.clone(), |(_, all)| all)
}

/// The name that TaCLe has for a formula of this shape.
pub fn kind(target: &Target, expr: &Expr) -> &'static str {
    let previous = target.shifted(target.line(), -1);
    let only = |wanted| {
        expr.walk().all(|part| {
            matches!(part, Expr::Reference(_)) || matches!(part, Expr::Binary(operator, ..) if *operator == wanted)
        })
    };
    match expr {
        Expr::Binary(Operator::Multiply, ..) if expr.walk().any(|part| matches!(part, Expr::Named { .. })) => {
            "foreign-product"
        }
        Expr::Binary(Operator::Add | Operator::Subtract, ..) if expr.walk().contains(&previous) => "running-total",
        Expr::Binary(Operator::Divide, change, base) if matches!(&**change, Expr::Binary(Operator::Subtract, left, right) if left == base || right == base) => {
            "percentage-difference"
        }
        _ if only(Operator::Add) => "sum",
        _ if only(Operator::Subtract) => "difference",
        _ if only(Operator::Multiply) => "product",
        _ if only(Operator::Divide) => "ratio",
        _ => "arithmetic",
    }
}
