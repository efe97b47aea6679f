//! Finds a value in a long row or column without reading all of it.

use std::{
    cell::RefCell,
    hash::{BuildHasher, Hash, Hasher},
    ops::Range,
    rc::Rc,
};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHasher};
use smallvec::SmallVec;

use super::{Evaluator, cache::SMALL_BLOCK, operand::Block, scalar::fold_char, significant, text_to_number};
use crate::sheet::{Calendar, Cell, Value};

/// Where each value occurs along a row or a column.
#[derive(Debug, Default)]
pub(super) struct Index {
    length: usize,
    positions: FxHashMap<u64, SmallVec<[u32; 2]>>,
}

impl Index {
    fn candidates(&self, likeness: u64, span: &Range<usize>) -> &[u32] {
        let positions = self.positions.get(&likeness).map_or(&[][..], SmallVec::as_slice);
        let before = |end: usize| positions.partition_point(|&position| (position as usize) < end);
        &positions[before(span.start)..before(span.end)]
    }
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
        let index = self.index(line, span.end);
        let index = index.borrow();
        let candidates = index.candidates(likeness(sought, self.calendar()), &span);
        candidates.iter().map(|&position| position as usize).find(|&position| accept(position))
    }

    /// Of several values, each sought in its own line, the one with the fewest places to visit.
    pub(super) fn rarest<'a, 'e>(
        &self,
        searches: impl Iterator<Item = (&'a Block<'e>, Value)>,
        span: &Range<usize>,
    ) -> Option<(&'a Block<'e>, Value)> {
        searches.min_by_key(|(line, sought)| {
            self.index(line, span.end).borrow().candidates(likeness(sought, self.calendar()), span).len()
        })
    }

    /// An index of at least the first `length` cells. It grows with a range such as `A$2:A9`.
    fn index(&self, line: &Block, length: usize) -> Rc<RefCell<Index>> {
        let runs_down = line.area.width() == 1;
        let (key, caches) = ((line.source_id(), line.area.first, runs_down), &self.caches);
        let shared = caches.indexes.get(&key, &caches.changes).unwrap_or_default();
        if shared.borrow().length < length {
            let mut index = shared.borrow_mut();
            self.spend(length - index.length);
            for position in index.length..length {
                let likeness = likeness(line.along(position), self.calendar());
                index.positions.entry(likeness).or_default().push(position as u32);
            }
            index.length = length;
            let covered = line.part(Cell::default(), if runs_down { (length, 1) } else { (1, length) });
            caches.indexes.put(key, shared.clone(), length, [&covered], &caches.changes);
        }
        shared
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
