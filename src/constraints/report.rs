//! Says little: of everything discovered, what a person would want to be told, most useful first.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{
    Claim, Constraint, Relation, Restriction, blocks::merge, breaks::breaks, cells::Cells, discover::APPROXIMATE,
};
use crate::formula::Expr;
use crate::sheet::{Area, Direction, Grid};
use crate::sorting::Ordered;

/// A relation is told from this chance of being no accident.
const SURE: f64 = 0.95;
/// It takes more to say that a cell is wrong.
const SURE_OF_A_TYPO: f64 = 0.98;

pub fn report(cells: &Cells, relations: Vec<Relation>) -> Vec<Constraint> {
    let told =
        relations.into_iter().filter(|relation| is_sure(cells, relation) && !is_trivial(cells, relation)).collect_vec();
    let series: Vec<Area> =
        told.iter().filter(|relation| is_step_formula(relation)).map(|relation| relation.area).collect();
    let is_restated = |relation: &Relation| {
        matches!(relation.claim, Claim::Restriction(Restriction::Series { .. }))
            && series.iter().any(|area| area.contains(relation.area.last))
    };
    // Typos first, then formulas, and among those the ones with most cells.
    let order = |relation: &Relation| {
        let is_restriction = matches!(relation.claim, Claim::Restriction(_));
        (
            relation.exceptions.is_empty() || relation.kind == APPROXIMATE,
            is_restriction,
            Reverse(relation.support.max(1).ilog2()),
            relation.area.first,
        )
    };
    let told = merge(cells, told.into_iter().filter(|relation| !is_restated(relation)).collect());
    told.into_iter().ordered_by_key(order).map(|relation| constraint(cells.grid, relation)).collect()
}

fn is_sure(cells: &Cells, relation: &Relation) -> bool {
    let enough = match relation.kind {
        "equal" => 5,
        "sum" | "average" | "sum-product" if relation.certainty > 0.999 && is_labelled_total(cells, relation) => 1,
        "sum" | "average" | "sum-if" | "difference" | "product" | "ratio" => 3,
        _ => 4,
    };
    relation.support >= enough
        && relation.certainty >= if relation.exceptions.is_empty() { SURE } else { SURE_OF_A_TYPO }
}

fn is_labelled_total(cells: &Cells, relation: &Relation) -> bool {
    [Direction::Down, Direction::Across].into_iter().any(|direction| cells.is_total(relation.area.first, direction))
}

fn is_step_formula(relation: &Relation) -> bool {
    relation.kind == "series" && matches!(relation.claim, Claim::Formula { .. })
}

/// True, but typed rather than computed: numbering, and headers that count on or repeat.
fn is_trivial(cells: &Cells, relation: &Relation) -> bool {
    let Claim::Formula { expr, .. } = &relation.claim else { return false };
    let Area { first, last } = relation.area;
    let counts = is_step_formula(relation) && !cells.is_date(last) && expr.walk().any(|part| *part == Expr::from(1));
    let mut numbers = relation.area.cells().take(8).filter_map(|cell| cells.number(cell));
    let are_years = numbers.all(|number| number.fract() == 0.0 && (1950.0..2100.0).contains(&number))
        && cells.number(last).is_some();
    let is_heading = cells.is_header(first) && cells.is_header(last);
    let is_field = relation.kind != "equal"
        && cells.table_along(first, Direction::Across).is_some_and(|table| table.column_of(first) > Some(0));
    let repeats_dates =
        !matches!(relation.kind, "date-offset" | "series") && cells.is_date(last) && first.row == last.row && !is_field;
    counts
        || repeats_dates
        || ((is_heading || are_years) && !matches!(relation.kind, "date-offset" | "date-part" | "lookup"))
}

fn constraint(grid: &Grid, relation: Relation) -> Constraint {
    let first = relation.area.first;
    if relation.kind == APPROXIMATE {
        // The formula would change some of the cells, and none of them is wrong.
        let (kind, range, text) =
            (APPROXIMATE.to_owned(), grid.address(relation.area), relation.text.replacen(" = ", " ≈ ", 1));
        let breaks = Some(breaks(grid, &relation).formula(grid, first));
        return Constraint { kind, range, text, formula: None, breaks, exceptions: Vec::new() };
    }
    Constraint {
        kind: relation.kind.to_owned(),
        range: grid.address(relation.area),
        formula: if let Claim::Formula { expr, .. } = &relation.claim { Some(expr.formula(grid, first)) } else { None },
        breaks: Some(breaks(grid, &relation).formula(grid, first)),
        text: relation.text,
        exceptions: relation.exceptions,
    }
}
