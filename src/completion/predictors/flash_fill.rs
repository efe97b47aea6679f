//! Text built from pieces of the record's other cells, learned from a few examples as Flash Fill does.

use std::{cmp::Reverse, collections::BinaryHeap};

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Family, Guess, Lesson, Predictor, Predictors, Query, saturate};
use crate::completion::data::Choice;
use crate::sheet::{Value, trim};

const EXAMPLES: usize = 3;
const LONGEST_TEXT: usize = 200;
const MOST_STATES: usize = 200;

pub fn fit(lesson: &Lesson, all: &mut Predictors) {
    let study = lesson.study;
    if study.range.is_some() && (study.style.decimals != Some(0) || study.style.format.date) {
        return;
    }
    let different = (0..study.records.len())
        .rev()
        .take(32)
        .unique_by_with_hasher(|&at| study.class_of[at], FxBuildHasher)
        .collect_vec();
    // Several sets of examples, in case one has an odd one.
    let sets = match different.len() {
        count @ ..6 => different.iter().copied().combinations(count.min(EXAMPLES)).take(4).collect_vec(),
        _ => different.chunks(EXAMPLES).take(2).map(<[usize]>::to_vec).collect(),
    };
    let programs = sets.iter().filter_map(|examples| Program::learn(lesson, examples)).collect_vec();
    all.extend(programs.into_iter().dedup_by(|a, b| a.pieces == b.pieces).map(|program| Box::new(program) as _));
}

/// How a cell is cut into parts.
#[derive(Clone, Copy, PartialEq)]
enum Cut {
    Whole,
    /// At a separator.
    At(char),
    /// Into runs of letters and digits.
    Words,
    Digits,
    Letters,
    /// Into what lies before and after the first separator.
    Once(char),
}

#[derive(Clone, Copy, PartialEq)]
enum Clip {
    All,
    Start(usize),
    End(usize),
}

#[derive(Clone, Copy, PartialEq)]
enum Case {
    Kept,
    Lower,
    Upper,
    Proper,
}

#[derive(Clone, Copy, PartialEq)]
enum Piece {
    Constant(char),
    /// `index` counts parts from the end where it is negative.
    Part {
        field: usize,
        cut: Cut,
        index: i8,
        clip: Clip,
        case: Case,
    },
}

impl Cut {
    fn part(self, text: &str, index: i8) -> Option<&str> {
        let mut parts = match self {
            Self::Whole => vec![text],
            Self::At(separator) => text.split(separator).collect(),
            Self::Once(separator) => text.splitn(2, separator).collect(),
            Self::Words => text.split(|symbol: char| !symbol.is_alphanumeric()).collect(),
            Self::Digits => text.split(|symbol: char| !symbol.is_ascii_digit()).collect(),
            Self::Letters => text.split(|symbol: char| !symbol.is_alphabetic()).collect(),
        };
        parts.retain(|part| !part.trim().is_empty());
        let at = if index < 0 { parts.len().checked_add_signed(index.into())? } else { index as usize };
        parts.get(at).map(|part| part.trim())
    }

    /// The ways to take a part of this text, plainest first.
    fn all(text: &str) -> impl Iterator<Item = (Self, i8)> {
        let separators = " ,-@./_:(|;".chars().filter(|&separator| text.contains(separator));
        let cuts = separators.clone().map(Self::At).chain([Self::Words, Self::Digits, Self::Letters]);
        let rests = separators.map(|separator| (Self::Once(separator), 1));
        [(Self::Whole, 0)].into_iter().chain(cuts.cartesian_product([0, -1, 1, 2, -2])).chain(rests)
    }
}

impl Clip {
    fn apply(self, text: &str) -> Option<&str> {
        let mut bounds = text.char_indices().map(|(at, _)| at).chain([text.len()]);
        match self {
            Self::All => Some(text),
            Self::Start(count) => Some(&text[..bounds.nth(count)?]),
            Self::End(count) => Some(&text[bounds.nth_back(count)?..]),
        }
    }
}

impl Case {
    fn apply(self, text: &str) -> String {
        let capitalise = |word: &str| {
            let (first, rest) = word.split_at(word.chars().next().map_or(0, char::len_utf8));
            first.to_uppercase() + &rest.to_lowercase()
        };
        match self {
            Self::Kept => text.to_owned(),
            Self::Lower => text.to_lowercase(),
            Self::Upper => text.to_uppercase(),
            Self::Proper => text.split_inclusive(|symbol: char| !symbol.is_alphabetic()).map(capitalise).collect(),
        }
    }
}

/// The record's cell in another field, as text.
fn source(query: &Query, field: usize) -> Option<String> {
    let value = query.field(field).choice_of(query.entry(field))?.value;
    let short = value.as_text().is_none_or(|text| text.len() <= LONGEST_TEXT);
    short.then(|| trim(&value.to_string()).into_owned())
}

/// A piece that occurs in every example, with its text in each.
struct Candidate {
    piece: Piece,
    texts: Vec<String>,
    cost: u32,
}

