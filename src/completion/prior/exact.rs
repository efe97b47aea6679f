//! The evidence for each value that some predictor names.

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::{Setting, combiners::Combiners, log_count, log_error, logit, pack};
use crate::completion::data::Choice;
use crate::completion::predictors::Family;
use crate::completion::testimony::Testimony;
use crate::sorting::Ordered;

const MOST_CONTENDERS: usize = 10;

/// A value that may be exactly right.
pub struct Contender {
    pub choice: Choice,
    /// The testimony that gives its reason.
    pub witness: usize,
    /// That it breaks a constraint that is real.
    pub conflict: f64,
    /// The first four are its chances by the paper's combiners.
    pub features: Vec<f32>,
}

/// `conflict` gives the probability of the surest constraint that a value would break.
pub fn contenders(setting: &Setting, mut conflict: impl FnMut(&Choice) -> f64) -> Vec<Contender> {
    let testimonies = setting.testimonies;
    let backing = |(index, testimony): (usize, &Testimony)| {
        let weight = persuasion(testimony);
        testimony.guess.votes.clone().into_iter().map(move |(choice, share)| (choice, index, weight * share.sqrt()))
    };
    let backed = testimonies.iter().enumerate().flat_map(backing).ordered_by(|a, b| b.2.total_cmp(&a.2));
    let combiners = Combiners::new(testimonies);
    let contender = |(choice, witness, _): (Choice, usize, f64)| {
        let conflict = conflict(&choice);
        Contender { features: features(setting, &combiners, &choice, conflict), choice, witness, conflict }
    };
    backed.unique_by_with_hasher(|backed| backed.0.key, FxBuildHasher).take(MOST_CONTENDERS).map(contender).collect()
}

/// How well a testimony explains a value: by its record, and among equals by how plain its reason is.
fn persuasion(testimony: &Testimony) -> f64 {
    let plainness = match testimony.family {
        Family::Formula | Family::Solved => 0.45,
        Family::Usual | Family::Series | Family::Counter | Family::Calendar | Family::Remaining => 0.1,
        Family::Above | Family::SameKey | Family::Copy | Family::Cycle | Family::Between => 0.08,
        Family::FlashFill | Family::Mention => 0.06,
        Family::SidewaysNeighbour | Family::SidewaysParallel | Family::Change | Family::Follows => -0.05,
        _ => 0.0,
    };
    let trials = testimony.track.trials as f64;
    let proven = if testimony.formula.is_some() { 1.0 } else { (trials + 2.0) / (trials + 4.0) };
    testimony.reliability() * proven + testimony.guess.strength / 10.0 + plainness
}

fn features(setting: &Setting, combiners: &Combiners, choice: &Choice, conflict: f64) -> Vec<f32> {
    let (study, testimonies) = (setting.study, setting.testimonies);
    let count = study.count(choice);
    let frequency = count as f64 / study.records.len() as f64;
    let calibrated = testimonies.iter().map(|testimony| testimony.calibrated(choice, frequency)).collect_vec();
    let chances = combiners.chances(choice, &calibrated);
    let (backers, opponents): (Vec<_>, Vec<_>) = testimonies.iter().partition(|t| t.guess.first() == choice);
    let best =
        |among: &[&Testimony], measure: fn(&Testimony) -> f64| among.iter().map(|t| measure(t)).fold(0.0, f64::max);
    let by_formula =
        |t: &Testimony| if matches!(t.family, Family::Formula | Family::Solved) { t.track.hit } else { 0.0 };
    let sides = [&backers, &opponents].map(|among| {
        [
            logit(best(among, |t| t.track.hit)),
            logit(best(among, |t| t.track.near_hit)),
            logit(best(among, |t| t.track.like_hit)),
            logit(best(among, by_formula)),
            best(among, |t| log_count(t.track.streak)),
            best(among, |t| t.guess.strength * t.track.like_hit),
            among.iter().map(|t| t.reliability().powi(2)).sum::<f64>().ln_1p(),
        ]
    });
    let leader = backers.iter().max_by(|a, b| a.reliability().total_cmp(&b.reliability()));
    let mut families = [[0.0_f64; 3]; Family::COUNT];
    for testimony in testimonies {
        let share = testimony.guess.share(choice);
        let said = [share, share * testimony.reliability().powi(2), share * testimony.guess.strength];
        let family = &mut families[testimony.family as usize];
        *family = [0, 1, 2].map(|at| family[at].max(said[at]));
    }
    let own = [
        logit(chances[0]),
        logit(calibrated.iter().copied().fold(0.0, f64::max)),
        backers.len() as f64 / testimonies.len() as f64,
        leader.map_or(0.0, |leader| log_count(leader.track.trials)),
        leader.map_or(0.0, |leader| leader.track.coverage),
        frequency,
        log_count(count),
        f64::from(count == 0),
        f64::from(choice.number() == 0.0),
        conflict,
    ];
    let shared = own.into_iter().chain(as_number(setting, choice)).chain(setting.features);
    pack(chances.into_iter().chain(shared).chain(sides.into_iter().flatten()).chain(families.into_iter().flatten()))
}

/// How a number sits with its column, and with the estimate that has erred least.
fn as_number(setting: &Setting, choice: &Choice) -> [f64; 4] {
    let (study, number) = (setting.study, choice.number());
    let estimates = setting.testimonies.iter().filter(|testimony| testimony.guess.centre.is_finite());
    let best = estimates.min_by(|a, b| a.track.error.total_cmp(&b.track.error));
    let (Some([low, high]), Some(best), true) = (study.range, best, number.is_finite()) else { return [0.0; 4] };
    let distance = (number - best.guess.centre).abs() / study.span();
    [
        ((low - number).max(number - high).max(0.0) / study.span()).ln_1p(),
        (distance / (best.track.error + 0.003)).ln_1p(),
        log_error(best.track.error),
        f64::from(study.style.snap(number) != number),
    ]
}
