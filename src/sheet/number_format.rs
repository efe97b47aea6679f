//! What a number format code says about a number: whether it is a date, and how precisely it is shown.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer};

use super::Cell;

/// The meaning of a code such as `0.00%` or `dd/mm/yyyy`. The default is General.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct NumberFormat {
    /// It shows a day, a month or a year.
    pub date: bool,
    /// It shows hours, minutes or seconds.
    pub time: bool,
    /// It shows a percentage.
    pub percent: bool,
    /// It shows a currency sign.
    pub money: bool,
    /// Decimals of the stored number that are shown, where the code fixes them: 3 for `0.0%`.
    pub decimals: Option<u8>,
}

impl NumberFormat {
    /// Reads the code's first section, which is the one for positive numbers.
    pub fn parse(code: &str) -> Self {
        let symbols = without_literals(code);
        let has = |any: &str| symbols.contains(|symbol| any.contains(symbol));
        if symbols.contains("general") {
            return Self::default();
        }
        let time = has("hs");
        let date = has("dy") || (has("m") && !time);
        let percent = has("%");
        let fixed = has("0#") && !(date || time || has("e/"));
        let decimals = symbols.split_once('.').map_or(0, |(_, after)| after.matches(['0', '#', '?']).count());
        Self {
            date,
            time,
            percent,
            money: code.replace("[$-", "").replace("[$", "¤").contains(['$', '€', '£', '¥', '₹', '¤']),
            decimals: fixed.then(|| decimals.min(30) as u8 + 2 * u8::from(percent)),
        }
    }
}

/// The first section in lower case, less quoted text, escaped characters, colours and locales.
fn without_literals(code: &str) -> String {
    let mut symbols = String::new();
    let mut rest = code.chars().map(|symbol| symbol.to_ascii_lowercase());
    while let Some(symbol) = rest.next() {
        match symbol {
            ';' => break,
            '"' => _ = rest.find(|&symbol| symbol == '"'),
            '\\' | '_' | '*' => _ = rest.next(),
            '[' => {
                let inside: String = rest.by_ref().take_while(|&symbol| symbol != ']').collect();
                if !inside.is_empty() && inside.chars().all(|symbol| "hms".contains(symbol)) {
                    symbols.push('h');
                }
            }
            _ => symbols.push(symbol),
        }
    }
    symbols
}

/// The number format of every cell. Most rows repeat the row above, and then share its storage.
#[derive(Clone, Debug, Default)]
pub struct NumberFormats {
    rows: Vec<Arc<[NumberFormat]>>,
    parsed: FxHashMap<String, NumberFormat>,
}

impl NumberFormats {
    /// Adds the next row's codes.
    pub fn push_row<'a>(&mut self, codes: impl IntoIterator<Item = &'a str>) {
        let mut parse = |code: &str| match self.parsed.get(code) {
            Some(format) => *format,
            None => *self.parsed.entry(code.to_owned()).or_insert(NumberFormat::parse(code)),
        };
        let row: Vec<_> = codes.into_iter().map(&mut parse).collect();
        if self.rows.last().is_some_and(|last| **last == *row) { self.repeat_row() } else { self.rows.push(row.into()) }
    }

    /// Adds a row that is formatted like the one before it.
    pub fn repeat_row(&mut self) {
        self.rows.push(self.rows.last().cloned().unwrap_or_default());
    }

    /// The format of a cell: General where none was given.
    pub fn get(&self, cell: Cell) -> NumberFormat {
        self.rows.get(cell.row).and_then(|row| row.get(cell.column)).copied().unwrap_or_default()
    }
}

impl<'de> Deserialize<'de> for NumberFormats {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut formats = Self::default();
        for row in Option::<Vec<Vec<Option<String>>>>::deserialize(deserializer)?.unwrap_or_default() {
            formats.push_row(row.iter().map(|code| code.as_deref().unwrap_or_default()));
        }
        Ok(formats)
    }
}
