//! A set of cells that may span the whole sheet.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Budget;
use crate::sheet::{Area, Cell};
use crate::sorting::Ordered;

/// The last row of each run, by its first. No two runs touch.
type Runs = BTreeMap<usize, usize>;

/// Cells counted from the sheet's A1. It is never empty.
#[derive(Clone, Debug)]
pub struct Region {
    /// Bands of columns that hold the same rows, by their first column. Each ends where the next starts.
    bands: BTreeMap<usize, Runs>,
    bounds: Area,
}

impl Region {
    pub fn new(area: Area) -> Self {
        let runs = Runs::from([(area.first.row, area.last.row)]);
        Self { bands: [(area.first.column, runs), (area.last.column + 1, Runs::new())].into(), bounds: area }
    }

    /// The smallest area that holds it.
    pub fn bounds(&self) -> Area {
        self.bounds
    }

    pub fn insert(&mut self, area: Area, budget: &Budget) {
        self.bounds = self.bounds.hull(area);
        for edge in [area.first.column, area.last.column + 1] {
            if !self.bands.contains_key(&edge) {
                let runs = self.bands.range(..edge).next_back().map(|(_, runs)| runs.clone()).unwrap_or_default();
                budget.spend(runs.len());
                self.bands.insert(edge, runs);
            }
        }
        for (_, runs) in self.bands.range_mut(area.first.column..=area.last.column) {
            budget.spend(4);
            let (mut first, mut last) = (area.first.row, area.last.row);
            while let Some((&start, &end)) = runs.range(..=last + 1).next_back().filter(|(_, end)| **end + 1 >= first) {
                runs.remove(&start);
                (first, last) = (first.min(start), last.max(end));
            }
            runs.insert(first, last);
        }
    }

    pub fn extend(&mut self, other: &Self, budget: &Budget) {
        other.pieces().for_each(|piece| self.insert(piece, budget));
    }

    /// Each run of each band.
    fn pieces(&self) -> impl Iterator<Item = Area> {
        self.bands.iter().tuple_windows().flat_map(|((&left, runs), (&next, _))| {
            runs.iter().map(move |(&top, &bottom)| Area::new(Cell::new(top, left), Cell::new(bottom, next - 1)))
        })
    }

    /// For each band that the area crosses, the last run that starts in or above it.
    fn runs_at(&self, area: Area, budget: &Budget) -> impl Iterator<Item = Option<(usize, usize)>> {
        let start = self.bands.range(..=area.first.column).next_back().map_or(0, |(&start, _)| start);
        self.bands.range(start..=area.last.column).map(move |(_, runs)| {
            budget.spend(4);
            runs.range(..=area.last.row).next_back().map(|(&first, &last)| (first, last))
        })
    }

    pub fn meets(&self, other: &Self, budget: &Budget) -> bool {
        self.bounds.overlaps(other.bounds)
            && other
                .pieces()
                .any(|piece| self.runs_at(piece, budget).flatten().any(|(_, last)| last >= piece.first.row))
    }

    pub fn covers(&self, other: &Self, budget: &Budget) -> bool {
        let spans = |piece: Area| {
            let mut runs = self.runs_at(piece, budget);
            runs.all(|run| run.is_some_and(|(first, last)| first <= piece.first.row && last >= piece.last.row))
        };
        self.bounds.contains(other.bounds.first) && self.bounds.contains(other.bounds.last) && other.pieces().all(spans)
    }

    /// Its cells as few areas, from the top left.
    pub fn areas(&self) -> Vec<Area> {
        let rows = |area: &Area| (area.first.row, area.last.row);
        let joined = self.pieces().ordered_by_key(rows).coalesce(|left, right| {
            let touch = rows(&left) == rows(&right) && left.last.column + 1 == right.first.column;
            if touch { Ok(Area::new(left.first, right.last)) } else { Err((left, right)) }
        });
        joined.sorted().collect()
    }
}
