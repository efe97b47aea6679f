//! The table that rules are learned on, and what a rule may refer to around it.

use std::{cell::OnceCell, cmp::Ordering, ops::RangeInclusive};

use itertools::Itertools;

use super::{
    language::{End, Field},
    surroundings::{Labelled, List, labelled_cells, lists},
};
use crate::{
    formula::{Evaluator, Expr, Reference, number_in},
    limits,
    sheet::{Area, Cell, Column, Direction, Grid, Mess, Table, Value, find_tables},
};

pub struct Frame<'a> {
    pub table: Table<'a>,
    /// The column that holds the examples, unless they are whole rows.
    pub own: Option<Field>,
    /// The cells that the rules apply to: the records, the lines between them, and spare lines after.
    pub range: Area,
    /// A line with nothing in it is an example, so such lines are records too.
    pub wants_blank_lines: bool,
    pub today: Option<f64>,
    pub labelled: Vec<Labelled>,
    pub lists: Vec<List>,
    facts: Vec<Facts>,
}

/// What is known of a whole column, worked out when first asked for.
#[derive(Default)]
struct Facts {
    spelled_numbers: OnceCell<Option<Vec<f64>>>,
    sorted: OnceCell<Vec<f64>>,
}

/// Where the examples are.
pub struct Marks {
    pub direction: Direction,
    pub fields: RangeInclusive<usize>,
    /// In order.
    pub lines: Vec<usize>,
}

impl<'a> Frame<'a> {
    pub fn around(grid: &'a Grid, marks: &Marks, spare_lines: usize, today: Option<f64>) -> Self {
        let mut others = find_tables(grid);
        let table = table_with(grid, &mut others, marks);
        let (first, last) = (table.records[0], table.records[table.records.len() - 1]);
        let wants_blank_lines = marks.lines.iter().any(|&line| is_blank_line(&table, line));
        let spare = if wants_blank_lines { 0 } else { free_lines_after(&table, last, spare_lines) };
        let (left, right) = (*marks.fields.start(), *marks.fields.end());
        let own = table.columns.iter().position(|column| column.line == left).filter(|_| left == right);
        Self {
            range: Area::new(marks.direction.cell(first, left), marks.direction.cell(last + spare, right)),
            labelled: labelled_cells(&table, &others),
            lists: lists(&table, &others),
            facts: table.columns.iter().map(|_| Facts::default()).collect(),
            table,
            own,
            wants_blank_lines,
            today,
        }
    }

    pub fn column(&self, field: Field) -> &Column<'a> {
        &self.table.columns[field]
    }

    /// An empty cache with a place for each column.
    pub fn per_field<T>(&self) -> Vec<OnceCell<T>> {
        self.table.columns.iter().map(|_| OnceCell::new()).collect()
    }

    /// The lines of the range.
    pub fn lines(&self) -> RangeInclusive<usize> {
        self.table.direction.lines(self.range.first).0..=self.table.direction.lines(self.range.last).0
    }

    /// The cell above a column's first record, where the sheet has one that a formula can name and that we can see.
    pub fn cell_above(&self, field: Field) -> Option<&'a Value> {
        let line = self.table.records[0].checked_sub(1)?;
        Some(self.table.grid.value(self.table.direction.cell(line, self.column(field).line)))
    }

    pub fn mess(&self, field: Field) -> Mess {
        self.column(field).mess()
    }

    /// Each record's number, exactly as the rule's formula will read it. NaN where there is none.
    pub fn numbers(&self, field: Field) -> &[f64] {
        let column = self.column(field);
        let spelled = self.facts[field].spelled_numbers.get_or_init(|| {
            column.spelled_numbers().next()?;
            let reading = number_in(Expr::from(Reference::offset(0, 0)), column);
            let evaluator = Evaluator::new(self.table.grid);
            let read = |record| evaluator.value(&reading, column.cell(record)).as_number();
            let number =
                |(record, value): (usize, &Value)| value.as_number().or_else(|| read(record)).unwrap_or(f64::NAN);
            Some(column.values().enumerate().map(number).collect())
        });
        spelled.as_deref().unwrap_or_else(|| column.numbers())
    }

    /// A column's numbers in rising order.
    pub fn sorted(&self, field: Field) -> &[f64] {
        self.facts[field].sorted.get_or_init(|| sorted_numbers(self.numbers(field)))
    }
}

pub fn sorted_numbers(numbers: &[f64]) -> Vec<f64> {
    let mut sorted = numbers.iter().copied().filter(|number| !number.is_nan()).collect_vec();
    sorted.sort_unstable_by(|one, other| one.partial_cmp(other).unwrap_or(Ordering::Equal));
    sorted
}

/// The nth of some sorted numbers from one end, counted from 1. NaN where there are too few.
pub fn nth_from(sorted: &[f64], end: End, nth: usize) -> f64 {
    let index = if end == End::Top { sorted.len().checked_sub(nth) } else { nth.checked_sub(1) };
    index.and_then(|index| sorted.get(index)).copied().unwrap_or(f64::NAN)
}

/// Takes the marked table out of the list. Whatever the user marked is a record, even if it looked like a header.
fn table_with<'a>(grid: &'a Grid, tables: &mut Vec<Table<'a>>, marks: &Marks) -> Table<'a> {
    let Marks { direction, fields, lines } = marks;
    let (first, last) = (lines[0], lines[lines.len() - 1]);
    let marked = Area::new(direction.cell(first, *fields.start()), direction.cell(last, *fields.end()));
    let touched = tables.extract_if(.., |table| table.area.overlaps(marked)).collect_vec();
    // Marks on blank cells may lie outside every table, beside or below the one that they belong to.
    let sheet = Area::new(Cell::default(), Cell::new(grid.height() - 1, grid.width() - 1));
    let block = touched.iter().map(|table| table.area).reduce(Area::hull).map_or(sheet, |area| area.hull(marked));
    let table = match touched.into_iter().exactly_one() {
        Ok(table) if table.direction == *direction && table.area == block => table,
        _ => Table::read(grid, block, *direction),
    };
    let mut table = table.with_fields(fields.clone());
    if lines.iter().any(|line| table.records.binary_search(line).is_err()) {
        table = table.with_records(lines.iter().copied());
    }
    if lines.iter().any(|&line| is_blank_line(&table, line)) {
        // A blank line is wanted, so all of them are records, to the end of the data or of the grid.
        let (last, end) = (table.records[table.records.len() - 1], direction.lines(sheet.last).0);
        let last = if (last + 1..=end).all(|line| is_blank_line(&table, line)) { end } else { last };
        let span = table.headers.end.min(table.records[0])..=last;
        table = table.with_records(span.filter(|&line| is_blank_line(&table, line)).collect_vec());
    }
    table
}

pub fn is_blank_line(table: &Table, line: usize) -> bool {
    table.columns.iter().all(|column| table.grid.value(table.direction.cell(line, column.line)).is_blank())
}

/// How many of the wanted lines are free after the last record. One is kept clear before whatever comes next.
fn free_lines_after(table: &Table, last: usize, wanted: usize) -> usize {
    let (grid, direction) = (table.grid, table.direction);
    let end = direction.lines(Cell::new(grid.height(), grid.width())).0;
    let sheet_end = direction.lines(Cell::new(limits::ROWS.most, limits::COLUMNS.most)).0;
    let obstacle = (last + 1..end).find(|&line| !is_blank_line(table, line)).map(|line| line - 1);
    let stop = obstacle.unwrap_or(sheet_end - direction.lines(grid.origin()).0);
    wanted.min(stop.saturating_sub(last + 1))
}
