//! The formulas that the sheet already has.

use itertools::Itertools;

use super::cell_set::CellSet;
use crate::constraints::{Claim, Relation};
use crate::formula::{Expr, parse, references_in};
use crate::sheet::{Area, Cell, Direction, Grid, LiveFormula};

/// A chain of formulas that turns back more often than this is not followed: every formula is then distrusted.
const MOST_PASSES: usize = 64;
/// How many cells on each side of a target are looked at for a formula to fill over it.
const REACH: usize = 4;

/// The kind of a relation that is read from the sheet rather than discovered.
pub const LIVE: &str = "live";

pub struct Live {
    /// Cells whose formula reads a target, directly or not. What they show says nothing until it is filled.
    pub stale: Vec<Cell>,
    /// The formulas of the stale cells, and those of the targets' neighbours.
    pub relations: Vec<Relation>,
}

impl Live {
    /// `targets` are in order.
    pub fn read(grid: &Grid, targets: &[Cell]) -> Self {
        if grid.formulas().is_empty() {
            return Self { stale: Vec::new(), relations: Vec::new() };
        }
        let stale = stale(grid, targets);
        let own = stale.iter().filter_map(|&cell| Some(relation(grid, cell, parsed(grid, cell)?, 1.0, usize::MAX)));
        let filled = [Direction::Down, Direction::Across].into_iter().flat_map(|way| filled_over(grid, targets, way));
        Self { relations: own.chain(filled).collect(), stale }
    }
}

fn stale(grid: &Grid, targets: &[Cell]) -> Vec<Cell> {
    let reads = |live: &LiveFormula| {
        let references = references_in(&live.formula, grid, live.cell()).into_iter();
        let areas = references.filter(|reference| reference.sheet.is_none());
        (live.cell(), areas.filter_map(|reference| reference.area(grid, live.cell())).collect_vec())
    };
    let mut fresh = grid.formulas().iter().map(reads).collect_vec();
    let mut unknown: CellSet = targets.iter().copied().collect();
    for _ in 0..MOST_PASSES {
        let before = fresh.len();
        fresh.retain(|(cell, areas)| {
            let is_stale = areas.iter().any(|&area| unknown.within(area).next().is_some());
            if is_stale {
                unknown.insert(*cell);
            }
            !is_stale
        });
        if fresh.len() == before {
            return grid
                .formulas()
                .iter()
                .map(LiveFormula::cell)
                .filter(|&cell| unknown.contains(cell))
                .dedup()
                .collect();
        }
        fresh.reverse();
    }
    grid.formulas().iter().map(LiveFormula::cell).dedup().collect()
}

fn parsed(grid: &Grid, cell: Cell) -> Option<Expr> {
    parse(&grid.formula_at(cell)?.formula, grid, cell).ok()
}

/// For each run of targets, the formula that the cells at its ends share.
fn filled_over(grid: &Grid, targets: &[Cell], way: Direction) -> Vec<Relation> {
    let places = targets.iter().map(|&cell| way.turned().lines(cell)).sorted().map(|(line, at)| (line, at, at));
    let runs = places.coalesce(|a, b| if a.0 == b.0 && a.2 + 1 == b.1 { Ok((a.0, a.1, b.2)) } else { Err((a, b)) });
    let shared = |(line, first, last): (usize, usize, usize)| {
        let formula = |at: usize| parsed(grid, way.cell(at, line));
        let before = (0..first).rev().take(REACH).map_while(formula).collect_vec();
        let after = (last + 1..).take(REACH).map_while(formula).collect_vec();
        let run = |side: &[Expr], expr: &Expr| side.iter().take_while(|other| *other == expr).count();
        let ends = after.first().into_iter().chain(before.first());
        let (support, expr) =
            ends.map(|expr| (run(&before, expr) + run(&after, expr), expr)).max_by_key(|end| end.0)?;
        let area = Area::new(way.cell(first, line), way.cell(last, line));
        // By the rule of succession, but a formula that was filled is far likelier to go on than a coin is.
        let probability = 1.0 - 0.4 / (support as f64).powi(2);
        (support > 1 && expr.references().next().is_some())
            .then(|| relation(grid, area, expr.clone(), probability, support))
    };
    runs.filter_map(shared).collect()
}

fn relation(grid: &Grid, area: impl Into<Area>, expr: Expr, probability: f64, support: usize) -> Relation {
    let area = area.into();
    Relation {
        kind: LIVE,
        area,
        text: format!("{} = {}", grid.address(area.first), expr.readable(grid, area.first, |_| None)),
        certainty: probability,
        probability,
        support,
        exceptions: Vec::new(),
        rival: false,
        claim: Claim::Formula { expr, decimals: None },
    }
}
