//! Narrows one format's rules to a few choices, each a set of rules that colour the same records.

use std::cell::OnceCell;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    candidates::{Candidate, Scales},
    evidence::{Evidence, likelihood},
    language::{Condition, Field, Mask},
    meaning::Meanings,
    ranker::{Feature, Features, Ranker, Reading, ln, ln_capped, log_sum},
};
use crate::sheet::Kind;
use crate::sorting::{Order, Ordered};

const MOST_SYNONYMS: usize = 4;
/// The upper edges of the cases of `Feature::Share`, short of the last.
const SHARES: [f32; 7] = [0.02, 0.08, 0.2, 0.4, 0.6, 0.8, 0.95];
/// A choice this far behind a format's best cannot catch up: on its own, and with other formats' help.
const HOPELESS: [f32; 2] = [7.5, 11.0];

/// Rules that colour the same records by the same columns.
pub struct Choice {
    /// Likeliest first.
    pub rules: Vec<Candidate>,
    /// What holds for all of them.
    pub features: Features,
    pub reading: Option<Reading>,
    /// The log of their summed priors, with the shared features and the network.
    pub prior: f32,
    /// A guess at how well it explains its format's examples, before the other formats' rules are known.
    pub fit: f32,
}

impl Choice {
    pub fn best(&self) -> &Candidate {
        &self.rules[0]
    }
}

pub struct Judge<'j> {
    pub scales: &'j Scales<'j>,
    pub ranker: &'j Ranker,
    pub evidence: &'j [Evidence],
    pub(super) meanings: Vec<OnceCell<Meanings>>,
    column_priors: Vec<OnceCell<f32>>,
    filled: Vec<OnceCell<Mask>>,
}

impl<'j> Judge<'j> {
    pub fn new(scales: &'j Scales<'j>, ranker: &'j Ranker, evidence: &'j [Evidence]) -> Self {
        let frame = scales.view.frame;
        Self {
            scales,
            ranker,
            evidence,
            meanings: frame.per_field(),
            column_priors: frame.per_field(),
            filled: frame.per_field(),
        }
    }

    /// The best choices for a format, best first.
    pub fn choices(&self, format: usize, rules: Vec<Candidate>, most: usize) -> Vec<Choice> {
        let mut places: FxHashMap<(&Mask, &[Field]), usize> = FxHashMap::default();
        let mut place_of = |rule| {
            let (next, Candidate { mask, fields, .. }) = (places.len(), rule as &Candidate);
            *places.entry((mask, fields)).or_insert(next)
        };
        let numbers = rules.iter().map(&mut place_of).collect_vec();
        let mut synonyms: Vec<Vec<Candidate>> = vec![Vec::new(); places.len()];
        rules.into_iter().zip(numbers).for_each(|(rule, place)| synonyms[place].push(rule));
        let promise = |rules: Vec<Candidate>| {
            let fit = self.fit_alone(format, &rules[0].mask)?;
            let prior = log_sum(rules.iter().map(|rule| rule.prior)) + self.ranker.score(&self.share(&rules[0].mask));
            Some((prior + fit + self.columns_prior(&rules[0].fields), fit, rules))
        };
        let ranked =
            synonyms.into_iter().filter_map(promise).ordered_by(|a, b| b.0.total_cmp(&a.0)).take(most).collect_vec();
        let least = ranked.first().map_or(0.0, |best| best.0 - HOPELESS[usize::from(self.evidence.len() > 1)]);
        ranked
            .into_iter()
            .filter(|choice| choice.0 > least)
            .map(|(_, fit, rules)| Choice { fit, ..self.choice(format, rules) })
            .collect()
    }

    pub fn choice(&self, format: usize, mut rules: Vec<Candidate>) -> Choice {
        rules.order_by(|a, b| b.prior.total_cmp(&a.prior));
        rules.truncate(MOST_SYNONYMS);
        let mut features = self.share(&rules[0].mask);

        let reading = self.read(format, &rules[0], &mut features);
        let neural = self
            .ranker
            .attention
            .as_ref()
            .zip(reading.as_ref())
            .map_or(0.0, |(attention, reading)| attention.score(reading));
        let prior = log_sum(rules.iter().map(|rule| rule.prior)) + self.ranker.score(&features) + neural;
        Choice { rules, features, reading, prior, fit: 0.0 }
    }

