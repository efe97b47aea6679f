//! A small dense network with rectified hidden layers.

use std::iter::zip;

pub struct Network {
    layers: Vec<Layer>,
}

struct Layer {
    /// Input by input, so that the many inputs that are zero cost nothing.
    weights: Vec<f32>,
    biases: Vec<f32>,
}

impl Network {
    /// Reads the number of layers, and for each its two sizes, its weights and its biases.
    pub fn read(numbers: &mut impl Iterator<Item = f32>) -> Self {
        let count = numbers.next().unwrap_or(0.0) as usize;
        let layer = |_| {
            let [inputs, outputs] = [(); 2].map(|()| numbers.next().unwrap_or(0.0) as usize);
            Layer { weights: numbers.take(inputs * outputs).collect(), biases: numbers.take(outputs).collect() }
        };
        Self { layers: (0..count).map(layer).collect() }
    }

    /// Its first `N` outputs.
    pub fn run<const N: usize>(&self, features: &[f32]) -> [f64; N] {
        let mut values = features.to_vec();
        for (depth, Layer { weights, biases }) in self.layers.iter().enumerate() {
            let mut sums = biases.clone();
            for (value, weights) in zip(values, weights.chunks(biases.len().max(1))) {
                if value > 0.0 || depth == 0 && value < 0.0 {
                    zip(&mut sums, weights).for_each(|(sum, weight)| *sum += value * weight);
                }
            }
            values = sums;
        }
        std::array::from_fn(|at| values.get(at).map_or(0.0, |&value| value.into()))
    }
}
