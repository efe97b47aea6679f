//! A column whose every value is in a list elsewhere, on this sheet or another.

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::{Field, Restriction};
use crate::constraints::{
    Relation,
    naming::list_name,
    templates::{List, Lists},
};
use crate::sheet::{Kind, Labels};

/// It takes this many cells in the list to call one that is not a typo.
const CELLS_FOR_A_TYPO: usize = 15;

pub fn find(lists: &Lists, field: &Field) -> Option<Relation> {
    let keys = (0..field.len().min(64)).filter_map(|record| field.cells.key(field.column.cell(record))).dedup().take(2);
    let holders = keys.flat_map(|key| lists.holding(&key, field.column.cell(0)));
    let is_elsewhere = |list: &&List| !std::ptr::eq(list.table, field.table);
    let holders = holders.filter(is_elsewhere).unique_by_with_hasher(|list| std::ptr::from_ref(*list), FxBuildHasher);
    holders
        .filter_map(|list| check(lists, field, list))
        .min_by(|one, other| other.probability.total_cmp(&one.probability))
}

fn check<'a>(lists: &Lists, field: &Field<'a>, list: &List<'a>) -> Option<Relation> {
    let (column, labels) = (field.column, field.column.labels());
    let filled = field.len() - labels.counts[Labels::BLANK as usize] as usize;
    // Two lists of the same things refer to each other. The later one is taken to refer to the earlier.
    let is_twin = filled == labels.distinct() && list.distinct() <= filled && list.sheet.is_none();
    if labels.distinct() < 2 || (is_twin && list.area(list.line).first > field.area().first) || list.uniqueness() < 1.0
    {
        return None;
    }
    let is_missing = |&label: &usize| {
        field.cells.key(column.cell(labels.firsts[label])).is_some_and(|key| list.find(&key).is_empty())
    };
    let allowed = (filled / CELLS_FOR_A_TYPO).min(1 + filled / 100).min(labels.distinct() / 3);
    let missing = (1..=labels.distinct()).filter(is_missing).take(allowed + 1).collect_vec();
    if missing.len() > allowed || missing.iter().any(|&label| labels.counts[label] > 1 || labels.firsts[label] < 2) {
        return None;
    }
    let found = labels.distinct() - missing.len();
    let area = list.area(list.line);
    let name = list_name(lists, list.sheet, area);
    let same_name = name.as_ref().is_some_and(|name| name.to_lowercase().ends_with(&field.name().to_lowercase()));
    // Small whole numbers are in many lists by chance.
    let bits = if column.kind == Kind::Number {
        (field.cells.bits(column.cell(labels.firsts[1])) - (list.len() as f64).log2() - 3.0).max(0.0)
    } else {
        5.0
    };
    let margin = found as f64 * bits - 6.0 * (1.0 + missing.len() as f64) + if same_name { 12.0 } else { 0.0 };
    let exception = |&label: &usize| field.exception(labels.firsts[label], None);
    let address = list.reference(area).formula(field.cells.grid, field.column.cell(0)).replace(['=', '$'], "");
    let text = format!("Every {} is in the list at {address}", field.name());
    let restriction = Restriction::ForeignKey { sheet: list.sheet.map(Into::into), list: area };
    Some(field.relation(restriction, text, filled - missing.len(), margin, missing.iter().map(exception).collect()))
}
