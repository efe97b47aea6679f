//! Chooses the formats' rules together, and adds up the rule sets that colour the same cells.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{
    candidates::{Candidate, Pool, Scales, bands},
    choices::{Choice, Judge},
    evidence::{Evidence, likelihood, log_ways},
    language::{Field, Mask},
    ranker::{Family, Feature, Features, Ranker, ln, log_sum},
    view::View,
};
use crate::sorting::{Order, Ordered};

/// Choices kept for a format on its own, and for one of several.
const CHOICES: [usize; 2] = [40, 24];
const BEAM: usize = 48;
/// Columns, nearest first, that formats may share out in bands.
const MOST_BANDED: usize = 8;

/// The penalty on the weights leaves the ranker a little too modest on held-out repositories. This undoes that.
const SHARPNESS: f32 = 1.1;

/// One choice for each format, by its place in `Posterior::choices`.
type Picks = SmallVec<[usize; 4]>;

/// A rule for each format.
pub struct RuleSet {
    pub picks: Picks,
    /// The formats in order of priority.
    pub order: Picks,
    pub features: Features,
    pub score: f32,
}

/// One way to colour the records, and every rule set found that gives it.
pub struct Colouring {
    /// For each format, the records that show it.
    pub shown: Vec<Mask>,
    /// Likeliest first.
    pub sets: Vec<RuleSet>,
    pub probability: f32,
}

pub struct Posterior {
    pub choices: Vec<Choice>,
    /// Likeliest first.
    pub colourings: Vec<Colouring>,
    /// The evidence that the wanted colouring is none of them.
    pub unknown: Features,
}

impl Posterior {
    pub fn of(view: &View, fields: &[Field], evidence: &[Evidence], ranker: &Ranker) -> Self {
        let scales = Scales::new(view);
        let judge = Judge::new(&scales, ranker, evidence);
        let pools = evidence.iter().map(|evidence| Pool::new(&scales, ranker, evidence)).collect_vec();
        let banded = fields
            .iter()
            .filter(|&&field| pools.len() > 1 && view.frame.column(field).kind.is_numeric())
            .take(MOST_BANDED);
        let layouts = banded.flat_map(|&field| bands(&pools, field)).collect_vec();

        let (mut choices, mut ranges) = (Vec::new(), Vec::new());
        for (format, pool) in pools.into_iter().enumerate() {
            let start = choices.len();
            choices.extend(judge.choices(
                format,
                pool.search(fields),
                CHOICES[usize::from(evidence.len() > 1)] * ranker.breadth,
            ));
            ranges.push(start..choices.len());
        }
        let mut picked = beam(&judge, &choices, ranges);
        for layout in layouts {
            picked.push((choices.len()..choices.len() + layout.len()).collect());
            choices.extend(layout.into_iter().enumerate().map(|(format, rule)| judge.choice(format, vec![rule])));
        }

        let (mut colourings, mut places) = (Vec::<Colouring>::new(), FxHashMap::<Vec<Mask>, usize>::default());
        let sets = picked.iter().flat_map(|picks| rule_sets(&judge, &choices, picks));
        for (set, shown) in sets.ordered_by(|a, b| b.0.score.total_cmp(&a.0.score)) {
            let place = *places.entry(shown).or_insert_with_key(|shown| {
                colourings.push(Colouring { shown: shown.clone(), sets: Vec::new(), probability: 0.0 });
                colourings.len() - 1
            });
            colourings[place].sets.push(set);
        }
        let unknown = unknown(view, evidence);
        let scores = colourings
            .iter()
            .map(|colouring| SHARPNESS * log_sum(colouring.sets.iter().map(|set| set.score)))
            .collect_vec();
        let total = log_sum(scores.iter().copied().chain([SHARPNESS * ranker.score(&unknown)]));
        colourings.iter_mut().zip(scores).for_each(|(colouring, score)| colouring.probability = (score - total).exp());
        colourings.order_by(|a, b| b.probability.total_cmp(&a.probability));
        Self { choices, colourings, unknown }
    }

