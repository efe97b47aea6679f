//! Runs the templates over every lane, and keeps the formulas that stand up to the evaluator.

use std::cell::Cell as Counter;

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{
    cells::{Cells, Class},
    digits,
    direction::awkwardness,
    evidence,
    fit::{Fit, fits},
    lane::{Lane, lanes},
    repair,
    target::Target,
    templates::{self, Lists, Numbers},
    verdict::{Match, Trial, Verdict},
};
use crate::formula::{Evaluator, Expr, Function};
use crate::sheet::{Area, Cell, Direction};

/// The work that any sheet may take, in steps of about ten nanoseconds.
const BUDGET: u64 = 12_000_000;
/// What each cell and each table of the sheet adds to that.
const BUDGET_PER_CELL: u64 = 12;
const BUDGET_PER_TABLE: u64 = 100_000;
/// Steps in one operation of the evaluator.
const EVALUATOR_STEP: u64 = 4;
/// The bits that it takes to say that a result is rounded.
const ROUNDING_COST: f64 = 4.0;
/// People seldom fill arithmetic over just two cells.
const BREVITY_COST: f64 = 6.0;
/// The bits that it takes to say which cells a formula is for.
const PLACE_COST: f64 = 3.0;
/// A formula that passes its cost by this much ends the search for its cells.
const CONVINCING: f64 = 10.0;

/// Probes with fewer bits than this are often hit by chance, so this many of the cells after them are tried next.
const TELLING_PROBES: f64 = 20.0;
const SECOND_LOOK: usize = 8;

/// A formula that holds over a stretch of a lane.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub kind: &'static str,
    pub lane: Lane,
    pub class: Class,
    pub expr: Expr,
    /// The decimals that its cells are written with.
    pub decimals: u8,
    pub fit: Fit,
    /// The bits that it takes to state.
    pub cost: f64,
    /// Bits against an author having written it this way round.
    pub awkwardness: f64,
    /// Evidence from other stretches of the lane that have the same formula.
    pub borrowed: f64,
}

impl Candidate {
    /// Decides between formulas for the same cells.
    pub fn score(&self) -> f64 {
        self.net_bits() - self.awkwardness - self.fit.looseness
    }

    fn net_bits(&self) -> f64 {
        self.fit.bits + self.borrowed - self.cost
    }

    /// The bits by which it beats chance.
    pub fn margin(&self) -> f64 {
        self.net_bits() - self.awkwardness / 2.0 - PLACE_COST
    }

    /// That it is no accident.
    pub fn certainty(&self) -> f64 {
        evidence::chance(self.margin()) * (self.fit.share + 0.25).min(1.0)
    }

    pub fn trial<'a>(&'a self, cells: &'a Cells<'a>, evaluator: &'a Evaluator<'a>) -> Trial<'a> {
        Trial::new(cells, evaluator, &self.lane, &self.expr, self.class, self.decimals)
    }
}

pub struct Search<'a> {
    pub cells: &'a Cells<'a>,
    pub evaluator: &'a Evaluator<'a>,
    pub lists: &'a Lists<'a>,
    pub numbers: &'a Numbers<'a>,
    pub found: Vec<Candidate>,
    /// For each line, the convincing candidates among `found`.
    convincing: FxHashMap<(Direction, usize), Vec<usize>>,
    /// The formulas already fitted to the current lane.
    tried: Vec<Expr>,
    /// Where the current lane's candidates start in `found`.
    lane_start: usize,
    work: Counter<u64>,
    budget: u64,
}

impl<'a> Search<'a> {
    pub fn new(cells: &'a Cells, evaluator: &'a Evaluator, lists: &'a Lists<'a>, numbers: &'a Numbers<'a>) -> Self {
        let size = cells.grid.height() as u64 * cells.grid.width() as u64;
        let budget = BUDGET + BUDGET_PER_CELL * size + (BUDGET_PER_TABLE * cells.tables.len() as u64).min(2000 * size);
        let (found, convincing, tried, lane_start, work) = Default::default();
        Self { cells, evaluator, lists, numbers, found, convincing, tried, lane_start, work, budget }
    }

