//! The most likely values of several cells together.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::data::Choice;
use super::known::Belief;
use super::opinion::{Judge, Opinion, Pick};
use super::predictors::{Query, nearest_record};
use crate::sheet::Cell;
use crate::sorting::Ordered;

/// Up to this many cells of a record, every order is tried. Up to the second, one good order is.
const EVERY_ORDER: usize = 3;
const GOOD_ORDER: usize = 24;
const BEAM: usize = 3;
/// With more targets than this, each takes its best value in turn.
const MANY: usize = 400;
/// How often the cells are gone through, for those that wait on others.
const PASSES: usize = 6;

/// The picks of each cell, with probabilities that allow for the doubt about other cells.
pub type Answers = FxHashMap<Cell, Vec<Pick>>;

/// `unknown` is in order.
pub fn solve(judge: &mut Judge, unknown: &[Cell]) -> Answers {
    let mut answers = Answers::default();
    settle_by_formulas(judge, unknown, &mut answers);
    let layout = &judge.survey.layout;
    let thorough = layout.targets.len() <= MANY;
    let record = |&cell: &Cell| layout.record(cell);
    let by_record = unknown.iter().copied().filter(|cell| !answers.contains_key(cell)).ordered_by_key(record);
    let mut records = by_record.chunk_by(record).into_iter().map(|(_, cells)| cells.collect_vec()).collect_vec();
    for pass in 1..=PASSES {
        for cells in &mut records {
            let ready = if pass == PASSES { cells.clone() } else { ready(judge, cells, &answers) };
            cells.retain(|cell| ready.binary_search(cell).is_err());
            let mut search = Search { judge, opinions: FxHashMap::default(), thorough };
            let path = search.best(&ready);
            for step in path.steps {
                answers.insert(step.cell, search.commit(&step));
            }
        }
        records.retain(|cells| !cells.is_empty());
        records.reverse();
    }
    answers
}

/// Fills the cells that formulas determine, and those that then follow.
fn settle_by_formulas(judge: &mut Judge, unknown: &[Cell], answers: &mut Answers) {
    let mut open = unknown.to_vec();
    for _ in 0..PASSES {
        let before = open.len();
        open.retain(|&cell| {
            let Some(Opinion { mut picks, .. }) = judge.by_formula(cell) else { return true };
            picks.iter_mut().for_each(|pick| pick.belief.probability *= pick.belief.certainty);
            picks.first().inspect(|pick| judge.board.settle(cell, pick.belief.clone()));
            answers.insert(cell, picks);
            false
        });
        if open.len() == before {
            break;
        }
        open.reverse();
    }
}

/// The cells of a record whose formulas wait for no cell of another. Both lists are in order.
fn ready(judge: &Judge, cells: &[Cell], answers: &Answers) -> Vec<Cell> {
    let mut ready = cells.to_vec();
    for _ in 0..PASSES {
        let waits = |cell| {
            judge.board.awaited(cell).any(|other| ready.binary_search(&other).is_err() && !answers.contains_key(&other))
        };
        ready = ready.iter().copied().filter(|&cell| !waits(cell)).collect();
    }
    ready
}

#[derive(Clone)]
struct Step {
    cell: Cell,
    opinion: Rc<Opinion>,
    /// The index of the pick that was taken, and what is believed once it is. None where there was none.
    taken: Option<(usize, Belief)>,
}

#[derive(Clone)]
struct Path {
    steps: Vec<Step>,
    score: f64,
}

impl Path {
    const START: Self = Self { steps: Vec::new(), score: 0.0 };
}

/// A cell, and the keys of the values chosen before it.
type Question = (Cell, Vec<(Cell, u64)>);

struct Search<'j, 'a> {
    judge: &'j mut Judge<'a>,
    opinions: FxHashMap<Question, Rc<Opinion>>,
    thorough: bool,
}

