//! Keeps the formulas that we write from reading their own results, however long the way round.

use rustc_hash::FxHashMap;

use super::words::{Word, words};
use crate::{
    formula::references_in,
    sheet::{Area, Cell, Grid, Table},
};

/// Steps after which whatever is still unproven counts as circular.
const BUDGET: usize = 200_000_000;

/// An area of the workbook. Sheet 0 is the grid's own.
type Place = (usize, Area);

struct Formula<'a> {
    sheet: usize,
    /// In its sheet's grid.
    at: Cell,
    text: &'a str,
}

/// An area whose formulas are being followed.
struct Visit {
    place: Place,
    /// The next formula to look at.
    next: usize,
    /// Areas that the last formula reads, and that are still to be followed.
    reads: Vec<Place>,
}

struct Workbook<'a> {
    grids: Vec<&'a Grid>,
    tables: &'a [Table<'a>],
    /// By sheet, column and row on the sheet.
    formulas: Vec<((usize, usize, usize), Formula<'a>)>,
    /// False while an area is being followed, and for good if it leads to a circle.
    is_safe: FxHashMap<Place, bool>,
    work: usize,
}

/// For each new formula, whether it is sure to lead to no circle once all of them are in the grid.
pub fn are_safe(grid: &Grid, tables: &[Table], new: &[(Cell, &str)]) -> Vec<bool> {
    let grids: Vec<&Grid> = [grid].into_iter().chain(grid.other_sheets().iter().map(|other| &other.grid)).collect();
    let live = grids.iter().enumerate().flat_map(|(sheet, grid)| {
        grid.formulas().iter().map(move |live| Formula { sheet, at: live.cell(), text: &live.formula })
    });
    let keyed = live.chain(new.iter().map(|&(at, text)| Formula { sheet: 0, at, text })).map(|formula| {
        let Cell { row, column } = formula.at + grids[formula.sheet].origin();
        ((formula.sheet, column, row), formula)
    });
    let mut formulas: Vec<_> = keyed.collect();
    formulas.sort_by_key(|&(key, _)| key);
    let mut workbook = Workbook { grids, tables, formulas, is_safe: FxHashMap::default(), work: 0 };
    new.iter().map(|&(cell, _)| workbook.follow((0, (cell + grid.origin()).into()))).collect()
}

impl Workbook<'_> {
    /// A depth-first search with a stack of its own, since a running total is as deep as it is long.
    fn follow(&mut self, start: Place) -> bool {
        let mut stack: Vec<Visit> = Vec::new();
        let mut wanted = vec![start];
        loop {
            self.work += 1;
            if let Some(place) = stack.last_mut().map_or(&mut wanted, |visit| &mut visit.reads).pop() {
                match self.is_safe.get(&place) {
                    Some(true) => {}
                    None if self.work < BUDGET => {
                        self.is_safe.insert(place, false);
                        stack.push(Visit { place, next: 0, reads: Vec::new() });
                    }
                    _ => return false,
                }
                continue;
            }
            let Some(visit) = stack.last_mut() else { return true };
            let Some(index) = self.next_formula(visit.place, visit.next) else {
                self.is_safe.insert(visit.place, true);
                stack.pop();
                continue;
            };
            visit.next = index + 1;
            let ((sheet, column, row), formula) = &self.formulas[index];
            let own = (*sheet, Area::from(Cell::new(*row, *column)));
            let reads = if own == visit.place { self.reads(formula) } else { Some(vec![own]) };
            let Some(reads) = reads else { return false };
            visit.reads = reads;
        }
    }

    /// The first formula in an area from this index on.
    fn next_formula(&self, (sheet, area): Place, mut index: usize) -> Option<usize> {
        loop {
            let &(key, _) = self.formulas.get(index).filter(|(key, _)| (key.0, key.1) <= (sheet, area.last.column))?;
            let (on, column, row) = key;
            let skip_to = match () {
                () if (on, column) < (sheet, area.first.column) => (sheet, area.first.column, area.first.row),
                () if row < area.first.row => (sheet, column, area.first.row),
                () if row > area.last.row => (sheet, column + 1, area.first.row),
                () => return Some(index),
            };
            index = self.formulas.partition_point(|&(key, _)| key < skip_to);
        }
    }

    /// None where there is no telling: a defined name, INDIRECT or OFFSET may read anything.
    fn reads(&self, &Formula { sheet, at, text }: &Formula) -> Option<Vec<Place>> {
        let grid = self.grids[sheet];
        let others = self.grids[0].other_sheets();
        // The grid's own name is not known, so any name that is not another's is taken for it.
        let named =
            |name: &str| others.iter().position(|other| other.name.eq_ignore_ascii_case(name)).map_or(0, |n| n + 1);
        let references = references_in(text, grid, at).into_iter();
        let mut places: Vec<Place> =
            references.map(|found| (found.sheet.as_deref().map_or(sheet, named), found.sheet_area(grid, at))).collect();
        let is_name = |word: &str| {
            let is_cell =
                word.trim_end_matches(|c: char| c.is_ascii_digit() || c == '$').trim_start_matches('$').len() <= 3;
            let is_literal = word.parse::<f64>().is_ok() || ["TRUE", "FALSE"].contains(&word);
            !(is_literal || is_cell && (word.ends_with(|c: char| c.is_ascii_digit()) || text.contains(':')))
        };
        for word in words(text) {
            match word {
                Word::Function("INDIRECT" | "OFFSET") => return None,
                Word::Operand(word) if is_name(word) => return None,
                Word::Field(name) => places.extend(self.field(name, text, (sheet == 0).then_some(at))),
                _ => {}
            }
        }
        Some(places)
    }

    /// The cells that `[Price]` or `[@Price]` may name. For a span of columns, that is the table's whole width.
    fn field<'b>(&'b self, name: &'b str, formula: &'b str, at: Option<Cell>) -> impl Iterator<Item = Place> + 'b {
        let origin = self.grids[0].origin();
        self.tables.iter().filter_map(move |table| {
            let column = table.columns.iter().find(|column| column.name.as_deref() == Some(name))?.line;
            let Area { mut first, mut last } = table.area;
            if !formula.contains("]:[") {
                (first.column, last.column) = (column, column);
            }
            if let Some(at) = at.filter(|_| formula.contains('@') && !formula.contains(&format!("[{name}]"))) {
                (first.row, last.row) = (at.row, at.row);
            }
            Some((0, Area::new(first + origin, last + origin)))
        })
    }
}
