//! Neighbouring columns of which each record fills exactly one: Debit and Credit, or Yes and No.

use super::{Field, Restriction};
use crate::constraints::{Relation, cells::Class};
use crate::sheet::{Area, Direction};

const WIDEST: usize = 16;

pub fn find(fields: &[Field]) -> Vec<Relation> {
    let (mut found, mut start) = (Vec::new(), 0);
    while start + 1 < fields.len() {
        let width = width(&fields[start..]);
        found.extend(width.map(|width| relation(&fields[start..start + width])));
        start += width.unwrap_or(1);
    }
    found
}

/// How many of these columns it takes to fill each record once.
fn width(fields: &[Field]) -> Option<usize> {
    let class = |field: &Field, record| field.cells.class(field.column.cell(record));
    let records = 0..fields[0].len();
    let is_filled = |field: &Field, record| !matches!(class(field, record), Class::Blank | Class::Unknown);
    // The first column has gaps, or it would leave nothing for the others.
    records.clone().take(256).find(|&record| class(&fields[0], record) == Class::Blank)?;
    (2..=fields.len().min(WIDEST)).find(|&width| {
        records.clone().all(|record| match fields[..width].iter().filter(|field| is_filled(field, record)).count() {
            0 => fields[..width].iter().any(|field| class(field, record) == Class::Unknown),
            filled => filled == 1,
        })
    })
}

fn relation(fields: &[Field]) -> Relation {
    let (first, last) = (fields[0], fields[fields.len() - 1]);
    let count = first.len();
    let is_blank = |record: usize| first.column.value(record).is_blank();
    let changes = (1..count).filter(|&record| is_blank(record) != is_blank(record - 1)).count();
    let text = format!(
        "Exactly one of {} {} {} is filled",
        first.name(),
        if fields.len() == 2 { "and" } else { "to" },
        last.name()
    );
    let restriction = Restriction::ExactlyOne { across: first.table.direction == Direction::Across };
    let margin = (count as f64).min(3.0 * changes as f64) - 3.0;
    Relation {
        area: Area::new(first.area().first, last.area().last),
        ..first.relation(restriction, text, count, margin, Vec::new())
    }
}
