//! Proves what holds of some tests on any data: numbers, text, logicals, blanks and errors.
//!
//! A test compares a subject, such as `B2` or `LEN(B2)`, with constants, so a few values of each subject stand for all
//! of them. Different subjects are taken to be unrelated, which can miss a proof but never makes a wrong one.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Budget,
    logic::{ERROR, Logic, NO, YES},
    question::{Question, samples},
    rewrite::fingerprint,
    typing::{is_plain, is_test},
};
use crate::{
    formula::{Expr, Function, Operator},
    sheet::{CellError, Value, fold_case},
};

/// The most steps for one proof.
const MOST_STEPS: usize = 2_000_000;
/// The steps that it costs to go through one part of a formula.
const PART_STEPS: usize = 8;

/// Whether the tests never all hold at once.
pub fn never_all(tests: &[&Expr], budget: &Budget) -> bool {
    let mut prover = Prover::new(budget);
    let goal = Logic::all(tests.iter().map(|test| prover.read(test).holds()).collect_vec());
    prover.refutes(goal)
}

/// Whether one of the others holds wherever the test does.
pub fn implies_any(test: &Expr, others: &[&Expr], budget: &Budget) -> bool {
    let mut prover = Prover::new(budget);
    let goal = prover.read(test).and(prover.none_of(others));
    prover.refutes(goal)
}

/// Whether the test holds exactly where one of the others does.
pub fn equals_any(test: &Expr, others: &[&Expr], budget: &Budget) -> bool {
    let mut prover = Prover::new(budget);
    let (holds, none) = (prover.read(test).holds(), prover.none_of(others));
    prover.refutes(holds.case(none.clone().fails(), none, NO))
}

struct Prover<'b> {
    budget: &'b Budget,
    subjects: Vec<Expr>,
    numbers: FxHashMap<String, usize>,
    /// A subject's number, and what is asked of it.
    atoms: Vec<(usize, Question)>,
}

impl<'b> Prover<'b> {
    fn new(budget: &'b Budget) -> Self {
        Self { budget, subjects: Vec::new(), numbers: FxHashMap::default(), atoms: Vec::new() }
    }

    fn none_of(&mut self, tests: &[&Expr]) -> Logic {
        Logic::all(tests.iter().map(|test| self.read(test).fails()).collect_vec())
    }

    fn read(&mut self, test: &Expr) -> Logic {
        use Function::{And, If, IfError, IsBlank, IsError, IsLogical, IsNumber, IsText, Not, Or};
        match test {
            Expr::Literal(Value::Text(text)) if text.is_empty() => ERROR,
            Expr::Literal(value @ (Value::Bool(_) | Value::Number(_) | Value::Error(_))) => {
                Logic::Known(Question::Truth.answer(value))
            }
            Expr::Call(function, parts) if test.is_single() => match (function, &parts[..]) {
                (And, _) if parts.iter().all(is_test) => Logic::all(parts.iter().map(|part| self.read(part))),
                (Or, _) if parts.iter().all(is_test) => Logic::any(parts.iter().map(|part| self.read(part))),
                (Not, [part]) if is_test(part) => self.read(part).negated(),
                (If, [condition, yes, rest @ ..]) if is_test(condition) => {
                    self.read(condition).case(rest.first().map_or(NO, |no| self.read(no)), self.read(yes), ERROR)
                }
                (IfError, [part, fallback]) if is_test(part) => self.read(part).case(NO, YES, self.read(fallback)),
                (IsBlank | IsError | IsLogical | IsNumber | IsText, [part]) => self.ask(part, Question::Is(*function)),
                _ => self.opaque(test),
            },
            Expr::Binary(operator, left, right) if operator.is_comparison() && test.is_single() => {
                self.comparison(*operator, left, right)
            }
            _ => self.opaque(test),
        }
    }

    /// A test that is not looked into. What an untyped value means as a condition is a subject of its own.
    fn opaque(&mut self, test: &Expr) -> Logic {
        let subject =
            if is_test(test) { test } else { &Function::Xor.of([Function::If.of([test.clone(), true.into()])]) };
        self.ask(subject, Question::Truth)
    }

