//! A restriction, indexed so that a value is checked without reading its whole range.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::completion::data::Choice;
use crate::constraints::Restriction;
use crate::formula::{Evaluator, compare_numbers};
use crate::sheet::{Area, Cell, Grid, Value, spelling::Spelling};

/// A longer list of allowed values is not worth going through.
const MOST_LISTED: usize = 200;

/// How many texts show the way that an area spells numbers and dates.
const SPELLINGS: usize = 200;

pub struct Guard<'a> {
    grid: &'a Grid,
    area: Area,
    restriction: &'a Restriction,
    spelling: Spelling,
    /// The numbers of the area, where their order matters.
    numbers: BTreeMap<Cell, f64>,
    /// How often each value stands in the area, or in the list that it refers to.
    counts: FxHashMap<u64, usize>,
    /// By key.
    dependents: FxHashMap<u64, Dependent>,
}

/// The value that goes with a key.
struct Dependent {
    usual: Choice,
    /// How often they stand together.
    count: usize,
    /// Some record with the key has another value, or spells this one differently.
    is_disputed: bool,
}

impl<'a> Guard<'a> {
    /// `sheet` shows unknown cells as empty.
    pub fn new(grid: &'a Grid, sheet: &Evaluator, area: Area, restriction: &'a Restriction) -> Self {
        let (numbers, counts, dependents) = Default::default();
        let spelling = Spelling::of(area.cells().filter_map(|cell| grid.value(cell).as_text()).take(SPELLINGS));
        let mut guard = Self { grid, area, restriction, spelling, numbers, counts, dependents };
        match restriction {
            Restriction::ForeignKey { .. } => guard.counts = guard.listed().map(|choice| (choice.key, 1)).collect(),
            Restriction::ExactlyOne { .. } => {}
            _ => area.cells().for_each(|cell| guard.note(sheet, cell, true)),
        }
        guard
    }

    /// A filled cell's value, with numbers that are stored as text read as numbers.
    fn read(&self, value: &Value) -> Option<Choice> {
        let spelled = value
            .as_text()
            .and_then(|text| self.spelling.number(text).or_else(|| self.spelling.date(text, self.grid.calendar())));
        (!value.is_blank()).then(|| Choice::new(spelled.map_or_else(|| value.clone(), Value::from)))
    }

