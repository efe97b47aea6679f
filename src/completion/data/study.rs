//! What there is to learn from about one field.

use std::{cmp::Reverse, rc::Rc};

use itertools::Itertools;

use super::{Choice, Field, Frame, Input, Style};
use crate::sorting::Ordered;

/// Models take only this many of the other fields: those that say most about the target.
const MOST_INPUTS: usize = 20;
const AMPLE_SAMPLE: usize = 128;

/// A field with targets, and a sample of its filled records. The sample is indexed by position, and its last
/// positions are the trials on which predictors are validated.
#[derive(Debug)]
pub struct Study {
    pub frame: Rc<Frame>,
    pub field: usize,
    /// Every record that has a value, in order.
    pub known: Vec<usize>,
    /// The targets all lie past the last value, so a trial may learn only from the records before it.
    pub forward: bool,
    /// How many targets the field has.
    pub targets: usize,
    /// The sample's records, ending with those nearest to a target.
    pub records: Vec<usize>,
    /// The position of the first trial.
    pub first_trial: usize,
    /// The sample's different values: numbers in order, then labels.
    pub classes: Vec<Choice>,
    /// By position, the index in `classes`.
    pub class_of: Vec<usize>,
    /// By class, how many of the sample have it.
    pub counts: Vec<usize>,
    /// Most relevant first.
    pub inputs: Vec<Input>,
    pub style: Style,
    /// The sample's lowest and highest number, where the field holds numbers.
    pub range: Option<[f64; 2]>,
}

impl Study {
    /// None where the field is empty. `targets` are records, in order, `size` bounds the sample, and
    /// inputs are looked for within `reach` fields.
    pub fn new(frame: Rc<Frame>, field: usize, targets: &[usize], size: usize, reach: usize) -> Option<Self> {
        let column = &frame.fields[field];
        let known = (0..column.len()).filter(|&record| !column.entry(record).is_blank()).collect_vec();
        let forward = targets.first() > Some(known.last()?);
        let records = nearest(&known, targets, size);
        let trials = if forward { (records.len() * 3 / 4).clamp(1, 24 + size / 16) } else { 24 + size / 6 };
        let choices = records.iter().filter_map(|&record| column.choice(record)).collect_vec();
        let (classes, class_of) = classify(&choices);
        let mut counts = vec![0; classes.len()];
        class_of.iter().for_each(|&class| counts[class] += 1);
        let numbers = choices.iter().map(Choice::number).filter(|number| number.is_finite()).collect_vec();
        let range = numbers.iter().copied().minmax().into_option().filter(|_| column.numeric).map(Into::into);
        Some(Self {
            inputs: rank_inputs(&frame, field, &records, reach),
            style: Style::of(&numbers, column.format, frame.calendar),
            first_trial: records.len().saturating_sub(trials),
            targets: targets.len(),
            frame,
            field,
            known,
            forward,
            records,
            classes,
            class_of,
            counts,
            range,
        })
    }

    pub fn target(&self) -> &Field {
        &self.frame.fields[self.field]
    }

    /// The value at a position of the sample.
    pub fn choice(&self, position: usize) -> &Choice {
        &self.classes[self.class_of[position]]
    }

    /// The unit in which errors are measured. Never zero.
    pub fn span(&self) -> f64 {
        let [low, high] = self.range.unwrap_or([0.0, 1.0]);
        if high > low { high - low } else { high.abs().max(1.0) }
    }

    /// How many of the sample hold this value.
    pub fn count(&self, choice: &Choice) -> usize {
        self.classes.iter().position(|class| class == choice).map_or(0, |class| self.counts[class])
    }

    /// Whether the sample is large enough to trust an input's relevance, and serves only a target or two.
    pub fn is_ample(&self) -> bool {
        self.records.len() > AMPLE_SAMPLE && self.targets <= 2
    }

    /// Whether keys and a forest will do as well as costlier models: one input decides its label, or none matters.
    pub fn is_plain(&self) -> bool {
        let best = self.inputs.first().map_or(0.0, |input| input.relevance);
        self.is_ample() && self.is_discrete() && !(0.2..0.9).contains(&best)
    }

    /// Whether its values are few enough to be treated as classes.
    pub fn is_discrete(&self) -> bool {
        self.range.is_none() || self.classes.len() * 3 <= self.records.len() && self.classes.len() <= 6
    }
}

/// The known records nearest to a target, the nearest last.
fn nearest(known: &[usize], targets: &[usize], size: usize) -> Vec<usize> {
    let rank = |&record: &usize| {
        let after = targets.partition_point(|&target| target < record);
        let around = targets[after.saturating_sub(1)..].iter().take(2);
        // Ties are spread over the table.
        (around.map(|target| target.abs_diff(record)).min(), (record as u32).wrapping_mul(0x9E37_79B1), record)
    };
    let mut ranked = known.iter().map(rank).collect_vec();
    if ranked.len() > size {
        ranked.select_nth_unstable(size);
        ranked.truncate(size);
    }
    ranked.into_iter().sorted_unstable().rev().map(|(.., record)| record).collect()
}

fn classify(choices: &[Choice]) -> (Vec<Choice>, Vec<usize>) {
    let mut classes: Vec<Choice> = Vec::new();
    let mut class_of = vec![0; choices.len()];
    for (position, choice) in choices.iter().enumerate().ordered_by(|a, b| a.1.order(b.1)) {
        if classes.last() != Some(choice) {
            classes.push(choice.clone());
        }
        class_of[position] = classes.len() - 1;
    }
    (classes, class_of)
}

fn rank_inputs(frame: &Frame, field: usize, records: &[usize], reach: usize) -> Vec<Input> {
    let target = Input::of_field(field, &frame.fields[field], records);
    // What was looked up by the target is unknown wherever the target is.
    let usable = |&(index, other): &(usize, &Field)| index != field && other.source != Some(field) && other.filled > 0;
    let near = frame.fields.iter().enumerate().take(field + reach + 1).skip(field.saturating_sub(reach));
    let others = near.filter(usable).ordered_by_key(|&(index, _)| index.abs_diff(field));
    let mut inputs = others.map(|(index, other)| Input::of_field(index, other, records)).collect_vec();
    inputs.push(Input::of_position(records));
    inputs.iter_mut().for_each(|input| input.weigh(&target));
    inputs.sort_by_key(|input| Reverse((input.relevance * 1e6) as u32));
    inputs.truncate(MOST_INPUTS);
    inputs
}
