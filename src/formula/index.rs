//! Finds a value in a long row or column without reading all of it.

use std::{
    hash::{BuildHasher, Hash, Hasher},
    ops::Range,
};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHasher};
use smallvec::SmallVec;

use super::{Evaluator, cache::SMALL_BLOCK, operand::Block, significant, text_to_number};
use crate::sheet::{Area, Calendar, Cell, Value, fold_char};

/// Where each value occurs along a row or a column.
#[derive(Debug, Default)]
pub(super) struct Index {
    length: usize,
    places: FxHashMap<u64, SmallVec<[u32; 2]>>,
}

impl Evaluator<'_> {
    /// Visits, in order, the positions in `span` of a row or a column that may hold the value, until one is accepted.
    pub(super) fn find(
        &self,
        line: &Block,
        mut span: Range<usize>,
        sought: &Value,
        mut accept: impl FnMut(usize) -> bool,
    ) -> Option<usize> {
        if span.len() as u64 <= SMALL_BLOCK {
            return span.find(|&position| accept(position));
        }
        self.with_candidates(line, &span, sought, |places, start| {
            places.iter().map(|&place| place as usize - start).find(|&position| accept(position))
        })
    }

    /// Of several values, each sought in its own line, the one with the fewest places to visit.
    pub(super) fn rarest<'a, 'e>(
        &self,
        searches: impl Iterator<Item = (&'a Block<'e>, Value)>,
        span: &Range<usize>,
    ) -> Option<(&'a Block<'e>, Value)> {
        searches.min_by_key(|(line, sought)| self.with_candidates(line, span, sought, |places, _| places.len()))
    }

    /// Gives `visit` the places that may hold the value, and the place where the line starts. Places count from the
    /// sheet's edge, so that one index serves every range of a column.
    fn with_candidates<T>(
        &self,
        line: &Block,
        span: &Range<usize>,
        sought: &Value,
        visit: impl FnOnce(&[u32], usize) -> T,
    ) -> T {
        let (Cell { row, column }, runs_down) = (line.area.first, line.area.width() == 1);
        let (start, edge) = if runs_down { (row, Cell::new(0, column)) } else { (column, Cell::new(row, 0)) };
        let end = start + span.end;
        let (key, caches) = ((line.source_id(), edge, runs_down), &self.caches);
        let shared = caches.indexes.get(&key, &caches.changes).unwrap_or_default();
        let mut index = shared.borrow_mut();
        if index.length < end {
            let last = if runs_down { Cell::new(end - 1, column) } else { Cell::new(row, end - 1) };
            let whole = Block { source: line.source.clone(), area: Area::new(edge, last) };
            self.spend(end - index.length);
            for place in index.length..end {
                index.places.entry(likeness(whole.along(place), self.calendar())).or_default().push(place as u32);
            }
            index.length = end;
            caches.indexes.put(key, shared.clone(), end, [&whole], &caches.changes);
        }
        let places = index.places.get(&likeness(sought, self.calendar())).map_or(&[][..], SmallVec::as_slice);
        let before = |end: usize| places.partition_point(|&place| (place as usize) < end);
        visit(&places[before(start + span.start)..before(end)], start)
    }
}

/// The same for any two values that `=`, a lookup or a criterion finds equal.
fn likeness(value: &Value, calendar: Calendar) -> u64 {
    let number = match value {
        Value::Number(number) => *number,
        Value::Bool(truth) => f64::from(*truth),
        Value::Text(text) if !text.is_empty() => match text_to_number(text, calendar) {
            Some(number) => number,
            None => {
                let mut hasher = FxHasher::default();
                text.chars().for_each(|symbol| fold_char(symbol).hash(&mut hasher));
                return hasher.finish();
            }
        },
        _ => 0.0,
    };
    // Whole numbers differ only in their high bits, which a multiplicative hash spreads badly.
    FxBuildHasher.hash_one((significant(number) + 0.0).to_be_bytes().as_slice())
}
