//! One pass over a block that serves SUM, COUNT, MIN and their kin, with or without criteria.

use std::rc::Rc;

use super::{
    Evaluator,
    cache::{Input, Inputs, SMALL_BLOCK},
    coerce::Outcome,
    criterion::Criterion,
    operand::Block,
};
use crate::sheet::{Cell, CellError, Value};

/// What some cells hold.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub cells: u64,
    /// Cells that are not empty.
    pub filled: u64,
    /// Cells that hold `""`.
    pub empty_texts: u64,
    pub numbers: u64,
    pub sum: f64,
    /// The least and the greatest number.
    pub extremes: Option<(f64, f64)>,
    /// The first one.
    pub error: Option<CellError>,
}

impl Tally {
    pub fn add(&mut self, value: &Value) {
        self.cells += 1;
        self.filled += u64::from(!matches!(value, Value::Empty));
        match *value {
            Value::Number(number) => {
                self.numbers += 1;
                self.sum += number;
                self.widen((number, number));
            }
            Value::Text(ref text) => self.empty_texts += u64::from(text.is_empty()),
            Value::Error(error) => self.error = self.error.or(Some(error)),
            _ => {}
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.cells += other.cells;
        self.filled += other.filled;
        self.empty_texts += other.empty_texts;
        self.numbers += other.numbers;
        self.sum += other.sum;
        self.error = self.error.or(other.error);
        other.extremes.into_iter().for_each(|extremes| self.widen(extremes));
    }

    fn widen(&mut self, (low, high): (f64, f64)) {
        self.extremes = Some(self.extremes.map_or((low, high), |(least, most)| (least.min(low), most.max(high))));
    }

    /// Sums and extremes pass an error on, where counts do not.
    pub fn checked(self) -> Outcome<Self> {
        self.error.map_or(Ok(self), Err)
    }
}

/// A block, and the test that its cells must pass.
pub(super) struct Condition<'a, 'e> {
    pub block: &'a Block<'e>,
    pub given: &'a Value,
    pub criterion: Criterion,
}

impl Evaluator<'_> {
    /// Tallies the cells whose counterparts pass all the conditions. The blocks have one shape.
    pub(super) fn tally(&self, target: &Block, conditions: &[Condition]) -> Tally {
        if target.size() <= SMALL_BLOCK {
            return self.resume(Tally::default(), 0, target, conditions);
        }
        let blocks = conditions.iter().map(|condition| condition.block).chain([target]);
        let tests = conditions.iter().map(|condition| condition.given.into());
        self.resumed(blocks, tests, |tally, start| self.resume(tally, start, target, conditions))
    }

    /// A tally over blocks of one shape. `add` continues one that was made of fewer rows, from the row that it is given.
    pub(super) fn resumed<'b>(
        &self,
        blocks: impl Iterator<Item = &'b Block<'b>> + Clone,
        tests: impl Iterator<Item = Input>,
        add: impl FnOnce(Tally, usize) -> Tally,
    ) -> Tally {
        let (height, width) = blocks.clone().next().map_or((1, 1), Block::shape);
        let tops = blocks.clone().map(|block| Input::from(&block.part(Cell::default(), (1, width))));
        let (key, caches): (Inputs, _) = (tops.chain(tests).collect(), &self.caches);
        let (done, tally) =
            caches.tallies.get(&key, &caches.changes).filter(|kept| kept.0 <= height).unwrap_or_default();
        if done == height {
            return tally;
        }
        let tally = add(tally, done);
        caches.tallies.put(key, (height, tally), 0, blocks, &caches.changes);
        tally
    }

    /// Adds the rows from `start` on.
    fn resume(&self, mut tally: Tally, start: usize, target: &Block, conditions: &[Condition]) -> Tally {
        let shapes = conditions.iter().map(|condition| condition.block.used_shape());
        let (height, width) = shapes.fold(target.used_shape(), |a, b| (a.0.max(b.0), a.1.max(b.1)));
        let rows = start..height.max(start);
        let mut visit = |row, column| {
            self.spend(1);
            if conditions.iter().all(|condition| condition.criterion.matches(condition.block.get(row, column))) {
                tally.add(target.get(row, column));
            }
            false
        };
        let is_long = target.area.width() == 1 && rows.len() as u64 > SMALL_BLOCK;
        let sought = conditions.iter().filter(|_| is_long).filter_map(|c| Some((c.block, c.criterion.sought()?)));
        match self.rarest(sought, &rows) {
            Some((line, value)) => _ = self.find(line, rows.clone(), &value, |row| visit(row, 0)),
            None => rows.clone().for_each(|row| (0..width).for_each(|column| _ = visit(row, column))),
        }
        if conditions.iter().all(|condition| condition.criterion.matches(&Value::Empty)) {
            let all = (target.area.height() - start) as u64 * target.area.width() as u64;
            tally.cells += all - rows.len() as u64 * width as u64;
        }
        tally
    }

    /// A block's numbers in ascending order.
    pub(super) fn sorted(&self, block: &Block) -> Rc<[f64]> {
        let (key, caches) = (block.into(), &self.caches);
        caches.sorted.get(&key, &caches.changes).unwrap_or_else(|| {
            let mut numbers: Vec<_> = self.read(block).filter_map(Value::as_number).collect();
            numbers.sort_unstable_by(f64::total_cmp);
            let numbers = Rc::<[f64]>::from(numbers);
            if block.size() > SMALL_BLOCK {
                caches.sorted.put(key, numbers.clone(), numbers.len(), [block], &caches.changes);
            }
            numbers
        })
    }
}
