//! Which records and columns of a large table are worth searching.

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::{
    evidence::{Evidence, Examples},
    frame::Frame,
    language::Field,
    posterior::Posterior,
    ranker::Ranker,
    view::View,
};
use crate::sorting::Ordered;

/// Columns nearest to the coloured one that are searched.
pub const MOST_FIELDS: usize = 256;
/// Records that the search looks at: the first, an even spread, and the marked ones.
const SEARCHED: [usize; 3] = [512, 1536, 512];
/// The same, for a first look at which columns matter. It pays on a table with many more cells than that.
const SCREENED: [usize; 3] = [48, 48, 64];
const CELLS_WORTH_SCREENING: usize = 4_000;
/// A column matters where the colourings that read it are together this likely.
const LEAST_CHANCE: f32 = 0.002;

pub struct Sample {
    /// In order.
    pub records: Vec<usize>,
    /// Nearest first.
    pub fields: Vec<Field>,
}

impl Sample {
    pub fn of(frame: &Frame, examples: &Examples, ranker: &Ranker) -> Self {
        let own = frame.own.unwrap_or(0);
        let filled = (0..frame.table.columns.len())
            .filter(|&field| field == own || !frame.column(field).values().all(|value| value.is_blank()));
        let mut fields = filled.ordered_by_key(|field| field.abs_diff(own)).take(MOST_FIELDS).collect_vec();
        let records = records(frame, examples, SEARCHED);
        if records.len() * (fields.len() - 1) > CELLS_WORTH_SCREENING
            && records.len() > 2 * SCREENED.iter().sum::<usize>()
        {
            let chances = screen(frame, examples, &fields, ranker);
            fields.retain(|&field| field == own || chances[field] >= LEAST_CHANCE);
        }
        Self { records, fields }
    }
}

/// For each column, how likely the rules are to read it, among those found on a few records.
fn screen(frame: &Frame, examples: &Examples, fields: &[Field], ranker: &Ranker) -> Vec<f32> {
    let view = View::new(frame, records(frame, examples, SCREENED));
    let Posterior { choices, colourings, .. } = Posterior::of(&view, fields, &Evidence::of(examples, &view), ranker);
    let total: f32 = colourings.iter().map(|colouring| colouring.probability).sum();
    let mut chances = vec![0.0; frame.table.columns.len()];
    for colouring in &colourings {
        for set in &colouring.sets {
            let chance = colouring.probability / total * (set.score - colouring.sets[0].score).exp();
            let rules = set.picks.iter().flat_map(|&pick| &choices[pick].rules);
            rules.flat_map(|rule| rule.condition.fields()).sorted().dedup().for_each(|field| chances[field] += chance);
        }
    }
    chances
}

fn records(frame: &Frame, examples: &Examples, [first, spread, marked]: [usize; 3]) -> Vec<usize> {
    let count = frame.table.records.len();
    if count <= first + spread {
        return (0..count).collect();
    }
    // A fixed seed gives the same answer every time, without falling in step with a cycle in the data.
    let mut random = fastrand::Rng::with_seed(0);
    let stride = (count - first) as f64 / spread as f64;
    let spread = (0..spread).map(|place| first + ((place as f64 + random.f64()) * stride) as usize).collect_vec();
    let by_format = examples.records(frame).into_group_map_by_with_hasher(|(_, format)| *format, FxBuildHasher);
    let share = (marked / by_format.len()).max(1);
    let marked = by_format
        .values()
        .flat_map(|marks| marks.iter().step_by(marks.len().div_ceil(share)).map(|(record, _)| *record));
    (0..first).chain(spread).chain(marked).filter(|&record| record < count).sorted().dedup().collect()
}
