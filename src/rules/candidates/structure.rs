//! Tests of what a cell is and where it stands: blanks, errors, ticks, duplicates, lists and stripes.

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::{Pool, Proposal};
use crate::{
    formula::{compare_numbers, texts_equal},
    rules::{
        language::{Condition, Field, Partner, Repeat, State, Test},
        ranker::{Family, Feature, ln},
        view::folded,
    },
    sheet::{Kind, Value, trim},
};

/// Columns, nearest first, that may join the coloured one in a key or mark out its groups.
const MOST_KEYS: usize = 5;
/// Examples whose copies are looked for, before a whole column is counted.
const LOOKED_FOR: usize = 4;

impl Pool<'_> {
    pub(super) fn states(&mut self, field: Field) {
        let view = self.view;
        let is = |family, state| Proposal::new(family, field, Test::Is(field, state));
        let seen = self.examples.iter().map(|&index| view.value(field, index));
        let (mut blank, mut error, mut ticks) = (false, false, [false; 2]);
        for value in seen {
            match value {
                Value::Error(_) => error = true,
                Value::Bool(truth) => ticks[usize::from(*truth)] = true,
                value => blank |= value.is_blank(),
            }
        }
        let found = [
            (blank, Family::Blank, State::Blank),
            (error, Family::Error, State::Error),
            (ticks[0], Family::Tick, State::Unticked),
            (ticks[1], Family::Tick, State::Ticked),
        ];
        for (_, family, state) in found.into_iter().filter(|(is_seen, ..)| *is_seen) {
            self.offer_part(is(family, state));
        }
        let filled = view.mask(&Condition::filled(field));
        // "Is filled" may take in every record where other formats hide it, as a catch-all does.
        if filled.is_full() && self.is_main(field) && !self.evidence.others.is_clear() {
            self.covering.push(
                self.candidate(
                    Proposal::new(Family::Filled, field, Condition::filled(field)).variant(3),
                    filled.clone(),
                ),
            );
        }
        let has_numbers = view.numbers(field).iter().filter(|number| !number.is_nan()).count();
        if (1..filled.count_ones(..)).contains(&has_numbers) {
            self.offer(is(Family::Type, State::Number));
            self.offer_part(is(Family::Type, State::Text));
        }
        if self.is_main(field) && view.frame.mess(field).spelled_numbers {
            self.offer(is(Family::Type, State::Text).variant(1));
        }
        self.offer_mask(Proposal::new(Family::Filled, field, Condition::filled(field)), filled);
    }

    pub(super) fn repeats(&mut self, field: Field, fields: &[Field]) {
        let (frame, is_main) = (self.view.frame, self.is_main(field));
        let kind = frame.column(field).kind;
        let is_varied = self.scales.variety(field) * 4 > self.view.len();
        if kind == Kind::Bool
            || !(frame.own == Some(field) || (kind == Kind::Text && is_varied) || (is_main && field < MOST_KEYS))
        {
            return;
        }
        let repeats = |fields: &[Field], repeat| Condition::from(Test::Repeats(fields.to_vec(), repeat));
        if is_main || self.view.is_whole() || self.may_be_duplicates(&[field]) {
            self.offer(Proposal::new(Family::Duplicate, field, repeats(&[field], Repeat::Anywhere)));
            self.offer(Proposal::new(Family::Repeat, field, repeats(&[field], Repeat::Earlier)));
        }
        let opposite = |family, test: Condition| {
            Proposal::new(family, field, Condition::All(vec![Condition::filled(field), !test]))
        };
        for list in 0..frame.lists.len() {
            let choices = ln(frame.lists.len());
            self.offer(Proposal::new(Family::Listed, field, Test::Listed(field, list)).with(Feature::Pair, 3, choices));
            if !self.view.mask(&Test::Listed(field, list).into()).is_clear() {
                self.offer(opposite(Family::Listed, Test::Listed(field, list).into()).with(Feature::Pair, 3, choices));
            }
        }
        if !is_main || (frame.own.is_none() && field >= MOST_KEYS) {
            return;
        }
        self.offer(opposite(Family::Unique, repeats(&[field], Repeat::Anywhere)));
        self.offer(opposite(Family::Repeat, repeats(&[field], Repeat::Earlier)).variant(2));
        let is_repeated = |other: Field| self.examples_pass(|index| self.view.occurrences(&[other])[index].elsewhere);
        if !is_repeated(field) {
            return;
        }
        let partners = fields
            .iter()
            .copied()
            .filter(|&other| other != field)
            .take(MOST_KEYS)
            .filter(
                |&other| {
                    if self.view.is_whole() { is_repeated(other) } else { self.may_be_duplicates(&[other, field]) }
                },
            )
            .collect_vec();
        let everything = (partners.len() > 1).then(|| partners.clone());
        let sets = partners
            .iter()
            .map(|&other| vec![other])
            .chain(partners.iter().take(3).copied().combinations(2))
            .chain(everything);
        for key in sets
            .map(|others| others.into_iter().chain([field]).sorted().collect_vec())
            .unique_with_hasher(FxBuildHasher)
        {
            for (repeat, rarity) in [(Repeat::Anywhere, 0), (Repeat::Earlier, 1)] {
                self.offer(
                    Proposal::new(Family::JointDuplicate, field, repeats(&key, repeat))
                        .variant(rarity + usize::from(key.len() > 2)),
                );
            }
        }
    }

    /// Whether duplicates in these columns could set the examples apart: they have copies, and either earlier ones or
    /// some plain record has none. Looking for a few records is much cheaper than counting all of a large table's.
    fn may_be_duplicates(&self, fields: &[Field]) -> bool {
        let first_copy = |index: usize| self.first_copy(fields, self.view.records[index]);
        let copies = self.examples.iter().take(LOOKED_FOR).map(|&index| (self.view.records[index], first_copy(index)));
        let slips = self.evidence.tolerance.min(1);
        let (mut alone, mut first) = (0, 0);
        for (record, copy) in copies {
            alone += usize::from(copy.is_none());
            first += usize::from(copy.is_none_or(|copy| copy > record));
            if alone > slips {
                return false;
            }
        }
        let plain = self.negatives.ones().chain(self.evidence.examples.zeroes());
        first <= slips || plain.take(2 * LOOKED_FOR).any(|index| first_copy(index).is_none())
    }

    /// The first other record with the same cells in these columns.
    fn first_copy(&self, fields: &[Field], own: usize) -> Option<usize> {
        let cells = fields
            .iter()
            .map(|&field| self.view.frame.column(field))
            .map(|column| (column, column.numbers(), folded(column.value(own))))
            .collect_vec();
        let is_copy = |&record: &usize| {
            record != own
                && cells.iter().all(|(column, numbers, text)| match (column.value(record).as_text(), text) {
                    _ if !numbers[own].is_nan() => {
                        compare_numbers(numbers[record], numbers[own]).is_eq() && !numbers[record].is_nan()
                    }
                    (Some(other), Some(text)) => texts_equal(&trim(other), text),
                    _ => column.value(record) == column.value(own),
                })
        };
        (0..self.view.frame.table.records.len()).find(is_copy)
    }

    /// Banding by row or by group, and the first row of each group.
    pub(super) fn stripes(&mut self, fields: &[Field]) {
        let (frame, lead) = (self.view.frame, fields[0]);
        for (cycle, rarity) in [(2, 0), (3, 3), (5, 4)] {
            let place = self.view.records[self.examples[0]] % cycle;
            if self.examples_pass(|index| self.view.records[index] % cycle == place) {
                self.offer(Proposal::new(Family::Stripe, lead, Test::Stripe { cycle, place }).variant(rarity));
            }
        }
        let is_incomplete =
            |index| (0..frame.table.columns.len()).any(|field| self.view.value(field, index).is_blank());
        let has_no_spacer = frame.table.columns.iter().tuple_windows().all(|(one, next)| one.line + 1 == next.line);
        if fields.len() > 2 && has_no_spacer && self.examples_pass(is_incomplete) {
            self.offer(Proposal::new(Family::Incomplete, lead, Test::Incomplete));
        }
        for &key in fields.iter().take(MOST_KEYS) {
            let first_records = 0..self.view.len().min(64);
            let stays = first_records
                .clone()
                .tuple_windows()
                .filter(|&(one, next)| self.view.value(key, one) == self.view.value(key, next))
                .count();
            let is_grouped = stays * 3 >= first_records.len()
                && frame
                    .cell_above(key)
                    .is_some_and(|above| !above.is_blank() && folded(above) != folded(self.view.value(key, 0)));
            if !is_grouped || frame.mess(key).errors {
                continue;
            }
            let starts =
                Condition::All(vec![Condition::filled(key), !Condition::from(Test::Same(key, Partner::Previous))]);
            self.offer(Proposal::new(Family::NewGroup, key, starts));
            self.offer(Proposal::new(Family::NewGroup, key, Test::Same(key, Partner::Previous)).variant(1));
            if !frame.table.is_interrupted() && !frame.column(key).values().any(Value::is_blank) {
                [true, false].into_iter().for_each(|odd| {
                    self.offer(Proposal::new(Family::GroupStripe, key, Test::GroupStripe { key, odd }))
                });
            }
        }
    }
}
