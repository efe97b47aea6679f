//! PSyChe's own predictors, from smartcore: decision trees and linear and logistic regression, on subsets of the inputs.

use itertools::Itertools;
use smartcore::{
    linalg::basic::{arrays::Array, matrix::DenseMatrix},
    linear::{
        logistic_regression::{LogisticRegression, LogisticRegressionParameters},
        ridge_regression::{RidgeRegression, RidgeRegressionParameters},
    },
    tree::{
        decision_tree_classifier::{DecisionTreeClassifier, DecisionTreeClassifierParameters},
        decision_tree_regressor::{DecisionTreeRegressor, DecisionTreeRegressorParameters},
    },
};

use super::{Family, Guess, Lesson, Predictor, Predictors, Query};
use crate::completion::data::Study;
use crate::sorting::Ordered;

const FOLDS: usize = 3;
const MOST_RECORDS: usize = 96;
/// Of an input that holds labels, this many get an indicator.
const MOST_LABELS: usize = 4;
const DEPTH: u16 = 4;

pub fn fit(lesson: &Lesson, all: &mut Predictors) {
    let (study, inputs) = (lesson.study, lesson.informative());
    let subsets: &[(Family, usize)] = match (study.is_discrete(), study.classes.len()) {
        (false, _) => &[(Family::Linear, 1), (Family::Linear, 2), (Family::Linear, 6), (Family::Tree, 3)],
        (true, 2) => &[(Family::Tree, 1), (Family::Tree, 4), (Family::Logistic, 3)],
        (true, 3) if study.records.len() <= MOST_RECORDS => {
            &[(Family::Tree, 1), (Family::Tree, 4), (Family::Logistic, 2)]
        }
        (true, _) => &[(Family::Tree, 1), (Family::Tree, 4)],
    };
    for (family, size) in subsets.iter().map(|&(family, size)| (family, size.min(inputs.len()))).dedup() {
        all.extend(Fitted::new(study, family, &inputs[..size]).map(|fitted| Box::new(fitted) as _));
    }
}

/// A column of the design matrix.
enum Feature {
    /// An input's standard score.
    Score(usize),
    /// An input's own number, shifted and scaled, so that a linear relation stays exact.
    Raw { field: usize, origin: f64, unit: f64 },
    /// Whether an input has this code.
    Is(usize, f64),
}

impl Feature {
    fn all(study: &Study, family: Family, index: usize) -> Vec<Self> {
        let input = &study.inputs[index];
        if !input.is_numeric() {
            let counts = input.values.iter().map(|&code| code as u32).sorted().dedup_with_count();
            let commonest = counts.k_largest(MOST_LABELS.min(input.distinct - 1));
            return commonest.map(|(_, code)| Self::Is(index, code.into())).collect();
        }
        let raw = input.field.filter(|_| family == Family::Linear).and_then(|field| {
            let numbers = study.records.iter().map(|&record| study.frame.fields[field].entry(record).number);
            let numbers = numbers.filter(|number| number.is_finite()).ordered_by(f64::total_cmp).collect_vec();
            let unit = numbers.last()? - numbers.first()?;
            (unit > 0.0).then(|| Self::Raw { field, origin: numbers[numbers.len() / 2], unit })
        });
        vec![raw.unwrap_or(Self::Score(index))]
    }

    fn value(&self, query: &Query) -> f64 {
        match *self {
            Self::Score(index) => query.input(index),
            Self::Is(index, code) => f64::from(query.input(index) == code),
            Self::Raw { field, origin, unit } => {
                Some((query.entry(field).number - origin) / unit).filter(|raw| raw.abs() < 1e6).unwrap_or(0.0)
            }
        }
    }
}

type Matrix = DenseMatrix<f64>;

enum Model {
    Linear(RidgeRegression<f64, f64, Matrix, Vec<f64>>),
    Logistic(LogisticRegression<f64, u32, Matrix, Vec<u32>>),
    Regressor(DecisionTreeRegressor<f64, f64, Matrix, Vec<f64>>),
    Classifier(DecisionTreeClassifier<f64, u32, Matrix, Vec<u32>>),
}

