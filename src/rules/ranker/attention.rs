//! The neural part of the ranker: cross-attention between a column's cells and a rule's execution on them.
//!
//! The rule's context makes a query, which attends once over the cells that the rule colours and once over those that
//! it leaves. The difference of the two, with the header, is read out by the context. `training/rules/model.py` has the
//! same arithmetic, and the trainer checks that both agree.

use serde::Serialize;

use super::words::{Vector, WIDTH};

/// Numbers that describe a rule and its look.
pub const CONTEXT: usize = 16;
const KEY: usize = 4;
const VALUE: usize = 6;
/// Lets a side with no known words attend to nothing.
const EMPTY_SLOT: f32 = 0.05;

/// One distinct cell of a column.
#[derive(Clone, Debug, Serialize)]
pub struct Token {
    /// Its words' meaning.
    pub vector: Vector,
    /// The share of its records that the rule colours.
    pub coloured: f32,
}

/// What the network sees of one rule.
#[derive(Clone, Debug, Serialize)]
pub struct Reading {
    /// The look, the side and the kind of test.
    pub context: [f32; CONTEXT],
    /// The meaning of the tested column's header.
    pub header: Vector,
    /// The tested column's commonest cells.
    pub tokens: Vec<Token>,
}

#[derive(Clone, Debug)]
pub struct Attention {
    weights: Vec<f32>,
}

impl Attention {
    pub const WEIGHTS: usize = KEY * (CONTEXT + WIDTH) + 2 * VALUE * (WIDTH + CONTEXT);

    pub fn new(weights: Vec<f32>) -> Self {
        Self { weights }
    }

    pub fn score(&self, reading: &Reading) -> f32 {
        let (queries, rest) = self.weights.split_at(KEY * CONTEXT);
        let (keys, rest) = rest.split_at(KEY * WIDTH);
        let (values, rest) = rest.split_at(VALUE * WIDTH);
        let (headers, readouts) = rest.split_at(VALUE * WIDTH);
        let query: [f32; KEY] = project(queries, &reading.context);
        let wanted: Vector = std::array::from_fn(|at| keys.chunks(WIDTH).zip(query).map(|(key, q)| key[at] * q).sum());
        let (mut pools, mut masses) = ([[0.0; WIDTH]; 2], [EMPTY_SLOT; 2]);
        for token in &reading.tokens {
            let weight = dot(&wanted, &token.vector).tanh().exp();
            for (side, share) in [token.coloured, 1.0 - token.coloured].into_iter().enumerate() {
                masses[side] += weight * share;
                pools[side].iter_mut().zip(token.vector).for_each(|(pool, value)| *pool += weight * share * value);
            }
        }
        let contrast: Vector = std::array::from_fn(|at| pools[0][at] / masses[0] - pools[1][at] / masses[1]);
        let seen: [[f32; VALUE]; 2] = [project(values, &contrast), project(headers, &reading.header)];
        let readout: [f32; 2 * VALUE] = project(readouts, &reading.context);
        seen.as_flattened().iter().zip(readout).map(|(seen, weight)| seen.tanh() * weight).sum()
    }
}

fn dot(one: &[f32], other: &[f32]) -> f32 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

/// A row-major matrix times a vector.
fn project<const ROWS: usize>(matrix: &[f32], vector: &[f32]) -> [f32; ROWS] {
    std::array::from_fn(|row| dot(&matrix[row * vector.len()..], vector))
}
