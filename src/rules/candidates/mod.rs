//! Proposes rules for one format: short ones outright, and long ones by clustering and decision trees.

mod bands;
mod cluster;
mod combine;
mod cuts;
mod dates;
mod numbers;
mod pieces;
mod ranks;
mod relations;
mod structure;
mod text;
mod trees;

pub use bands::bands;
use smallvec::{SmallVec, smallvec};

pub use self::cuts::Scales;
use super::{
    evidence::Evidence,
    language::{Condition, End, Field, Mask},
    ranker::{Family, Feature, Features, Ranker, ln_capped},
    view::View,
};
use crate::sheet::Kind;

/// A rule, and what the ranker makes of it before it sees the examples.
#[derive(Clone)]
pub struct Candidate {
    pub condition: Condition,
    pub mask: Mask,
    pub features: Features,
    pub prior: f32,
    pub family: Family,
    /// The end of a scale that it colours.
    pub side: Option<End>,
    /// The columns that it tests, the leading one first.
    pub fields: SmallVec<[Field; 2]>,
    /// It was put together from other candidates.
    is_joined: bool,
}

/// A test before it has been tried on the records.
pub struct Proposal {
    condition: Condition,
    family: Family,
    field: Field,
    side: Option<End>,
    features: Features,
}

impl Proposal {
    fn new(family: Family, field: Field, condition: impl Into<Condition>) -> Self {
        Self { condition: condition.into(), family, field, side: None, features: Features::default() }
    }

    fn towards(self, end: End) -> Self {
        Self { side: Some(end), ..self }
    }

    fn with(mut self, feature: Feature, case: usize, value: f32) -> Self {
        self.features.add(feature, case, value);
        self
    }

    fn with_all(mut self, features: &Features) -> Self {
        self.features.extend(features);
        self
    }

    /// How unusual it is within its family, from 0 for not at all to 4.
    fn variant(self, rarity: usize) -> Self {
        if rarity == 0 { self } else { self.with(Feature::Variant, rarity - 1, 1.0) }
    }
}

/// The search for one format's rules.
pub struct Pool<'p> {
    pub view: &'p View<'p>,
    pub scales: &'p Scales<'p>,
    pub ranker: &'p Ranker,
    pub evidence: &'p Evidence,
    /// Places in the view.
    examples: Vec<usize>,
    /// Plain records that count against a rule.
    negatives: Mask,
    /// Rules that take in all the examples.
    covering: Vec<Candidate>,
    /// Tests that take in only some, for OR and for trees.
    partial: Vec<Candidate>,
}

impl<'p> Pool<'p> {
    pub fn new(scales: &'p Scales<'p>, ranker: &'p Ranker, evidence: &'p Evidence) -> Self {
        let (examples, negatives) = (evidence.examples.ones().collect(), evidence.negatives());
        Self {
            view: scales.view,
            scales,
            ranker,
            evidence,
            examples,
            negatives,
            covering: Vec::new(),
            partial: Vec::new(),
        }
    }

    /// Every rule found that takes in the examples.
    pub fn search(mut self, fields: &[Field]) -> Vec<Candidate> {
        for &field in fields {
            let kind = self.view.frame.column(field).kind;
            self.states(field);
            self.texts(field);
            self.repeats(field, fields);
            if kind.is_numeric() {
                self.numbers(field);
                self.ranks(field, fields);
            }
            if kind == Kind::Date {
                self.dates(field);
            }
        }
        self.relations(fields);
        self.stripes(fields);
        self.combine();
        if self.ranker.trees {
            self.grow_trees();
        }
        self.covering
    }

    /// The coloured column, and any column where whole rows are coloured, get the full search.
    fn is_main(&self, field: Field) -> bool {
        self.view.frame.own.is_none_or(|own| own == field)
    }

    /// Scores a proposal whose records are known.
    fn candidate(&self, proposal: Proposal, mask: Mask) -> Candidate {
        let Proposal { condition, family, field, side, mut features } = proposal;
        features.add(Feature::Kind, family as usize, 1.0);
        features.flag(Feature::KindElsewhere, family as usize, self.view.frame.own != Some(field));
        features.add(Feature::KindByVariety, family as usize, (ln_capped(self.scales.variety(field)) - 2.5) / 2.0);
        features.flag(Feature::KindAmongSeveral, family as usize, !self.evidence.others.is_clear());
        features.add(
            Feature::KindByShare,
            family as usize,
            2.0 * (mask.count_ones(..) as f32 / mask.len() as f32 - 0.33),
        );
        if let Some(side) = side {
            let case = usize::from(side == End::Bottom);
            features.add(Feature::ColourSide, case, self.evidence.hue.red);
            features.add(Feature::ColourSide, case + 2, self.evidence.hue.green);
        }
        Candidate {
            condition,
            mask,
            prior: self.ranker.score(&features),
            features,
            family,
            side,
            fields: smallvec![field],
            is_joined: false,
        }
    }

    /// Tries a test, and keeps it if it takes in the examples.
    fn offer(&mut self, proposal: Proposal) {
        let mask = self.view.mask(&proposal.condition);
        self.offer_mask(proposal, mask);
    }

    fn offer_mask(&mut self, proposal: Proposal, mask: Mask) {
        if self.evidence.is_covered_by(&mask) && !mask.is_full() {
            self.covering.push(self.candidate(proposal, mask));
        }
    }

    /// Tries a test that may be one arm of an OR.
    fn offer_part(&mut self, proposal: Proposal) {
        let mask = self.view.mask(&proposal.condition);
        self.offer_part_mask(proposal, mask);
    }

    fn offer_part_mask(&mut self, proposal: Proposal, mask: Mask) {
        if self.evidence.is_covered_by(&mask) {
            self.offer_mask(proposal, mask);
        } else if !mask.is_disjoint(&self.evidence.examples) {
            self.partial.push(self.candidate(proposal, mask));
        }
    }

    /// Whether the examples pass a quick check, bar slips. It spares trying a test on every record.
    fn examples_pass(&self, check: impl Fn(usize) -> bool) -> bool {
        self.examples.iter().filter(|&&index| !check(index)).nth(self.evidence.tolerance).is_none()
    }
}
