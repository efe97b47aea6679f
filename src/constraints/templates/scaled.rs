//! Formulas with a constant or a fixed cell: `B2*1.2`, `B2*$H$1`, `B2/SUM($B$2:$B$9)`, `B2*C2+20`, `B2-20*C2`.

use itertools::Itertools;

use super::{
    numbers::literal,
    terms::{Input, Shape, Term, apply},
};
use crate::constraints::{
    digits,
    search::Search,
    target::{PROBES, Probed, Role, Target},
};
use crate::formula::{Expr, Function, Operator, Reference};
use crate::sorting::Order;

const OFFERS: usize = 3;

type Interval = (f64, f64);
type Priced = (Expr, f64);
/// An operand if there is one, the formula that uses it, and what that costs.
type Way<'a> = (Option<Priced>, &'a dyn Fn(Expr) -> Expr, f64);

/// The factors that turn `values` into `wanted` at every probe.
fn factor(values: &Probed, wanted: &Probed, slacks: &Probed) -> Option<Interval> {
    let (mut low, mut high) = (f64::NEG_INFINITY, f64::INFINITY);
    for probe in 0..PROBES {
        if values[probe] == 0.0 && wanted[probe].abs() <= slacks[probe] {
            continue;
        }
        let (middle, spread) = (wanted[probe] / values[probe], (slacks[probe] / values[probe]).abs());
        if middle + spread < low || middle - spread > high || !middle.is_finite() {
            return None;
        }
        (low, high) = (low.max(middle - spread), high.min(middle + spread));
    }
    (low > 0.0 || high < 0.0).then_some((low, high))
}

/// `term * k`, `term + k` and `k - term`.
pub fn propose(search: &mut Search, target: &Target, inputs: &[Input], terms: &[Term]) {
    let exact = target.values.map(digits::noise);
    let rounded = std::array::from_fn(|probe| target.slack(probe));
    let mut found: Vec<Priced> = Vec::new();
    for term in terms
        .iter()
        .filter(|term| !target.is_exactly(&term.values) && !term.values.iter().all_equal() && !term.is_percentage())
    {
        let mut add = |priced: Option<Priced>| found.extend(priced.map(|(expr, cost)| (expr, cost + term.cost + 1.0)));
        if let Some(loose) = factor(&term.values, &target.values, &rounded) {
            // With a free constant and rounding, smooth data fits too easily.
            let is_long = digits::roundest(loose.0, loose.1).is_none_or(|factor| digits::significant(factor) > 3);
            let looseness = if is_long && matches!(term.shape, Shape::Pair(..)) { 20.0 } else { 4.0 };
            let (interval, extra) =
                factor(&term.values, &target.values, &exact).map_or((loose, looseness), |tight| (tight, 0.0));
            add(scale(search, target, inputs, term, interval).map(|(expr, cost)| (expr, cost + extra)));
        } else if let Shape::Single(_) = term.shape
            && let Some((low, high)) = factor(&term.values.map(f64::recip), &target.values, &exact)
        {
            add(search
                .numbers
                .constant(target, low, high)
                .map(|(constant, cost)| (constant / term.expr(inputs), cost + 2.0)));
        }
        for operator in
            [Operator::Subtract, Operator::Add].into_iter().filter(|_| !matches!(term.shape, Shape::Rate(..)))
        {
            let rest = apply(operator, &target.values, &term.values);
            let slacks = if matches!(term.shape, Shape::Pair(Operator::Multiply | Operator::Divide, ..)) {
                &rounded
            } else {
                &exact
            };
            if let Some(interval) = factor(&[1.0; PROBES], &rest, slacks) {
                let interval = factor(&[1.0; PROBES], &rest, &exact).unwrap_or(interval);
                add(shift(search, target, term.expr(inputs), interval, operator == Operator::Add));
            }
        }
        if found.len() > 16 * OFFERS {
            break;
        }
    }
    search.spend(terms.len() * 4);
    offer(search, target, found);
}

/// `a + k * b`, `k * a + c`, and a quotient that is rounded up or down.
pub fn propose_mixed(search: &mut Search, target: &Target, inputs: &[Input]) {
    let exact = target.values.map(digits::noise);
    let mut found: Vec<Priced> = Vec::new();
    let near = &inputs[..inputs.len().min(8)];
    for (base, other) in near.iter().cartesian_product(near).filter(|(base, other)| base.expr != other.expr) {
        if let Some((low, high)) =
            factor(&other.values, &apply(Operator::Subtract, &target.values, &base.values), &exact)
            && let Some((constant, cost)) = search.numbers.constant(target, low.abs(), high.abs())
        {
            let operator = if low > 0.0 { Operator::Add } else { Operator::Subtract };
            found.push((
                base.expr.clone().binary(operator, other.expr.clone() * constant),
                base.cost + other.cost + cost + 4.0,
            ));
        }
    }
    for input in near {
        let ([x0, x1, x2], [y0, y1, y2]) = (input.values, target.values);
        let slope = (y1 - y0) / (x1 - x0);
        let offset = y0 - slope * x0;
        let around = |number: f64| (number - number.abs() * 1e-8, number + number.abs() * 1e-8);
        if slope != 0.0 && x2 != x1 && offset.abs() > 1e-8 && digits::same(slope * x2 + offset, y2) {
            let scaled = search.numbers.constant(target, around(slope).0, around(slope).1);
            found.extend(scaled.and_then(|(slope, first)| {
                let (expr, second) = shift(search, target, input.expr.clone() * slope, around(offset), false)?;
                Some((expr, input.cost + first + second + 3.0))
            }));
        }
        found.extend(quotients(target, input, near));
    }
    search.spend(near.len() * near.len() * 4);
    offer(search, target, found);
}

