//! A sheet's hidden formulas, with what the pane can do about each.

use itertools::Itertools;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{RuleRecord, Scene, circular::are_safe, fingerprint, memory::claims};
use crate::{
    Result,
    constraints::{Constraint, ConstraintsAnswer, ConstraintsRequest, Exception, find_constraints},
    formula::{parse, parse_areas},
    sheet::{Area, Cell, Format, Table, find_tables},
    simplify::SheetRule,
};

/// What holds on the sheet.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Findings {
    /// Most useful first.
    pub findings: Vec<Finding>,
    /// The records whose rules are still on the sheet.
    pub records: Vec<RuleRecord>,
    /// The search reached its budget.
    pub cut_short: bool,
}

/// A formula or a restriction.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Finding {
    /// `Total = SUM(Jun:Aug)`
    pub text: String,
    /// The cells that obey it.
    pub range: String,
    /// For the range's first cell.
    pub formula: Option<String>,
    /// How many cells hold the formula's result as a plain value.
    pub restorable: usize,
    /// The cells that break it.
    pub breaks: Vec<Break>,
    /// A rule that highlights breaks, and the record to store with it.
    pub highlight: Option<(SheetRule, RuleRecord)>,
    /// The sheet has that rule already.
    pub is_highlighted: bool,
}

/// A likely typo.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Break {
    /// The cell.
    pub cell: Cell,
    /// What it shows.
    pub found: String,
    /// What the formula gives.
    pub expected: Option<String>,
}

/// A finding whose formula should replace its values.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct RestoreRequest {
    /// The sheet.
    pub scene: Scene,
    /// The finding's range.
    pub range: String,
    /// Its formula.
    pub formula: String,
}

/// Formulas to write.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Restoration {
    /// None if the finding no longer holds.
    pub cells: Vec<RestoredCell>,
    /// How many cells are left out because their formula could be circular.
    pub circular: usize,
}

/// One cell's formula.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct RestoredCell {
    /// The cell.
    pub cell: Cell,
    /// With its `=`.
    pub formula: String,
}

fn discover(scene: &Scene) -> Result<ConstraintsAnswer> {
    find_constraints(&ConstraintsRequest { grid: scene.grid.clone() })
}

/// Finds the sheet's hidden formulas and constraints.
pub fn review(scene: &Scene) -> Result<Findings> {
    let (tables, answer) = (scene.tables(), discover(scene)?);
    let claims = claims(scene, &tables);
    let origin = scene.grid.origin();
    let describe = |Exception { row, column, expected }: &Exception| {
        let cell = Cell::new(*row, *column);
        let expected = expected.as_ref().map(|value| scene.shown(value, cell));
        Break { cell: cell + origin, found: scene.label(cell), expected }
    };
    let finding = |constraint: Constraint| {
        let highlight = highlight(scene, &tables, &constraint);
        let is_highlighted = highlight.as_ref().is_some_and(|(_, new)| {
            claims.iter().any(|claim| claim.record.rules == new.rules && claim.area.first == new.area.first)
        });
        Finding {
            restorable: plain_results(scene, &constraint).len(),
            breaks: constraint.exceptions.iter().map(describe).collect(),
            text: constraint.text,
            range: constraint.range,
            formula: constraint.formula,
            highlight,
            is_highlighted,
        }
    };
    let findings = answer.constraints.into_iter().map(finding).collect();
    let records = claims.iter().map(|claim| claim.record.clone()).collect();
    Ok(Findings { findings, records, cut_short: answer.cut_short })
}

fn highlight(scene: &Scene, tables: &[Table], constraint: &Constraint) -> Option<(SheetRule, RuleRecord)> {
    // Excel's own "Light Red Fill with Dark Red Text".
    let format = Format { font: Some("#9C0006".to_owned()), ..Format::filled("#FFC7CE") };
    let (formula, area) = (constraint.breaks.clone()?, *parse_areas(&constraint.range).ok()?.first()?);
    let inside = scene.in_grid(area)?;
    let table = tables.iter().find(|table| table.area.overlaps(inside));
    let header = table.and_then(|table| fingerprint::of_header(table, table.direction.lines(inside.first).1));
    let record = RuleRecord { rules: vec![fingerprint::of_rule(&formula, &format)], area, header, marks: None };
    Some((SheetRule { range: constraint.range.clone(), formula: Some(formula), format, stop_if_true: false }, record))
}

fn areas(scene: &Scene, constraint: &Constraint) -> Vec<Area> {
    parse_areas(&constraint.range).unwrap_or_default().into_iter().filter_map(|area| scene.in_grid(area)).collect()
}

/// The cells that a formula would leave as they look. Breaks keep their values, for the user to judge.
fn plain_results(scene: &Scene, constraint: &Constraint) -> Vec<Cell> {
    let broken: FxHashSet<Cell> = constraint.exceptions.iter().map(|one| Cell::new(one.row, one.column)).collect();
    let is_plain = |cell: &Cell| {
        !scene.grid.value(*cell).is_blank() && scene.grid.formula_at(*cell).is_none() && !broken.contains(cell)
    };
    let areas = constraint.formula.iter().flat_map(|_| areas(scene, constraint));
    areas.flat_map(Area::cells).filter(is_plain).collect()
}

/// Checks that a finding still holds, and writes its formula out for each cell.
pub fn restore(RestoreRequest { scene, range, formula }: &RestoreRequest) -> Result<Restoration> {
    let grid = &scene.grid;
    let is_wanted = |found: &Constraint| found.range == *range && found.formula.as_ref() == Some(formula);
    let Some(constraint) = discover(scene)?.constraints.into_iter().find(is_wanted) else {
        return Ok(Restoration::default());
    };
    let expr = parse(formula, grid, areas(scene, &constraint).first().map_or_else(Cell::default, |area| area.first))?;
    let written =
        plain_results(scene, &constraint).into_iter().map(|cell| (cell, expr.formula(grid, cell))).collect_vec();
    let texts = written.iter().map(|(cell, formula)| (*cell, formula.as_str())).collect_vec();
    let safe = are_safe(grid, &find_tables(grid), &texts);
    let circular = safe.iter().filter(|is_safe| !**is_safe).count();
    let kept = written.into_iter().zip(safe).filter(|(_, is_safe)| *is_safe);
    let cells = kept.map(|((cell, formula), _)| RestoredCell { cell: cell + grid.origin(), formula }).collect();
    Ok(Restoration { cells, circular })
}
