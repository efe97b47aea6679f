//! Predicts the values of empty cells, after PSyChe.
//!
//! For one cell, many predictors and the sheet's hidden formulas each give a guess (`hearing`), with their record on
//! cells whose value is known (`panel`). A trained `prior` turns these into probabilities and an interval, and hard
//! constraints remove what breaks them (`opinion`). For several cells, `joint` chains these opinions.

mod contract;
mod data;
mod hearing;
mod joint;
mod known;
mod layout;
mod opinion;
mod panel;
mod predictors;
mod present;
mod prior;
mod survey;
mod testimony;
#[doc(hidden)]
pub mod training;

use itertools::Itertools;

pub use contract::*;

use crate::constraints::discover;
use crate::sheet::{Cell, Grid};
use crate::{Error, Result, limits};
use known::{Board, Live};
use layout::Layout;
use opinion::Judge;
use prior::Prior;
use survey::Survey;

const DEFAULT_LIMIT: usize = 3;

/// Predicts the values of empty cells.
///
/// ```
/// use smart_format::completion::{CompleteRequest, complete};
/// use smart_format::sheet::{Cell, Grid, Value};
///
/// let invoices = ["Invoice", "INV-0038", "INV-0039", "INV-0040", "INV-0041", ""];
/// let grid = Grid::from_rows(invoices.map(|text| vec![text.into()]).into())?;
/// let answer = complete(&CompleteRequest { grid, targets: vec![Cell::new(5, 0)], limit: None })?;
/// assert_eq!(answer.cells[0].candidates[0].value, Value::text("INV-0042"));
/// # Ok::<(), smart_format::Error>(())
/// ```
pub fn complete(request: &CompleteRequest) -> Result<CompleteAnswer> {
    complete_with(request, Prior::trained())
}

fn complete_with(request: &CompleteRequest, prior: &Prior) -> Result<CompleteAnswer> {
    judging(request, prior, |judge, unknown, cut_short| {
        let answers = joint::solve(judge, unknown);
        let completion = |&cell: &Cell| {
            let picks = answers.get(&cell).into_iter().flatten().take(request.limit.unwrap_or(DEFAULT_LIMIT));
            let candidates =
                picks.map(|pick| present::candidate(&request.grid, judge.survey.layout.tables, cell, pick)).collect();
            CellCompletion { row: cell.row, column: cell.column, candidates }
        };
        let cut_short = cut_short || judge.survey.is_cut_short() || judge.board.is_spent();
        CompleteAnswer { cells: request.targets.iter().map(completion).collect(), cut_short }
    })
}

/// Reads the sheet and finds its constraints, once for all targets. `work` is also given the unknown cells, in order,
/// and whether that search was cut short.
fn judging<T>(
    request: &CompleteRequest,
    prior: &Prior,
    work: impl FnOnce(&mut Judge, &[Cell], bool) -> T,
) -> Result<T> {
    let grid = &request.grid;
    limits::TARGETS.check(request.targets.len())?;
    request.targets.iter().try_for_each(|&cell| check_target(grid, cell))?;
    let targets = request.targets.iter().copied().sorted().dedup().collect_vec();
    let Live { stale, mut relations } = Live::read(grid, &targets);
    let unknown = targets.iter().copied().merge(stale).collect_vec();
    let tables = layout::tables(grid, &targets);
    let discovery = discover(grid, &tables, &unknown);
    relations.extend(discovery.relations);
    let survey = Survey::new(Layout::new(grid, &tables, &relations, &targets, &unknown));
    Ok(work(&mut Judge { board: Board::new(grid, &relations, &unknown), survey, prior }, &unknown, discovery.cut_short))
}

fn check_target(grid: &Grid, cell: Cell) -> Result<()> {
    grid.check_inside("The target", cell)?;
    if grid.value(cell).is_blank() && grid.formula_at(cell).is_none() {
        return Ok(());
    }
    Err(Error::FilledTarget { cell: grid.address(cell) })
}