    /// Other formats' rules may yet hide part of a rule, so it is also judged on the cells that none of them can take.
    fn fit_alone(&self, format: usize, mask: &Mask) -> Option<f32> {
        let evidence = &self.evidence[format];
        let score = |shown: &Mask| {
            let mut features = Features::default();
            likelihood(&[evidence.fit(shown)?], evidence, &mut features);
            Some(self.ranker.score(&features))
        };
        if self.evidence.len() == 1 {
            return score(mask);
        }
        let mut shown = mask.clone();
        shown.difference_with(&evidence.others);
        let hidden = self
            .evidence
            .iter()
            .enumerate()
            .filter(|(other, theirs)| *other != format && !mask.is_disjoint(&theirs.examples));
        let Some(first_free) = hidden.filter_map(|(_, theirs)| theirs.examples.maximum()).min() else {
            return score(&shown);
        };
        let strict = score(&shown);
        evidence.passed.ones().filter(|&index| index > first_free).for_each(|index| shown.remove(index));
        Some(
            strict.into_iter().chain(score(&shown).map(|score| score - 1.0)).reduce(f32::max)?
                + self.ranker.weight(Feature::Together, 4),
        )
    }

    fn share(&self, mask: &Mask) -> Features {
        let share = (mask.count_ones(..).max(1) as f32) / mask.len() as f32;
        // One of several formats is expected to colour less.
        let of_usual = if mask.is_full() {
            1.0
        } else {
            (share * (self.evidence.len() as f32 + 1.0) / 2.0).min(0.9_f32.max(share))
        };
        Features::one(Feature::Share, SHARES.partition_point(|edge| *edge < of_usual))
            .and(Feature::LogShare, usize::from(self.evidence.len() > 1), share.ln() + 1.0)
            .and(Feature::LogShare, 2, (share.ln() + 1.0) * (ln_capped(mask.len()) - 3.0))
    }

    /// The records whose cell in a column is not blank.
    pub fn filled(&self, field: Field) -> &Mask {
        self.filled[field].get_or_init(|| self.scales.view.mask(&Condition::filled(field)))
    }

    pub fn columns_prior(&self, fields: &[Field]) -> f32 {
        let prior = |fields: &[Field]| self.ranker.score(&self.columns(fields));
        if let [field] = fields { *self.column_priors[*field].get_or_init(|| prior(fields)) } else { prior(fields) }
    }

    /// The evidence about the distinct columns that a colouring reads.
    pub fn columns(&self, fields: &[Field]) -> Features {
        let (view, mut features) = (self.scales.view, Features::default());
        let (frame, width) = (view.frame, view.frame.table.columns.len());
        let is_names =
            |field: Field| frame.column(field).kind == Kind::Text && self.scales.variety(field) * 10 > view.len() * 7;
        features.add(Feature::MoreColumns, 0, fields.len() as f32 - 1.0);
        for &field in fields.iter().filter(|&&field| frame.own != Some(field)) {
            let own = frame.own.unwrap_or(field);
            let flags = [
                field.abs_diff(own) == 1,
                field == 0,
                field + 1 == width,
                field < own,
                self.scales.variety(field) == 2,
                is_names(field),
            ];
            features.each(Feature::Other, [1.0, ln(width - 1)]);
            flags.into_iter().enumerate().for_each(|(case, holds)| features.flag(Feature::Other, case + 2, holds));
        }
        if let Some(own) = frame.own.filter(|own| !fields.contains(own)) {
            let case = match frame.column(own).kind {
                Kind::Number => 2,
                Kind::Date => 3,
                _ => usize::from(!is_names(own)),
            };
            features.add(Feature::OwnIgnored, case, 1.0);
            features.flag(Feature::OwnIgnored, 4, own == 0 && case != 1);
            features.flag(Feature::OwnIgnored, 5, case >= 2 && view.numbers(own).is_sorted_by(|one, next| one < next));
            features.flag(Feature::OwnIgnored, 6, self.filled(own).count_ones(..) * 2 < view.len());
        }
        features
    }
}
