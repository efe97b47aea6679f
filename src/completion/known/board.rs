//! The sheet with the values chosen so far.

use std::cell::{Cell as Counter, OnceCell};

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{
    cell_set::CellSet,
    guard::Guard,
    links::{Link, Links, link},
    live::LIVE,
};
use crate::completion::data::Choice;
use crate::constraints::{Claim, Relation, Restriction};
use crate::formula::Evaluator;
use crate::sheet::{Cell, Grid, Value};

/// Operations and cells of ranges that formulas may go through: at least, and for each cell of the grid.
const BASE_WORK: u64 = 20_000_000;
const WORK_PER_CELL: u64 = 20;

/// How many of a formula's results are read to see whether they vary, and the most trust in one whose results do not.
const RESULTS_READ: usize = 256;
const SOFT: f64 = 0.85;

/// A key settles its value only once this many records show it.
const FEWEST_WITH_A_KEY: usize = 5;

/// What is taken to be in a cell.
#[derive(Clone, Debug)]
pub struct Belief {
    pub choice: Choice,
    /// That the value is right, or that the truth lies in the interval.
    pub probability: f64,
    pub interval: Option<[f64; 2]>,
    /// That the chosen values that it rests on are right.
    pub certainty: f64,
    /// The formula that gives it.
    pub relation: Option<usize>,
}

pub struct Board<'a> {
    pub grid: &'a Grid,
    pub relations: &'a [Relation],
    /// Shows the chosen values, and the other unknown cells as empty.
    pub(super) sheet: Evaluator<'a>,
    pub(super) beliefs: FxHashMap<Cell, Belief>,
    /// The unknown cells with no value yet.
    pub(super) open: CellSet,
    /// The unknown cells with one.
    pub(super) settled: CellSet,
    links: FxHashMap<Cell, Links<'a>>,
    no_links: Links<'a>,
    /// By relation, built when first asked.
    guards: FxHashMap<usize, Guard<'a>>,
    trusts: Vec<OnceCell<f64>>,
    /// How many chosen cells have been weighed for doubt, which counts as work.
    pub(super) doubted: Counter<u64>,
}

impl<'a> Board<'a> {
    pub fn new(grid: &'a Grid, relations: &'a [Relation], unknown: &[Cell]) -> Self {
        let mut sheet = Evaluator::new(grid);
        unknown
            .iter()
            .filter(|&&cell| *grid.value(cell) != Value::Empty)
            .for_each(|&cell| sheet.suppose(cell, Value::Empty));
        let open = unknown.iter().copied().collect();
        let (beliefs, settled, no_links, guards) = Default::default();
        let (links, trusts) = (link(grid, relations, &open), vec![OnceCell::new(); relations.len()]);
        Self {
            grid,
            relations,
            sheet,
            beliefs,
            links,
            open,
            settled,
            no_links,
            guards,
            trusts,
            doubted: Counter::new(0),
        }
    }

