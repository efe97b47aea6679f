//! Solves a formula for one input, knowing nothing of it but its results.

use crate::formula::round;

const MOST_STEPS: usize = 10;
const MOST_DECIMALS: i32 = 10;

/// The plainest number near `start` at which `miss` is within `tolerance` of zero.
///
/// Each step fits (ax + b) / (cx + 1) through the last three tries, which solves sums, products and quotients at once
/// and closes in on the rest.
pub fn root(mut miss: impl FnMut(f64) -> Option<f64>, start: f64, tolerance: f64) -> Option<f64> {
    let mut tries = [0.0; 3].map(|_| (0.0, 0.0));
    for (tried, factor) in tries.iter_mut().zip([2.0, 0.5, 1.0]) {
        *tried = (start * factor, miss(start * factor)?);
    }
    for _ in 0..MOST_STEPS {
        let next = interpolate(tries)?;
        let missed = miss(next)?;
        if missed.abs() <= tolerance {
            let mut plain = (0..=MOST_DECIMALS).map(|decimals| round(next, decimals));
            return plain.find(|&plain| miss(plain).is_some_and(|missed| missed.abs() <= tolerance)).or(Some(next));
        }
        tries = [tries[1], tries[2], (next, missed)];
    }
    None
}

fn interpolate([(x0, y0), (x1, y1), (x2, y2)]: [(f64, f64); 3]) -> Option<f64> {
    let (slope0, slope1) = ((y0 - y2) / (x0 - x2), (y1 - y2) / (x1 - x2));
    let rational = x2 - y2 * (y0 - y1) / (y0 * slope1 - y1 * slope0);
    // Where one try lies on a flat stretch, as with MAX, the other two may still give a line.
    [rational, x2 - y2 / slope0, x2 - y2 / slope1].into_iter().find(|next| next.is_finite() && *next != x2)
}
