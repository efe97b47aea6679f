//! Text that is joined, split, trimmed, recased or measured.

use itertools::Itertools;

use crate::constraints::{
    cells::Class,
    digits,
    search::Search,
    target::{PROBES, Target},
};
use crate::formula::{Expr, Function};
use crate::sheet::{Value, fold, trim};

/// Longer text is prose, which no short formula makes.
const LONGEST: usize = 200;
const MOST_PARTS: usize = 12;
const SEPARATORS: [char; 12] = [' ', ',', '-', '/', '_', '@', '.', '|', ':', ';', '(', ')'];

type Texts = [String; PROBES];

/// A cell alongside, with its text trimmed and in lower case at the probes.
struct Source {
    expr: Expr,
    texts: Texts,
    cost: f64,
    is_text: bool,
}

fn texts(target: &Target, line: usize) -> Option<Texts> {
    let values = target.probes.map(|at| target.cells.value(target.at(at, line)));
    let is_usable = |value: &&Value| !value.is_blank() && value.as_text().is_none_or(|text| text.len() <= LONGEST);
    // Spreadsheet programs differ on the last digit of a long fraction, so none is made into text.
    let is_long =
        |value: &&Value| value.as_number().is_some_and(|number| digits::decimals(number) == digits::UNROUNDED);
    (values.iter().all(is_usable) && !values.iter().any(is_long))
        .then(|| values.map(|value| fold(&value.to_string()).into_owned()))
}

pub fn propose(search: &mut Search, target: &Target) {
    let is_text = |line| target.cells.value(target.at(target.probes[0], line)).as_text().is_some();
    let is_number = !is_text(target.line());
    if is_number && target.decimals > 0 {
        return;
    }
    let Some(wanted) = texts(target, target.line()) else { return };
    let has_digits = wanted[0].bytes().any(|byte| byte.is_ascii_digit());
    let lines = target.neighbours(16).filter(|&line| is_text(line) || (has_digits && !is_number));
    let source = |(rank, line): (usize, usize)| {
        let cost = 3.0 + (rank as f64 + 1.0).log2();
        Some(Source { expr: target.beside(line), texts: texts(target, line)?, cost, is_text: is_text(line) })
    };
    let sources = lines.take(10).enumerate().filter_map(source).collect_vec();
    search.spend(60 * sources.len());
    for source in &sources {
        if is_number && (0..PROBES).all(|probe| source.texts[probe].chars().count() as f64 == target.values[probe]) {
            search.offer(target, "length", Function::Len.of([source.expr.clone()]), source.cost + 3.0);
        }
        if (0..PROBES).all(|probe| source.texts[probe].contains(&wanted[probe])) && source.texts != wanted {
            for (expr, cost) in parts(source, &wanted[0]) {
                let expr = if is_number { Function::Value.of([expr]) } else { expr };
                offer(search, target, "split", expr, source.cost + cost);
            }
        }
        if source.is_text && !is_number {
            edits(search, target, source, &wanted);
        }
    }
    if target.class == Class::Text
        && let Some((expr, cost)) = join(target, &sources, &wanted)
    {
        offer(search, target, "join", expr, cost);
    }
}

/// Offers the formula in the letter case that the target has.
fn offer(search: &mut Search, target: &Target, kind: &'static str, expr: Expr, cost: f64) {
    let is_exact = |expr: &Expr| {
        let mut cells = target.probes.iter().map(|&at| target.lane.cell(at));
        cells.all(|cell| search.evaluator.value(expr, cell) == *target.cells.value(cell))
    };
    let recased = [Function::Upper, Function::Lower, Function::Proper]
        .into_iter()
        .map(|recase| (recase.of([expr.clone()]), cost + 2.0));
    if !search.evaluator.value(&expr, target.probe()).is_blank() {
        let (expr, cost) =
            [(expr.clone(), cost)].into_iter().chain(recased).find(|way| is_exact(&way.0)).unwrap_or((expr, cost));
        search.offer(target, kind, expr, cost);
    }
}

/// The whole of a cell, recased, trimmed, or with one character replaced.
fn edits(search: &mut Search, target: &Target, source: &Source, wanted: &Texts) {
    let (cell, from, to) = (source.expr.clone(), &source.texts[0], &wanted[0]);
    if source.texts == *wanted {
        let trimmed = Function::Trim.of([cell.clone()]);
        for recase in [Function::Upper, Function::Lower, Function::Proper] {
            search.offer(target, "recase", recase.of([cell.clone()]), source.cost + 2.0);
            search.offer(target, "recase", recase.of([trimmed.clone()]), source.cost + 3.0);
        }
        search.offer(target, "trim", trimmed, source.cost + 1.0);
    } else if let Some((old, new)) =
        from.chars().zip(to.chars()).find(|(old, new)| old != new && !old.is_alphanumeric())
    {
        for new in [String::new(), new.to_string()].into_iter().filter(|new| from.replace(old, new) == *to) {
            let expr = Function::Substitute.of([cell.clone(), Expr::text(&old.to_string()), Expr::text(&new)]);
            offer(search, target, "replace", expr, source.cost + 7.0);
        }
    }
}

