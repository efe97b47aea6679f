//! Finds the rules near an area without going through all of them.

use super::Budget;
use crate::sheet::Area;

const FAN: usize = 8;
/// Enough for the most rules that a request may hold.
const LEVELS: usize = 6;

/// Numbered areas, under boxes that each hold a run of them. It is quick where near numbers have near areas.
#[derive(Default)]
pub struct Boxes {
    levels: [Vec<Area>; LEVELS],
}

impl Boxes {
    /// Widens an area, or adds the next one.
    pub fn include(&mut self, mut number: usize, area: Area) {
        for level in &mut self.levels {
            match level.get_mut(number) {
                Some(bounds) => *bounds = bounds.hull(area),
                None => level.push(area),
            }
            number /= FAN;
        }
    }

    /// The numbers, from `start` on, of the areas that share a cell with this one.
    pub fn near(&self, area: Area, start: usize, budget: &Budget) -> impl Iterator<Item = usize> {
        let mut next = start;
        std::iter::from_fn(move || {
            while next < self.levels[0].len() {
                budget.spend(LEVELS);
                let sizes = (0..LEVELS as u32).map(|level| FAN.pow(level));
                let clear = sizes.zip(&self.levels).take_while(|(size, level)| !level[next / size].overlaps(area));
                let Some((size, _)) = clear.last() else {
                    next += 1;
                    return Some(next - 1);
                };
                next = (next / size + 1) * size;
            }
            None
        })
    }
}
