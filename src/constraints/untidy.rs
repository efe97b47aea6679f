//! Rewrites a formula so that Excel gets it right over stray spaces and numbers that are stored as text.

use itertools::Itertools;

use super::{target::Target, templates::Lists};
use crate::formula::{Expr, Function, Function::*, Operator, Reference, number_in};
use crate::sheet::{Area, Column, Kind, Value, spelling::DecimalMark};

/// Marks a rewritten part. Its one argument is the part as it would be on a clean sheet.
const TIDIED: &str = "Tidied";

/// The formula that copes with the mess in the cells that this one reads, where there is any.
pub fn cope(lists: &Lists, target: &Target, expr: &Expr) -> Option<Expr> {
    let tidier = Tidier { lists, target };

    expr.references().find(|reference| tidier.find(reference, is_messy).is_some())?;
    Some(tidier.rewrite(expr)).filter(|coping| coping != expr)
}

/// The formula as it would be on a clean sheet, for people to read.
pub fn plain(expr: &Expr) -> Expr {
    match expr {
        Expr::Named { name: TIDIED, arguments, .. } if arguments.len() == 1 => arguments[0].clone(),
        _ => expr.map_children(plain),
    }
}

struct Tidier<'a> {
    lists: &'a Lists<'a>,
    target: &'a Target<'a>,
}

impl<'a> Tidier<'a> {
    /// A column with such a mess, among those that a reference reads as the formula is filled over the target.
    fn find(&self, reference: &Reference, test: impl Fn(&Column) -> bool) -> Option<&'a Column<'a>> {
        let (target, cells) = (self.target, self.lists.sheet(reference.sheet.as_deref())?);
        let read = |at| reference.area(target.cells.grid, target.lane.cell(at));
        let probed = read(target.probes[0])?;
        let table = cells.table_at(probed.last).or_else(|| cells.table_at(probed.first))?;
        let swept = Area::new(read(target.first()).unwrap_or(probed).first, read(target.last()).unwrap_or(probed).last);
        let lines = table.direction.lines(swept.first).1..=table.direction.lines(swept.last).1;
        let from = table.columns.partition_point(|column| column.line < *lines.start());
        table.columns[from..].iter().take_while(|column| lines.contains(&column.line)).find(|column| test(column))
    }

    fn column(&self, expr: &Expr, test: impl Fn(&Column) -> bool) -> Option<&'a Column<'a>> {
        if let Expr::Reference(reference) = expr { self.find(reference, test) } else { None }
    }

    fn is_spelled(&self, expr: &Expr) -> bool {
        self.column(expr, |column| column.mess().spelled_numbers).is_some()
    }

    fn is_awkward_key(&self, expr: &Expr) -> bool {
        self.column(expr, is_messy).is_some()
    }

    fn rewrite(&self, expr: &Expr) -> Expr {
        let tidied = |meaning: Expr| meaning.named(TIDIED, [expr.clone()]);
        match expr {
            Expr::Named { name, arguments, meaning } => self.rewrite(meaning).named(name, arguments.clone()),
            Expr::Binary(Operator::Join, ..) | Expr::Call(Left | Right | Mid | Find | Len | Substitute, _) => {
                expr.map_children(|part| self.text(part))
            }
            Expr::Binary(Operator::Equal | Operator::NotEqual, _, right)
                if matches!(**right, Expr::Literal(Value::Text(_))) =>
            {
                expr.map_children(|part| self.text(part))
            }
            Expr::Call(Trim | Upper | Lower | Proper | Search | IsError | Index | IfError, _) => {
                expr.map_children(|part| self.rewrite(part))
            }
            Expr::Call(Lookup, arguments) if arguments.len() == 3 && self.is_spelled(&arguments[1]) => {
                tidied(Lookup.of([self.number(&arguments[0]), self.numbers(&arguments[1]), arguments[2].clone()]))
            }
            Expr::Call(Match, arguments) => self.position(arguments).map_or_else(|| expr.clone(), tidied),
            Expr::Call(
                function @ (SumIf | SumIfs | CountIf | CountIfs | AverageIf | AverageIfs | MaxIfs | MinIfs),
                arguments,
            ) => self.conditional(*function, arguments).map_or_else(|| expr.clone(), tidied),
            Expr::Call(function, arguments) if arguments.iter().any(|part| is_range(part) && self.is_spelled(part)) => {
                self.aggregate(*function, arguments).map_or_else(|| expr.clone(), tidied)
            }
            _ => expr.map_children(|part| self.number(part)),
        }
    }

    fn text(&self, expr: &Expr) -> Expr {
        match self.column(expr, |column| column.mess().stray_spaces) {
            Some(_) => Trim.of([expr.clone()]).named(TIDIED, [expr.clone()]),
            None => self.rewrite(expr),
        }
    }

    fn number(&self, expr: &Expr) -> Expr {
        match self
            .column(expr, |column| column.mess().spelled_numbers || column.mess().stray_spaces)
            .filter(|column| column.kind.is_numeric() && !is_range(expr))
        {
            Some(column) => N.of([number_in(expr.clone(), column)]).named(TIDIED, [expr.clone()]),
            None => self.rewrite(expr),
        }
    }

