//! Tells a block's header from the titles above it and the records below.

use std::ops::Range;

use itertools::Itertools;

use super::view::{SAMPLE, View};
use crate::sheet::{Kind, fold};

/// Titles and labelled values that may stand above a header.
const MOST_PREAMBLE: usize = 8;

pub struct Header {
    /// Where there is no header, empty and at the first record.
    pub lines: Range<usize>,
    /// It labels numbers or dates, so it cannot be a record.
    pub certain: bool,
}

pub fn find(view: &View) -> Header {
    let lines = view.lines.clone().filter(|&line| !view.is_blank(line)).take(MOST_PREAMBLE + SAMPLE).collect_vec();
    let widths = lines.iter().map(|&line| view.filled(line).count()).collect_vec();
    let usual = widths.iter().copied().sorted().nth(widths.len() * 3 / 4).unwrap_or(0);
    let none_before = |line: usize| Header { lines: line..line, certain: false };
    let is_title = |line: &usize| usual > 1 && view.lone_text(*line).is_some();
    let Some(top) = lines.iter().position(|line| !is_title(line)) else { return none_before(view.lines.start) };
    let kinds =
        view.field_kinds(lines[(lines.len() / 3).max(top + 1).min(MOST_PREAMBLE).min(lines.len())..].iter().copied());

    let mut widest_above = 0;
    for index in top..lines.len().saturating_sub(1).min(MOST_PREAMBLE) {
        let (line, width) = (lines[index], widths[index]);
        if width > widest_above && labels_types(view, line, &kinds) {
            let lower = lines[index + 1];
            let in_two = index + 2 < lines.len() && is_lower_header(view, line, lower, &kinds);
            // In one column, the last of several texts is the header and the others are titles.
            if !(in_two && (view.fields.len() == 1 || labels_types(view, lines[index + 2], &kinds))) {
                return Header { lines: line..if in_two { lower + 1 } else { line + 1 }, certain: true };
            }
        } else if width * 3 > usual * 2 {
            break;
        } else {
            widest_above = widest_above.max(width);
        }
    }
    header_of_text(view, &lines[top..], &widths[top..]).unwrap_or_else(|| none_before(lines[top]))
}

/// Whether a line has labels, and no data, over the fields that hold numbers, dates or booleans.
pub fn labels_types(view: &View, line: usize, kinds: &[Kind]) -> bool {
    let over_typed = view.kinds(line).zip(kinds).filter(|(kind, below)| below.is_typed() && *kind != Kind::Empty);
    let (labels, data) = over_typed.fold((0, 0), |(labels, data), (kind, below)| match kind {
        Kind::Text => (labels + 1, data),
        Kind::Date if *below == Kind::Number => (labels + 1, data),
        _ => (labels, data + 1),
    });
    let is_placeholder = |text: &str| matches!(&*fold(text), "-" | "--" | "?" | "na" | "n/a" | "nan" | "null" | "tbd");
    let placeholders =
        view.filled(line).filter_map(|(_, value)| value.as_text()).filter(|text| is_placeholder(text)).count();
    (labels > placeholders && labels > 2 * data) || (data > 1 && counts_periods(view, line, kinds))
}

/// Whether a line's numbers count off years, or 1, 2, 3, as the lines under it do not.
fn counts_periods(view: &View, line: usize, kinds: &[Kind]) -> bool {
    let is_count = |line| {
        let typed = view.fields.clone().zip(kinds).filter(|(_, kind)| kind.is_typed());
        let numbers =
            typed.filter_map(|(field, _)| view.value(line, field).to_string().parse::<i32>().ok()).collect_vec();
        let step = numbers.iter().tuple_windows().map(|(a, b)| i64::from(*b) - i64::from(*a)).all_equal_value();
        let years = numbers.iter().all(|number| (1900..=2100).contains(number));
        let all_numbers = view.kinds(line).filter(|kind| kind.is_typed()).count() == numbers.len();
        all_numbers
            && step.is_ok_and(|step| if years { step != 0 && step.abs() <= 10 } else { step == 1 && numbers.len() > 3 })
    };
    is_count(line) && !is_count(line + 1)
}

/// A second header line fills in or subdivides the first. A first record that says "absent" for a number does neither.
fn is_lower_header(view: &View, upper: usize, lower: usize, kinds: &[Kind]) -> bool {
    let has_gaps =
        |line| view.fields.clone().zip(kinds).any(|(f, kind)| *kind != Kind::Empty && view.value(line, f).is_blank());
    let repeats = || view.filled(upper).tuple_windows().any(|(one, next)| one.1 == next.1);
    let several =
        || view.kinds(lower).zip(kinds).filter(|(kind, below)| *kind == Kind::Text && below.is_typed()).count() > 1;
    let fills_in = view.filled(lower).any(|(field, _)| view.value(upper, field).is_blank());
    let all_labels = view.kinds(lower).all(|kind| !kind.is_typed()) || counts_periods(view, lower, kinds);
    let is_subdivision = fills_in || repeats() || (has_gaps(lower) && several());
    lower == upper + 1 && labels_types(view, lower, kinds) && all_labels && (view.fields.len() == 1 || is_subdivision)
}

/// Over text, the first line of labels is a header unless it looks like the lines under it.
fn header_of_text(view: &View, lines: &[usize], widths: &[usize]) -> Option<Header> {
    let widest = widths.iter().copied().max()?;
    let has_groups = widths.len() > 3 && widths[0] * 3 <= widest * 2 && widths[1] == widest;
    let (&line, below) = lines[usize::from(has_groups)..].split_first().filter(|(_, below)| !below.is_empty())?;
    let has_digit = |text: &str| text.bytes().any(|byte| byte.is_ascii_digit());
    let mut like_data = 0;
    for (field, value) in view.filled(line) {
        let text = value.as_text().filter(|_| view.kind(line, field) == Kind::Text)?;
        let mut others = below.iter().filter_map(|&other| view.value(other, field).as_text());
        let recurs = others.clone().any(|other| fold(other) == fold(text));
        like_data += usize::from(recurs || (has_digit(text) && others.all(has_digit)));
    }
    (like_data * 3 < view.filled(line).count()).then(|| Header { lines: lines[0]..line + 1, certain: false })
}
