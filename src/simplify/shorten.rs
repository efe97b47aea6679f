//! Finds shorter formulas that colour the same cells. Each guess is kept only once it is proved.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    Budget, Rule, prover,
    rewrite::{length, negation, tidy},
    rule::spell,
    typing::{is_test, may_cancel},
};
use crate::{
    formula::{Expr, Function, Operator},
    sheet::Cell,
};

pub fn all(rules: &mut [Rule], budget: &Budget) {
    let mut done = FxHashMap::default();
    for test in rules.iter_mut().filter_map(|rule| rule.test.as_mut()) {
        *test = done.entry(spell(test, Cell::default())).or_insert_with(|| Rc::new(shortest(test, budget))).clone();
    }
}

pub fn shortest(test: &Expr, budget: &Budget) -> Expr {
    let tidying = |test: &Expr| test.walk().count() * 20;
    if !budget.spend(tidying(test)) {
        return test.clone();
    }
    let mut best = tidy(test);
    loop {
        let (limit, cost) = (length(&best), tidying(&best));
        let guesses = guesses(&best).take_while(|_| budget.spend(cost)).map(|guess| tidy(&guess));
        let mut shorter = guesses.filter(|guess| length(guess) < limit && !may_cancel(guess));
        let found = shorter.find(|guess| prover::equals_any(guess, &[&best], budget));
        drop(shorter);
        match found {
            Some(guess) => best = guess,
            None => return best,
        }
    }
}

/// The test with one of its logical parts said in another way, which may or may not mean the same.
fn guesses(test: &Expr) -> Box<dyn Iterator<Item = Expr> + '_> {
    use Function::{And, If, IfError, Not, Or};
    let Expr::Call(function @ (And | Or | Not | If | IfError), parts) = test else {
        return Box::new(std::iter::empty());
    };
    let own: Box<dyn Iterator<Item = Expr>> = match (function, &parts[..]) {
        (And | Or, _) => Box::new(shorter_lists(*function, parts)),
        (If, [condition, yes, rest @ ..]) if is_test(condition) => {
            let (holds, fails) = (condition.clone(), negation(condition));
            let no = rest.first().cloned().unwrap_or(false.into());
            let pairs = [(And, &holds, yes), (Or, &holds, &no), (And, &fails, &no), (Or, &fails, yes)];
            let joined = pairs.map(|(function, one, other)| function.of([one.clone(), other.clone()]));
            Box::new([holds, fails, yes.clone(), no].into_iter().chain(joined))
        }
        (IfError, [inner, _]) => Box::new(std::iter::once(inner.clone())),
        _ => Box::new(std::iter::empty()),
    };
    let deeper = parts.iter().enumerate().flat_map(move |(index, part)| {
        guesses(part).map(move |guess| replaced(*function, parts, &[index], Some(guess)))
    });
    Box::new(own.chain(deeper))
}

/// The call without some of its arguments, and perhaps with another in the place of the first of them.
fn replaced(function: Function, parts: &[Expr], gone: &[usize], mut new: Option<Expr>) -> Expr {
    let kept = parts
        .iter()
        .enumerate()
        .filter_map(|(index, part)| if gone.contains(&index) { new.take() } else { Some(part.clone()) });
    function.of(kept)
}

fn shorter_lists(function: Function, parts: &[Expr]) -> impl Iterator<Item = Expr> {
    let alone = parts.iter().filter(move |_| parts.len() == 1).cloned();
    let dropped = (0..parts.len()).filter(|&index| parts.len() > 1 && may_be_needless(parts, index));
    let dropped = dropped.map(move |index| replaced(function, parts, &[index], None));
    let paired = (0..parts.len()).array_combinations().flat_map(move |[one, other]| {
        let joined = joined_comparisons(&parts[one], &parts[other]).into_iter().chain(factored(
            function,
            &parts[one],
            &parts[other],
        ));
        joined.map(move |joined| replaced(function, parts, &[one, other], Some(joined)))
    });
    alone.chain(dropped).chain(paired)
}

/// Spares the proofs for a long list of different equalities, such as `OR(A1="x",A1="y")`, where each one counts.
fn may_be_needless(parts: &[Expr], index: usize) -> bool {
    let is_name = |part: &Expr| matches!(part, Expr::Binary(Operator::Equal | Operator::NotEqual, _, right) if matches!(**right, Expr::Literal(_)));
    parts.len() <= 8 || !(is_name(&parts[index]) && parts.iter().all(is_name))
}

/// `A1>5` and `A1=5` may make `A1>=5`.
fn joined_comparisons(one: &Expr, other: &Expr) -> Vec<Expr> {
    use Operator::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
    match (one, other) {
        (Expr::Binary(operator, a, b), Expr::Binary(_, c, d))
            if operator.is_comparison() && ((a, b) == (c, d) || (a, b) == (d, c)) =>
        {
            let operators = [Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual];
            operators.map(|operator| Expr::Binary(operator, a.clone(), b.clone())).into()
        }
        _ => Vec::new(),
    }
}

/// Within OR, `AND(a,b)` and `AND(a,c)` make `AND(a,OR(b,c))`, and the same with AND and OR exchanged.
fn factored(outer: Function, one: &Expr, other: &Expr) -> Option<Expr> {
    let (Expr::Call(inner @ (Function::And | Function::Or), ones), Expr::Call(same, others)) = (one, other) else {
        return None;
    };
    let is_in = |parts: &[Expr], part: &Expr| parts.iter().any(|own| own == part);
    (inner == same && ones.iter().any(|part| is_in(others, part))).then_some(())?;
    let (shared, first): (Vec<_>, Vec<_>) = ones.iter().cloned().partition(|part| is_in(others, part));
    let second = others.iter().filter(|part| !is_in(&shared, part)).cloned().collect_vec();
    let rest = (!first.is_empty() && !second.is_empty()).then(|| outer.of([inner.of(first), inner.of(second)]))?;
    Some(inner.of(shared.into_iter().chain([rest])))
}
