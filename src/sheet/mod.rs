//! Cells as a spreadsheet hands them over, and the tables found in them. Knows no formula and no learner.

mod address;
mod calendar;
mod column;
mod format;
mod grid;
mod kind;
mod labels;
mod layout;
mod mess;
mod number_format;
pub mod spelling;
mod table;
mod value;

pub use address::{Area, Cell, column_letters};
pub use calendar::{Calendar, Date, MONTHS, SECONDS_A_DAY, WEEKDAYS};
pub use column::Column;
pub use format::Format;
pub use grid::{Grid, GridParts, LiveFormula, NamedSheet};
pub use kind::Kind;
pub use labels::{Labels, fold, fold_case, fold_char, trim};
pub use layout::is_total_label;
pub use mess::Mess;
pub use number_format::{NumberFormat, NumberFormats};
pub use table::{Direction, Table, find_tables};
pub use value::{CellError, Value};