impl Search<'_, '_> {
    fn best(&mut self, cells: &[Cell]) -> Path {
        if !self.thorough || !(2..=GOOD_ORDER).contains(&cells.len()) {
            return self.greedy(&self.inputs_first(cells.to_vec()));
        }
        let mut orders = vec![self.surest_first(cells)];
        if cells.len() <= EVERY_ORDER {
            orders.extend(cells.iter().copied().permutations(cells.len()));
        }
        let orders =
            orders.into_iter().map(|order| self.inputs_first(order)).unique_with_hasher(FxBuildHasher).collect_vec();
        let mut paths = orders.iter().map(|order| self.beam(order)).collect_vec();
        paths.extend(self.like_nearest_record(&orders[0]));
        paths.into_iter().rev().max_by(|a, b| a.score.total_cmp(&b.score)).unwrap_or(Path::START)
    }

    fn surest_first(&mut self, cells: &[Cell]) -> Vec<Cell> {
        let mut merit = |cell: Cell| {
            if self.judge.will_follow(cell) {
                return 0.0;
            }
            let opinion = self.opinion(cell, &[]);
            opinion.picks.first().map_or(0.0, |pick| merit(&opinion, pick))
        };
        cells
            .iter()
            .map(|&cell| (merit(cell), cell))
            .ordered_by(|a, b| b.0.total_cmp(&a.0))
            .map(|pair| pair.1)
            .collect()
    }

    /// Moves the results of formulas behind their inputs.
    fn inputs_first(&self, mut waiting: Vec<Cell>) -> Vec<Cell> {
        let mut order = Vec::new();
        for _ in 0..GOOD_ORDER.min(waiting.len()) {
            let mut unplaced = waiting.iter().copied().collect::<FxHashSet<_>>();
            waiting.retain(|&cell| {
                let waits = self.judge.board.awaited(cell).take(GOOD_ORDER).any(|other| unplaced.contains(&other));
                if !waits {
                    unplaced.remove(&cell);
                    order.push(cell);
                }
                waits
            });
        }
        order.into_iter().chain(waiting).collect()
    }

    /// Each cell takes its best value. The values stay on the board, where `commit` finds them.
    fn greedy(&mut self, order: &[Cell]) -> Path {
        let mut path = Path::START;
        for &cell in order {
            let opinion = Rc::new(self.judge.opinion(cell));
            let taken = opinion.picks.first().map(|pick| (0, self.believe(cell, pick)));
            taken.iter().for_each(|(_, belief)| self.judge.board.settle(cell, belief.clone()));
            path.steps.push(Step { cell, opinion, taken });
        }
        path
    }

    fn beam(&mut self, order: &[Cell]) -> Path {
        let mut paths = vec![Path::START];
        for &cell in order {
            let mut longer = Vec::new();
            for path in &paths {
                let opinion = self.opinion(cell, &path.steps);
                let Some(best) = opinion.picks.first().map(|pick| &pick.belief) else {
                    longer.push(self.extend(path, cell, &opinion, None));
                    continue;
                };
                // An estimate stands for all of its cell's values.
                let rivals = opinion.picks.iter().skip(1).take(if best.interval.is_some() { 0 } else { BEAM - 1 });
                let rivals = rivals.filter(|pick| pick.belief.probability * 3.0 >= best.probability).count();
                longer.extend((0..=rivals).map(|index| self.extend(path, cell, &opinion, Some(index))));
            }
            paths = longer.into_iter().ordered_by(|a, b| b.score.total_cmp(&a.score)).take(BEAM).collect();
        }
        paths.into_iter().next().unwrap_or(Path::START)
    }

