//! Tells whether a block's records are its rows or its columns.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::{
    header::{self, Header},
    view::{SAMPLE, View},
};
use crate::sheet::{Area, Direction, Grid, kind::Tally};

/// A block runs across when each row holds one kind of value and its columns do not, or when it is wide and only its
/// left edge names anything.
pub fn direction(grid: &Grid, block: Area) -> Direction {
    if block.width() < 3 || block.height() < 2 {
        return Direction::Down;
    }
    let down = Reading::new(grid, block, Direction::Down);
    let is_one_record = down.disorder == 1.0 && block.width() < 6;
    let is_mixed = down.disorder > 0.1 && !is_one_record;
    let is_nameless = block.width() >= 7.max(2 * block.height()) && !down.has_names();
    if !is_mixed && !is_nameless {
        return Direction::Down;
    }
    let across = Reading::new(grid, block, Direction::Across);
    let is_tidier = is_mixed && across.disorder < down.disorder / 4.0;
    let is_named_at_left = is_nameless
        && across.has_names()
        && (across.header.certain || down.starts_with_values())
        && across.disorder <= down.disorder;
    if is_tidier || is_named_at_left { Direction::Across } else { Direction::Down }
}

/// How well a block reads in one direction.
struct Reading<'a> {
    view: View<'a>,
    header: Header,
    /// The share of cells that are unlike the rest of their field. 1 where there is a single record.
    disorder: f64,
}

impl<'a> Reading<'a> {
    fn new(grid: &'a Grid, block: Area, direction: Direction) -> Self {
        let view = View::new(grid, block, direction);
        let header = header::find(&view);
        let body = (header.lines.end..view.lines.end).filter(|&line| view.lone_text(line).is_none());
        let body = body.take(SAMPLE).collect_vec();
        let tally = |field| body.iter().map(|&line| view.kind(line, field)).collect::<Tally>();
        let tallies = view.fields.clone().take(SAMPLE).map(tally);
        let (strays, filled) = tallies.fold((0, 0), |sum, tally| (sum.0 + tally.strays(), sum.1 + tally.filled()));
        let disorder = if body.len() < 2 { 1.0 } else { strays as f64 / filled.max(1) as f64 };
        Self { view, header, disorder }
    }

    /// Whether its header tells its fields apart.
    fn has_names(&self) -> bool {
        !self.header.lines.is_empty() && !self.starts_with_values()
    }

    /// Labels that keep recurring along the top line are a field's values, unless they stand under group names.
    fn starts_with_values(&self) -> bool {
        let Range { start, end } = self.header.lines;
        let line = start.max(end.saturating_sub(1));
        let labels = self.view.filled(line).take(4 * SAMPLE).map(|(_, value)| value.to_string()).collect_vec();
        let has_groups = self.view.filled(start).count() * 3 <= self.view.filled(line).count() * 2;
        !has_groups && labels.iter().unique_with_hasher(FxBuildHasher).count() * 3 <= labels.len() * 2
    }
}
