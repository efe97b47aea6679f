//! The cells that a template tries to explain, and the few among them that it looks at first.

use std::{iter::Rev, ops::Range};

use itertools::Itertools;

use super::{
    cells::{Cells, Class},
    digits, evidence,
    lane::{Lane, Piece},
    verdict::Trial,
};
use crate::formula::{Coordinate, Corner, Evaluator, Expr, Reference};
use crate::sheet::{Area, Cell, Direction, is_total_label};

/// How many cells a template matches before it offers a formula.
pub const PROBES: usize = 3;
/// Templates that need more cells than the probes get at most this many, one for each bit of a mask.
pub const SAMPLE: usize = 64;
/// Among more lines of numbers than this, a short line is a record rather than a formula.
const CROWD: usize = 24;

/// A number for each probe.
pub type Probed = [f64; PROBES];

/// What a line is to its table, from the likeliest to hold a formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// A column of a table.
    Field,
    /// A total, or a line of a statement.
    Summary,
    /// The last record of a list, which may be a total without a label.
    Foot,
    /// One record among many.
    Record,
}

pub struct Target<'a> {
    pub cells: &'a Cells<'a>,
    pub lane: &'a Lane,
    pub class: Class,
    /// The filled positions of the piece, less headers and totals, or a sample of them.
    pub positions: Vec<usize>,
    /// Positions with telling values. A short piece repeats one.
    pub probes: [usize; PROBES],
    pub values: Probed,
    /// The decimals that the piece's numbers are written with.
    pub decimals: u8,
    /// The evidence that a formula would have if it gave every cell.
    pub bits: f64,
    pub role: Role,
    /// Another choice of probes has already been tried.
    pub is_retry: bool,
}

impl<'a> Target<'a> {
    /// One target, and a second with other probes where the piece is long enough to hide a typo.
    pub fn all(cells: &'a Cells<'a>, lane: &'a Lane, piece: &Piece) -> Vec<Self> {
        let filled = piece.positions.iter().copied();
        let is_body = |cell| {
            cells
                .table_along(cell, lane.direction)
                .map_or_else(|| !cells.is_header(cell), |table| table.record_of(cell).is_some())
        };
        let body = filled.clone().filter(|&at| is_body(lane.cell(at))).collect_vec();
        let all = if body.is_empty() { filled.collect() } else { body };
        let count = all.len().min(SAMPLE);
        let positions = (0..count).map(|n| all[n * (all.len() - 1) / (count - 1).max(1)]).collect_vec();
        let bits = evidence::of(cells, lane, &positions, &[]);
        let decimals = written_decimals(positions.iter().filter_map(|&at| cells.number(lane.cell(at))));
        let telling = telling(cells, lane, &positions);
        let starts = [0, if positions.len() >= 7 { telling.len() - PROBES } else { 0 }].into_iter().dedup();
        let target = |start: usize| {
            let probes = std::array::from_fn(|n| telling[(start + n).min(telling.len() - 1)]);
            let values = probes.map(|at| cells.operand(lane.cell(at)));
            let (class, positions, is_retry) = (piece.class, positions.clone(), start > 0);
            let mut target =
                Self { cells, lane, class, positions, probes, values, decimals, bits, role: Role::Field, is_retry };
            target.role = target.judge_role();
            target
        };
        starts.map(target).collect()
    }

