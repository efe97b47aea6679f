//! One column that determines another, without any lookup table: each Product has one Price.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Field, Restriction};
use crate::constraints::Relation;
use crate::sorting::Ordered;

/// Pairs of columns are tried on this many records first.
const SAMPLE: usize = 96;
/// Only columns this near to each other are tried.
const REACH: usize = 32;
/// The bits that it takes to pick a pair of columns.
const COST: f64 = 10.0;
/// It takes this many other records with the same key to call one a typo.
const RECORDS_FOR_A_TYPO: u32 = 5;

/// What a key says about a column.
struct Tally {
    /// Records whose value could be told from an earlier one with their key.
    repeats: usize,
    bits: f64,
    /// Each record that differs, with one that has the usual value for its key.
    odd: Vec<(usize, usize)>,
}

pub fn find(fields: &[Field]) -> Vec<Relation> {
    let samples = fields.iter().map(sample).collect_vec();
    let wanted = fields.iter().map(Field::is_wanted).collect_vec();
    let mut found: Vec<(usize, usize, Relation)> = Vec::new();
    for (index, field) in fields.iter().enumerate().rev().filter(|(_, field)| !field.is_computed) {
        let is_determined_by_it = |key: &usize| found.iter().any(|other| (other.0, other.1) == (*key, index));
        let keys = (index.saturating_sub(REACH)..fields.len().min(index + REACH))
            .filter(|key| *key != index && !is_determined_by_it(key));
        if !wanted[index] && !keys.clone().any(|key| wanted[key] && glance(&samples[key], &samples[index]).is_some()) {
            continue;
        }
        let likely = keys.filter_map(|key| Some((key, glance(&samples[key], &samples[index])?)));
        let mut likely = likely.ordered_by(|one, other| other.1.total_cmp(&one.1)).take(2);
        let relation = likely.find_map(|(key, _)| Some((index, key, check(&fields[key], field)?)));
        found.extend(relation);
    }
    found.into_iter().rev().map(|entry| entry.2).collect()
}

/// A code for each of the first records, and 0 for a blank.
fn sample(field: &Field) -> Vec<u32> {
    let mut codes = FxHashMap::default();
    let code = |record| {
        let next = codes.len() as u32 + 1;
        field.cells.key(field.column.cell(record)).map_or(0, |key| *codes.entry(key).or_insert(next))
    };
    (0..field.len().min(SAMPLE)).map(code).collect()
}

/// The evidence in a sample, where it has hardly any conflict.
fn glance(keys: &[u32], values: &[u32]) -> Option<f64> {
    let (mut seen, mut conflicts, mut repeats) = ([0; SAMPLE + 1], 0, 0);
    for (&key, &value) in keys.iter().zip(values).filter(|(key, value)| **key != 0 && **value != 0) {
        let known = std::mem::replace(&mut seen[key as usize], value);
        repeats += usize::from(known == value);
        conflicts += usize::from(known != 0 && known != value);
        if conflicts > 2 {
            return None;
        }
    }
    (repeats > 1 + 4 * conflicts)
        .then(|| tally(keys, values))
        .flatten()
        .map(|tally| tally.bits)
        .filter(|&bits| bits > 4.0)
}

fn tally(keys: &[u32], values: &[u32]) -> Option<Tally> {
    let size = |codes: &[u32]| codes.iter().max().map_or(0, |&most| most as usize + 1);
    let pairs = || keys.iter().zip(values).enumerate().filter(|(_, (key, value))| **key != 0 && **value != 0);
    // A majority vote for each key, as the record of its leader and its lead.
    let (mut leaders, mut counts) = (vec![(0, 0_u32); size(keys)], vec![0.0; size(values)]);
    for (record, (&key, &value)) in pairs() {
        let (leader, lead) = leaders[key as usize];
        leaders[key as usize] =
            if lead == 0 { (record, 1) } else { (leader, if values[leader] == value { lead + 1 } else { lead - 1 }) };
        counts[value as usize] += 1.0;
    }
    let total: f64 = counts.iter().sum();
    let surprise = counts.iter().map(|&count| if count > 1.0 { (total / count).log2() } else { 0.0 }).collect_vec();
    let mut tally = Tally { repeats: 0, bits: 0.0, odd: Vec::new() };
    for (record, (&key, &value)) in pairs() {
        let (leader, lead) = leaders[key as usize];
        if values[leader] != value {
            (lead + 1 >= RECORDS_FOR_A_TYPO).then(|| tally.odd.push((record, leader)))?;
        } else if record != leader {
            // In sorted data a value repeats the one above it whatever the key.
            let is_run = record > 0 && values[record - 1] == value;
            tally.repeats += 1;
            tally.bits += surprise[value as usize] * if is_run { 0.3 } else { 1.0 };
        }
    }
    tally.bits -= 12.0 * tally.odd.len() as f64;
    (tally.odd.len() <= (tally.repeats / 20).min(1 + tally.repeats / 100)).then_some(tally)
}

fn check(key: &Field, field: &Field) -> Option<Relation> {
    let Tally { repeats, bits, odd } = tally(&key.column.labels().codes, &field.column.labels().codes)?;
    let exception = |(record, usual)| field.exception(record, Some(field.column.value(usual).clone()));
    let text = format!("Each {} has one {}", key.name(), field.name());
    // Whole records that are repeated make every column depend on every other.
    let margin = bits.min(3.0 * repeats as f64) - COST;
    Some(field.relation(
        Restriction::Dependency { key: key.area() },
        text,
        repeats,
        margin,
        odd.into_iter().map(exception).collect(),
    ))
}
