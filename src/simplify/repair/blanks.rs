//! An empty cell counts as zero, so `B2<5` colours it.

use itertools::Itertools;

use super::{Fix, Site};
use crate::{
    formula::{Expr, Function, Operator, Reference},
    sheet::Value,
};

pub fn fix(test: &Expr, site: &Site) -> Fix {
    let (mut better, mut example) = (test.clone(), None);
    for reference in test.references().filter(|reference| !reference.first.row.is_fixed()).unique() {
        site.sheet.budget.spend(test.walk().count()).then_some(())?;
        let uses = || test.walk().filter(|parent| parent.children().any(|part| is(part, reference)));
        let column = site.target(reference, site.anchor).map(|cell| cell.column);
        if !(uses().all(reads_number) && column.is_some_and(|column| site.sheet.has_numbers(column))) {
            continue;
        }
        let guarded = guarded(&better, reference);
        let (old, new) = (site.sheet.local(&better), site.sheet.local(&guarded));
        let cells = site.areas.iter().flat_map(|area| area.cells()).take_while(|_| site.sheet.budget.spend(1));
        let empties = cells
            .filter_map(|at| Some((at, site.target(reference, at)?)))
            .filter(|(_, read)| *site.sheet.value(*read) == Value::Empty);
        let mut coloured =
            empties.take(super::SAMPLE).filter(|(at, _)| site.sheet.holds(&old, *at) && !site.sheet.holds(&new, *at));
        if let Some((_, empty)) = coloured.next() {
            example.get_or_insert(empty);
            better = guarded;
        }
    }
    Some((better, format!("empty cells such as {} count as zero, and so set the rule off", example?)))
}

fn is(part: &Expr, reference: &Reference) -> bool {
    matches!(part, Expr::Reference(own) if own == reference)
}

/// Whether it takes its operands as numbers. Any other use shows that the author thought of empty cells, or wants them.
fn reads_number(parent: &Expr) -> bool {
    use Function::{Abs, Day, Floor, Hour, Int, IsEven, Mod, Month, Round, RoundDown, Weekday, Year};
    match parent {
        Expr::Binary(Operator::Join | Operator::NotEqual, ..) => false,
        // An empty cell that adds nothing to a sum is as people expect.
        Expr::Binary(Operator::Add, ..) => parent.children().any(|part| matches!(part, Expr::Literal(_))),
        Expr::Binary(..) => {
            !parent.children().any(|part| matches!(part, Expr::Literal(Value::Text(_) | Value::Bool(_))))
        }
        Expr::Call(Abs | Day | Floor | Hour | Int | IsEven | Mod | Month | Round | RoundDown | Weekday | Year, _) => {
            true
        }
        _ => false,
    }
}

/// The test, but false where the reference is empty. Alternatives that do not read it are left as they are.
fn guarded(test: &Expr, reference: &Reference) -> Expr {
    let reads = |part: &Expr| part.references().contains(reference);
    let guard = Expr::from(reference.clone()).binary(Operator::NotEqual, Expr::text(""));
    match test {
        _ if !reads(test) => test.clone(),
        Expr::Call(Function::Or, parts) if !parts.iter().all(reads) => {
            test.map_children(|part| guarded(part, reference))
        }
        Expr::Call(Function::And, parts)
            if parts.iter().any(|part| matches!(part, Expr::Call(Function::Or, _)) && reads(part)) =>
        {
            test.map_children(|part| guarded(part, reference))
        }
        Expr::Call(Function::And, parts) => Expr::all([guard].into_iter().chain(parts.iter().cloned())),
        _ => Expr::all([guard, test.clone()]),
    }
}
