//! Tells examples from decoration among a table's hand-made formats.

use std::{array, ops::RangeInclusive};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Scene, look::Look, scene::lines};
use crate::sheet::{Area, Cell, Table};

/// A column's own style is on at least this share of its cells.
const COLUMN_STYLE_SHARE: f64 = 0.9;
/// In a short column that is styled throughout, this many cells may differ.
const FEW: usize = 3;
/// A row is coloured across where a format is on this share of its cells.
const ROW_SHARE: f64 = 0.75;

/// One column's examples, or those of rows that are coloured across the table.
#[derive(Clone, Debug)]
pub struct Group {
    /// Columns of the grid.
    pub columns: RangeInclusive<usize>,
    /// Rows of the grid, in order.
    pub examples: Vec<(usize, Look)>,
    /// The cells that carry them, column by column.
    pub strokes: Vec<Stroke>,
}

/// A cell with an example on it.
#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    pub cell: Cell,
    /// The part of its format that is the example.
    pub example: Look,
    /// Its column's own style.
    pub base: Look,
}

impl Group {
    pub fn empty(columns: RangeInclusive<usize>) -> Self {
        Self { columns, examples: Vec::new(), strokes: Vec::new() }
    }

    pub fn is_wide(&self) -> bool {
        self.columns.start() != self.columns.end()
    }

    /// An example on an empty cell may be only the hidden part of a merged one.
    pub fn maybe_merged<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = Area> + 'a {
        let painted: FxHashSet<Cell> = self.strokes.iter().map(|stroke| stroke.cell).collect();
        let blanks = self.strokes.iter().map(|stroke| stroke.cell).filter(|&cell| scene.grid.value(cell).is_blank());
        let above = |cell: Cell| Some(Area::new(Cell::new(cell.row.checked_sub(1)?, cell.column), cell));
        blanks.filter_map(above).filter(move |pair| !self.is_wide() && painted.contains(&pair.first))
    }
}

/// The hand-made formats of one column's records.
struct Painted {
    line: usize,
    looks: Vec<Look>,
    base: Look,
}

impl Painted {
    fn extra(&self, record: usize) -> Look {
        let extra = self.looks[record].without(self.base);
        if extra == Look::ESTIMATE.without(self.base) { Look::PLAIN } else { extra }
    }
}

/// The groups of a table: its columns from the left, and then its rows. Headers and totals give no examples.
pub fn groups(scene: &Scene, table: &Table, covered: &FxHashSet<Cell>) -> Vec<Group> {
    let painted = painted_columns(scene, table);
    let across = row_looks(table, &painted);
    let mut groups = Vec::new();
    let mut rows = Group::empty(0..=0);
    for column in &painted {
        let mut group = Group::empty(column.line..=column.line);
        for (record, &row) in table.records.iter().enumerate() {
            let (cell, extra) = (table.direction.cell(row, column.line), column.extra(record));
            let stroke = |example| Stroke { cell, example, base: column.base };
            let (shared, own) = (extra.common(across[record]), extra.without(across[record]));
            if !shared.is_plain() {
                rows.strokes.push(stroke(shared));
            }
            if !own.is_plain() {
                group.strokes.push(stroke(own));
                group.examples.extend((!covered.contains(&cell)).then_some((row, own)));
            }
        }
        groups.extend((!group.examples.is_empty()).then_some(group));
    }
    if let (Some(first), Some(last)) = (rows.strokes.first(), rows.strokes.last()) {
        rows.columns = lines(table, Area::new(first.cell, last.cell)).1;
        rows.examples = table.records.iter().copied().zip(across).filter(|(_, look)| !look.is_plain()).collect();
        groups.push(rows);
    }
    groups
}

fn painted_columns(scene: &Scene, table: &Table) -> Vec<Painted> {
    let mut looks = vec![Vec::new(); table.columns.len()];
    for paint in &scene.paint {
        let Some(area) = scene.in_grid(paint.area).and_then(|area| area.intersection(table.area)) else { continue };
        let record = |row| table.records.partition_point(|&record| record < row);
        let (rows, fields) = lines(table, area);
        let records = record(*rows.start())..record(rows.end() + 1);
        let columns = fields.filter_map(|line| table.column_of(table.direction.cell(0, line)));
        for column in columns.filter(|_| !records.is_empty()) {
            looks[column].resize(table.records.len(), Look::PLAIN);
            looks[column][records.clone()].fill(Look::of(&paint.format));
        }
    }
    let painted = table.columns.iter().zip(looks).filter(|(_, looks)| !looks.is_empty());
    painted
        .map(|(column, looks)| {
            // People often style only the filled cells. In a sparse column, though, that is an example.
            let filled = column.values().zip(&looks).filter(|(value, _)| !value.is_blank()).map(|(_, &look)| look);
            let filled = filled.collect_vec();
            let base = column_style(if filled.len() * 2 > looks.len() { &filled } else { &looks });
            Painted { line: column.line, looks, base }
        })
        .collect()
}

fn column_style(looks: &[Look]) -> Look {
    let majority = Look::majority(looks.iter().copied());
    Look(array::from_fn(|part| {
        let (value, count) = majority[part];
        let others = looks.len() - count;
        let is_tint = others <= FEW && count > 2 * others && looks.iter().all(|look| look.0[part] != 0);
        if is_tint || count as f64 >= COLUMN_STYLE_SHARE * looks.len() as f64 { value } else { 0 }
    }))
}

/// For each record, the format that runs across its row.
fn row_looks(table: &Table, painted: &[Painted]) -> Vec<Look> {
    let needed = ((ROW_SHARE * table.columns.len() as f64).ceil() as usize).max(2);
    let across = |record| {
        let extras = painted.iter().map(move |column| column.extra(record));
        if painted.len() < needed || extras.clone().filter(|look| !look.is_plain()).count() < needed {
            return Look::PLAIN;
        }
        Look(Look::majority(extras).map(|(value, count)| if count >= needed { value } else { 0 }))
    };
    (0..table.records.len()).map(across).collect()
}
