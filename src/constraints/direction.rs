//! Tells the way round that an author wrote a relation: Total = Price × Quantity, not Price = Total ÷ Quantity.

use itertools::Itertools;

use super::{digits, target::Target};
use crate::formula::{Expr, Operator};
use crate::sheet::{Area, Direction, is_total_label};

/// Words that head a result more often than an input.
const RESULT_WORDS: [&str; 16] = [
    "net",
    "profit",
    "balance",
    "difference",
    "diff",
    "variance",
    "change",
    "remaining",
    "margin",
    "closing",
    "ending",
    "due",
    "saldo",
    "result",
    "surplus",
    "growth",
];

/// Bits against this being the author's own formula for the target. Negative where the signs are for it.
pub fn awkwardness(target: &Target, kind: &str, expr: &Expr, is_exact: bool) -> f64 {
    let (cells, direction, probe) = (target.cells, target.direction(), target.probe());
    let moving = expr.references().filter(|reference| reference.sheet.is_none() && !reference.is_fixed()).collect_vec();
    let inputs = moving.iter().filter_map(|reference| reference.area(cells.grid, probe)).collect_vec();
    let (position, line) = direction.lines(probe);
    let is_later = |area: &Area| match direction.lines(area.last) {
        (at, other) if at == position => other > line,
        (at, _) => at > position,
    };
    let mut bits = if inputs.iter().any(is_later) { 4.0 } else { 0.0 };

    // Division leaves long fractions, and people do not type them.
    let scales = expr.walk().any(|part| matches!(part, Expr::Binary(Operator::Multiply | Operator::Divide, ..)));
    let is_long = |cell| cells.number(cell).is_some_and(|number| digits::decimals(number) >= 9);
    let at_probes = |test: &dyn Fn(_) -> bool| target.probes.iter().any(|&at| test(target.lane.cell(at)));
    let reads_long =
        |cell| moving.iter().filter_map(|input| input.area(cells.grid, cell)).any(|area| is_long(area.first));
    match (scales, at_probes(&is_long), at_probes(&reads_long)) {
        (true, false, true) => bits += 8.0,
        (true, true, false) => bits -= 4.0,
        // A quotient that always comes out even was multiplied, not divided.
        (true, false, false)
            if is_exact
                && matches!(expr, Expr::Binary(Operator::Divide, _, by) if matches!(&**by, Expr::Reference(by) if !by.is_fixed())) =>
        {
            bits += 5.0
        }
        _ => {}
    }

    // Parts are indented under their total.
    let indent = |cell| cells.label(cell, direction).map(|label| label.len() - label.trim_start().len());
    let indents = inputs.iter().map(|area| indent(area.first).cmp(&indent(probe))).collect_vec();
    if kind == "sum" && indents.iter().all(|order| order.is_gt()) {
        bits -= 5.0;
    }
    bits += if direction == Direction::Across { 0.5 } else { 0.0 };

    let label = cells.label(probe, direction).unwrap_or_default();
    let mut words = label.split(|symbol: char| !symbol.is_alphabetic()).take(12);
    let subtracts = expr.walk().any(|part| matches!(part, Expr::Binary(Operator::Subtract | Operator::Divide, ..)));
    if is_total_label(label) && kind != "equal" && !subtracts {
        bits -= 4.0;
    } else if words.any(|word| RESULT_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word))) && subtracts {
        bits -= 2.0;
    }
    bits
}
