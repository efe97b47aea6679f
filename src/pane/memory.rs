//! What we keep in a workbook about our own rules, and how it is tied to the sheet again after edits.

use std::ops::RangeInclusive;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::{
    Scene, fingerprint,
    scene::{areas_of, bounds, lines},
};
use crate::{
    formula::{Corner, references_in},
    sheet::{Area, Cell, Direction, Format, Table},
    sorting::Ordered,
};

/// The rules that one command made. It holds numbers and formats, and no cell's text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct RuleRecord {
    /// A fingerprint of each rule.
    pub rules: Vec<u32>,
    /// Where they applied when they were made.
    pub area: Area,
    /// A fingerprint of their first column's header, by which they are known if that column moves.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub header: Option<u32>,
    /// What the rules were learned from and the sheet no longer shows. Absent for rules that were not learned.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub marks: Option<Vec<Mark>>,
}

/// An example, or a row that must stay plain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Mark {
    /// A fingerprint of the whole row.
    pub row: u32,
    /// A fingerprint of the cells that the rules read, for when another cell of the row has been edited.
    pub key: u32,
    /// Its place among the table's records, which tells equal rows apart.
    pub place: usize,
    /// Absent where the row must stay plain.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub format: Option<Format>,
}

/// A record whose rules are still on the sheet.
pub(super) struct Claim<'a> {
    pub record: &'a RuleRecord,
    /// Indexes into the sheet's rules.
    pub rules: Vec<usize>,
    /// Where they apply now.
    pub area: Area,
}

/// The scene's records with their rules. A record whose rules the user has deleted or edited is dropped.
pub(super) fn claims<'a>(scene: &'a Scene, tables: &[Table]) -> Vec<Claim<'a>> {
    let mut unclaimed: FxHashMap<u32, Vec<(usize, Area)>> = FxHashMap::default();
    for (index, rule) in scene.rules.iter().enumerate().filter(|_| !scene.records.is_empty()) {
        if let (Some(formula), Some(area)) = (&rule.formula, bounds(areas_of(rule))) {
            unclaimed.entry(fingerprint::of_rule(formula, &rule.format)).or_default().push((index, area));
        }
    }
    let table_at = |area: Area| {
        let inside = scene.in_grid(area)?;
        tables.iter().position(|table| table.area.overlaps(inside))
    };
    let header = |area: Area| {
        let table = &tables[table_at(area)?];
        fingerprint::of_header(table, *lines(table, scene.in_grid(area)?).1.start())
    };
    // Undoing a deletion in Excel can leave our rule there but unreadable.
    let any_unreadable = scene.rules.iter().any(|rule| rule.range.is_empty());

    let mut claim = |record: &'a RuleRecord| {
        let made_at = record.area.first;
        let has_header = |area: Area| record.header.is_some() && header(area) == record.header;
        let fits = |area: Area| area.first.column == made_at.column || has_header(area);
        let mut found: Vec<(usize, Area)> = Vec::new();
        for print in &record.rules {
            let Some(alike) = unclaimed.get_mut(print) else { continue };
            // Ours is the nearest, and is below an equal rule of the user's. Pasting may have cut it into pieces.
            alike.sort_by_key(|&(index, area)| (!has_header(area), area.first.row.abs_diff(made_at.row), !index));
            let mut pieces: Vec<(usize, Area)> = Vec::new();
            alike.retain(|&(index, area)| {
                let is_piece = |&(_, first): &(usize, Area)| {
                    first.first.column == area.first.column
                        && !first.overlaps(area)
                        && table_at(area).is_none_or(|table| Some(table) == table_at(first))
                };
                let is_ours = fits(area) && pieces.first().is_none_or(is_piece);
                pieces.extend(is_ours.then_some((index, area)));
                !is_ours
            });
            found.extend(pieces);
        }
        let area = bounds(found.iter().map(|&(_, area)| area)).or(any_unreadable.then_some(record.area))?;
        Some(Claim { record, rules: found.into_iter().map(|(index, _)| index).sorted().collect(), area })
    };
    scene.records.iter().filter_map(&mut claim).collect()
}

/// The columns whose cells decide a row's colour: the rules' own, and those that they read in the same row.
pub(super) fn key_columns<'a>(
    table: &Table,
    columns: &RangeInclusive<usize>,
    formulas: impl Iterator<Item = &'a str>,
) -> Vec<usize> {
    let (grid, at) = (table.grid, Cell::default());
    let references = formulas.flat_map(|formula| references_in(formula, grid, at));
    let along = |first: Corner| if table.direction == Direction::Down { first.row } else { first.column };
    let in_row = references.filter(|reference| reference.sheet.is_none() && !along(reference.first).is_fixed());
    let read = in_row.filter_map(|reference| reference.area(grid, at)).flat_map(|area| lines(table, area).1);
    read.chain((columns.start() == columns.end()).then_some(*columns.start())).sorted().dedup().collect()
}

impl Mark {
    pub(super) fn new(table: &Table, row: usize, key_columns: &[usize], format: Option<Format>) -> Self {
        let place = table.records.partition_point(|&record| record < row);
        let key = fingerprint::of_cells(table, row, key_columns);
        Self { row: fingerprint::of_row(table, row), key, place, format }
    }
}

/// The rows that the marks are on now. A mark whose deciding cells have changed is on none.
pub(super) fn recall<'a>(table: &Table, marks: &'a [Mark], key_columns: &[usize]) -> Vec<(usize, &'a Mark)> {
    let mut by_key: FxHashMap<u32, Vec<usize>> = marks.iter().map(|mark| (mark.key, Vec::new())).collect();
    for (place, &row) in table.records.iter().enumerate().filter(|_| !marks.is_empty()) {
        if let Some(places) = by_key.get_mut(&fingerprint::of_cells(table, row, key_columns)) {
            places.push(place);
        }
    }
    let mut by_row: FxHashMap<(u32, u32), Vec<usize>> = FxHashMap::default();
    for (&key, places) in &by_key {
        for &place in places {
            by_row.entry((key, fingerprint::of_row(table, table.records[place]))).or_default().push(place);
        }
    }
    // Rows that are still whole choose first.
    let whole = |mark: &Mark| by_row.get(&(mark.key, mark.row));
    let mut taken = FxHashSet::default();
    let find = |mark: &'a Mark| {
        let free = whole(mark).or(by_key.get(&mark.key))?.iter().copied().filter(|place| !taken.contains(place));
        let place = free.min_by_key(|place| place.abs_diff(mark.place))?;
        taken.insert(place);
        Some((table.records[place], mark))
    };
    marks.iter().ordered_by_key(|mark| whole(mark).is_none()).filter_map(find).collect()
}
