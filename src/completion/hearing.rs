//! Collects what every predictor, formula and restriction says about one cell.

use itertools::Itertools;

use super::data::{Choice, Entry, Input};
use super::known::{Board, Checks, Derived};
use super::predictors::{Effort, Family, Guess, Query};
use super::prior::{self, Contender, Expert, Setting};
use super::survey::{Site, Survey};
use super::testimony::{Testimony, Track};
use crate::sheet::Cell;

/// A guess at another cell is an input only if it is this likely, or the target is a label that must agree with it.
/// Otherwise it would add noise, and make intervals too narrow.
const SURE_INPUT: f64 = 0.85;
/// The relevance from which a label must agree with another field.
const BOUND: f64 = 0.45;
const IRRELEVANT: f64 = 0.15;
/// A field with more values than this is not searched for those that keep its constraints.
const MOST_SIFTED: usize = 64;

/// The evidence about a cell, as the prior takes it.
pub struct Hearing<'a> {
    pub setting: Setting<'a>,
    pub contenders: Vec<Contender>,
    pub experts: Vec<Expert>,
    pub checks: Checks<'a>,
    /// That the chosen values which the predictors took as inputs, or which ruled others out, are right.
    pub certainty: f64,
    derived: &'a [Derived],
}

impl Hearing<'_> {
    /// The likeliest formula that gives exactly this value, or one nearly as likely that can be written in the cell.
    pub fn derived(&self, choice: &Choice) -> Option<&Derived> {
        let giving = self.derived.iter().filter(|derived| derived.interval.is_none() && derived.choice == *choice);
        let merit =
            |derived: &Derived| derived.probability * derived.certainty + if derived.forwards { 0.2 } else { 0.0 };
        giving.rev().max_by(|a, b| merit(a).total_cmp(&merit(b)))
    }

    /// No predictor that has been exact expects a negative number.
    pub fn stays_positive(&self) -> bool {
        self.setting.testimonies.iter().all(|testimony| testimony.track.hit < 0.5 || testimony.guess.centre >= 0.0)
    }
}

/// None where the cell's column has nothing to learn from.
pub fn hear<T>(
    board: &mut Board,
    survey: &mut Survey,
    cell: Cell,
    derived: &[Derived],
    judge: impl FnOnce(&mut Board, Hearing) -> T,
) -> Option<T> {
    let site = survey.site(cell)?;
    let (given, certainty) = given(board, &site);
    let panel = survey.panel(&site, &given, Effort::Full);
    let turned = survey.sideways(cell, &site).map(|site| (survey.panel(&site, &[], Effort::Patterns), site.record));
    let query = Query::target(&site.study, site.record, &given);
    let turned = turned.as_ref().map(|(panel, record)| (panel, Query::target(&panel.study, *record, &[])));
    let mut testimonies = Vec::new();
    let silent = panel.testify(&query, &mut testimonies);
    if let Some((panel, query)) = &turned {
        let own = testimonies.len();
        panel.testify(query, &mut testimonies);
        let scale = panel.study.span() / site.study.span();
        testimonies[own..].iter_mut().for_each(|testimony| testimony.turn(scale));
    }
    board.guard(cell);
    let checks = board.checks(cell);
    testimonies
        .extend(derived.iter().filter(|derived| derived.interval.is_none()).map(|derived| by_formula(board, derived)));
    let remaining = remaining(board, &checks, cell, &site);
    let certainty = if remaining.is_some() { certainty.min(board.premise(cell)) } else { certainty };
    testimonies.extend(remaining);
    let setting = Setting::new(&query, &panel.inputs, silent, &testimonies);
    let contenders = prior::contenders(&setting, |choice| board.conflict(&checks, cell, &choice.value));
    let experts = prior::experts(&setting);
    Some(judge(board, Hearing { setting, contenders, experts, checks, certainty, derived }))
}

/// The exact values chosen for other fields of the record, and the probability that all are right.
fn given(board: &Board, Site { study, record }: &Site) -> (Vec<(usize, Entry)>, f64) {
    let (frame, mut certainty) = (&study.frame, 1.0);
    let chosen = |input: &Input| {
        let (index, least) =
            (input.field?, if study.is_discrete() && input.relevance >= BOUND { 0.0 } else { SURE_INPUT });
        // It would cost a panel of its own, and change nothing.
        if study.is_ample() && input.relevance < IRRELEVANT {
            return None;
        }
        let field = &frame.fields[index];
        let key = field.source.unwrap_or(index);
        let belief =
            board.belief(frame.cell(*record, key)?).filter(|it| it.interval.is_none() && it.probability >= least)?;
        let entry = frame.fields[key].entry_of(&belief.choice);
        if key != index {
            // A joined field has what it has in any other record with this key.
            return Some((index, field.entry(*frame.fields[key].records_with(entry).first()? as usize)));
        }
        certainty *= belief.probability;
        Some((index, entry))
    };
    let given = study.inputs.iter().filter_map(chosen).collect();
    (given, certainty)
}

fn by_formula<'a>(board: &Board, derived: &Derived) -> Testimony<'a> {
    let (relation, reason) = (&board.relations[derived.relation], derived.reason(board));
    Testimony {
        family: if derived.forwards { Family::Formula } else { Family::Solved },
        guess: Guess::one(derived.choice.clone(), if relation.rival { 0.0 } else { relation.probability }),
        track: Track {
            coverage: if board.is_recurrence(derived.relation) { 0.5 } else { 1.0 },
            streak: if relation.exceptions.is_empty() { relation.support } else { 0 },
            ..Track::of_relation(derived.probability, relation.support)
        },
        formula: Some(derived.relation),
        reason: Box::new(move || reason.clone()),
    }
}

/// The values of a list, or of the field, that the constraints leave, where they rule out most.
fn remaining<'a>(board: &mut Board, checks: &Checks, cell: Cell, site: &Site) -> Option<Testimony<'a>> {
    let study = &site.study;
    // Past the end of an ordered field, a new value is as good as any that it has.
    let is_closed = study.is_discrete() && board.bounds(cell, 0.5).iter().all(|bound| bound.is_infinite());
    let own = || (is_closed && study.classes.len() <= MOST_SIFTED).then(|| (1.0, study.classes.clone()));
    let (listed, domain) = board.domain(cell).map(|(relation, domain)| (relation.probability, domain)).or_else(own)?;
    let conflicts = domain.iter().map(|choice| board.conflict(checks, cell, &choice.value)).collect_vec();
    let (left, broken): (Vec<_>, Vec<_>) = domain.into_iter().zip(conflicts).partition(|(_, conflict)| *conflict < 0.5);
    let probability = listed * broken.iter().map(|(_, conflict)| *conflict).reduce(f64::min)? / left.len() as f64;
    let guess =
        Guess::tally(left.iter().map(|(choice, _)| (choice.clone(), 0.5 + study.count(choice) as f64)).take(16))?;
    let reason = if left.len() == 1 { "the only known value" } else { "one of the known values" };
    Some(Testimony {
        family: Family::Remaining,
        guess,
        track: Track::of_relation(probability, broken.len()),
        formula: None,
        reason: Box::new(move || format!("It is {reason} that the rest of the sheet allows.")),
    })
}
