//! SUMPRODUCT as a conditional sum, such as `SUMPRODUCT((TRIM($A$2:$A$9)=$D2)*$B$2:$B$9)`, through an index.
//!
//! Building its arrays for each row of a long table would take quadratic time.

use super::{
    Evaluator, Expr, Function, Operator,
    cache::{Input, SMALL_BLOCK},
    compare,
    evaluator::Operation,
    operand::{Block, Operand},
};
use crate::sheet::{Cell, Value};

/// A column of the product: its numbers, or whether its values pass a comparison.
struct Factor<'e> {
    column: Block<'e>,
    test: Option<(Operator, Value)>,
}

impl Factor<'_> {
    fn at(&self, row: usize) -> f64 {
        let value = self.column.get(row, 0);
        match &self.test {
            Some((operator, other)) => f64::from(compare(value, other).is_ok_and(|order| operator.accepts(order))),
            None => value.as_number().unwrap_or(0.0),
        }
    }
}

impl Evaluator<'_> {
    /// None where the call has another form, or an error that the plain evaluation must find.
    pub(super) fn indexed_sum_product(&self, arguments: &[Expr], at: Cell) -> Option<Operand<'_>> {
        // A nested call would be evaluated twice at each level.
        if arguments.iter().flat_map(Expr::walk).any(|part| matches!(part, Expr::Call(Function::SumProduct, _))) {
            return None;
        }
        let mut factors = Vec::new();
        arguments.iter().try_for_each(|argument| self.factors(argument, false, at, &mut factors))?;
        let height = factors.first()?.column.area.height();
        let fits =
            |factor: &Factor| factor.column.shape() == (height, 1) && self.tally(&factor.column, &[]).error.is_none();
        factors.iter().all(fits).then_some(())?;
        let equalities = factors.iter().filter_map(|factor| match &factor.test {
            Some((Operator::Equal, sought)) => Some((&factor.column, sought.clone())),
            _ => None,
        });
        let (column, sought) = self.rarest(equalities, &(0..height))?;
        let tests = factors.iter().flat_map(|factor| match &factor.test {
            Some((operator, other)) => [Input::Operator(*operator), other.into()],
            None => [Input::Operator(Operator::Multiply), Input::Empty],
        });
        let tally = self.resumed(factors.iter().map(|factor| &factor.column), tests, |mut tally, start| {
            self.find(column, start..height, &sought, |row| {
                self.spend(1);
                tally.sum += factors.iter().map(|factor| factor.at(row)).product::<f64>();
                false
            });
            tally
        });
        Some(tally.sum.into())
    }

    /// Splits a product. Arithmetic turns TRUE and text into numbers, which SUMPRODUCT itself does not.
    fn factors<'e>(&'e self, part: &Expr, in_arithmetic: bool, at: Cell, found: &mut Vec<Factor<'e>>) -> Option<()> {
        let long = |operand: Operand<'e>| operand.as_block().filter(|block| block.size() > SMALL_BLOCK).cloned();
        let factor = match part {
            Expr::Binary(Operator::Multiply, left, right) => {
                let mut sides = [left, right].into_iter().filter(|side| ***side != Expr::literal(1));
                return sides.try_for_each(|side| self.factors(side, true, at, found));
            }
            Expr::Negate(inner) => match &**inner {
                Expr::Negate(inner) => return self.factors(inner, true, at, found),
                _ => return None,
            },
            Expr::Binary(operator, left, right) if in_arithmetic && operator.is_comparison() => {
                let (left, right) = (self.operand(left, at), self.operand(right, at));
                let (column, operator, other) =
                    if right.is_single() { (left, *operator, right) } else { (right, operator.mirrored(), left) };
                (other.is_single() && !matches!(other.first(), Value::Error(_))).then_some(())?;
                Factor { column: long(column)?, test: Some((operator, other.first().clone())) }
            }
            _ if in_arithmetic => {
                let numbers =
                    self.apply(Operation::Binary(Operator::Multiply), &[self.operand(part, at), 1.into()], at);
                Factor { column: long(numbers)?, test: None }
            }
            _ => Factor { column: long(self.operand(part, at))?, test: None },
        };
        found.push(factor);
        Some(())
    }
}
