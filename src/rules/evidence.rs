//! What the user's marks say about each record, and how likely they are under a colouring.

use itertools::Itertools;

use super::{
    LearnRequest,
    frame::{Frame, Marks},
    language::{Mask, mask_of},
    ranker::{Feature, Features, Hue, ln, log_sum},
    view::View,
};
use crate::{
    Error, Result, limits,
    sheet::{Direction, Format},
    sorting::Ordered,
};

/// With this many examples of a format, one of them may be a slip.
const ENOUGH_FOR_A_SLIP: usize = 10;
/// How people pick examples: the first cells from the top, those and then some later ones, or any cells at all.
const PICKING: [f32; 3] = [0.75, 0.1, 0.15];

/// The request's examples, checked.
pub struct Examples<'r> {
    /// In order of their first line.
    pub formats: Vec<&'r Format>,
    /// Each marked line in order, with its format. None where it was rejected.
    pub lines: Vec<(usize, Option<usize>)>,
    pub marks: Marks,
    pub painted: bool,
}

impl<'r> Examples<'r> {
    pub fn of(request: &'r LearnRequest) -> Result<Self> {
        let LearnRequest { grid, column, .. } = request;
        let direction = if request.across { Direction::Across } else { Direction::Down };
        let last_column = request.last_column.unwrap_or(*column);
        limits::EXAMPLES.check(request.examples.len().max(request.rejected.len()))?;
        if last_column < *column {
            return Err(Error::Invalid {
                part: "lastColumn",
                problem: format!("{last_column} comes before the column, {column}"),
            });
        }
        let (mut formats, mut looks, mut lines) = (Vec::new(), Vec::new(), Vec::new());
        let mut previous: Option<(&Format, usize)> = None;
        for example in request.examples.iter().ordered_by_key(|example| example.row) {
            grid.check_inside("The example", direction.cell(example.row, last_column))?;
            let index = previous
                .filter(|(format, _)| **format == example.format)
                .map(|(_, index)| index)
                .unwrap_or_else(|| {
                    let look = example.format.canonical();
                    looks.iter().position(|known| *known == look).unwrap_or_else(|| {
                        formats.push(&example.format);
                        looks.push(look);
                        looks.len() - 1
                    })
                });
            limits::FORMATS.check(formats.len())?;
            previous = Some((&example.format, index));
            lines.push((example.row, Some(index)));
        }
        if looks.contains(&Format::default()) {
            return Err(Error::Invalid { part: "example", problem: "it has no fill, font colour or style".to_owned() });
        }
        let marked = lines.iter().map(|(line, _)| *line).dedup().collect_vec();
        if marked.is_empty() {
            return Err(Error::NoExamples);
        }
        for &row in &request.rejected {
            grid.check_inside("The rejected cell", direction.cell(row, *column))?;
            lines.push((row, None));
        }
        lines.sort_unstable();
        lines.dedup();
        if let Some((twice, _)) = lines.iter().tuple_windows().find(|(one, next)| one.0 == next.0) {
            return Err(Error::Contradiction { cell: grid.address(direction.cell(twice.0, *column)) });
        }
        let marks = Marks { direction, fields: *column..=last_column, lines: marked };
        Ok(Self { formats, lines, marks, painted: request.painted })
    }

    /// The marked records, in order, with their formats.
    pub fn records<'f>(&'f self, frame: &'f Frame) -> impl Iterator<Item = (usize, Option<usize>)> + Clone + 'f {
        self.lines.iter().filter_map(|&(line, format)| Some((frame.table.records.binary_search(&line).ok()?, format)))
    }
}

/// What is known about one format, on the records of a view.
pub struct Evidence {
    pub hue: Hue,
    pub examples: Mask,
    pub count: usize,
    /// Plain records that someone working down the column went past.
    pub passed: Mask,
    pub rejected: Mask,
    /// The other formats' examples.
    pub others: Mask,
    /// How many marks may be slips.
    pub tolerance: usize,
    pub painted: bool,
}

