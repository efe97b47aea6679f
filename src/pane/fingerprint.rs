//! Short numbers that stand for rules and rows in a workbook, where no cell's text may be kept.
//!
//! They are stored, so no release may change them.

use super::{
    look::Look,
    scene::field,
    words::{Word, words},
};
use crate::sheet::{Format, Table, Value};

/// FNV-1a.
#[derive(Clone, Copy)]
struct Hash(u32);

impl Hash {
    const START: Self = Self(0x811C_9DC5);

    fn bytes(self, bytes: impl IntoIterator<Item = u8>) -> Self {
        let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        // No text holds 0xFF, so it keeps one part from running into the next.
        Self(mix(bytes.into_iter().fold(self.0, mix), 0xFF))
    }

    fn text(self, text: &str) -> Self {
        self.bytes(text.trim().bytes().map(|byte| byte.to_ascii_uppercase()))
    }

    fn value(self, value: &Value) -> Self {
        match value {
            Value::Text(text) => self.text(text),
            Value::Number(number) => self.bytes(number.to_le_bytes()),
            other => self.text(&other.to_string()),
        }
    }
}

/// A rule's formula and look, apart from the cells that it names, which change when rows or columns are inserted.
pub fn of_rule(formula: &str, format: &Format) -> u32 {
    let hash = words(formula).into_iter().fold(Hash::START, |hash, word| match word {
        Word::Operand(operand) => operand.parse::<f64>().map_or(hash, |number| hash.bytes(number.to_le_bytes())),
        Word::Text(text) | Word::Field(text) | Word::Function(text) | Word::Sign(text) => hash.text(text),
    });
    hash.bytes(Look::of(format).0.into_iter().flat_map(u32::to_le_bytes)).0
}

/// One cell's value.
pub fn of_value(value: &Value) -> u32 {
    Hash::START.value(value).0
}

/// These cells of a row.
pub fn of_cells(table: &Table, row: usize, columns: &[usize]) -> u32 {
    columns.iter().fold(Hash::START, |hash, &column| hash.value(table.grid.value(table.direction.cell(row, column)))).0
}

/// What was typed in a row of a table. Formulas are left out, since a rank or a running total changes in a sort.
pub fn of_row(table: &Table, row: usize) -> u32 {
    let cells = table.columns.iter().map(|column| table.direction.cell(row, column.line));
    let typed = cells.filter(|&cell| table.grid.formula_at(cell).is_none()).map(|cell| table.grid.value(cell));
    typed.filter(|value| !value.is_blank()).fold(Hash::START, Hash::value).0
}

/// The header over a column of the grid.
pub fn of_header(table: &Table, column: usize) -> Option<u32> {
    let name = field(table, column)?.name.as_deref()?;
    Some(Hash::START.text(name).0)
}
