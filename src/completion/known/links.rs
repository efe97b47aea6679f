//! Which formulas and restrictions each unknown cell takes part in.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{cell_set::CellSet, live::LIVE};
use crate::constraints::{Claim, Relation, Restriction};
use crate::formula::{Coordinate, Expr, Reference};
use crate::sheet::{Area, Cell, Grid};
use crate::sorting::Ordered;

/// A cell keeps only this many of the formulas that give it, and of the results that read it.
const MOST_FORMULAS: usize = 6;
const MOST_READERS: usize = 48;
/// Where a whole column reads a cell, as with a rank or a share, this many of the nearest results stand for all.
const MOST_RESULTS: usize = 12;
/// Less likely relations are not worth evaluating.
const LEAST_PROBABILITY: f64 = 0.02;

/// A formula at one of its results.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link<'a> {
    pub relation: usize,
    pub expr: &'a Expr,
    pub decimals: Option<u8>,
    pub result: Cell,
}

impl<'a> Link<'a> {
    /// The areas of the sheet that it reads.
    pub fn reads(self, grid: &'a Grid) -> impl Iterator<Item = Area> + 'a {
        own_references(self.expr).filter_map(move |reference| reference.area(grid, self.result))
    }
}

/// The relations of one cell, likeliest first.
#[derive(Default)]
pub struct Links<'a> {
    /// The formulas that give it.
    pub formulas: Vec<Link<'a>>,
    /// The formulas that read it.
    pub readers: Vec<Link<'a>>,
    pub restrictions: Vec<usize>,
}

pub fn link<'a>(grid: &Grid, relations: &'a [Relation], unknown: &CellSet) -> FxHashMap<Cell, Links<'a>> {
    let mut all: FxHashMap<Cell, Links> = FxHashMap::default();
    let likely = relations.iter().enumerate().filter(|(_, relation)| relation.probability >= LEAST_PROBABILITY);
    for (index, relation) in likely.ordered_by_key(|(_, relation)| Reverse((relation.probability * 1e9) as u64)) {
        let (expr, decimals) = match &relation.claim {
            Claim::Formula { expr, decimals } => (expr, *decimals),
            Claim::Restriction(restriction) => {
                let key = if let Restriction::Dependency { key } = restriction { Some(*key) } else { None };
                let cells = [relation.area].into_iter().chain(key).flat_map(|area| unknown.within(area));
                cells.for_each(|cell| all.entry(cell).or_default().restrictions.push(index));
                continue;
            }
        };
        let at = |result| Link { relation: index, expr, decimals, result };
        // A cell with a live formula takes no other, or a target's formula could read itself through it.
        let is_free = |cell: &Cell| grid.formula_at(*cell).is_none();
        for cell in unknown.within(relation.area).filter(|cell| relation.kind == LIVE || is_free(cell)) {
            let formulas = &mut all.entry(cell).or_default().formulas;
            formulas.extend((formulas.len() < MOST_FORMULAS).then(|| at(cell)));
        }
        for reference in own_references(expr) {
            for cell in sweep(grid, reference, relation.area)
                .into_iter()
                .flat_map(|swept| unknown.within(swept))
                .filter(is_free)
            {
                let readers = &mut all.entry(cell).or_default().readers;
                for result in results_reading(reference, relation.area, cell).filter(|&result| result != cell) {
                    let is_new =
                        |readers: &[Link]| !readers.iter().any(|link| (link.relation, link.result) == (index, result));
                    readers.extend((readers.len() < MOST_READERS && is_new(readers)).then(|| at(result)));
                }
            }
        }
    }
    all
}

fn own_references(expr: &Expr) -> impl Iterator<Item = &Reference> {
    expr.references().filter(|reference| reference.sheet.is_none())
}

/// All that a reference reads as its formula is filled over an area.
fn sweep(grid: &Grid, reference: &Reference, area: Area) -> Option<Area> {
    let ends = [area.first, area.last].into_iter().filter_map(|at| reference.area(grid, at));
    ends.reduce(Area::hull)
}

/// The cells of an area from which a reference reads `cell`: those nearest to it, where there are many.
fn results_reading(reference: &Reference, area: Area, cell: Cell) -> impl Iterator<Item = Cell> {
    let (first, last) = (reference.first, reference.last.unwrap_or(reference.first));
    let rows = lines_reading([first.row, last.row], [area.first.row, area.last.row], cell.row);
    let columns = lines_reading([first.column, last.column], [area.first.column, area.last.column], cell.column);
    rows.cartesian_product(columns).map(|(row, column)| Cell::new(row, column)).take(MOST_RESULTS)
}

/// The same along one axis, for a reference with these ends.
fn lines_reading(ends: [Coordinate; 2], [first, last]: [usize; 2], line: usize) -> impl Iterator<Item = usize> + Clone {
    let (line, mut first, mut last) = (line as i64, first as i64, last as i64);
    match ends {
        [Coordinate::Offset(one), Coordinate::Offset(other)] => {
            first = first.max(line - i64::from(one.max(other)));
            last = last.min(line - i64::from(one.min(other)));
        }
        [Coordinate::Fixed(end), Coordinate::Offset(offset)] | [Coordinate::Offset(offset), Coordinate::Fixed(end)] => {
            // A running range reaches the line once its moving end has passed it.
            let grows_forwards = line > i64::from(end) || line == i64::from(end) && first + i64::from(offset) >= line;
            let passing = line - i64::from(offset);
            (first, last) = if grows_forwards { (first.max(passing), last) } else { (first, last.min(passing)) };
        }
        [Coordinate::Fixed(_), Coordinate::Fixed(_)] => {}
    }
    let start = (line - MOST_RESULTS as i64 / 2).min(last + 1 - MOST_RESULTS as i64).max(first);
    (start..=last).take(MOST_RESULTS).map(|line| line as usize)
}
