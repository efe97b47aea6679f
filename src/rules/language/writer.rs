//! A condition as a formula: `AND(TextStartsWith("GW"), NOT(TextContains("-")))`, with Excel's meaning inside.

use itertools::Itertools;

use super::{
    Condition, Field, Match, Partner, Period, Quantity, Repeat, State, Test,
    operands::{Span, fixed},
};
use crate::{
    formula::{Expr, Function::*, Operator::*, escape_wildcards},
    rules::frame::Frame,
    sheet::Kind,
};

/// The formula for the frame's whole range. It is false on whatever is not a record.
pub fn formula(condition: &Condition, frame: &Frame) -> Expr {
    let rule = frame.condition(condition, false);
    let has_blank_lines = frame.lines().count() > frame.table.records.len();
    let is_interrupted = frame.has_filled_interruptions();
    let reads_amounts = condition.fields().iter().any(|&field| frame.column(field).kind == Kind::Number);
    let is_no_total = (is_interrupted || reads_amounts).then(|| frame.is_no_total(Span::Here)).flatten();
    let is_filled = (has_blank_lines && !is_interrupted && condition.holds_when_empty()).then(|| {
        // COUNTA would count a stray space, or a formula that shows nothing.
        let fields = (0..frame.table.columns.len()).collect_vec();
        let filled =
            SumProduct.of([Len.of([Trim.of([frame.record(0, fields.len() - 1)])])]).binary(Greater, Expr::literal(0));
        if frame.may_err(&fields) { or_else(filled, Expr::literal(true)) } else { filled }
    });
    let guards = is_no_total.into_iter().chain(is_filled).collect_vec();
    if guards.is_empty() { rule } else { all([all(guards).named("IsRecord", []), rule]) }
}

fn all(parts: impl IntoIterator<Item = Expr>) -> Expr {
    let mut flat = Vec::new();
    for part in parts.into_iter().flat_map(|part| if let Expr::Call(And, inner) = part { inner } else { vec![part] }) {
        if !flat.contains(&part) {
            flat.push(part);
        }
    }
    <[Expr; 1]>::try_from(flat).map_or_else(|flat| Expr::Call(And, flat), |[only]| only)
}

fn or_else(expr: Expr, fallback: Expr) -> Expr {
    IfError.of([expr, fallback])
}

