//! Tells totals and subtotals from records.

use super::view::View;
use crate::sheet::{Kind, fold};

const TOTAL_WORDS: [&str; 20] = [
    "total",
    "totals",
    "subtotal",
    "subtotals",
    "sum",
    "totaal",
    "totale",
    "totaux",
    "totalt",
    "gesamt",
    "summe",
    "zwischensumme",
    "suma",
    "soma",
    "итого",
    "всего",
    "合计",
    "总计",
    "小计",
    "合計",
];
/// Inside a table these may be ordinary labels, so they count only at its foot.
const SUMMARY_WORDS: [&str; 10] =
    ["average", "avg", "mean", "median", "min", "max", "minimum", "maximum", "count", "overall"];
const LONGEST_LABEL: usize = 48;

/// Whether a label starts or ends with a word for a total: "Grand Total", "Total North", "Subtotal:".
pub fn is_total_label(text: &str) -> bool {
    let mut words = text.split(|symbol: char| !symbol.is_alphanumeric()).filter(|word| !word.is_empty());
    text.len() <= LONGEST_LABEL
        && [words.next(), words.next_back()].into_iter().flatten().any(|word| is_one_of(word, &TOTAL_WORDS))
}

fn is_one_of(word: &str, words: &[&str]) -> bool {
    if word.is_ascii() {
        words.iter().any(|known| known.eq_ignore_ascii_case(word))
    } else {
        words.contains(&&*fold(word))
    }
}

/// The records and the totals among a block's filled lines.
pub fn separate(view: &View, body: &[usize], kinds: &[Kind]) -> (Vec<usize>, Vec<usize>) {
    let (mut records, mut totals) = (Vec::with_capacity(body.len()), Vec::new());
    let is_summary = |line: usize| {
        let label = label(view, line).map(|text| text.trim_matches([' ', ':', '.']));
        label.is_some_and(|text| is_total_label(text) || is_one_of(text, &SUMMARY_WORDS))
            && only_numbers_follow(view, line)
    };
    let foot = body.len() - body.iter().skip(2).rev().take_while(|&&line| is_summary(line)).count();
    let mut group_start = 0;
    for (index, &line) in body.iter().enumerate() {
        let group = &records[group_start..];
        let is_total = match label(view, line) {
            _ if index >= foot => true,
            Some(text) if is_total_label(text) => {
                let is_bare = !text.trim().contains(' ') || fold(text).contains("sub");
                (is_bare && only_numbers_follow(view, line)) || (!group.is_empty() && sums(view, line, group))
            }
            // An unlabelled total leaves the labels' fields empty.
            None if kinds.first().is_some_and(|kind| *kind != Kind::Number)
                && view.value(line, view.fields.start).is_blank() =>
            {
                let ends_group = body.get(index + 1).is_none_or(|&next| next > line + 1);
                ends_group && group.len() > 1 && sums(view, line, group)
            }
            _ => false,
        };
        if is_total {
            totals.push(line);
            group_start = records.len();
        } else {
            records.push(line);
        }
    }
    (records, totals)
}

/// A line's first cell, where it is text.
fn label<'a>(view: &View<'a>, line: usize) -> Option<&'a str> {
    view.filled(line).next()?.1.as_text()
}

fn only_numbers_follow(view: &View, line: usize) -> bool {
    let mut rest = view.filled(line).skip(1).map(|(field, _)| view.kind(line, field)).peekable();
    rest.peek().is_some() && rest.all(|kind| kind != Kind::Text)
}

/// Whether some number on the line is the sum of the last lines of the group.
fn sums(view: &View, line: usize, group: &[usize]) -> bool {
    let adds_up = |field, total: f64| {
        let numbers = group.iter().rev().filter_map(|&other| view.value(other, field).as_number());
        let sums = numbers.filter(|number| *number != 0.0).scan(0.0, |sum, number| {
            *sum += number;
            Some(*sum)
        });
        sums.skip(usize::from(group.len() > 1)).any(|sum| (sum - total).abs() <= total.abs() * 1e-9)
    };
    let mut numbers = view.filled(line).filter_map(|(field, value)| Some((field, value.as_number()?)));
    numbers.any(|(field, total)| total != 0.0 && adds_up(field, total))
}
