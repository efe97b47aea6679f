//! Spots rules that probably do not say what their author meant, from the cells that they read.

mod anchors;
mod blanks;
mod quotes;
mod rows;

use std::cell::RefCell;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    Budget, Repair, Rule, SimplifyRequest,
    rule::{is_writable, map_corners, spell},
};
use crate::{
    formula::{Coordinate, Corner, Evaluator, Expr, Reference},
    sheet::{Area, Cell, Grid, Value},
};

/// How many of a rule's cells show what its references usually hold.
const SAMPLE: usize = 200;
/// The budget's steps for each unit of the evaluator's work.
const CELL_STEPS: usize = 10;
/// How many of its cells are searched for one that a repair would colour differently.
const MOST_COMPARED: usize = 10_000;

/// A better test, and why, as a sentence without its full stop.
type Fix = Option<(Expr, String)>;
type Check<'a> = &'a dyn Fn(&Expr, &Site) -> Fix;

/// At most one offer for each rule, which mends all that was found in it. Also whether the budget ran out.
pub fn offers(request: &SimplifyRequest, rules: &[Rule]) -> (Vec<Repair>, bool) {
    let budget = Budget::for_rules(rules.len() + request.grid.height() / 50);
    let sheet = Sheet::new(request, &budget);
    let strays = rows::strays(rules);
    let offers = rules.iter().zip(strays).enumerate().filter_map(|(index, (rule, stray))| {
        let mut test = Expr::clone(rule.test.as_ref()?);
        let (site, mut reasons) = (Site::new(&sheet, rule)?, Vec::new());
        let stray = |_: &Expr, _: &Site| stray.clone();
        let checks: [Check; 5] = [&stray, &quotes::fix, &anchors::fix, &rows::fix, &blanks::fix];
        for check in checks {
            budget.spend(test.references().count() * site.sample.len()).then_some(())?;
            if let Some((better, reason)) = check(&test, &site) {
                test = better;
                reasons.push(reason);
            }
        }
        let reason = capitalised(&reasons.join("; also, "))?;
        is_writable(&test).then(|| Repair { rule: index, formula: spell(&test, rule.anchor), reason })
    });
    (offers.collect(), budget.was_short())
}

fn capitalised(reason: &str) -> Option<String> {
    let mut symbols = reason.chars();
    Some(format!("{}{}.", symbols.next()?.to_ascii_uppercase(), symbols.as_str()))
}

/// The request's cells, addressed from the sheet's A1 as rules are.
struct Sheet<'a> {
    grid: &'a Grid,
    evaluator: Evaluator<'a>,
    budget: &'a Budget,
    /// Whether a column has a number, for those that were asked about.
    numeric: RefCell<FxHashMap<usize, bool>>,
}

impl<'a> Sheet<'a> {
    fn new(request: &'a SimplifyRequest, budget: &'a Budget) -> Self {
        let evaluator =
            Evaluator::new(&request.grid).with_today(request.today).with_limit((budget.left() / CELL_STEPS) as u64);
        Self { grid: &request.grid, evaluator, budget, numeric: RefCell::default() }
    }

    fn index(&self, cell: Cell) -> Option<Cell> {
        let origin = self.grid.origin();
        Some(Cell::new(cell.row.checked_sub(origin.row)?, cell.column.checked_sub(origin.column)?))
    }

    fn value(&self, cell: Cell) -> &'a Value {
        self.index(cell).map_or(&Value::Empty, |cell| self.grid.value(cell))
    }

    fn has_numbers(&self, column: usize) -> bool {
        let rows = self.grid.origin().row..self.grid.origin().row + self.grid.height();
        *self
            .numeric
            .borrow_mut()
            .entry(column)
            .or_insert_with(|| rows.into_iter().any(|row| self.value(Cell::new(row, column)).as_number().is_some()))
    }

    /// A test for the evaluator, whose fixed references count from the grid's origin.
    fn local(&self, test: &Expr) -> Expr {
        let from = |coordinate, origin: usize| match coordinate {
            Coordinate::Fixed(index) => Coordinate::Fixed(index - origin as i32),
            offset => offset,
        };
        test.map_references(&mut |reference| {
            let origin = self.grid.sheet(reference.sheet.as_deref()).map_or(self.grid, |(_, grid)| grid).origin();
            map_corners(&reference.clone().into(), |Corner { row, column }| Corner {
                row: from(row, origin.row),
                column: from(column, origin.column),
            })
        })
    }

    fn holds(&self, local: &Expr, cell: Cell) -> bool {
        let before = self.evaluator.work();
        let holds = !self.budget.is_spent() && self.index(cell).is_some_and(|cell| self.evaluator.holds(local, cell));
        self.budget
            .spend(usize::try_from(self.evaluator.work() - before).unwrap_or(usize::MAX).saturating_mul(CELL_STEPS));
        holds
    }
}

/// Where a rule applies.
struct Site<'a> {
    sheet: &'a Sheet<'a>,
    anchor: Cell,
    /// Its areas, as far as one row past the grid.
    areas: Vec<Area>,
    /// The smallest area that holds its cells within the grid.
    used: Area,
    /// Its first cells within the grid.
    sample: Vec<Cell>,
}

impl<'a> Site<'a> {
    /// None for a rule that lies outside the grid, where there is no evidence.
    fn new(sheet: &'a Sheet<'a>, rule: &Rule) -> Option<Self> {
        let (grid, origin) = (sheet.grid, sheet.grid.origin());
        let end = Cell::new(grid.height().checked_sub(1)?, grid.width().checked_sub(1)?) + origin;
        let cut = |area: Area, end: Cell| area.intersection(Area::new(origin, end));
        let areas = rule.region.areas().into_iter().filter_map(|area| cut(area, end + Cell::new(1, 0))).collect_vec();
        let sample = areas.iter().filter_map(|area| cut(*area, end)).flat_map(Area::cells).take(SAMPLE).collect();
        Some(Self { sheet, anchor: rule.anchor, used: cut(rule.region.bounds(), end)?, areas, sample })
    }

    /// The cell that a reference to one cell of this sheet reads from `at`.
    fn target(&self, reference: &Reference, at: Cell) -> Option<Cell> {
        (reference.sheet.is_none() && reference.last.is_none())
            .then(|| reference.sheet_area(&Grid::default(), at).first)
    }

    /// What a reference reads from each cell of the sample.
    fn values(&self, reference: &Reference) -> impl Iterator<Item = &'a Value> + Clone {
        self.sample.iter().filter_map(|&at| self.target(reference, at)).map(|cell| self.sheet.value(cell))
    }

    /// The share of the sample from which a reference reads something.
    fn filled(&self, reference: &Reference) -> f64 {
        self.values(reference).filter(|value| !value.is_blank()).count() as f64 / self.sample.len().max(1) as f64
    }

    /// Whether the two tests colour any of the first cells differently.
    fn tells_apart(&self, one: &Expr, other: &Expr) -> bool {
        let (sheet, one, other) = (self.sheet, self.sheet.local(one), self.sheet.local(other));
        let mut cells = self.areas.iter().flat_map(|area| area.cells()).take(MOST_COMPARED);
        let is_used = |cell| self.used.contains(cell);
        cells.any(|cell| is_used(cell) && sheet.holds(&one, cell) != sheet.holds(&other, cell))
            && !sheet.budget.is_spent()
    }

    fn address(&self, reference: &Reference) -> String {
        reference.address(&Grid::default(), self.anchor)
    }
}
