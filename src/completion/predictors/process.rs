//! A Gaussian process, which learns from a few dozen records which inputs matter and whether they act as a slope,
//! as a level for each value, or smoothly and together. Its factorisation gives every trial's result for free.

use itertools::Itertools;

use super::{
    Family, Guess, Lesson, Predictor, Predictors, Query,
    matrix::{Factor, add_scaled, dot, start},
};
use crate::completion::data::{Study, Warp};
use crate::sorting::Ordered;

const MOST_INPUTS: usize = 14;
const MOST_CLASSES: usize = 8;
/// Up to this many records, the weights are tuned briefly and held close to what is expected, lest they fit noise.
const FEW: usize = 56;
/// Keeps the matrix well conditioned where the target is exact.
const LEAST_NOISE: f64 = 1e-5;

pub fn fit(lesson: &Lesson, all: &mut Predictors) {
    all.extend(Process::fit(lesson).map(|process| Box::new(process) as _));
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Slope,
    Level,
    /// One input's share of the squared distance in a Matérn kernel.
    Distance,
}

/// One input's part in the covariance of two records.
struct Term {
    input: usize,
    shape: Shape,
}

impl Term {
    /// Adds it, weighted, between one value and each of the sample's from `first` on.
    fn add(&self, study: &Study, sums: &mut [f64], weight: f64, here: f64, first: usize) {
        let input = &study.inputs[self.input];
        let pairs = sums.iter_mut().zip(&input.values[first..]);
        let either = |condition: bool| if condition { weight } else { 0.0 };
        match (self.shape, input.is_numeric()) {
            (Shape::Slope, _) => pairs.for_each(|(sum, there)| *sum += weight * here * there),
            (Shape::Level, _) => pairs.for_each(|(sum, &there)| *sum += either(here == there)),
            (Shape::Distance, true) => pairs.for_each(|(sum, there)| *sum += weight * (here - there) * (here - there)),
            (Shape::Distance, false) => pairs.for_each(|(sum, &there)| *sum += 2.0 * either(here != there)),
        }
    }
}

struct Kernel {
    terms: Vec<Term>,
    /// One for each term, then the Matérn part's variance, then that of the noise.
    weights: Vec<f64>,
}

impl Kernel {
    fn new(lesson: &Lesson) -> Self {
        let inputs = lesson.informative().into_iter().take(MOST_INPUTS).collect_vec();
        let (mut terms, mut weights) = (Vec::new(), Vec::new());
        for &index in &inputs {
            let input = lesson.input(index);
            let share =
                (0.1 + input.relevance) / (inputs.len() as f64).sqrt() * if input.field.is_some() { 1.0 } else { 0.3 };
            let has_levels = !input.is_numeric() || input.distinct > 2 && input.distinct * 2 <= input.values.len();
            let shapes = [
                input.is_numeric().then_some((Shape::Slope, 0.15)),
                has_levels.then_some((Shape::Level, if input.is_numeric() { 0.12 } else { 0.4 })),
                Some((Shape::Distance, 0.6)),
            ];
            for (shape, weight) in shapes.into_iter().flatten() {
                terms.push(Term { input: index, shape });
                weights.push(weight * share);
            }
        }
        weights.extend([0.3, 0.2]);
        Self { terms, weights }
    }

    fn smooth_and_noise(&self) -> (f64, f64) {
        (self.weights[self.terms.len()], self.weights[self.terms.len() + 1] + LEAST_NOISE)
    }

    /// The covariances of one record with the sample's first `count`.
    fn row(&self, study: &Study, count: usize, value: impl Fn(usize) -> f64) -> Vec<f64> {
        let (mut plain, mut squared) = (vec![1.0; count], vec![0.0; count]);
        for (term, &weight) in self.terms.iter().zip(&self.weights) {
            let sums = if term.shape == Shape::Distance { &mut squared } else { &mut plain };
            term.add(study, sums, weight, value(term.input), 0);
        }
        let (smooth, _) = self.smooth_and_noise();
        for (sum, distance) in plain.iter_mut().zip(squared.into_iter().map(f64::sqrt)) {
            *sum += smooth * (1.0 + distance) * (-distance).exp();
        }
        plain
    }

