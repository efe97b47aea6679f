//! A forest of extremely randomised trees. Its leaves keep their records, so one forest gives a label's shares and a
//! number's median, and a trial is judged by the trees that never saw it.

use std::ops::Range;

use fastrand::Rng;
use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::{Family, Guess, Lesson, Predictor, Predictors, Query};
use crate::completion::data::{Study, Warp};
use crate::sorting::Ordered;

const TREES: usize = 48;
/// Where one input decides the target or none matters, more trees would only agree.
const PLAIN_TREES: usize = 12;
/// The share of the sample that a tree is grown on.
const BAG: f32 = 0.72;
const DEEPEST: usize = 24;

pub fn fit(lesson: &Lesson, all: &mut Predictors) {
    let (study, inputs) = (lesson.study, lesson.informative());
    let numbers = (0..study.records.len()).map(|position| study.choice(position).number()).collect_vec();
    let warp = Warp::of(&numbers.iter().copied().filter(|number| number.is_finite()).collect_vec());
    let scores = numbers.iter().map(|&number| if number.is_finite() { warp.apply(number) } else { 0.0 }).collect();
    let gains = vec![0.0; study.inputs.len()];
    let mut grower = Grower { study, inputs: &inputs, scores, gains, targets: Vec::new(), random: Rng::with_seed(7) };
    let trees = (0..if study.is_plain() { PLAIN_TREES } else { TREES }).map(|_| grower.tree()).collect();
    let gains = grower.gains;
    let telling = inputs.iter().copied().ordered_by(|&a, &b| gains[b].total_cmp(&gains[a])).collect_vec();
    let telling = telling.iter().copied().filter(|&input| gains[input] * 3.0 >= gains[telling[0]]).collect();
    all.push(Box::new(Forest { trees, telling }));
}

#[derive(Clone, Copy)]
struct Split {
    input: usize,
    /// The values that go left: those up to a threshold, or one label.
    left: [f64; 2],
}

impl Split {
    fn goes_left(self, value: f64) -> bool {
        (self.left[0] <= value) & (value <= self.left[1])
    }
}

enum Node {
    /// The left child follows it.
    Fork {
        split: Split,
        right: usize,
    },
    Leaf(Range<usize>),
}

struct Tree {
    nodes: Vec<Node>,
    /// Positions of the sample, leaf by leaf.
    members: Vec<usize>,
    bag: FixedBitSet,
}

struct Grower<'a> {
    study: &'a Study,
    inputs: &'a [usize],
    /// By position, the target's standard score.
    scores: Vec<f64>,
    /// By input, what its splits have gained.
    gains: Vec<f64>,
    /// What the node being split is to predict.
    targets: Vec<f64>,
    random: Rng,
}

impl Grower<'_> {
    fn tree(&mut self) -> Tree {
        let members = (0..self.scores.len()).filter(|_| self.random.f32() < BAG).collect_vec();
        let all = 0..members.len();
        let mut tree = Tree { nodes: Vec::new(), bag: members.iter().copied().collect(), members };
        self.grow(&mut tree, all, 0);
        tree
    }

    fn grow(&mut self, tree: &mut Tree, range: Range<usize>, depth: usize) {
        let node = tree.nodes.len();
        tree.nodes.push(Node::Leaf(range.clone()));
        let members = &mut tree.members[range.clone()];
        let smallest = if self.study.is_discrete() { 3 } else { 6 };
        if members.len() < smallest || depth == DEEPEST || members.iter().map(|&at| self.study.class_of[at]).all_equal()
        {
            return;
        }
        let Some(split) = self.best_split(members) else { return };
        let input = &self.study.inputs[split.input];
        let middle = range.start + itertools::partition(members, |&at| split.goes_left(input.values[at]));
        self.grow(tree, range.start..middle, depth + 1);
        tree.nodes[node] = Node::Fork { split, right: tree.nodes.len() };
        self.grow(tree, middle..range.end, depth + 1);
    }

    /// Labels are told apart by random scores, whose variance is on average their Gini impurity.
    fn choose_targets(&mut self, members: &[usize]) {
        let (study, seed) = (self.study, self.random.u64(..) | 1);
        let label = |at: usize| ((study.class_of[at] as u64 + 1).wrapping_mul(seed) >> 56) as f64 / 64.0;
        let by_label = study.range.is_none() || study.is_discrete() && self.random.bool();
        self.targets.clear();
        self.targets.extend(members.iter().map(|&at| if by_label { label(at) } else { self.scores[at] }));
    }

    fn best_split(&mut self, members: &[usize]) -> Option<Split> {
        self.choose_targets(members);
        let (count, total) = (members.len() as f64, self.targets.iter().sum::<f64>());
        let mut best: Option<(f64, Split)> = None;
        for _ in 0..(3 + self.inputs.len()).min(14) {
            // In a small node, drawing costs more than counting, so one draw serves for all four choices.
            let bits = self.random.u64(..);
            let draw = |part: u32, below: usize| (usize::from((bits >> (16 * part)) as u16) * below) >> 16;
            let index = self.inputs[draw(0, self.inputs.len())];
            let input = &self.study.inputs[index];
            let (one, other) =
                (input.values[members[draw(1, members.len())]], input.values[members[draw(2, members.len())]]);
            let threshold = one + (other - one) * draw(3, 1024) as f64 / 1024.0;
            let split = Split {
                input: index,
                left: if input.is_numeric() { [f64::NEG_INFINITY, threshold] } else { [one, one] },
            };
            let (mut left, mut sum) = (0.0, 0.0);
            for (&at, target) in members.iter().zip(&self.targets) {
                let goes = f64::from(split.goes_left(input.values[at]));
                left += goes;
                sum += goes * target;
            }
            let gain = (sum - total * left / count).powi(2) * count / (left * (count - left));
            if left > 0.0 && left < count && best.is_none_or(|best| gain > best.0) {
                best = Some((gain, split));
            }
        }
        let (gain, split) = best?;
        self.gains[split.input] += gain;
        Some(split)
    }
}

struct Forest {
    trees: Vec<Tree>,
    /// The inputs that its splits gained most from.
    telling: Vec<usize>,
}

impl Tree {
    fn leaf(&self, values: &[f64]) -> &[usize] {
        let mut node = 0;
        loop {
            node = match &self.nodes[node] {
                Node::Leaf(range) => return &self.members[range.clone()],
                Node::Fork { split, .. } if split.goes_left(values[split.input]) => node + 1,
                Node::Fork { right, .. } => *right,
            };
        }
    }
}

impl Predictor for Forest {
    fn family(&self) -> Family {
        Family::Forest
    }

    fn predict(&self, query: &Query) -> Option<Guess> {
        let values = (0..query.study.inputs.len()).map(|index| query.input(index)).collect_vec();
        let unbiased = self.trees.iter().filter(|tree| query.trial.is_none_or(|trial| !tree.bag.contains(trial)));
        let leaves = unbiased.map(|tree| tree.leaf(&values));
        Guess::weighing(query, leaves.flat_map(|leaf| leaf.iter().map(|&at| (at, 1.0 / leaf.len() as f64))))
    }

    fn reason(&self, query: &Query) -> String {
        format!("It goes by {}s with a similar {}.", query.noun(), query.names(self.telling.iter().copied()))
    }
}
