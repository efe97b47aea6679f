//! The raw cells of a request.

use serde::Deserialize;

use super::{Area, Calendar, Cell, NumberFormat, NumberFormats, Value};
use crate::formula::texts_equal;
use crate::{Error, Result, limits, sorting::Order};

/// A sheet's cells with titles, headers, blank rows and neighbouring tables included.
///
/// Every [`Cell`] in a request or an answer indexes `values`. Only A1 addresses take the origin into account.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "GridParts")]
pub struct Grid {
    parts: GridParts,
    width: usize,
}

/// Cells as Excel hands them over: titles, headers, blank rows, totals and neighbouring tables included.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(rename = "Grid"))]
pub struct GridParts {
    /// Row by row. Short rows end in empty cells.
    #[cfg_attr(all(feature = "wasm", target_arch = "wasm32"), serde(deserialize_with = "crate::wasm::grid::values"))]
    pub values: Vec<Vec<Value>>,
    /// Each cell's number format code, which alone tells a date from a number.
    #[serde(default)]
    #[cfg_attr(feature = "wasm", tsify(type = "string[][]"))]
    #[cfg_attr(
        all(feature = "wasm", target_arch = "wasm32"),
        serde(deserialize_with = "crate::wasm::grid::number_formats")
    )]
    pub number_formats: NumberFormats,
    /// Where `values[0][0]` is on the sheet. The default is A1.
    #[serde(default, deserialize_with = "crate::optional::or_default")]
    pub origin: Cell,
    /// Cells that hold a live formula. They are never empty.
    #[serde(default, deserialize_with = "crate::optional::or_default")]
    pub formulas: Vec<LiveFormula>,
    /// Where lookup tables and lists may be.
    #[serde(default)]
    #[cfg_attr(
        all(feature = "wasm", target_arch = "wasm32"),
        serde(deserialize_with = "crate::wasm::grid::other_sheets")
    )]
    pub other_sheets: Vec<NamedSheet>,
    /// The workbook counts its dates from 1904.
    #[serde(default, deserialize_with = "crate::optional::or_default")]
    pub date1904: bool,
}

/// A formula that a cell already holds.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct LiveFormula {
    /// An index into `values`.
    pub row: usize,
    /// An index into a row of `values`.
    pub column: usize,
    /// In A1 notation, with its `=`.
    pub formula: String,
}

impl LiveFormula {
    /// The cell that holds it.
    pub fn cell(&self) -> Cell {
        Cell::new(self.row, self.column)
    }
}

/// Another sheet of the same workbook.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct NamedSheet {
    /// As on its tab.
    pub name: String,
    /// Its cells.
    pub grid: Grid,
}

impl TryFrom<GridParts> for Grid {
    type Error = Error;

    fn try_from(parts: GridParts) -> Result<Self> {
        let width = parts.values.iter().map(Vec::len).max().unwrap_or(0);
        let mut grid = Self { parts, width };
        limits::ROWS.check(grid.height().saturating_add(grid.origin().row))?;
        limits::COLUMNS.check(width.saturating_add(grid.origin().column))?;
        limits::CELLS.check(grid.cell_count())?;
        grid.check_text()?;
        grid.fill_formula_cells()?;
        Ok(grid)
    }
}

impl Grid {
    /// A grid of these rows alone, starting at A1. For anything more, convert a [`GridParts`].
    pub fn from_rows(values: Vec<Vec<Value>>) -> Result<Self> {
        GridParts { values, ..GridParts::default() }.try_into()
    }

    fn cell_count(&self) -> usize {
        let others = self.other_sheets().iter().map(|sheet| sheet.grid.cell_count());
        others.fold(self.height().saturating_mul(self.width), usize::saturating_add)
    }

    fn check_text(&self) -> Result<()> {
        let mut total: usize = 0;
        for text in self.parts.values.iter().flatten().filter_map(Value::as_text) {
            // Bytes are never fewer than characters, so only long text needs counting.
            let length = if text.len() > limits::CELL_TEXT.most { text.chars().count() } else { text.len() };
            limits::CELL_TEXT.check(length)?;
            total = total.saturating_add(length);
        }
        limits::TEXT.check(total)
    }

    /// A formula that shows nothing gives empty text, which Excel tells from an empty cell.
    fn fill_formula_cells(&mut self) -> Result<()> {
        self.parts.formulas.order_by_key(LiveFormula::cell);
        for index in 0..self.parts.formulas.len() {
            let cell = self.parts.formulas[index].cell();
            self.check_inside("A formula's cell", cell)?;
            if *self.value(cell) == Value::Empty {
                let row = &mut self.parts.values[cell.row];
                row.resize(self.width, Value::Empty);
                row[cell.column] = Value::text("");
            }
        }
        Ok(())
    }

    /// Its number of rows.
    pub fn height(&self) -> usize {
        self.parts.values.len()
    }

    /// The length of its longest row.
    pub fn width(&self) -> usize {
        self.width
    }

    /// A row's cells, which may be fewer than the width.
    #[inline]
    pub fn row(&self, row: usize) -> &[Value] {
        self.parts.values.get(row).map_or(&[], Vec::as_slice)
    }

    /// A cell's value: empty outside the grid.
    #[inline]
    pub fn value(&self, cell: Cell) -> &Value {
        self.row(cell.row).get(cell.column).unwrap_or(&Value::Empty)
    }

    /// A cell's number format.
    pub fn number_format(&self, cell: Cell) -> NumberFormat {
        self.parts.number_formats.get(cell)
    }

    /// Where the first cell is on the sheet.
    pub fn origin(&self) -> Cell {
        self.parts.origin
    }

    /// The live formulas, row by row.
    pub fn formulas(&self) -> &[LiveFormula] {
        &self.parts.formulas
    }

    /// The live formula in a cell.
    pub fn formula_at(&self, cell: Cell) -> Option<&LiveFormula> {
        self.formulas().binary_search_by_key(&cell, LiveFormula::cell).ok().map(|index| &self.formulas()[index])
    }

    /// The workbook's other sheets.
    pub fn other_sheets(&self) -> &[NamedSheet] {
        &self.parts.other_sheets
    }

    /// The sheet that a formula means by a name, and its number. No name, and zero, are this one.
    pub fn sheet(&self, name: Option<&str>) -> Option<(usize, &Self)> {
        let Some(name) = name else { return Some((0, self)) };
        let mut sheets = (1..).zip(self.other_sheets());
        sheets.find(|(_, sheet)| texts_equal(&sheet.name, name)).map(|(number, sheet)| (number, &sheet.grid))
    }

    /// How the workbook counts days.
    pub fn calendar(&self) -> Calendar {
        if self.parts.date1904 { Calendar::From1904 } else { Calendar::From1900 }
    }

    /// The A1 address of a cell or an area of the grid.
    pub fn address(&self, area: impl Into<Area>) -> String {
        let Area { first, last } = area.into();
        Area::new(first + self.origin(), last + self.origin()).to_string()
    }

    /// Refuses a cell that the grid does not have. `what` starts the message: "The target".
    pub fn check_inside(&self, what: &str, cell: Cell) -> Result<()> {
        if cell.row < self.height() && cell.column < self.width {
            return Ok(());
        }
        let what = format!("{what} at row {}, column {}", cell.row, cell.column);
        Err(Error::OutsideGrid { what, rows: self.height(), columns: self.width })
    }
}
