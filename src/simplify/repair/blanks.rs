//! An empty cell counts as zero, so `B2<5` colours it.

use itertools::Itertools;

use super::{Fix, Site};
use crate::{
    formula::{Expr, Function, Operator, Reference},
    sheet::{Cell, Value},
};

pub fn fix(test: &Expr, site: &Site) -> Fix {
    let (sheet, mut found) = (site.sheet, None::<(Expr, Cell)>);
    for reference in test.references().filter(|reference| !reference.first.row.is_fixed()).unique() {
        let Some(first) = site.target(reference, site.anchor) else { continue };
        let cells = site.areas.iter().flat_map(|area| area.cells()).take_while(|_| sheet.budget.spend(4));
        let reads = cells.filter_map(|at| Some((at, site.target(reference, at)?)));
        let mut empties = reads.filter(|(_, read)| *sheet.value(*read) == Value::Empty).take(super::SAMPLE).peekable();
        let mut uses = test.walk().filter(|parent| parent.children().any(|part| is(part, reference)));
        if empties.peek().is_none() || !uses.all(reads_number) || !sheet.has_numbers(first.column) {
            continue;
        }
        sheet.budget.spend(test.walk().count()).then_some(())?;
        let so_far = found.as_ref().map_or(test, |(better, _)| better);
        let guarded = guarded(so_far, reference);
        let (old, new) = (sheet.local(so_far), sheet.local(&guarded));
        if let Some((_, empty)) = empties.find(|(at, _)| sheet.holds(&old, *at) && !sheet.holds(&new, *at)) {
            found = Some((guarded, found.map_or(empty, |(_, example)| example)));
        }
    }
    let (better, example) = found.filter(|_| !sheet.budget.is_spent())?;
    Some((better, format!("empty cells such as {example} count as zero, and so set the rule off")))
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
