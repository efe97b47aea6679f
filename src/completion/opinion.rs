//! All that can be said about one cell, given the cells that are known or chosen.

use itertools::Itertools;

use super::data::Choice;
use super::hearing::{Hearing, hear};
use super::known::{Belief, Board, Checks, Derived};
use super::prior::{Blend, Contender, Prior};
use super::survey::Survey;
use crate::constraints::Relation;
use crate::sheet::Cell;
use crate::sorting::Ordered;

/// That the truth lies in an estimate's interval.
pub const COVERAGE: f64 = 0.82;
/// A constraint this likely removes the values that break it.
const HARD: f64 = 0.9;
/// A relation this likely and this well supported, which no other disputes, needs no second opinion.
const BEYOND_DOUBT: (f64, usize) = (0.985, 60);
/// A formula this likely leaves its result no other value.
const BINDING: f64 = 0.97;
/// What a hard formula gives is filled in before other cells, if the prior finds it this likely.
const CREDIBLE: f64 = 0.75;
/// Nothing that is learned from a sheet is surer than this.
const SUREST: f64 = 0.995;
/// A number is offered as exact from these probabilities on, and otherwise estimated.
const EXACT: f64 = 0.5;
const EXACT_IF_CENTRAL: f64 = 0.4;
/// A less likely value is not worth showing.
const LEAST_PROBABILITY: f64 = 0.02;
/// Fewer numbers than this give no idea of their spread.
const FEWEST_FOR_AN_ESTIMATE: usize = 3;

/// How many values near an estimate are tried for one that keeps the constraints.
const MOST_TRIES: usize = 48;

/// A value for a cell.
#[derive(Clone, Debug)]
pub struct Pick {
    /// Its probability is the one that it has if the chosen values are right.
    pub belief: Belief,
    pub formula: Option<String>,
    pub reason: String,
}

/// What a cell may hold, best first.
#[derive(Clone, Debug, Default)]
pub struct Opinion {
    pub picks: Vec<Pick>,
    /// The unit in which an interval's width counts.
    pub span: f64,
}

pub struct Judge<'a> {
    pub board: Board<'a>,
    pub survey: Survey<'a>,
    pub prior: &'a Prior,
}

impl Judge<'_> {
    /// The cell's opinion, where its first pick is what a hard formula or a sure key gives.
    pub fn by_formula(&mut self, cell: Cell) -> Option<Opinion> {
        let derived = self.board.derive(cell);
        let Some(best) = derived.first() else { return self.by_key(cell) };
        (best.probability >= HARD).then_some(())?;
        let agrees = |pick: &Pick| pick.belief.choice == best.choice && pick.belief.probability >= CREDIBLE;
        Some(self.opinion_given(cell, &derived)).filter(|opinion| opinion.picks.first().is_some_and(agrees))
    }

    fn by_key(&mut self, cell: Cell) -> Option<Opinion> {
        let (relation, belief) = self.board.by_key(cell, is_beyond_doubt)?;
        let belief = Belief { probability: belief.probability.min(SUREST), ..belief };
        Some(Opinion { picks: vec![Pick { belief, formula: None, reason: format!("{}.", relation.text) }], span: 0.0 })
    }

    /// Whether a formula beyond doubt will give the cell, once other cells are chosen.
    pub fn will_follow(&self, cell: Cell) -> bool {
        self.board.own_formula(cell).is_some_and(is_beyond_doubt) && self.board.awaited(cell).next().is_some()
    }

    pub fn opinion(&mut self, cell: Cell) -> Opinion {
        let derived = self.board.derive(cell);
        self.opinion_given(cell, &derived)
    }

    fn opinion_given(&mut self, cell: Cell, derived: &[Derived]) -> Opinion {
        if let Some(opinion) = self.conclusive(cell, derived) {
            return opinion;
        }
        let is_target = self.board.grid.formula_at(cell).is_none();
        let (prior, Self { board, survey, .. }) = (self.prior, &mut *self);
        let heard =
            is_target.then(|| hear(board, survey, cell, derived, |board, hearing| weigh(board, prior, cell, &hearing)));
        heard.flatten().unwrap_or_else(|| Opinion {
            picks: derived.iter().take(1).map(|derived| self.pick(cell, derived)).collect(),
            span: 0.0,
        })
    }

    /// The opinion of formulas alone, where that is enough.
    pub fn conclusive(&self, cell: Cell, derived: &[Derived]) -> Option<Opinion> {
        let best = derived.first()?;
        let relation = &self.board.relations[best.relation];
        let disputed = derived
            .iter()
            .any(|other| other.choice != best.choice && other.probability > 0.5 && other.interval.is_none());
        // Predictors learn from true values only, so they cannot judge what follows from an estimate.
        let enough = match best.interval {
            Some(_) => best.probability >= HARD,
            None => best.probability >= BEYOND_DOUBT.0 && is_beyond_doubt(relation) && !disputed,
        };
        enough.then(|| Opinion { picks: vec![self.pick(cell, best)], span: 0.0 })
    }

    fn pick(&self, cell: Cell, derived: &Derived) -> Pick {
        let Derived { choice, probability, certainty, interval, forwards, relation } = derived.clone();
        let probability = if interval.is_some() { probability * COVERAGE } else { probability.min(SUREST) };
        let formula = forwards.then(|| self.board.formula(cell, relation)).flatten();
        Pick {
            belief: Belief { choice, probability, interval, certainty, relation: Some(relation) },
            formula,
            reason: derived.reason(&self.board),
        }
    }
}

