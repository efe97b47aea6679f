//! The records that a condition holds on, as a bitset. A property test ties this fast path to the formula.

use std::{borrow::Cow, cmp::Ordering, iter::zip};

use fixedbitset::{Block, FixedBitSet};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Condition, End, Field, Match, Partner, Period, Repeat, State, Test, series::Series};
use crate::{
    formula::compare_numbers,
    rules::view::{View, folded},
    sheet::{Calendar, Value, fold},
};

/// One bit for each record of a view.
pub type Mask = FixedBitSet;

#[inline]
pub fn mask_of<T: Copy>(items: &[T], holds: impl Fn(T) -> bool) -> Mask {
    // Eight at a time, so that the compiler can unroll and vectorise.
    let bits = |few: &[T]| {
        few.iter().enumerate().fold(0, |bits: Block, (place, &item)| bits | Block::from(holds(item)) << place)
    };
    let block = |chunk: &[T]| {
        let (bytes, rest) = chunk.as_chunks::<8>();
        bytes.iter().rev().fold(bits(rest), |block, byte| block << 8 | bits(byte))
    };
    Mask::with_capacity_and_blocks(items.len(), items.chunks(Block::BITS as usize).map(block))
}

impl View<'_> {
    pub fn mask(&self, condition: &Condition) -> Mask {
        let join = |parts: &[Condition], merge: fn(&mut Mask, &Mask)| {
            let merged = parts.iter().map(|part| self.mask(part)).reduce(|mut all, next| {
                merge(&mut all, &next);
                all
            });
            merged.unwrap_or_else(|| Mask::with_capacity(self.len()))
        };
        match condition {
            Condition::Test(test) => self.test(test),
            Condition::All(parts) => join(parts, Mask::intersect_with),
            Condition::Any(parts) => join(parts, Mask::union_with),
            Condition::Not(inner) => {
                let mut mask = self.mask(inner);
                mask.toggle_range(..);
                mask
            }
        }
    }

    /// Whether some cell's colour hangs on its fifteenth digit, which nobody can see and spreadsheets disagree on.
    pub fn splits_hairs(&self, condition: &Condition) -> bool {
        match *condition {
            Condition::Not(ref inner) => self.splits_hairs(inner),
            Condition::All(ref parts) | Condition::Any(ref parts) => parts.iter().any(|part| self.splits_hairs(part)),
            Condition::Test(Test::Compare(left, operator, right)) => {
                self.each(left).iter().zip(&*self.each(right)).any(|(&a, &b)| {
                    (a - b).abs() < a.abs() * 4e-15
                        && Series::holds(a, operator, b) != operator.accepts(Ordering::Equal)
                })
            }
            Condition::Test(_) => false,
        }
    }

    fn test(&self, test: &Test) -> Mask {
        let frame = self.frame;
        match *test {
            Test::Compare(left, operator, right) => self.series(right).compared(&self.each(left), operator),
            Test::Text(field, how, ref wanted) => {
                self.texts(field).mask(&self.texts(field).matching(how, &fold(wanted)))
            }
            Test::Is(field, state) => self.state(field, state),
            Test::Same(field, partner) => self.same(field, partner),
            Test::Repeats(ref fields, repeat) => mask_of(&self.occurrences(fields), |seen| {
                if repeat == Repeat::Earlier { seen.earlier } else { seen.elsewhere }
            }),
            Test::Listed(field, list) => {
                self.by_text(field, |text| !text.is_empty() && frame.lists[list].members.contains(text))
            }
            Test::During(field, period, offset) => {
                let number = |serial| period.number(serial, frame.table.grid.calendar());
                let wanted = frame.today.and_then(number).map(|now| now + offset);
                mask_of(self.numbers(field), |serial| wanted.is_some() && number(serial) == wanted)
            }
            Test::LeadsGroup { field, key, end } => self.leads_group(field, key, end),
            Test::Stripe { cycle, place } => mask_of(&self.records, |record| record % cycle == place),
            Test::GroupStripe { key, odd } => {
                let codes = &frame.column(key).labels().codes;
                let changes = codes.iter().tuple_windows().scan(true, |is_odd, (code, next)| {
                    *is_odd ^= code != next;
                    Some(*is_odd)
                });
                let is_odd = [true].into_iter().chain(changes).collect_vec();
                mask_of(&self.records, |record| is_odd[record] == odd)
            }
            Test::Incomplete => {
                mask_of(&self.records, |record| frame.table.columns.iter().any(|c| c.value(record).is_blank()))
            }
        }
    }

    fn by_text(&self, field: Field, holds: impl Fn(&str) -> bool) -> Mask {
        let texts = self.texts(field);
        texts.mask(&texts.labels.iter().map(|label| label.folded.as_deref().is_some_and(&holds)).collect_vec())
    }

    fn state(&self, field: Field, state: State) -> Mask {
        let column = self.frame.column(field);
        let by_value = |holds: fn(&Value) -> bool| mask_of(&self.records, |record| holds(column.value(record)));
        let by_number = |holds: fn(f64) -> bool| mask_of(self.numbers(field), holds);
        match state {
            State::Blank => by_value(Value::is_blank),
            State::Error => by_value(|value| matches!(value, Value::Error(_))),
            State::Ticked => by_value(|value| *value == Value::Bool(true)),
            State::Unticked => by_value(|value| *value == Value::Bool(false)),
            State::Text => by_value(|value| value.as_text().is_some() && !value.is_blank()),
            State::Number => by_number(|number| !number.is_nan()),
            State::Even => by_number(|number| number.rem_euclid(2.0) == 0.0),
            State::Odd => by_number(|number| number.rem_euclid(2.0) == 1.0),
            State::Fractional => {
                by_number(|number| !number.is_nan() && compare_numbers(number, number.floor()).is_ne())
            }
        }
    }

    fn same(&self, field: Field, partner: Partner) -> Mask {
        let (texts, column) = (self.texts(field), self.frame.column(field));
        let before =
            |record: usize| record.checked_sub(1).map(|before| column.value(before)).or(self.frame.cell_above(field));
        let partner_of = |index: usize| match partner {
            Partner::Cell(other) => self.texts(other).label(index).folded.as_deref().map(Cow::from),
            Partner::Labelled(place) => folded(&self.frame.labelled[place].value),
            Partner::Previous => before(self.records[index]).and_then(folded),
        };
        mask_of(&(0..self.len()).collect_vec(), |index| {
            texts
                .label(index)
                .folded
                .as_deref()
                .is_some_and(|text| !text.is_empty() && partner_of(index).as_deref() == Some(text))
        })
    }

    fn leads_group(&self, field: Field, key: Field, end: End) -> Mask {
        let (numbers, keys) = (self.frame.numbers(field), self.keys(key).collect_vec());
        let further = if end == End::Top { f64::max } else { f64::min };
        let mut leaders: FxHashMap<u32, f64> = FxHashMap::default();
        for (key, &number) in keys.iter().zip(numbers).filter_map(|(key, number)| Some(((*key)?, number))) {
            leaders.entry(key).and_modify(|best| *best = further(*best, number)).or_insert(number);
        }
        let leads =
            |record: usize, key| !numbers[record].is_nan() && compare_numbers(numbers[record], leaders[&key]).is_eq();
        mask_of(&self.records, |record| keys[record].is_some_and(|key| leads(record, key)))
    }
}

