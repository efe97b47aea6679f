//! The names that tests go by in the paper's notation: `TextStartsWith("GW")`.

use super::{
    Field, Match, Period, Quantity, Repeat, State, Test,
    operands::{Span, fixed},
};
use crate::{
    formula::{
        Expr,
        Operator::{self, *},
    },
    rules::frame::Frame,
};
use itertools::Itertools;

impl Frame<'_> {
    /// The coloured column goes without saying.
    pub(super) fn subject(&self, quantity: Quantity) -> Option<Expr> {
        match quantity {
            Quantity::Cell(field) if Some(field) == self.own => None,
            Quantity::Cell(field) => Some(self.cells(field, Span::Here)),
            _ => Some(self.quantity(quantity, &mut Vec::new())),
        }
    }

    pub(super) fn named_test(&self, test: &Test, must_answer: bool) -> Expr {
        let meaning = self.answering(self.test(test), must_answer && self.can_fail(test));
        let on = |field: Field, rest: &[Expr]| {
            self.subject(Quantity::Cell(field)).into_iter().chain(rest.iter().cloned()).collect_vec()
        };
        let (name, arguments) = match *test {
            Test::Compare(left, operator, right) => {
                let bound = self.bound(left, right, &mut Vec::new());
                (comparison_name(operator), self.subject(left).into_iter().chain([bound]).collect())
            }
            Test::Text(field, how, ref text) => (how.name(), on(field, &[Expr::text(text)])),
            Test::Is(field, state) => (state.name(), on(field, &[])),
            Test::Same(field, partner) => ("SameAs", on(field, &[self.partner(field, partner)])),
            Test::Repeats(ref fields, repeat) => {
                let cells = if let [field] = fields[..] {
                    on(field, &[])
                } else {
                    fields.iter().map(|&f| self.cells(f, Span::Here)).collect()
                };
                (if repeat == Repeat::Earlier { "IsRepeat" } else { "IsDuplicate" }, cells)
            }
            Test::Listed(field, list) => {
                ("IsListed", on(field, &[fixed(self.lists[list].sheet.clone(), self.lists[list].area)]))
            }
            Test::During(field, period, offset) => (period.name(), on(field, &[Expr::literal(offset)])),
            Test::LeadsGroup { field, key, end } => (
                if end == super::End::Top { "HighestInGroup" } else { "LowestInGroup" },
                on(field, &[self.cells(key, Span::Here)]),
            ),
            Test::Stripe { cycle, place } => {
                ("EveryNthRecord", vec![Expr::literal(cycle as f64), Expr::literal(place as f64 + 1.0)])
            }
            Test::GroupStripe { key, odd } => (if odd { "OddGroup" } else { "EvenGroup" }, on(key, &[])),
            Test::Incomplete => ("HasBlank", Vec::new()),
        };
        meaning.named(name, arguments)
    }
}

fn comparison_name(operator: Operator) -> &'static str {
    match operator {
        Greater => "Greater",
        GreaterOrEqual => "GreaterEquals",
        Less => "Less",
        LessOrEqual => "LessEquals",
        NotEqual => "NotEquals",
        _ => "Equals",
    }
}

impl Match {
    fn name(self) -> &'static str {
        match self {
            Self::Equals => "TextEquals",
            Self::Contains => "TextContains",
            Self::StartsWith => "TextStartsWith",
            Self::EndsWith => "TextEndsWith",
        }
    }
}

impl State {
    fn name(self) -> &'static str {
        match self {
            Self::Blank => "IsBlank",
            Self::Error => "IsError",
            Self::Number => "IsNumber",
            Self::Text => "IsText",
            Self::Ticked => "IsTrue",
            Self::Unticked => "IsFalse",
            Self::Even => "IsEven",
            Self::Odd => "IsOdd",
            Self::Fractional => "HasDecimals",
        }
    }
}

impl Period {
    fn name(self) -> &'static str {
        match self {
            Self::WeekFromMonday | Self::WeekFromSunday => "WeeksFromNow",
            Self::Month => "MonthsFromNow",
            Self::Year => "YearsFromNow",
        }
    }
}
