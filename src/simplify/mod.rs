//! Shortens, merges and repairs the rules that a sheet already has.
//!
//! Simplifying never looks at the cells: each step holds for any data. Only the repairs, which are offers, read them.

mod boxes;
mod budget;
mod contract;
mod dead;
mod logic;
mod merge;
mod prover;
mod question;
mod region;
mod repair;
mod rewrite;
mod rule;
mod shorten;
mod typing;

pub use contract::*;

use self::{budget::Budget, rule::Rule};
use crate::limits;

/// Shortens and merges a sheet's rules without changing any colour, and offers repairs.
pub fn simplify_rules(request: &SimplifyRequest) -> crate::Result<SimplifyAnswer> {
    limits::RULES.check(request.rules.len())?;
    let budget = Budget::for_rules(request.rules.len());
    let mut rules: Vec<_> =
        request.rules.iter().enumerate().map(|(index, rule)| Rule::read(index, rule, &budget)).collect();
    let (repairs, repairs_cut_short) = repair::offers(request, &rules);

    // Most fragments are exact copies, and merging them first leaves few formulas to think about.
    rules = merge::copies(rules, &budget);
    shorten::all(&mut rules, &budget);
    loop {
        let before = rules.len();
        rules = merge::alternatives(dead::remove(merge::fragments(rules, &budget), &budget), &budget);
        if rules.len() == before || budget.is_spent() {
            break;
        }
    }
    let (rules, sources) = rules.into_iter().map(|rule| rule.write(&request.rules)).unzip();
    Ok(SimplifyAnswer { rules, sources, repairs, cut_short: budget.was_short() || repairs_cut_short })
}