    pub(super) fn links(&self, cell: Cell) -> &Links<'a> {
        self.links.get(&cell).unwrap_or(&self.no_links)
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.open.contains(cell)
    }

    pub fn belief(&self, cell: Cell) -> Option<&Belief> {
        self.beliefs.get(&cell)
    }

    /// That a formula holds for one more cell. Flags and counts fit some formula by chance too easily for one with few
    /// different results to be a hard constraint, unless there are very many.
    pub(super) fn trust(&self, relation: usize) -> f64 {
        *self.trusts[relation].get_or_init(|| {
            let Relation { area, probability, .. } = self.relations[relation];
            let results = area.cells().take(RESULTS_READ).map(|cell| self.grid.value(cell)).filter(|it| !it.is_blank());
            let counts = results
                .map(|value| Choice::new(value.clone()).key)
                .counts_with_hasher(FxBuildHasher)
                .into_values()
                .collect_vec();
            let (all, commonest) = (counts.iter().sum::<usize>(), counts.iter().copied().max().unwrap_or(0));
            let is_telling = counts.len() >= all.min(5) && commonest * 4 <= all * 3 + 1 || all - commonest >= 40;
            if is_telling || self.relations[relation].kind == LIVE { probability } else { probability.min(SOFT) }
        })
    }

    /// Formulas have used up their budget, and say no more.
    pub fn is_spent(&self) -> bool {
        self.sheet.work() + self.doubted.get()
            > BASE_WORK + WORK_PER_CELL * self.grid.height() as u64 * self.grid.width() as u64
    }

    pub fn settle(&mut self, cell: Cell, belief: Belief) {
        self.sheet.suppose(cell, belief.choice.value.clone());
        self.beliefs.insert(cell, belief);
        self.open.remove(cell);
        self.settled.insert(cell);
        self.tell_guards(cell, true);
    }

    pub fn reopen(&mut self, cell: Cell) {
        if self.beliefs.remove(&cell).is_some() {
            self.tell_guards(cell, false);
            self.sheet.suppose(cell, Value::Empty);
            self.settled.remove(cell);
            self.open.insert(cell);
        }
    }

    fn tell_guards(&mut self, cell: Cell, filled: bool) {
        for relation in self.links.get(&cell).iter().flat_map(|links| &links.restrictions) {
            self.guards.get_mut(relation).into_iter().for_each(|guard| guard.note(&self.sheet, cell, filled));
        }
    }

    /// Gets ready to answer for a cell's restrictions.
    pub fn guard(&mut self, cell: Cell) {
        for &index in self.links.get(&cell).iter().flat_map(|links| &links.restrictions) {
            if let Relation { area, claim: Claim::Restriction(restriction), .. } = &self.relations[index] {
                self.guards.entry(index).or_insert_with(|| Guard::new(self.grid, &self.sheet, *area, restriction));
            }
        }
    }

    /// A guarded cell's restrictions, likeliest first.
    fn guards(&self, cell: Cell) -> impl Iterator<Item = (&Relation, &Guard<'a>)> {
        let restrictions = self.links(cell).restrictions.iter();
        restrictions.filter_map(|index| Some((&self.relations[*index], self.guards.get(index)?)))
    }

    /// The range that restrictions of at least this probability leave to a number.
    pub fn bounds(&self, cell: Cell, probability: f64) -> [f64; 2] {
        let sure = self.guards(cell).filter(|(relation, _)| relation.probability >= probability);
        let narrow = |[low, high]: [f64; 2], [from, to]: [f64; 2]| {
            Some([low.max(from), high.min(to)]).filter(|[low, high]| low <= high).unwrap_or([low, high])
        };
        sure.map(|(_, guard)| guard.bounds(cell)).fold([f64::NEG_INFINITY, f64::INFINITY], narrow)
    }

    /// The values that the likeliest list of allowed ones has for a cell.
    pub fn domain(&self, cell: Cell) -> Option<(&'a Relation, Vec<Choice>)> {
        let listed = |&index: &usize| Some((&self.relations[index], self.guards.get(&index)?.domain()));
        self.links(cell).restrictions.iter().filter_map(listed).find(|(_, domain)| !domain.is_empty())
    }

    /// The probability of the least sure of the chosen values that narrow a cell's own.
    pub fn premise(&self, cell: Cell) -> f64 {
        let areas = self.guards(cell).filter_map(|(_, guard)| guard.rivals(cell));
        let chosen = areas.flat_map(|area| self.settled.within(area).take(RESULTS_READ));
        chosen.filter_map(|other| self.belief(other)).map(|belief| belief.probability).fold(1.0, f64::min)
    }

    /// The probability of the likeliest restriction that a value would break.
    pub(super) fn forbids(&self, cell: Cell, value: &Value) -> f64 {
        let broken = self.guards(cell).find(|(_, guard)| !guard.admits(&self.sheet, cell, value));
        broken.map_or(0.0, |(relation, _)| relation.probability)
    }

    /// What a dependency that `is_sure` gives to a cell from its key, unless another restriction forbids that.
    pub fn by_key(&mut self, cell: Cell, is_sure: impl Fn(&Relation) -> bool) -> Option<(&'a Relation, Belief)> {
        let is_dependency = |relation: &Relation| {
            matches!(relation.claim, Claim::Restriction(Restriction::Dependency { .. })) && relation.area.contains(cell)
        };
        let index = *self.links(cell).restrictions.iter().find(|&&index| is_dependency(&self.relations[index]))?;
        let relation = Some(&self.relations[index]).filter(|relation| is_sure(relation))?;
        self.guard(cell);
        let (choice, key) = self.guards.get(&index)?.dependent(&self.sheet, cell, FEWEST_WITH_A_KEY)?;
        let certainty = match self.belief(key) {
            Some(belief) if belief.interval.is_some() => return None,
            belief => belief.map_or(1.0, |belief| belief.probability),
        };
        let belief = Belief {
            choice: choice.clone(),
            probability: relation.probability,
            interval: None,
            certainty,
            relation: None,
        };
        (self.forbids(cell, &choice.value) == 0.0).then_some((relation, belief))
    }

    /// The formula that the sheet's author would have in a cell.
    fn own_link(&self, cell: Cell) -> Option<&Link<'a>> {
        let is_own =
            |link: &&Link| !self.relations[link.relation].rival && self.relations[link.relation].probability >= 0.5;
        self.links(cell).formulas.iter().find(is_own)
    }

    pub fn own_formula(&self, cell: Cell) -> Option<&'a Relation> {
        self.own_link(cell).map(|link| &self.relations[link.relation])
    }

    /// The open cells that a cell's own formula reads, which should be filled before it.
    pub fn awaited(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        let reads = self.own_link(cell).into_iter().flat_map(|link| link.reads(self.grid));
        reads.flat_map(|area| self.open.within(area)).filter(move |&other| other != cell).dedup()
    }
}
