//! The words, prefixes and suffixes that a text test may look for.

use crate::{
    rules::{
        language::Match,
        ranker::{Feature, Features},
    },
    sheet::fold,
};
use itertools::Itertools;

/// Of a long text, only this many words at each end give prefixes, suffixes and keywords.
const MOST_WORDS: usize = 12;
pub(super) const LONGEST_PIECE: usize = 60;

/// The cases of `Feature::Token`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    Word,
    Run,
    Sign,
    Phrase,
    Fragment,
}

/// A part of a cell's text that a test may look for.
pub(super) struct Piece<'t> {
    pub how: Match,
    pub text: &'t str,
    pub shape: Shape,
}

impl Piece<'_> {
    pub(super) fn features(&self) -> Features {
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
pub(super) fn runs(text: &str) -> impl Iterator<Item = (usize, &str)> {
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
pub(super) fn pieces(text: &str) -> Vec<Piece<'_>> {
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
pub(super) fn shared_end(wanted: &[(String, usize)], how: Match) -> Option<Piece<'_>> {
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