    /// Says whether it got through every lane.
    pub fn run(&mut self) -> bool {
        for direction in [Direction::Down, Direction::Across] {
            for lane in lanes(self.cells, direction) {
                self.tried.clear();
                self.lane_start = self.found.len();
                self.spend(lane.sample.len());
                let cells = self.cells;
                for piece in lane
                    .pieces(cells)
                    .into_iter()
                    .filter(|piece| !piece.positions.iter().all(|&at| cells.is_far(lane.cell(at))))
                {
                    if self.is_spent() {
                        return false;
                    }
                    for target in Target::all(self.cells, &lane, &piece) {
                        self.spend(200 + 20 * target.positions.len());
                        templates::propose(self, &target);
                    }
                }
            }
        }
        true
    }

    pub fn spend(&self, steps: usize) {
        self.work.set(self.work.get() + steps as u64);
    }

    pub fn is_spent(&self) -> bool {
        self.work.get() + self.evaluator.work() * EVALUATOR_STEP > self.budget
    }

    /// The convincing formula that gives a cell along a line in this direction.
    pub fn result_at(&self, direction: Direction, cell: Cell) -> Option<&Candidate> {
        let (position, line) = direction.lines(cell);
        let candidates = self.convincing.get(&(direction, line))?.iter().rev().map(|&index| &self.found[index]);
        candidates.into_iter().find(|found| found.fit.covers(position))
    }

    /// The convincing formulas that give nearly all of the target.
    fn explanations(&self, target: &Target) -> impl Iterator<Item = &Candidate> {
        self.found[self.lane_start..].iter().filter(|found| {
            let is_given = |position: &usize| found.fit.support.binary_search(position).is_ok();
            found.fit.first <= target.last()
                && target.first() <= found.fit.last
                && found.margin() >= CONVINCING.min(target.bits / 2.0)
                && target.positions.iter().filter(|at| is_given(at)).count() * 6 >= target.positions.len() * 5 - 4
        })
    }

    /// Whether the target has a formula that nothing costlier could replace.
    pub fn is_settled(&self, target: &Target) -> bool {
        self.is_spent()
            || self.explanations(target).any(|found| found.awkwardness < 2.0 && found.fit.closeness != Match::Loose)
    }

    /// Whether the target has any formula, if only the rearrangement of another line's.
    pub fn is_explained(&self, target: &Target) -> bool {
        self.explanations(target).next().is_some()
    }

    /// Whether the target has a formula with no exceptions.
    pub fn is_flawless(&self, target: &Target) -> bool {
        self.is_spent()
            || self.explanations(target).any(|found| found.fit.exceptions.is_empty() && found.fit.share == 1.0)
    }

    /// Whether a formula of this cost could still be worth finding.
    pub fn wants(&self, target: &Target, cost: f64) -> bool {
        target.bits + 2.0 > cost && !self.is_settled(target)
    }

    /// Keeps the formula wherever it holds, if it gives every probe.
    pub fn offer(&mut self, target: &Target, kind: &'static str, expr: Expr, cost: f64) {
        self.offer_at(target, &target.probes, kind, expr, cost);
    }

