//! The question put to a predictor, and what it may see.

use itertools::{Either, Itertools};
use rustc_hash::FxBuildHasher;

use crate::completion::data::{Choice, Entry, Field, Input, Study};

/// Before or after a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Before,
    After,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Before, Self::After];

    /// The record this far from another. Past the start, it is one that no table has.
    pub fn step(self, record: usize, distance: usize) -> usize {
        let moved = if self == Self::Before { record.checked_sub(distance) } else { record.checked_add(distance) };
        moved.unwrap_or(usize::MAX)
    }
}

/// A target, or a filled record that stands in for one.
pub struct Query<'a> {
    pub study: &'a Study,
    pub record: usize,
    /// Its position in the sample, where it is a trial.
    pub trial: Option<usize>,
    /// Values already chosen for other fields of the record.
    given: &'a [(usize, Entry)],
    before: &'a [usize],
    after: &'a [usize],
}

impl<'a> Query<'a> {
    pub fn target(study: &'a Study, record: usize, given: &'a [(usize, Entry)]) -> Self {
        let (before, after) = study.known.split_at(study.known.partition_point(|&known| known < record));
        let after = if study.forward { &[] } else { after.strip_prefix(&[record]).unwrap_or(after) };
        Self { study, record, trial: None, given, before, after }
    }

    pub fn trial(study: &'a Study, position: usize) -> Self {
        Self { trial: Some(position), ..Self::target(study, study.records[position], &[]) }
    }

    pub fn field(&self, index: usize) -> &'a Field {
        &self.study.frame.fields[index]
    }

    /// The record's cell in another field.
    pub fn entry(&self, field: usize) -> Entry {
        self.given.iter().find(|given| given.0 == field).map_or_else(|| self.field(field).entry(self.record), |g| g.1)
    }

    /// The record's cell in one of the study's inputs, as a model takes it.
    pub fn input(&self, index: usize) -> f64 {
        let input = &self.study.inputs[index];
        match self.trial {
            Some(position) => input.values[position],
            None => input.encode(input.field.map_or(Input::position(self.record), |field| self.entry(field))),
        }
    }

    /// The filled records on one side, nearest first.
    pub fn side(&self, side: Side) -> impl Iterator<Item = usize> + Clone + use<'a> {
        match side {
            Side::Before => Either::Left(self.before.iter().rev().copied()),
            Side::After => Either::Right(self.after.iter().copied()),
        }
    }

    /// The filled records on both sides, nearest first.
    pub fn around(&self) -> impl Iterator<Item = usize> + Clone + use<'a> {
        let record = self.record;
        let nearer = move |before: &usize, after: &usize| record - before <= after - record;
        self.side(Side::Before).merge_by(self.side(Side::After), nearer)
    }

    pub fn sees(&self, record: usize) -> bool {
        if self.study.forward { record < self.record } else { record != self.record }
    }

    /// Another record's cell in the target's field.
    pub fn known(&self, record: usize) -> Entry {
        if self.sees(record) { self.study.target().entry(record) } else { Entry::BLANK }
    }

    pub fn known_choice(&self, record: usize) -> Option<Choice> {
        self.study.target().choice_of(self.known(record))
    }

    /// A calculated number as a value of the target's field.
    pub fn snapped(&self, number: f64) -> Option<Choice> {
        Choice::of_number(self.study.style.snap(number))
    }

    /// The A1 address of another record's cell in the target's field.
    pub fn address(&self, record: usize) -> String {
        self.study.frame.address(record, self.study.field)
    }

    /// "row", or "column" where the table runs across.
    pub fn noun(&self) -> &'static str {
        self.study.frame.direction.record_noun()
    }

    /// "Jun, Jul and Country": the first few of these inputs.
    pub fn names(&self, inputs: impl IntoIterator<Item = usize>) -> String {
        let title = |index: usize| self.study.inputs[index].field.map_or("position", |field| &self.field(field).title);
        let mut titles = inputs.into_iter().map(title).unique_with_hasher(FxBuildHasher).take(3).collect_vec();
        let last = titles.pop().unwrap_or_default();
        if titles.is_empty() { last.to_owned() } else { format!("{} and {last}", titles.join(", ")) }
    }
}