    /// The unmarked record on which the likely colourings disagree most.
    pub fn most_doubtful(&self, evidence: &[Evidence]) -> Option<usize> {
        let records = evidence[0].examples.len();
        let likely = self.colourings.iter().take(16);
        let total: f32 = likely.clone().map(|colouring| colouring.probability).sum();
        let (mut coloured, mut agreement) = (vec![0.0; records], vec![0.0; records]);
        for format in 0..evidence.len() {
            let mut chances = vec![0.0; records];
            likely.clone().for_each(|colouring| {
                colouring.shown[format].ones().for_each(|index| chances[index] += colouring.probability / total)
            });
            for (index, chance) in chances.into_iter().enumerate() {
                coloured[index] += chance;
                agreement[index] += chance * chance;
            }
        }
        let unmarked = (&(&evidence[0].examples | &evidence[0].others) | &evidence[0].rejected).zeroes().collect_vec();
        let doubts = unmarked
            .into_iter()
            .rev()
            .map(|index| (index, 1.0 - agreement[index] - f32::powi(1.0 - coloured[index], 2)));
        doubts.filter(|(_, doubt)| *doubt > 1e-4).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }
}

/// The most promising ways to pick one choice for each format.
fn beam(judge: &Judge, choices: &[Choice], ranges: Vec<Range<usize>>) -> Vec<Picks> {
    let ranker = judge.ranker;
    let mut beam: Vec<(f32, Picks)> = vec![(0.0, Picks::new())];
    for range in ranges {
        let mut longer = Vec::with_capacity(beam.len() * range.len());
        let alone = range.clone().map(|next| judge.columns_prior(&choices[next].best().fields)).collect_vec();
        for (place, (score, picks)) in beam.iter().enumerate() {
            for (next, alone) in range.clone().zip(&alone) {
                let (choice, mut earlier) = (&choices[next], picks.iter().map(|&pick| choices[pick].best()));
                let rule = choice.best();
                let columns = if earlier.clone().any(|other| other.fields == rule.fields) {
                    0.0
                } else {
                    alone + ranker.weight(Feature::MoreColumns, 0)
                };
                let overlap = f32::from(earlier.clone().any(|other| !other.mask.is_disjoint(&rule.mask)))
                    * ranker.weight(Feature::Together, 2);
                let alike = f32::from(earlier.any(|other| is_alike(other, rule))) * ranker.weight(Feature::Together, 0);
                longer.push((score + choice.prior + choice.fit + columns + overlap + alike, place, next));
            }
        }
        longer.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        let extended = longer
            .into_iter()
            .map(|(score, place, next)| (score, beam[place].1.iter().copied().chain([next]).collect::<Picks>()));
        let is_possible = |(_, picks): &(f32, Picks)| {
            order(judge.evidence, &picks.iter().map(|&pick| choices[pick].best()).collect_vec(), false).is_some()
        };
        beam = extended.filter(is_possible).take(BEAM * ranker.breadth).collect();
    }
    beam.into_iter().map(|(_, picks)| picks).collect()
}

fn is_alike(one: &Candidate, other: &Candidate) -> bool {
    let kin = |family| if matches!(family, Family::Below | Family::Between) { Family::Above } else { family };
    kin(one.family) == kin(other.family) && one.fields == other.fields
}

/// An order of priority in which no rule takes another format's examples. Where that leaves a choice, the narrowest
/// comes first, or the widest.
fn order(evidence: &[Evidence], rules: &[&Candidate], widest_first: bool) -> Option<Picks> {
    let mut waiting: Picks = (0..rules.len()).collect();
    waiting
        .sort_by_cached_key(|&format| rules[format].mask.count_ones(..) as isize * if widest_first { -1 } else { 1 });
    let takes = |format: usize, other: usize| {
        other != format && rules[format].mask.intersection_count(&evidence[other].examples) > evidence[other].tolerance
    };
    let mut order = Picks::new();
    while !waiting.is_empty() {
        let free = waiting.iter().position(|&format| !waiting.iter().any(|&other| takes(format, other)))?;
        order.push(waiting.remove(free));
    }
    Some(order)
}

