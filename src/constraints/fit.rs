//! Finds the stretches of a lane over which a formula holds, and the few cells in them that break it.

use std::ops::Range;

use itertools::Itertools;

use super::{
    cells::Key,
    evidence,
    verdict::{Match, Trial, Verdict},
};
use crate::formula::{Expr, Reference};
use crate::sheet::Direction;

/// It takes this many cells that agree to call one that does not a typo.
const CELLS_FOR_A_TYPO: usize = 7;

type Judged = (usize, Verdict);

/// One stretch over which a formula holds.
#[derive(Clone, Debug)]
pub struct Fit {
    pub first: usize,
    pub last: usize,
    /// The positions that agree.
    pub support: Vec<usize>,
    /// The positions that do not.
    pub exceptions: Vec<usize>,
    /// The subtotals that it passes over.
    pub pauses: Vec<usize>,
    /// The positions that need it bridged.
    pub seams: Vec<usize>,
    /// The loosest match among the support.
    pub closeness: Match,
    /// Its only exceptions are totals of rounded parts.
    pub is_approximate: bool,
    pub bits: f64,
    /// Bits against it for texts that match only without regard to case and spaces, should another formula match them exactly.
    pub looseness: f64,
    /// Its share of the unbroken run of cells that it lies in.
    pub share: f64,
}

impl Fit {
    /// Whether the formula, bridged if need be, is meant for a position.
    pub fn covers(&self, position: usize) -> bool {
        (self.first..=self.last).contains(&position) && self.pauses.binary_search(&position).is_err()
    }

    /// The runs of positions that one fill covers.
    pub fn stretches(&self) -> impl Iterator<Item = (usize, usize)> {
        let apart = self.pauses.iter().merge(&self.seams).copied();
        let starts = [self.first].into_iter().chain(apart.clone().map(|at| at + 1));
        let ends = apart.chain([self.last + 1]);
        starts.zip(ends).filter(|(start, end)| start < end).map(|(start, end)| (start, end - 1))
    }
}

/// Where the formula holds among these positions. A cell that `is_explained` otherwise is never called a typo.
pub fn fits(trial: &Trial, positions: impl Iterator<Item = usize>, is_explained: impl Fn(usize) -> bool) -> Vec<Fit> {
    let judge = |position| match trial.verdict(position) {
        Verdict::Differs | Verdict::Excused if is_explained(position) => (position, Verdict::Barrier),
        verdict => (position, verdict),
    };
    let mut judged = positions.map(judge).collect_vec();
    // One or two cells that are out in the last place are simply left out. More make the whole formula approximate.
    if judged.iter().filter(|judged| judged.1 == Verdict::Rounding).count() < 3 {
        judged.iter_mut().filter(|judged| judged.1 == Verdict::Rounding).for_each(|judged| judged.1 = Verdict::Barrier);
    }
    let mut jumps = false;
    if only_looks_back(trial) {
        // A series that jumps and goes on from there has no typo.
        for index in 1..judged.len().saturating_sub(1) {
            if judged[index].1 == Verdict::Differs && judged[index - 1].1.agrees() && judged[index + 1].1.agrees() {
                (judged[index].1, jumps) = (Verdict::Barrier, true);
            }
        }
    }
    let literals =
        trial.expr.walk().filter_map(|part| if let Expr::Literal(value) = part { Key::of(value) } else { None });
    let fitter = Fitter { trial, given: literals.collect(), looks_back: trial.looks_back == 1 };
    let mut fits = Vec::new();
    for section in judged.split(|judged| judged.1 == Verdict::Barrier) {
        fitter.split(section, 0..section.len(), 2, &mut fits);
    }
    if jumps {
        fits.iter_mut().for_each(|fit| fit.share = fit.share.min(0.5));
    }
    fits
}

fn only_looks_back(trial: &Trial) -> bool {
    let previous =
        if trial.lane.direction == Direction::Down { Reference::offset(-1, 0) } else { Reference::offset(0, -1) };
    trial.expr.references().all(|reference| *reference == previous)
}

fn is_miss(judged: &Judged) -> bool {
    matches!(judged.1, Verdict::Differs | Verdict::Excused | Verdict::Rounding)
}

fn is_gap(judged: &Judged) -> bool {
    matches!(judged.1, Verdict::Blank | Verdict::Quiet | Verdict::Pause)
}

struct Fitter<'a> {
    trial: &'a Trial<'a>,
    given: Vec<Key>,
    /// It reads the position before its own. Its first cell is then a seed, and one typo breaks two cells.
    looks_back: bool,
}

