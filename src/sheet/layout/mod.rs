//! How a sheet is laid out: which cells form a block, which way it runs, and what each of its lines is for.

mod blocks;
mod direction;
mod header;
mod totals;
mod view;

use std::ops::Range;

pub use blocks::blocks;
pub use direction::direction;
pub use totals::is_total_label;
use view::View;

use super::{Area, Direction, Grid, Kind};

/// What the lines of a block are for. Titles, notes and blank lines are in none of these.
pub struct Lines {
    pub headers: Range<usize>,
    pub records: Vec<usize>,
    pub totals: Vec<usize>,
}

pub fn lines(grid: &Grid, block: Area, direction: Direction) -> Lines {
    let view = View::new(grid, block, direction);
    let headers = header::find(&view).lines;
    let repeats_header = |line| !headers.is_empty() && view.same_text(line, headers.end - 1);
    let mut body: Vec<usize> =
        (headers.end..view.lines.end).filter(|&l| !view.is_blank(l) && !repeats_header(l)).collect();
    let kinds = view.field_kinds(body.iter().copied());
    while body.len() > 1 && body.last().is_some_and(|&line| is_note(&view, line, &body, &kinds)) {
        body.pop();
    }
    let (records, totals) = totals::separate(&view, &body, &kinds);
    Lines { headers, records, totals }
}

/// A lone text under the table that is not a record being typed: it stands apart, or is unlike the cells above it.
fn is_note(view: &View, line: usize, body: &[usize], kinds: &[Kind]) -> bool {
    let Some((field, text)) = view.lone_text(line) else { return false };
    if view.fields.len() > 1 && view.is_blank(line - 1) {
        return true;
    }
    let others = body.iter().filter(|&&other| view.fields.len() == 1 || view.lone_text(other).is_none());
    let above = others.take_while(|&&other| other < line).take(view::SAMPLE);
    let longest = above.filter_map(|&other| view.value(other, field).as_text()).map(str::len).max().unwrap_or(0);
    let is_sentence = text.split_whitespace().count() > 2 || text.contains([':', '*']);
    (is_sentence && text.len() > longest + longest / 2)
        || (view.fields.len() > 1 && kinds[field - view.fields.start].is_typed())
}
