//! Drops the rules that can never change a cell's look.

use itertools::Itertools;

use super::{Budget, Rule, boxes::Boxes, prover, region::Region, rule::pinned};
use crate::sorting::Ordered;

/// Judges the last rule first, so that of two rules that make each other needless the earlier stays.
pub fn remove(rules: Vec<Rule>, budget: &Budget) -> Vec<Rule> {
    let by_place = (0..rules.len()).ordered_by_key(|&index| rules[index].region.bounds()).collect_vec();
    let mut boxes = Boxes::default();
    by_place.iter().enumerate().for_each(|(number, &index)| boxes.include(number, rules[index].region.bounds()));
    let mut is_alive = vec![true; rules.len()];
    let parsed = rules.iter().enumerate().filter(|(_, rule)| rule.test.is_some());
    for (index, rule) in parsed.rev().take_while(|_| !budget.is_spent()) {
        let near = boxes.near(rule.region.bounds(), 0, budget).map(|number| by_place[number]);
        let others =
            near.filter(|&other| other != index && is_alive[other] && rules[other].region.meets(&rule.region, budget));
        let others = others.sorted().collect_vec();
        let neighbours = others.iter().map(|&other| &rules[other]).collect_vec();
        let (earlier, later) = neighbours.split_at(others.partition_point(|&other| other < index));
        is_alive[index] = !is_needless(rule, earlier, later, budget);
    }
    rules.into_iter().zip(is_alive).filter_map(|(rule, is_alive)| is_alive.then_some(rule)).collect()
}

fn is_needless(rule: &Rule, earlier: &[&Rule], later: &[&Rule], budget: &Budget) -> bool {
    // Later rules with its look can stand in for it, as far as the first one that it cannot change places with.
    let reachable = later.iter().take_while(|other| budget.spend(1) && rule.commutes(other, budget));
    let has_twin = later.iter().any(|other| other.look == rule.look);
    let twins = reachable
        .take(if has_twin { usize::MAX } else { 0 })
        .filter(|other| other.look == rule.look)
        .copied()
        .collect_vec();
    let is_done_by = |does_it: &dyn Fn(&Rule) -> bool| {
        let others = earlier.iter().copied().filter(|other| other.look.stops || does_it(other));
        is_implied(rule, &others.chain(twins.iter().copied()).collect_vec(), budget)
    };
    if rule.look.stops && !later.is_empty() || rule.look.properties.iter().all(Option::is_none) {
        return is_done_by(&|_| false);
    }
    let mut set = rule.look.properties.iter().positions(Option::is_some);
    set.all(|property| is_done_by(&|other| other.look.properties[property].is_some()))
}

/// Whether, on each of its cells, one of the others holds wherever the rule does.
fn is_implied(rule: &Rule, others: &[&Rule], budget: &Budget) -> bool {
    let test_of = |other: &Rule| Some(pinned(other.test.as_ref()?, rule.region.bounds()));
    let Some(test) = test_of(rule) else { return false };
    let others = others
        .iter()
        .take_while(|_| budget.spend(50))
        .filter_map(|other| Some((&other.region, test_of(other)?)))
        .collect_vec();
    let (whole, partial): (Vec<_>, Vec<_>) = others.iter().partition(|(region, _)| region.covers(&rule.region, budget));
    let whole = whole.iter().map(|(_, test)| test).collect_vec();
    if prover::implies_any(&test, &whole, budget) {
        return true;
    }
    let covers = |parts: &mut dyn Iterator<Item = &Region>| {
        let Some(mut union) = parts.next().cloned() else { return false };
        parts.for_each(|region| union.extend(region, budget));
        union.covers(&rule.region, budget)
    };
    let helps = |extra| !budget.is_spent() && prover::implies_any(&test, &[&whole[..], &[extra]].concat(), budget);
    covers(&mut partial.iter().map(|part| part.0))
        && covers(&mut partial.iter().filter(|part| helps(&part.1)).map(|part| part.0))
}
