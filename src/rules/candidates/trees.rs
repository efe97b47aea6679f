//! CORNET's iterated decision trees, which reach rules of more than two tests, in disjunctive normal form.

use itertools::Itertools;

use super::{Candidate, Pool, cluster::cluster};
use crate::rules::{
    language::Mask,
    ranker::{Family, Feature},
};

/// Nine nodes, within the paper's limit of ten.
const MOST_LEAVES: usize = 5;
const LEAST_ACCURACY: f32 = 0.8;
/// How much more a marked cell weighs than a guessed one.
const MARKED_WEIGHT: f32 = 2.0;
const MOST_TREES: usize = 6;
const MOST_TESTS: usize = 64;
/// A short rule this likely that explains every mark leaves trees nothing to add.
const CONVINCING_PRIOR: f32 = -4.0;

/// The cells that a tree learns from.
struct Lesson {
    formatted: Mask,
    marked: Mask,
    /// The marked cells and any guessed ones.
    counted: Mask,
}

struct Leaf {
    cells: Mask,
    /// Tests by index, and whether each holds.
    path: Vec<(usize, bool)>,
}

impl Pool<'_> {
    pub(super) fn grow_trees(&mut self) {
        let plain = &self.negatives | &self.evidence.others;
        let explains = |rule: &Candidate| rule.prior > CONVINCING_PRIOR && rule.mask.is_disjoint(&plain);
        if self.examples.len() < 2 || plain.is_clear() || self.covering.iter().any(explains) {
            return;
        }
        let singles =
            self.covering.iter().chain(&self.partial).filter(|test| !test.is_joined && test.family != Family::Between);
        let tests = self.likeliest(singles, MOST_TESTS);
        let own = tests.iter().filter(|test| self.is_main(test.fields[0])).map(|test| &test.mask).collect_vec();
        let marked = &self.evidence.examples | &plain;
        let mut everything = marked.clone();
        everything.insert_range(..);
        // The second lesson, on the marks alone, serves where the clusters mislead.
        let lessons = [
            Lesson {
                formatted: cluster(&own, &self.evidence.examples, &plain),
                marked: marked.clone(),
                counted: everything,
            },
            Lesson { formatted: self.evidence.examples.clone(), marked: marked.clone(), counted: marked },
        ];
        let rules = lessons.iter().flat_map(|lesson| self.iterate(lesson, tests.clone())).collect_vec();
        self.covering.extend(rules);
    }

    /// Each tree's root is withheld from the next, for variety.
    fn iterate(&self, lesson: &Lesson, mut tests: Vec<&Candidate>) -> Vec<Candidate> {
        let mut rules = Vec::new();
        for _ in 0..MOST_TREES {
            let leaves = lesson.grow(&tests);
            let errors: f32 = leaves.iter().map(|leaf| lesson.weigh(&leaf.cells)).map(|(yes, no)| yes.min(no)).sum();
            let (yes, no) = lesson.weigh(&lesson.counted);
            let Some(&(root, _)) = leaves[0].path.first().filter(|_| 1.0 - errors / (yes + no) >= LEAST_ACCURACY)
            else {
                break;
            };
            let coloured = leaves.iter().filter(|leaf| matches!(lesson.weigh(&leaf.cells), (yes, no) if yes > no));
            let terms = coloured.map(|leaf| self.term(leaf, &tests, lesson)).collect_vec();
            if let Some(mask) = terms.iter().map(|term| term.mask.clone()).reduce(|all, next| &all | &next) {
                let mut rule = self.join(&terms.iter().collect_vec(), false, mask);
                rule.features.add(Feature::Join, 5, 1.0);
                rule.prior = self.ranker.score(&rule.features);
                rules.extend(self.evidence.is_covered_by(&rule.mask).then_some(rule));
            }
            tests.remove(root);
        }
        rules
    }

    /// A leaf's path as one AND, less the tests that keep no plain cell out.
    fn term(&self, leaf: &Leaf, tests: &[&Candidate], lesson: &Lesson) -> Candidate {
        let literal = |&(index, holds): &(usize, bool)| {
            let mut test = tests[index].clone();
            if !holds {
                test.mask.toggle_range(..);
                test.features.add(Feature::Negated, 0, 1.0);
                (test.condition, test.side) = (!test.condition, None);
            }
            test
        };
        let cells = |literals: &mut dyn Iterator<Item = &Candidate>| {
            literals.map(|test| test.mask.clone()).reduce(|all, next| &all & &next)
        };
        let mut literals = leaf.path.iter().map(literal).collect_vec();
        for dropped in (0..literals.len()).rev() {
            let rest =
                cells(&mut literals.iter().enumerate().filter(|(index, _)| *index != dropped).map(|(_, test)| test));
            if rest.is_some_and(|rest| lesson.weigh(&rest).1 <= lesson.weigh(&leaf.cells).1) {
                literals.remove(dropped);
            }
        }
        self.join(&literals.iter().collect_vec(), true, cells(&mut literals.iter()).unwrap_or_default())
    }
}

impl Lesson {
    /// The weight of the formatted and of the plain among some cells.
    fn weigh(&self, cells: &Mask) -> (f32, f32) {
        self.scales_for(cells)(cells)
    }

    /// The same, for any part of these cells.
    fn scales_for(&self, cells: &Mask) -> impl Fn(&Mask) -> (f32, f32) {
        let all = [&self.counted, &self.marked].map(|weighed| cells & weighed);
        let formatted = all.each_ref().map(|weighed| weighed & &self.formatted);
        move |part| {
            let [yes, all] = [&formatted, &all].map(|[counted, marked]| {
                part.intersection_count(counted) as f32 + (MARKED_WEIGHT - 1.0) * part.intersection_count(marked) as f32
            });
            (yes, all - yes)
        }
    }

    /// Grows a tree by the split that most lowers Gini impurity. Earlier tests win ties.
    fn grow(&self, tests: &[&Candidate]) -> Vec<Leaf> {
        let impurity = |(yes, no): (f32, f32)| yes * no / (yes + no).max(1.0);
        let best_split = |leaf: &Leaf| {
            let weigh = self.scales_for(&leaf.cells);
            let whole = weigh(&leaf.cells);
            let gain = |test: &Candidate| {
                let inside = weigh(&test.mask);
                impurity(whole) - impurity(inside) - impurity((whole.0 - inside.0, whole.1 - inside.1))
            };
            let gains = tests.iter().take(if impurity(whole) > 0.0 { tests.len() } else { 0 }).map(|test| gain(test));
            gains.enumerate().rev().filter(|(_, gain)| *gain > 1e-4).max_by(|a, b| a.1.total_cmp(&b.1))
        };
        let root = Leaf { cells: self.counted.clone(), path: Vec::new() };
        let mut leaves = vec![(best_split(&root), root)];
        while leaves.len() < MOST_LEAVES {
            let splits = leaves.iter().enumerate().filter_map(|(place, (split, _))| Some((place, (*split)?)));
            let Some((place, (test, _))) = splits.max_by(|a, b| a.1.1.total_cmp(&b.1.1)) else { break };
            let (_, parent) = leaves.remove(place);
            for holds in [true, false] {
                let mut cells = parent.cells.clone();
                if holds {
                    cells.intersect_with(&tests[test].mask)
                } else {
                    cells.difference_with(&tests[test].mask)
                }
                let leaf = Leaf { cells, path: [&parent.path[..], &[(test, holds)]].concat() };
                leaves.push((best_split(&leaf), leaf));
            }
        }
        leaves.into_iter().map(|(_, leaf)| leaf).collect()
    }
}