    /// A predictor of all the cells at once: they are as in the record that is most like theirs.
    fn like_nearest_record(&mut self, order: &[Cell]) -> Option<Path> {
        let site = self.judge.survey.site(*order.first()?)?;
        let inputs = self.judge.survey.available(&site, &[]);
        let record = nearest_record(&Query::target(&site.study, site.record, &[]), &inputs)?;
        let frame = &site.study.frame;
        order.iter().try_fold(Path::START, |path, &cell| {
            let choice = frame.fields[frame.place(cell)?.1].choice(record)?;
            let opinion = self.opinion(cell, &path.steps);
            let index = opinion.picks.iter().position(|pick| pick.belief.choice == choice);
            let is_estimated = opinion.picks.first()?.belief.interval.is_some();
            Some(self.extend(&path, cell, &opinion, Some(if is_estimated { 0 } else { index? })))
        })
    }

    fn extend(&self, path: &Path, cell: Cell, opinion: &Rc<Opinion>, index: Option<usize>) -> Path {
        let taken = index.map(|index| (index, self.believe(cell, &opinion.picks[index])));
        let merit = index.map_or(0.01, |index| merit(opinion, &opinion.picks[index]));
        let steps = path.steps.iter().cloned().chain([Step { cell, opinion: opinion.clone(), taken }]).collect();
        Path { steps, score: path.score + merit.ln() }
    }

    fn opinion(&mut self, cell: Cell, steps: &[Step]) -> Rc<Opinion> {
        let chosen = || steps.iter().filter_map(|step| Some((step.cell, &step.taken.as_ref()?.1)));
        let key = (cell, chosen().map(|(cell, belief)| (cell, belief.choice.key)).sorted().collect());
        let opinion = self.opinions.entry(key).or_insert_with(|| {
            chosen().for_each(|(cell, belief)| self.judge.board.settle(cell, belief.clone()));
            let opinion = self.judge.opinion(cell);
            chosen().for_each(|(cell, _)| self.judge.board.reopen(cell));
            Rc::new(opinion)
        });
        opinion.clone()
    }

    /// A value is at least as likely as it and its premises together, and as it was before anything was chosen.
    fn believe(&self, cell: Cell, pick: &Pick) -> Belief {
        let is_same =
            |choice: &Choice, other: &&Pick| other.belief.choice == *choice && other.belief.interval.is_none();
        let alone = self.opinions.get(&(cell, Vec::new())).filter(|_| pick.belief.interval.is_none());
        let alone = alone.and_then(|opinion| opinion.picks.iter().find(|other| is_same(&pick.belief.choice, other)));
        let [chained, alone] =
            [Some(pick), alone].map(|pick| pick.map_or(0.0, |it| it.belief.probability * it.belief.certainty));
        Belief { probability: chained.max(alone), ..pick.belief.clone() }
    }

    /// Puts a step's value on the board, and gives the cell's picks with that one first.
    fn commit(&mut self, Step { cell, opinion, taken }: &Step) -> Vec<Pick> {
        let Some((index, belief)) = taken else { return Vec::new() };
        if self.judge.board.is_open(*cell) {
            self.judge.board.settle(*cell, belief.clone());
        }
        let weighed = opinion.picks.iter().map(|pick| Pick { belief: self.believe(*cell, pick), ..pick.clone() });
        let mut picks = weighed.collect_vec();
        picks[..=*index].rotate_right(1);
        picks[1..].sort_by(|a, b| b.belief.probability.total_cmp(&a.belief.probability));
        // Probabilities from before and after a choice must still make one distribution.
        let mut left = 1.0;
        for Pick { belief: other, .. } in picks.iter_mut().filter(|pick| pick.belief.interval.is_none()) {
            other.probability = other.probability.min(belief.probability).min(left);
            left -= other.probability;
        }
        picks.retain(|pick| pick.belief.probability > 0.0);
        picks
    }
}

/// What a pick adds to the joint probability. An estimate counts for less than an even chance, and less as it widens.
fn merit(opinion: &Opinion, Pick { belief, .. }: &Pick) -> f64 {
    match belief.interval {
        Some([low, high]) if opinion.span > 0.0 => 0.4 / (1.0 + (high - low) / opinion.span / 4.0),
        _ => belief.probability,
    }
}