/// The picks in each order of priority that gives another colouring, with the records that show each format.
fn rule_sets(judge: &Judge, choices: &[Choice], picks: &Picks) -> Vec<(RuleSet, Vec<Mask>)> {
    let rules = picks.iter().map(|&pick| choices[pick].best()).collect_vec();
    let overlaps = rules.iter().array_combinations().filter(|[one, other]| !one.mask.is_disjoint(&other.mask)).count();
    let mut sets: Vec<(RuleSet, Vec<Mask>)> = Vec::new();
    for widest_first in [false, true].into_iter().take(1 + usize::from(overlaps > 0)) {
        let order =
            if overlaps == 0 { Some((0..rules.len()).collect()) } else { order(judge.evidence, &rules, widest_first) };
        let Some(order) = order else { break };
        let (shown, coloured) = shown(&order, rules.iter().map(|rule| rule.mask.clone()).collect());
        let fits: Option<Vec<_>> =
            judge.evidence.iter().zip(&shown).map(|(evidence, shown)| evidence.fit(shown)).collect();
        let Some(fits) = fits.filter(|_| sets.iter().all(|(_, known)| *known != shown)) else { continue };

        let fields: SmallVec<[Field; 4]> =
            rules.iter().flat_map(|rule| rule.fields.iter().copied()).sorted().dedup().collect();
        let mut features = judge.columns(&fields);
        likelihood(&fits, &judge.evidence[0], &mut features);
        let alike = (1..rules.len())
            .filter(|&format| rules[..format].iter().any(|other| is_alike(other, rules[format])))
            .count();
        let mirrored = rules.iter().array_combinations().any(|[one, other]| is_mirrored(one, other));
        let hidden = rules
            .iter()
            .zip(judge.evidence)
            .filter(|(rule, evidence)| !rule.mask.is_disjoint(&evidence.others))
            .count();
        features.each(
            Feature::Together,
            [alike as f32, f32::from(mirrored), (overlaps as f32).ln_1p(), f32::from(!sets.is_empty()), hidden as f32],
        );
        let is_complete = judge.filled(rules[0].fields[0]).is_subset(&coloured);
        features.flag(Feature::Covers, usize::from(rules.len() > 1), is_complete);
        features.add(
            Feature::Covers,
            2,
            if rules.len() > 1 { ln(coloured.count_ones(..)) - ln(coloured.len()) } else { 0.0 },
        );
        let score = picks.iter().map(|&pick| choices[pick].prior).sum::<f32>() + judge.ranker.score(&features);
        sets.push((RuleSet { picks: picks.clone(), order, features, score }, shown));
    }
    sets
}

/// The records that show each format once earlier rules have taken theirs, and all of those together.
pub fn shown(order: &[usize], mut masks: Vec<Mask>) -> (Vec<Mask>, Mask) {
    let mut taken = Mask::with_capacity(masks[0].len());
    for &format in order {
        masks[format].difference_with(&taken);
        taken.union_with(&masks[format]);
    }
    (masks, taken)
}

/// The top five and the bottom five, say.
fn is_mirrored(one: &Candidate, other: &Candidate) -> bool {
    use super::language::{Condition::Test, Quantity::*, Test::Compare};
    let (Test(Compare(subject, _, bound)), Test(Compare(same, _, opposite))) = (&one.condition, &other.condition)
    else {
        return false;
    };
    let is_same_bound = match (bound, opposite) {
        (Nth(_, _, size), Nth(_, _, same)) | (Percent(_, _, size), Percent(_, _, same)) => size == same,
        (InRow { nth, .. }, InRow { nth: same, .. }) => nth == same,
        _ => bound == opposite && one.family != Family::Bands,
    };
    subject == same && one.side != other.side && is_same_bound
}

fn unknown(view: &View, evidence: &[Evidence]) -> Features {
    let frame = view.frame;
    let total = |count: fn(&Evidence) -> usize| evidence.iter().map(|evidence| ln(count(evidence))).sum::<f32>();
    let ways = |evidence: &Evidence| log_ways(evidence.passed.count_ones(..) + evidence.count, evidence.count);
    let mut features = Features::default();
    features.each(
        Feature::Unknown,
        [
            1.0,
            evidence.len() as f32 - 1.0,
            total(|evidence| evidence.count.min(8)),
            ln(view.len()) - 3.0,
            ln(frame.table.columns.len()) - 1.5,
            total(|evidence| if evidence.painted { 1 } else { evidence.passed.count_ones(..) + 1 }),
            f32::from(evidence[0].painted),
            f32::from(frame.own.is_some_and(|own| frame.column(own).kind.is_numeric())),
            evidence.iter().filter(|evidence| evidence.tolerance > 0).map(ways).sum::<f32>().min(100.0) / 10.0,
        ],
    );
    features
}
