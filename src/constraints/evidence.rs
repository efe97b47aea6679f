//! Weighs a formula: the bits of the cells that it explains, against the bits that it takes to state.

use itertools::Itertools;

use super::{
    cells::{Cells, Key},
    digits,
};
use crate::sheet::Cell;

/// More cells than this add nothing to the verdict.
const ENOUGH: usize = 128;

/// How surprising it is that a formula gives all of these cells.
///
/// A new value counts by its digits, unless the formula spells it out in `given`. A value seen before counts only by
/// its rarity, and long runs of one value count for little more than one cell.
pub fn of(cells: &Cells, explained: impl Iterator<Item = Cell>, given: &[Key]) -> f64 {
    let keyed = explained.filter_map(|cell| Some((cells.key(cell)?, cell))).take(ENOUGH).collect_vec();
    let count = keyed.len() as f64;
    let changes = keyed.iter().tuple_windows().filter(|(one, next)| one.0 != next.0).count() as f64;
    let numbers = keyed
        .iter()
        .filter_map(|(key, _)| if let Key::Number(bits) = key { Some(f64::from_bits(*bits)) } else { None });
    let spread = numbers.minmax().into_option().map_or(0.0, |(low, high)| high - low);
    let (mut novelty, mut arrangement, mut distinct) = (0.0, 0.0, 0.0_f64);
    for group in keyed.iter().sorted_unstable().collect_vec().chunk_by(|one, other| one.0 == other.0) {
        let ((key, cell), size) = (group[0], group.len() as f64);
        let rarity = (count / size).log2();
        let own = match key {
            _ if given.contains(key) => 0.0,
            Key::Number(bits) if spread > 0.0 => {
                let number = f64::from_bits(*bits);
                digits::bits(number).min((spread / digits::unit(digits::decimals(number)) + 1.0).log2())
            }
            _ => cells.bits(*cell),
        };
        novelty += (own - rarity).max(0.0);
        arrangement += size * rarity;
        distinct += 1.0;
    }
    let runs = changes * ((count / changes.max(1.0)).log2() + distinct.log2() + 1.0);
    novelty + arrangement.min(runs)
}

/// The chance that a claim is no accident, from the bits by which its evidence passes its cost.
pub fn chance(margin: f64) -> f64 {
    1.0 / (1.0 + (-margin).exp2())
}

/// The chance that a real claim holds for one more cell.
pub fn reliability(support: usize, exceptions: usize) -> f64 {
    (support as f64 + 1.0) / ((support + exceptions) as f64 + 1.1)
}
