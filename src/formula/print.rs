//! Writes an expression as Excel's formula, or in a notation for people.

use itertools::Itertools;

use super::{Corner, Expr, Operator, Reference, coerce::text_to_bool, reference::origin_of};
use crate::{
    limits,
    sheet::{Cell, Grid, Value, column_letters},
};

/// Excel refuses a longer text constant.
pub(super) const LONGEST_LITERAL: usize = 255;
/// Above every operator: `-2^2` is 4 in Excel.
const TIGHTEST: u8 = 9;

impl Expr {
    /// The Excel formula for a cell of the grid, with its `=`.
    pub fn formula(&self, grid: &Grid, at: Cell) -> String {
        let mut printer = Printer { grid, at, names: None, text: "=".to_owned() };
        printer.write(self, 0);
        printer.text
    }

    /// The notation for people: `AND(TextStartsWith("GW"), Qty * Price > 5)`. A reference for which `name` gives
    /// nothing is shown by its address from `at`.
    pub fn readable(&self, grid: &Grid, at: Cell, name: impl Fn(&Reference) -> Option<String>) -> String {
        let mut printer = Printer { grid, at, names: Some(&name), text: String::new() };
        printer.write(self, 0);
        printer.text
    }
}

impl Reference {
    /// Its A1 spelling in a formula that is written in `at`.
    pub fn address(&self, grid: &Grid, at: Cell) -> String {
        let (at_on_sheet, origin) = (at + grid.origin(), origin_of(grid, self.sheet.as_deref()));
        let area = self.sheet_area(grid, at);
        let all_rows = area.height() == limits::ROWS.most && self.corners().all(|corner| corner.row.is_fixed());
        let all_columns = area.width() == limits::COLUMNS.most && self.corners().all(|corner| corner.column.is_fixed());
        let spell = |corner: Corner| {
            let cell = corner.on_sheet(at_on_sheet, origin);
            let dollar = |fixed| if fixed { "$" } else { "" };
            let column = format!("{}{}", dollar(corner.column.is_fixed()), column_letters(cell.column));
            let row = format!("{}{}", dollar(corner.row.is_fixed()), cell.row + 1);
            match (all_rows, all_columns) {
                (_, true) => row,
                (true, _) => column,
                _ => column + &row,
            }
        };
        let cells = self.corners().map(spell).join(":");
        self.sheet.as_deref().map_or_else(|| cells.clone(), |sheet| format!("{}!{cells}", sheet_name(sheet)))
    }
}

/// Quoted, unless it is a plain word that cannot be taken for an address in A1 or R1C1 notation.
fn sheet_name(name: &str) -> String {
    let is_word = name.starts_with(|symbol: char| symbol.is_ascii_alphabetic())
        && name.chars().all(|symbol| symbol.is_ascii_alphanumeric() || symbol == '_');
    let letters = name.replace(|symbol: char| symbol.is_ascii_digit(), "").to_ascii_uppercase();
    let like_address = (letters.len() <= 3 && letters.len() < name.len()) || ["R", "C", "RC"].contains(&&*letters);
    if is_word && !like_address && text_to_bool(name).is_none() {
        name.to_owned()
    } else {
        format!("'{}'", name.replace('\'', "''"))
    }
}

type Names<'a> = &'a dyn Fn(&Reference) -> Option<String>;

struct Printer<'a> {
    grid: &'a Grid,
    at: Cell,
    /// Given for people, and not for Excel.
    names: Option<Names<'a>>,
    text: String,
}

impl Printer<'_> {
    /// Brackets an expression whose operator binds less tightly than `context`.
    fn write(&mut self, expr: &Expr, context: u8) {
        match expr {
            Expr::Literal(value) => self.literal(value, context),
            Expr::Reference(reference) => self.reference(reference),
            Expr::Negate(inner) => {
                self.text.push('-');
                self.write(inner, TIGHTEST);
            }
            Expr::Binary(operator, left, right) => self.bracketed(operator.precedence() < context, |printer| {
                let space = if printer.names.is_some() { " " } else { "" };
                printer.write(left, operator.precedence());
                printer.text.extend([space, operator.symbol(), space]);
                printer.write(right, operator.precedence() + 1);
            }),
            Expr::Call(function, arguments) => self.call(function.name(), arguments),
            Expr::Named { name, arguments, .. } if self.names.is_some() => self.call(name, arguments),
            Expr::Named { meaning, .. } => self.write(meaning, context),
        }
    }

    fn bracketed(&mut self, needed: bool, write: impl FnOnce(&mut Self)) {
        self.text.extend(needed.then_some('('));
        write(self);
        self.text.extend(needed.then_some(')'));
    }

    fn reference(&mut self, reference: &Reference) {
        let name = self.names.and_then(|name| name(reference));
        self.text += &name.unwrap_or_else(|| reference.address(self.grid, self.at));
    }

    fn call(&mut self, name: &str, arguments: &[Expr]) {
        self.text += name;
        self.bracketed(true, |printer| {
            for (index, argument) in arguments.iter().enumerate() {
                if index > 0 {
                    printer.text += if printer.names.is_some() { ", " } else { "," };
                }
                if arguments.len() == 1 || *argument != Expr::Literal(Value::Empty) {
                    printer.write(argument, 0);
                }
            }
        });
    }

    fn literal(&mut self, value: &Value, context: u8) {
        match value {
            Value::Empty => self.text += "\"\"",
            Value::Text(text) => {
                let pieces = pieces(text, if self.names.is_some() { usize::MAX } else { LONGEST_LITERAL });
                let quoted = pieces.iter().map(|piece| format!("\"{}\"", piece.replace('"', "\"\""))).join("&");
                self.bracketed(pieces.len() > 1 && Operator::Join.precedence() < context, |p| p.text += &quoted);
            }
            _ => self.text += &value.to_string(),
        }
    }
}

/// The text cut into pieces of at most this many UTF-16 units.
fn pieces(text: &str, most: usize) -> Vec<&str> {
    let (mut pieces, mut start, mut units) = (Vec::new(), 0, 0);
    for (index, symbol) in text.char_indices() {
        if units + symbol.len_utf16() > most {
            pieces.push(&text[start..index]);
            (start, units) = (index, 0);
        }
        units += symbol.len_utf16();
    }
    pieces.push(&text[start..]);
    pieces
}