    /// Keeps the formula wherever it holds, if it gives these positions.
    pub fn offer_at(&mut self, target: &Target, probes: &[usize], kind: &'static str, expr: Expr, cost: f64) {
        self.spend(20);
        if self.is_spent() || self.tried.contains(&expr) {
            return;
        }
        let (cells, evaluator, lane, class, decimals) =
            (self.cells, self.evaluator, target.lane, target.class, target.decimals);
        let plain = Trial::new(cells, evaluator, lane, &expr, class, decimals);
        let gives = |trial: &Trial| probes.iter().dedup().all(|&position| trial.gives(position));
        // Finding a column's mess means reading all of it, so most wrong formulas are turned away first.
        let may_be_untidy = |area: Area| area.first != area.last || cells.value(area.first).as_text().is_some();
        let is_given = gives(&plain);
        if !is_given
            && !probes.iter().any(|&at| plain.reads(lane.cell(at), may_be_untidy))
            && expr.references().all(|reference| reference.sheet.is_none())
        {
            return;
        }
        let coping = super::untidy::cope(self.lists, target, &expr);
        let coping = coping.as_ref().map(|expr| Trial::new(cells, evaluator, lane, expr, class, decimals));
        let Some(trial) = coping.filter(gives).or(is_given.then_some(plain)) else { return };
        if is_fluke(&trial, target, probes[0]) {
            return;
        }
        self.tried.push(expr.clone());
        self.spend(lane.sample.len() * 10);
        let guarded = repair::guarded(&trial, target);
        let trial = guarded.as_ref().map_or(trial, |expr| Trial::new(cells, evaluator, lane, expr, class, decimals));
        let fits = fits(&trial, lane.sample.iter().copied(), |_| false);
        let fits =
            fits.into_iter().filter(|fit| fit.share >= 0.5 || (fit.bits >= 40.0 && fit.share >= 0.25)).collect_vec();
        let total: f64 = fits.iter().map(|fit| fit.bits.max(0.0)).sum();
        let awkwardness =
            awkwardness(target, kind, &expr, matches!(plain.verdict(probes[0]), Verdict::Agrees(Match::Exact)));
        let mended = fits.iter().find_map(|fit| repair::with_rare_term(&trial, target, fit));
        for fit in fits {
            let is_rounded = fit.closeness >= Match::Rounded;
            // Some rounded formula or other turns any few values into any few others.
            if is_rounded
                && fit.support.len() > 8
                && fit
                    .support
                    .iter()
                    .map(|&at| cells.key(lane.cell(at)))
                    .unique_with_hasher(FxBuildHasher)
                    .nth(4)
                    .is_none()
                && !matches!(expr, Expr::Call(..))
            {
                continue;
            }
            let is_brief = fit.support.len() < 3 && matches!(expr, Expr::Binary(..)) && kind != "sum";
            let cost = cost + if is_rounded { ROUNDING_COST } else { 0.0 } + if is_brief { BREVITY_COST } else { 0.0 };
            let borrowed =
                if fit.share == 1.0 { (total - fit.bits - cost).clamp(0.0, cost + 2.0 * PLACE_COST) } else { 0.0 };
            // A long fraction was cut short by an export, not by its author.
            let expr = match fit.closeness {
                Match::Rounded if decimals < 6 => Function::Round.of([trial.expr.clone(), i32::from(decimals).into()]),
                _ => trial.expr.clone(),
            };
            self.keep(Candidate { kind, lane: lane.clone(), class, expr, decimals, fit, cost, awkwardness, borrowed });
        }
        if let Some(mended) = mended.filter(|mended| mended.walk().count() < 32) {
            self.offer_at(target, probes, "arithmetic", mended, cost + 3.0);
        }
    }

    fn keep(&mut self, candidate: Candidate) {
        if candidate.margin() >= CONVINCING && candidate.awkwardness < 2.0 {
            let line = (candidate.lane.direction, candidate.lane.line);
            self.convincing.entry(line).or_default().push(self.found.len());
        }
        if candidate.margin() > -5.0 {
            self.found.push(candidate);
        }
    }
}

/// Whether a formula that gives a few small numbers of a long line fails most of the cells that follow them.
fn is_fluke(trial: &Trial, target: &Target, probe: usize) -> bool {
    let is_weak = target.class == Class::Number && target.values.map(digits::bits).iter().sum::<f64>() < TELLING_PROBES;
    if !is_weak || target.positions.len() < 2 * SECOND_LOOK {
        return false;
    }
    let start = target.positions.partition_point(|&at| at < probe).min(target.positions.len() - SECOND_LOOK);
    let mut misses =
        target.positions[start..][..SECOND_LOOK].iter().filter(|&&at| trial.verdict(at) == Verdict::Differs);
    misses.nth(2).is_some()
}
