//! Writes a chosen value as its column would.

use itertools::Itertools;

use super::data::Style;
use super::{Candidate, opinion::Pick};
use crate::formula::format_number;
use crate::sheet::{Cell, Column, Grid, Kind, NumberFormat, Table, Value, spelling::DatePattern};
use crate::sorting::Ordered;

/// How many of a column's cells show the way that it spells dates.
const EXAMPLES: usize = 12;

pub fn candidate(grid: &Grid, tables: &[Table], cell: Cell, pick: &Pick) -> Candidate {
    let Pick { belief, formula, reason, .. } = pick.clone();
    let table = tables.iter().find(|table| table.area.contains(cell));
    let column = table.and_then(|table| Some(&table.columns[table.column_of(cell)?]));
    let usual = column.map(|column| NumberFormat { date: column.kind == Kind::Date, ..column.format });
    let own = Some(grid.number_format(cell)).filter(|&format| format != NumberFormat::default());
    let style = Style::of(&[], own.or(usual).unwrap_or_default(), grid.calendar());
    let typed = column.filter(|column| column.kind == Kind::Date && formula.is_none() && belief.interval.is_none());
    let spelled = typed.and_then(|column| spelled_date(grid, column, belief.choice.value.as_number()?));
    let value = spelled.map_or(belief.choice.value, Value::text);
    Candidate {
        display: style.display(&value),
        value,
        probability: belief.probability,
        interval: belief.interval,
        formula,
        reason,
    }
}

/// A day as text, where the column has only text dates and they share one spelling.
fn spelled_date(grid: &Grid, column: &Column, serial: f64) -> Option<String> {
    let filled = column.values().filter(|value| !value.is_blank()).take(EXAMPLES);
    let texts: Vec<&str> = filled.map(Value::as_text).collect::<Option<_>>()?;
    let pattern = DatePattern::of(texts.first()?, column.spelling().date_order()?)?;
    let code = |(month, day)| {
        let parts = [if pattern.short_year { "yy" } else { "yyyy" }, month, day];
        (0..3)
            .ordered_by_key(|&part| pattern.places[part])
            .map(|part| parts[part])
            .join(&format!("\\{}", pattern.separator))
    };
    let write = |serial: f64, code: &str| format_number(serial, code, grid.calendar());
    let fits = |code: &String| {
        texts.iter().all(|text| column.read(text).and_then(|it| write(it, code)).as_deref() == Some(text))
    };
    let mut codes = ["mm", "m", "mmm", "mmmm"].into_iter().cartesian_product(["dd", "d"]).map(code);
    write(serial, &codes.find(fits).filter(|_| serial.fract() == 0.0)?)
}
