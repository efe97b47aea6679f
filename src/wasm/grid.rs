//! Reads a grid's cells straight from JavaScript's arrays. On a large sheet this is most of a call's time.

use js_sys::{Array, JsString, Number, Reflect};
use serde::{Deserializer, de::Error as _};
use serde_wasm_bindgen::preserve;
use wasm_bindgen::{JsCast, JsValue, prelude::wasm_bindgen};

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

#[wasm_bindgen]
extern "C" {
    /// A `Map` from cells to numbers, which is read without making a handle for each answer.
    #[wasm_bindgen(js_name = Map)]
    type Places;
    #[wasm_bindgen(constructor, js_class = Map)]
    fn new() -> Places;
    /// NaN for a cell that is not there.
    #[wasm_bindgen(method, js_class = Map)]
    fn get(this: &Places, cell: &JsValue) -> f64;
    #[wasm_bindgen(method, js_class = Map)]
    fn set(this: &Places, cell: &JsValue, place: f64);
}

/// What a column has held so far, which tells the cheapest way to read its next cell.
#[derive(Clone, Copy, Default)]
struct Habit {
    had_number: bool,
    /// Its new texts less its repeated ones.
    novelty: u32,
}

/// Reads cells in as few calls to JavaScript as it can, and decodes each distinct text once.
struct Reader {
    /// Indexes into `known`, for the cells that are no numbers.
    places: Places,
    known: Vec<Value>,
    text_length: usize,
}

impl Reader {
    fn new() -> Self {
        let mut reader = Self { places: Places::new(), known: Vec::new(), text_length: 0 };
        let constants = [
            (JsValue::NULL, Value::Empty),
            (JsValue::UNDEFINED, Value::Empty),
            (JsValue::TRUE, true.into()),
            (JsValue::FALSE, false.into()),
        ];
        constants.into_iter().for_each(|(cell, value)| reader.remember(&cell, value));
        reader
    }

    fn remember(&mut self, cell: &JsValue, value: Value) {
        self.places.set(cell, self.known.len() as f64);
        self.known.push(value);
    }

    fn recall(&self, cell: &JsValue) -> Option<Value> {
        let place = self.places.get(cell);
        (!place.is_nan()).then(|| self.known[place as usize].clone())
    }

    /// None for what no cell can hold.
    fn read(&mut self, cell: &JsValue, habit: &mut Habit) -> Read<Option<Value>> {
        // `as_f64` answers through wasm's memory, which takes longer than these two calls together.
        if habit.had_number && Number::is_finite(cell) {
            return Ok(Some(cell.unchecked_into_f64().into()));
        }

        let is_repetitive = habit.novelty < MOST_NEW_TEXTS;
        if let Some(value) = is_repetitive.then(|| self.recall(cell)).flatten() {
            if value.as_text().is_some() {
                *habit = Habit { had_number: false, novelty: habit.novelty.saturating_sub(1) };
            }
            return Ok(Some(value));
        }
        let Some(text) = cell.dyn_ref::<JsString>() else {
            let number = cell.as_f64();
            habit.had_number |= number.is_some();
            return Ok(number.map(Value::from).or_else(|| self.recall(cell)));
        };
        habit.had_number = false;
        let length = text.length() as usize;
        self.text_length += length;
        within(limits::CELL_TEXT, length)?;
        within(limits::TEXT, self.text_length)?;
        let value = Value::from(String::from(text).as_str());
        if is_repetitive {
            habit.novelty += 1;
            self.remember(cell, value.clone());
        }
        Ok(Some(value))
    }
}

pub fn values<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Vec<Value>>, D::Error> {
    with_js(deserializer, |array| {
        let (rows, cells) = rows(array)?;
        let (mut reader, mut habits) = (Reader::new(), vec![Habit::default(); cells / rows.len().max(1)]);
        let read_row = |(row, cells): (usize, Array)| {
            let length = (cells.length() as usize).min(habits.len());
            let mut values = Vec::with_capacity(length);
            for (column, habit) in habits[..length].iter_mut().enumerate() {
                let problem =
                    || format!("the cell at row {row}, column {column} is not null, a boolean, a number or a string");
                values.push(reader.read(&cells.get(column as u32), habit)?.ok_or_else(problem)?);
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
