//! Chooses the cells to complete, and makes their candidates safe to write.

use itertools::Itertools;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{Scene, circular::are_safe, fingerprint, look::Look};
use crate::{
    Result,
    completion::{Candidate, CellCompletion, CompleteRequest, complete},
    sheet::{Area, Cell, Direction, Format, Table, Value, find_tables},
};

/// A row being typed is expected to fill the columns that are filled in this share of the rows before it.
const USUALLY_FILLED: f64 = 0.8;
const ROWS_LOOKED_BACK: usize = 20;

/// Which cells to complete.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct GapsRequest {
    /// The sheet.
    pub scene: Scene,
    /// The selection is a cell that was just typed: complete the rest of its row.
    #[serde(default)]
    pub typing: bool,
}

/// The empty cells, with what they may hold.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Completions {
    /// Row by row.
    pub gaps: Vec<Gap>,
    /// The format that marks an estimate on the sheet. It is never taken for an example.
    pub estimate_format: Format,
    /// The search reached its budget.
    pub cut_short: bool,
}

/// One empty cell.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Gap {
    /// The cell.
    pub cell: Cell,
    /// Its column's header.
    pub title: String,
    /// Best first. A formula that could be circular is left out, and its value stays.
    pub candidates: Vec<Candidate>,
    /// For each candidate that has an interval, that in words: `between 120 and 480`.
    pub intervals: Vec<Option<String>>,
    /// For each candidate, the fingerprint to store if it is written as an estimate.
    pub fingerprints: Vec<u32>,
    /// The nearest cell of its column that holds a number, whose number format it should have.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub like: Option<Cell>,
}

/// Completes the empty cells of the selection, or of a row being typed.
pub fn fill_gaps(GapsRequest { scene, typing }: &GapsRequest) -> Result<Completions> {
    let (grid, tables, covered) = (&scene.grid, find_tables(&scene.grid), scene.covered());
    let hidden: FxHashSet<usize> = scene.hidden_rows.iter().copied().collect();
    let is_open = |cell: &Cell| {
        *grid.value(*cell) == Value::Empty && !covered.contains(cell) && !hidden.contains(&(*cell + grid.origin()).row)
    };
    let wanted =
        |&area: &Area| if *typing { rest_of_row(scene, &tables, area) } else { selected(scene, &tables, area) };
    let targets = scene.selection.iter().flat_map(wanted).filter(is_open).sorted().dedup().collect_vec();
    let mut answer = match targets[..] {
        [] => Default::default(),
        _ => complete(&CompleteRequest { grid: grid.clone(), targets, limit: None })?,
    };
    drop_circular_formulas(scene, &tables, &mut answer.cells);
    let gap = |CellCompletion { row, column, candidates }: CellCompletion| {
        let cell = Cell::new(row, column);
        let (title, like) = neighbours(&tables, cell).unwrap_or_default();
        let shown = |bound: f64| scene.shown(&bound.into(), like.unwrap_or(cell));
        let in_words = |[low, high]: [f64; 2]| format!("between {} and {}", shown(low), shown(high));
        let intervals = candidates.iter().map(|candidate| candidate.interval.map(in_words)).collect();
        let fingerprints = candidates.iter().map(|candidate| fingerprint::of_value(&candidate.value)).collect();
        let like = like.map(|like| like + grid.origin());
        Gap { cell: cell + grid.origin(), title, candidates, intervals, fingerprints, like }
    };
    let gaps = answer.cells.into_iter().map(gap).collect();
    Ok(Completions { gaps, estimate_format: Look::ESTIMATE.format(), cut_short: answer.cut_short })
}