fn candidates(field: usize, sources: &[String], outputs: &[String], found: &mut Vec<Candidate>) {
    let folded = outputs.iter().map(|output| output.to_lowercase()).collect_vec();
    let clips = [Clip::All, Clip::Start(1)].into_iter().chain((2..=4).flat_map(|n| [Clip::Start(n), Clip::End(n)]));
    let mut tried = FxHashSet::default();
    for (cut, index) in Cut::all(&sources[0]) {
        let parts: Option<Vec<&str>> = sources.iter().map(|source| cut.part(source, index)).collect();
        let Some(parts) = parts.filter(|parts| tried.insert(parts.clone())) else { continue };
        for clip in clips.clone() {
            let occurs =
                |(part, output): (&&str, &String)| clip.apply(part).is_some_and(|p| output.contains(&p.to_lowercase()));
            if !parts.iter().zip(&folded).all(occurs) {
                continue;
            }
            for case in [Case::Kept, Case::Proper, Case::Lower, Case::Upper] {
                let texts = parts.iter().filter_map(|part| Some(case.apply(clip.apply(part)?))).collect_vec();
                let cost = 2 + u32::from(cut != Cut::Whole) + u32::from(clip != Clip::All);
                if texts.iter().zip(outputs).all(|(text, output)| output.contains(text)) {
                    found.push(Candidate { piece: Piece::Part { field, cut, index, clip, case }, texts, cost });
                }
            }
        }
    }
}

/// The cheapest pieces that spell all the outputs at once. A state is how much of each output is spelled.
fn spell(candidates: &[Candidate], outputs: &[String]) -> Option<Vec<Piece>> {
    let mut paths = vec![(vec![0; outputs.len()], Vec::new())];
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    let mut seen = FxHashSet::default();
    while let Some(Reverse((cost, path))) = queue.pop().filter(|_| seen.len() < MOST_STATES) {
        let (state, pieces) = std::mem::take(&mut paths[path]);
        let rests = outputs.iter().zip(&state).map(|(output, &at)| &output[at..]).collect_vec();
        if rests.iter().all(|rest| rest.is_empty()) {
            return Some(pieces);
        }
        if !seen.insert(state.clone()) {
            continue;
        }
        let constant = rests[0].chars().next().map(|symbol| Candidate {
            piece: Piece::Constant(symbol),
            texts: vec![symbol.to_string(); outputs.len()],
            cost: if symbol.is_alphanumeric() { 5 } else { 1 },
        });
        for next in candidates.iter().chain(&constant) {
            if rests.iter().zip(&next.texts).all(|(rest, text)| rest.starts_with(text)) {
                queue.push(Reverse((cost + next.cost, paths.len())));
                let state = state.iter().zip(&next.texts).map(|(at, text)| at + text.len()).collect();
                paths.push((state, [&pieces[..], &[next.piece]].concat()));
            }
        }
    }
    None
}

struct Program {
    pieces: Vec<Piece>,
    /// The positions that it was learned from, which are no test of it.
    examples: Vec<usize>,
    /// Grows with the characters of the examples that it explains, beyond what its pieces were chosen for.
    strength: f64,
}

impl Program {
    fn learn(lesson: &Lesson, examples: &[usize]) -> Option<Self> {
        let study = lesson.study;
        let text = |&at: &usize| Some(study.choice(at).value.to_string()).filter(|text| text.len() <= LONGEST_TEXT);
        let outputs: Vec<String> =
            examples.iter().map(|at| Some(trim(&text(at)?).into_owned())).collect::<Option<_>>()?;
        let mut found = Vec::new();
        for field in lesson.fields() {
            let sources: Option<Vec<_>> = examples.iter().map(|&at| source(&Query::trial(study, at), field)).collect();
            sources.inspect(|sources| candidates(field, sources, &outputs, &mut found));
        }
        let pieces = spell(&found, &outputs)?;
        let used = pieces.iter().filter_map(|piece| found.iter().find(|candidate| candidate.piece == *piece));
        let explained = used.map(|used| used.texts.iter().map(String::len).sum::<usize>() - 1).reduce(|a, b| a + b)?;
        Some(Self { pieces, examples: examples.to_vec(), strength: saturate(explained / 2) })
    }
}

impl Predictor for Program {
    fn family(&self) -> Family {
        Family::FlashFill
    }

    fn predict(&self, query: &Query) -> Option<Guess> {
        let run = |piece: &Piece| match *piece {
            Piece::Constant(symbol) => Some(symbol.to_string()),
            Piece::Part { field, cut, index, clip, case } => {
                Some(case.apply(clip.apply(cut.part(&source(query, field)?, index)?)?))
            }
        };
        if query.trial.is_some_and(|trial| self.examples.contains(&trial)) {
            return None;
        }
        let text: String = self.pieces.iter().map(run).collect::<Option<_>>()?;
        let choice = match query.study.range {
            Some(_) => Choice::of_number(text.parse().ok()?)?,
            None => Choice::new(Value::text(text)),
        };
        Some(Guess::one(choice, self.strength))
    }

    fn reason(&self, query: &Query) -> String {
        let field = |piece: &Piece| if let Piece::Part { field, .. } = *piece { Some(field) } else { None };
        let titles = self
            .pieces
            .iter()
            .filter_map(field)
            .unique_with_hasher(FxBuildHasher)
            .map(|field| &query.field(field).title)
            .join(" and ");
        format!("It is built from {titles}, as in other {}s.", query.noun())
    }
}
