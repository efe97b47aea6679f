//! A block of records under their headers.

use std::{ops::Range, rc::Rc};

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::{Area, Cell, Column, Grid, Value, column_letters, labels::trim, layout};

/// The way that a table's records follow one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// A record is a row.
    Down,
    /// A record is a column.
    Across,
}

impl Direction {
    /// The cell where a record's line crosses a field's line.
    #[inline]
    pub fn cell(self, record_line: usize, field_line: usize) -> Cell {
        match self {
            Self::Down => Cell::new(record_line, field_line),
            Self::Across => Cell::new(field_line, record_line),
        }
    }

    /// The record's line and the field's line that a cell is on.
    #[inline]
    pub fn lines(self, cell: Cell) -> (usize, usize) {
        let Cell { row, column } = self.cell(cell.row, cell.column);
        (row, column)
    }

    /// What a record is called.
    pub fn record_noun(self) -> &'static str {
        if self == Self::Down { "row" } else { "column" }
    }

    /// `column C` or `row 3`: the field that runs through a cell of the sheet.
    pub fn field_name(self, cell: Cell) -> String {
        match self {
            Self::Down => format!("column {}", column_letters(cell.column)),
            Self::Across => format!("row {}", cell.row + 1),
        }
    }

    /// The other direction.
    pub fn turned(self) -> Self {
        if self == Self::Down { Self::Across } else { Self::Down }
    }
}

/// A table found in a grid. A line is a grid row where the table runs down, and a grid column where it runs across.
#[derive(Clone, Debug)]
pub struct Table<'a> {
    /// The grid that it lies in.
    pub grid: &'a Grid,
    /// Its headers, records and totals, without titles and notes.
    pub area: Area,
    /// The way that its records run.
    pub direction: Direction,
    /// The lines of its header: none, one or two.
    pub headers: Range<usize>,
    /// The lines that hold data, in order. Blank lines, totals and repeated headers are left out.
    pub records: Rc<[usize]>,
    /// The lines of its subtotals and totals, in order.
    pub totals: Vec<usize>,
    /// Its fields, in order. A spacer with neither header nor data is left out.
    pub columns: Vec<Column<'a>>,
}

/// The tables of a grid, from the top left. Titles, notes and lone cells belong to none.
pub fn find_tables(grid: &Grid) -> Vec<Table<'_>> {
    let read = |block| Table::read(grid, block, layout::direction(grid, block));
    layout::blocks(grid).into_iter().map(read).filter(|table| !table.records.is_empty()).collect()
}

impl<'a> Table<'a> {
    /// Reads one block of cells as a table that runs in this direction.
    pub fn read(grid: &'a Grid, block: Area, direction: Direction) -> Self {
        let layout::Lines { headers, records, totals } = layout::lines(grid, block, direction);
        let fields = direction.lines(block.first).1..direction.lines(block.last).1 + 1;
        let mut table =
            Self { grid, area: block, direction, headers, records: Rc::new([]), totals, columns: Vec::new() };
        table.set_records(records, fields.clone());
        let is_used = |column: &Column| column.name.is_some() || !column.values().all(Value::is_blank);
        table.columns.retain(is_used);
        table
    }

    /// The same cells, read in the other direction.
    pub fn turned(&self) -> Self {
        Self::read(self.grid, self.area, self.direction.turned())
    }

    /// The same table with these lines as records too: a row being typed, say, or one that was taken for a header.
    pub fn with_records(&self, lines: impl IntoIterator<Item = usize>) -> Self {
        let records = self.records.iter().copied().merge(lines.into_iter().sorted()).dedup().collect_vec();
        let first = records.first().copied().unwrap_or(self.headers.end);
        let headers = self.headers.start.min(first)..self.headers.end.min(first);
        let totals = self.totals.iter().copied().filter(|line| records.binary_search(line).is_err()).collect();
        let mut table = Self { headers, totals, records: Rc::new([]), columns: Vec::new(), ..*self };
        table.set_records(records, self.columns.iter().map(|column| column.line));
        table
    }

    /// The same table less the records that hold nothing but errors, which say nothing about any other.
    pub fn without_failed_records(mut self) -> Self {
        let has_failed = |&line: &usize| {
            let mut values = self.columns.iter().map(|column| self.grid.value(self.direction.cell(line, column.line)));
            values.all(|value| matches!(value, Value::Error(_)))
        };
        let records = self.records.iter().copied().filter(|line| !has_failed(line)).collect_vec();
        if (1..self.records.len()).contains(&records.len()) {
            let (area, fields) = (self.area, self.columns.iter().map(|column| column.line).collect_vec());
            self.set_records(records, fields.into_iter());
            self.area = area;
        }
        self
    }

