//! A condition in plain words: "WO starts with GW and has no dash".

use itertools::Itertools;

use super::{
    Condition, DatePart, End, Field, MINUTES_A_DAY, Match, Partner, Period, Quantity, Repeat, State, Test, Unit,
};
use crate::{
    formula::Operator,
    rules::frame::Frame,
    sheet::{MONTHS, Value, WEEKDAYS},
};

/// "WO", "starts with" and "GW". Neighbouring phrases drop what they share.
pub struct Phrase {
    pub subject: String,
    pub verb: String,
    pub object: String,
}

pub fn sentence(condition: &Condition, frame: &Frame) -> String {
    let Phrase { subject, verb, object } = frame.phrase(condition, false);
    let words = [subject, verb, object].into_iter().filter(|part| !part.is_empty()).join(" ");
    match words.split_once(' ') {
        Some((first @ ("the" | "column" | "row"), rest)) => {
            format!("{}{} {rest}", first[..1].to_uppercase(), &first[1..])
        }
        _ => words,
    }
}

impl Frame<'_> {
    fn phrase(&self, condition: &Condition, negated: bool) -> Phrase {
        match condition {
            Condition::Test(test) => self.test_phrase(test, negated),
            Condition::Not(inner) => self.phrase(inner, !negated),
            Condition::All(parts) => self.joined(parts, negated, !negated),
            Condition::Any(parts) => self.joined(parts, negated, negated),
        }
    }

    fn joined(&self, parts: &[Condition], negated: bool, is_and: bool) -> Phrase {
        let phrases = parts.iter().map(|part| self.phrase(part, negated)).collect_vec();
        let is_nested = |part: &Condition| matches!(part, Condition::All(_) | Condition::Any(_));
        let link =
            format!("{} {} ", if parts.iter().any(is_nested) { "," } else { "" }, if is_and { "and" } else { "or" });
        let mut phrases = phrases.into_iter().zip(parts);
        let Some((mut whole, first)) = phrases.next() else { return Phrase::new(String::new(), "", String::new()) };
        let (mut subject, mut verb) = (whole.subject.clone(), (!is_nested(first)).then(|| whole.verb.clone()));
        for (next, part) in phrases {
            let same_subject = next.subject == subject;
            let same_verb = same_subject && Some(&next.verb) == verb.as_ref() && !is_nested(part) && !is_and;
            let said = [(!same_subject, &next.subject), (!same_verb, &next.verb), (true, &next.object)];
            whole.object += &link;
            whole.object +=
                &said.into_iter().filter(|(is_new, words)| *is_new && !words.is_empty()).map(|part| part.1).join(" ");
            (subject, verb) = (next.subject, (!is_nested(part)).then_some(next.verb));
        }
        whole.object = whole.object.trim_start().to_owned();
        whole
    }

    fn title(&self, field: Field) -> String {
        self.column(field).title()
    }

    pub(super) fn test_phrase(&self, test: &Test, negated: bool) -> Phrase {
        let is = if negated { "is not" } else { "is" };
        let about = |field, object: &str| Phrase::new(self.title(field), is, object.to_owned());
        let row = self.table.direction.record_noun();
        let whole = |object: &str| Phrase::new(format!("the {row}"), is, object.to_owned());
        match *test {
            Test::Compare(left, operator, right) => {
                let (subject, relation, object) = self.comparison(left, operator, right);
                Phrase::new(subject, format!("{is} {relation}").trim_end(), object)
            }
            Test::Text(field, how, ref text) => text_phrase(self.title(field), how, text, negated),
            Test::Is(field, state) => about(field, state.words()),
            Test::Same(field, Partner::Cell(other)) => about(field, &format!("the same as {}", self.title(other))),
            Test::Same(field, Partner::Labelled(index)) => {
                about(field, &format!("the same as {}", self.labelled_words(index)))
            }
            Test::Same(field, Partner::Previous) => about(field, &format!("the same as in the {row} before")),
            Test::Repeats(ref fields, repeat) => {
                let names = fields.iter().map(|&field| self.title(field)).join(" with ");
                Phrase::new(
                    names,
                    is,
                    if repeat == Repeat::Earlier { "a repeat of an earlier one" } else { "a duplicate" }.to_owned(),
                )
            }
            Test::Listed(field, list) => about(field, &format!("in the list {}", self.lists[list].name)),
            Test::During(field, period, offset) => {
                let which = ["last", "this", "next"][(offset.signum() + 1) as usize];
                about(field, &format!("{which} {}", period.words()))
            }
            Test::LeadsGroup { field, key, end } => {
                about(field, &format!("the {} for its {}", end.words(), self.title(key)))
            }
            Test::Stripe { cycle, place } => whole(&format!(
                "one of {row}s {}, {}, {} and so on",
                place + 1,
                place + 1 + cycle,
                place + 1 + 2 * cycle
            )),
            Test::GroupStripe { key, odd } => whole(&format!(
                "in every other {} group, from the {}",
                self.title(key),
                if odd { "first" } else { "second" }
            )),
            Test::Incomplete => whole("missing a value"),
        }
    }

    fn labelled_words(&self, index: usize) -> String {
        format!("{} ({})", self.labelled[index].label, self.table.grid.address(self.labelled[index].cell))
    }

    /// The subject, the words after "is", and the object.
    fn comparison(&self, left: Quantity, operator: Operator, right: Quantity) -> (String, String, String) {
        use Operator::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual};
        let (subject, row) = (self.subject_words(left), self.table.direction.record_noun());
        let is_when = matches!(self.unit(left), Unit::Date | Unit::Time);
        let relation = match (operator, is_when) {
            (Greater, false) => "above",
            (GreaterOrEqual, false) => "at least",
            (Less, false) => "below",
            (LessOrEqual, false) => "at most",
            (Greater, true) => "after",
            (GreaterOrEqual, true) => "no earlier than",
            (Less, true) => "before",
            (LessOrEqual, true) => "no later than",
            (Equal, _) => "",
            _ => "other than",
        };
        let number = |number: f64| Value::from(number).to_string();
        let ranked =
            |end: End, size: String| ("in the".to_owned() + if end == End::Top { " top" } else { " bottom" }, size);
        let (relation, object) = match right {
            Quantity::Constant(6.0)
                if matches!((left, operator), (Quantity::Part(_, DatePart::Weekday), GreaterOrEqual | Less)) =>
            {
                let subject = left.field().map_or(subject, |field| self.title(field));
                return (subject, "on".to_owned(), if operator == Less { "a weekday" } else { "a weekend" }.to_owned());
            }
            Quantity::Nth(_, end, 1.0) => (String::new(), format!("the {}", end.words())),
            Quantity::Nth(_, end, nth) => ranked(end, number(nth)),
            Quantity::Percent(_, end, percent) => ranked(end, number(percent) + "%"),
            Quantity::InRow { end, nth: 1, .. } => (String::new(), format!("the {} in its {row}", end.words())),
            Quantity::InRow { end, nth, .. } => ranked(end, format!("{nth} in its {row}")),
            _ => (relation.to_owned(), self.bound_words(left, right)),
        };
        (subject, relation, object)
    }

    fn subject_words(&self, quantity: Quantity) -> String {
        let title = quantity.field().map(|field| self.title(field)).unwrap_or_default();
        match quantity {
            Quantity::Length(_) => format!("the length of {title}"),
            Quantity::Part(_, DatePart::Time) => format!("the time of {title}"),
            Quantity::Part(_, DatePart::Day) => format!("the day of the month in {title}"),
            Quantity::Part(_, DatePart::Month) => format!("the month of {title}"),
            Quantity::Part(_, DatePart::Year) => format!("the year of {title}"),
            Quantity::Part(_, DatePart::Weekday) => format!("the weekday of {title}"),
            Quantity::Distance(_, other) => format!("the difference between {title} and {}", self.title(other)),
            _ => title,
        }
    }

    fn bound_words(&self, subject: Quantity, bound: Quantity) -> String {
        let title = bound.field().map(|field| self.title(field)).unwrap_or_default();
        let size = |number: f64| Value::from(number.abs()).to_string();
        let side = |number: f64, over, under| if number > 0.0 { over } else { under };
        match bound {
            Quantity::Constant(number) => {
                let names: &[&str] = match subject {
                    Quantity::Part(_, DatePart::Month) => &MONTHS,
                    Quantity::Part(_, DatePart::Weekday) => &WEEKDAYS,
                    _ => &[],
                };
                names
                    .get((number as usize).wrapping_sub(1))
                    .map_or_else(|| self.typed(self.unit(subject), number), |&name| name.to_owned())
            }
            Quantity::Previous(_) => format!("the one in the {} before", self.table.direction.record_noun()),
            Quantity::Times(_, factor) => format!("{} of {title}", self.typed(Unit::Percent, factor)),
            Quantity::Plus(_, margin) => format!("{title} {} {}", side(margin, "plus", "less"), size(margin)),
            Quantity::Today(0.0) => "today".to_owned(),
            Quantity::Today(1.0) => "tomorrow".to_owned(),
            Quantity::Today(-1.0) => "yesterday".to_owned(),
            Quantity::Today(days) => format!("{} days {}", size(days), side(days, "from today", "ago")),
            Quantity::Labelled(index) => self.labelled_words(index),
            Quantity::Average(_, 0.0) => "the average".to_owned(),
            Quantity::Average(_, deviations) => {
                let plural = if deviations.abs() == 1.0 { "" } else { "s" };
                format!(
                    "the average {} {} standard deviation{plural}",
                    side(deviations, "plus", "less"),
                    size(deviations)
                )
            }
            Quantity::Median(_) => "the median".to_owned(),
            _ => title,
        }
    }

    /// A number as a person would type it.
    pub(super) fn typed(&self, unit: Unit, number: f64) -> String {
        let minutes = (number * MINUTES_A_DAY).round() as i64;
        match (unit, self.table.grid.calendar().date(number)) {
            (Unit::Percent, _) => format!("{}%", Value::from(number * 100.0)),
            (Unit::Date, Some(date)) if number.fract() == 0.0 => date.to_string(),
            (Unit::Date, Some(date)) => format!("{date} {:02}:{:02}", minutes / 60 % 24, minutes % 60),
            (Unit::Time, Some(_)) => format!("{:02}:{:02}", minutes / 60, minutes % 60),
            _ => Value::from(number).to_string(),
        }
    }
}

