//! Holds a formula's result against one cell.

use smallvec::SmallVec;

use super::{
    cells::{Cells, Class, Key},
    digits,
    lane::Lane,
    seam,
};
use crate::formula::{Coordinate, Evaluator, Expr, Function, Operator, round};
use crate::sheet::{Area, Cell, Direction, Grid, Value, fold};

/// How closely a result matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Match {
    Exact,
    /// Text that differs in case or in spaces.
    Loose,
    /// The cell holds ROUND of the result.
    Rounded,
    /// The result lies half way, and the cell holds it rounded the other way than ROUND would.
    Tie,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Agrees(Match),
    /// The formula must read past the interruption before it. It then agrees, or is open.
    Bridged(Option<Match>),
    /// A subtotal between records, which the formula passes over.
    Pause,
    /// The cell may be a typo.
    Differs,
    /// It differs, for a reason in plain sight: an error, or an input that is missing.
    Excused,
    /// A total of rounded parts that is out in its last place.
    Rounding,
    /// A header, a total or the like, which the formula was never meant for.
    Barrier,
    /// The cell or one of its inputs is unknown.
    Open,
    Blank,
    /// The cell is blank, and the formula gives empty text.
    Quiet,
}

impl Verdict {
    pub fn agrees(self) -> bool {
        self.closeness().is_some()
    }

    pub fn closeness(self) -> Option<Match> {
        if let Self::Agrees(how) | Self::Bridged(Some(how)) = self { Some(how) } else { None }
    }
}

/// A formula on trial along one lane.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub cells: &'a Cells<'a>,
    pub evaluator: &'a Evaluator<'a>,
    pub lane: &'a Lane,
    pub expr: &'a Expr,
    pub class: Class,
    /// The decimals that the lane's numbers are written with.
    pub decimals: u8,
    /// How many positions before its own it reads.
    pub looks_back: usize,
    /// One of its references crosses the lane.
    may_read_itself: bool,
}

impl<'a> Trial<'a> {
    pub fn new(
        cells: &'a Cells,
        evaluator: &'a Evaluator,
        lane: &'a Lane,
        expr: &'a Expr,
        class: Class,
        decimals: u8,
    ) -> Self {
        let corners = expr.references().flat_map(|reference| reference.corners());
        let positions =
            corners.map(|corner| if lane.direction == Direction::Down { corner.row } else { corner.column });
        let back =
            |position| if let Coordinate::Offset(distance @ ..0) = position { distance.unsigned_abs() } else { 0 };
        let looks_back = positions.map(back).max().unwrap_or(0) as usize;
        let whole = lane.area(lane.band.start, lane.band.end - 1);
        let crosses =
            |area: &Area| (lane.direction.lines(area.first).1..=lane.direction.lines(area.last).1).contains(&lane.line);
        let may_read_itself = areas_read(cells.grid, expr, whole.last).iter().any(crosses);
        Self { cells, evaluator, lane, expr, class, decimals, looks_back, may_read_itself }
    }

    /// What the formula gives at a position. None where it would read before the grid's start.
    pub fn result(&self, position: usize) -> Option<Value> {
        (position >= self.looks_back).then(|| self.evaluator.value(self.expr, self.lane.cell(position)))
    }

    pub fn verdict(&self, position: usize) -> Verdict {
        let (cells, cell) = (self.cells, self.lane.cell(position));
        let class = cells.class(cell);
        if position < self.looks_back || (self.may_read_itself && self.reads(cell, |area| area.contains(cell))) {
            return Verdict::Barrier;
        }
        match class {
            Class::Unknown if self.is_out_of_place(cell) && !self.adds_up() => self.barrier(cell),
            Class::Unknown => self.at_seam(position).unwrap_or(Verdict::Open),
            Class::Blank if self.is_quiet(cell) => Verdict::Quiet,
            Class::Blank => Verdict::Blank,
            Class::Text if self.is_heading(cell) || (self.class != class && !self.spells_out_text()) => {
                self.barrier(cell)
            }
            _ => {
                let result = self.evaluator.value(self.expr, cell);
                self.compare(&result, cell).map_or_else(|| self.explain(&result, cell, class), Verdict::Agrees)
            }
        }
    }

    /// Whether the formula gives this cell, without asking why not.
    pub fn gives(&self, position: usize) -> bool {
        let cell = self.lane.cell(position);
        let is_given = |result: Value| self.compare(&result, cell).is_some();
        self.result(position).is_some_and(is_given)
            || self.bridged(position).is_some_and(|expr| is_given(self.evaluator.value(&expr, cell)))
    }

    /// The formula for a position from which it would read an interruption in place of a record.
    fn bridged(&self, position: usize) -> Option<Expr> {
        (self.looks_back > 0).then(|| seam::bridged(self.cells, self.lane, self.expr, position)).flatten()
    }

    /// The verdict at such a position. A formula may also start afresh there, as a running total does in each group.
    fn at_seam(&self, position: usize) -> Option<Verdict> {
        let (cells, cell, expr) = (self.cells, self.lane.cell(position), self.bridged(position)?);
        let is_open =
            areas_read(cells.grid, &expr, cell).into_iter().chain([cell.into()]).any(|area| cells.has_unknown(area));
        Some(match self.compare(&self.evaluator.value(&expr, cell), cell) {
            _ if is_open && cells.is_total(self.lane.cell(position - 1), self.lane.direction) => Verdict::Pause,
            None if !is_open => Verdict::Barrier,
            closeness => Verdict::Bridged(closeness),
        })
    }

    fn barrier(&self, cell: Cell) -> Verdict {
        if self.cells.is_interruption(cell, self.lane.direction) { Verdict::Pause } else { Verdict::Barrier }
    }