/// Boxes needed, whole weeks and the like.
fn quotients(target: &Target, input: &Input, near: &[Input]) -> Vec<Priced> {
    let mut found = Vec::new();
    if target.decimals > 0 || target.role != Role::Field {
        return found;
    }
    let constants = [1.0, 2.0, 5.0, 7.0, 10.0, 12.0, 24.0, 30.0, 60.0, 100.0, 365.0, 1000.0]
        .map(|number| ([number; PROBES], None, 4.0));
    for (values, divisor, cost) in
        constants.into_iter().chain(near.iter().map(|other| (other.values, Some(other), other.cost)))
    {
        let quotient = apply(Operator::Divide, &input.values, &values);
        let divisor = || divisor.map_or(values[0].into(), |other| other.expr.clone());
        let ratio = || if values == [1.0; PROBES] { input.expr.clone() } else { input.expr.clone() / divisor() };
        let remainder = std::array::from_fn(|probe| input.values[probe].rem_euclid(values[probe]));
        let expr = match quotient {
            _ if target.is_exactly(&quotient) || target.is_exactly(&input.values) => continue,
            _ if quotient.map(f64::floor) == target.values => Function::Int.of([ratio()]),
            _ if quotient.map(f64::ceil) == target.values => Function::RoundUp.of([ratio(), 0.into()]),
            _ if target.values == remainder => Function::Mod.of([input.expr.clone(), divisor()]),
            _ => continue,
        };
        found.push((expr, input.cost + cost + 6.0));
    }
    found
}

fn offer(search: &mut Search, target: &Target, mut found: Vec<Priced>) {
    found.order_by(|one, other| one.1.total_cmp(&other.1));
    let previous = target.shifted(target.line(), -1);
    for (expr, cost) in found.into_iter().take(OFFERS) {
        let kind = match &expr {
            Expr::Binary(Operator::Add | Operator::Subtract, left, step)
                if **left == previous && matches!(**step, Expr::Literal(_)) =>
            {
                "series"
            }
            Expr::Binary(Operator::Divide, _, total) if matches!(**total, Expr::Call(Function::Sum, _)) => "share",
            _ => "arithmetic",
        };
        search.offer(target, kind, expr, cost);
    }
}

/// The cheapest way to multiply a term by a factor.
fn scale(search: &Search, target: &Target, inputs: &[Input], term: &Term, (low, high): Interval) -> Option<Priced> {
    if (low..=high).contains(&1.0) {
        return None;
    }
    let fixed = |low, high| search.numbers.fixed(target, low, high);
    let one = || Expr::from(1);
    let expr = term.expr(inputs);
    let ways: [Way; 9] = [
        (total(target, inputs, term, 1.0 / high, 1.0 / low), &|total| expr.clone() / total, 0.0),
        (fixed(low, high), &|cell| expr.clone() * cell, 0.0),
        (fixed(1.0 / high, 1.0 / low), &|cell| expr.clone() / cell, 0.5),
        (fixed(low - 1.0, high - 1.0), &|cell| expr.clone() * (one() + cell), 1.0),
        (fixed(1.0 - high, 1.0 - low), &|cell| expr.clone() * (one() - cell), 1.0),
        (
            fixed(100.0 / high, 100.0 / low).filter(|cell| cell.1 < 6.0 && digits::significant(100.0 / low) > 2),
            &|cell| expr.clone() / cell * 100,
            4.0,
        ),
        (total(target, inputs, term, 100.0 / high, 100.0 / low), &|total| expr.clone() / total * 100, 2.0),
        (literal(low, high), &|constant| expr.clone() * constant, 0.5),
        (literal(1.0 / high, 1.0 / low), &|constant| expr.clone() / constant, 0.75),
    ];
    let priced = ways
        .into_iter()
        .filter_map(|(priced, write, extra)| priced.map(|(operand, cost)| (operand, write, cost + extra)));
    priced.min_by(|one, other| one.2.total_cmp(&other.2)).map(|(operand, write, cost)| (write(operand), cost))
}

/// The sum of the term's own line, where that lies in the interval and no cell holds it.
fn total(target: &Target, inputs: &[Input], term: &Term, low: f64, high: f64) -> Option<Priced> {
    let Shape::Single(index) = term.shape else { return None };
    let area = target.whole(inputs[index].line.filter(|_| low.abs() > term.values[0].abs())?);
    let sum: f64 = area.cells().filter_map(|cell| target.cells.number(cell)).sum();
    (low.min(high)..=low.max(high)).contains(&sum).then(|| (Function::Sum.of([Reference::fixed(area)]), 5.0))
}

/// `expr + k`, or `k - expr`.
fn shift(search: &Search, target: &Target, expr: Expr, (low, high): Interval, from_constant: bool) -> Option<Priced> {
    let (low, high, operator) =
        if low < 0.0 && !from_constant { (-high, -low, Operator::Subtract) } else { (low, high, Operator::Add) };
    let is_step = expr == target.shifted(target.line(), -1);
    let (constant, cost) = if is_step { literal(low, high) } else { search.numbers.constant(target, low, high) }?;
    Some(if from_constant { (constant - expr, cost + 1.0) } else { (expr.binary(operator, constant), cost + 0.5) })
}