impl Model {
    /// `rows` pairs a position of the sample with its features.
    fn fit(study: &Study, family: Family, rows: &[&(usize, Vec<f64>)]) -> Option<Self> {
        let x = matrix(rows.iter().map(|row| &row.1[..])).filter(|_| rows.len() > 2)?;
        let classes = || rows.iter().map(|row| study.class_of[row.0] as u32).collect_vec();
        let numbers = || rows.iter().map(|row| (study.choice(row.0).number() - origin(study)) / study.span()).collect();
        Some(match family {
            Family::Linear => {
                let settings = RidgeRegressionParameters::default().with_alpha(1e-9);
                Self::Linear(RidgeRegression::fit(&x, &numbers(), settings).ok()?)
            }
            Family::Logistic => {
                let settings = LogisticRegressionParameters::default().with_alpha(0.5);
                Self::Logistic(LogisticRegression::fit(&x, &classes(), settings).ok()?)
            }
            _ if study.is_discrete() => {
                let settings = DecisionTreeClassifierParameters { seed: Some(0), ..Default::default() };
                Self::Classifier(DecisionTreeClassifier::fit(&x, &classes(), settings.with_max_depth(DEPTH)).ok()?)
            }
            _ => {
                let settings = DecisionTreeRegressorParameters { seed: Some(0), ..Default::default() };
                Self::Regressor(DecisionTreeRegressor::fit(&x, &numbers(), settings.with_max_depth(DEPTH)).ok()?)
            }
        })
    }

    fn predict(&self, query: &Query, features: &[f64]) -> Option<Guess> {
        let (study, x) = (query.study, matrix([features].into_iter())?);
        let estimate = |y: Vec<f64>| Guess::estimate(query, y.first()? * study.span() + origin(study), 0.0);
        match self {
            Self::Linear(model) => estimate(model.predict(&x).ok()?),
            Self::Regressor(model) => estimate(model.predict(&x).ok()?),
            Self::Classifier(model) => {
                Some(Guess::one(study.classes[*model.predict(&x).ok()?.first()? as usize].clone(), 0.0))
            }
            Self::Logistic(model) => {
                let (slopes, intercepts) = (model.coefficients(), model.intercept());
                let odds = |row: usize| {
                    let sum: f64 = features.iter().enumerate().map(|(at, x)| x * slopes.get((row, at))).sum();
                    (sum + intercepts.get((row, 0))).clamp(-30.0, 30.0).exp()
                };
                // With two classes, the model has only the odds of the second.
                let first = (model.classes().len() == 2).then_some(1.0);
                let odds = first.into_iter().chain((0..slopes.shape().0).map(odds));
                Guess::pool(model.classes().iter().map(|&class| &study.classes[class as usize]).zip(odds))
            }
        }
    }
}

fn origin(study: &Study) -> f64 {
    study.range.map_or(0.0, |[low, _]| low)
}

fn matrix<'a>(rows: impl Iterator<Item = &'a [f64]>) -> Option<Matrix> {
    Matrix::from_2d_array(&rows.collect_vec()).ok()
}

struct Fitted {
    family: Family,
    inputs: Vec<usize>,
    features: Vec<Feature>,
    model: Model,
    /// For each fold of the trials, a model that has not seen it.
    folds: Vec<Option<Model>>,
}

impl Fitted {
    fn new(study: &Study, family: Family, inputs: &[usize]) -> Option<Self> {
        let features = inputs.iter().flat_map(|&index| Feature::all(study, family, index)).collect_vec();
        let usable = |&position: &usize| study.is_discrete() || study.choice(position).number().is_finite();
        let positions = (study.records.len().saturating_sub(MOST_RECORDS)..study.records.len()).filter(usable);
        let rows = positions.map(|at| (at, values(&features, &Query::trial(study, at)))).collect_vec();
        let model = Model::fit(study, family, &rows.iter().collect_vec())?;
        let without = |fold: usize| {
            let unseen = |other: usize| if study.forward { other >= fold } else { other == fold };
            let kept = rows.iter().filter(|row| !fold_of(study, row.0).is_some_and(unseen));
            Model::fit(study, family, &kept.collect_vec())
        };
        Some(Self { family, inputs: inputs.to_vec(), model, folds: (0..FOLDS).map(without).collect(), features })
    }
}

fn values(features: &[Feature], query: &Query) -> Vec<f64> {
    features.iter().map(|feature| feature.value(query)).collect()
}

/// Trials for a next row fall into folds by order, so that each is predicted from earlier ones. Others take turns.
fn fold_of(study: &Study, position: usize) -> Option<usize> {
    let trial = position.checked_sub(study.first_trial)?;
    Some(if study.forward { trial * FOLDS / (study.records.len() - study.first_trial) } else { trial % FOLDS })
}

impl Predictor for Fitted {
    fn family(&self) -> Family {
        self.family
    }

    fn predict(&self, query: &Query) -> Option<Guess> {
        let model = match query.trial {
            Some(trial) => self.folds[fold_of(query.study, trial)?].as_ref()?,
            None => &self.model,
        };
        model.predict(query, &values(&self.features, query))
    }

    fn reason(&self, query: &Query) -> String {
        let (names, noun) = (query.names(self.inputs.iter().copied()), query.noun());
        match self.family {
            Family::Tree => format!("It goes by {noun}s with a similar {names}."),
            _ => format!("It follows the trend of {} with {names} in other {noun}s.", query.study.target().title),
        }
    }
}
