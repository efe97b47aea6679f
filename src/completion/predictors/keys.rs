//! What another field, used as a key, says about the target.

use itertools::Itertools;

use super::{Family, Guess, Lesson, Predictor, Predictors, Query, query::Side};
use crate::completion::data::Choice;

/// How many records with the same key have a say.
const OCCASIONS: usize = 8;
/// The search for them gives up after this many, filled or not.
const REACH: usize = 64;

pub fn fit(lesson: &Lesson, all: &mut Predictors) {
    let keys = lesson.fields();
    lesson.audition(all, 3, keys.clone().map(|key| SameKey { key, second: None }));
    let pairs = lesson.informative().into_iter().filter_map(|index| lesson.input(index).field).take(5);
    let pairs = pairs.collect_vec().into_iter().array_combinations();
    lesson.audition(all, 1, pairs.map(|[key, second]| SameKey { key, second: Some(second) }));
    lesson.audition(all, 1, keys.clone().map(Change));
    if lesson.study.range.is_some() {
        lesson.audition(all, 1, keys.map(KeySeries));
    }
}

/// The filled records that share the query's key, nearest first.
fn sharing<'a>(query: &'a Query, key: usize) -> impl Iterator<Item = usize> + 'a {
    let (field, entry) = (query.field(key), query.entry(key));
    let records = if entry.is_blank() && !field.is_often_blank() { &[] } else { field.records_with(entry) };
    let record = query.record as u32;
    // The search starts at the nearest filled records, past any run of targets.
    let [last, next] = Side::BOTH.map(|side| query.side(side).next().map(|known| known as u32));
    let before = &records[..records.partition_point(|&other| Some(other) <= last)];
    let after = &records[records.partition_point(|&other| next.is_none_or(|next| other < next))..];
    let nearest = before.iter().rev().merge_by(after, move |before, after| record - **before <= **after - record);
    nearest.take(REACH).map(|&record| record as usize).filter(|&record| !query.known(record).is_blank())
}

/// The same as the last time that this key, or pair of keys, appeared.
struct SameKey {
    key: usize,
    second: Option<usize>,
}

impl SameKey {
    fn occasions<'a>(&'a self, query: &'a Query) -> impl Iterator<Item = usize> + 'a {
        let agrees =
            move |record| self.second.is_none_or(|key| query.field(key).entry(record).code == query.entry(key).code);
        sharing(query, self.key).filter(move |&record| agrees(record)).take(OCCASIONS)
    }
}

impl Predictor for SameKey {
    fn family(&self) -> Family {
        Family::SameKey
    }

    fn predict(&self, query: &Query) -> Option<Guess> {
        Guess::fading(self.occasions(query).filter_map(|record| query.known_choice(record)))
    }

    fn reason(&self, query: &Query) -> String {
        let keys = [Some(self.key), self.second].into_iter().flatten().map(|key| &query.field(key).title).join(" and ");
        format!("It goes by other {}s with the same {keys}.", query.noun())
    }
}

/// A series that each key counts for itself.
struct KeySeries(usize);

impl Predictor for KeySeries {
    fn family(&self) -> Family {
        Family::KeySeries
    }

    fn predict(&self, query: &Query) -> Option<Guess> {
        let earlier = sharing(query, self.0).filter(|&record| record < query.record).take(OCCASIONS);
        let mut numbers = earlier.map(|record| query.known(record).number).peekable();
        let last = *numbers.peek()?;
        Guess::fading(numbers.tuple_windows().filter_map(|(later, earlier)| query.snapped(last + later - earlier)))
    }

    fn reason(&self, query: &Query) -> String {
        format!("It continues the series of {}s with the same {}.", query.noun(), query.field(self.0).title)
    }
}

/// What the target does where a key changes, or where it does not: it stays, takes a step, or starts again.
struct Change(usize);

impl Change {
    fn changes(&self, query: &Query) -> Option<bool> {
        Some(query.entry(self.0).code != query.field(self.0).entry(query.record.checked_sub(1)?).code)
    }
}

impl Predictor for Change {
    fn family(&self) -> Family {
        Family::Change
    }

    fn predict(&self, query: &Query) -> Option<Guess> {
        let (key, changes) = (query.field(self.0), self.changes(query)?);
        let previous = query.known_choice(query.record - 1)?;
        let alike = |&record: &usize| record > 0 && (key.entry(record).code != key.entry(record - 1).code) == changes;
        let occasions = query.around().take(24).filter(alike).take(6).collect_vec();
        let stepped = |&record: &usize| -> Option<Choice> {
            match (query.known(record - 1), query.known(record)) {
                (from, _) if from.is_blank() => None,
                (from, to) if from.code == to.code => Some(previous.clone()),
                (from, to) => query.snapped(previous.number() + to.number - from.number).or(query.known_choice(record)),
            }
        };
        let by_step = Guess::fading(occasions.iter().filter_map(stepped));
        let afresh = Guess::fading(occasions.iter().filter_map(|&record| query.known_choice(record)));
        afresh.into_iter().chain(by_step).max_by(|a, b| a.votes[0].1.total_cmp(&b.votes[0].1))
    }

    fn reason(&self, query: &Query) -> String {
        let does = if self.changes(query) == Some(true) { "changes" } else { "stays the same" };
        format!("This is what happens elsewhere when {} {does}.", query.field(self.0).title)
    }
}