    /// A range's numbers as an array. It avoids IF, which Excel 2019 does not spread over an array unasked.
    fn numbers(&self, range: &Expr) -> Expr {
        let Some(column) = self.column(range, |column| column.mess().spelled_numbers) else { return range.clone() };
        // NUMBERVALUE reads a date by the user's locale, if at all. The formula is left to fail, and one of single cells is found.
        if self.column(range, |column| column.kind == Kind::Date && column.mess().spelled_numbers).is_some() {
            return range.clone();
        }
        let local_mark = Mid.of([Expr::from(1) / 2, 2.into(), 1.into()]);
        let (text, decimal, grouping) = match column.spelling().decimal_mark() {
            DecimalMark::Comma => (range.clone(), ",", "."),
            DecimalMark::Point => (Substitute.of([range.clone(), local_mark, ".".into()]), ".", ","),
        };
        let read = |text: Expr| NumberValue.of([text, decimal.into(), grouping.into()]);
        match self.column(range, |column| column.mess().words) {
            // A word is repeated no times, and a zero stands in for it: not every spreadsheet reads empty text as one.
            Some(_) => {
                let counts = IsNumber.of([read(text.clone())]) * 1;
                read(Rept.of([text, counts.clone()]) & Rept.of(["0".into(), Expr::from(1) - counts]))
            }
            None => read(text),
        }
    }

    fn aggregate(&self, function: Function, arguments: &[Expr]) -> Option<Expr> {
        let sum = |array: Expr| SumProduct.of([array]);
        Some(match (function, arguments) {
            (Sum, [range]) => sum(self.numbers(range)),
            (Average, [range]) => sum(self.numbers(range)) / CountA.of([range.clone()]),
            (Count, [range]) => CountA.of([range.clone()]),
            (Min | Max | Product | Median | StDev, [range]) => sum(function.of([self.numbers(range)])),
            (SumProduct, ranges) => SumProduct.of(ranges.iter().map(|range| self.numbers(range))),
            (Rank, [cell, range, ascending @ ..]) => {
                let beats = if ascending.is_empty() { Operator::Greater } else { Operator::Less };
                sum(self.numbers(range).binary(beats, self.number(cell)) * 1) + 1
            }
            _ => return None,
        })
    }

    /// Compares as trimmed text, which also makes 7 and "7" alike.
    fn same_key(list: &Expr, key: &Expr) -> Expr {
        Trim.of([list.clone()]).equals(Trim.of([key.clone()]))
    }

    fn position(&self, arguments: &[Expr]) -> Option<Expr> {
        let [key, list, exact] = arguments else { return None };
        let whole = |array: Expr| Index.of([array, 0.into()]);
        let (key, list) = match (self.is_awkward_key(key), self.is_awkward_key(list)) {
            (false, false) => return None,
            _ if self.column(key, |column| column.mess().patterns).is_some() => {
                (true.into(), whole(Self::same_key(list, key)))
            }
            (true, false) if self.is_spelled(key) => (self.number(key), list.clone()),
            (true, false) => (Trim.of([key.clone()]), list.clone()),
            (_, true) => (Trim.of([key.clone()]), whole(Trim.of([list.clone()]))),
        };
        Some(Match.of([key, list, exact.clone()]))
    }

    fn conditional(&self, function: Function, arguments: &[Expr]) -> Option<Expr> {
        let (values, pairs) = match function {
            CountIf | CountIfs => (None, arguments),
            SumIf | AverageIf => arguments.split_last().map(|(values, pairs)| (Some(values), pairs))?,
            _ => arguments.split_first().map(|(values, pairs)| (Some(values), pairs))?,
        };
        let is_untidy =
            pairs.iter().any(|part| self.is_awkward_key(part)) || values.is_some_and(|values| self.is_spelled(values));
        if !is_untidy || !pairs.iter().all(|part| matches!(part, Expr::Reference(_))) {
            return None;
        }
        let chosen = pairs
            .iter()
            .tuples()
            .map(|(list, key)| Self::same_key(list, key))
            .fold(Expr::from(1), |all, test| all * test);
        let count = SumProduct.of([chosen.clone()]);
        let Some(values) = values.map(|values| self.numbers(values)) else { return Some(count) };
        let far = || (Expr::from(1) - chosen.clone()) * 1e99;
        Some(match function {
            MaxIfs => SumProduct.of([Max.of([values - far()])]),
            MinIfs => SumProduct.of([Min.of([values + far()])]),
            AverageIf | AverageIfs => SumProduct.of([chosen, values]) / count,
            _ => SumProduct.of([chosen, values]),
        })
    }
}

fn is_messy(column: &Column) -> bool {
    let mess = column.mess();
    mess.spelled_numbers || mess.stray_spaces || mess.patterns
}

fn is_range(expr: &Expr) -> bool {
    matches!(expr, Expr::Reference(reference) if reference.last.is_some())
}
