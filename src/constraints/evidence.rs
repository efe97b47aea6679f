//! Weighs a formula: the bits of the cells that it explains, against the bits that it takes to state.

use itertools::Itertools;

use super::{
    cells::{Cells, Key},
    digits,
    lane::Lane,
};
use crate::sheet::Cell;

/// More cells than this add nothing to the verdict.
const ENOUGH: usize = 96;
/// How many lines on each side show what is usual.
const NEARBY: isize = 12;

/// How surprising it is that a formula gives all of these cells.
///
/// A new value counts by its digits, unless the formula spells it out in `given`. A value seen before counts only by
/// its rarity, and long runs of one value count for little more than one cell.
pub fn of(cells: &Cells, lane: &Lane, positions: &[usize], given: &[Key]) -> f64 {
    let explained = positions.iter().map(|&position| lane.cell(position));
    let mut keyed = explained.filter_map(|cell| Some((cells.key(cell)?, cell))).take(ENOUGH).collect_vec();
    let count = keyed.len() as f64;
    let rarest = count.log2();
    let changes = keyed.iter().tuple_windows().filter(|(one, next)| one.0 != next.0).count() as f64;
    let numbers = keyed
        .iter()
        .filter_map(|(key, _)| if let Key::Number(bits) = key { Some(f64::from_bits(*bits)) } else { None });
    let spread = numbers.minmax().into_option().map_or(0.0, |(low, high)| high - low);
    keyed.sort_unstable();
    let (mut novelty, mut arrangement, mut distinct) = (0.0, 0.0, 0.0_f64);
    for group in keyed.chunk_by(|one, other| one.0 == other.0) {
        let ((key, cell), size) = (&group[0], group.len() as f64);
        let rarity = if size == 1.0 { rarest } else { (count / size).log2() };
        let own = match key {
            _ if given.contains(key) => 0.0,
            Key::Number(bits) if spread > 0.0 => {
                let number = f64::from_bits(*bits);
                digits::bits(number).min((spread / digits::unit(digits::decimals(number)) + 1.0).log2())
            }
            _ => cells.bits(*cell),
        };
        let most = if own > 0.0 { surprise_in_its_field(cells, lane, *cell) } else { f64::INFINITY };
        novelty += (own.min(most) - rarity).max(0.0);
        arrangement += size * rarity.min(most);
        distinct += 1.0;
    }
    let runs = changes * ((count / changes.max(1.0)).log2() + distinct.log2() + 1.0);
    novelty + arrangement.min(runs)
}

/// Where a lane crosses a table's fields, a value that is usual in its own field is no surprise.
fn surprise_in_its_field(cells: &Cells, lane: &Lane, cell: Cell) -> f64 {
    let is_field = cells.table_along(cell, lane.direction).is_some();
    let Some(own) = cells.number(cell).filter(|_| !is_field) else { return f64::INFINITY };
    let position = lane.direction.lines(cell).0;
    let at = |distance: isize| {
        lane.line
            .checked_add_signed(distance)
            .and_then(|line| cells.value(lane.direction.cell(position, line)).as_number())
    };
    let repeats = (-NEARBY..=NEARBY).filter(|&distance| distance != 0 && at(distance) == Some(own)).count();
    let is_next = at(-1).zip(at(-2)).is_some_and(|(last, before)| digits::same(2.0 * last - before, own));
    match repeats {
        _ if is_next => 1.0,
        0 | 1 => f64::INFINITY,
        _ => (NEARBY as f64 / repeats as f64).max(1.5).log2(),
    }
}

/// The chance that a claim is no accident, from the bits by which its evidence passes its cost.
pub fn chance(margin: f64) -> f64 {
    1.0 / (1.0 + (-margin).exp2())
}

/// The chance that a real claim holds for one more cell.
pub fn reliability(support: usize, exceptions: usize) -> f64 {
    (support as f64 + 1.0) / ((support + exceptions) as f64 + 1.1)
}
