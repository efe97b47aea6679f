//! Searches on a sample of a large table, and verifies what it finds on every record.

use itertools::Itertools;

use super::{
    evidence::{Evidence, Examples},
    frame::Frame,
    language::{Condition, Mask},
    posterior::{Colouring, Posterior, shown},
    ranker::Ranker,
    sample::{MOST_FIELDS, Sample},
    view::View,
};

/// Records that contradict the best rules join the sample, this many at a time and this often.
const SURPRISES: usize = 128;
const ROUNDS: usize = 4;

/// Rules that fit every record's mark.
pub struct Found {
    /// In order of priority, each with its format and the records that it holds on.
    pub rules: Vec<(usize, Condition, Mask)>,
    pub confidence: f32,
    /// Records whose mark the rules disagree with.
    pub slips: Vec<usize>,
}

pub struct Outcome {
    pub found: Vec<Found>,
    /// A record.
    pub doubtful: Option<usize>,
    pub cut_short: bool,
}

pub fn search(frame: &Frame, examples: &Examples, ranker: &Ranker, limit: usize) -> Outcome {
    let whole = View::whole(frame);
    let marks = Evidence::of(examples, &whole);
    let Sample { mut records, fields } = Sample::of(frame, examples, ranker);
    let mut rounds = 1..=ROUNDS;
    loop {
        let part = (records.len() < whole.len()).then(|| View::new(frame, records.clone()));
        let sampled = part.as_ref().map(|view| Evidence::of(examples, view));
        let (view, evidence) = (part.as_ref().unwrap_or(&whole), sampled.as_ref().unwrap_or(&marks));
        let posterior = Posterior::of(view, &fields, evidence, ranker);
        let verify = |colouring| verified(colouring, &posterior, &whole, &marks);
        let mut checked = posterior.colourings.iter().take(limit.saturating_mul(2)).map(verify).peekable();

        let best = posterior.colourings.first().zip(checked.peek());
        let surprises = best.map(|(colouring, (_, surprises))| {
            // Where the sample already shows cells being skipped, more of them are no surprise.
            let skips = evidence
                .iter()
                .zip(&colouring.shown)
                .any(|(evidence, shown)| evidence.fit(shown).is_some_and(|fit| fit.skipped > 0));
            let unseen = surprises.iter().copied().filter(|record| records.binary_search(record).is_err());
            unseen.take(if skips { 0 } else { SURPRISES }).collect_vec()
        });
        let surprises = surprises.unwrap_or_default();
        if surprises.is_empty() || rounds.next() == Some(ROUNDS) {
            return Outcome {
                found: checked.filter_map(|(found, _)| found).take(limit).collect(),
                doubtful: posterior.most_doubtful(evidence).map(|index| records[index]),
                cut_short: frame.table.columns.len() > MOST_FIELDS || (rounds.is_empty() && !surprises.is_empty()),
            };
        }
        records = records.into_iter().merge(surprises).collect();
    }
}

/// A colouring's most natural rules on the whole table, unless the marks rule them out, and where they and the marks differ.
fn verified(
    colouring: &Colouring,
    posterior: &Posterior,
    whole: &View,
    marks: &[Evidence],
) -> (Option<Found>, Vec<usize>) {
    let set = &colouring.sets[0];
    let rules = set.picks.iter().map(|&pick| posterior.choices[pick].best()).collect_vec();
    let masks = rules
        .iter()
        .map(|rule| if rule.mask.len() == whole.len() { rule.mask.clone() } else { whole.mask(&rule.condition) })
        .collect_vec();
    let (shown, _) = shown(&set.order, masks.clone());
    let (mut slips, mut differences) = (Vec::new(), Vec::new());
    let mut fits = !rules.iter().any(|rule| whole.splits_hairs(&rule.condition));
    for (evidence, shown) in marks.iter().zip(&shown) {
        fits &= evidence.fit(shown).is_some();
        let skipped = evidence.passed.intersection(shown).collect_vec();
        slips.extend(evidence.examples.difference(shown));
        slips.extend(if skipped.len() <= evidence.tolerance { &skipped[..] } else { &[] });
        differences.extend(evidence.examples.difference(shown).chain(skipped));
    }
    let in_order = |records: Vec<usize>| records.into_iter().sorted().dedup().collect_vec();
    let rules =
        set.order.iter().map(|&format| (format, rules[format].condition.clone(), masks[format].clone())).collect();
    (fits.then(|| Found { rules, confidence: colouring.probability, slips: in_order(slips) }), in_order(differences))
}
