//! Turns the fields of a text file into cells: which are numbers, dates or codes, and how they are spelled.
//!
//! A field such as `01/02/2024` is read as the rest of its column is, or else as the rest of the file is.
//! Where nothing tells, it stays text and the answer asks.

mod column;
mod contract;
mod field;
mod tidy;

pub use contract::{Doubt, DoubtKind, ImportAnswer, ImportRequest};

use crate::{
    Result, limits,
    sheet::{Cell, Value},
};
use column::{Column, Convention};

/// Reads a text file's fields as cells.
pub fn import_fields(request: &ImportRequest) -> Result<ImportAnswer> {
    let rows = &request.fields;
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    limits::ROWS.check(rows.len())?;
    limits::COLUMNS.check(width)?;
    limits::CELLS.check(rows.len().saturating_mul(width))?;
    let longest = rows.iter().flatten().map(|text| text.chars().count()).max();
    limits::CELL_TEXT.check(longest.unwrap_or(0))?;

    let texts = |column| rows.iter().map(move |row| row.get(column).map_or("", |text: &String| text.trim()));
    let columns: Vec<Column> = (0..width).map(|column| Column::new(texts(column))).collect();
    let file = Convention::chosen(request).or(Convention::of(columns.iter().flat_map(Column::spellings)));
    let file = file.or(Convention::implied(request));

    let mut answer = ImportAnswer {
        values: vec![vec![Value::Empty; width]; rows.len()],
        number_formats: vec![vec![None; width]; rows.len()],
        doubts: Vec::new(),
    };
    for (column, fields) in columns.iter().enumerate() {
        for (row, (text, reading)) in fields.read(file).enumerate() {
            (answer.values[row][column], answer.number_formats[row][column]) = reading.unwrap_or_else(|kind| {
                if answer.doubts.iter().all(|doubt| doubt.kind != kind) {
                    answer.doubts.push(Doubt { kind, cell: Cell::new(row, column).to_string(), text: text.into() });
                }
                (Value::text(text), None)
            });
        }
    }
    Ok(answer)
}