    fn judge_role(&self) -> Role {
        let (cells, probe) = (self.cells, self.probe());
        let is_label = self.class == Class::Text && self.direction() == Direction::Across;
        let Some(table) = cells.table_at(probe) else { return if is_label { Role::Record } else { Role::Summary } };
        let holds = |class, line: &usize| self.probes.iter().any(|&at| cells.class(self.at(at, *line)) == class);
        let alike = |line: &usize| holds(self.class, line);
        let before = self.lines_before().take(CROWD).take_while(alike).count();
        let after = self.lines_after().take(CROWD).take_while(alike).count();
        if table.direction == self.direction() && !cells.is_header(probe) {
            return Role::Field;
        }
        let label = cells.label_cell(probe, self.direction());
        let is_total = cells.label(probe, self.direction()).is_some_and(is_total_label) || !cells.is_record(probe);
        // In a statement each row has a name of its own, and its cells are all one kind of thing.
        let is_named = label.is_some_and(|label| {
            let place = self.direction().lines(label).0;
            self.neighbours(3).all(|line| cells.key(self.at(place, line)) != cells.key(label))
        });
        let format = |&at: &usize| cells.grid.number_format(self.lane.cell(at));
        let formats = self.positions.iter().map(format).map(|format| (format.date, format.percent));
        let words =
            (self.first()..=self.last()).take(SAMPLE).filter(|&at| cells.class(self.lane.cell(at)) == Class::Text);
        let is_uniform = formats.clone().map(|format| format.0).all_equal()
            && formats.dedup().count() <= 2 + self.positions.len() / 2
            && words.count() * 4 < self.positions.len();
        match self.class {
            _ if is_label => Role::Record,
            _ if is_total || before + after == 0 => Role::Summary,
            _ if is_uniform && is_named && (before + after < CROWD || after < 2) => Role::Summary,
            _ if after == 0 => Role::Foot,
            _ => Role::Record,
        }
    }

    /// A formula on trial for it.
    pub fn trial<'t>(&'t self, evaluator: &'t Evaluator, expr: &'t Expr) -> Trial<'t> {
        Trial::new(self.cells, evaluator, self.lane, expr, self.class, self.decimals)
    }

    /// Whether it runs the way that its table's records do, so that keys and dates may lie alongside.
    pub fn is_along_records(&self) -> bool {
        self.cells.table_at(self.probe()).is_none_or(|table| table.direction == self.direction())
    }

    /// Whether the line is worth more than a look for a plain total.
    pub fn is_promising(&self) -> bool {
        self.role <= Role::Summary
    }

    pub fn direction(&self) -> Direction {
        self.lane.direction
    }

    pub fn line(&self) -> usize {
        self.lane.line
    }

    /// The first probe's cell.
    pub fn probe(&self) -> Cell {
        self.lane.cell(self.probes[0])
    }

    pub fn first(&self) -> usize {
        self.positions[0]
    }

    pub fn last(&self) -> usize {
        self.positions[self.positions.len() - 1]
    }

    pub fn at(&self, position: usize, line: usize) -> Cell {
        self.direction().cell(position, line)
    }

    /// Nearest first.
    pub fn lines_before(&self) -> Rev<Range<usize>> {
        (0..self.line()).rev()
    }

    pub fn lines_after(&self) -> Range<usize> {
        self.line() + 1..self.cells.extent(self.direction()).1
    }

    /// The other lines within reach, nearest first. Inputs mostly come before their result, so those count as nearer.
    pub fn neighbours(&self, reach: usize) -> impl Iterator<Item = usize> + use<> {
        let own = self.line();
        let distance = move |line: &usize| if *line < own { own - line } else { 2 * (line - own) };
        let (before, after) = (self.lines_before().take(reach), self.lines_after().take(reach));
        before.merge_by(after, move |one, other| distance(one) <= distance(other))
    }

    /// The neighbours that hold this class at some probe.
    pub fn neighbours_of(&self, class: Class, reach: usize) -> impl Iterator<Item = usize> {
        let holds = move |line| self.probes.iter().any(|&at| self.cells.class(self.at(at, line)) == class);
        self.neighbours(reach).filter(move |&line| holds(line))
    }

    /// What arithmetic sees on a line at the probes, or this many positions from them.
    pub fn operands(&self, line: usize, shift: isize) -> Probed {
        self.probes.map(|at| self.operand(at, line, shift))
    }

    /// The same at any position. The record before may lie beyond blank lines and subtotals.
    pub fn operand(&self, position: usize, line: usize, shift: isize) -> f64 {
        let shifted = match shift {
            -1 => self.cells.earlier(self.lane.cell(position), self.direction(), 1),
            _ => position.checked_add_signed(shift),
        };
        shifted.map_or(f64::NAN, |at| self.cells.operand(self.at(at, line)))
    }

    /// How far a result may be from a probe's value, given that the value may be rounded.
    pub fn slack(&self, probe: usize) -> f64 {
        let rounding = if self.decimals < digits::UNROUNDED { digits::unit(self.decimals) * 0.500_001 } else { 1e-10 };
        rounding + digits::noise(self.values[probe])
    }

    /// Whether these are the probes' values, at least after rounding.
    pub fn is_near(&self, values: &Probed) -> bool {
        (0..PROBES).all(|probe| (values[probe] - self.values[probe]).abs() <= self.slack(probe))
    }

    pub fn is_exactly(&self, values: &Probed) -> bool {
        values.iter().zip(self.values).all(|(&computed, stored)| digits::same(computed, stored))
    }

    fn corner(&self, position: Coordinate, line: usize) -> Corner {
        let line = Coordinate::Offset(line as i32 - self.line() as i32);
        match self.direction() {
            Direction::Down => Corner { row: position, column: line },
            Direction::Across => Corner { row: line, column: position },
        }
    }

    /// `B2`: the cell alongside, on another line.
    pub fn beside(&self, line: usize) -> Expr {
        self.shifted(line, 0)
    }

    /// `B1`: a line's cell some positions away.
    pub fn shifted(&self, line: usize, shift: isize) -> Expr {
        Reference { sheet: None, first: self.corner(Coordinate::Offset(shift as i32), line), last: None }.into()
    }

    /// `B2:D2`: the cells alongside, from one line to another.
    pub fn between(&self, one: usize, other: usize) -> Expr {
        let [first, last] = [one.min(other), one.max(other)].map(|line| self.corner(Coordinate::Offset(0), line));
        Reference { sheet: None, first, last: Some(last) }.into()
    }

    /// `B$2:B2`: a line from one position down to the formula's own.
    pub fn so_far(&self, line: usize, start: usize) -> Expr {
        let [first, last] = [Coordinate::Fixed(start as i32), Coordinate::Offset(0)].map(|at| self.corner(at, line));
        Reference { sheet: None, first, last: Some(last) }.into()
    }

    /// The records that the piece lies among, as cells of another line.
    pub fn whole(&self, line: usize) -> Area {
        let table = self.cells.table_along(self.probe(), self.direction());
        let ends = table.and_then(|table| Some((*table.records.first()?, *table.records.last()?)));
        let (first, last) = ends.unwrap_or((self.first(), self.last()));
        Area::new(self.at(first, line), self.at(last, line))
    }
}

