//! The evidence for each estimate of a number.

use itertools::Itertools;

use super::{Setting, log_count, log_error, logit, pack};
use crate::completion::predictors::Family;
use crate::completion::testimony::Testimony;

/// An estimate is cut back to this many spans beyond its column's range, and more for a gap or for novel inputs.
const FARTHEST: f64 = 1.0;

/// One predictor's estimate.
pub struct Expert {
    pub testimony: usize,
    pub centre: f64,
    /// The unit of its interval.
    pub scale: f64,
    pub features: Vec<f32>,
}

/// None where the target is no number.
pub fn experts(setting: &Setting) -> Vec<Expert> {
    let (study, span) = (setting.study, setting.study.span());
    let Some([low, high]) = study.range else { return Vec::new() };
    let estimates = setting.testimonies.iter().enumerate().filter(|(_, t)| t.guess.centre.is_finite()).collect_vec();
    let margin = span * (FARTHEST + 4.0 * setting.novelty + setting.gap as f64 / study.records.len() as f64);
    let centre = |t: &Testimony| t.guess.centre.clamp(low - margin, high + margin);
    let least = |error: fn(&Testimony) -> f64| estimates.iter().map(|(_, t)| error(t)).fold(1.0, f64::min) + 0.003;
    let (least_error, least_near) = (least(|t| t.track.error), least(|t| t.track.near_error));
    let weight = |t: &Testimony| (least_error / (t.track.error + 0.003)).powi(4);
    let total: f64 = estimates.iter().map(|(_, t)| weight(t)).sum();
    let average =
        |of: &dyn Fn(&Testimony) -> f64| estimates.iter().map(|(_, t)| weight(t) * of(t)).sum::<f64>() / total;
    let consensus = average(&centre);
    let discord = average(&|t| (centre(t) - consensus).abs()) / span;
    let local_spread =
        estimates.iter().find(|(_, t)| t.family == Family::Forest).map_or(least_error, |(_, t)| t.guess.spread / span);
    let expert = |&(index, testimony): &(usize, &Testimony)| {
        let Testimony { guess, track, family, .. } = testimony;
        let (centre, agrees) =
            (centre(testimony), |other: &&(usize, &Testimony)| other.1.guess.first() == guess.first());
        let distance = (centre - consensus) / span;
        let below = study.classes.iter().zip(&study.counts).filter(|(class, _)| class.number() < centre);
        let own = [
            log_error(track.error),
            ((track.error + 0.003) / least_error).ln(),
            ((track.error + 0.003) / least_error - 1.0).min(1.0) * 3.0,
            ((track.near_error + 0.003) / least_near).ln(),
            log_error(least_error),
            log_error(least_near),
            log_error(discord),
            log_error(local_spread),
            log_error(guess.spread / span),
            (distance.abs() / (least_error + discord)).ln_1p(),
            (distance / (least_error + discord)).tanh(),
            (centre - low) / span,
            ((low - centre).max(centre - high).max(0.0) / span).sqrt(),
            below.map(|(_, count)| count).sum::<usize>() as f64 / study.records.len() as f64,
            (consensus - low) / span,
            logit(track.hit),
            logit(track.like_hit),
            log_count(track.streak),
            log_count(track.trials),
            track.coverage,
            guess.strength,
            guess.votes[0].1,
            estimates.iter().filter(agrees).count() as f64 / estimates.len() as f64,
            f64::from(low >= 0.0 && centre < 0.0),
        ];
        let families = (0..Family::COUNT).map(|other| f64::from(other == *family as usize));
        let features = pack(own.into_iter().chain(setting.features).chain(families).chain([setting.novelty.sqrt()]));
        Expert { testimony: index, centre, scale: span * (least_error + discord), features }
    };
    estimates.iter().map(expert).collect()
}
