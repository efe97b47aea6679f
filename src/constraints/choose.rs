//! Picks one formula for each range, so that none restates another.
//!
//! Formulas that never depend on one another in a circle are independent of each other. So refusing circles is what
//! keeps out the rearrangements of a formula, and whatever follows from several.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap, VecDeque},
};

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{candidate::Candidate, cells::Cells, verdict::areas_read};
use crate::sheet::{Area, Cell, Direction};
use crate::sorting::Ordered;

/// How many cells a look for a circle may visit. Chains through earlier rows are as long as the table.
const LONGEST_CHAIN: usize = 60;
/// A formula below this margin waits until all stronger ones have their cells.
const STRONG: f64 = 4.0;

/// The formulas taken so far.
#[derive(Default)]
pub struct Chosen<'a> {
    pub formulas: Vec<&'a Candidate>,
    by_line: [BTreeMap<usize, Vec<&'a Candidate>>; 2],
}

impl<'a> Chosen<'a> {
    fn add(&mut self, candidate: &'a Candidate) {
        self.formulas.push(candidate);
        self.by_line[candidate.lane.direction as usize].entry(candidate.lane.line).or_default().push(candidate);
    }

    /// Those along lines of this direction that have cells in the area, each with the position nearest to `near`.
    fn meeting(&self, direction: Direction, area: Area, near: Cell) -> impl Iterator<Item = (&'a Candidate, usize)> {
        let ((top, left), (bottom, right)) = (direction.lines(area.first), direction.lines(area.last));
        self.by_line[direction as usize].range(left..=right).flat_map(|line| line.1).filter_map(move |other| {
            let (first, last) = (other.fit.first.max(top), other.fit.last.min(bottom));
            (first < last || other.fit.covers(first) && first == last)
                .then(|| (*other, direction.lines(near).0.clamp(first, last)))
        })
    }

    /// Whether a convincing formula that runs in this direction gives the cell.
    pub fn gives(&self, direction: Direction, cell: Cell) -> bool {
        let agrees = |other: &Candidate, at| other.fit.exceptions.binary_search(&at).is_err() && other.margin() > 0.0;
        self.meeting(direction, cell.into(), cell).any(|(other, at)| agrees(other, at))
    }

    fn admits(&self, cells: &Cells, candidate: &Candidate) -> bool {
        let (lane, fit) = (&candidate.lane, &candidate.fit);
        let area = lane.area(fit.first, fit.last);
        if self.meeting(lane.direction, area, area.first).next().is_some() {
            return false;
        }
        // A total row and a total column may share their corner.
        let own =
            fit.support.iter().map(|&at| lane.cell(at)).filter(|&cell| !self.gives(lane.direction.turned(), cell));
        let own = own.collect_vec();
        own.len() * 2 > fit.support.len()
            && ![0, own.len() / 2, own.len() - 1]
                .into_iter()
                .dedup()
                .any(|n| self.is_circular(cells, candidate, own[n]))
    }

    fn is_circular(&self, cells: &Cells, candidate: &Candidate, start: Cell) -> bool {
        let (mut pending, mut seen) = (VecDeque::from([(candidate, start)]), FxHashSet::default());
        while let Some((formula, cell)) =
            pending.pop_front().filter(|_| seen.len() < LONGEST_CHAIN + self.formulas.len())
        {
            for area in areas_read(cells.grid, &formula.expr, cell) {
                if area.contains(start) {
                    return true;
                }
                for direction in [Direction::Down, Direction::Across] {
                    let inputs = self.meeting(direction, area, start).map(|(other, at)| (other, other.lane.cell(at)));
                    pending.extend(inputs.filter(|input| seen.insert((direction, input.1))));
                }
            }
        }
        false
    }
}

/// The most natural formulas first, each taken only once no better one for its cells is left.
pub fn choose<'a>(cells: &Cells, candidates: &'a [Candidate]) -> Chosen<'a> {
    let mut chosen = Chosen::default();
    let mut by_line: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    for index in
        (0..candidates.len()).ordered_by(|&one, &other| candidates[other].score().total_cmp(&candidates[one].score()))
    {
        let lane = &candidates[index].lane;
        by_line.entry((lane.direction, lane.line, lane.band.start)).or_default().push(index);
    }
    // Each candidate waits for the better ones that overlap it.
    let (mut waits, mut followers) = (vec![0; candidates.len()], vec![Vec::new(); candidates.len()]);
    for [&better, &worse] in by_line.values().flat_map(|line| line.iter().array_combinations()) {
        let (one, other) = (&candidates[better].fit, &candidates[worse].fit);
        if one.first <= other.last && other.first <= one.last {
            waits[worse] += 1;
            followers[better].push(worse);
        }
    }
    let turn = |index: usize| {
        let candidate = &candidates[index];
        let length = (candidate.fit.support.len().min(6) as f64).log2();
        let naturalness = 2.0 * length - candidate.cost / 2.0 - candidate.awkwardness;
        (candidate.margin() >= STRONG, (naturalness * 64.0) as i64, Reverse(index))
    };
    let mut ready: BinaryHeap<_> = waits.iter().positions(|&count| count == 0).map(turn).collect();
    while let Some((.., Reverse(index))) = ready.pop() {
        if chosen.admits(cells, &candidates[index]) {
            chosen.add(&candidates[index]);
        }
        for &follower in &followers[index] {
            waits[follower] -= 1;
            ready.extend((waits[follower] == 0).then(|| turn(follower)));
        }
    }
    chosen
}
