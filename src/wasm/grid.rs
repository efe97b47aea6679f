//! Reads a grid's cells straight from JavaScript's arrays. On a large sheet this is most of a call's time.

use js_sys::{Array, JsString, Map, Number, Reflect};
use serde::{Deserializer, de::Error as _};
use serde_wasm_bindgen::preserve;
use wasm_bindgen::{JsCast, JsValue};

use crate::{
    limits,
    sheet::{NamedSheet, NumberFormats, Value},
};

/// A column whose texts are still new after this many is not worth looking up.
const MOST_NEW_TEXTS: u32 = 256;

type Read<T> = Result<T, String>;

/// Runs a reader on the JavaScript value that the deserializer is at.
fn with_js<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    read: impl FnOnce(&JsValue) -> Read<T>,
) -> Result<T, D::Error> {
    read(&preserve::deserialize(deserializer)?).map_err(D::Error::custom)
}

fn within(limit: limits::Limit, found: usize) -> Read<()> {
    limit.check(found).map_err(|error| error.to_string())
}

/// The rows of an array of arrays, and the cells in its bounding box. Too many are refused before any is read.
fn rows(array: &JsValue) -> Read<(Vec<Array>, usize)> {
    let array: &Array = array.dyn_ref().ok_or("it must be an array of rows")?;
    within(limits::ROWS, array.length() as usize)?;
    let row = |(index, row): (usize, JsValue)| row.dyn_into().map_err(|_| format!("row {index} is not an array"));
    let rows: Vec<Array> = array.iter().enumerate().map(row).collect::<Read<_>>()?;
    let width = rows.iter().map(|row| row.length() as usize).max().unwrap_or(0);
    within(limits::COLUMNS, width)?;
    let cells = rows.len().saturating_mul(width);
    within(limits::CELLS, cells)?;
    Ok((rows, cells))
}

/// Decodes each distinct text once, so that its cells share one copy.
struct Texts {
    places: Map,
    known: Vec<Value>,
    /// For each column, its new texts less its repeated ones.
    novelty: Vec<u32>,
    length: usize,
}

impl Texts {
    fn read(&mut self, cell: &JsValue, column: usize) -> Read<Option<Value>> {
        let is_worth_it = self.novelty[column] < MOST_NEW_TEXTS;
        // `undefined`, for a text that is not there, becomes NaN.
        if let Some(place) =
            is_worth_it.then(|| self.places.get(cell).unchecked_into_f64()).filter(|place| !place.is_nan())
        {
            self.novelty[column] = self.novelty[column].saturating_sub(1);
            return Ok(Some(self.known[place as usize].clone()));
        }
        let Some(text) = cell.dyn_ref::<JsString>() else { return Ok(None) };
        let length = text.length() as usize;
        self.length += length;
        within(limits::CELL_TEXT, length)?;
        within(limits::TEXT, self.length)?;
        let value = Value::from(String::from(text).as_str());
        if is_worth_it {
            self.novelty[column] += 1;
            self.places.set(cell, &(self.known.len() as u32).into());
            self.known.push(value.clone());
        }
        Ok(Some(value))
    }
}

pub fn values<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Vec<Value>>, D::Error> {
    with_js(deserializer, |array| {
        let (rows, cells) = rows(array)?;
        let novelty = vec![0; cells / rows.len().max(1)];
        let mut texts = Texts { places: Map::new(), known: Vec::new(), novelty, length: 0 };
        let read_row = |(row, cells): (usize, Array)| {
            let length = (cells.length() as usize).min(texts.novelty.len());
            let mut values = Vec::with_capacity(length);
            for column in 0..length {
                let cell = cells.get(column as u32);
                // `as_f64` answers through wasm's memory, which takes longer than these two calls together.
                let value = if Number::is_finite(&cell) {
                    Some(cell.unchecked_into_f64().into())
                } else if cell.is_null_or_undefined() {
                    Some(Value::Empty)
                } else {
                    texts
                        .read(&cell, column)?
                        .or_else(|| cell.as_bool().map(Value::from))
                        .or_else(|| cell.as_f64().map(Value::from))
                };
                let problem =
                    || format!("the cell at row {row}, column {column} is not null, a boolean, a number or a string");
                values.push(value.ok_or_else(problem)?);
            }
            Ok(values)
        };
        rows.into_iter().enumerate().map(read_row).collect()
    })
}

pub fn number_formats<'de, D: Deserializer<'de>>(deserializer: D) -> Result<NumberFormats, D::Error> {
    with_js(deserializer, |array| {
        let (mut formats, mut previous) = (NumberFormats::default(), JsValue::NULL);
        for row in if array.is_null_or_undefined() { Vec::new() } else { rows(array)?.0 } {
            let codes = JsValue::from(row.join("\n"));
            if codes == previous {
                formats.repeat_row();
            } else {
                let codes: Vec<String> = row.iter().map(|code| code.as_string().unwrap_or_default()).collect();
                formats.push_row(codes.iter().map(String::as_str));
            }
            previous = codes;
        }
        Ok(formats)
    })
}

/// The sheets' sizes are added up before any is read, and they may not nest, since an object can hold itself.
pub fn other_sheets<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<NamedSheet>, D::Error> {
    with_js(deserializer, |sheets| {
        if sheets.is_null_or_undefined() {
            return Ok(Vec::new());
        }
        let field = |object: &JsValue, name: &str| Reflect::get(object, &name.into()).unwrap_or_default();
        let mut cells = 0;
        for sheet in sheets.dyn_ref::<Array>().ok_or("it must be an array of sheets")?.iter() {
            let grid = field(&sheet, "grid");
            if field(&grid, "otherSheets").dyn_ref::<Array>().is_some_and(|nested| nested.length() > 0) {
                return Err("these sheets cannot have other sheets of their own".to_owned());
            }
            cells += rows(&field(&grid, "values")).map_err(|problem| format!("a sheet's values: {problem}"))?.1;
            within(limits::CELLS, cells)?;
        }
        super::convert::read(sheets.clone())
    })
}
