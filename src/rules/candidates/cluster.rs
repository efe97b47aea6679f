//! CORNET's semi-supervised clustering: guesses which of the unmarked cells belong with the examples.

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use crate::rules::language::{Mask, mask_of};

const ROUNDS: usize = 5;
/// Cells that pass the same tests move as one point. Rarer points stay unassigned.
const MOST_POINTS: usize = 96;

#[derive(Clone, Copy, PartialEq)]
enum Cluster {
    Formatted,
    Plain,
    Unassigned,
}

/// The examples, and the cells that end in their cluster. Only the first 128 tests count.
pub fn cluster(tests: &[&Mask], examples: &Mask, plain: &Mask) -> Mask {
    let mut signatures = vec![0_u128; examples.len()];
    for (bit, test) in tests.iter().take(u128::BITS as usize).enumerate() {
        test.ones().for_each(|index| signatures[index] |= 1 << bit);
    }
    let distinct = |indexes: &mut dyn Iterator<Item = usize>| {
        indexes.map(|index| signatures[index]).unique_with_hasher(FxBuildHasher).take(MOST_POINTS).collect_vec()
    };
    let marked = [(Cluster::Formatted, examples), (Cluster::Plain, plain)];
    let mut points = marked
        .iter()
        .flat_map(|(cluster, mask)| distinct(&mut mask.ones()).into_iter().map(|point| (point, *cluster)))
        .collect_vec();
    let fixed = points.len();
    points.extend(distinct(&mut (examples | plain).zeroes()).into_iter().map(|point| (point, Cluster::Unassigned)));
    for _ in 0..ROUNDS {
        let moved = (fixed..points.len()).map(|index| nearest(index, &points)).collect_vec();
        if points[fixed..].iter().map(|point| point.1).eq(moved.iter().copied()) {
            break;
        }
        points[fixed..].iter_mut().zip(moved).for_each(|(point, cluster)| point.1 = cluster);
    }
    let joined = points[fixed..]
        .iter()
        .filter(|point| point.1 == Cluster::Formatted)
        .map(|point| point.0)
        .sorted()
        .collect_vec();
    let mut guess = mask_of(&signatures, |signature| joined.binary_search(&signature).is_ok());
    guess.difference_with(plain);
    guess.union_with(examples);
    guess
}

/// The cluster with the least sum of nearest and farthest distance, a distance being the tests that two cells differ on.
fn nearest(index: usize, points: &[(u128, Cluster)]) -> Cluster {
    let span = |cluster: Cluster| {
        let members = points.iter().enumerate().filter(|(other, point)| *other != index && point.1 == cluster);
        let distances = members.map(|(_, point)| (point.0 ^ points[index].0).count_ones());
        distances.minmax().into_option().map_or(u32::MAX, |(least, most)| least + most)
    };
    [Cluster::Formatted, Cluster::Plain, Cluster::Unassigned]
        .into_iter()
        .min_by_key(|&cluster| span(cluster))
        .unwrap_or(Cluster::Unassigned)
}
