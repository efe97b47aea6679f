//! Tests of text: whole values, words, prefixes and suffixes, and their negations.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Pool, Proposal};
use crate::{
    rules::{
        language::{Condition, Field, Mask, Match, Quantity, Test, mask_of},
        ranker::{Family, Feature, Features, ln_capped},
    },
    sheet::{Kind, Value, fold, trim},
};

const MOST_IN_A_SET: usize = 8;
/// Of a long text, only this many words at each end give prefixes, suffixes and keywords.
const MOST_WORDS: usize = 12;
const LONGEST_PIECE: usize = 60;

/// The cases of `Feature::Token`.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Word,
    Run,
    Sign,
    Phrase,
    Fragment,
}

/// A part of a cell's text that a test may look for.
struct Piece<'t> {
    how: Match,
    text: &'t str,
    shape: Shape,
}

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
        for piece in found.unique_by(|piece| (piece.how as u8, fold(piece.text))) {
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
        let labels = indexes.map(|index| texts.codes[index]).unique().map(|code| &texts.labels[code as usize]);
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
        let matches = |text: Option<&str>| text.is_some_and(|text| piece.how.holds(text, &sought));
        let fits = |index: usize| matches(texts.label(index).folded.as_deref()) != negated;
        let may_be_an_arm = !negated && self.is_main(field) && piece.shape != Shape::Fragment;
        if !may_be_an_arm && !self.examples_pass(fits) {
            return;
        }
        let verdicts = texts.labels.iter().map(|label| matches(label.folded.as_deref())).collect_vec();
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
        let mask = mask_of(&texts.codes, |code| verdicts[code as usize]);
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
            let ends = wanted.iter().filter_map(|(text, _)| end_run(text)).unique_by(|run| fold(run)).collect_vec();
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

impl Piece<'_> {
    fn features(&self) -> Features {
        let mut features = Features::one(Feature::Token, self.shape as usize);
        let is_letter = self.shape != Shape::Sign && self.text.chars().nth(1).is_none();
        features.each(
            Feature::TokenShape,
            [f32::from(is_letter), f32::from(self.text.contains(|symbol: char| symbol.is_ascii_digit()))],
        );
        features
    }
}

/// Runs of letters, runs of digits and single signs, each with its start. Spaces separate them.
fn runs(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let class = |symbol: char| (symbol.is_alphabetic(), symbol.is_numeric());
    let spans = text
        .char_indices()
        .filter(|(_, symbol)| *symbol != ' ')
        .map(move |(at, symbol)| (at, at + symbol.len_utf8(), class(symbol)));
    let joined = spans.coalesce(|one, next| {
        if one.1 == next.0 && one.2 == next.2 && one.2 != (false, false) {
            Ok((one.0, next.1, one.2))
        } else {
            Err((one, next))
        }
    });
    joined.map(|(start, end, _)| (start, &text[start..end]))
}

/// The constants that one cell suggests: its tokens, and its prefixes and suffixes.
fn pieces(text: &str) -> Vec<Piece<'_>> {
    let all = runs(text).collect_vec();
    let touches_word = |before: usize, after: usize| {
        text[..before].ends_with(char::is_alphanumeric) || text[after..].starts_with(char::is_alphanumeric)
    };
    let shape = |&(start, run): &(usize, &str)| match run.starts_with(char::is_alphanumeric) {
        false => Shape::Sign,
        true if touches_word(start, start + run.len()) => Shape::Run,
        true => Shape::Word,
    };
    let mut pieces = all
        .iter()
        .take(MOST_WORDS)
        .map(|run| Piece { how: Match::Contains, text: run.1, shape: shape(run) })
        .collect_vec();
    let (Some(first), Some(last)) = (all.first(), all.last()) else { return pieces };
    pieces.push(Piece { how: Match::StartsWith, text: first.1, shape: shape(first) });
    pieces.push(Piece { how: Match::EndsWith, text: last.1, shape: shape(last) });
    if let [_, second, ..] = all[..] {
        pieces.push(Piece { how: Match::StartsWith, text: &text[..second.0 + second.1.len()], shape: Shape::Phrase });
        pieces.push(Piece { how: Match::EndsWith, text: &text[all[all.len() - 2].0..], shape: Shape::Phrase });
        pieces.push(Piece { how: Match::Contains, text, shape: Shape::Phrase });
    }
    let short_prefixes = first.1.char_indices().skip(1).take(3).map(|(end, _)| (Match::StartsWith, &first.1[..end]));
    let last_letter = last.1.char_indices().skip(1).last().map(|(start, _)| (Match::EndsWith, &last.1[start..]));
    pieces.extend(short_prefixes.chain(last_letter).map(|(how, text)| Piece { how, text, shape: Shape::Fragment }));
    pieces.retain(|piece| piece.text.len() <= LONGEST_PIECE);
    pieces
}

/// The longest start or end that all the examples share: their node in a trie.
fn shared_end(wanted: &[(String, usize)], how: Match) -> Option<Piece<'_>> {
    let ((first, _), others) = wanted.split_first().filter(|(_, others)| !others.is_empty())?;
    let others = others.iter().map(|(text, _)| fold(text)).collect_vec();
    let ends: Vec<&str> = match how {
        Match::StartsWith => first.char_indices().skip(1).take(LONGEST_PIECE).map(|(end, _)| &first[..end]).collect(),
        _ => first.char_indices().rev().take(LONGEST_PIECE).map(|(start, _)| &first[start..]).collect(),
    };
    let text = ends
        .into_iter()
        .take_while(|end| others.iter().all(|other| how.holds(other, &fold(end))))
        .last()?
        .trim_matches(' ');
    (!text.is_empty()).then_some(Piece { how, text, shape: Shape::Fragment })
}
