//! Constraints that narrow a column's values without a formula. They are looked for in the tables' own columns.

mod dependency;
mod exactly_one;
mod foreign_key;
mod kinds;
mod order;

pub use kinds::Restriction;

use rustc_hash::FxHashSet;

use super::{Claim, Exception, Relation, cells::Cells, evidence, naming, templates::Lists};
use crate::sheet::{Area, Cell, Column, Kind, Table, Value};

/// The fewest records that a restriction is looked for in.
const FEWEST: usize = 3;

/// The restrictions on the sheet's tables that do not merely follow from these formulas.
pub fn find(lists: &Lists, formulas: &[Relation]) -> Vec<Relation> {
    let cells = lists.own();
    let likely =
        formulas.iter().filter(|formula| !formula.rival && formula.certainty > 0.95 && formula.kind != "series");
    let computed: FxHashSet<_> = likely
        .filter_map(|formula| {
            let middle = Cell::new(
                formula.area.first.row.midpoint(formula.area.last.row),
                formula.area.first.column.midpoint(formula.area.last.column),
            );
            cells.table_along(middle, formula.direction()).filter(|table| formula.support * 2 > table.records.len())?;
            Some(cells.column_at(middle)?.cell(0))
        })
        .collect();
    let mut found = Vec::new();
    for table in cells.tables.iter().filter(|table| table.records.len() >= FEWEST && !cells.is_far(table.area.first)) {
        let fields = table.columns.iter().filter(|column| column.kind != Kind::Empty).map(|column| Field {
            cells,
            table,
            column,
            is_computed: computed.contains(&column.cell(0)),
        });
        let fields: Vec<_> = fields.collect();
        for field in fields.iter().filter(|field| !field.is_computed) {
            found.extend(field.is_wanted().then(|| order::find(field)).into_iter().flatten());
            found.extend(foreign_key::find(lists, field));
        }
        found.extend(dependency::find(&fields));
        found.extend(exactly_one::find(&fields));
    }
    found
}

/// A table's column.
#[derive(Clone, Copy)]
struct Field<'a> {
    cells: &'a Cells<'a>,
    table: &'a Table<'a>,
    column: &'a Column<'a>,
    /// A formula gives it.
    is_computed: bool,
}

impl Field<'_> {
    fn len(&self) -> usize {
        self.table.records.len()
    }

    fn area(&self) -> Area {
        Area::new(self.column.cell(0), self.column.cell(self.len() - 1))
    }

    /// While cells are being completed, only their own columns need restrictions.
    fn is_wanted(&self) -> bool {
        !self.cells.is_completing() || self.cells.has_unknown(self.area())
    }

    fn name(&self) -> String {
        naming::name(self.cells, self.column.cell(0), self.table.direction)
    }

    fn exception(&self, record: usize, expected: Option<Value>) -> Exception {
        let Cell { row, column } = self.column.cell(record);
        Exception { row, column, expected }
    }

    /// A restriction on this column that beats chance by `margin` bits.
    fn relation(
        &self,
        restriction: Restriction,
        text: String,
        support: usize,
        margin: f64,
        exceptions: Vec<Exception>,
    ) -> Relation {
        Relation {
            kind: restriction.kind(),
            area: self.area(),
            text,
            certainty: evidence::chance(margin),
            probability: evidence::chance(margin) * evidence::reliability(support, exceptions.len()),
            support,
            exceptions,
            rival: false,
            claim: Claim::Restriction(restriction),
        }
    }
}
