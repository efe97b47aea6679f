//! Finding values, and places.

use std::{cmp::Ordering, mem::discriminant};

use super::Arguments;
use crate::{
    formula::{
        coerce::Outcome,
        compare,
        criterion::pattern,
        operand::{Block, Operand},
    },
    sheet::{Cell, CellError, Value},
};

fn exact(a: &Arguments, line: &Block) -> Outcome<usize> {
    let (sought, mut span) = (a.checked(0)?, 0..line.used_length());
    let found = match sought {
        Value::Empty => None,
        Value::Text(text) => {
            let pattern = pattern(text)?;
            let matches = |position| {
                a.evaluator.spend(1);
                line.along(position).as_text().is_some_and(|text| pattern.matches(text))
            };
            match pattern.literal() {
                Some(literal) => a.evaluator.find(line, span, &Value::text(literal), matches),
                None => span.find(|&position| matches(position)),
            }
        }
        _ => a.evaluator.find(line, span, sought, |position| line.along(position) == sought),
    };
    found.ok_or(CellError::NA)
}

/// Excel's binary search, which passes over values of other types. `past` is how a value too far along compares.
fn nearest(a: &Arguments, line: &Block, past: Ordering) -> Outcome<usize> {
    let sought = match a.checked(0)? {
        Value::Empty => &Value::Number(0.0),
        sought => sought,
    };
    let is_comparable = |position: &usize| {
        a.evaluator.spend(1);
        discriminant(line.along(*position)) == discriminant(sought)
    };
    let (mut low, mut high, mut found) = (0, line.used_length(), None);
    while low < high {
        let middle = (low + high - 1) / 2;
        match (middle..high).find(is_comparable) {
            Some(position) if compare(line.along(position), sought)? != past => {
                (low, found) = (position + 1, Some(position))
            }
            _ => high = middle,
        }
    }
    found.ok_or(CellError::NA)
}

/// A table's column, or its row.
fn line_of<'e>(table: &Block<'e>, index: usize, down: bool) -> Block<'e> {
    let (height, width) = table.shape();
    if down { table.part(Cell::new(0, index), (height, 1)) } else { table.part(Cell::new(index, 0), (1, width)) }
}

pub fn in_table(a: &Arguments, down: bool) -> Outcome<Value> {
    a.checked(0)?;
    let (table, number) = (a.block(1)?, a.whole(2)?);
    let keys = line_of(&table, 0, down);
    let position = if !a.has(3) || a.truth(3)? { nearest(a, &keys, Ordering::Greater) } else { exact(a, &keys) }?;
    match usize::try_from(number) {
        Ok(0) | Err(_) => Err(CellError::VALUE),
        Ok(number) if number > if down { table.area.width() } else { table.area.height() } => Err(CellError::REF),
        Ok(number) => Ok(line_of(&table, number - 1, down).along(position).clone()),
    }
}

pub fn in_vector(a: &Arguments) -> Outcome<Value> {
    let table = a.block(1)?;
    let (height, width) = table.shape();
    let position = nearest(a, &line_of(&table, 0, height >= width), Ordering::Greater)?;
    let results = if a.has(2) { a.block(2)? } else { line_of(&table, height.min(width) - 1, height >= width) };
    Ok(results.along(position).clone())
}

pub fn position(a: &Arguments) -> Outcome<f64> {
    a.checked(0)?;
    let line = a.block(1)?;
    if line.area.height() > 1 && line.area.width() > 1 {
        return Err(CellError::NA);
    }
    let position = match a.whole_or(2, 1)?.cmp(&0) {
        Ordering::Equal => exact(a, &line),
        past => nearest(a, &line, past),
    };
    Ok(position? as f64 + 1.0)
}

pub fn index<'e>(a: &Arguments<'_, 'e>) -> Outcome<Operand<'e>> {
    let block = a.block(0)?;
    let (height, width) = block.shape();
    let (row, column) = if height == 1 && !a.has(2) { (0, a.whole(1)?) } else { (a.whole(1)?, a.whole(2)?) };
    let span = |number: i32, size: usize| match usize::try_from(number) {
        Err(_) => Err(CellError::VALUE),
        Ok(0) => Ok((0, size)),
        Ok(number) if number > size => Err(CellError::REF),
        Ok(number) => Ok((number - 1, 1)),
    };
    let (rows, columns) = (span(row, height)?, span(column, width)?);
    Ok(Operand::Block(block.part(Cell::new(rows.0, columns.0), (rows.1, columns.1))))
}

/// The numbers of a reference's rows or columns.
pub fn places<'e>(a: &Arguments<'_, 'e>, down: bool) -> Outcome<Operand<'e>> {
    let area = if a.has(0) { a.block(0)?.area } else { a.here.into() };
    let (first, shape) =
        if down { (area.first.row, (area.height(), 1)) } else { (area.first.column, (1, area.width())) };
    let number = |row: usize, column: usize| Value::from((first + row + column) as f64 + 1.0);
    if shape == (1, 1) {
        return Ok(number(0, 0).into());
    }
    a.evaluator.spend(shape.0 * shape.1);
    Ok(Operand::Block(a.evaluator.array(shape, number)?.into()))
}
