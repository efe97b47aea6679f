//! Base predictors: each has one idea of where a value comes from. None knows how far it can be trusted.

mod alongside;
mod cycles;
mod flash_fill;
mod forest;
mod guess;
mod keys;
mod library;
mod matrix;
mod neighbours;
mod process;
mod query;
mod scale;
mod series;
mod similar;

use itertools::Itertools;

pub use guess::Guess;
pub use query::Query;
pub use similar::nearest_record;

use super::data::{Input, Study};
use crate::sorting::Ordered;

/// The families that the prior tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Usual,
    Recent,
    Above,
    Below,
    Series,
    SeriesBack,
    Between,
    Calendar,
    Counter,
    Growth,
    Cycle,
    Follows,
    Change,
    SameKey,
    KeySeries,
    Copy,
    Offset,
    Ratio,
    Along,
    FlashFill,
    Mention,
    NearestRow,
    SimilarRows,
    Forest,
    Process,
    Tree,
    Linear,
    Logistic,
    /// The neighbour in the target's own record.
    SidewaysNeighbour,
    /// A series or a cycle along the target's own record.
    SidewaysSeries,
    /// Another record that the target's own runs parallel to.
    SidewaysParallel,
    /// What a restriction leaves.
    Remaining,
    Formula,
    /// A formula solved for one of its inputs.
    Solved,
}

impl Family {
    pub const COUNT: usize = Self::Solved as usize + 1;

    /// What it counts as when the table is read in the other direction.
    pub fn sideways(self) -> Self {
        match self {
            Self::Above | Self::Below | Self::Usual | Self::Recent => Self::SidewaysNeighbour,
            Self::Copy | Self::Offset | Self::Ratio | Self::Along => Self::SidewaysParallel,
            _ => Self::SidewaysSeries,
        }
    }
}

/// One way to predict a field.
pub trait Predictor {
    fn family(&self) -> Family;

    /// None where it has nothing to say. It must learn only from what the query may see, so that a trial is fair.
    fn predict(&self, query: &Query) -> Option<Guess>;

    /// One plain sentence on what `predict` gave.
    fn reason(&self, query: &Query) -> String;
}

pub type Predictors = Vec<Box<dyn Predictor>>;

/// How much work to put into a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    /// Only patterns in the order of the cells.
    Patterns,
    /// Also keys, text and similar records.
    Light,
    /// Also every fitted model.
    Full,
}

/// What predictors are fitted to: a study, and those of its inputs that the targets have.
pub struct Lesson<'a> {
    pub study: &'a Study,
    /// Indexes into the study's inputs, most relevant first.
    pub inputs: &'a [usize],
}

/// A search among many predictors of one family looks at no more trials than this.
const AUDITIONS: usize = 24;

impl<'a> Lesson<'a> {
    pub fn fit(&self, effort: Effort) -> Predictors {
        let mut all = Predictors::new();
        neighbours::fit(&mut all);
        series::fit(self.study, &mut all);
        cycles::fit(&mut all);
        alongside::fit(self, &mut all);
        if effort >= Effort::Light {
            keys::fit(self, &mut all);
            flash_fill::fit(self, &mut all);
        }
        // With one value to learn, or no value that recurs, a model has nothing to add.
        let Study { classes, records, range, .. } = self.study;
        let learnable = classes.len() > 1 && (range.is_some() || classes.len() < records.len()) && records.len() > 2;
        if effort >= Effort::Light && learnable && !self.informative().is_empty() {
            similar::fit(self, &mut all);
            forest::fit(self, &mut all);
            if effort == Effort::Full {
                process::fit(self, &mut all);
                library::fit(self, &mut all);
            }
        }
        all
    }

    fn input(&self, index: usize) -> &'a Input {
        &self.study.inputs[index]
    }

    /// The inputs that a model can learn from.
    fn informative(&self) -> Vec<usize> {
        self.inputs.iter().copied().filter(|&index| self.input(index).is_informative()).collect()
    }

    /// The fields among the inputs.
    fn fields(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        self.inputs.iter().filter_map(|&index| self.input(index).field)
    }

    /// Adds the few of these predictors that do best on the nearest trials.
    fn audition<P: Predictor + 'static>(&self, all: &mut Predictors, keep: usize, rivals: impl Iterator<Item = P>) {
        let study = self.study;
        let positions = (study.first_trial..study.records.len()).rev().take(AUDITIONS);
        let trials = positions.map(|position| (Query::trial(study, position), study.choice(position))).collect_vec();
        // A miss costs more than silence, and a near miss less than a wide one.
        let merit = |rival: &P| {
            let outcomes = trials.iter().filter_map(|(query, truth)| Some((rival.predict(query)?, *truth)));
            let worth = |(guess, truth): (Guess, _)| match guess.error(truth, study.span()) {
                _ if guess.first() == truth => 1.0,
                Some(error) => 0.3 - 1.5 * error.min(0.5),
                None => -0.5,
            };
            outcomes.map(worth).reduce(|sum, worth| sum + worth)
        };
        let rated = rivals.filter_map(|rival| Some((merit(&rival)?, rival)));
        let best = rated.ordered_by(|a, b| b.0.total_cmp(&a.0)).take(keep);
        all.extend(best.map(|(_, rival)| Box::new(rival) as Box<dyn Predictor>));
    }
}

/// From 0 for no evidence towards 1 for a long run of it.
fn saturate(run: usize) -> f64 {
    run as f64 / (run as f64 + 2.0)
}