/// The most decimals that the numbers have, leaving out one odd cell such as an average at the foot.
pub fn written_decimals(numbers: impl Iterator<Item = f64>) -> u8 {
    let (mut most, mut next, mut count) = (0, 0, 0);
    for places in numbers.map(digits::decimals) {
        (most, next, count) = (most.max(places), next.max(places.min(most)), count + 1);
    }
    if count >= 6 && most == digits::UNROUNDED { next } else { most }
}

/// The positions that best tell a right formula from a wrong one: no zeros, no repeats, no gaps beside them, and
/// not the ends, where a seed or a total may stand.
fn telling(cells: &Cells, lane: &Lane, positions: &[usize]) -> Vec<usize> {
    let lines = cells.extent(lane.direction).1;
    let record = |at| Area::new(lane.direction.cell(at, 0), lane.direction.cell(at, lines - 1));
    let keys = positions.iter().map(|&at| cells.key(lane.cell(at))).collect_vec();
    let flaw = |index: usize| {
        let at = positions[index];
        let flaws = [
            (cells.number(lane.cell(at)) == Some(0.0), 4),
            (keys[..index].contains(&keys[index]), 2),
            (lines <= 256 && cells.has_unknown(record(at)), 8),
            (index == 0, 3),
            (index + 1 == positions.len(), 1),
        ];
        flaws.iter().map(|&(has, weight)| if has { weight } else { 0 }).sum::<u32>()
    };
    let ranked = (0..positions.len()).map(|index| (flaw(index), positions[index])).sorted_unstable().collect_vec();
    let flawless = ranked.iter().take_while(|(flaw, _)| *flaw == 0).count();
    let count = flawless.max(if positions.len() >= 8 { 2 * PROBES } else { PROBES + 1 });
    ranked.into_iter().take(count).map(|(_, at)| at).collect()
}