    fn comparison(&mut self, operator: Operator, left: &Expr, right: &Expr) -> Logic {
        match (left, right) {
            _ if is_broken(left) || is_broken(right) => ERROR,
            (_, Expr::Literal(constant)) if is_plain(operator, constant) => {
                self.ask(left, Question::Compare(operator, constant.clone()))
            }
            (Expr::Literal(constant), _) if is_plain(operator, constant) => {
                self.ask(right, Question::Compare(operator.mirrored(), constant.clone()))
            }
            // The order of two values is a subject too: -1, 0, 1 or an error.
            _ => {
                let (operator, left, right) = if fingerprint(left) <= fingerprint(right) {
                    (operator, left, right)
                } else {
                    (operator.mirrored(), right, left)
                };
                let side = |operator| left.clone().binary(operator, right.clone());
                self.ask(&(side(Operator::Greater) - side(Operator::Less)), Question::Compare(operator, 0.into()))
            }
        }
    }

    fn ask(&mut self, subject: &Expr, question: Question) -> Logic {
        if is_broken(subject) {
            return Logic::Known(question.answer(&Value::Error(CellError::REF)));
        }
        let name = fingerprint(subject);
        self.budget.spend(PART_STEPS * name.len());
        let number = *self.numbers.entry(name).or_insert_with(|| {
            self.subjects.push(subject.clone());
            self.subjects.len() - 1
        });
        self.atoms.push((number, question));
        Logic::Atom(self.atoms.len() - 1)
    }

    /// Text that contains "not" also contains "no".
    fn text_facts(&mut self) -> Logic {
        let plain = |value: &Value| {
            value
                .as_text()
                .filter(|text| is_plain(Operator::Equal, value) && !text.contains(['*', '?', '~']) && text.len() < 256)
                .map(fold_case)
        };
        let searches = self.subjects.iter().filter_map(|subject| match subject {
            Expr::Call(Function::Search, parts) => match &parts[..] {
                [Expr::Literal(sought), within] => {
                    Some((plain(sought)?, within, Function::IsNumber.of([subject.clone()])))
                }
                _ => None,
            },
            _ => None,
        });
        let searches = searches.collect_vec();
        self.budget.spend(searches.len() * searches.len());
        let pairs = searches.iter().cartesian_product(&searches);
        let facts = pairs.filter(|(long, short)| long.0 != short.0 && long.0.contains(&short.0) && long.1 == short.1);
        let facts = facts.map(|(long, short)| (long.2.clone(), short.2.clone())).take(256).collect_vec();
        Logic::all(facts.iter().map(|(long, short)| self.read(long).case(YES, self.read(short), YES)).collect_vec())
    }

    /// Whether no values of the subjects make the goal hold. Tries one subject at a time, and no remainder twice.
    fn refutes(mut self, goal: Logic) -> bool {
        let mut pending = vec![goal.and(self.text_facts())];
        let (mut seen, mut steps) = (FxHashSet::default(), 0);
        while let Some(goal) = pending.pop() {
            let atoms = goal.atoms();
            let Some(&(subject, _)) = atoms.first().map(|&atom| &self.atoms[atom]) else {
                if goal == YES {
                    return false;
                }
                continue;
            };
            let asked = atoms.iter().map(|&atom| &self.atoms[atom]).filter(|atom| atom.0 == subject);
            let samples = samples(&self.subjects[subject], asked.map(|atom| &atom.1));
            let cost = samples.len() * atoms.len() * PART_STEPS;
            steps += cost;
            if steps > MOST_STEPS || !self.budget.spend(cost) {
                self.budget.give_up();
                return false;
            }
            for value in &samples {
                let answer = |atom: usize| {
                    Some(&self.atoms[atom]).filter(|atom| atom.0 == subject).map(|atom| atom.1.answer(value))
                };
                let rest = goal.given(&answer);
                if seen.insert(rest.clone()) {
                    pending.push(rest);
                }
            }
        }
        true
    }
}

/// Whether a subject is always an error because a reference in it was deleted, as in `LEFT(#REF!,2)`.
fn is_broken(subject: &Expr) -> bool {
    use Function::{Abs, Find, Left, Len, Mid, Month, Right, Search, Trim, Weekday, Year};
    match subject {
        Expr::Literal(value) => matches!(value, Value::Error(_)),
        Expr::Negate(_) | Expr::Binary(..) => subject.children().any(is_broken),
        Expr::Call(Abs | Find | Left | Len | Mid | Month | Right | Search | Trim | Weekday | Year, parts) => {
            parts.iter().any(is_broken)
        }
        _ => false,
    }
}
