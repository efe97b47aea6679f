//! A target that moves with one other field.

use itertools::Itertools;

use super::{Family, Guess, Lesson, Predictor, Predictors, Query, saturate};
use crate::sheet::fold;
use crate::sorting::Ordered;

/// How many of the nearest records show the relation.
const NEAREST: usize = 8;

pub fn fit(lesson: &Lesson, all: &mut Predictors) {
    let study = lesson.study;
    let is_numeric = |&field: &usize| study.frame.fields[field].numeric;
    let alike = lesson.fields().filter(|field| is_numeric(field) == study.range.is_some());
    lesson.audition(all, 2, alike.cartesian_product([0, 1]).map(|(field, lag)| Copy { field, lag }));
    let ordering = |&index: &usize| lesson.input(index).is_numeric() && lesson.input(index).field.is_some();
    let orderings = lesson.informative().into_iter().filter(ordering).take(4);
    lesson.audition(all, 1, orderings.map(|input| Along::new(lesson, input)));
    if study.range.is_some() {
        for ratio in [false, true] {
            lesson.audition(
                all,
                2,
                lesson.fields().filter(is_numeric).map(|field| Parallel { fields: vec![field], ratio }),
            );
        }
        // Months or years side by side: the target keeps its share of those next to it.
        let beside = |offset: &isize| {
            study.field.checked_add_signed(*offset).filter(|it| lesson.fields().contains(it) && is_numeric(it))
        };
        let groups = [&[-2, -1][..], &[-3, -2, -1], &[-1, 1], &[1, 2]].map(|group| group.iter().map(beside).collect());
        lesson.audition(
            all,
            1,
            groups.into_iter().filter_map(|fields: Option<_>| Some(Parallel { fields: fields?, ratio: true })),
        );
    } else if study.classes.len() <= Mention::MOST_LABELS {
        let labels = study.classes.iter().map(|class| fold(&class.value.to_string()).into_owned()).collect_vec();
        let texts = lesson.fields().filter(|field| !is_numeric(field));
        lesson.audition(all, 1, texts.map(|field| Mention { field, labels: labels.clone() }));
    }
}

/// The value of another field, in this record or the one before.
struct Copy {
    field: usize,
    lag: usize,
}

impl Predictor for Copy {
    fn family(&self) -> Family {
        Family::Copy
    }

    fn predict(&self, query: &Query) -> Option<Guess> {
        let source = query.field(self.field);
        let at = |record: usize| source.choice(record.checked_sub(self.lag)?);
        let choice = if self.lag == 0 { source.choice_of(query.entry(self.field)) } else { at(query.record) }?;
        let copies = query.around().take(NEAREST).filter(|&record| at(record) == query.known_choice(record)).count();
        (copies > 0).then(|| Guess::one(choice, copies as f64 / NEAREST as f64))
    }

    fn reason(&self, query: &Query) -> String {
        let title = &query.field(self.field).title;
        match self.lag {
            0 => format!("It is the same as {title}, as in other {}s.", query.noun()),
            _ => format!("It is the same as {title} in the {} before.", query.noun()),
        }
    }
}

/// The sum of some other fields, at the distance or in the proportion that it has nearby.
struct Parallel {
    fields: Vec<usize>,
    ratio: bool,
}

impl Predictor for Parallel {
    fn family(&self) -> Family {
        if self.ratio { Family::Ratio } else { Family::Offset }
    }

    fn predict(&self, query: &Query) -> Option<Guess> {
        let here: f64 = self.fields.iter().map(|&field| query.entry(field).number).sum();
        let like = |record: usize| {
            let there: f64 = self.fields.iter().map(|&field| query.field(field).entry(record).number).sum();
            let known = query.known(record).number;
            query.snapped(if self.ratio { here * known / there } else { here + (known - there) })
        };
        Guess::fading(query.around().take(NEAREST).filter_map(like))
    }

    fn reason(&self, query: &Query) -> String {
        let keeps = if self.ratio { "proportion to" } else { "distance from" };
        let titles = self.fields.iter().map(|&field| &query.field(field).title).join(" + ");
        format!("It keeps the {keeps} {titles} that the {}s nearby have.", query.noun())
    }
}

/// Interpolation, with the records in the order of another field.
struct Along {
    input: usize,
    /// The sample's positions, in that order.
    order: Vec<usize>,
}

impl Along {
    fn new(lesson: &Lesson, input: usize) -> Self {
        let values = &lesson.input(input).values;
        Self { input, order: (0..values.len()).ordered_by(|&a, &b| values[a].total_cmp(&values[b])).collect() }
    }
}

impl Predictor for Along {
    fn family(&self) -> Family {
        Family::Along
    }

    fn predict(&self, query: &Query) -> Option<Guess> {
        let study = query.study;
        let input = &study.inputs[self.input];
        let (here, field) = (query.entry(input.field?).number, query.field(input.field?));
        let score = Some(query.input(self.input)).filter(|_| here.is_finite())?;
        let (lower, higher) = self.order.split_at(self.order.partition_point(|&at| input.values[at] < score));
        let seen = |position: &&usize| query.sees(study.records[**position]);
        let (lower, higher) = (lower.iter().rev().filter(seen).take(4), higher.iter().filter(seen).take(4));
        let (&low, &high) = match (lower.clone().next(), higher.clone().next()) {
            (Some(low), Some(high)) => (low, high),
            _ => lower.clone().chain(higher.clone()).next_tuple()?,
        };
        let [from, to] = [low, high].map(|position| field.entry(study.records[position]).number);
        let share = if to == from { 0.5 } else { (here - from) / (to - from) };
        let (start, end) = (study.choice(low), study.choice(high));
        if start == end || study.is_discrete() {
            let choice = if share > 0.5 { end } else { start };
            let agreeing = lower.chain(higher).filter(|&&position| study.choice(position) == choice).count();
            return Some(Guess::one(choice.clone(), if start == end { saturate(agreeing) } else { 0.0 }));
        }
        Guess::estimate(query, start.number() + share * (end.number() - start.number()), 0.0)
    }

    fn reason(&self, query: &Query) -> String {
        format!("It is in line with the {}s whose {} is closest.", query.noun(), query.names([self.input]))
    }
}

/// One of the target's labels, which another field's text contains.
struct Mention {
    field: usize,
    /// The study's classes, folded.
    labels: Vec<String>,
}

impl Mention {
    const MOST_LABELS: usize = 64;
    const LONGEST_TEXT: usize = 400;
}

impl Predictor for Mention {
    fn family(&self) -> Family {
        Family::Mention
    }

    fn predict(&self, query: &Query) -> Option<Guess> {
        let (study, text) = (query.study, query.field(self.field).spelling(query.entry(self.field))?.as_text()?);
        let text = fold(Some(text).filter(|text| text.len() <= Self::LONGEST_TEXT)?);
        // A trial must not find a label that only it has.
        let own = query.trial.map(|position| study.class_of[position]).filter(|&class| study.counts[class] == 1);
        let found = |&(class, label): &(usize, &String)| label.len() > 1 && own != Some(class) && text.contains(label);
        let (class, label) = self.labels.iter().enumerate().filter(found).max_by_key(|(_, label)| label.len())?;
        Some(Guess::one(study.classes[class].clone(), saturate(label.len())))
    }

    fn reason(&self, query: &Query) -> String {
        format!("{} mentions it.", query.field(self.field).title)
    }
}
