//! Joins rules that have one look, where no rule between them minds the change of order.

use std::{hash::Hash, rc::Rc};

use rustc_hash::FxHashMap;

use super::{
    Budget, Rule,
    boxes::Boxes,
    prover,
    rewrite::rule_fingerprint,
    rule::{is_writable, map_corners, pin, pinned},
    shorten::shortest,
};
use crate::{
    formula::{Coordinate, Corner, Expr, Function},
    limits,
    sheet::Area,
};

/// Joins rules with the same formula.
pub fn copies(rules: Vec<Rule>, budget: &Budget) -> Vec<Rule> {
    respelled(rules, |test, _| test.clone(), budget)
}

/// Also joins rules whose `$` signs differ only where they have no effect, as with `$B$5` on row 5 alone.
pub fn fragments(mut rules: Vec<Rule>, budget: &Budget) -> Vec<Rule> {
    rules = copies(rules, budget);
    for pins_columns in [true, false] {
        rules = respelled(rules, |test, cells| Rc::new(loosened(test, cells, pins_columns)), budget);
    }
    rules
}

fn loosened(test: &Expr, cells: Area, pins_columns: bool) -> Expr {
    let own = |coordinate, at: usize| {
        if coordinate == Coordinate::Fixed(at as i32) { Coordinate::Offset(0) } else { coordinate }
    };
    map_corners(test, |Corner { row, column }| Corner {
        row: if cells.height() == 1 { own(row, cells.first.row) } else { row },
        column: match (cells.width(), pins_columns) {
            (1, true) => pin(column, cells.first.column, limits::COLUMNS.most),
            (1, false) => own(column, cells.first.column),
            _ => column,
        },
    })
}

/// Joins rules whose formulas are the same once each is spelled another way that is right on its own cells.
fn respelled(rules: Vec<Rule>, respell: impl Fn(&Rc<Expr>, Area) -> Rc<Expr>, budget: &Budget) -> Vec<Rule> {
    let test_of = |rule: &Rule| Some(respell(rule.test.as_ref()?, rule.region.bounds()));
    // Fragments come in runs, and a run needs one fingerprint.
    let mut last: Option<(Rc<Expr>, Rc<str>)> = None;
    let key = |rule: &Rule| {
        let test = test_of(rule)?;
        last.take_if(|(last, _)| *last != test);
        let (_, fingerprint) = last.get_or_insert_with(|| (test.clone(), rule_fingerprint(&test).into()));
        Some((fingerprint.clone(), rule.look.clone()))
    };
    join_alike(rules, key, |kept, _| test_of(kept), budget)
}

/// Joins rules on the same cells with OR, where an error in one test cannot hide the other.
pub fn alternatives(rules: Vec<Rule>, budget: &Budget) -> Vec<Rule> {
    let key = |rule: &Rule| rule.test.as_ref().map(|_| (rule.region.areas(), rule.look.clone()));
    let either = |kept: &Rule, other: &Rule| {
        let (first, second) = if kept.sources[0] < other.sources[0] { (kept, other) } else { (other, kept) };
        let cells = kept.region.bounds();
        let tests = [first.test.as_deref()?, second.test.as_deref()?];
        let either = Function::Or.of(tests.map(Expr::clone));
        let pinned = tests.map(|test| pinned(test, cells));
        let is_right = prover::equals_any(&Function::Or.of(pinned.clone()), &pinned.each_ref(), budget);
        is_right.then(|| shortest(&either, budget)).filter(is_writable).map(Rc::new)
    };
    join_alike(rules, key, either, budget)
}

/// Moves each rule up to the last one with its key, and then each down to the next. `join` gives their joint test.
fn join_alike<K: Hash + Eq>(
    rules: Vec<Rule>,
    mut key: impl FnMut(&Rule) -> Option<K>,
    join: impl Fn(&Rule, &Rule) -> Option<Rc<Expr>>,
    budget: &Budget,
) -> Vec<Rule> {
    let mut numbers = FxHashMap::default();
    let mut number = |key| {
        let next = numbers.len();
        *numbers.entry(key).or_insert(next)
    };
    let mut rules: Vec<_> = rules.into_iter().map(|rule| (key(&rule).map(&mut number), rule)).collect();
    for _direction in ["up", "down"] {
        let mut places = vec![None; numbers.len()];
        let (mut kept, mut boxes) = (Vec::<(Option<usize>, Rule)>::new(), Boxes::default());
        for (number, rule) in rules {
            let bounds = rule.region.bounds();
            let is_clear = |&place: &usize| {
                let mut between = boxes.near(bounds, place + 1, budget);
                budget.spend(1) && between.all(|other| budget.spend(1) && rule.commutes(&kept[other].1, budget))
            };
            let place = number.and_then(|number| places[number]).filter(is_clear);
            if let Some((place, test)) = place.and_then(|place| Some((place, join(&kept[place].1, &rule)?))) {
                boxes.include(place, bounds);
                kept[place].1.test = Some(test);
                kept[place].1.absorb(rule, budget);
            } else {
                boxes.include(kept.len(), bounds);
                number.into_iter().for_each(|number| places[number] = Some(kept.len()));
                kept.push((number, rule));
            }
        }
        kept.reverse();
        rules = kept;
    }
    rules.into_iter().map(|(_, rule)| rule).collect()
}
