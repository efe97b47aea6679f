//! Drops the rules that can never change a cell's look.

use itertools::Itertools;

use super::{
    Budget, Rule, prover,
    region::{Region, overlap},
    rule::pinned,
};

/// What it costs to note two rules that overlap. It also bounds the memory that the pairs take.
const PAIR_STEPS: usize = 16;

/// Judges the last rule first, so that of two rules that make each other needless the earlier stays.
pub fn remove(rules: Vec<Rule>, budget: &Budget) -> Vec<Rule> {
    let Some(neighbours) = neighbours(&rules, budget) else { return rules };
    let mut is_alive = vec![true; rules.len()];
    for (index, rule) in rules.iter().enumerate().rev().take_while(|_| !budget.is_spent()) {
        let (earlier, later): (Vec<_>, Vec<_>) =
            neighbours[index].iter().filter(|&&other| is_alive[other]).partition(|&&other| other < index);
        let [earlier, later] =
            [earlier, later].map(|list: Vec<usize>| list.into_iter().sorted().map(|other| &rules[other]).collect_vec());
        is_alive[index] = !is_needless(rule, &earlier, &later, budget);
    }
    rules.into_iter().zip(is_alive).filter_map(|(rule, is_alive)| is_alive.then_some(rule)).collect()
}

/// For each rule, the others that share a cell with it. None where the budget ran out.
fn neighbours(rules: &[Rule], budget: &Budget) -> Option<Vec<Vec<usize>>> {
    let bounds = rules.iter().map(|rule| rule.region.bounds()).collect_vec();
    let (mut neighbours, mut open) = (vec![Vec::new(); rules.len()], Vec::<usize>::new());
    for index in (0..rules.len()).sorted_by_key(|&index| bounds[index].first.row) {
        budget.spend(open.len()).then_some(())?;
        open.retain(|&other| bounds[other].last.row >= bounds[index].first.row);
        for &other in &open {
            if overlap(bounds[other], bounds[index]) && rules[other].region.meets(&rules[index].region, budget) {
                budget.spend(PAIR_STEPS);
                neighbours[index].push(other);
                neighbours[other].push(index);
            }
        }
        open.push(index);
    }
    Some(neighbours)
}

fn is_needless(rule: &Rule, earlier: &[&Rule], later: &[&Rule], budget: &Budget) -> bool {
    if rule.test.is_none() {
        return false;
    }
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