    fn factor(&self, mut cells: Vec<f64>, size: usize) -> Option<Factor> {
        (0..size).for_each(|row| cells[start(row) + row] += self.smooth_and_noise().1);
        Factor::new(cells, size)
    }

    /// Climbs the posterior of the weights on the sample's last `size` records, by resilient propagation.
    fn tune(&mut self, study: &Study, outputs: &[Vec<f64>], size: usize) -> Option<()> {
        let first = study.records.len() - size;
        let table = |term: &Term| {
            let mut cells = vec![0.0; start(size)];
            for (row, &here) in study.inputs[term.input].values[first..].iter().enumerate() {
                term.add(study, &mut cells[start(row)..start(row + 1)], 1.0, here, first);
            }
            cells
        };
        let tables = self.terms.iter().map(table).collect_vec();
        let outputs = outputs.iter().map(|output| &output[first..]).collect_vec();
        let expected = self.weights.clone();
        let mut moves = vec![0.0_f64; expected.len()];
        let (steps, variance) = if size <= FEW { (8, 1.0) } else { (14, 4.0) };
        for _ in 0..steps {
            let slopes = self.slopes(&tables, &outputs, size)?;
            for (((weight, last), slope), expected) in
                self.weights.iter_mut().zip(&mut moves).zip(slopes).zip(&expected)
            {
                let slope = slope * *weight - (*weight / expected).ln() / variance;
                let length = if *last == 0.0 { 0.5 } else { last.abs() * if slope * *last > 0.0 { 1.2 } else { 0.5 } };
                *last = length.min(1.0).copysign(slope);
                *weight *= last.exp();
            }
        }
        Some(())
    }

    /// The slope of the log marginal likelihood along each weight. `tables` hold each term for every pair of records.
    fn slopes(&self, tables: &[Vec<f64>], outputs: &[&[f64]], size: usize) -> Option<Vec<f64>> {
        let (mut cells, mut squared) = (vec![1.0; start(size)], vec![0.0; start(size)]);
        for ((term, &weight), table) in self.terms.iter().zip(&self.weights).zip(tables) {
            add_scaled(if term.shape == Shape::Distance { &mut squared } else { &mut cells }, weight, table);
        }
        let (smooth, _) = self.smooth_and_noise();
        let decays = squared.iter().map(|squared| (-squared.sqrt()).exp()).collect_vec();
        let matern = squared.iter().zip(&decays).map(|(squared, decay)| (1.0 + squared.sqrt()) * decay).collect_vec();
        add_scaled(&mut cells, smooth, &matern);
        let factor = self.factor(cells, size)?;
        // The slope along a cell of the matrix is half of ααᵀ − K⁻¹, and the lower half stands for both.
        let mut pulls = factor.inverse().into_iter().map(|cell| -cell * outputs.len() as f64).collect_vec();
        for output in outputs {
            let alpha = factor.backward(factor.forward(0, output.to_vec()));
            (0..size).for_each(|row| add_scaled(&mut pulls[start(row)..start(row + 1)], alpha[row], &alpha));
        }
        (0..size).for_each(|row| pulls[start(row) + row] /= 2.0);
        let by_distance = pulls.iter().zip(&decays).map(|(pull, decay)| -0.5 * smooth * pull * decay).collect_vec();
        let along = |(term, table): (&Term, &Vec<f64>)| {
            dot(if term.shape == Shape::Distance { &by_distance } else { &pulls }, table)
        };
        let noise = (0..size).map(|row| pulls[start(row) + row]).sum();
        Some(self.terms.iter().zip(tables).map(along).chain([dot(&pulls, &matern), noise]).collect())
    }
}

/// What the process's outputs stand for.
enum Reading {
    Number(Warp),
    /// Each output is the standardised indicator of a class, with this mean and deviation.
    Classes(Vec<(usize, f64, f64)>),
}

