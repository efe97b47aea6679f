//! What the words around a rule say about it: its column's header and cells, and its colour.

use std::cmp::Reverse;

use super::{
    candidates::Candidate,
    choices::Judge,
    language::{Condition, End, Field, Mask, Quantity, Test, mask_of},
    ranker::{CONTEXT, Family, Feature, Features, Reading, Sense, Token, Vector, vector},
};
use itertools::Itertools;

const MOST_TOKENS: usize = 12;

/// A column's header, and its commonest cells with the records that hold each.
pub(super) struct Meanings {
    header: Vector,
    cells: Vec<(Vector, Mask)>,
}

impl Judge<'_> {
    fn meanings(&self, field: Field) -> &Meanings {
        self.meanings[field].get_or_init(|| {
            let (view, column) = (self.scales.view, self.scales.view.frame.column(field));
            let header = vector(column.name.as_deref().unwrap_or_default());
            if column.kind.is_numeric() {
                return Meanings { header, cells: Vec::new() };
            }
            let texts = view.texts(field);
            let commonest =
                (0..).zip(&texts.labels).k_smallest_by_key(MOST_TOKENS, |(code, label)| (Reverse(label.count), *code));
            let known = commonest
                .map(|(code, label)| (vector(label.folded.as_deref().unwrap_or_default()), code))
                .filter(|(vector, _)| vector.iter().any(|part| *part != 0.0));
            Meanings {
                header,
                cells: known.map(|(vector, code)| (vector, mask_of(&texts.codes, |other| other == code))).collect(),
            }
        })
    }

    /// What the words around a rule say: as features, and as the network's input where there are any words.
    pub(super) fn read(&self, format: usize, rule: &Candidate, features: &mut Features) -> Option<Reading> {
        use Family::*;
        let (field, hue) = (rule.fields[0], self.evidence[format].hue);
        let Meanings { header, cells } = self.meanings(field);
        let coloured = |(vector, records): &(Vector, Mask)| Token {
            vector: *vector,
            coloured: records.intersection_count(&rule.mask) as f32 / records.count_ones(..) as f32,
        };
        let tokens = cells.iter().map(coloured).collect_vec();
        for (place, sense) in [Sense::Bad, Sense::Late, Sense::High].into_iter().enumerate() {
            let mean = |share: fn(&Token) -> f32| {
                tokens.iter().map(|token| share(token) * token.vector[sense as usize]).sum::<f32>()
                    / (tokens.iter().map(share).sum::<f32>() + 0.1)
            };
            let contrast = mean(|token| token.coloured) - mean(|token| 1.0 - token.coloured);
            [hue.red, hue.green, 1.0]
                .into_iter()
                .enumerate()
                .for_each(|(look, weight)| features.add(Feature::Mood, 3 * place + look, contrast * weight));
        }
        let side = rule.side.map_or(0.0, |side| if side == End::Top { 1.0 } else { -1.0 });
        let is = |families: &[Family]| f32::from(families.contains(&rule.family));
        let elsewhere = f32::from(self.scales.view.frame.own != Some(field));
        let (today, repeats) = (is(&[Today, Window, Period]), is(&[Duplicate, Unique, Repeat, JointDuplicate]));
        let partner = match rule.condition {
            Condition::Test(Test::Compare(
                _,
                _,
                bound @ (Quantity::Cell(_) | Quantity::Times(..) | Quantity::Plus(..)),
            )) => bound.field(),
            _ => None,
        };
        let target = partner.map_or(0.0, |other| {
            (self.meanings(other).header[Sense::Target as usize] - header[Sense::Target as usize]).abs()
        });
        let sense = |sense: Sense| header[sense as usize];
        let warmth = hue.red - hue.green;
        features.each(
            Feature::Header,
            [
                sense(Sense::Cost) * side * warmth,
                sense(Sense::Deadline) * today,
                target,
                sense(Sense::Key) * repeats,
                sense(Sense::Status) * elsewhere,
            ],
        );
        let context: [f32; CONTEXT] = [
            1.0,
            hue.red,
            hue.green,
            side,
            side * warmth,
            elsewhere,
            today,
            repeats,
            is(&[Equals, Tick]),
            is(&[OneOf]),
            is(&[Contains, StartsWith, EndsWith, Affixes]),
            is(&[Above, Below, Between, Bands]),
            is(&[Exactly]),
            is(&[Average, Extreme, TopCount, TopPercent]),
            is(&[Columns, Margin, Distance]),
            is(&[Blank, Filled]),
        ];
        (!tokens.is_empty() || header.iter().any(|part| *part != 0.0)).then_some(Reading {
            context,
            header: *header,
            tokens,
        })
    }
}