    /// The same table with these lines as fields too: a spacer that the user has coloured, say.
    pub fn with_fields(mut self, lines: impl Iterator<Item = usize>) -> Self {
        let fields = self.columns.iter().map(|column| column.line).merge(lines).dedup().collect_vec();
        if fields.len() > self.columns.len() {
            self.set_records(self.records.to_vec(), fields.into_iter());
        }
        self
    }

    fn set_records(&mut self, records: Vec<usize>, fields: impl Iterator<Item = usize>) {
        self.records = records.into();
        let fields = fields.collect_vec();
        let names = self.names(&fields);
        let column = |(&line, name)| Column::new(self.grid, self.direction, self.records.clone(), line, name);
        self.columns = fields.iter().zip(names).map(column).collect();
        let ends = [self.records.first(), self.records.last(), self.totals.first(), self.totals.last()];
        let lines = ends.into_iter().flatten().copied().chain(self.headers.clone()).minmax().into_option();
        if let (Some((top, bottom)), Some(&left), Some(&right)) = (lines, fields.first(), fields.last()) {
            self.area = Area::new(self.direction.cell(top, left), self.direction.cell(bottom, right));
        }
    }

    /// The lower header line names a field. The upper one, carried over its group, helps where that is not enough.
    fn names(&self, fields: &[usize]) -> Vec<Option<String>> {
        let on = |line: Option<usize>| fields.iter().map(move |&field| self.header_text(line?, field)).collect_vec();
        let mut lines = self.headers.clone().rev();
        let (lower, upper) = (on(lines.next()), on(lines.next()));
        let uses = lower.iter().flatten().counts_with_hasher(FxBuildHasher);
        let mut group = None;
        let name = |(lower, upper): (&Option<String>, &Option<String>)| {
            group = upper.clone().or(group.take());
            match (lower, &group) {
                (Some(name), Some(group)) if uses[name] > 1 || name.starts_with('(') => Some(format!("{group} {name}")),
                _ => lower.clone().or(upper.clone()),
            }
        };
        lower.iter().zip(&upper).map(name).collect()
    }

    fn header_text(&self, line: usize, field: usize) -> Option<String> {
        let cell = self.direction.cell(line, field);
        let value = self.grid.value(cell);
        let date = value.as_number().filter(|_| self.grid.number_format(cell).date);
        let text = date
            .and_then(|serial| self.grid.calendar().date(serial))
            .map_or_else(|| value.to_string(), |d| d.to_string());
        Some(trim(&text.replace(['\n', '\r'], " ")).into_owned()).filter(|text| !text.is_empty())
    }

    /// The blank lines and subtotals between the records.
    pub fn interruptions(&self) -> impl Iterator<Item = usize> + '_ {
        self.records.iter().tuple_windows().flat_map(|(line, next)| line + 1..*next)
    }

    /// Whether there are any.
    pub fn is_interrupted(&self) -> bool {
        self.span().len() > self.records.len()
    }

    /// Whether a line is one of them.
    pub fn interrupts(&self, line: usize) -> bool {
        self.is_interrupted() && self.span().contains(&line) && self.records.binary_search(&line).is_err()
    }

    /// The lines from the first record to the last.
    pub fn span(&self) -> Range<usize> {
        self.records.first().zip(self.records.last()).map_or(0..0, |(first, last)| *first..last + 1)
    }

    /// The index in `columns` of the field that a cell is in.
    pub fn column_of(&self, cell: Cell) -> Option<usize> {
        let line = self.direction.lines(cell).1;
        // Few tables have spacers, so the search is seldom needed.
        let unspaced = line
            .checked_sub(self.columns.first()?.line)
            .filter(|&index| self.columns.get(index).is_some_and(|column| column.line == line));
        unspaced.or_else(|| self.columns.binary_search_by_key(&line, |column| column.line).ok())
    }

    /// The index in `records` of the record whose line a cell is on.
    pub fn record_of(&self, cell: Cell) -> Option<usize> {
        let (line, span) = (self.direction.lines(cell).0, self.span());
        if self.is_interrupted() {
            self.records.binary_search(&line).ok()
        } else {
            span.contains(&line).then(|| line - span.start)
        }
    }
}
