//! What discovery finds: formulas and restrictions, each with the chance that it is real.

use super::{Exception, Restriction};
use crate::formula::Expr;
use crate::sheet::{Area, Direction};

/// Everything that may hold on a sheet.
#[derive(Clone, Debug, Default)]
pub struct Discovery {
    /// Formulas first. Those that are not `rival` share no more than a corner, and never depend on one another in a circle.
    pub relations: Vec<Relation>,
    /// The search reached its budget, so there may be more.
    pub cut_short: bool,
}

/// One thing that a range of cells obeys.
#[derive(Clone, Debug)]
pub struct Relation {
    /// `sum`, `lookup`, `foreign-key`, `ordered`...
    pub kind: &'static str,
    /// The cells that it determines or restricts, with the unknown cells among them and at their ends.
    pub area: Area,
    /// `Total = SUM(Jun:Aug)`
    pub text: String,
    /// That it is no accident.
    pub certainty: f64,
    /// That it is no accident, and holds for one more cell.
    pub probability: f64,
    /// How many cells bear it out.
    pub support: usize,
    /// The cells that break it.
    pub exceptions: Vec<Exception>,
    /// It fits too, but a better formula has its cells, or it restates others.
    pub rival: bool,
    /// What it says.
    pub claim: Claim,
}

impl Relation {
    /// The way that its records follow one another.
    pub fn direction(&self) -> Direction {
        let across = match self.claim {
            Claim::Restriction(Restriction::ExactlyOne { across }) => across,
            _ => self.area.width() > self.area.height(),
        };
        if across { Direction::Across } else { Direction::Down }
    }
}

/// What a relation says about its cells.
#[derive(Clone, Debug)]
pub enum Claim {
    /// Each is the result of a formula.
    Formula {
        /// The same tree for every cell of the area.
        expr: Expr,
        /// The cells hold the result rounded to this many decimals, though the formula does not round.
        decimals: Option<u8>,
    },
    /// Only some values may stand in them.
    Restriction(Restriction),
}