    /// Whether a cell and the formula's result there are near enough in size to be meant as the same thing.
    pub fn is_of_a_kind(&self, position: usize) -> bool {
        let numbers = self
            .result(position)
            .and_then(|result| result.as_number())
            .zip(self.cells.number(self.lane.cell(position)));
        numbers.is_none_or(|(result, stored)| {
            result.abs().max(stored.abs()) <= 200.0 * result.abs().min(stored.abs()).max(1.0)
        })
    }

    fn compare(&self, result: &Value, cell: Cell) -> Option<Match> {
        match (result, self.cells.value(cell)) {
            (Value::Number(result), _) => self.compare_numbers(*result, self.cells.number(cell)?, cell),
            (Value::Text(result), Value::Text(stored)) if result != stored => {
                (fold(result) == fold(stored)).then_some(Match::Loose)
            }
            (Value::Text(_), Value::Number(_)) => (Key::of(result) == self.cells.key(cell)).then_some(Match::Loose),
            (result, stored) => (result == stored).then_some(Match::Exact),
        }
    }

    fn compare_numbers(&self, result: f64, stored: f64, cell: Cell) -> Option<Match> {
        if digits::same(result, stored) {
            return Some(Match::Exact);
        }
        let places = self.decimals;
        if places >= digits::UNROUNDED || (result - stored).abs() > digits::unit(places) * 0.500_000_05 {
            return None;
        }
        if digits::same(round(result, places.into()), stored) {
            return Some(Match::Rounded);
        }
        // Whole numbers with no format claim to be exact.
        let shown = self.cells.grid.number_format(cell).decimals;
        (shown.map_or(places > 0, |shown| shown <= places) && digits::decimals(stored) <= places).then_some(Match::Tie)
    }

    fn explain(&self, result: &Value, cell: Cell, class: Class) -> Verdict {
        let cells = self.cells;
        let inputs = || {
            let singles = self.expr.references().filter(|reference| reference.sheet.is_none() && !reference.is_fixed());
            singles.filter_map(|reference| reference.area(cells.grid, cell))
        };
        let is_blank = |area: Area| area.cells().take(64).all(|cell| cells.class(cell) == Class::Blank);
        if self.is_out_of_place(cell) || cells.is_interruption(cell, self.lane.direction) {
            self.barrier(cell)
        } else if let Some(verdict) = self.at_seam(self.lane.direction.lines(cell).0) {
            verdict
        } else if self.reads(cell, |area| cells.has_unknown(area) && !self.runs_alongside(area, cell)) {
            Verdict::Open
        } else if inputs().all(is_blank) || (class != self.class && class != Class::Error) {
            Verdict::Barrier
        } else if self.is_rounding(result, cell) {
            Verdict::Rounding
        } else if class == Class::Error || matches!(result, Value::Error(_)) || inputs().any(is_blank) {
            Verdict::Excused
        } else {
            Verdict::Differs
        }
    }

    /// One unknown in a whole column that every cell reads must not excuse them all.
    fn runs_alongside(&self, area: Area, cell: Cell) -> bool {
        let [first, last, own] = [area.first, area.last, cell].map(|cell| self.lane.direction.lines(cell).0);
        first < last
            && (first..=last).contains(&own)
            && !matches!(self.expr, Expr::Call(Function::Sum, _) | Expr::Named { .. })
    }

    fn is_rounding(&self, result: &Value, cell: Cell) -> bool {
        let unit = digits::unit(self.decimals);
        let numbers = result.as_number().zip(self.cells.number(cell));
        self.adds_up()
            && numbers
                .is_some_and(|(result, stored)| (result - stored).abs() <= 2.01 * unit && stored.abs() > 100.0 * unit)
    }

    fn is_heading(&self, cell: Cell) -> bool {
        self.cells.table_along(cell, self.lane.direction).is_some() && self.cells.is_header(cell)
    }

    pub fn is_out_of_place(&self, cell: Cell) -> bool {
        self.is_heading(cell) || self.cells.is_total(cell, self.lane.direction)
    }

    fn spells_out_text(&self) -> bool {
        self.expr.walk().any(|part| matches!(part, Expr::Literal(Value::Text(_)) | Expr::Named { .. }))
    }

    /// A sum of cells also holds for their totals.
    fn adds_up(&self) -> bool {
        self.expr.walk().all(|part| {
            matches!(part, Expr::Call(Function::Sum, _) | Expr::Binary(Operator::Add | Operator::Subtract, ..))
                || matches!(part, Expr::Reference(reference) if !reference.is_fixed())
        })
    }

    fn is_quiet(&self, cell: Cell) -> bool {
        matches!(self.expr, Expr::Call(..))
            && self.expr.walk().any(|part| matches!(part, Expr::Literal(value) if value.is_blank()))
            && self.cells.is_record(cell)
            && self.evaluator.value(self.expr, cell).is_blank()
    }

    pub fn reads(&self, cell: Cell, test: impl Fn(Area) -> bool) -> bool {
        areas_read(self.cells.grid, self.expr, cell).into_iter().any(test)
    }
}

/// The areas of its own sheet whose values a formula reads from this cell.
pub fn areas_read(grid: &Grid, expr: &Expr, at: Cell) -> SmallVec<[Area; 4]> {
    fn gather(grid: &Grid, expr: &Expr, at: Cell, areas: &mut SmallVec<[Area; 4]>) {
        match expr {
            Expr::Reference(reference) if reference.sheet.is_none() => areas.extend(reference.area(grid, at)),
            Expr::Call(Function::Row | Function::Rows | Function::Column | Function::Columns, _) => {}
            _ => expr.children().for_each(|child| gather(grid, child, at, areas)),
        }
    }
    let mut areas = SmallVec::new();
    gather(grid, expr, at, &mut areas);
    areas
}
