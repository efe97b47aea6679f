//! Finds the formulas and constraints that a sheet's values obey.
//!
//! Templates propose formulas from a few cells of each row and column. The evaluator tries each along its whole line,
//! and it stands if the cells that it explains outweigh its own length. The most natural formulas that do not restate
//! one another are then chosen.

mod blocks;
mod breaks;
mod candidate;
mod cells;
mod choose;
mod contract;
mod digits;
mod direction;
mod discover;
mod evidence;
mod fit;
mod focus;
mod lane;
mod naming;
mod relation;
mod repair;
mod report;
mod restrictions;
mod seam;
mod search;
mod target;
mod templates;
mod untidy;
mod verdict;

pub use contract::*;
pub use discover::discover;
pub use relation::{Claim, Discovery, Relation};
pub use restrictions::Restriction;

use crate::sheet::{Table, find_tables};

/// Finds the formulas and constraints that a sheet's values obey.
pub fn find_constraints(request: &ConstraintsRequest) -> crate::Result<ConstraintsAnswer> {
    let grid = &request.grid;
    let tables = find_tables(grid).into_iter().map(Table::without_failed_records).collect::<Vec<_>>();
    let cells = cells::Cells::new(grid, &tables, &[]);
    let Discovery { relations, cut_short } = discover::discover_in(&cells);
    Ok(ConstraintsAnswer { constraints: report::report(&cells, relations), cut_short })
}