/// The ways to cut this part out of a cell, by counting characters or by separators.
fn parts(source: &Source, part: &str) -> Vec<(Expr, f64)> {
    use Function::{Find, Left, Len, Mid, Rept, Right, Substitute, Trim};
    let (cell, text) = (|| source.expr.clone(), &source.texts[0]);
    let count = |text: &str| Expr::from(text.chars().count() as i32);
    let mut ways = Vec::new();
    ways.extend(text.starts_with(part).then(|| (Left.of([cell(), count(part)]), 3.0)));
    ways.extend(text.ends_with(part).then(|| (Right.of([cell(), count(part)]), 3.0)));
    for (start, _) in text.match_indices(part).filter(|found| found.0 > 0).take(2) {
        let from = Expr::from(text[..start].chars().count() as i32 + 1);
        ways.push((Mid.of([cell(), from.clone(), count(part)]), 6.0));
        ways.extend(text.ends_with(part).then(|| (Mid.of([cell(), from, Len.of([cell()])]), 5.0)));
    }
    for separator in SEPARATORS.into_iter().filter(|&separator| text.contains(separator)) {
        let mark = || Expr::text(&separator.to_string());
        let (fields, place) = (text.split(separator).map(str::trim).collect_vec(), || Find.of([mark(), cell()]));
        let padded = || Substitute.of([cell(), mark(), Rept.of([Expr::from(" "), 200.into()])]);
        if fields[0] == part {
            ways.push((Trim.of([Left.of([cell(), place() - 1])]).named("TextBefore", [cell(), mark()]), 3.5));
        }
        if text.split_once(separator).is_some_and(|(_, rest)| rest.trim() == part) {
            ways.push((
                Trim.of([Mid.of([cell(), place() + 1, Len.of([cell()])])]).named("TextAfter", [cell(), mark()]),
                3.5,
            ));
        }
        if fields.last() == Some(&part) {
            ways.push((Trim.of([Right.of([padded(), 200.into()])]).named("TextAfterLast", [cell(), mark()]), 4.5));
        }
        for index in fields.iter().positions(|field| *field == part).filter(|&index| index > 0).take(2) {
            let field = Trim.of([Mid.of([padded(), (200 * index as i32).into(), 200.into()])]);
            ways.push((field.named("TextPart", [cell(), mark(), (index as i32 + 1).into()]), 6.0));
        }
    }
    ways
}

/// Reads the target from left to right as cells, their initials, and the fixed text between them.
fn join(target: &Target, sources: &[Source], wanted: &Texts) -> Option<(Expr, f64)> {
    let original = trim(target.cells.value(target.probe()).as_text()?);
    let mut original = original.chars();
    let mut rest = wanted.each_ref().map(String::as_str);
    let (mut parts, mut fixed, mut cost, mut cells) = (Vec::new(), String::new(), 0.0, 0);
    while rest.iter().any(|rest| !rest.is_empty()) {
        let prefix = |source: &Source, most: usize| {
            let heads = source
                .texts
                .each_ref()
                .map(|text| text.char_indices().nth(most).map_or(text.as_str(), |(end, _)| &text[..end]).len());
            let is_telling = most == usize::MAX
                || (source.is_text && !(0..PROBES).map(|probe| &source.texts[probe][..heads[probe]]).all_equal());
            (is_telling && (0..PROBES).all(|probe| rest[probe].starts_with(&source.texts[probe][..heads[probe]])))
                .then_some(heads)
        };
        let mut ways = [usize::MAX, 3, 2, 1].into_iter().cartesian_product(sources);
        let lengths = match ways.find_map(|(most, source)| Some((most, source, prefix(source, most)?))) {
            Some((most, source, lengths)) => {
                parts.extend((!fixed.is_empty()).then(|| Expr::text(&std::mem::take(&mut fixed))));
                let cell = source.expr.clone();
                parts.push(if most == usize::MAX { cell } else { Function::Left.of([cell, (most as i32).into()]) });
                (cost, cells) = (cost + source.cost + if most == usize::MAX { 0.0 } else { 3.0 }, cells + 1);
                original.by_ref().take(rest[0][..lengths[0]].chars().count()).for_each(drop);
                lengths
            }
            None => {
                let symbol = rest.iter().map(|rest| rest.chars().next()).all_equal_value().ok()??;
                fixed.push(original.next()?);
                [symbol.len_utf8(); PROBES]
            }
        };
        rest = std::array::from_fn(|probe| &rest[probe][lengths[probe]..]);
    }
    parts.extend((!fixed.is_empty()).then(|| Expr::text(&fixed)));
    // Fixed text is no evidence: it is the same in every cell.
    let discount = if cells == 1 { target.bits / 2.0 } else { 0.0 };
    let cost = cost + 2.0 * (parts.len() - cells) as f64 + discount;
    (cells > 0 && (2..=MOST_PARTS).contains(&parts.len()))
        .then_some((parts.into_iter().reduce(|all, part| all & part)?, cost))
}