impl Frame<'_> {
    /// An error leaves a cell plain, which is right for a test on its own. Under OR or NOT it must become FALSE.
    fn condition(&self, condition: &Condition, must_answer: bool) -> Expr {
        match condition {
            Condition::Test(test) => self.named_test(test, must_answer),
            Condition::Not(inner) => Not.of([self.condition(inner, true)]),
            Condition::Any(parts) => Expr::Call(Or, parts.iter().map(|part| self.condition(part, true)).collect()),
            Condition::All(parts) => self.between_test(parts, must_answer).unwrap_or_else(|| {
                Expr::Call(And, parts.iter().map(|part| self.condition(part, must_answer)).collect())
            }),
        }
    }

    /// Two bounds on one quantity share their guard.
    fn between_test(&self, parts: &[Condition], must_answer: bool) -> Option<Expr> {
        let [
            Condition::Test(lower @ Test::Compare(subject, GreaterOrEqual, low)),
            Condition::Test(upper @ Test::Compare(same, LessOrEqual, high)),
        ] = parts
        else {
            return None;
        };
        let meaning = self.answering(all([self.test(lower), self.test(upper)]), must_answer && self.can_fail(lower));
        let bounds = [low, high].map(|bound| self.bound(*subject, *bound, &mut Vec::new()));
        (subject == same)
            .then(|| meaning.named("Between", self.subject(*subject).into_iter().chain(bounds).collect_vec()))
    }

    pub(super) fn answering(&self, meaning: Expr, wrap: bool) -> Expr {
        if wrap { or_else(meaning, Expr::literal(false)) } else { meaning }
    }

    pub(super) fn can_fail(&self, test: &Test) -> bool {
        let is_risky = |field: Field| self.mess(field).errors || self.mess(field).spelled_numbers;
        let is_safe = |quantity| match quantity {
            Quantity::Constant(_) | Quantity::Today(_) => true,
            Quantity::Cell(field) => !is_risky(field),
            _ => false,
        };
        match *test {
            Test::Compare(left, _, right) => !(is_safe(left) && is_safe(right)),
            Test::Text(field, ..) | Test::Is(field, State::Blank | State::Text | State::Ticked | State::Unticked) => {
                self.mess(field).errors
            }
            Test::Is(_, State::Error | State::Number) | Test::Stripe { .. } => false,
            _ => true,
        }
    }

    pub(super) fn bound(&self, subject: Quantity, bound: Quantity, numbers: &mut Vec<Expr>) -> Expr {
        if let Quantity::Constant(number) = bound {
            self.constant_beside(subject, number)
        } else {
            self.quantity(bound, numbers)
        }
    }

    pub(super) fn partner(&self, field: Field, partner: Partner) -> Expr {
        match partner {
            Partner::Cell(other) => self.cells(other, Span::Here),
            Partner::Labelled(index) => fixed(None, self.labelled[index].cell.into()),
            Partner::Previous => self.previous(field),
        }
    }

    pub(super) fn test(&self, test: &Test) -> Expr {
        let here = |field| self.cells(field, Span::Here);
        let trimmed = |cells| Trim.of([cells]);
        let count = |matches: Expr, has_errors: bool| {
            SumProduct.of([if has_errors { or_else(matches, Expr::literal(0)) } else { matches }])
        };
        match *test {
            Test::Compare(left, operator, right) => {
                let mut numbers = Vec::new();
                let comparison =
                    self.quantity(left, &mut numbers).binary(operator, self.bound(left, right, &mut numbers));
                let filled =
                    if let Quantity::Length(field) = left { Some(self.is_filled(field, Span::Here)) } else { None };
                all(numbers.into_iter().map(|number| IsNumber.of([number])).chain(filled).chain([comparison]))
            }
            Test::Text(field, how, ref wanted) => matching(self.text(field, here(field)), how, wanted),
            Test::Is(field, state) => self.state(field, state),
            Test::Same(field, partner) => all([
                self.is_filled(field, Span::Here),
                trimmed(here(field)).equals(trimmed(self.partner(field, partner))),
            ]),
            Test::Repeats(ref fields, repeat) => {
                let span = if repeat == Repeat::Earlier { Span::DownToHere } else { Span::All };
                let matches = self.same_keys(fields, span);
                let repeated = count(matches, self.may_err(fields)).binary(Greater, Expr::literal(1));
                all(fields.iter().map(|&field| self.is_filled(field, Span::Here)).chain([repeated]))
            }
            Test::Listed(field, list) => {
                let list = &self.lists[list];
                let matches =
                    trimmed(fixed(list.sheet.clone(), list.area)).equals(trimmed(here(field))) * Expr::literal(1);
                all([
                    self.is_filled(field, Span::Here),
                    count(matches, list.has_errors).binary(Greater, Expr::literal(0)),
                ])
            }
            Test::During(field, period, offset) => {
                let date = self.number(field, here(field));
                let apart = period.number_of(date.clone()) - period.number_of(Expr::call(Today, []));
                let days = if matches!(period, Period::Month | Period::Year) { 1 } else { 7 };
                all([IsNumber.of([date]), apart.equals(Expr::literal(offset * days))])
            }
            Test::LeadsGroup { field, key, end } => {
                let (number, numbers) =
                    (self.number(field, here(field)), self.number(field, self.cells(field, Span::All)));
                let ahead = self.same_keys(&[key], Span::All)
                    * IsNumber.of([numbers.clone()])
                    * numbers.binary(end.beyond(), number.clone());
                let leads = count(ahead, self.may_err(&[field, key])).equals(Expr::literal(0));
                let has_key = if self.mess(key).errors {
                    trimmed(here(key)).binary(NotEqual, Expr::text(""))
                } else {
                    self.is_filled(key, Span::Here)
                };
                all([IsNumber.of([number]), has_key, leads])
            }
            Test::Stripe { cycle, place } => {
                let before = if self.table.is_interrupted() {
                    count(self.is_record(Span::DownToHere) * Expr::literal(1), false) - Expr::literal(1)
                } else {
                    self.line_number(here(0)) - self.line_number(self.fixed_line(*self.lines().start()))
                };
                Mod.of([before, Expr::literal(cycle as f64)]).equals(Expr::literal(place as f64))
            }
            Test::GroupStripe { key, odd } => {
                let changes = self
                    .key(key, self.cells(key, Span::DownToHere))
                    .binary(NotEqual, self.key(key, self.cells(key, Span::Above)));
                Mod.of([count(changes * Expr::literal(1), false), Expr::literal(2)])
                    .equals(Expr::literal(i32::from(odd)))
            }
            Test::Incomplete => {
                let fields = (0..self.table.columns.len()).collect_vec();
                let blanks = trimmed(self.record(0, fields.len() - 1)).equals(Expr::text("")) * Expr::literal(1);
                count(blanks, self.may_err(&fields)).binary(Greater, Expr::literal(0))
            }
        }
    }

    fn may_err(&self, fields: &[Field]) -> bool {
        fields.iter().any(|&field| self.mess(field).errors || self.mess(field).spelled_numbers)
    }

    /// 1 on each record of the span that has this record's cells. COUNTIF would read `*`, `?` and `>` in them as patterns.
    fn same_keys(&self, fields: &[Field], span: Span) -> Expr {
        let same = |&field: &Field| {
            self.key(field, self.cells(field, span)).equals(self.key(field, self.cells(field, Span::Here)))
        };
        // To `=`, a blank is zero.
        let numeric =
            fields.iter().filter(|&&field| self.mess(field).non_text).map(|&field| self.is_filled(field, span));
        let records = self.has_filled_interruptions().then(|| self.is_record(span));
        let factors = fields.iter().map(same).chain(numeric).chain(records).collect_vec();
        let is_one = factors.len() == 1;
        factors
            .into_iter()
            .chain(is_one.then(|| Expr::literal(1)))
            .reduce(|all, next| all * next)
            .unwrap_or(Expr::literal(0))
    }

    fn state(&self, field: Field, state: State) -> Expr {
        let cell = self.cells(field, Span::Here);
        let number = self.number(field, cell.clone());
        let is_number = IsNumber.of([number.clone()]);
        let remainder = |wanted: i32| Mod.of([number.clone(), Expr::literal(2)]).equals(Expr::literal(wanted));
        match state {
            State::Blank => Trim.of([cell]).equals(Expr::text("")),
            State::Error => IsError.of([cell]),
            State::Number => is_number,
            State::Text => all([IsText.of([cell]), self.is_filled(field, Span::Here)]),
            State::Ticked => cell.equals(Expr::literal(true)),
            State::Unticked => all([IsLogical.of([cell.clone()]), cell.equals(Expr::literal(false))]),
            State::Even => all([is_number, remainder(0)]),
            State::Odd => all([is_number, remainder(1)]),
            State::Fractional => all([is_number, number.clone().binary(NotEqual, Int.of([number]))]),
        }
    }
}

fn matching(text: Expr, how: Match, wanted: &str) -> Expr {
    // Spreadsheets disagree on the length of an emoji, so there they count for themselves.
    let is_basic = wanted.chars().all(|symbol| symbol.len_utf16() == 1);
    let length = if is_basic { Expr::literal(wanted.chars().count() as f64) } else { Len.of([Expr::text(wanted)]) };
    match how {
        Match::Equals => text.equals(Expr::text(wanted)),
        Match::Contains => IsNumber.of([Search.of([Expr::text(&escape_wildcards(wanted)), text])]),
        Match::StartsWith => Left.of([text, length]).equals(Expr::text(wanted)),
        Match::EndsWith => Right.of([text, length]).equals(Expr::text(wanted)),
    }
}

impl Period {
    /// Counts months or years, or gives the day before a week starts.
    fn number_of(self, date: Expr) -> Expr {
        match self {
            Self::WeekFromMonday => Int.of([date.clone()]) - Weekday.of([date, Expr::literal(2)]),
            Self::WeekFromSunday => Int.of([date.clone()]) - Weekday.of([date]),
            Self::Month => Year.of([date.clone()]) * Expr::literal(12) + Month.of([date]),
            Self::Year => Year.of([date]),
        }
    }
}
