//! The records that a search looks at: all of a small table, or a sample of a large one.

use std::{borrow::Cow, cell::OnceCell, rc::Rc};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    frame::Frame,
    language::{Field, Mask, Match, mask_of},
};
use crate::{
    formula::significant,
    sheet::{Value, fold},
};

pub struct View<'f> {
    pub frame: &'f Frame<'f>,
    /// Indexes into the table's records, in order. A mask has one bit for each.
    pub records: Vec<usize>,
    numbers: Vec<OnceCell<Vec<f64>>>,
    texts: Vec<OnceCell<Texts>>,
    key_counts: Vec<OnceCell<Vec<Occurrence>>>,
}

/// A column's distinct cells, as Excel's text functions see them.
pub struct Texts {
    /// For each record, an index into `labels`.
    pub codes: Vec<u32>,
    pub labels: Vec<Label>,
}

pub struct Label {
    /// Its first cell.
    pub value: Value,
    /// None for an error.
    pub folded: Option<Rc<str>>,
    pub count: usize,
    /// A bit for each byte in its text, which rules most searches out at once.
    letters: u64,
}

/// How often a record's key occurs in the whole table.
#[derive(Clone, Copy, Default)]
pub struct Occurrence {
    pub earlier: bool,
    pub elsewhere: bool,
}

impl<'f> View<'f> {
    pub fn new(frame: &'f Frame<'f>, records: Vec<usize>) -> Self {
        Self { frame, records, numbers: frame.per_field(), texts: frame.per_field(), key_counts: frame.per_field() }
    }

    pub fn whole(frame: &'f Frame<'f>) -> Self {
        Self::new(frame, (0..frame.table.records.len()).collect())
    }

    pub fn len(&self) -> usize {
        self.records.len()
    }

    pub fn is_whole(&self) -> bool {
        self.len() == self.frame.table.records.len()
    }

    pub fn value(&self, field: Field, index: usize) -> &'f Value {
        self.frame.column(field).value(self.records[index])
    }

    pub fn numbers(&self, field: Field) -> &[f64] {
        let all = self.frame.numbers(field);
        if self.is_whole() {
            all
        } else {
            self.numbers[field].get_or_init(|| self.records.iter().map(|&record| all[record]).collect())
        }
    }

    pub fn texts(&self, field: Field) -> &Texts {
        self.texts[field].get_or_init(|| Texts::of((0..self.len()).map(|index| self.value(field, index))))
    }

    /// For each record of the whole table, a number that equal cells share. Blanks and errors have none.
    pub fn keys(&self, field: Field) -> impl Iterator<Item = Option<u32>> + '_ {
        let column = self.frame.column(field);
        let labels = column.labels();
        let is_key = |label: usize| label > 0 && !matches!(column.value(labels.firsts[label]), Value::Error(_));
        let mut keys = (0..labels.counts.len()).map(|label| is_key(label).then_some(label as u32)).collect_vec();
        // Excel takes 0.1 + 0.2 for 0.3.
        let number = |label: usize| column.value(labels.firsts[label]).as_number();
        let mut firsts: FxHashMap<u64, u32> = FxHashMap::default();
        for (label, key) in keys.iter_mut().enumerate().skip(1) {
            if let Some(number) = number(label) {
                *key = Some(*firsts.entry(significant(number).to_bits()).or_insert(label as u32));
            }
        }
        labels.codes.iter().map(move |&code| keys[code as usize])
    }

    /// For each record of the view, where else its cells in these fields occur.
    pub fn occurrences(&self, fields: &[Field]) -> Cow<'_, [Occurrence]> {
        let count = || {
            let mut keys = self.keys(fields[0]).collect_vec();
            for &field in &fields[1..] {
                // Only the view's own keys are numbered, so the map stays small however long the table is.
                let parts = self.keys(field).collect_vec();
                let own = self.records.iter().filter_map(|&record| keys[record].zip(parts[record]));
                let joined: FxHashMap<(u32, u32), u32> = own.zip(0..).collect();
                for (key, part) in keys.iter_mut().zip(parts) {
                    *key = key.zip(part).and_then(|pair| joined.get(&pair).copied());
                }
            }
            let mut counts = vec![(usize::MAX, 0); keys.iter().flatten().max().map_or(0, |&most| most as usize + 1)];
            for (record, key) in keys.iter().enumerate().filter_map(|(record, key)| Some((record, (*key)?))) {
                let (first, count) = &mut counts[key as usize];
                (*first, *count) = (record.min(*first), *count + 1);
            }
            let occurrence = |&record: &usize| {
                let seen = keys[record].map(|key| counts[key as usize]);
                seen.map_or_else(Occurrence::default, |(first, count)| Occurrence {
                    earlier: first < record,
                    elsewhere: count > 1,
                })
            };
            self.records.iter().map(occurrence).collect_vec()
        };
        if let [field] = fields { self.key_counts[*field].get_or_init(count).into() } else { count().into() }
    }
}

impl Texts {
    fn of<'v>(values: impl Iterator<Item = &'v Value>) -> Self {
        let mut labels: Vec<Label> = Vec::new();
        let mut by_text: FxHashMap<Option<Rc<str>>, u32> = FxHashMap::default();
        // Repeated text shares its storage, so most cells need no folding.
        let mut by_address: FxHashMap<*const u8, u32> = FxHashMap::default();
        let code = |value: &'v Value| {
            let mut intern = || {
                *by_text.entry(folded(value).map(Rc::from)).or_insert_with_key(|folded| {
                    labels.push(Label {
                        value: value.clone(),
                        folded: folded.clone(),
                        count: 0,
                        letters: folded.as_deref().map_or(0, letters),
                    });
                    labels.len() as u32 - 1
                })
            };
            let code = match value {
                Value::Text(text) => *by_address.entry(text.as_ptr()).or_insert_with(intern),
                Value::Empty => *by_address.entry(std::ptr::null()).or_insert_with(intern),
                _ => intern(),
            };
            labels[code as usize].count += 1;
            code
        };
        Self { codes: values.map(code).collect(), labels }
    }

    /// For each label, whether it matches a folded text.
    pub fn matching(&self, how: Match, wanted: &str) -> Vec<bool> {
        let needed = letters(wanted);
        let matches = |label: &Label| {
            label.letters & needed == needed && label.folded.as_deref().is_some_and(|text| how.holds(text, wanted))
        };
        self.labels.iter().map(matches).collect()
    }

    /// The records whose label has a true verdict.
    pub fn mask(&self, verdicts: &[bool]) -> Mask {
        mask_of(&self.codes, |code| verdicts[code as usize])
    }

    pub fn label(&self, index: usize) -> &Label {
        &self.labels[self.codes[index] as usize]
    }
}

fn letters(text: &str) -> u64 {
    text.bytes().fold(0, |bits, byte| bits | 1 << (byte % 64))
}

/// A cell as TRIM sees it, in lower case. An error has no text.
pub fn folded(value: &Value) -> Option<Cow<'_, str>> {
    match value {
        Value::Error(_) => None,
        Value::Empty => Some("".into()),
        Value::Text(text) => Some(fold(text)),
        other => Some(other.to_string().to_lowercase().into()),
    }
}
