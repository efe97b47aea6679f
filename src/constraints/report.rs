//! Says little: of everything discovered, what a person would want to be told, most useful first.

use itertools::Itertools;

use super::{Claim, Constraint, Relation, breaks::breaks};
use crate::sheet::Grid;

/// A relation is reported from this chance of being no accident.
const SURE: f64 = 0.93;

fn is_worth_telling(relation: &Relation) -> bool {
    let is_real = relation.probability / super::evidence::reliability(relation.support, relation.exceptions.len());
    !relation.rival && is_real >= SURE && relation.support >= 3
}

pub fn report(grid: &Grid, relations: Vec<Relation>) -> Vec<Constraint> {
    let told = relations.into_iter().filter(is_worth_telling);
    // Typos first, then formulas, and among those the ones with most cells.
    let order = |relation: &Relation| {
        let is_restriction = matches!(relation.claim, Claim::Restriction(_));
        (
            relation.exceptions.is_empty(),
            is_restriction,
            std::cmp::Reverse(relation.support.ilog2()),
            relation.area.first,
        )
    };
    told.sorted_by_key(order).map(|relation| constraint(grid, relation)).collect()
}

fn constraint(grid: &Grid, relation: Relation) -> Constraint {
    let first = relation.area.first;
    Constraint {
        kind: relation.kind.to_owned(),
        range: grid.address(relation.area),
        formula: if let Claim::Formula { expr, .. } = &relation.claim { Some(expr.formula(grid, first)) } else { None },
        breaks: Some(breaks(grid, &relation).formula(grid, first)),
        text: relation.text,
        exceptions: relation.exceptions,
    }
}
