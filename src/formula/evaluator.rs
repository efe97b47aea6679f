//! Works a formula out as Excel does.

use std::{cell::Cell as Counter, rc::Rc};

use smallvec::SmallVec;

use super::{
    Expr, Function, Operator, Reference,
    cache::{Caches, Input, Kept, SMALL_BLOCK},
    coerce::{Outcome, to_bool, to_number},
    functions::Arguments,
    operand::{Array, Block, Operand, Overlay, Source},
};
use crate::sheet::{Calendar, Cell, CellError, Grid, Value};

/// The most elements in an array: two whole columns. Past it the result is `#NUM!`.
const LARGEST_ARRAY: u64 = 1 << 21;
/// The bytes of text that count as one unit of work.
const TEXT_FOR_EACH_STEP: usize = 16;
/// A last addition or subtraction that leaves less than this share of its operands gives exactly zero.
const CANCELLATION: f64 = 8.0 * f64::EPSILON;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Operation {
    Negate,
    Binary(Operator),
    Call(Function),
}

/// Evaluates formulas over a grid. Keep one for many calls: it remembers what it found in large ranges.
#[derive(Debug)]
pub struct Evaluator<'g> {
    grid: &'g Grid,
    pub(super) today: Option<f64>,
    overlay: Overlay,
    pub(super) caches: Caches,
    work: Counter<u64>,
    limit: u64,
    /// The last number given to a sheet or an array.
    last_id: Counter<u64>,
}

impl<'g> Evaluator<'g> {
    /// An evaluator for which TODAY() is `#N/A`.
    pub fn new(grid: &'g Grid) -> Self {
        let last_id = Counter::new(grid.other_sheets().len() as u64);
        Self {
            grid,
            today: None,
            overlay: Overlay::default(),
            caches: Caches::default(),
            work: 0.into(),
            limit: u64::MAX,
            last_id,
        }
    }

    /// Sets the serial number that TODAY() gives.
    pub fn with_today(self, today: Option<f64>) -> Self {
        Self { today, ..self }
    }

    /// For formulas that users wrote: once [`Self::work`] passes this, every operation gives `#NUM!` at once.
    pub fn with_limit(self, limit: u64) -> Self {
        Self { limit, ..self }
    }

    /// What a cell would show with this formula in it. As in Excel, a reference to an empty cell gives 0.
    pub fn value(&self, formula: &Expr, at: Cell) -> Value {
        let value = match formula {
            Expr::Named { meaning, .. } => return self.value(meaning, at),
            Expr::Binary(operator @ (Operator::Add | Operator::Subtract), left, right) => {
                let (left, right) = (self.operand(left, at), self.operand(right, at));
                let noise = left.first().as_number().map_or(0.0, |number| number.abs() * CANCELLATION);
                match operator.apply(left.first(), right.first(), self.calendar()) {
                    Ok(Value::Number(number)) if number.abs() < noise => 0.into(),
                    outcome => outcome.unwrap_or_else(Value::Error),
                }
            }
            _ => self.operand(formula, at).first().clone(),
        };
        if value == Value::Empty { 0.into() } else { value }
    }

    /// Whether a conditional format with this formula colours the cell. An error colours nothing.
    pub fn holds(&self, formula: &Expr, at: Cell) -> bool {
        to_bool(&self.value(formula, at)).unwrap_or(false)
    }

    /// A cell's value, supposed or real.
    pub fn cell(&self, cell: Cell) -> &Value {
        self.overlay.values.get(&(cell + self.grid.origin())).unwrap_or_else(|| self.grid.value(cell))
    }

    /// Evaluates from now on as if the cell held this value. It may lie past the grid's last row or column.
    pub fn suppose(&mut self, cell: Cell, value: Value) {
        let cell = cell + self.grid.origin();
        self.overlay.bounds = Some(self.overlay.bounds.unwrap_or(cell.into()).hull(cell.into()));
        self.overlay.values.insert(cell, value);
        self.caches.changes.push(cell);
    }

