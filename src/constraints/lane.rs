//! Cuts a sheet into the stretches of rows and columns that one formula might be filled over.

use std::{ops::Range, rc::Rc};

use itertools::Itertools;

use super::cells::{Cells, Class};
use crate::sheet::{Area, Cell, Direction};

/// A band grows to this many positions before the next table starts a new one.
const BAND: usize = 100;
/// Longer bands are searched on a sample.
const SHORT: usize = 280;
/// Positions sampled at each end of a long band, and again through its middle.
const SAMPLE: usize = 24;
/// A run this long may have a formula of its own.
const RUN: usize = 4;

/// A stretch of one column, or of one row. A position is a row where it runs down, and a column where it runs across.
#[derive(Clone, Debug)]
pub struct Lane {
    pub direction: Direction,
    pub line: usize,
    pub band: Range<usize>,
    /// The positions that the search looks at.
    pub sample: Rc<[usize]>,
}

/// Filled cells of one class that lie together on a lane.
#[derive(Clone, Debug)]
pub struct Piece {
    pub class: Class,
    pub positions: Vec<usize>,
}

impl Lane {
    pub fn cell(&self, position: usize) -> Cell {
        self.direction.cell(position, self.line)
    }

    pub fn area(&self, first: usize, last: usize) -> Area {
        Area::new(self.cell(first), self.cell(last))
    }

    pub fn is_sampled(&self) -> bool {
        self.sample.len() < self.band.len()
    }

    /// Its pieces. Headers part them, and so do blanks between long runs in different tables.
    pub fn pieces(&self, cells: &Cells) -> Vec<Piece> {
        let classes = self.sample.iter().map(|&position| (position, cells.class(self.cell(position)))).collect_vec();
        let mut pieces = Vec::new();
        for class in [Class::Number, Class::Text] {
            let other = if class == Class::Number { Class::Text } else { Class::Number };
            let is_stray = |position| {
                cells.column_at(self.cell(position)).is_some_and(|column| {
                    column.kind.is_numeric() == (class == Class::Number) && cells.is_record(self.cell(position))
                })
            };
            for section in classes.split(|&(position, found)| found == other && !is_stray(position)) {
                let runs = section.split(|&(_, found)| found == Class::Blank && !self.is_sampled());
                let of_class =
                    |run: &[(usize, Class)]| run.iter().filter(|at| at.1 == class).map(|at| at.0).collect_vec();
                let merged = runs.map(of_class).filter(|run| !run.is_empty()).coalesce(|mut run, next| {
                    let table = |at: &usize| cells.table_along(self.cell(*at), self.direction).map(std::ptr::from_ref);
                    let is_same_table =
                        run.last().and_then(table).is_some_and(|one| next.first().and_then(table) == Some(one));
                    if run.len() >= RUN && next.len() >= RUN && !is_same_table {
                        return Err((run, next));
                    }
                    run.extend(next);
                    Ok(run)
                });
                pieces.extend(merged.map(|positions| Piece { class, positions }));
            }
        }
        pieces
    }
}

/// The lanes that run in one direction, band by band and line by line.
pub fn lanes(cells: &Cells, direction: Direction) -> Vec<Lane> {
    let lines = lines(cells, direction);
    let lanes_of = |band: Range<usize>| {
        let sample: Rc<[usize]> = sample(cells, direction, &band).into();
        lines.iter().map(move |&line| Lane { direction, line, band: band.clone(), sample: sample.clone() })
    };
    bands(cells, direction).into_iter().flat_map(lanes_of).collect()
}

/// Every line, less the records in the depths of a long table: no formula runs along one of those.
fn lines(cells: &Cells, direction: Direction) -> Vec<usize> {
    let mut wanted = vec![true; cells.extent(direction).1];
    for table in cells.tables.iter().filter(|table| table.direction != direction && table.records.len() > SHORT) {
        table.records[RUN..table.records.len() - RUN].iter().for_each(|&line| wanted[line] = false);
    }
    for table in cells.tables.iter().filter(|table| table.records.len() <= SAMPLE) {
        wanted[direction.lines(table.area.first).1..=direction.lines(table.area.last).1].fill(true);
    }
    wanted.into_iter().positions(|wanted| wanted).collect()
}

/// Bands part only between tables, so a sheet of many tables costs no more than the sum of them.
fn bands(cells: &Cells, direction: Direction) -> Vec<Range<usize>> {
    let length = cells.extent(direction).0;
    let (mut starts, mut reached) = (vec![0], 0);
    let ends = |area: Area| (direction.lines(area.first).0, direction.lines(area.last).0);
    for (first, last) in cells.tables.iter().map(|table| ends(table.area)).sorted() {
        if length > SHORT && first > reached && starts.last().is_some_and(|start| first - start >= BAND) {
            starts.push(first);
        }
        reached = reached.max(last);
    }
    starts.into_iter().chain([length]).tuple_windows().map(|(start, end)| start..end).collect()
}

fn sample(cells: &Cells, direction: Direction, band: &Range<usize>) -> Vec<usize> {
    if band.len() <= SHORT {
        return band.clone().collect();
    }
    // An odd stride keeps clear of the rhythm of regular subtotals.
    let spread = band.clone().step_by((band.len() / SAMPLE) | 1);
    let edges = cells.tables.iter().flat_map(|table| {
        let (first, last) = (direction.lines(table.area.first).0, direction.lines(table.area.last).0);
        (first..=last).take(SAMPLE).chain((first..=last).rev().take(SAMPLE / 2))
    });
    let edges = edges.filter(|position| band.contains(position)).take(SHORT);
    spread.chain(edges).chain([band.end - 1]).sorted_unstable().dedup().collect()
}
