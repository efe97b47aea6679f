//! What a column holds that a plain formula would trip over.

use super::{Column, Value, trim};

/// The kinds of untidy cell that a column has.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mess {
    /// `#N/A` and its kin.
    pub errors: bool,
    /// Numbers or booleans, which `=` would not match with their text.
    pub non_text: bool,
    /// Numbers or dates that are stored as text.
    pub spelled_numbers: bool,
    /// Text that is no number.
    pub words: bool,
    /// Spaces that TRIM would remove.
    pub stray_spaces: bool,
    /// Text that SUMIF or MATCH would read as a pattern.
    pub patterns: bool,
}

impl Mess {
    pub(super) fn of(column: &Column) -> Self {
        let mut mess = Self::default();
        for value in column.values() {
            match value {
                Value::Text(text) => {
                    let is_number = column.read(text).is_some();
                    mess.spelled_numbers |= is_number;
                    mess.words |= !is_number;
                    mess.stray_spaces = mess.stray_spaces || trim(text).len() < text.len();
                    mess.patterns = mess.patterns
                        || text.starts_with(['<', '>', '='])
                        || memchr::memchr3(b'*', b'?', b'~', text.as_bytes()).is_some();
                }
                Value::Number(_) | Value::Bool(_) => mess.non_text = true,
                Value::Error(_) => mess.errors = true,
                Value::Empty => {}
            }
        }
        mess
    }
}
