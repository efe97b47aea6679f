//! Formulas worked forwards and backwards, and what doubt about their inputs does to the result.

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::{Belief, Board, links::Link, root::root};
use crate::completion::data::Choice;
use crate::constraints::{Claim, Relation};
use crate::formula::{Expr, Function, round, text_to_number};
use crate::sheet::{Cell, Direction, Value};
use crate::sorting::Ordered;

/// Of the estimates that a formula reads, this many stand for all when its interval is worked out.
const MOST_SHAKEN: usize = 12;
/// The chance that a label or a fixed number stands, where an estimate that it reads can change it, and where neither
/// end of the estimate's interval does.
const SHAKEN: f64 = 0.55;
const UNSHAKEN: f64 = 0.85;
/// How many cells on each side stand for a cell's column.
const NEIGHBOURS: usize = 8;

/// A value that a formula gives to a cell.
#[derive(Clone, Debug)]
pub struct Derived {
    pub relation: usize,
    /// The cell is the formula's result, not one of its inputs.
    pub forwards: bool,
    pub choice: Choice,
    /// That the formula is real, and leaves no other value.
    pub probability: f64,
    /// That the chosen values that it rests on are right.
    pub certainty: f64,
    /// Where it rests on estimates.
    pub interval: Option<[f64; 2]>,
}

struct Doubts {
    /// That the exact values are right.
    certainty: f64,
    /// The other cells, with their intervals.
    estimates: Vec<(Cell, [f64; 2])>,
}

impl Derived {
    /// An exact value is worth more than an estimate by as likely a formula.
    fn worth(&self) -> f64 {
        self.probability * self.certainty * if self.interval.is_some() { UNSHAKEN } else { 1.0 }
    }
    pub fn reason(&self, board: &Board) -> String {
        let text = &board.relations[self.relation].text;
        let how = if self.forwards { "follows from" } else { "is worked back from" };
        let doubt = if self.interval.is_some() { ", using an estimate" } else { "" };
        format!("It {how} {text}{doubt}.")
    }
}

impl<'a> Board<'a> {
    /// What formulas give to an open cell from the cells that are known or chosen, likeliest first.
    pub fn derive(&mut self, cell: Cell) -> Vec<Derived> {
        let links = self.links(cell).formulas.iter().copied().filter(|&link| self.is_ready(link, None));
        let links = links.chain(self.ready_readers(cell)).collect_vec();
        let mut found: Vec<Derived> = Vec::new();
        for link in links {
            // One result of a formula is enough to solve it.
            if !self.is_spent() && found.iter().all(|derived| derived.relation != link.relation || derived.forwards) {
                found.extend(self.derive_by(link, cell));
            }
        }
        // A rival that gives what another formula is solved for is that formula rearranged, not the cell's own.
        let is_own = |derived: &&Derived| {
            !derived.forwards && !self.relations[derived.relation].rival && derived.probability >= 0.5
        };
        let solved = found.iter().filter(is_own).map(|derived| derived.choice.key).collect_vec();
        found.retain(|it| !(it.forwards && self.relations[it.relation].rival && solved.contains(&it.choice.key)));
        found.sort_by(|a, b| b.worth().total_cmp(&a.worth()));
        found
    }

    /// Whether a formula reads its own earlier results, as a series does.
    pub fn is_recurrence(&self, relation: usize) -> bool {
        let Relation { area, claim: Claim::Formula { expr, .. }, .. } = &self.relations[relation] else { return false };
        let mut reads =
            expr.references().filter(|it| it.sheet.is_none()).filter_map(|it| it.area(self.grid, area.last));
        reads.any(|read| area.contains(read.last))
    }

    /// The formula that would give a derived value, as it would be typed in the cell.
    pub fn formula(&self, cell: Cell, relation: usize) -> Option<String> {
        let link = self.links(cell).formulas.iter().find(|link| link.relation == relation)?;
        let rounded = link.decimals.map(|decimals| Function::Round.of([link.expr.clone(), i32::from(decimals).into()]));
        Some(rounded.as_ref().unwrap_or(link.expr).formula(self.grid, cell))
    }

    /// Whether all that a formula reads has a value, apart from one cell.
    fn is_ready(&self, link: Link, except: Option<Cell>) -> bool {
        link.reads(self.grid).all(|area| self.open.within(area).all(|open| Some(open) == except))
    }

