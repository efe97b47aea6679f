//! References that are off by a row or a few, so that each cell takes its neighbour's colour.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Fix, Site};
use crate::{
    formula::{Coordinate, Corner, Expr, Function},
    sheet::{Cell, Value},
    simplify::{Rule, rewrite::rule_fingerprint, rule::map_corners},
};

/// Further than this, the rule reads another table on purpose.
const FURTHEST: u32 = 5;

fn row_offsets(test: &Expr) -> impl Iterator<Item = i32> {
    let corners = test.references().flat_map(|reference| reference.corners());
    corners.filter_map(|corner| if let Coordinate::Offset(rows) = corner.row { Some(rows) } else { None })
}

/// How far the test looks from its own row, where it looks at no other row that moves.
fn shift(test: &Expr) -> Option<i32> {
    row_offsets(test).all_equal_value().ok().filter(|rows| *rows != 0)
}

fn on_own_row(test: &Expr) -> Expr {
    map_corners(
        test,
        |corner| if corner.row.is_fixed() { corner } else { Corner { row: Coordinate::Offset(0), ..corner } },
    )
}

fn reason(rows: i32) -> String {
    let side = if rows < 0 { "above" } else { "below" };
    let row = if rows.abs() == 1 { format!("the row {side}") } else { format!("what is {} rows {side}", rows.abs()) };
    format!("each cell is coloured by {row} it, and not by its own row")
}

pub fn fix(test: &Expr, site: &Site) -> Fix {
    let rows = shift(test).filter(|rows| rows.unsigned_abs() <= FURTHEST && site.used.height() >= 3)?;
    // Looking for an empty neighbour is how rules find the ends of groups.
    let is_gap_test = |part: &Expr| match part {
        Expr::Binary(_, _, right) => **right == Expr::text(""),
        Expr::Call(function, _) => matches!(function, Function::IsBlank | Function::Not | Function::And | Function::Or),
        _ => true,
    };
    let seeks_gap = test.walk().all(is_gap_test);
    let better = on_own_row(test);
    // The rule's first or last cell reads a heading, or past the end of the data.
    let edge = if rows < 0 { site.used.first } else { Cell::new(site.used.last.row, site.used.first.column) };
    let leaves_data = test.references().zip(better.references()).any(|(old, new)| {
        let Some((read, own)) = site.target(old, edge).zip(site.target(new, edge)).filter(|(read, own)| read != own)
        else {
            return false;
        };
        let (value, own) = (site.sheet.value(read), site.sheet.value(own));
        let is_heading = rows < 0 && value.as_text().is_some() && !site.values(new).contains(value);
        (value.is_blank() || is_heading) && (!own.is_blank() || *value == Value::Empty) && site.filled(new) > 0.0
    });
    (!seeks_gap && leaves_data && site.tells_apart(test, &better)).then(|| (better, reason(rows)))
}

/// For each rule that is a fragment whose rows slipped, the test that the fragments around it have.
pub fn strays(rules: &[Rule]) -> Vec<Fix> {
    let shifts = rules.iter().map(|rule| shift(rule.test.as_ref()?)).collect_vec();
    if shifts.iter().all(Option::is_none) {
        return vec![None; rules.len()];
    }
    let key = |rule: &Rule| {
        let (test, bounds) = (on_own_row(rule.test.as_ref()?), rule.region.bounds());
        Some((rule_fingerprint(&test), rule.look.clone(), bounds.first.column, bounds.last.column))
    };
    let keys = rules.iter().map(key).collect_vec();
    // The rows that read their own row, less those that do not.
    let mut margins: FxHashMap<_, i64> = FxHashMap::default();
    for ((rule, key), shift) in rules.iter().zip(&keys).zip(&shifts) {
        let is_straight = rule.test.as_ref().is_some_and(|test| row_offsets(test).all(|rows| rows == 0));
        let weight = i64::from(is_straight) - i64::from(shift.is_some());
        *margins.entry(key).or_default() += weight * rule.region.bounds().height() as i64;
    }
    let fixes = rules.iter().zip(&keys).zip(shifts).map(|((rule, key), shift)| {
        let rows = shift.filter(|_| margins.get(key).is_some_and(|margin| *margin > 0))?;
        Some((on_own_row(rule.test.as_ref()?), reason(rows)))
    });
    fixes.collect()
}