impl Match {
    /// Both texts are folded.
    pub fn holds(self, text: &str, wanted: &str) -> bool {
        // Cells are short, so setting up a cleverer search, or even calling `memcmp`, costs more than it saves.
        match self {
            Self::Equals => text == wanted,

            Self::Contains => wanted.bytes().next().is_none_or(|first| {
                memchr::memchr_iter(first, text.as_bytes()).any(|at| Self::StartsWith.holds(&text[at..], wanted))
            }),
            Self::StartsWith => text.len() >= wanted.len() && zip(text.bytes(), wanted.bytes()).all(|(a, b)| a == b),
            Self::EndsWith => {
                text.len() >= wanted.len() && zip(text.bytes().rev(), wanted.bytes().rev()).all(|(a, b)| a == b)
            }
        }
    }
}

impl Period {
    /// A number that goes up by one from each period to the next.
    fn number(self, serial: f64, calendar: Calendar) -> Option<i32> {
        let week = |days_in: u32| (serial as i32 - days_in as i32).div_euclid(7);
        Some(match self {
            Self::WeekFromMonday => week(calendar.weekday(serial)?),
            Self::WeekFromSunday => week(calendar.weekday(serial)? % 7),
            Self::Month => calendar.date(serial).map(|date| date.year * 12 + date.month as i32)?,
            Self::Year => calendar.date(serial)?.year,
        })
    }
}