/// Blank rows and columns between the filled cells of a selection are layout, not gaps. Those after them are wanted,
/// unless whole rows or columns were selected.
fn selected(scene: &Scene, tables: &[Table], selection: Area) -> Vec<Cell> {
    let Some(area) = scene.in_grid(selection) else { return Vec::new() };
    let filled = area.cells().filter(|&cell| !scene.grid.value(cell).is_blank());
    let end = filled.fold(Cell::default(), |end, cell| Cell::new(cell.row + 1, end.column.max(cell.column + 1)));
    let reach = scene.on_sheet(area).last;
    let is_after = |cell: Cell| {
        (cell.row >= end.row && reach.row == selection.last.row && selection.first.row > 0)
            || (cell.column >= end.column && reach == selection.last && selection.first.column > 0)
    };
    let is_inside = |cell: Cell| {
        tables.iter().any(|table| {
            let is_total = table.totals.contains(&table.direction.lines(cell).0) && reach == selection.last;
            table.area.contains(cell)
                && table.column_of(cell).is_some()
                && (table.record_of(cell).is_some() || is_total)
        })
    };
    area.cells()
        .filter(|&cell| *scene.grid.value(cell) == Value::Empty && (is_after(cell) || is_inside(cell)))
        .collect()
}

fn rest_of_row(scene: &Scene, tables: &[Table], typed: Area) -> Vec<Cell> {
    let Some(typed) = scene.in_grid(typed).map(|area| area.last) else { return Vec::new() };
    // The first cell of a new row can look like a note under the table.
    let reaches = |table: &&Table| {
        let below = Area::new(table.area.first, table.area.last + Cell::new(1, 0));
        table.direction == Direction::Down && below.contains(typed) && !table.totals.contains(&typed.row)
    };
    let Some(table) = tables.iter().find(reaches).filter(|_| !scene.grid.value(typed).is_blank()) else {
        return Vec::new();
    };
    let end = table.records.partition_point(|&row| row < typed.row);
    let before = end.saturating_sub(ROWS_LOOKED_BACK)..end;
    let expected = table.columns.iter().filter(|column| {
        let filled = before.clone().filter(|&record| !column.value(record).is_blank()).count();
        filled > 0 && filled as f64 >= USUALLY_FILLED * before.len() as f64
    });
    expected.map(|column| Cell::new(typed.row, column.line)).collect()
}

/// The header of a cell's column, and the nearest number in it.
fn neighbours(tables: &[Table], cell: Cell) -> Option<(String, Option<Cell>)> {
    let distance = |table: &&Table| {
        let line = |cell| table.direction.lines(cell).0;
        line(cell).abs_diff(line(cell).clamp(line(table.area.first), line(table.area.last)))
    };
    let table = tables.iter().filter(|table| table.column_of(cell).is_some()).min_by_key(distance)?;
    let column = &table.columns[table.column_of(cell)?];
    let place = table.records.partition_point(|&line| line < table.direction.lines(cell).0);
    let mut nearby = (0..place).rev().interleave(place..table.records.len()).take(10_000);
    let like = column.kind.is_numeric().then(|| nearby.find(|&record| column.value(record).as_number().is_some()));
    Some((column.name.clone().unwrap_or_default(), like.flatten().map(|record| column.cell(record))))
}

/// The first candidates must be safe together. The others must be safe with any choice for the other cells.
fn drop_circular_formulas(scene: &Scene, tables: &[Table], cells: &mut [CellCompletion]) {
    for depth in [1, usize::MAX] {
        let mut formulas = Vec::new();
        for CellCompletion { row, column, candidates } in cells.iter_mut() {
            let written = candidates.iter_mut().take(depth).enumerate().filter(|(_, one)| one.formula.is_some());
            formulas.extend(written.map(|(rank, one)| (Cell::new(*row, *column), rank, &mut one.formula)));
        }
        let texts = formulas.iter().map(|(cell, _, text)| (*cell, text.as_deref().unwrap_or_default())).collect_vec();
        let safe = are_safe(&scene.grid, tables, &texts);
        for ((_, rank, formula), is_safe) in formulas.into_iter().zip(safe) {
            if !is_safe && (depth == 1 || rank > 0) {
                *formula = None;
            }
        }
    }
}