    /// Gives a cell its real value again.
    pub fn forget(&mut self, cell: Cell) {
        let cell = cell + self.grid.origin();
        self.caches.changes.extend(self.overlay.values.remove(&cell).map(|_| cell));
    }

    /// Gives every cell its real value again.
    pub fn forget_all(&mut self) {
        self.caches.changes.extend(std::mem::take(&mut self.overlay).values.into_keys());
    }

    /// How many operations and cells of ranges it has been through so far, for callers that keep a budget.
    pub fn work(&self) -> u64 {
        self.work.get()
    }

    pub(super) fn spend(&self, work: usize) {
        self.work.set(self.work.get() + work as u64);
    }

    pub(super) fn calendar(&self) -> Calendar {
        self.grid.calendar()
    }

    /// A block's values, counted as work.
    pub(super) fn read<'b>(&self, block: &'b Block) -> impl Iterator<Item = &'b Value> {
        block.values().inspect(|_| self.spend(1))
    }

    pub(super) fn operand(&self, formula: &Expr, at: Cell) -> Operand<'_> {
        let here = at + self.grid.origin();
        match formula {
            Expr::Literal(value) => Operand::Value(value.clone()),
            Expr::Reference(reference) => self.block(reference, at),
            Expr::Named { meaning, .. } => self.operand(meaning, at),
            Expr::Negate(inner) => self.apply(Operation::Negate, &[self.operand(inner, at)], here),
            Expr::Binary(operator, left, right) => {
                self.apply(Operation::Binary(*operator), &[self.operand(left, at), self.operand(right, at)], here)
            }
            Expr::Call(function, arguments) => self.call(*function, arguments, at),
        }
    }

    /// Kept out of [`Self::operand`], whose stack frame a long chain of operators repeats.
    #[inline(never)]
    fn call(&self, function: Function, arguments: &[Expr], at: Cell) -> Operand<'_> {
        if !function.takes(arguments.len()) {
            return Value::Error(CellError::VALUE).into();
        }
        if function == Function::SumProduct
            && let Some(sum) = self.indexed_sum_product(arguments, at)
        {
            return sum;
        }
        let operands: SmallVec<[_; 4]> = arguments.iter().map(|argument| self.operand(argument, at)).collect();
        self.apply(Operation::Call(function), &operands, at + self.grid.origin())
    }

    fn block(&self, reference: &Reference, at: Cell) -> Operand<'_> {
        let Some((number, grid)) = self.grid.sheet(reference.sheet.as_deref()) else {
            return Value::Error(CellError::REF).into();
        };
        let source = Source::Sheet(number, grid, (number == 0).then_some(&self.overlay));
        Operand::Block(Block { source, area: reference.sheet_area(self.grid, at) })
    }

    #[inline(never)]
    pub(super) fn apply<'e>(&'e self, operation: Operation, operands: &[Operand<'e>], here: Cell) -> Operand<'e> {
        if operands.iter().all(Operand::is_single) {
            return self.apply_once(operation, operands, here);
        }
        let takes_block = |index| matches!(operation, Operation::Call(function) if function.takes_block(index, operands[0].is_single()));
        let spread = operands.iter().enumerate().filter(|(index, _)| !takes_block(*index));
        let shape = spread.map(|(_, operand)| operand.shape()).fold((1, 1), |a, b| (a.0.max(b.0), a.1.max(b.1)));
        if shape == (1, 1) && !matches!(operation, Operation::Call(function) if function.reads_all()) {
            return self.apply_once(operation, operands, here);
        }
        // Working ahead lets the rows of a growing range, as in `TRIM(A$2:A9)`, share one array.
        if let Some(longer) = lengthened(operands, shape, takes_block) {
            return match self.apply(operation, &longer, here) {
                Operand::Block(block) => Operand::Block(block.part(Cell::default(), shape)),
                error => error,
            };
        }
        self.remembered(operation, operands, || {
            if shape == (1, 1) {
                return Kept::Value(self.apply_once(operation, operands, here).first().clone());
            }
            let mut elements = operands.to_vec();
            let array = self.array(shape, |row, column| {
                for index in (0..operands.len()).filter(|index| !takes_block(*index)) {
                    elements[index] = operands[index].element(row, column).into();
                }
                self.apply_once(operation, &elements, here).first().clone()
            });
            array.map_or_else(|error| Kept::Value(Value::Error(error)), Kept::Array)
        })
    }

    fn apply_once<'e>(&'e self, operation: Operation, operands: &[Operand<'e>], here: Cell) -> Operand<'e> {
        if self.work() > self.limit {
            return Value::Error(CellError::NUM).into();
        }
        let arguments = Arguments { evaluator: self, operands, here };
        let outcome = match operation {
            Operation::Negate => to_number(arguments.value(0), self.calendar()).map(|number| (-number).into()),
            Operation::Binary(operator) => {
                operator.apply(arguments.value(0), arguments.value(1), self.calendar()).map(Operand::Value)
            }
            Operation::Call(function) => function.evaluate(&arguments),
        };
        let result = outcome.unwrap_or_else(|error| Value::Error(error).into());
        let texts = operands.iter().chain([&result]).filter_map(|operand| operand.first().as_text());
        self.spend(1 + texts.map(str::len).sum::<usize>() / TEXT_FOR_EACH_STEP);
        result
    }

    /// The result of some work on these operands, done once.
    fn remembered(&self, operation: Operation, operands: &[Operand], work: impl FnOnce() -> Kept) -> Operand<'_> {
        let blocks = || operands.iter().filter_map(Operand::as_block);
        if blocks().all(|block| block.size() <= SMALL_BLOCK) {
            return work().into();
        }
        // A single cell counts by its value, so that rows with the same value share a result. Functions that take
        // blocks treat a cell and a constant differently, which the flag records.
        let inputs = operands.iter().flat_map(|operand| match operand.as_block() {
            Some(block) if !operand.is_single() => [Input::from(block), Input::Empty],
            block => [operand.first().into(), Input::Bool(block.is_some())],
        });
        let (key, caches) = ((operation, inputs.collect()), &self.caches);
        let kept = caches.results.get(&key, &caches.changes).unwrap_or_else(|| {
            let kept = work();
            let weight = if let Kept::Array(array) = &kept { array.values.len() } else { 0 };
            caches.results.put(key, kept.clone(), weight, blocks().filter(|block| block.size() > 1), &caches.changes);
            kept
        });
        kept.into()
    }

    pub(super) fn array(
        &self,
        (height, width): (usize, usize),
        mut element: impl FnMut(usize, usize) -> Value,
    ) -> Outcome<Rc<Array>> {
        if height as u64 * width as u64 > LARGEST_ARRAY || self.work() > self.limit {
            return Err(CellError::NUM);
        }
        let values = (0..height * width).map(|index| element(index / width, index % width)).collect();
        self.last_id.set(self.last_id.get() + 1);
        Ok(Rc::new(Array { id: self.last_id.get(), width, values }))
    }
}

/// The operands with their columns lengthened to a power of two, as far as there are values.
fn lengthened<'e>(
    operands: &[Operand<'e>],
    shape: (usize, usize),
    is_whole: impl Fn(usize) -> bool,
) -> Option<Vec<Operand<'e>>> {
    let column = |index: usize| operands[index].as_block().filter(|block| block.size() > 1 && !is_whole(index));
    let room = |block: &Block| if block.shape() == (shape.0, 1) { block.rows_to_end() } else { 0 };
    let height = (0..operands.len()).filter_map(column).map(room).min()?.min(shape.0.next_power_of_two());
    let longer = |index| {
        column(index)
            .map_or_else(|| operands[index].clone(), |block| Operand::Block(block.part(Cell::default(), (height, 1))))
    };
    (shape.0 as u64 > SMALL_BLOCK && height > shape.0).then(|| (0..operands.len()).map(longer).collect())
}
