//! Labelled cells and lists outside a table, which a rule refers to and does not copy.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::sheet::{Area, Cell, Kind, Table, Value, find_tables, fold, trim};

const MOST_LABELLED: usize = 12;
const MOST_LISTS: usize = 24;
/// A table with more records than this holds data, not settings.
const LONGEST_SETTINGS: usize = 5;

/// A value with its label to the left or above: `Target | 500`.
pub struct Labelled {
    pub cell: Cell,
    pub label: String,
    pub value: Value,
}

/// A column of another table.
pub struct List {
    pub sheet: Option<Arc<str>>,
    pub area: Area,
    pub name: String,
    /// Folded.
    pub members: FxHashSet<String>,
    pub has_errors: bool,
}

pub fn labelled_cells(table: &Table, others: &[Table]) -> Vec<Labelled> {
    let grid = table.grid;
    let data: Vec<Area> = others.iter().filter(|t| t.records.len() > LONGEST_SETTINGS).map(|t| t.area).collect();
    let is_free = |cell: &Cell| !table.area.contains(*cell) && !data.iter().any(|area| area.contains(*cell));
    let outside = (0..grid.height()).flat_map(|row| {
        let beside = (table.area.first.row..=table.area.last.row).contains(&row);
        let skipped = if beside { table.area.first.column..table.area.last.column + 1 } else { 0..0 };
        (0..skipped.start).chain(skipped.end..grid.row(row).len()).map(move |column| Cell::new(row, column))
    });
    let labelled = |cell: Cell| {
        let left = cell.column.checked_sub(1).map(|column| Cell::new(cell.row, column));
        let above = cell.row.checked_sub(1).map(|row| Cell::new(row, cell.column));
        let at = [left, above].into_iter().flatten().filter(is_free).find(|&at| Kind::of(grid, at) == Kind::Text)?;
        let label = trim(grid.value(at).as_text()?).trim_end_matches([':', ' ']).to_owned();
        Some(Labelled { cell, label, value: grid.value(cell).clone() })
    };
    let holds_value =
        |cell: &Cell| matches!(grid.value(*cell), value @ (Value::Number(_) | Value::Text(_)) if !value.is_blank());
    outside.filter(holds_value).filter(is_free).filter_map(labelled).take(MOST_LABELLED).collect()
}

pub fn lists(table: &Table, others: &[Table]) -> Vec<List> {
    let mut lists: Vec<List> = others.iter().flat_map(|other| columns_of(other, None)).take(MOST_LISTS).collect();
    for sheet in table.grid.other_sheets() {
        for other in find_tables(&sheet.grid) {
            lists.extend(columns_of(&other, Some(&sheet.name)).take(MOST_LISTS - lists.len()));
        }
    }
    lists
}

/// Only the first columns of a table are its keys.
fn columns_of<'t>(table: &'t Table, sheet: Option<&'t str>) -> impl Iterator<Item = List> + 't {
    table.columns.iter().take(2).filter(|_| table.records.len() > 1).map(move |column| {
        let area = Area::new(column.cell(0), column.cell(table.records.len() - 1));
        let values = area.cells().map(|cell| table.grid.value(cell));
        let is_error = |value: &Value| matches!(value, Value::Error(_));
        List {
            sheet: sheet.map(Arc::from),
            area,
            name: sheet.map_or_else(|| column.title(), |sheet| format!("{} on {sheet}", column.title())),
            has_errors: values.clone().any(is_error),
            members: values
                .filter(|value| !is_error(value))
                .map(|value| fold(&value.to_string()).into_owned())
                .collect(),
        }
    })
}
