//! Tests of text: whole values, words, prefixes and suffixes, and their negations.

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{
    Pool, Proposal,
    pieces::{LONGEST_PIECE, Piece, Shape, pieces, runs, shared_end},
};
use crate::{
    rules::{
        language::{Condition, Field, Mask, Match, Quantity, Test, mask_of},
        ranker::{Family, Feature, ln_capped},
    },
    sheet::{Kind, Value, fold, trim},
};

const MOST_IN_A_SET: usize = 8;
impl Pool<'_> {
    pub(super) fn texts(&mut self, field: Field) {
        let kind = self.view.frame.column(field).kind;
        let has_text = |index: usize| {
            self.view.value(field, index).as_text().is_some() && self.view.numbers(field)[index].is_nan()
        };
        if kind != Kind::Text && !self.examples.iter().any(|&index| has_text(index)) {
            return;
        }
        let wanted = self.spellings(field, self.examples.iter().copied(), MOST_IN_A_SET + 1);
        let is_main = self.is_main(field);
        for (text, count) in wanted.iter().filter(|(_, count)| is_main || *count > 1).take(4) {
            // A value that occurs once is no arm of an OR: that would only list the example.
            if *count > 1 {
                self.offer_part(equals(field, text, *count))
            } else {
                self.offer(equals(field, text, *count))
            }
        }
        self.one_of(field);
        if kind != Kind::Text {
            return;
        }
        let sources = wanted
            .iter()
            .take(if is_main { 2 } else { 1 } + self.evidence.tolerance.min(2))
            .map(|(text, _)| text.as_str());
        let shared = [Match::StartsWith, Match::EndsWith].into_iter().filter_map(|how| shared_end(&wanted, how));
        let is_worth_it = |piece: &Piece| is_main || matches!(piece.shape, Shape::Word | Shape::Run);
        let found = sources.flat_map(pieces).filter(is_worth_it).chain(shared);
        for piece in found.unique_by_with_hasher(|piece| (piece.how as u8, fold(piece.text)), FxBuildHasher) {
            self.matching(field, &piece, false);
        }
        self.affixes(field, &wanted);
        self.exceptions(field);
        if is_main && self.scales.variety(field) * 2 > self.view.len() {
            self.thresholds(Quantity::Length(field), [Family::Length; 3], 3, 0);
            self.exact(Quantity::Length(field), Family::Length, 0);
        }
    }

    /// The distinct filled values of some records, as they are spelled, with how often each occurs.
    fn spellings(&self, field: Field, indexes: impl Iterator<Item = usize>, most: usize) -> Vec<(String, usize)> {
        let texts = self.view.texts(field);
        let labels = indexes
            .map(|index| texts.codes[index])
            .unique_with_hasher(FxBuildHasher)
            .map(|code| &texts.labels[code as usize]);
        let filled =
            labels.filter(|label| !label.value.is_blank() && !matches!(label.value, Value::Error(_) | Value::Bool(_)));
        filled.map(|label| (trim(&label.value.to_string()).into_owned(), label.count)).take(most).collect()
    }

    /// The cell is one of the examples' values. In a painted column, one of those that are mostly coloured.
    fn one_of(&mut self, field: Field) {
        let texts = self.view.texts(field);
        let mut marked = vec![0; texts.labels.len()];
        self.examples.iter().for_each(|&index| marked[texts.codes[index] as usize] += 1);
        let is_mostly_marked = |&index: &usize| marked[texts.codes[index] as usize] * 2 > texts.label(index).count;
        let all = self.spellings(field, self.examples.iter().copied(), MOST_IN_A_SET + 1);
        let usual = self.spellings(field, self.examples.iter().copied().filter(is_mostly_marked), MOST_IN_A_SET + 1);
        let usual = (self.evidence.tolerance > 0 && usual != all).then_some(usual);
        for values in
            [Some(all), usual].into_iter().flatten().filter(|values| (2..=MOST_IN_A_SET).contains(&values.len()))
        {
            let lone = values.iter().filter(|(_, count)| *count == 1).count();
            let tests = values.iter().map(|(text, _)| Test::Text(field, Match::Equals, text.as_str().into()).into());
            let proposal =
                Proposal::new(Family::OneOf, field, Condition::any(tests)).with(Feature::Lone, 1, lone as f32);
            let variety = ln_capped(texts.labels.len()) - 1.5;
            self.offer(proposal.with(Feature::Values, 1, values.len() as f32 - 2.0).with(
                Feature::Values,
                2,
                variety * (values.len() - 1) as f32,
            ));
        }
    }

    fn matching(&mut self, field: Field, piece: &Piece, negated: bool) {
        let (texts, sought) = (self.view.texts(field), fold(piece.text));
        let fits = |index: usize| {
            texts.label(index).folded.as_deref().is_some_and(|text| piece.how.holds(text, &sought)) != negated
        };
        let may_be_an_arm = !negated && self.is_main(field) && piece.shape != Shape::Fragment;
        if !may_be_an_arm && !self.examples_pass(fits) {
            return;
        }
        let verdicts = texts.matching(piece.how, &sought);
        let matched = texts
            .labels
            .iter()
            .zip(&verdicts)
            .filter_map(|(label, verdict)| label.folded.as_deref().filter(|_| *verdict))
            .collect_vec();
        // What matches one value alone is better said as that value, and a run that only starts values as their prefix.
        let is_prefix = piece.how == Match::Contains
            && piece.shape == Shape::Run
            && matched.iter().all(|text| text.starts_with(&*sought));
        if is_prefix || (matched.len() < 2 && !(negated && self.is_main(field) && piece.shape == Shape::Sign)) {
            return;
        }
        let is_word_of = |text: &&str| text.split(|symbol: char| !symbol.is_alphanumeric()).any(|word| word == sought);
        let splits_words = piece.shape == Shape::Word && !matched.iter().take(16).all(is_word_of);
        let family = match piece.how {
            Match::StartsWith => Family::StartsWith,
            Match::EndsWith => Family::EndsWith,
            _ => Family::Contains,
        };
        let proposal =
            Proposal::new(family, field, Test::Text(field, piece.how, piece.text.into())).with_all(&piece.features());
        let proposal = proposal.with(Feature::Values, 0, ln_capped(matched.len())).with(
            Feature::TokenShape,
            2,
            f32::from(splits_words),
        );
        let mask = texts.mask(&verdicts);
        if negated { self.negate(proposal, mask) } else { self.offer_part_mask(proposal, mask) }
    }

    /// Offers a test's opposite, and again without the blanks where there are any.
    fn negate(&mut self, proposal: Proposal, mut mask: Mask) {
        mask.toggle_range(..);
        let Proposal { condition, family, field, features, .. } = proposal;
        let opposite = |condition, case| {
            Proposal::new(family, field, condition).with_all(&features).with(Feature::Negated, case, 1.0)
        };
        if self.view.texts(field).labels.iter().any(|label| label.value.is_blank()) {
            let filled = Condition::filled(field);
            let records = &mask & &self.view.mask(&filled);
            self.offer_mask(opposite(Condition::All(vec![filled, !condition.clone()]), 1), records);
        }
        self.offer_mask(opposite(!condition, 0), mask);
    }

    /// What the plain cells have and the examples lack. Failing plain cells, what sets the next cells apart.
    fn exceptions(&mut self, field: Field) {
        let (texts, is_main) = (self.view.texts(field), self.is_main(field));
        let mut is_wanted = vec![false; texts.labels.len()];
        self.examples.iter().for_each(|&index| is_wanted[texts.codes[index] as usize] = self.evidence.tolerance == 0);
        let unwanted = mask_of(&texts.codes, |code| !is_wanted[code as usize]);
        let mut tried = FxHashSet::default();
        let plain = self.negatives.intersection(&unwanted).chain(unwanted.ones());
        for (place, (text, count)) in self.spellings(field, plain, if is_main { 4 } else { 2 }).iter().enumerate() {
            if *count > 1 || (is_main && place == 0) {
                let test = equals(field, text, *count);
                let mask = self.view.mask(&test.condition);
                self.negate(test, mask);
            }
            let is_telling = |piece: &Piece| {
                piece.shape == Shape::Sign
                    || (piece.how != Match::Contains && piece.shape != Shape::Fragment)
                    || (place == 0 && piece.shape == Shape::Word)
            };
            for piece in pieces(text).iter().filter(|piece| is_main && is_telling(piece)) {
                if tried.insert((piece.how as u8, fold(piece.text).into_owned())) {
                    self.matching(field, piece, true);
                }
            }
        }
    }

    /// Starts with one of the examples' first runs, or ends with one of their last: "GW or AN".
    fn affixes(&mut self, field: Field, wanted: &[(String, usize)]) {
        for how in [Match::StartsWith, Match::EndsWith] {
            let end_run = |text| {
                runs(text).map(|(_, run)| run).reduce(|first, next| if how == Match::StartsWith { first } else { next })
            };
            let ends = wanted
                .iter()
                .filter_map(|(text, _)| end_run(text))
                .unique_by_with_hasher(|run| fold(run), FxBuildHasher)
                .collect_vec();
            let is_shared = |end: &&str| {
                let (labels, end) = (&self.view.texts(field).labels, fold(end));
                labels
                    .iter()
                    .filter(|label| label.folded.as_deref().is_some_and(|text| how.holds(text, &end)))
                    .nth(1)
                    .is_some()
            };
            if (2..=3).contains(&ends.len()) && ends.iter().all(|end| end.len() <= LONGEST_PIECE && is_shared(end)) {
                let tests = ends.iter().map(|&end| Test::Text(field, how, end.into()).into());
                let proposal = Proposal::new(Family::Affixes, field, Condition::any(tests))
                    .variant(usize::from(how == Match::EndsWith));
                self.offer(proposal.with(Feature::Values, 1, ends.len() as f32 - 2.0));
            }
        }
    }
}

fn equals(field: Field, text: &str, count: usize) -> Proposal {
    Proposal::new(Family::Equals, field, Test::Text(field, Match::Equals, text.into())).with(
        Feature::Lone,
        0,
        f32::from(count == 1),
    )
}