impl Fitter<'_> {
    fn typos_allowed(&self, support: usize) -> usize {
        let knock_on = usize::from(self.looks_back);
        if support + knock_on < CELLS_FOR_A_TYPO { 0 } else { 1 + support / 25 }
    }

    /// Takes the range whole where it has few misses. Otherwise it parts at each `run` misses in a row.
    fn split(&self, section: &[Judged], range: Range<usize>, run: usize, fits: &mut Vec<Fit>) {
        let Some((start, end)) = self.informative_ends(section, range) else { return };
        let count = |test: fn(Verdict) -> bool| section[start..=end].iter().filter(|judged| test(judged.1)).count();
        let differs = section[start..=end].iter().map(|judged| judged.1 == Verdict::Differs);
        let runs = differs.dedup_with_count().filter(|run| run.1).map(|run| run.0);
        let typos: usize = runs.map(|length| if self.looks_back { length.div_ceil(2) } else { length }).sum();
        let support = count(Verdict::agrees);
        let excused = count(|verdict| verdict == Verdict::Excused);
        if typos <= self.typos_allowed(support)
            && excused * 5 <= support
            && count(|verdict| verdict == Verdict::Rounding) <= 2 * support
        {
            return fits.push(self.finish(section, start, end, self.typos_allowed(support) - typos));
        }
        let mut from = start;
        let agreeing = (start..=end).filter(|&index| section[index].1.agrees());
        for (one, next) in agreeing.tuple_windows() {
            if section[one..next].iter().filter(|judged| is_miss(judged)).count() >= run {
                self.split(section, from..one + 1, 1, fits);
                from = next;
            }
        }
        self.split(section, from..end + 1, 1, fits);
    }

    /// The first and last cells that agree, less any zeros that lie apart: those agree with nearly anything.
    fn informative_ends(&self, section: &[Judged], range: Range<usize>) -> Option<(usize, usize)> {
        let agrees = |index: &usize| section[*index].1.agrees();
        let is_zero = |index: usize| self.trial.cells.number(self.trial.lane.cell(section[index].0)) == Some(0.0);
        let mut telling = range.clone().filter(agrees).filter(|&index| !is_zero(index));
        let start = telling.next()?;
        let end = telling.next_back().unwrap_or(start);
        let is_record = |index: usize| self.trial.cells.is_record(self.trial.lane.cell(section[index].0));
        let adjoins = |index: &usize| !is_gap(&section[*index]) || is_record(*index);
        let before = (range.start..start).rev().take_while(adjoins).filter(agrees).last();
        Some((before.unwrap_or(start), (end..range.end).take_while(adjoins).filter(agrees).last().unwrap_or(end)))
    }

    /// How far the stretch reaches past a last agreeing cell: over one typo, and over unknown and quiet cells.
    fn reach<'s>(&self, outward: impl Iterator<Item = &'s Judged> + Clone, may_be_typo: bool) -> usize {
        let misses = outward.clone().take_while(|judged| is_miss(judged));
        let is_typo = |judged: &Judged| {
            judged.1 == Verdict::Rounding
                || (judged.1 == Verdict::Differs && may_be_typo && self.trial.is_of_a_kind(judged.0))
        };
        let typo = usize::from(misses.map(is_typo).eq([true]));
        let mut reach = typo;
        for (index, judged) in outward.enumerate().skip(typo) {
            match judged.1 {
                Verdict::Open | Verdict::Bridged(None) | Verdict::Quiet => reach = index + 1,
                Verdict::Blank | Verdict::Pause if index < reach + 2 => {}
                _ => break,
            }
        }
        reach
    }

    fn finish(&self, section: &[Judged], start: usize, end: usize, spare_typos: usize) -> Fit {
        let start = start - self.reach(section[..start].iter().rev(), spare_typos > 0 && !self.looks_back);
        let spare_typos = spare_typos.saturating_sub(usize::from(section[start].1 == Verdict::Differs));
        let end = end + self.reach(section[end + 1..].iter(), spare_typos > 0);
        let inside = &section[start..=end];
        let positions = |test: fn(&Judged) -> bool| inside.iter().filter(|at| test(at)).map(|at| at.0).collect_vec();
        let (support, exceptions) = (positions(|judged| judged.1.agrees()), positions(is_miss));
        let matches = inside.iter().filter_map(|at| at.1.closeness());
        let loose = matches.clone().filter(|&how| how == Match::Loose).count();
        let count = (support.len() + exceptions.len()) as f64;
        let doubt = exceptions.len().min(8) as f64 * (count.log2() + 1.0);
        let left_out = section[..start].iter().rev().take_while(|judged| !is_gap(judged)).count()
            + section[end + 1..].iter().take_while(|judged| !is_gap(judged)).count();
        Fit {
            first: inside[0].0,
            last: inside[inside.len() - 1].0,
            closeness: matches.max().unwrap_or(Match::Exact),
            is_approximate: inside.iter().filter(|at| is_miss(at)).map(|at| at.1).dedup().eq([Verdict::Rounding]),
            bits: evidence::of(self.trial.cells, self.trial.lane, &support, &self.given) - doubt,
            looseness: loose.min(16) as f64,
            share: count / (count + left_out.saturating_sub(1) as f64),
            pauses: positions(|judged| judged.1 == Verdict::Pause),
            seams: positions(|judged| matches!(judged.1, Verdict::Bridged(_))),
            support,
            exceptions,
        }
    }
}
