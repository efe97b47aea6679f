//! A number in quotes is text, which no number equals and every number is below.

use super::{Fix, Site};
use crate::{
    formula::{Expr, Function, Operator, parse, text_to_number, texts_equal},
    sheet::{Calendar, Grid, SECONDS_A_DAY, Value},
    simplify::typing::{Gives, gives},
};

pub fn fix(test: &Expr, site: &Site) -> Fix {
    if let Expr::Literal(Value::Text(text)) = test {
        let inside =
            parse(text, &Grid::default(), site.anchor).ok().filter(|inside| gives(inside) == Gives::Logical)?;
        return Some((
            inside,
            "the whole formula is in quotes, so it is only text and never colours a cell".to_owned(),
        ));
    }
    let has_digit = |text: &str| text.contains(|symbol: char| symbol.is_ascii_digit());
    test.walk().find(|part| matches!(part, Expr::Literal(Value::Text(text)) if has_digit(text)))?;
    let mut first = None;
    let better = unquoted(test, site, &mut first);
    Some((better, format!("\"{}\" is in quotes, so the cells are compared with text and not with a number", first?)))
}

/// Records the first text that it takes out of its quotes.
fn unquoted(expr: &Expr, site: &Site, first: &mut Option<String>) -> Expr {
    let expr = expr.map_children(|part| unquoted(part, site, first));
    let Expr::Binary(operator, left, right) = &expr else { return expr };
    let mut number = |quoted: &Expr, other: &Expr| {
        let Expr::Literal(Value::Text(text)) = quoted else { return None };
        let number = constant(text).filter(|_| operator.is_comparison() && is_numeric(other, *operator, text, site))?;
        first.get_or_insert_with(|| text.to_string());
        Some(number)
    };
    let on_right = number(right, left).map(|number| Expr::clone(left).binary(*operator, number));
    on_right.or_else(|| Some(number(left, right)?.binary(*operator, Expr::clone(right)))).unwrap_or(expr)
}

/// What the text stands for, unless that depends on the language, as with `3/4/2024` and `1,500`.
fn constant(text: &str) -> Option<Expr> {
    let calendar = Calendar::default();
    let number = text_to_number(text, calendar)?;
    let text = text.trim().trim_start_matches('-');
    if text.contains(':') {
        let seconds = (number * SECONDS_A_DAY).round() as i32;
        return (number < 1.0).then(|| Function::Time.of([seconds / 3600, seconds / 60 % 60, seconds % 60]));
    }
    if !text.contains(['/', '-']) && !text.contains(|symbol: char| symbol.is_alphabetic() && !"eE".contains(symbol)) {
        return (text.matches(',').count() != 1 || text.contains(['.', '$'])).then(|| number.into());
    }
    let date = calendar.date(number).filter(|_| text.split(['/', '-', ' ']).count() >= 3)?;
    let is_clear = date.day > 12
        || date.day == date.month
        || text.starts_with(&date.year.to_string())
        || text.contains(char::is_alphabetic);
    is_clear.then(|| Function::Date.of([date.year, date.month as i32, date.day as i32]))
}

/// Whether the other side gives numbers, rather than numbers that are kept as text.
fn is_numeric(other: &Expr, operator: Operator, quoted: &str, site: &Site) -> bool {
    let Expr::Reference(reference) = other else { return gives(other) == Gives::Number };
    let values = site.values(reference);
    let texts = values.clone().filter_map(Value::as_text);
    let spelled = texts.clone().filter(|text| text_to_number(text, Calendar::default()).is_some()).count();
    let is_equality = matches!(operator, Operator::Equal | Operator::NotEqual);
    values.filter(|value| value.as_number().is_some()).count() > spelled
        && !(is_equality && texts.clone().any(|text| texts_equal(text, quoted)))
}