impl Reading {
    /// Also the outputs, by position.
    fn of(study: &Study) -> (Self, Vec<Vec<f64>>) {
        if study.range.is_some() && study.classes.len() > 2 {
            let numbers = (0..study.records.len()).map(|position| study.choice(position).number());
            let warp = Warp::of(&numbers.clone().filter(|number| number.is_finite()).collect_vec());
            let scores = numbers.map(|number| if number.is_finite() { warp.apply(number) } else { 0.0 }).collect();
            return (Self::Number(warp), vec![scores]);
        }
        let commonest = (0..study.classes.len()).k_largest_by_key(MOST_CLASSES, |&class| (study.counts[class], class));
        let share = |class: usize| study.counts[class] as f64 / study.records.len() as f64;
        let shares = commonest.sorted().map(|class| (class, share(class))).collect_vec();
        let deviation = (shares.iter().map(|(_, p)| p * (1.0 - p)).sum::<f64>() / shares.len() as f64).sqrt();
        let indicator = |&(class, share): &(usize, f64)| {
            study.class_of.iter().map(|&other| (f64::from(other == class) - share) / deviation).collect()
        };
        let outputs = shares.iter().map(indicator).collect();
        (Self::Classes(shares.into_iter().map(|(class, share)| (class, share, deviation)).collect()), outputs)
    }
}

struct Process {
    kernel: Kernel,
    reading: Reading,
    /// For each output, K⁻¹ y.
    alphas: Vec<Vec<f64>>,
    /// For each output, what it is at each trial without that trial's own value.
    held_out: Vec<Vec<f64>>,
}

impl Process {
    fn fit(lesson: &Lesson) -> Option<Self> {
        let (study, mut kernel) = (lesson.study, Kernel::new(lesson));
        let size = study.records.len();
        let (reading, outputs) = Reading::of(study);
        // Two classes mirror each other, and would count the evidence twice.
        let telling = if study.classes.len() == 2 { &outputs[..1] } else { &outputs };
        kernel.tune(study, telling, size.min(40 + size / 6))?;
        let rows = (0..size).flat_map(|row| kernel.row(study, row + 1, |input| study.inputs[input].values[row]));
        let factor = kernel.factor(rows.collect(), size)?;
        let trials = study.first_trial..size;
        let precision = |trial| Some(factor.inverse_column(trial)).map_or(1.0, |column| dot(&column, &column));
        let precisions = trials.clone().map(precision).collect_vec();
        let (mut alphas, mut held_out) = (Vec::new(), Vec::new());
        for output in outputs {
            let surprises = factor.forward(0, output.clone());
            let alpha = factor.backward(surprises.clone());
            let residual = |trial: usize| match study.forward {
                true => surprises[trial] * factor.diagonal(trial),
                false => alpha[trial] / precisions[trial - study.first_trial],
            };
            held_out.push(trials.clone().map(|trial| output[trial] - residual(trial)).collect());
            alphas.push(alpha);
        }
        Some(Self { kernel, reading, alphas, held_out })
    }
}

impl Predictor for Process {
    fn family(&self) -> Family {
        Family::Process
    }

    fn predict(&self, query: &Query) -> Option<Guess> {
        let study = query.study;
        let outputs = match query.trial {
            Some(trial) => self.held_out.iter().map(|output| output[trial - study.first_trial]).collect_vec(),
            None => {
                let row = self.kernel.row(study, study.records.len(), |input| query.input(input));
                self.alphas.iter().map(|alpha| dot(alpha, &row)).collect()
            }
        };
        let clarity = 1.0 / (1.0 + 3.0 * self.kernel.smooth_and_noise().1.sqrt());
        match &self.reading {
            Reading::Number(warp) => Guess::estimate(query, warp.undo(outputs[0]), clarity),
            Reading::Classes(classes) => {
                let weight = |(&(class, mean, deviation), output): (&(usize, f64, f64), &f64)| {
                    (&study.classes[class], (mean + deviation * output).max(1e-3).powf(1.5))
                };
                Some(Guess::pool(classes.iter().zip(&outputs).map(weight))?.with_strength(clarity))
            }
        }
    }

    fn reason(&self, query: &Query) -> String {
        let (smooth, _) = self.kernel.smooth_and_noise();
        let effect = |(term, weight): (&Term, &f64)| {
            (term.input, if term.shape == Shape::Distance { smooth * weight.min(1.0) } else { *weight })
        };
        let effects = self.kernel.terms.iter().zip(&self.kernel.weights).map(effect);
        let effects = effects.ordered_by(|a, b| b.1.total_cmp(&a.1)).collect_vec();
        let names = query.names(effects.iter().filter(|effect| effect.1 * 4.0 >= effects[0].1).map(|effect| effect.0));
        format!("It follows from how {} goes with {names} in other {}s.", query.study.target().title, query.noun())
    }
}