    fn listed(&self) -> impl Iterator<Item = Choice> + '_ {
        let list =
            if let Restriction::ForeignKey { sheet, list } = self.restriction { Some((sheet, *list)) } else { None };
        list.into_iter().flat_map(move |(name, list)| {
            let grid = self.grid.sheet(name.as_deref()).map_or(self.grid, |(_, grid)| grid);
            list.cells().filter_map(move |cell| self.read(grid.value(cell)))
        })
    }

    /// The key and the value of the record that a cell is in, with `value` in the cell itself.
    fn pair(&self, sheet: &Evaluator, keys: Area, cell: Cell, value: &Value) -> Option<(u64, Choice)> {
        let (own, other) = (self.read(value)?, self.read(sheet.cell(self.partner(keys, cell)))?);
        Some(if self.area.contains(cell) { (other.key, own) } else { (own.key, other) })
    }

    /// The value that an empty cell's key has in at least this many records, and in every one, with the key's cell.
    pub fn dependent(&self, sheet: &Evaluator, cell: Cell, fewest: usize) -> Option<(&Choice, Cell)> {
        let Restriction::Dependency { key } = *self.restriction else { return None };
        let key = self.area.contains(cell).then(|| self.partner(key, cell))?;
        let dependent = self.dependents.get(&self.read(sheet.cell(key))?.key)?;
        (dependent.count >= fewest && !dependent.is_disputed).then_some((&dependent.usual, key))
    }

    /// A value's key, or a key's value.
    fn partner(&self, keys: Area, cell: Cell) -> Cell {
        let (own, other) = if self.area.contains(cell) { (self.area, keys) } else { (keys, self.area) };
        Cell::new(cell.row - own.first.row, cell.column - own.first.column) + other.first
    }

    /// Takes in a cell that has been filled, or lets go of one that is about to be emptied.
    pub fn note(&mut self, sheet: &Evaluator, cell: Cell, filled: bool) {
        let Some(choice) = self.read(sheet.cell(cell)) else { return };
        let step = |count: &mut usize| *count = if filled { *count + 1 } else { count.saturating_sub(1) };
        match *self.restriction {
            Restriction::Series { .. } | Restriction::Ordered { .. } if filled && choice.number().is_finite() => {
                self.numbers.insert(cell, choice.number());
            }
            Restriction::Series { .. } | Restriction::Ordered { .. } => _ = self.numbers.remove(&cell),
            Restriction::Permutation | Restriction::AllDifferent => step(self.counts.entry(choice.key).or_default()),
            Restriction::Dependency { key } => {
                let Some((key, value)) = self.pair(sheet, key, cell, sheet.cell(cell)) else { return };
                let fresh = || Dependent { usual: value.clone(), count: 0, is_disputed: false };
                let dependent = self.dependents.entry(key).or_insert_with(fresh);
                if dependent.count == 0 {
                    *dependent = fresh();
                }
                dependent.is_disputed |= dependent.usual.value != value.value;
                if dependent.usual == value {
                    step(&mut dependent.count);
                }
            }
            Restriction::ForeignKey { .. } | Restriction::ExactlyOne { .. } => {}
        }
    }

    /// The lowest and highest number that an empty cell may hold.
    pub fn bounds(&self, cell: Cell) -> [f64; 2] {
        let before = self.numbers.range(..cell).next_back();
        let after = self.numbers.range(cell..).next();
        match (self.restriction, before.or(after)) {
            (Restriction::Ordered { descending }, _) => {
                let (low, high) = if *descending { (after, before) } else { (before, after) };
                [low.map_or(f64::NEG_INFINITY, |low| *low.1), high.map_or(f64::INFINITY, |high| *high.1)]
            }
            (Restriction::Series { step }, Some((other, number))) => {
                [number + step * ((cell.row + cell.column) as f64 - (other.row + other.column) as f64); 2]
            }
            (Restriction::Permutation, _) => [1.0, self.size() as f64],
            _ => [f64::NEG_INFINITY, f64::INFINITY],
        }
    }

    fn size(&self) -> usize {
        self.area.height().saturating_mul(self.area.width())
    }

    pub fn admits(&self, sheet: &Evaluator, cell: Cell, value: &Value) -> bool {
        let Some(choice) = self.read(value) else { return true };
        let (number, [low, high]) = (choice.number(), self.bounds(cell));
        let in_bounds =
            number.is_nan() || compare_numbers(low, number).is_le() && compare_numbers(number, high).is_le();
        let is_there = self.counts.get(&choice.key).is_some_and(|&count| count > 0);
        match *self.restriction {
            Restriction::Series { .. } | Restriction::Ordered { .. } => in_bounds,
            Restriction::Permutation => in_bounds && number.fract() == 0.0 && !is_there,
            Restriction::AllDifferent => !is_there,
            Restriction::ForeignKey { .. } => is_there,
            Restriction::Dependency { key } => self.pair(sheet, key, cell, value).is_none_or(|(key, value)| {
                self.dependents.get(&key).is_none_or(|dependent| dependent.count == 0 || dependent.usual == value)
            }),
            Restriction::ExactlyOne { across } => {
                let Area { first, last } = self.area;
                let record = match across {
                    true => Area::new(Cell::new(first.row, cell.column), Cell::new(last.row, cell.column)),
                    false => Area::new(Cell::new(cell.row, first.column), Cell::new(cell.row, last.column)),
                };
                record.cells().all(|other| sheet.cell(other).is_blank())
            }
        }
    }

    /// The cells whose values decide which are left for this one.
    pub fn rivals(&self, cell: Cell) -> Option<Area> {
        match *self.restriction {
            Restriction::Permutation | Restriction::AllDifferent => Some(self.area),
            Restriction::Dependency { key } => Some(self.partner(key, cell).into()),
            _ => None,
        }
    }

    /// The values that it allows, where it names a few.
    pub fn domain(&self) -> Vec<Choice> {
        match self.restriction {
            Restriction::ForeignKey { .. } if self.counts.len() <= MOST_LISTED => {
                self.listed().take(2 * MOST_LISTED).unique_by_with_hasher(|choice| choice.key, FxBuildHasher).collect()
            }
            Restriction::Permutation if self.size() <= MOST_LISTED => {
                (1..=self.size()).filter_map(|number| Choice::of_number(number as f64)).collect()
            }
            _ => Vec::new(),
        }
    }
}
