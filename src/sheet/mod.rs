//! Cells as a spreadsheet hands them over, and the tables found in them. Knows no formula and no learner.

mod address;
mod calendar;
mod format;
mod grid;
mod number_format;
mod value;

pub use address::{Area, Cell, column_letters};
pub use calendar::{Calendar, Date};
pub use format::Format;
pub use grid::{Grid, GridParts, LiveFormula, NamedSheet};
pub use number_format::{NumberFormat, NumberFormats};
pub use value::{CellError, Value};
