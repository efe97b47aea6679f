//! Runs the templates over every lane, and keeps the formulas that stand up to the evaluator.

use std::cell::Cell as Counter;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    candidate::{Candidate, Offer},
    cells::{Cells, Class},
    digits,
    direction::awkwardness,
    fit::fits,
    lane::lanes,
    repair,
    target::Target,
    templates::{self, Lists, Numbers},
    untidy,
    verdict::{Match, Trial, Verdict},
};
use crate::formula::{Evaluator, Expr};
use crate::sheet::{Area, Cell, Direction};

/// The work that any sheet may take, in steps of about ten nanoseconds.
const BUDGET: u64 = 12_000_000;
/// What each cell and each table of the sheet adds to that.
const BUDGET_PER_CELL: u64 = 12;
const BUDGET_PER_TABLE: u64 = 100_000;
/// Steps in one operation of the evaluator.
const EVALUATOR_STEP: u64 = 4;
/// A formula that passes its cost by this much ends the search for its cells.
const CONVINCING: f64 = 10.0;

/// Where more formulas than this give a target's probes, the sheet repeats itself and more of them tell nothing.
const MOST_FITTED: usize = 128;
/// Probes with fewer bits than this are often hit by chance, so this many of the cells after them are tried next.
const TELLING_PROBES: f64 = 20.0;
const SECOND_LOOK: usize = 8;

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
    /// Where the current target's formulas start in `tried`.
    target_start: usize,
    /// Where the current lane's candidates start in `found`.
    lane_start: usize,
    work: Counter<u64>,
    budget: u64,
}

impl<'a> Search<'a> {
    pub fn new(cells: &'a Cells, evaluator: &'a Evaluator, lists: &'a Lists<'a>, numbers: &'a Numbers<'a>) -> Self {
        let size = cells.grid.height() as u64 * cells.grid.width() as u64;
        let budget = BUDGET + BUDGET_PER_CELL * size + (BUDGET_PER_TABLE * cells.tables.len() as u64).min(2000 * size);
        let (found, convincing, tried, target_start, lane_start, work) = Default::default();
        Self { cells, evaluator, lists, numbers, found, convincing, tried, target_start, lane_start, work, budget }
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
                        self.target_start = self.tried.len();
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
        let mut candidates = self.convincing.get(&(direction, line))?.iter().rev().map(|&index| &self.found[index]);
        candidates.find(|found| found.fit.covers(position))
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

    /// Keeps the formula wherever it holds, if it gives these positions, of which there is at least one.
    pub fn offer_at(&mut self, target: &Target, probes: &[usize], kind: &'static str, expr: Expr, cost: f64) {
        self.spend(20);
        if self.is_spent() || self.tried.len() >= self.target_start + MOST_FITTED {
            return;
        }
        self.spend(self.tried.len());
        if self.tried.contains(&expr) {
            return;
        }
        let evaluator = self.evaluator;
        let gives = |trial: &Trial| probes.iter().dedup().all(|&position| trial.gives(position));
        let plain = target.trial(evaluator, &expr);
        let is_given = gives(&plain);
        // Finding a column's mess means reading all of it, so most wrong formulas are turned away first.
        let coping =
            (is_given || may_read_mess(&plain, probes)).then(|| untidy::cope(self.lists, target, &expr)).flatten();
        let coping = coping.as_ref().map(|expr| target.trial(evaluator, expr)).filter(gives);
        let Some(trial) = coping.or(is_given.then_some(plain)).filter(|trial| !is_fluke(trial, target, probes[0]))
        else {
            return;
        };
        self.tried.push(expr.clone());
        self.spend(target.lane.sample.len() * 10);

        let guarded = repair::guarded(&trial, target);
        let trial = guarded.as_ref().map_or(trial, |expr| target.trial(evaluator, expr));
        let mut fits = fits(&trial, target.lane.sample.iter().copied(), |_| false);
        fits.retain(|fit| fit.share >= 0.5 || (fit.bits >= 40.0 && fit.share >= 0.25));
        let mended = fits.iter().find_map(|fit| repair::with_rare_term(&trial, target, fit));
        let is_exact = plain.verdict(probes[0]) == Verdict::Agrees(Match::Exact);
        let offer = Offer { kind, expr: &expr, cost, awkwardness: awkwardness(target, kind, &expr, is_exact) };
        for candidate in offer.candidates(&trial, fits) {
            self.keep(candidate);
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

/// Whether a formula reads text, a range or another sheet, any of which may be untidy.
fn may_read_mess(trial: &Trial, probes: &[usize]) -> bool {
    let may_be_untidy = |area: Area| area.first != area.last || trial.cells.value(area.first).as_text().is_some();
    probes.iter().any(|&at| trial.reads(trial.lane.cell(at), may_be_untidy))
        || trial.expr.references().any(|reference| reference.sheet.is_some())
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
