//! Tests of dates: against today, by their parts, and by time of day.

use super::{Pool, Proposal};
use crate::{
    formula::Operator::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual},
    rules::{
        language::{Condition, DatePart, End, Field, Period, Quantity, Test},
        ranker::Family,
    },
};

/// Spans of days that people think in, with how unusual each is.
const SPANS: [(f64, usize); 12] = [
    (7.0, 0),
    (30.0, 0),
    (14.0, 1),
    (60.0, 1),
    (90.0, 1),
    (365.0, 1),
    (3.0, 2),
    (5.0, 2),
    (10.0, 2),
    (180.0, 2),
    (15.0, 3),
    (45.0, 3),
];
const SATURDAY: f64 = 6.0;

impl Pool<'_> {
    pub(super) fn dates(&mut self, field: Field) {
        let has_times = self.view.numbers(field).iter().any(|serial| serial.fract() > 0.0);
        if self.view.frame.today.is_some() {
            self.against_today(
                field,
                if has_times { Quantity::Part(field, DatePart::Date) } else { Quantity::Cell(field) },
            );
        }
        let weekday = Quantity::Part(field, DatePart::Weekday);
        for (operator, rarity) in [(GreaterOrEqual, 0), (Less, 3)] {
            self.bounded(weekday, operator, Quantity::Constant(SATURDAY), |test| {
                Proposal::new(Family::Weekend, field, test).variant(rarity)
            });
        }
        if has_times {
            self.thresholds(Quantity::Part(field, DatePart::Time), [Family::TimeOfDay; 3], 6, 0);
        }
        for (part, rarity) in [(DatePart::Month, 0), (DatePart::Year, 0), (DatePart::Weekday, 0), (DatePart::Day, 2)] {
            self.exact(Quantity::Part(field, part), Family::DatePart, rarity);
            if self.is_main(field) && part != DatePart::Weekday {
                self.thresholds(Quantity::Part(field, part), [Family::DatePart; 3], 2, 3);
            }
        }
    }

    fn against_today(&mut self, field: Field, day: Quantity) {
        let today = |rarity| move |test| Proposal::new(Family::Today, field, test).variant(rarity);
        for (operator, rarity) in [(Less, 0), (LessOrEqual, 2), (Equal, 1), (Greater, 2), (GreaterOrEqual, 2)] {
            self.bounded(day, operator, Quantity::Today(0.0), today(rarity));
        }
        let against = |operator, days: f64| Condition::compare(day, operator, Quantity::Today(days));
        for (days, rarity) in SPANS {
            let window =
                |extra: usize| move |test| Proposal::new(Family::Window, field, test).variant((rarity + extra).min(4));
            self.bounded(day, Less, Quantity::Today(-days), |test| window(0)(test).towards(End::Bottom));
            self.bounded(day, LessOrEqual, Quantity::Today(days), window(1));
            self.bounded(day, GreaterOrEqual, Quantity::Today(-days), window(1));
            self.bounded(day, Greater, Quantity::Today(days), window(2));
            for (first, last, extra) in [(0.0, days, 0), (-days, 0.0, 1), (1.0, days, 2)] {
                let (numbers, now) = (self.view.numbers(field), self.view.frame.today.unwrap_or(0.0));
                if self.examples_pass(|index| (first..last + 1.0).contains(&(numbers[index] - now))) {
                    self.offer(window(extra)(Condition::All(vec![
                        against(GreaterOrEqual, first),
                        against(LessOrEqual, last),
                    ])));
                }
            }
        }
        for (period, rarity, days) in [
            (Period::Month, 0, 31.0),
            (Period::WeekFromMonday, 0, 7.0),
            (Period::WeekFromSunday, 1, 7.0),
            (Period::Year, 0, 366.0),
        ] {
            let (numbers, now) = (self.view.numbers(field), self.view.frame.today.unwrap_or(0.0));
            for offset in [0, -1, 1] {
                if self.examples_pass(|index| (numbers[index] - now).abs() <= 2.0 * days + 1.0) {
                    let rarity = rarity + 2 * usize::from(offset != 0);
                    self.offer(
                        Proposal::new(Family::Period, field, Test::During(field, period, offset)).variant(rarity),
                    );
                }
            }
        }
    }
}
