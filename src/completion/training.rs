//! What the trainer of the prior needs of the engine. It is no part of the product's API.

use super::hearing::{Hearing, hear};
use super::{CompleteAnswer, CompleteRequest, data::Choice, judging};
use crate::Result;
use crate::sheet::Value;

pub use super::prior::Prior;

/// The evidence about one target whose value is known.
pub struct Example {
    /// The truth is a number.
    pub numeric: bool,
    /// For each value that some predictor names: whether it is right, and its features.
    pub values: Vec<(bool, Vec<f32>)>,
    /// For each estimate: the truth less it and the unit of its interval, both in spans, and its features.
    pub estimates: Vec<([f32; 2], Vec<f32>)>,
}

/// The examples of a request whose targets truly hold `truths`. Targets that need no prior give none.
pub fn examples(request: &CompleteRequest, truths: &[Value]) -> Result<Vec<Example>> {
    judging(request, Prior::trained(), |judge, _, _| {
        let example = |(&cell, truth): (_, &Value)| {
            let derived = Some(judge.board.derive(cell)).filter(|derived| judge.conclusive(cell, derived).is_none())?;
            hear(&mut judge.board, &mut judge.survey, cell, &derived, |_, hearing| example(hearing, truth))?
        };
        request.targets.iter().zip(truths).filter_map(example).collect()
    })
}

fn example(hearing: Hearing, truth: &Value) -> Option<Example> {
    let study = hearing.setting.study;
    // A number that is stored as text would count as a wrong answer.
    if study.range.is_some()
        && truth.as_text().is_some_and(|text| text.contains(|symbol: char| symbol.is_ascii_digit()))
    {
        return None;
    }
    let truth = Choice::new(truth.clone());
    let is_right = |choice: &Choice| *choice == truth || (choice.number() / truth.number() - 1.0).abs() < 1e-9;
    let [low, high] = study.range.unwrap_or_default();
    let span = study.span().max(high.max(truth.number()) - low.min(truth.number()));
    let experts = hearing.experts.into_iter().filter(|_| truth.number().is_finite());
    let measures = |centre: f64, scale: f64| [truth.number() - centre, scale].map(|it| (it / span) as f32);
    Some(Example {
        numeric: truth.number().is_finite(),
        values: hearing.contenders.into_iter().map(|it| (is_right(&it.choice), it.features)).collect(),
        estimates: experts.map(|it| (measures(it.centre, it.scale), it.features)).collect(),
    })
}

/// As [`complete`](super::complete), with a prior that has not seen the request's workbook.
pub fn complete_with(request: &CompleteRequest, prior: &Prior) -> Result<CompleteAnswer> {
    super::complete_with(request, prior)
}