impl Phrase {
    fn new(subject: String, verb: &str, object: String) -> Self {
        Self { subject, verb: verb.to_owned(), object }
    }
}

fn text_phrase(subject: String, how: Match, text: &str, negated: bool) -> Phrase {
    let sign = match text {
        "-" => Some("dash"),
        "/" => Some("slash"),
        "," => Some("comma"),
        "." => Some("full stop"),
        " " => Some("space"),
        _ => None,
    };
    let is_word = text.starts_with(char::is_alphanumeric) && text.ends_with(char::is_alphanumeric);
    let object = if is_word { text.to_owned() } else { format!("“{text}”") };
    let (holds, fails) = match (how, sign) {
        (Match::Contains, Some(sign)) => {
            return Phrase::new(subject, if negated { "has no" } else { "has a" }, sign.to_owned());
        }
        (Match::Contains, None) => ("contains", "does not contain"),
        (Match::Equals, _) => ("is", "is not"),
        (Match::StartsWith, _) => ("starts with", "does not start with"),
        (Match::EndsWith, _) => ("ends with", "does not end with"),
    };
    Phrase::new(subject, if negated { fails } else { holds }, object)
}

impl State {
    fn words(self) -> &'static str {
        match self {
            Self::Blank => "blank",
            Self::Error => "an error",
            Self::Number => "a number",
            Self::Text => "text",
            Self::Ticked => "TRUE",
            Self::Unticked => "FALSE",
            Self::Even => "even",
            Self::Odd => "odd",
            Self::Fractional => "a number with decimals",
        }
    }
}

impl Period {
    fn words(self) -> &'static str {
        match self {
            Self::WeekFromMonday => "week (Monday to Sunday)",
            Self::WeekFromSunday => "week (Sunday to Saturday)",
            Self::Month => "month",
            Self::Year => "year",
        }
    }
}

impl End {
    fn words(self) -> &'static str {
        if self == Self::Top { "highest" } else { "lowest" }
    }
}
