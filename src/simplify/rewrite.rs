//! Rewritings that keep a formula's value exactly, errors included.

use itertools::Itertools;

use super::{
    rule::spell,
    typing::{Gives, gives, is_plain, is_test},
};
use crate::{
    formula::{Evaluator, Expr, Function, Operator},
    limits,
    sheet::{Cell, Grid, Value},
};

/// Its length in print, away from the sheet's edges.
pub fn length(expr: &Expr) -> usize {
    spell(expr, Cell::new(limits::ROWS.most / 2, limits::COLUMNS.most / 2)).len()
}

/// The same for formulas that differ only in the order of tests, the sides of a comparison or the case of its text.
pub fn fingerprint(expr: &Expr) -> String {
    spell(&ordered(expr), Cell::default())
}

fn ordered(expr: &Expr) -> Expr {
    let lower = |part: Expr| match part {
        Expr::Literal(Value::Text(text)) => Expr::text(&text.to_ascii_lowercase()),
        _ => part,
    };
    match expr.map_children(ordered) {
        Expr::Binary(operator, left, right) if operator.is_comparison() => match (lower(*left), lower(*right)) {
            (left @ Expr::Literal(_), right) => right.binary(operator.mirrored(), left),
            (left, right) => left.binary(operator, right),
        },
        other => other,
    }
}

/// As [`fingerprint`], for a whole rule. There the order of tests is free, as it only decides which error comes out.
pub fn rule_fingerprint(test: &Expr) -> String {
    match test {
        Expr::Call(function @ (Function::And | Function::Or), parts) => {
            format!("{}({})", function.name(), parts.iter().map(rule_fingerprint).sorted().join(","))
        }
        _ => fingerprint(test),
    }
}

/// Applies the rewritings from the leaves up.
pub fn tidy(expr: &Expr) -> Expr {
    let expr = expr.map_children(tidy);
    folded(&expr).or_else(|| rewritten(&expr)).unwrap_or(expr)
}

fn is_logical(expr: &Expr) -> bool {
    gives(expr) == Gives::Logical
}

/// Works out constants, except where their spelling says more than their value, as in `DATE(2024,3,1)` or `1/3`.
fn folded(expr: &Expr) -> Option<Expr> {
    let constants: Vec<_> = expr
        .children()
        .map(|part| if let Expr::Literal(value) = part { Some(value) } else { None })
        .collect::<Option<_>>()?;
    let is_sure = |value: &&Value| match expr {
        Expr::Binary(operator, ..) if operator.is_comparison() => is_plain(*operator, value),
        Expr::Binary(Operator::Add | Operator::Subtract | Operator::Multiply, ..) => {
            value.as_number().is_some_and(|number| number.fract() == 0.0 && number.abs() < 1e6)
        }
        Expr::Call(Function::Len, _) => value.as_text().is_some_and(str::is_ascii),
        Expr::Call(Function::Not | Function::And | Function::Or, _) => matches!(value, Value::Bool(_)),
        _ => false,
    };
    (!constants.is_empty() && constants.iter().all(is_sure))
        .then(|| Evaluator::new(&Grid::default()).value(expr, Cell::default()).into())
}

fn rewritten(expr: &Expr) -> Option<Expr> {
    use Function::{And, If, Left, Not, Or, Right, Search, Weekday};
    let truth = |part: &Expr| if let Expr::Literal(Value::Bool(truth)) = part { Some(*truth) } else { None };
    let either = |test: &Expr, wanted: bool| if wanted { test.clone() } else { negation(test) };
    match expr {
        // `IF(test,"yes","no")="yes"`
        Expr::Binary(operator, left, right) if operator.is_comparison() && is_choice_of_constants(left) => {
            let (test, yes, no) = left.children().cloned().collect_tuple()?;
            let branch = |constant: Expr| folded(&constant.binary(*operator, Expr::clone(right)));
            rewritten(&If.of([test, branch(yes)?, branch(no)?]))
        }
        Expr::Binary(operator @ (Operator::Equal | Operator::NotEqual), left, right) => {
            let (test, wanted) = truth(right).map(|truth| (left, truth)).or_else(|| Some((right, truth(left)?)))?;
            is_logical(test).then(|| either(test, wanted == (*operator == Operator::Equal)))
        }
        Expr::Call(function, parts) => match (function, &parts[..]) {
            (Not, [test]) if is_logical(test) => Some(negation(test)),
            (If, [test, yes, rest @ ..]) if is_logical(test) => {
                let (yes, no) = (truth(yes)?, rest.first().map_or(Some(false), truth)?);
                (yes != no).then(|| either(test, yes))
            }
            (And | Or, _) if parts.iter().all(is_test) => flattened(*function, parts),
            (Left | Right | Weekday, [_, last]) | (Search, [_, _, last]) if *last == Expr::literal(1) => {
                Some(Expr::call(*function, &parts[..parts.len() - 1]))
            }
            _ => None,
        },
        _ => None,
    }
}

fn is_choice_of_constants(expr: &Expr) -> bool {
    let is_constant = |part: &Expr| matches!(part, Expr::Literal(value) if *value != Value::Empty);
    matches!(expr, Expr::Call(Function::If, parts) if parts.len() == 3 && parts[1..].iter().all(is_constant))
}

/// AND within AND joins it, and repeats and tests that decide nothing go.
fn flattened(function: Function, parts: &[Expr]) -> Option<Expr> {
    let inner = parts.iter().flat_map(|part| match part {
        Expr::Call(own, inner) if *own == function && inner.iter().all(is_test) => &inner[..],
        _ => std::slice::from_ref(part),
    });
    let neutral = Expr::literal(function == Function::And);
    let kept = inner.filter(|part| **part != neutral).unique_by(|part| fingerprint(part)).cloned().collect_vec();
    match &kept[..] {
        [] => Some(neutral),
        [only] if is_logical(only) => Some(only.clone()),
        _ => function.takes(kept.len()).then_some(Expr::Call(function, kept)),
    }
}

/// The shortest way to say NOT(test).
pub fn negation(test: &Expr) -> Expr {
    use Function::{And, IsError, IsNumber, Not, Or};
    let direct = match test {
        Expr::Literal(Value::Bool(truth)) => Some(Expr::literal(!truth)),
        Expr::Binary(operator, left, right) => {
            operator.negated().map(|operator| Expr::Binary(operator, left.clone(), right.clone()))
        }
        Expr::Call(function, parts) => match (function, &parts[..]) {
            (Not, [inner]) if is_logical(inner) => Some(inner.clone()),
            (IsError, [inner]) if gives(inner) == Gives::Number => Some(IsNumber.of([inner.clone()])),
            (IsNumber, [inner]) if gives(inner) == Gives::Number => Some(IsError.of([inner.clone()])),
            (And | Or, _) if parts.iter().all(is_logical) => {
                Some((if *function == And { Or } else { And }).of(parts.iter().map(negation)))
            }
            _ => None,
        },
        _ => None,
    };
    let plain = !test.clone();
    direct.filter(|direct| length(direct) <= length(&plain)).unwrap_or(plain)
}
