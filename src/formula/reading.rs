//! Formulas that read the numbers and dates which a column stores as text, in a way that no locale changes.

use super::{Expr, Function::*};
use crate::sheet::{
    Column, Kind,
    spelling::{CURRENCY_SIGNS, DatePattern},
};

/// Wider than any part of a date, so that spreading the parts out puts each in a slot of its own.
const SLOT: i32 = 20;

/// The numbers or dates in some cells of a column: `cells` itself where none is stored as text. Anything that spells
/// no number gives text or an error, never zero. It works on arrays too.
pub fn number_in(cells: Expr, column: &Column) -> Expr {
    let Some(first) = column.spelled_numbers().next() else { return cells };
    let pattern = column.spelling().date_order().and_then(|order| DatePattern::of(first, order));
    let read = match pattern {
        Some(pattern) if column.kind == Kind::Date => date_in(&cells, pattern, column),
        _ => amount_in(&cells, column),
    };
    let text = If.of([Trim.of([cells.clone()]).equals(Expr::text("")), Expr::text(""), read]);
    If.of([IsNumber.of([cells.clone()]), cells, text])
}

fn replaced(text: Expr, (old, new): (char, &str)) -> Expr {
    Substitute.of([text, Expr::text(&old.to_string()), Expr::text(new)])
}

fn amount_in(cells: &Expr, column: &Column) -> Expr {
    let dropped = CURRENCY_SIGNS.into_iter().chain(['\u{a0}', '\u{202f}', '\'', ')']).map(|sign| (sign, ""));
    let changes = dropped.chain([('(', "-"), ('−', "-")]);
    let needed = changes.filter(|(sign, _)| column.spelled_numbers().any(|text| text.contains(*sign)));
    let (decimal, grouping) = column.spelling().decimal_mark().marks();
    NumberValue.of([
        needed.fold(cells.clone(), replaced),
        Expr::text(&decimal.to_string()),
        Expr::text(&grouping.to_string()),
    ])
}

fn date_in(cells: &Expr, pattern: DatePattern, column: &Column) -> Expr {
    let mid = |text: &Expr, start: i32, length: i32| Mid.of([text.clone(), start.into(), length.into()]);
    let is_padded = |text: &str| {
        text.len() >= 10 && text.bytes().skip(4).step_by(3).take(2).all(|byte| !byte.is_ascii_alphanumeric())
    };
    if pattern.places == [0, 1, 2] && column.spelled_numbers().all(|text| is_padded(text.trim())) {
        let text = Trim.of([cells.clone()]);
        return Date.of([mid(&text, 1, 4), mid(&text, 6, 2), mid(&text, 9, 2)].map(|part| Value.of([part])));
    }
    let separators =
        ['-', '/', '.', ','].into_iter().filter(|sign| column.spelled_numbers().any(|text| text.contains(*sign)));
    let words = Trim.of([separators.map(|sign| (sign, " ")).fold(cells.clone(), replaced)]);
    let spread = Substitute.of([words, Expr::text(" "), Rept.of([Expr::text(" "), SLOT.into()])]);
    let [year, month, day] = pattern.places.map(|place| Trim.of([mid(&spread, place as i32 * SLOT + 1, SLOT)]));
    let month = if pattern.named_month {
        (Search.of([Left.of([month, 3.into()]), Expr::text("JanFebMarAprMayJunJulAugSepOctNovDec")]) + Expr::from(2))
            / Expr::from(3)
    } else {
        Value.of([month])
    };
    // Two digits count from 1930, as Excel reads them.
    let year = Value.of([year]);
    let year = if pattern.short_year { Mod.of([year - Expr::from(30), 100.into()]) + Expr::from(1930) } else { year };
    Date.of([year, month, Value.of([day])])
}