    /// The formulas for which this cell is all that is missing.
    fn ready_readers(&self, cell: Cell) -> impl Iterator<Item = Link<'a>> + '_ {
        let is_broken = |link: &Link| {
            let exceptions = &self.relations[link.relation].exceptions;
            exceptions.iter().any(|exception| Cell::new(exception.row, exception.column) == link.result)
        };
        let has_result = move |link: &Link| !self.sheet.cell(link.result).is_blank() && !is_broken(link);
        self.links(cell)
            .readers
            .iter()
            .copied()
            .filter(move |link| has_result(link) && self.is_ready(*link, Some(cell)) && !self.omits(*link, cell))
    }

    /// Whether a total already adds up with the cell empty. It was then worked out without the cell, and does not make
    /// it zero, unless it is in the cell's own row and zeros are usual there.
    fn omits(&self, link: Link, cell: Cell) -> bool {
        let chooses = |part: &Expr| matches!(part, Expr::Call(Function::If | Function::Min | Function::Max, _));
        let may_be_zero = || link.result.row == cell.row && self.neighbours(link, cell).contains(&0.0);
        !self.is_spent()
            && self.number(link.result).is_some()
            && !link.expr.walk().any(chooses)
            && self.holds(link)
            && !may_be_zero()
    }

    /// The formulas that a value of this cell can be checked by, likeliest first.
    pub fn checks(&self, cell: Cell) -> Checks<'a> {
        let weigh = |link: Link<'a>| {
            let Doubts { certainty, estimates } = self.doubts(link, cell);
            (link, if estimates.is_empty() { self.trust(link.relation) * certainty } else { 0.0 })
        };
        let weighed = self.ready_readers(cell).filter(|_| !self.is_spent()).map(weigh).filter(|check| check.1 > 0.0);
        Checks(weighed.ordered_by(|a, b| b.1.total_cmp(&a.1)).collect())
    }

    /// The probability of the likeliest restriction, or of these formulas, that a value would break.
    pub fn conflict(&mut self, checks: &Checks, cell: Cell, value: &Value) -> f64 {
        let forbidden = self.forbids(cell, value);
        if checks.0.is_empty() || self.is_spent() {
            return forbidden;
        }
        let broken = self.supposing(cell, value.clone(), |board| checks.0.iter().find(|check| !board.holds(check.0)));
        broken.map_or(forbidden, |check| check.1.max(forbidden))
    }

    /// What is unsure about the chosen cells that a formula takes in, other than this one.
    fn doubts(&self, link: Link, cell: Cell) -> Doubts {
        let chosen = link.reads(self.grid).chain([link.result.into()]).flat_map(|area| self.settled.within(area));
        let (mut doubts, mut counted) = (Doubts { certainty: 1.0, estimates: Vec::new() }, vec![link.relation]);
        for other in chosen.filter(|&other| other != cell).unique_with_hasher(FxBuildHasher) {
            self.doubted.set(self.doubted.get() + 1);
            match self.belief(other) {
                Some(&Belief { interval: Some(ends), .. }) => doubts.estimates.push((other, ends)),
                // Results of one formula stand or fall together, so a long running total loses nothing on its way.
                Some(&Belief { relation: Some(relation), certainty, .. }) if counted.contains(&relation) => {
                    doubts.certainty = doubts.certainty.min(certainty);
                }
                Some(belief) => {
                    doubts.certainty *= belief.probability;
                    counted.extend(belief.relation);
                }
                None => {}
            }
        }
        doubts
    }

    fn supposing<T>(&mut self, cell: Cell, value: Value, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.sheet.cell(cell).clone();
        self.sheet.suppose(cell, value);
        let outcome = work(self);
        self.sheet.suppose(cell, before);
        outcome
    }

    fn derive_by(&mut self, link: Link, cell: Cell) -> Option<Derived> {
        let (choice, share) = self.solve(link, cell)?;
        let (number, mut reaches) = (choice.number(), [0.0_f64; 2]);
        let Doubts { mut certainty, estimates } = self.doubts(link, cell);
        let mut steadiness: f64 = 1.0;
        let stride = estimates.len().div_ceil(MOST_SHAKEN).max(1);
        for (other, ends) in estimates.into_iter().step_by(stride) {
            let shaken = ends.map(|end| self.supposing(other, end.into(), |board| board.solve(link, cell)));
            let shaken =
                shaken.into_iter().flatten().map(|solved| solved.0).filter(|other| *other != choice).collect_vec();
            steadiness = steadiness.min(if shaken.is_empty() { UNSHAKEN } else { SHAKEN });
            // Independent errors add in squares.
            let moves = shaken.iter().map(|other| other.number() - number).filter(|moved| moved.is_finite());
            moves.for_each(|moved| reaches[usize::from(moved > 0.0)] += moved * moved * stride as f64);
        }
        let [below, above] = reaches.map(f64::sqrt);
        let interval = (below + above > 0.0).then_some([number - below, number + above]);
        if interval.is_none() {
            certainty *= steadiness;
        }
        let probability = self.trust(link.relation) * share;
        Some(Derived {
            relation: link.relation,
            forwards: link.result == cell,
            choice,
            probability,
            certainty,
            interval,
        })
    }

    fn number(&self, cell: Cell) -> Option<f64> {
        let value = self.sheet.cell(cell);
        value.as_number().or_else(|| text_to_number(value.as_text()?, self.grid.calendar()))
    }

    /// How far a formula's result is from the number that its cell has.
    fn miss(&self, link: Link) -> Option<f64> {
        Some(self.sheet.value(link.expr, link.result).as_number()? - self.number(link.result)?)
    }

    fn tolerance(&self, link: Link) -> f64 {
        let noise = self.number(link.result).unwrap_or(0.0).abs() * 1e-11 + 1e-12;
        noise + link.decimals.map_or(0.0, |decimals| 0.5 / 10f64.powi(decimals.into()))
    }

    fn holds(&self, link: Link) -> bool {
        let same = || {
            Choice::new(self.sheet.value(link.expr, link.result)) == Choice::new(self.sheet.cell(link.result).clone())
        };
        self.miss(link).map_or_else(same, |miss| miss.abs() <= self.tolerance(link))
    }

    /// The cell's value by a formula, and its share of the values that would do as well.
    fn solve(&mut self, link: Link, cell: Cell) -> Option<(Choice, f64)> {
        if link.result == cell {
            let value = match (self.sheet.value(link.expr, cell), link.decimals) {
                (Value::Number(number), Some(decimals)) => round(number, decimals.into()).into(),
                (value, _) => value,
            };
            return (!value.is_blank() && !matches!(value, Value::Error(_))).then(|| (Choice::new(value), 1.0));
        }
        let holds_with = |board: &mut Self, value: Value| board.supposing(cell, value, |board| board.holds(link));
        let result = self.number(link.result)?;
        let (neighbours, tolerance) = (self.neighbours(link, cell), self.tolerance(link));
        let typical = neighbours.iter().copied().find(|&number| number != 0.0).unwrap_or(1.0);
        let mut starts = [typical, result].into_iter().filter(|&start| start != 0.0);
        let mut miss = |number: f64| self.supposing(cell, number.into(), |board| board.miss(link));
        let number = starts.find_map(|start| root(&mut miss, start, tolerance))?;
        // Rounding may leave several values as precise as the column's, and a count or a rank very many.
        let decimals = (0..6).find(|&d| neighbours.iter().chain([&number]).all(|&n| round(n, d) == n));
        let unit = decimals.map_or(number.abs() * 1e-6, |decimals| 10f64.powi(-decimals));
        let mut fits = |steps: f64| holds_with(self, (number + steps * unit).into());
        let others =
            [1.0, -1.0].map(|side| [1.0, 2.0, 4.0, 16.0].into_iter().take_while(|steps| fits(side * steps)).last());
        let others: f64 = others.into_iter().flatten().sum();
        let is_free = [2.0, -2.0].into_iter().any(|side| holds_with(self, (number + side * typical).into()));
        (!is_free).then(|| (Choice::new(number.into()), 1.0 / (1.0 + others)))
    }

    /// The nearest numbers that play the same part in the formula's other results.
    fn neighbours(&self, link: Link, cell: Cell) -> Vec<f64> {
        let area = self.relations[link.relation].area;
        let across = if area.first == area.last { link.result.row == cell.row } else { area.width() > area.height() };
        let direction = if across { Direction::Across } else { Direction::Down };
        let (at, line) = direction.lines(cell);
        let around = (1..=NEIGHBOURS).flat_map(|distance| [at.checked_sub(distance), Some(at + distance)]).flatten();
        around.filter_map(|at| self.number(direction.cell(at, line))).collect()
    }
}

/// Formulas that read a cell and have a result, each with the probability that it must hold.
#[derive(Default)]
pub struct Checks<'a>(Vec<(Link<'a>, f64)>);
