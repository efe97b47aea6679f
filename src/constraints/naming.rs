//! Names cells by their headers.

use super::{cells::Cells, templates::Lists, untidy};
use crate::formula::{Expr, Reference};
use crate::sheet::{Area, Cell, Direction, trim};

/// A longer label is a sentence, and is cut.
const LONGEST_NAME: usize = 40;

fn label(cells: &Cells, cell: Cell, direction: Direction) -> Option<String> {
    let table = cells.table_at(cell);
    let text = match table.filter(|table| !table.headers.is_empty()) {
        Some(table) if table.direction == direction && !cells.is_header(cell) => cells.column_at(cell)?.name.clone()?,
        // Without headers, the text before a cell in its own table is only another record.
        None if table.is_some_and(|table| table.direction == direction) => return None,
        _ => trim(&cells.label(cell, direction)?.replace(['\n', '\r'], " ")).trim_end_matches(':').to_owned(),
    };
    let cut = text.char_indices().nth(LONGEST_NAME).map(|(end, _)| format!("{}…", text[..end].trim_end()));
    Some(cut.unwrap_or(text)).filter(|text| !text.is_empty())
}

/// The header of the line that runs through a cell in this direction, or else `column C` or `row 3`.
pub fn name(cells: &Cells, cell: Cell, direction: Direction) -> String {
    label(cells, cell, direction).unwrap_or_else(|| direction.field_name(cell + cells.grid.origin()))
}

/// The name of a list, with its sheet where that is another.
pub fn list_name(lists: &Lists, sheet: Option<&str>, area: Area) -> Option<String> {
    let direction = if area.width() == 1 { Direction::Down } else { Direction::Across };
    let name = label(lists.sheet(sheet)?, area.last, direction).filter(|_| area.width() == 1 || area.height() == 1)?;
    Some(sheet.map_or_else(|| format!("all {name}"), |sheet| format!("{sheet}!{name}")))
}

/// `Total = SUM(Jun:Aug)`, for a formula that is filled in this direction through a cell.
pub fn equation(lists: &Lists, expr: &Expr, at: Cell, direction: Direction) -> String {
    let cells = lists.own();
    let reference_name = |reference: &Reference| {
        let area = reference.area(cells.grid, at)?;
        if reference.is_fixed() && area.first == area.last && reference.sheet.is_none() {
            let before = area.first.column.checked_sub(1).map(|column| Cell::new(area.first.row, column));
            let is_labelled =
                cells.label_cell(area.first, Direction::Across) == before && !cells.is_total(area.first, direction);
            return label(cells, area.first, Direction::Across).filter(|_| is_labelled);
        }
        if reference.is_fixed() || reference.sheet.is_some() {
            return list_name(lists, reference.sheet.as_deref(), area);
        }
        let [first, last] = [area.first, area.last].map(|cell| name(cells, cell, direction));
        let [start, end, own] = [area.first, area.last, at].map(|cell| direction.lines(cell).0);
        let is_range = reference.last.is_some();
        match (is_range, direction.lines(area.first).1 == direction.lines(area.last).1) {
            (true, false) if first != last => Some(format!("{first}:{last}")),
            (true, true) if start < own || reference.first != reference.last? => Some(format!("{last} so far")),
            (false, _) if end == own => Some(first),
            (false, _) if end + 1 == own => Some(format!("previous {first}")),
            (false, _) => Some(format!("{first} in {}", cells.grid.address(area))),
            _ => None,
        }
    };
    format!("{} = {}", name(cells, at, direction), untidy::plain(expr).readable(cells.grid, at, reference_name))
}
