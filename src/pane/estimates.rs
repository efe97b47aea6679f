//! Finds the cells that still carry an estimate's mark, but no longer the estimate.
//!
//! The mark is a hand-made format, because that follows its cell through a sort and a conditional format does not.
//! In any doubt it stays: a guess that passes for data is worse than a stale mark.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{Scene, fingerprint, look::Look};
use crate::{
    Result,
    formula::references_in,
    sheet::{Area, Cell},
};

/// An estimate that we wrote and marked. It is stored in the workbook.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Estimate {
    /// Where we wrote it.
    pub cell: Cell,
    /// A fingerprint of its value. Absent where we wrote a formula.
    #[serde(default)]
    pub value: Option<u32>,
}

/// Which estimates to check.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct MarksRequest {
    /// The sheet, or a part of it, with its paint.
    pub scene: Scene,
    /// All those of the sheet, in the order that they were written.
    pub estimates: Vec<Estimate>,
}

/// The marks that can come off.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct StaleMarks {
    /// Indexes into the request's estimates.
    pub estimates: Vec<usize>,
}

/// Finds the marked cells that were typed over, and the marked formulas that rested on those alone.
pub fn stale_marks(MarksRequest { scene, estimates }: &MarksRequest) -> Result<StaleMarks> {
    let grid = &scene.grid;
    let in_grid = |cell: Cell| scene.in_grid(cell.into()).map(|area| area.first);
    let content = |cell| grid.formula_at(cell).is_none().then(|| fingerprint::of_value(grid.value(cell)));
    let marks = scene.paint.iter().filter(|paint| Look::ESTIMATE.without(Look::of(&paint.format)).is_plain());
    let marked: FxHashSet<Cell> = marks.filter_map(|paint| scene.in_grid(paint.area)).flat_map(Area::cells).collect();
    let place = |estimate: &Estimate| in_grid(estimate.cell).filter(|cell| marked.contains(cell));

    // A cell that holds an estimate which has left its own place may have got it in a sort.
    let has_left = |estimate: &&Estimate| place(estimate).is_none_or(|cell| content(cell) != estimate.value);
    let astray: FxHashSet<Option<u32>> = estimates.iter().filter(has_left).map(|estimate| estimate.value).collect();
    let placed = estimates.iter().enumerate().filter_map(|(index, one)| Some((index, place(one)?)));
    let (unchanged, changed): (Vec<_>, Vec<_>) =
        placed.partition(|&(index, cell)| content(cell) == estimates[index].value);

    let mut stale = changed;
    stale.retain(|&(_, cell)| !astray.contains(&content(cell)));
    let mut settled: FxHashSet<Cell> = stale.iter().map(|&(_, cell)| cell).collect();
    for (index, cell) in unchanged {
        if grid.formula_at(cell).is_some_and(|live| is_released(scene, &live.formula, cell, &settled, &marked)) {
            settled.insert(cell);
            stale.push((index, cell));
        }
    }
    Ok(StaleMarks { estimates: stale.into_iter().map(|(index, _)| index).collect() })
}

/// Whether a formula reads a cell whose estimate has gone, and none that is still marked or out of sight.
fn is_released(scene: &Scene, formula: &str, at: Cell, settled: &FxHashSet<Cell>, marked: &FxHashSet<Cell>) -> bool {
    let mut reads_settled = false;
    for reference in references_in(formula, &scene.grid, at).iter().filter(|found| found.sheet.is_none()) {
        let on_sheet = reference.sheet_area(&scene.grid, at);
        let Some(area) = scene.in_grid(on_sheet).filter(|&area| scene.on_sheet(area) == on_sheet) else { return false };
        if area.cells().any(|cell| marked.contains(&cell) && !settled.contains(&cell)) {
            return false;
        }
        reads_settled |= area.cells().any(|cell| settled.contains(&cell));
    }
    reads_settled
}
