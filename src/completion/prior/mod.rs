//! The prior over predictors, trained on real sheets: it turns their testimony into probabilities and intervals.

mod combiners;
mod exact;
mod network;
mod numbers;
mod setting;

use std::sync::LazyLock;

use itertools::Itertools;

pub use exact::{Contender, contenders};
pub use numbers::{Expert, experts};
pub use setting::Setting;

use network::Network;

/// Two networks, as `training/completion` writes them.
pub struct Prior {
    /// Scores a value against "none of these".
    exact: Network,
    /// Gives an estimate its weight, and the reach of its interval below and above.
    numbers: Network,
}

/// A blend of estimates.
pub struct Blend {
    pub centre: f64,
    pub interval: [f64; 2],
    /// The testimony that weighs most.
    pub witness: usize,
}

impl Prior {
    /// From little-endian 32-bit floats.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut numbers = bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes));
        Self { exact: Network::read(&mut numbers), numbers: Network::read(&mut numbers) }
    }

    /// The one that ships with the engine.
    pub fn trained() -> &'static Self {
        static TRAINED: LazyLock<Prior> = LazyLock::new(|| Prior::from_bytes(include_bytes!("weights.bin")));
        &TRAINED
    }

    /// The odds of each value against its being none of them.
    pub(super) fn odds(&self, contender: &Contender) -> f64 {
        exp(self.exact.run::<1>(&contender.features)[0])
    }

    pub(super) fn blend(&self, experts: &[Expert]) -> Option<Blend> {
        let outputs = experts.iter().map(|expert| self.numbers.run::<3>(&expert.features).map(exp)).collect_vec();
        let total: f64 = outputs.iter().map(|output| output[0]).sum();
        let weighted = || experts.iter().zip(&outputs).map(|(expert, output)| (expert, output, output[0] / total));
        let centre = weighted().map(|(expert, _, weight)| weight * expert.centre).sum();
        let reach = |side: usize| weighted().map(|(expert, output, w)| w * output[side] * expert.scale).sum::<f64>();
        let witness = weighted().max_by(|a, b| a.2.total_cmp(&b.2))?.0.testimony;
        Some(Blend { centre, interval: [centre - reach(1), centre + reach(2)], witness })
    }
}

fn exp(output: f64) -> f64 {
    output.clamp(-30.0, 30.0).exp()
}

/// Features are of about unit size, and never NaN.
fn pack(features: impl IntoIterator<Item = f64>) -> Vec<f32> {
    features.into_iter().map(|feature| if feature.is_nan() { 0.0 } else { feature.clamp(-4.0, 4.0) as f32 }).collect()
}

fn logit(chance: f64) -> f64 {
    ((chance + 0.005) / (1.005 - chance)).ln() / 3.0
}

fn log_count(count: usize) -> f64 {
    (count.min(300) as f64).ln_1p() / 3.0
}

fn log_error(error: f64) -> f64 {
    (error + 0.003).ln() / 2.0 + 1.0
}
