//! Cuts a grid into blocks along its blank columns and rows, except where a table carries on past them.

use std::ops::Range;

use itertools::Itertools;

use super::{
    header,
    view::{SAMPLE, View},
};
use crate::sheet::{Area, Cell, Direction, Grid, Kind, is_total_label, kind::Tally};

/// Cuts within cuts. Real sheets need three or four, and the bound keeps the work linear.
const DEEPEST: usize = 6;

/// The blocks of more than one cell, from the top left.
pub fn blocks(grid: &Grid) -> Vec<Area> {
    let mut found = Vec::new();
    if grid.height() > 0 && grid.width() > 0 {
        cut(grid, area(0..grid.height(), 0..grid.width()), DEEPEST, &mut found);
    }
    found.retain(|block| block.first != block.last);
    found.sort();
    found
}

fn area(rows: Range<usize>, columns: Range<usize>) -> Area {
    Area::new(Cell::new(rows.start, columns.start), Cell::new(rows.end - 1, columns.end - 1))
}

fn cut(grid: &Grid, region: Area, depth: usize, found: &mut Vec<Area>) {
    for strip in strips(grid, region) {
        for part in stacked(grid, strip) {
            if part == region || depth == 0 { found.push(part) } else { cut(grid, part, depth - 1, found) }
        }
    }
}

/// The runs of filled lines of a view.
fn runs(view: &View) -> Vec<Range<usize>> {
    let filled = view.lines.clone().filter(|&line| !view.is_blank(line)).map(|line| line..line + 1);
    filled
        .coalesce(|run, next| if run.end == next.start { Ok(run.start..next.end) } else { Err((run, next)) })
        .collect()
}

/// The parts of a region that lie side by side.
fn strips(grid: &Grid, region: Area) -> Vec<Area> {
    let columns = View::new(grid, region, Direction::Across);
    let parts = runs(&columns).into_iter().map(|run| area(columns.fields.clone(), run));
    let join = |left: Area, right: Area| {
        if is_spacer_between(grid, left, right) { Ok(Area::new(left.first, right.last)) } else { Err((left, right)) }
    };
    parts.coalesce(join).collect()
}

/// A blank column is a spacer where the same rows go on after it, without labels of their own.
fn is_spacer_between(grid: &Grid, left: Area, right: Area) -> bool {
    let [one, other] = [left, right].map(|part| View::new(grid, part, Direction::Down));
    let last = |view: &View| {
        view.lines
            .clone()
            .rfind(|&row| !view.is_blank(row) && (view.fields.len() == 1 || view.lone_text(row).is_none()))
    };
    let filled = other.lines.clone().filter(|&row| !other.is_blank(row));
    let (shared, all) =
        filled.clone().fold((0, 0), |(shared, all), row| (shared + usize::from(!one.is_blank(row)), all + 1));
    let has_own_labels = right.width() > 1 && other.field_kinds(filled.skip(1))[0] == Kind::Text;
    let ends_together = last(&one).zip(last(&other)).is_some_and(|(one, other)| one.abs_diff(other) <= all / 10);
    right.first.column - left.last.column <= 3 && ends_together && all > 1 && shared * 10 >= all * 8 && !has_own_labels
}

/// The parts of a strip that lie one above the other.
fn stacked(grid: &Grid, strip: Area) -> Vec<Area> {
    let view = View::new(grid, strip, Direction::Down);
    let mut parts = Vec::new();
    let mut open: Option<Stack> = None;
    // Lone texts join a table as section labels only if it carries on under them.
    let mut captions = Vec::new();
    for band in runs(&view) {
        let is_caption = strip.width() > 1 && band.len() <= 3 && band.clone().all(|row| view.lone_text(row).is_some());
        match &mut open {
            Some(stack) if stack.width() > 1 && is_caption => captions.push(band),
            Some(stack) if stack.carries_on(grid, &view, &band) => {
                captions.clear();
                stack.add(&view, band);
            }
            _ => {
                parts.extend(open.replace(Stack::new(&view, band)).map(|stack| stack.rows));
                parts.append(&mut captions);
            }
        }
    }
    parts.extend(open.map(|stack| stack.rows).into_iter().chain(captions));
    parts.into_iter().map(|rows| area(rows, view.fields.clone())).collect()
}

/// Bands of rows that form one table so far, and what their columns hold.
struct Stack {
    rows: Range<usize>,
    seen: usize,
    tallies: Vec<Tally>,
}

impl Stack {
    fn new(view: &View, band: Range<usize>) -> Self {
        let mut stack = Self { rows: band.clone(), seen: 0, tallies: vec![Tally::default(); view.fields.len()] };
        stack.add(view, band);
        stack
    }

    fn add(&mut self, view: &View, band: Range<usize>) {
        self.rows.end = band.end;
        for row in band.take(SAMPLE.saturating_sub(self.seen)) {
            self.tallies.iter_mut().zip(view.kinds(row)).for_each(|(tally, kind)| tally.add(kind));
            self.seen += 1;
        }
    }

    fn width(&self) -> usize {
        self.tallies.iter().filter(|tally| tally.filled() > 0).count()
    }

    fn carries_on(&self, grid: &Grid, view: &View, band: &Range<usize>) -> bool {
        let kinds = self.tallies.iter().map(Tally::commonest).collect_vec();
        let below = Stack::new(view, band.clone());
        let gap = band.start - self.rows.end;
        let repeats_header = self.rows.clone().take(3).any(|row| view.same_text(row, band.start));
        let own_header =
            || header::find(&View::new(grid, area(band.clone(), view.fields.clone()), Direction::Down)).certain;
        let is_total =
            view.filled(band.start).next().and_then(|(_, value)| value.as_text()).is_some_and(is_total_label);
        let (mut shared, mut clashing) = (0, 0);
        for (above, below) in kinds.iter().zip(below.tallies.iter().map(Tally::commonest)) {
            shared += usize::from(*above != Kind::Empty && below != Kind::Empty);
            clashing +=
                usize::from(above.is_typed() != below.is_typed() && *above != Kind::Empty && below != Kind::Empty);
        }
        let fits_inside = shared * 3 >= below.width() * 2;
        if view.fields.len() == 1 {
            return band.len() < 3 || !own_header() || self.seen == 1;
        }
        if self.seen <= 2 && !kinds.iter().any(|kind| kind.is_typed()) {
            // Only a header so far, or a title.
            return fits_inside && gap <= 2 && !own_header();
        }
        let is_new_header = below.width() > 1 && header::labels_types(view, band.start, &kinds);
        let alike = clashing * 3 < shared && (shared * 2 > self.width() || (gap == 1 && band.len() == 1));
        let is_new_list = gap > 2 && !kinds.iter().any(|kind| kind.is_typed()) && band.len() > 2;
        let starts_afresh = repeats_header || is_new_header || is_new_list || own_header();
        fits_inside && !starts_afresh && (alike || (is_total && gap <= 2))
    }
}
