//! Values that the field already has: its usual one, and those next to the target.

use super::{Family, Guess, Predictor, Predictors, Query, query::Side, saturate};

pub fn fit(all: &mut Predictors) {
    all.push(Box::new(Usual));
    all.push(Box::new(Recent));
    for side in Side::BOTH {
        all.push(Box::new(Carry(side)));
    }
}

/// The commonest value, or the median.
struct Usual;

impl Predictor for Usual {
    fn family(&self) -> Family {
        Family::Usual
    }

    fn predict(&self, query: &Query) -> Option<Guess> {
        Guess::weighing(query, (0..query.study.records.len()).map(|position| (position, 1.0)))
    }

    fn reason(&self, query: &Query) -> String {
        format!("This is typical of {}.", query.study.target().title)
    }
}

/// The same, among the nearest few records.
struct Recent;

impl Predictor for Recent {
    fn family(&self) -> Family {
        Family::Recent
    }

    fn predict(&self, query: &Query) -> Option<Guess> {
        Guess::fading(query.around().take(6).filter_map(|record| query.known_choice(record)))
    }

    fn reason(&self, query: &Query) -> String {
        format!("This is typical of the {}s nearby.", query.noun())
    }
}

/// The nearest value on one side, carried over.
struct Carry(Side);

impl Predictor for Carry {
    fn family(&self) -> Family {
        if self.0 == Side::Before { Family::Above } else { Family::Below }
    }

    fn predict(&self, query: &Query) -> Option<Guess> {
        let nearest = query.side(self.0).next()?;
        let run = query.side(self.0).take(16).take_while(|&other| query.known(other).code == query.known(nearest).code);
        Some(Guess::one(query.known_choice(nearest)?, saturate(run.count() - 1)))
    }

    fn reason(&self, query: &Query) -> String {
        format!("It carries on from {}.", query.address(query.side(self.0).next().unwrap_or_default()))
    }
}
