//! A column's values as small integers, so that equal cells are cheap to match.

use std::borrow::Cow;

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{CellError, Value};

/// Room for this many is made at once, since growing a map costs more than filling it.
const USUAL_LABELS: usize = 1024;

/// Text as people compare it: in lower case, and with spaces as Excel's TRIM leaves them.
pub fn fold(text: &str) -> Cow<'_, str> {
    let trimmed = trim(text);
    if trimmed.bytes().any(|byte| byte.is_ascii_uppercase() || !byte.is_ascii()) {
        fold_case(&trimmed).into()
    } else {
        trimmed
    }
}

/// One spelling for all the texts that Excel's `=` finds equal.
pub fn fold_case(text: &str) -> String {
    if text.is_ascii() { text.to_ascii_lowercase() } else { text.chars().map(fold_char).collect() }
}

/// One character for each, so that positions in the text stay as they are.
pub fn fold_char(symbol: char) -> char {
    match symbol {
        _ if symbol.is_ascii() => symbol.to_ascii_lowercase(),
        'ς' => 'σ',
        _ => symbol.to_lowercase().exactly_one().unwrap_or(symbol),
    }
}

/// As Excel's TRIM: no spaces at the ends, and single ones inside.
pub fn trim(text: &str) -> Cow<'_, str> {
    let text = if text.starts_with(' ') || text.ends_with(' ') { text.trim_matches(' ') } else { text };
    if text.as_bytes().windows(2).any(|pair| pair == b"  ") {
        text.split(' ').filter(|word| !word.is_empty()).join(" ").into()
    } else {
        text.into()
    }
}

/// The distinct values of a column. Cells that differ only in case, in spaces or in being stored as text are one.
#[derive(Clone, Debug)]
pub struct Labels {
    /// For each record, its label. Labels are numbered in order of first appearance, from 1.
    pub codes: Vec<u32>,
    /// For each label, the first record that has it.
    pub firsts: Vec<usize>,
    /// For each label, how many records have it.
    pub counts: Vec<u32>,
}

#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    Number(u64),
    Text(Cow<'a, str>),
    Bool(bool),
    Error(CellError),
}

impl Labels {
    /// The code of a blank cell. It always exists, though its count may be 0.
    pub const BLANK: u32 = 0;

    /// `number` gives what a text spells, where the column holds numbers.
    pub(super) fn of<'a>(
        values: impl ExactSizeIterator<Item = &'a Value>,
        number: impl Fn(&str) -> Option<f64>,
    ) -> Self {
        let mut labels = Self { codes: Vec::with_capacity(values.len()), firsts: vec![0], counts: vec![0] };
        let mut by_key: FxHashMap<Key<'a>, u32> =
            FxHashMap::with_capacity_and_hasher(values.len().min(USUAL_LABELS), FxBuildHasher);
        // Repeated text shares its storage, so most cells need no folding.
        let mut by_address: FxHashMap<*const u8, u32> = FxHashMap::default();
        for (record, value) in values.enumerate() {
            let mut code_of = |key| {
                let next = by_key.len() as u32 + 1;
                *by_key.entry(key).or_insert(next)
            };
            let code = match value {
                Value::Empty => Self::BLANK,
                Value::Bool(truth) => code_of(Key::Bool(*truth)),
                Value::Number(number) => code_of(Key::Number(number.to_bits())),
                Value::Error(error) => code_of(Key::Error(*error)),
                Value::Text(text) => *by_address.entry(text.as_ptr()).or_insert_with(|| match number(text) {
                    Some(number) => code_of(Key::Number(number.to_bits())),
                    None if value.is_blank() => Self::BLANK,
                    None => code_of(Key::Text(fold(text))),
                }),
            };
            labels.add(record, code);
        }
        labels
    }

    fn add(&mut self, record: usize, code: u32) {
        let label = code as usize;
        if label == self.counts.len() {
            self.counts.push(0);
            self.firsts.push(0);
        }
        if self.counts[label] == 0 {
            self.firsts[label] = record;
        }
        self.counts[label] += 1;
        self.codes.push(code);
    }

    /// How many different values the filled cells have.
    pub fn distinct(&self) -> usize {
        self.counts.len() - 1
    }
}
