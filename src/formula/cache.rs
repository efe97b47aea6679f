//! What an evaluator remembers about large blocks, so that filling a formula down a long column takes linear time.

use std::{
    cell::{Cell as Counter, RefCell},
    hash::Hash,
    rc::Rc,
    sync::Arc,
};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{
    Operator,
    evaluator::Operation,
    index::Index,
    operand::{Array, Block, Operand},
    tally::Tally,
};
use crate::sheet::{Area, Cell, CellError, Value};

/// A block of at most this many cells is cheaper to read again than to remember.
pub(super) const SMALL_BLOCK: u64 = 32;
/// How many values one store may hold before it starts afresh.
const CAPACITY: usize = 4_000_000;
/// What an entry costs besides its content, in values.
const ENTRY_WEIGHT: usize = 12;

/// One input of a remembered result.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Input {
    Empty,
    Bool(bool),
    Number(u64),
    Text(Arc<str>),
    Error(CellError),
    Block(u64, Area),
    Operator(Operator),
}

pub(super) type Inputs = Vec<Input>;

impl From<&Value> for Input {
    fn from(value: &Value) -> Self {
        match value {
            Value::Empty => Self::Empty,
            Value::Bool(truth) => Self::Bool(*truth),
            Value::Number(number) => Self::Number(number.to_bits()),
            Value::Text(text) => Self::Text(text.clone()),
            Value::Error(error) => Self::Error(*error),
        }
    }
}

impl From<&Block<'_>> for Input {
    fn from(block: &Block) -> Self {
        Self::Block(block.source_id(), block.area)
    }
}

/// A result that outlives the blocks that it came from.
#[derive(Clone, Debug)]
pub(super) enum Kept {
    Value(Value),
    Array(Rc<Array>),
}

impl From<Kept> for Operand<'_> {
    fn from(kept: Kept) -> Self {
        match kept {
            Kept::Value(value) => Self::Value(value),
            Kept::Array(array) => Self::Block(array.into()),
        }
    }
}

#[derive(Debug)]
struct Entry<V> {
    value: V,
    weight: usize,
    /// The areas of the formula's own sheet that it was made from.
    reads: SmallVec<[Area; 1]>,
    /// How many of the sheet's changes it has been checked against.
    checked: usize,
}

/// Results that stay until a cell that they read changes.
#[derive(Debug)]
pub(super) struct Store<K, V> {
    entries: RefCell<FxHashMap<K, Entry<V>>>,
    weight: Counter<usize>,
}

impl<K, V> Default for Store<K, V> {
    fn default() -> Self {
        Self { entries: RefCell::default(), weight: Counter::default() }
    }
}

impl<K: Hash + Eq, V: Clone> Store<K, V> {
    pub fn get(&self, key: &K, changes: &[Cell]) -> Option<V> {
        let mut entries = self.entries.borrow_mut();
        let entry = entries.get_mut(key)?;
        if changes[entry.checked..].iter().rev().any(|cell| entry.reads.iter().any(|area| area.contains(*cell))) {
            return None;
        }
        entry.checked = changes.len();
        Some(entry.value.clone())
    }

    pub fn put<'b>(
        &self,
        key: K,
        value: V,
        weight: usize,
        reads: impl IntoIterator<Item = &'b Block<'b>>,
        changes: &[Cell],
    ) {
        let mut entries = self.entries.borrow_mut();
        if self.weight.get() > CAPACITY {
            entries.clear();
            self.weight.set(0);
        }
        let reads = reads.into_iter().filter(|block| block.source_id() == 0).map(|block| block.area).collect();
        let weight = weight + ENTRY_WEIGHT;
        let replaced = entries.insert(key, Entry { value, weight, reads, checked: changes.len() });
        self.weight.set(self.weight.get() + weight - replaced.map_or(0, |entry| entry.weight));
    }
}

#[derive(Debug, Default)]
pub(super) struct Caches {
    /// Every cell of the formula's own sheet whose value was changed, in order.
    pub changes: Vec<Cell>,
    pub results: Store<(Operation, Inputs), Kept>,
    /// With the number of rows tallied, from which a growing range such as `B$2:B9` resumes.
    pub tallies: Store<Inputs, (usize, Tally)>,
    pub sorted: Store<Input, Rc<[f64]>>,
    /// By source, first cell and whether the line runs down.
    pub indexes: Store<(u64, Cell, bool), Rc<RefCell<Index>>>,
}
