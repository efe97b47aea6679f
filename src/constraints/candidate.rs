//! A formula with the stretch of a lane that it holds over, and how far it beats chance there.

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::{
    cells::{Cells, Class},
    evidence,
    fit::Fit,
    lane::Lane,
    verdict::{Match, Trial},
};
use crate::formula::{Evaluator, Expr, Function};

/// The bits that it takes to say that a result is rounded.
const ROUNDING_COST: f64 = 4.0;
/// People seldom fill arithmetic over just two cells.
const BREVITY_COST: f64 = 6.0;
/// The bits that it takes to say which cells a formula is for.
const PLACE_COST: f64 = 3.0;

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

/// A template's formula, before its cells are known.
pub struct Offer<'a> {
    pub kind: &'static str,
    /// As the template wrote it, with nothing added for untidy cells or errors.
    pub expr: &'a Expr,
    pub cost: f64,
    pub awkwardness: f64,
}

impl Offer<'_> {
    /// One candidate for each stretch over which the trial's form of it holds.
    pub fn candidates(&self, trial: &Trial, fits: Vec<Fit>) -> Vec<Candidate> {
        let Trial { lane, class, decimals, .. } = *trial;
        let total: f64 = fits.iter().map(|fit| fit.bits.max(0.0)).sum();
        let candidate = |fit: Fit| {
            let cost = self.cost_over(&fit);
            let borrowed =
                if fit.share == 1.0 { (total - fit.bits - cost).clamp(0.0, cost + 2.0 * PLACE_COST) } else { 0.0 };
            // A long fraction was cut short by an export, not by its author.
            let expr = match fit.closeness {
                Match::Rounded if decimals < 6 => Function::Round.of([trial.expr.clone(), i32::from(decimals).into()]),
                _ => trial.expr.clone(),
            };
            Candidate {
                kind: self.kind,
                lane: lane.clone(),
                class,
                expr,
                decimals,
                fit,
                cost,
                awkwardness: self.awkwardness,
                borrowed,
            }
        };
        fits.into_iter().filter(|fit| !self.only_relabels(trial, fit)).map(candidate).collect()
    }

    fn cost_over(&self, fit: &Fit) -> f64 {
        let is_rounded = fit.closeness >= Match::Rounded;
        let is_brief = fit.support.len() < 3 && matches!(self.expr, Expr::Binary(..)) && self.kind != "sum";
        self.cost + if is_rounded { ROUNDING_COST } else { 0.0 } + if is_brief { BREVITY_COST } else { 0.0 }
    }

    /// Some rounded arithmetic or other turns any few values into any few others.
    fn only_relabels(&self, trial: &Trial, fit: &Fit) -> bool {
        let keys = fit.support.iter().map(|&at| trial.cells.key(trial.lane.cell(at)));
        fit.closeness >= Match::Rounded
            && fit.support.len() > 8
            && !matches!(self.expr, Expr::Call(..))
            && keys.unique_with_hasher(FxBuildHasher).nth(4).is_none()
    }
}
