//! A sheet as the pane read it.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::RuleRecord;
use crate::{
    formula::{format_number, parse_areas},
    sheet::{Area, Cell, Column, Direction, Format, Grid, NumberFormat, Table, Value, find_tables},
    simplify::SheetRule,
};

/// The most characters of a cell that the pane shows.
const LABEL_LENGTH: usize = 60;

/// A sheet with all that the pane knows of it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Scene {
    /// Its cells.
    pub grid: Grid,
    /// Its hand-made formats.
    pub paint: Vec<Paint>,
    /// Its rules, in priority order. One that could not be read has an empty range.
    pub rules: Vec<SheetRule>,
    /// What we stored about our own rules.
    pub records: Vec<RuleRecord>,
    /// The selected areas.
    pub selection: Vec<Area>,
    /// Rows that are hidden or filtered out.
    pub hidden_rows: Vec<usize>,
    /// Merged areas.
    pub merged: Vec<Area>,
    /// Today's serial number.
    pub today: Option<f64>,
}

/// Cells that share a hand-made format.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Paint {
    /// The cells.
    pub area: Area,
    /// Their format.
    pub format: Format,
}

impl Scene {
    /// The part of an area of the sheet that the grid has, in the grid's indexes.
    pub(super) fn in_grid(&self, area: Area) -> Option<Area> {
        let origin = self.grid.origin();
        let size = Cell::new(self.grid.height().checked_sub(1)?, self.grid.width().checked_sub(1)?);
        let part = area.intersection(Area::new(origin, size + origin))?;
        let shift = |cell: Cell| Cell::new(cell.row - origin.row, cell.column - origin.column);
        Some(Area::new(shift(part.first), shift(part.last)))
    }

    pub(super) fn on_sheet(&self, area: Area) -> Area {
        Area::new(area.first + self.grid.origin(), area.last + self.grid.origin())
    }

    pub(super) fn selects(&self, area: Area) -> bool {
        self.selection.iter().any(|&selected| selected.overlaps(area))
    }

    /// The tables. One that seems to run across is read downwards after all if it is coloured down a column.
    pub(super) fn tables(&self) -> Vec<Table<'_>> {
        let is_coloured_downwards = |table: &Table| {
            let data = Area::new(table.direction.cell(table.headers.end, table.area.first.row + 1), table.area.last);
            let inside = |area: Area| self.in_grid(area)?.intersection(data);
            let ours = self.records.iter().map(|record| record.area);
            let coloured = self.paint.iter().map(|paint| paint.area).chain(ours).filter_map(inside);
            bounds(coloured).is_some_and(|area| area.height() > area.width())
        };
        let turn = |table: &Table| table.direction == Direction::Across && is_coloured_downwards(table);
        let tables = find_tables(&self.grid).into_iter().map(|table| if turn(&table) { table.turned() } else { table });
        tables.filter(|table| !table.records.is_empty() && !table.columns.is_empty()).collect()
    }

    /// The cells of the grid that lie under a merged area's first cell.
    pub(super) fn covered(&self) -> FxHashSet<Cell> {
        self.merged.iter().filter_map(|&area| self.in_grid(area)).flat_map(|area| area.cells().skip(1)).collect()
    }

    /// A value as a cell of the grid would show it, cut short if it is long.
    pub(super) fn shown(&self, value: &Value, cell: Cell) -> String {
        let NumberFormat { date, time, percent, decimals, .. } = self.grid.number_format(cell);
        let places = |count: u8| if count == 0 { "0".to_owned() } else { format!("0.{}", "0".repeat(count.into())) };
        let code = match (date, time, decimals) {
            (true, true, _) => Some("yyyy-mm-dd hh:mm".to_owned()),
            (true, ..) => Some("yyyy-mm-dd".to_owned()),
            (_, true, _) => Some("hh:mm".to_owned()),
            _ if percent => Some(places(decimals.unwrap_or(2).saturating_sub(2)) + "%"),
            _ => decimals.map(places),
        };
        let number = value.as_number().zip(code).and_then(|(n, code)| format_number(n, &code, self.grid.calendar()));
        number.unwrap_or_else(|| value.to_string()).chars().take(LABEL_LENGTH).collect()
    }

    /// What a cell of the grid shows.
    pub(super) fn label(&self, cell: Cell) -> String {
        self.shown(self.grid.value(cell), cell)
    }
}

/// The smallest area that holds them all.
pub(super) fn bounds(areas: impl IntoIterator<Item = Area>) -> Option<Area> {
    areas.into_iter().reduce(Area::hull)
}

/// A rule's areas. One that could not be read has none.
pub(super) fn areas_of(rule: &SheetRule) -> Vec<Area> {
    parse_areas(&rule.range).unwrap_or_default()
}

/// The lines of a table's records that an area covers, and those of its fields.
pub(super) fn lines(table: &Table, area: Area) -> (RangeInclusive<usize>, RangeInclusive<usize>) {
    let (first, last) = (table.direction.lines(area.first), table.direction.lines(area.last));
    (first.0..=last.0, first.1..=last.1)
}

/// The table's field on this line.
pub(super) fn field<'t, 'g>(table: &'t Table<'g>, line: usize) -> Option<&'t Column<'g>> {
    table.columns.get(table.column_of(table.direction.cell(0, line))?)
}
