//! Cuts a formula in A1 notation into tokens.

use super::{Coordinate, Corner, Operator, Reference, coerce::text_to_bool, reference::origin_of, significant};
use crate::{
    limits,
    sheet::{Cell, CellError, Grid, Value},
};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'t> {
    Literal(Value),
    Reference(Reference),
    /// A function's name, with its opening bracket consumed.
    Call(&'t str),
    Operator(Operator),
    /// One of `(`, `)`, `,` and `%`.
    Mark(char),
    /// A defined name, a table's column or anything else that the engine does not read.
    Unknown(&'t str),
}

/// The tokens of a formula that is written in a cell of the grid.
pub(super) struct Lexer<'t> {
    pub rest: &'t str,
    pub grid: &'t Grid,
    pub at: Cell,
}

/// A row or a column, counted from the sheet's first, and whether it has a `$`.
type Place = (usize, bool);

impl<'t> Iterator for Lexer<'t> {
    type Item = Token<'t>;

    fn next(&mut self) -> Option<Token<'t>> {
        let text = self.rest.trim_start_matches([' ', '\n', '\r']);
        let first = text.chars().next()?;
        let known = match first {
            '(' | ')' | ',' | '%' => Some((Token::Mark(first), &text[1..])),
            '"' => quoted(text, '"').map(|(inside, rest)| (Token::Literal(Value::text(inside)), rest)),
            '#' => error(text),
            '[' => {
                text.find(']').map(|end| text.split_at(end + 1)).map(|(inside, rest)| (Token::Unknown(inside), rest))
            }
            _ => Operator::strip(text)
                .map(|(operator, rest)| (Token::Operator(operator), rest))
                .or_else(|| self.reference(text))
                .or_else(|| number(text)),
        };
        let token;
        (token, self.rest) = known.unwrap_or_else(|| word(text, first));
        Some(token)
    }
}

impl<'t> Lexer<'t> {
    fn reference(&self, text: &'t str) -> Option<(Token<'t>, &'t str)> {
        let named = quoted(text, '\'').or_else(|| Some(split_word(text)).map(|(name, rest)| (name.to_owned(), rest)));
        let named = named.and_then(|(name, rest)| Some((name, rest.strip_prefix('!')?))).filter(|n| !n.0.is_empty());
        let (sheet, text) = named.map_or((None, text), |(name, rest)| (Some(name), rest));
        let (first, last, rest) = corners(text)?;
        let (at, origin) = (self.at + self.grid.origin(), origin_of(self.grid, sheet.as_deref()));
        let corner = |(row, column): (Place, Place)| Corner {
            row: coordinate(row, at.row, origin.row, limits::ROWS.most),
            column: coordinate(column, at.column, origin.column, limits::COLUMNS.most),
        };
        let reference = Reference { sheet: sheet.map(Into::into), first: corner(first), last: last.map(corner) };
        Some((Token::Reference(reference), rest))
    }
}

/// Offsets wrap round the sheet, so the shorter way round is the one spelling of each.
fn coordinate((index, fixed): Place, at: usize, origin: usize, size: usize) -> Coordinate {
    if fixed {
        return Coordinate::Fixed(index as i32 - origin as i32);
    }
    Coordinate::Offset((index.wrapping_sub(at).wrapping_add(size / 2) % size) as i32 - (size / 2) as i32)
}

/// A row and a column.
type Spot = (Place, Place);

/// `A1`, `A1:B2`, `A:B` or `1:2`, and what follows it.
fn corners(text: &str) -> Option<(Spot, Option<Spot>, &str)> {
    let (first, rest) = end(text)?;
    let last = rest.strip_prefix(':').and_then(end);
    let (start, last_row, last_column) = ((0, true), (limits::ROWS.most - 1, true), (limits::COLUMNS.most - 1, true));
    Some(match (first, last) {
        ((Some(r1), Some(c1)), Some(((Some(r2), Some(c2)), rest))) => ((r1, c1), Some((r2, c2)), rest),
        ((Some(row), Some(column)), _) => ((row, column), None, rest),
        ((None, Some(c1)), Some(((None, Some(c2)), rest))) => ((start, c1), Some((last_row, c2)), rest),
        ((Some(r1), None), Some(((Some(r2), None), rest))) => ((r1, start), Some((r2, last_column)), rest),
        _ => return None,
    })
}

/// A row, a column or both.
type End = (Option<Place>, Option<Place>);

fn end(text: &str) -> Option<(End, &str)> {
    let letter = |symbol: char| symbol.to_digit(36)?.checked_sub(9).filter(|value| *value > 0);
    let (column, rest) = place(text, 26, letter, limits::COLUMNS.most);
    let (row, rest) = place(rest, 10, |symbol| symbol.to_digit(10), limits::ROWS.most);
    (!rest.starts_with(|symbol| is_in_word(symbol) || "($![".contains(symbol))).then_some(((row, column), rest))
}

fn place(text: &str, base: usize, digit: impl Fn(char) -> Option<u32>, size: usize) -> (Option<Place>, &str) {
    let digits = text.strip_prefix('$').unwrap_or(text);
    let values = digits.chars().map_while(digit);
    let (count, number) =
        values.fold((0, 0), |(count, sum), value| (count + 1, (sum * base + value as usize).min(size + 1)));
    if (1..=size).contains(&number) {
        (Some((number - 1, text.starts_with('$'))), &digits[count..])
    } else {
        (None, text)
    }
}

/// Text between quotes, in which a quote is doubled.
fn quoted(text: &str, quote: char) -> Option<(String, &str)> {
    let (mut inside, mut rest) = (String::new(), text.strip_prefix(quote)?);
    loop {
        let (piece, after) = rest.split_once(quote)?;
        inside += piece;
        let Some(more) = after.strip_prefix(quote) else { return Some((inside, after)) };
        inside.push(quote);
        rest = more;
    }
}

fn error(text: &str) -> Option<(Token<'_>, &str)> {
    (4..=13).find_map(|end| Some((Token::Literal(Value::Error(CellError::parse(text.get(..end)?)?)), &text[end..])))
}

fn number(text: &str) -> Option<(Token<'_>, &str)> {
    let is_digit = |symbol: char| symbol.is_ascii_digit();
    let rest = text.trim_start_matches(|symbol| is_digit(symbol) || symbol == '.');
    let exponent = rest.strip_prefix(['e', 'E']).map(|rest| rest.strip_prefix(['+', '-']).unwrap_or(rest));
    let rest = exponent.map_or(rest, |rest| rest.trim_start_matches(is_digit));
    let number = text[..text.len() - rest.len()].parse().ok().filter(|number: &f64| number.is_finite())?;
    Some((Token::Literal(significant(number).into()), rest))
}

fn is_in_word(symbol: char) -> bool {
    symbol.is_alphanumeric() || symbol == '_' || symbol == '.'
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|symbol| !is_in_word(symbol)).unwrap_or(text.len()))
}

fn word(text: &str, first: char) -> (Token<'_>, &str) {
    let (word, rest) = if is_in_word(first) { split_word(text) } else { text.split_at(first.len_utf8()) };
    match (text_to_bool(word), rest.strip_prefix('(')) {
        (Some(truth), _) => (Token::Literal(truth.into()), rest.strip_prefix("()").unwrap_or(rest)),
        (None, Some(rest)) if is_in_word(first) => (Token::Call(word), rest),
        _ => (Token::Unknown(word), rest),
    }
}