impl Evidence {
    pub fn of(examples: &Examples, view: &View) -> Vec<Self> {
        let mut looks = vec![None; view.len()];
        for (record, format) in examples.records(view.frame) {
            if let Ok(index) = view.records.binary_search(&record) {
                looks[index] = Some(format);
            }
        }
        let evidence = |(index, format): (usize, &&Format)| {
            let own = mask_of(&looks, |look| look == Some(Some(index)));
            let (count, painted) = (own.count_ones(..), examples.painted);
            let mut passed = mask_of(&looks, |look| look.is_none());
            passed.remove_range(own.maximum().filter(|_| !painted).unwrap_or(view.len())..);
            let tolerance = if painted {
                (2 + count / 40).min(count / 4)
            } else {
                usize::from(count >= ENOUGH_FOR_A_SLIP) + count / 20
            };
            Self {
                hue: Hue::of(format),
                rejected: mask_of(&looks, |look| look == Some(None)),
                others: mask_of(&looks, |look| look.flatten().is_some_and(|other| other != index)),
                examples: own,
                count,
                passed,
                tolerance,
                painted,
            }
        };
        examples.formats.iter().enumerate().map(evidence).collect()
    }

    /// Whether a rule takes in the examples, bar slips.
    pub fn is_covered_by(&self, mask: &Mask) -> bool {
        self.examples.difference_count(mask) <= self.tolerance
    }

    /// The plain records that count against a rule.
    pub fn negatives(&self) -> Mask {
        &self.passed | &self.rejected
    }

    /// How the marks sit with the cells that would show this format. None where they rule it out.
    pub fn fit(&self, shown: &Mask) -> Option<Fit> {
        let (missed, skipped) = (self.examples.difference_count(shown), self.passed.intersection_count(shown));
        let slips = missed + if self.painted { skipped } else { 0 };
        if slips > self.tolerance || !shown.is_disjoint(&self.rejected) {
            return None;
        }
        let (size, picked) = (shown.count_ones(..), self.count - missed);
        if self.painted || skipped == 0 {
            return Some(Fit { size, picked, leading: picked, skipped: 0, slips });
        }
        let first_skipped = self.passed.intersection(shown).next().unwrap_or(0);
        Some(Fit { size, picked, leading: self.examples.count_ones(..first_skipped).min(picked), skipped, slips })
    }
}

#[derive(Clone, Copy)]
pub struct Fit {
    /// Records that show the format.
    pub size: usize,
    /// Those that are examples.
    pub picked: usize,
    /// Examples before the first record that was skipped.
    pub leading: usize,
    pub skipped: usize,
    pub slips: usize,
}

/// The log of the ways to choose `picked` of `size`.
pub fn log_ways(size: usize, picked: usize) -> f32 {
    // Stirling's series is within 0.1% from 1 up.
    let factorial = |n: usize| {
        if n < 2 { 0.0 } else { (n as f32 + 0.5) * ln(n) - n as f32 + 0.918_938_5 + 1.0 / (12.0 * n as f32) }
    };
    (factorial(size) - factorial(picked) - factorial(size.saturating_sub(picked))).max(0.0)
}

/// Adds how well the formats' fits explain the marks.
pub fn likelihood(fits: &[Fit], evidence: &Evidence, features: &mut Features) {
    let total = |of: fn(&Fit) -> f32| fits.iter().map(of).sum::<f32>();
    let slips = total(|fit| fit.slips as f32);
    features.each(Feature::Slips, [slips, slips * ln(evidence.examples.len())]);
    if evidence.painted {
        return;
    }
    let skipped = total(|fit| fit.skipped as f32);
    let anywhere = total(|fit| log_ways(fit.size, fit.picked));
    let later = total(|fit| log_ways(fit.size - fit.leading, fit.picked - fit.leading));
    let starts_at_top = fits.iter().all(|fit| fit.leading > 0);
    let chances = [(skipped == 0.0).then_some(0.0), starts_at_top.then_some(-later), Some(-anywhere)];
    let ways = chances.into_iter().zip(PICKING).filter_map(|(chance, share)| Some(chance? + share.ln()));
    features.add(Feature::Likelihood, 0, log_sum(ways));
    if skipped == 0.0 {
        let most = fits.iter().map(|fit| fit.picked).max().unwrap_or(0);
        features.add(
            Feature::FromTop,
            if evidence.rejected.is_clear() { usize::from(most > 1) + usize::from(most > 3) } else { 3 },
            1.0,
        );
    } else {
        features.each(Feature::Skipping, [f32::from(starts_at_top), skipped.ln_1p(), anywhere.ln_1p(), later.ln_1p()]);
    }
    let spent = fits.iter().filter(|fit| fit.size == fit.picked).count();
    let is_all = f32::from(spent == fits.len());
    features.each(Feature::NothingNew, [spent as f32, is_all, is_all * ln(fits.iter().map(|fit| fit.picked).sum())]);
}
