//! One column of a frame.

use std::cell::OnceCell;

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Choice, choice::tame};
use crate::sheet::{Column, Kind, Labels, NumberFormat, Value};

/// A cell as predictors read it.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// Equal cells of a field have equal codes.
    pub code: u32,
    /// NaN for a label.
    pub number: f64,
}

impl Entry {
    pub const BLANK: Self = Self { code: Labels::BLANK, number: f64::NAN };
    /// The code of a value that the field does not have.
    const NEW: u32 = u32::MAX;

    pub fn is_blank(self) -> bool {
        self.code == Labels::BLANK
    }
}

/// A column's cells, by record. Errors, and cells whose value cannot be trusted, are blank.
#[derive(Debug)]
pub struct Field {
    pub title: String,
    /// Its line in the grid. None where it comes from elsewhere.
    pub line: Option<usize>,
    /// The field that it was looked up by, or cut from.
    pub source: Option<usize>,
    pub format: NumberFormat,
    /// Most of its filled cells are numbers or dates.
    pub numeric: bool,
    pub filled: usize,
    codes: Vec<u32>,
    /// By code: its number, and its commonest spelling.
    labels: Vec<(f64, Value)>,
    choices: Vec<OnceCell<Choice>>,
    by_key: OnceCell<FxHashMap<u64, u32>>,
    index: OnceCell<Index>,
}

/// The records of each code.
#[derive(Debug)]
struct Index {
    starts: Vec<u32>,
    records: Vec<u32>,
}

impl Field {
    pub fn read(column: &Column, hidden: impl IntoIterator<Item = usize>) -> Self {
        let Labels { codes, firsts, .. } = column.labels();
        let numbers = column.numbers();
        let mut labels: Vec<_> = firsts.iter().map(|&first| (tame(numbers[first]), column.value(first))).collect();
        if !column.kind.is_numeric() {
            // A running majority vote, so that one "north " does not outspell many "North".
            let mut leads = vec![0_u32; labels.len()];
            for (&code, value) in codes.iter().zip(column.values()) {
                let (lead, spelling) = (&mut leads[code as usize], &mut labels[code as usize].1);
                if *lead == 0 {
                    *spelling = value;
                }
                *lead = if *spelling == value { *lead + 1 } else { *lead - 1 };
            }
        }
        let is_error = |code: u32| matches!(labels[code as usize].1, Value::Error(_));
        let mut codes: Vec<u32> = codes.iter().map(|&code| if is_error(code) { Labels::BLANK } else { code }).collect();
        hidden.into_iter().for_each(|record| codes[record] = Labels::BLANK);
        let labels = labels.into_iter().map(|(number, value)| (number, value.clone())).collect();
        let format = NumberFormat { date: column.kind == Kind::Date, ..column.format };
        Self { line: Some(column.line), ..Self::new(column.title(), format, codes, labels) }
    }

    fn new(title: String, format: NumberFormat, codes: Vec<u32>, mut labels: Vec<(f64, Value)>) -> Self {
        labels[Labels::BLANK as usize] = (f64::NAN, Value::Empty);
        let filled = codes.iter().filter(|&&code| code != Labels::BLANK).count();
        let numeric = 2 * codes.iter().filter(|&&code| labels[code as usize].0.is_finite()).count() > filled;
        let (choices, by_key, index) = Default::default();
        let mut field =
            Self { title, line: None, source: None, format, numeric, filled, codes, labels, choices, by_key, index };
        if field.labels.iter().any(|(number, value)| number.is_nan() && *value != Value::Empty) {
            field.choices.resize(field.labels.len(), OnceCell::new());
        }
        field
    }

    /// The cells of one record, as a field.
    pub fn of_record(title: String, line: usize, format: NumberFormat, cells: &[Option<Choice>]) -> Self {
        let distinct = cells.iter().flatten().unique_by_with_hasher(|choice| choice.key, FxBuildHasher).collect_vec();
        let code =
            |cell: &Option<Choice>| distinct.iter().position(|&it| Some(it) == cell.as_ref()).map_or(0, |at| at + 1);
        let codes = cells.iter().map(|cell| code(cell) as u32).collect();
        let labels = distinct.iter().map(|choice| (choice.number(), choice.value.clone()));
        let labels = [(f64::NAN, Value::Empty)].into_iter().chain(labels).collect();
        Self { line: Some(line), ..Self::new(title, format, codes, labels) }
    }

    /// This field of another table, as seen from the records that refer to its own.
    pub fn through(self, key: usize, referred: impl Iterator<Item = Option<usize>>) -> Self {
        let codes = referred.map(|record| record.map_or(Labels::BLANK, |record| self.codes[record])).collect();
        Self { source: Some(key), ..Self::new(self.title, self.format, codes, self.labels) }
    }

    pub fn len(&self) -> usize {
        self.codes.len()
    }

    pub fn entry(&self, record: usize) -> Entry {
        let code = self.codes.get(record).copied().unwrap_or(Labels::BLANK);
        Entry { code, number: self.labels[code as usize].0 }
    }

    /// What the entry stands for, unless it is blank or a label that the field does not have.
    pub fn choice_of(&self, entry: Entry) -> Option<Choice> {
        if entry.number.is_finite() || entry.is_blank() {
            return Choice::of_number(entry.number);
        }
        let code = entry.code as usize;
        Some(self.choices.get(code)?.get_or_init(|| Choice::new(self.labels[code].1.clone())).clone())
    }

    pub fn choice(&self, record: usize) -> Option<Choice> {
        self.choice_of(self.entry(record))
    }

    /// The entry's cell as it is stored, which for a number may be text.
    pub fn spelling(&self, entry: Entry) -> Option<&Value> {
        self.labels.get(entry.code as usize).map(|label| &label.1)
    }

    /// The entry that a cell with this value would have.
    pub fn entry_of(&self, choice: &Choice) -> Entry {
        let by_key = self.by_key.get_or_init(|| {
            let entries = (0..).zip(&self.labels).map(|(code, label)| Entry { code, number: label.0 });
            entries.filter_map(|entry| Some((self.choice_of(entry)?.key, entry.code))).collect()
        });
        Entry { code: by_key.get(&choice.key).copied().unwrap_or(Entry::NEW), number: choice.number() }
    }

    /// The records that hold this entry, in order.
    pub fn records_with(&self, entry: Entry) -> &[u32] {
        let Index { starts, records } = self.index.get_or_init(|| self.build_index());
        let code = entry.code as usize;
        if code < self.labels.len() { &records[starts[code] as usize..starts[code + 1] as usize] } else { &[] }
    }

    fn build_index(&self) -> Index {
        let mut starts = vec![0; self.labels.len() + 1];
        self.codes.iter().for_each(|&code| starts[code as usize] += 1);
        (1..starts.len()).for_each(|code| starts[code] += starts[code - 1]);
        let mut records = vec![0; self.codes.len()];
        for (record, &code) in self.codes.iter().enumerate().rev() {
            starts[code as usize] -= 1;
            records[starts[code as usize] as usize] = record as u32;
        }
        Index { starts, records }
    }

    /// Whether a blank says something, rather than being a cell not yet typed.
    pub fn is_often_blank(&self) -> bool {
        self.filled * 4 < self.len() * 3 && self.len() - self.filled > 2
    }
}
