//! Learns conditional-formatting rules from a few coloured cells. `docs/rules.md` describes the method.

mod candidates;
mod choices;
mod contract;
mod evidence;
mod frame;
mod language;
mod meaning;
mod posterior;
mod ranker;
mod sample;
mod search;
mod surroundings;
mod trace;
mod view;

pub use contract::*;
use evidence::Examples;
use frame::Frame;
use itertools::Itertools;
pub use ranker::Ranker;
use search::{Found, search};
pub use trace::Trace;

use crate::{
    Error, Result,
    formula::{Coordinate, Reference},
};

const DEFAULT_LIMIT: usize = 3;

/// Learns conditional-formatting rules from a few formatted cells.
pub fn learn_rules(request: &LearnRequest) -> Result<LearnAnswer> {
    Ranker::trained()?.learn(request)
}

/// Gives a suggestion again with other constants. It need no longer fit the examples.
pub fn edit_rules(request: &EditRequest) -> Result<Suggestion> {
    let examples = Examples::of(&request.learned)?;
    let frame = request.learned.frame(&examples);
    let outcome = search(&frame, &examples, Ranker::trained()?, request.learned.limit());
    let invalid = |part, problem| Error::Invalid { part, problem };
    let missing = || invalid("suggestion", format!("there is none at place {}", request.suggestion));
    let mut found = outcome.found.into_iter().nth(request.suggestion).ok_or_else(missing)?;
    if request.constants.len() != found.rules.len() {
        return Err(invalid(
            "constants",
            format!("there are {} rules, not {}", found.rules.len(), request.constants.len()),
        ));
    }
    let whole = view::View::whole(&frame);
    for ((_, condition, records), values) in found.rules.iter_mut().zip(&request.constants) {
        language::set_constants(condition, values, &frame)?;
        *records = whole.mask(condition);
    }
    Ok(suggestion(&Found { slips: Vec::new(), ..found }, &frame, &examples))
}

impl Ranker {
    /// As [`learn_rules`], with these weights.
    pub fn learn(&self, request: &LearnRequest) -> Result<LearnAnswer> {
        let examples = Examples::of(request)?;
        let frame = request.frame(&examples);
        let outcome = search(&frame, &examples, self, request.limit());
        Ok(LearnAnswer {
            suggestions: outcome.found.iter().map(|found| suggestion(found, &frame, &examples)).collect(),
            ask: outcome.doubtful.map(|record| frame.table.records[record]),
            cut_short: outcome.cut_short,
        })
    }
}

impl LearnRequest {
    fn limit(&self) -> usize {
        self.limit.unwrap_or(DEFAULT_LIMIT)
    }

    fn frame(&self, examples: &Examples) -> Frame<'_> {
        let today = self.today.map(f64::floor).filter(|&today| self.grid.calendar().date(today).is_some());
        Frame::around(&self.grid, &examples.marks, self.spare_rows, today)
    }
}

fn suggestion(found: &Found, frame: &Frame, examples: &Examples) -> Suggestion {
    let (table, at) = (&frame.table, frame.range.first);
    let header = |reference: &Reference| {
        let is_here =
            [reference.first.row, reference.first.column].contains(&Coordinate::Offset(0)) && reference.last.is_none();
        table.columns[table.column_of(reference.area(table.grid, at).filter(|_| is_here)?.first)?].name.clone()
    };
    let rule = |(format, condition, records): &(usize, language::Condition, language::Mask)| {
        let formula = language::formula(condition, frame);
        Rule {
            text: formula.readable(table.grid, at, header),
            sentence: language::sentence(condition, frame),
            formula: formula.formula(table.grid, at),
            format: examples.formats[*format].clone(),
            rows: records.ones().map(|record| table.records[record]).collect(),
            constants: language::constants(condition, frame),
        }
    };
    let rules = found.rules.iter().map(rule).collect_vec();
    Suggestion {
        confidence: found.confidence.into(),
        range: table.grid.address(frame.range),
        sentence: rules.iter().map(|rule| &rule.sentence).join("; "),
        rules,
        slips: found.slips.iter().map(|&record| table.records[record]).collect(),
    }
}
