//! A value that is cheap to compare.

use std::{cmp::Ordering, hash::BuildHasher};

use rustc_hash::FxBuildHasher;

use crate::sheet::{Value, fold};

/// Sums and squares of larger numbers overflow, so those are matched like labels and never estimated.
const LARGEST: f64 = 1e100;

/// A value that a cell may hold. Two are equal whatever their case, spaces or floating-point noise.
#[derive(Clone, Debug)]
pub struct Choice {
    pub key: u64,
    pub value: Value,
}

impl Choice {
    pub fn new(value: Value) -> Self {
        let key = match &value {
            Value::Number(number) => number.to_bits().wrapping_add(1 << 5) >> 6,
            other => FxBuildHasher.hash_one(fold(&other.to_string())) | 1 << 63,
        };
        Self { key, value }
    }

    /// None for what no cell can hold.
    pub fn of_number(number: f64) -> Option<Self> {
        number.is_finite().then(|| Self::new(number.into()))
    }

    /// NaN for a label.
    pub fn number(&self) -> f64 {
        self.value.as_number().map_or(f64::NAN, tame)
    }

    /// Numbers in order, then labels.
    pub fn order(&self, other: &Self) -> Ordering {
        self.number().total_cmp(&other.number()).then(self.key.cmp(&other.key))
    }
}

impl PartialEq for Choice {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

/// The number, or NaN where it is too large to calculate with.
pub fn tame(number: f64) -> f64 {
    if number.abs() < LARGEST { number } else { f64::NAN }
}
