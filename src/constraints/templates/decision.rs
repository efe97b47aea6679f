//! Arranges outcomes and tests into nested IFs, or the MAX, MIN or ABS that says the same.

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::conditions::{Condition, Conditions, Mask, opposite};
use crate::formula::{Expr, Function, Operator};

pub const MOST_BRANCHES: usize = 7;

/// What a branch gives, and the records for which that is right.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub expr: Expr,
    pub right: Mask,
    pub cost: f64,
}

/// A list of tests, each taking as many of the records left as it can for one outcome.
pub fn decide(
    conditions: &Conditions,
    outcomes: &[Outcome],
    mut left: Mask,
    affordable: f64,
) -> Option<(&'static str, Expr, f64)> {
    let (mut branches, mut cost): (Vec<(Condition, &Outcome)>, f64) = (Vec::new(), 1.0);
    let otherwise = loop {
        if let Some(outcome) = outcomes.iter().find(|outcome| left & !outcome.right == 0) {
            break outcome;
        }
        let tested = branches.last().and_then(|branch| branch.0.bounds);
        let ways = outcomes.iter().flat_map(|outcome| {
            conditions.avoiding(left & outcome.right, left & !outcome.right).into_iter().map(move |mut test| {
                test.cost -= test
                    .bounds
                    .filter(|_| test.bounds == tested)
                    .map_or(0.0, |index| conditions.measures[index].cost + 1.0);
                (test, outcome)
            })
        });
        let worth = |(test, outcome): &(Condition, &Outcome)| {
            let is_complete = left & outcome.right & !test.holds == 0;
            f64::from((test.holds & left).count_ones()) - test.cost + if is_complete { 8.0 } else { 0.0 }
        };
        let (test, outcome) = ways.max_by(|one, other| worth(one).total_cmp(&worth(other)))?;
        // Tests that pick off a few records each are fitting noise, and would run out of branches.
        let reach = (test.holds & left).count_ones() as usize * (MOST_BRANCHES - branches.len());
        if left & outcome.right & !test.holds != 0 && reach < left.count_ones() as usize {
            return None;
        }
        cost += test.cost + outcome.cost;
        left &= !test.holds;
        branches.push((test, outcome));
        if cost > affordable || branches.len() >= MOST_BRANCHES {
            return None;
        }
    };
    // A value for each label is a dependency, and nobody's IF.
    let is_by_label = |(test, outcome): &(Condition, &Outcome)| matches!((&test.expr, &outcome.expr), (Expr::Binary(Operator::Equal, _, label), Expr::Literal(_)) if **label != "".into());
    if branches
        .iter()
        .filter(|branch| is_by_label(branch))
        .unique_by_with_hasher(|branch| branch.1.right, FxBuildHasher)
        .count()
        > 2
    {
        return None;
    }
    let cost = cost + otherwise.cost;
    if let [(test, outcome)] = &branches[..]
        && let Some((kind, expr)) = without_if(&test.expr, &outcome.expr, &otherwise.expr)
    {
        return Some((kind, expr, cost - 1.0));
    }
    if let [(test, outcome)] = &branches[..]
        && matches!(test.expr, Expr::Binary(Operator::Less | Operator::NotEqual, ..))
        && matches!((&outcome.expr, &otherwise.expr), (Expr::Literal(_), Expr::Literal(_)))
    {
        return Some((
            "if",
            Function::If.of([opposite(&test.expr), otherwise.expr.clone(), outcome.expr.clone()]),
            cost,
        ));
    }
    let kind = if branches.len() > 1
        && branches.iter().map(|branch| branch.0.bounds).all_equal_value().is_ok_and(|line| line.is_some())
    {
        "bands"
    } else {
        "if"
    };
    let merged = branches.chunk_by(|one, other| one.1.expr == other.1.expr).rev();
    let nested = merged.fold(otherwise.expr.clone(), |rest, group| {
        Function::If.of([Expr::any(group.iter().map(|branch| branch.0.expr.clone())), group[0].1.expr.clone(), rest])
    });
    (!branches.is_empty()).then_some((kind, nested, cost))
}

/// The shorter way to write some IFs: the test itself, MAX, MIN or ABS.
fn without_if(test: &Expr, then: &Expr, otherwise: &Expr) -> Option<(&'static str, Expr)> {
    if (then, otherwise) == (&true.into(), &false.into()) {
        return Some(("if", test.clone()));
    }
    if (then, otherwise) == (&false.into(), &true.into()) {
        return Some(("if", opposite(test)));
    }
    let Expr::Binary(operator, left, right) = test else { return None };
    let (large, small) = match operator {
        Operator::Greater | Operator::GreaterOrEqual => (&**left, &**right),
        Operator::Less | Operator::LessOrEqual => (&**right, &**left),
        _ => return None,
    };
    let (gain, loss, zero) = (large.clone() - small.clone(), small.clone() - large.clone(), Expr::from(0));
    let call = |function: Function, one: &Expr, other: &Expr| Some(("cap", function.of([one.clone(), other.clone()])));
    match (then, otherwise) {
        found if found == (large, small) => call(Function::Max, left, right),
        found if found == (small, large) => call(Function::Min, left, right),
        found if found == (&gain, &zero) => call(Function::Max, &gain, &zero),
        found if found == (&zero, &loss) => call(Function::Max, &loss, &zero),
        found if found == (&gain, &loss) => Some(("difference", Function::Abs.of([gain]))),
        _ => None,
    }
}
