//! Other fields as numbers that a model can take, and how much each says about the target.

use itertools::Itertools;

use super::{Entry, Field};
use crate::sorting::Ordered;

/// Standard scores beyond this are cut back, so that one outlier cannot rule a model.
const FARTHEST: f64 = 5.0;

/// Maps numbers to standard scores and back. A long upper tail is drawn in by a logarithm first.
#[derive(Clone, Copy, Debug)]
pub struct Warp {
    /// What is added before the logarithm is taken, where one is.
    shift: Option<f64>,
    mean: f64,
    deviation: f64,
}

impl Warp {
    pub fn of(numbers: &[f64]) -> Self {
        let plain = Self::standardising(numbers, None);
        let lowest = numbers.iter().copied().fold(f64::INFINITY, f64::min);
        let skew = |warp: Self| numbers.iter().map(|&n| warp.apply(n).powi(3)).sum::<f64>() / numbers.len() as f64;
        if lowest < 0.0 || skew(plain) < 1.2 {
            return plain;
        }
        let logged = Self::standardising(numbers, Some(if lowest > 0.0 { 0.0 } else { plain.mean / 4.0 }));
        if skew(logged).abs() < skew(plain) * 0.7 { logged } else { plain }
    }

    fn standardising(numbers: &[f64], shift: Option<f64>) -> Self {
        let raw = numbers.iter().map(|&number| shift.map_or(number, |shift| (number + shift).ln())).collect_vec();
        let count = raw.len().max(1) as f64;
        let mean = raw.iter().sum::<f64>() / count;
        let deviation = (raw.iter().map(|raw| (raw - mean).powi(2)).sum::<f64>() / count).sqrt();
        Self { shift, mean, deviation: if deviation > 0.0 { deviation } else { 1.0 } }
    }

    pub fn apply(self, number: f64) -> f64 {
        let raw = self.shift.map_or(number, |shift| (number + shift).max(f64::MIN_POSITIVE).ln());
        ((raw - self.mean) / self.deviation).clamp(-FARTHEST, FARTHEST)
    }

    pub fn undo(self, score: f64) -> f64 {
        let raw = score * self.deviation + self.mean;
        self.shift.map_or(raw, |shift| raw.exp() - shift)
    }
}

/// A field, or the record's position, over a study's sample.
#[derive(Debug)]
pub struct Input {
    /// None for the record's position.
    pub field: Option<usize>,
    /// Standard scores, or codes where it holds labels.
    pub values: Vec<f64>,
    /// None where it holds labels.
    warp: Option<Warp>,
    /// What a blank stands for.
    blank: f64,
    /// Its number of different values.
    pub distinct: usize,
    /// From 0, where it says nothing about the target, to 1.
    pub relevance: f64,
}

impl Input {
    pub fn of_field(index: usize, field: &Field, records: &[usize]) -> Self {
        let entries = records.iter().map(|&record| field.entry(record)).collect_vec();
        Self::new(Some(index), &entries, field.numeric, field.is_often_blank())
    }

    pub fn of_position(records: &[usize]) -> Self {
        Self::new(None, &records.iter().map(|&record| Self::position(record)).collect_vec(), true, false)
    }

    pub fn position(record: usize) -> Entry {
        Entry { code: record as u32 + 1, number: record as f64 }
    }

    fn new(field: Option<usize>, entries: &[Entry], numeric: bool, often_blank: bool) -> Self {
        let numbers = entries.iter().map(|entry| entry.number).filter(|number| number.is_finite()).collect_vec();
        let warp = (numeric && !numbers.is_empty()).then(|| Warp::of(&numbers));
        let lowest = numbers.iter().copied().fold(f64::INFINITY, f64::min);
        let blank = warp.filter(|_| often_blank).map_or(0.0, |warp| warp.apply(lowest) - 1.0);
        let mut input = Self { field, values: Vec::new(), warp, blank, distinct: 0, relevance: 0.0 };
        input.values = entries.iter().map(|&entry| input.encode(entry)).collect();
        input
    }

    pub fn encode(&self, entry: Entry) -> f64 {
        match self.warp {
            Some(warp) if entry.number.is_finite() => warp.apply(entry.number),
            Some(_) => self.blank,
            None => entry.code.into(),
        }
    }

    pub fn is_numeric(&self) -> bool {
        self.warp.is_some()
    }

    /// Whether a model can learn from it: it varies, and its labels recur.
    pub fn is_informative(&self) -> bool {
        self.distinct > 1 && (self.is_numeric() || self.distinct < self.values.len())
    }

    /// Relevance is the larger of the squared correlation and of how much less the target differs between records
    /// that are neighbours by this input than between any two.
    pub fn weigh(&mut self, target: &Self) {
        let order = (0..self.values.len()).ordered_by(|&a, &b| self.values[a].total_cmp(&self.values[b])).collect_vec();
        let pairs = order.iter().copied().tuple_windows::<(_, _)>();
        self.distinct = 1 + pairs.clone().filter(|&(a, b)| self.values[a] != self.values[b]).count();
        if !self.is_informative() {
            return;
        }
        let differs = |(a, b): (usize, usize)| target.distance(target.values[a], target.values[b]);
        let count = order.len();
        let strides = [count / 2, count / 3 + 1, count / 5 + 1, 1];
        let any_two = strides.iter().flat_map(|stride| (0..count).map(move |a| (a, (a + stride) % count)));
        let usual = any_two.map(differs).sum::<f64>() / (strides.len() * count) as f64;
        let alike = pairs.filter(|&(a, b)| self.is_numeric() || self.values[a] == self.values[b]);
        let (close, pairs) = alike.fold((0.0, 0.0), |(sum, pairs), pair| (sum + differs(pair), pairs + 1.0));
        let smoothness = (1.0 - close / (pairs * usual).max(1e-12)) * pairs / (pairs + 3.0);
        let linear = if self.is_numeric() && target.is_numeric() { self.correlation(target).powi(2) } else { 0.0 };
        self.relevance = if usual > 0.0 { smoothness.max(linear - 1.0 / count as f64).clamp(0.0, 1.0) } else { 0.0 };
    }

    fn correlation(&self, other: &Self) -> f64 {
        self.values.iter().zip(&other.values).map(|(a, b)| a * b).sum::<f64>() / self.values.len() as f64
    }

    /// From 0 for equal values, to about 1 for unrelated ones.
    pub fn distance(&self, one: f64, other: f64) -> f64 {
        if self.is_numeric() { (one - other).abs().clamp(0.0, 2.5) } else { f64::from(one != other) }
    }
}