fn is_beyond_doubt(relation: &Relation) -> bool {
    relation.probability >= BEYOND_DOUBT.0 && relation.support >= BEYOND_DOUBT.1
}

fn weigh(board: &mut Board, prior: &Prior, cell: Cell, hearing: &Hearing) -> Opinion {
    let Hearing { setting, contenders, experts, checks, .. } = hearing;
    let backing = |choice: &Choice| hearing.derived(choice).map_or(0.0, |derived| derived.probability);
    // A series may end, so a formula that reads its own results binds no cell.
    let binds = |derived: &&Derived| {
        derived.forwards && derived.probability * derived.certainty >= BINDING && !board.is_recurrence(derived.relation)
    };
    let binding = contenders.iter().filter_map(|contender| hearing.derived(&contender.choice)).filter(binds);
    let bound = binding.map(|derived| derived.probability).fold(0.0, f64::max);
    let conflict = |contender: &Contender| contender.conflict.max(bound);
    let kept = contenders.iter().filter(|it| conflict(it) < HARD || conflict(it) <= backing(&it.choice));
    let odds =
        kept.map(|contender| (contender, prior.odds(contender))).ordered_by(|a, b| b.1.total_cmp(&a.1)).collect_vec();
    let total = 1.0 + odds.iter().map(|(_, odds)| odds).sum::<f64>();
    let likely =
        odds.into_iter().map(|(contender, odds)| (contender, odds / total)).filter(|pair| pair.1 >= LEAST_PROBABILITY);
    let pick = |choice: Choice, probability: f64, witness: usize| {
        let derived = hearing
            .derived(&choice)
            .filter(|derived| derived.probability >= 0.5 || setting.testimonies[witness].formula.is_some());
        let is_offered = |derived: &&Derived| derived.forwards && derived.probability.max(probability) >= 0.5;
        Pick {
            belief: Belief {
                // The formula's own value, to the last digit.
                choice: derived.map_or(choice, |derived| derived.choice.clone()),
                probability,
                interval: None,
                certainty: derived.map_or(hearing.certainty, |derived| derived.certainty),
                relation: derived.map(|derived| derived.relation),
            },
            formula: derived.filter(is_offered).and_then(|derived| board.formula(cell, derived.relation)),
            reason: derived.map_or_else(&setting.testimonies[witness].reason, |derived| derived.reason(board)),
        }
    };
    let mut picks = likely.map(|(it, chance)| pick(it.choice.clone(), chance.min(SUREST), it.witness)).collect_vec();
    let study = setting.study;
    // An unlikely exact value still comes first where it is about as close to the truth as an estimate would be.
    let stands = |blend: &Blend, best: &Belief| {
        let is_central = (best.choice.number() - blend.centre).abs() <= (blend.interval[1] - blend.interval[0]) / 4.0;
        best.probability >= if is_central { EXACT_IF_CENTRAL } else { EXACT }
    };
    let is_open = bound == 0.0 && picks.first().is_none_or(|best| best.belief.probability < EXACT);
    let blend = (is_open && study.known.len() >= FEWEST_FOR_AN_ESTIMATE).then(|| prior.blend(experts)).flatten();
    let blend = blend.filter(|blend| !picks.first().is_some_and(|best| stands(blend, &best.belief)));
    if let Some((belief, blend)) =
        blend.and_then(|blend| Some((estimate(board, checks, cell, &blend, hearing)?, blend)))
    {
        picks.retain(|pick| pick.belief.choice != belief.choice);
        let reason = (setting.testimonies[blend.witness].reason)();
        picks.insert(0, Pick { belief, formula: None, reason });
    }
    Opinion { picks, span: study.span() }
}

/// A blend as a value of its column that keeps the hard constraints, with its interval.
fn estimate(board: &mut Board, checks: &Checks, cell: Cell, blend: &Blend, hearing: &Hearing) -> Option<Belief> {
    let study = hearing.setting.study;
    let (style, span) = (study.style, study.span());
    let [lowest, highest] = board.bounds(cell, HARD);
    let lowest =
        if study.range?[0] >= 0.0 && highest >= 0.0 && hearing.stays_positive() { lowest.max(0.0) } else { lowest };
    let fit = |number: f64| style.roughly(number, span).clamp(lowest, highest);
    let ([low, high], centre) = (blend.interval.map(fit), fit(blend.centre));
    let steps = (1..=8).flat_map(|step| [step, -step]).map(f64::from);
    let grid = steps.flat_map(|step| [centre + step * style.unit(span), centre + step * (high - low) / 8.0]).map(fit);
    let named = hearing.contenders.iter().map(|contender| &contender.choice).chain(&study.classes).map(Choice::number);
    let others = grid.chain(named).ordered_by(|a, b| (a - centre).abs().total_cmp(&(b - centre).abs())).dedup();
    let tries = [centre].into_iter().chain(others.take(MOST_TRIES)).filter_map(Choice::of_number);
    let mut keeping = |checks| tries.clone().find(|choice| board.conflict(checks, cell, &choice.value) < HARD);
    // A formula that no likely value can keep has not given the cell's value, and does not deny it an estimate.
    let none = Checks::default();
    let choice = keeping(checks).or_else(|| keeping(&none))?;
    let unit = if low < high { 0.0 } else { style.unit(span) };
    let interval = [fit(low - unit).min(choice.number()), fit(high + unit).max(choice.number())];
    (interval[0] < interval[1]).then_some(Belief {
        choice,
        probability: COVERAGE,
        interval: Some(interval),
        certainty: 1.0,
        relation: None,
    })
}
