//! Formats that share out a scale between them: each band ends where the next begins.

use std::ops::Range;

use itertools::Itertools;

use super::{Candidate, Pool, Proposal, cuts::Cut};
use crate::rules::{
    language::{Condition, End, Field, Quantity},
    ranker::{Family, Features},
};
use crate::sorting::Ordered;

const CUTS_A_BORDER: usize = 8;
const MOST_LAYOUTS: usize = 24;

/// Ways to band one column, each as a rule for every format.
pub fn bands(pools: &[Pool], field: Field) -> Vec<Vec<Candidate>> {
    let (first, cell) = (&pools[0], Quantity::Cell(field));
    let (numbers, scale) = (first.view.numbers(field), first.scales.of(cell));
    let Some(reaches) = pools.iter().map(|pool| pool.reach(&scale)).collect::<Option<Vec<_>>>() else {
        return Vec::new();
    };
    let rising = (0..pools.len()).ordered_by_key(|&format| reaches[format].ends).collect_vec();
    let narrowing = if first.is_main(field) { 1 } else { 3 };
    let mut layouts: Vec<(f32, Vec<Cut>)> = vec![(0.0, Vec::new())];
    for (&lower, &upper) in rising.iter().tuple_windows() {
        let cuts = scale.cuts(
            reaches[lower].ends[1] + 1..=reaches[upper].ends[0],
            CUTS_A_BORDER * first.ranker.breadth / narrowing,
        );
        // A border is in doubt where a plain cell that either format passed over would fall to that format.
        let misfits = |cut: &Cut| {
            let [below, above] =
                [lower, upper].map(|format| pools[format].negatives.ones().map(|index| numbers[index]));
            let is_within =
                |number: f64, positions: Range<usize>| !number.is_nan() && positions.contains(&scale.position(number));
            let below = below.take(32).any(|number| is_within(number, reaches[lower].ends[1]..cut.position));
            f32::from(below)
                + f32::from(above.take(32).any(|number| is_within(number, cut.position..reaches[upper].ends[0] + 1)))
        };
        let scored = cuts
            .into_iter()
            .map(|cut| (first.ranker.score(&cut.features(End::Top)) - 3.0 * misfits(&cut), cut))
            .collect_vec();
        let longer = layouts.iter().cartesian_product(&scored).map(|(layout, next)| (layout.0 + next.0, layout, next));
        let best = longer.ordered_by(|a, b| b.0.total_cmp(&a.0)).take(MOST_LAYOUTS * first.ranker.breadth / narrowing);
        layouts =
            best.map(|(score, layout, next)| (score, layout.1.iter().chain([&next.1]).cloned().collect())).collect();
    }
    let band = |format: usize, borders: &[Cut]| {
        let place = rising.iter().position(|&other| other == format).unwrap_or(0);
        let (floor, ceiling) = (place.checked_sub(1).map(|below| &borders[below]), borders.get(place));
        let bound = |cut: &Cut, side| {
            Condition::compare(cell, cut.operator(side, side == End::Top), Quantity::Constant(cut.at))
        };
        let condition = Condition::all(
            floor.map(|cut| bound(cut, End::Top)).into_iter().chain(ceiling.map(|cut| bound(cut, End::Bottom))),
        );
        let side = if floor.is_none() { Some(End::Bottom) } else { ceiling.is_none().then_some(End::Top) };
        let mask = first.view.mask(&condition);
        let features = floor.map_or_else(Features::default, |cut| cut.features(End::Top));
        pools[format]
            .candidate(Proposal { side, ..Proposal::new(Family::Bands, field, condition).with_all(&features) }, mask)
    };
    layouts.iter().map(|(_, borders)| (0..pools.len()).map(|format| band(format, borders)).collect()).collect()
}
