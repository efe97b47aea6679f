//! The parts of a rule's formula that read the sheet. They grow guards only where the table is untidy.

use std::sync::Arc;

use itertools::Itertools;

use super::{DatePart, End, Field, Quantity};
use crate::{
    formula::{Coordinate, Corner, Expr, Function::*, Operator::*, Reference, compare_numbers, number_in},
    rules::frame::Frame,
    sheet::{Area, Direction, Kind, SECONDS_A_DAY, Value, fold, trim},
};

/// Differences are rounded to this many decimals, so that 100.01 less 100 is no more than 0.01.
pub const DISTANCE_DECIMALS: i32 = 8;
const TOTAL: &str = "total";
pub const MINUTES_A_DAY: f64 = 1440.0;

/// Which records of a column are read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Span {
    Here,
    All,
    DownToHere,
    /// From the line above the first record to the line above this one.
    Above,
}

impl Frame<'_> {
    fn corner(&self, line: Coordinate, field: Field) -> Corner {
        let field = Coordinate::Fixed(self.column(field).line as i32);
        match self.table.direction {
            Direction::Down => Corner { row: line, column: field },
            Direction::Across => Corner { row: field, column: line },
        }
    }

    fn between(&self, first: (Coordinate, Field), last: Option<(Coordinate, Field)>) -> Expr {
        let last = last.map(|(line, field)| self.corner(line, field));
        Reference { sheet: None, first: self.corner(first.0, first.1), last }.into()
    }

    pub(super) fn cells(&self, field: Field, span: Span) -> Expr {
        let (top, bottom) = (*self.lines().start() as i32, *self.lines().end() as i32);
        let (first, last) = match span {
            Span::Here => (Coordinate::Offset(0), None),
            Span::All => (Coordinate::Fixed(top), Some(Coordinate::Fixed(bottom))),
            Span::DownToHere => (Coordinate::Fixed(top), Some(Coordinate::Offset(0))),
            Span::Above => (Coordinate::Fixed(top - 1), Some(Coordinate::Offset(-1))),
        };
        self.between((first, field), last.map(|line| (line, field)))
    }

    pub(super) fn record(&self, first: Field, last: Field) -> Expr {
        self.between((Coordinate::Offset(0), first), (last > first).then_some((Coordinate::Offset(0), last)))
    }

    pub(super) fn line_number(&self, cells: Expr) -> Expr {
        if self.table.direction == Direction::Down { Row } else { Column }.of([cells])
    }

    pub(super) fn fixed_line(&self, line: usize) -> Expr {
        self.between((Coordinate::Fixed(line as i32), 0), None)
    }

    /// The cell of the record before this one.
    pub(super) fn previous(&self, field: Field) -> Expr {
        if !self.table.is_interrupted() {
            return self.between((Coordinate::Offset(-1), field), None);
        }
        let above = self.cells(field, Span::Above);
        let distance = self.line_number(above.clone()) - self.line_number(self.fixed_line(self.lines().start() - 1));
        let nearest = SumProduct.of([Max.of([self.is_record(Span::Above) * distance])]);
        Index.of([above, nearest + Expr::literal(1)])
    }

    /// Cells as text to match: without stray spaces, and with numbers spelled out.
    pub(super) fn text(&self, field: Field, cells: Expr) -> Expr {
        let mess = self.mess(field);
        if mess.stray_spaces || mess.non_text { Trim.of([cells]) } else { cells }
    }

    pub(super) fn is_filled(&self, field: Field, span: Span) -> Expr {
        let filled = Trim.of([self.cells(field, span)]).binary(NotEqual, Expr::text(""));
        if self.mess(field).errors { IfError.of([filled, true.into()]) } else { filled }
    }

    /// Cells as `=` must see them to match equal ones.
    pub(super) fn key(&self, field: Field, cells: Expr) -> Expr {
        let mess = self.mess(field);
        let trimmed = Trim.of([cells.clone()]);
        match (mess.spelled_numbers, mess.stray_spaces, mess.non_text) {
            (true, ..) => IfError.of([self.number(field, cells), trimmed]),
            (false, true, true) => If.of([IsText.of([cells.clone()]), trimmed, cells]),
            (false, true, false) => trimmed,
            (false, false, _) => cells,
        }
    }

    pub(super) fn number(&self, field: Field, cells: Expr) -> Expr {
        number_in(cells, self.column(field))
    }

    /// True on records, and false on the blank lines and subtotals between them. It works on arrays too.
    pub(super) fn is_record(&self, span: Span) -> Expr {
        let fields = 0..self.table.columns.len();
        let anchor = fields.clone().find(|&field| !self.column(field).values().any(Value::is_blank));
        let anchors = anchor.map_or(fields, |field| field..field + 1);
        let filled = anchors.clone().map(|field| self.is_filled(field, span)).reduce(|one, other| one + other);
        let filled = filled.filter(|_| !self.wants_blank_lines).map_or(Expr::literal(true), |filled| {
            if anchors.len() > 1 { filled.binary(Greater, Expr::literal(0)) } else { filled }
        });
        let looks_like_record = |&line: &usize| anchors.clone().any(|field| !self.value_on(line, field).is_blank());
        let mut marks: Vec<Expr> = Vec::new();
        for mark in self.table.interruptions().filter(looks_like_record).map(|line| self.excluding(line, span)) {
            if !marks.contains(&mark) {
                marks.push(mark);
            }
        }
        marks.into_iter().fold(filled, |all, next| all * next)
    }

    pub(super) fn value_on(&self, line: usize, field: Field) -> &Value {
        self.table.grid.value(self.table.direction.cell(line, self.column(field).line))
    }

    /// True where a column's cell lacks the word, unless some record has it too.
    fn says_no_total(&self, field: Field, span: Span) -> Option<Expr> {
        let has_it =
            |text: &str| text.as_bytes().windows(TOTAL.len()).any(|part| part.eq_ignore_ascii_case(TOTAL.as_bytes()));
        let is_free = !self.column(field).values().filter_map(Value::as_text).any(has_it);
        is_free.then(|| IsError.of([Search.of([Expr::text(TOTAL), self.cells(field, span)])]))
    }

    /// True on records, and false on totals: those between them, and one that is yet to be typed on a spare line.
    pub(super) fn is_no_total(&self, span: Span) -> Option<Expr> {
        if self.has_filled_interruptions() {
            return Some(self.is_record(span));
        }
        let has_spare_lines = self.table.records.last() < Some(self.lines().end());
        self.says_no_total(0, span).filter(|_| has_spare_lines && self.column(0).kind != Kind::Number)
    }

    /// False on a subtotal's line: told by its label where no record has one like it, or else by its place.
    fn excluding(&self, line: usize, span: Span) -> Expr {
        let label =
            (0..self.table.columns.len()).find_map(|field| Some((field, self.value_on(line, field).as_text()?)));
        let by_label = label.and_then(|(field, label)| {
            let labels = self.column(field).labels();
            let mut texts =
                labels.firsts[1..].iter().filter_map(|&record| self.column(field).value(record).as_text()).map(fold);
            let cells = self.cells(field, span);
            if let Some(test) = self.says_no_total(field, span).filter(|_| fold(label).contains(TOTAL)) {
                return Some(test);
            }
            let differs =
                IfError.of([Trim.of([cells]).binary(NotEqual, Expr::text(&trim(label))), Expr::literal(true)]);
            texts.all(|text| text != fold(label)).then_some(differs)
        });
        by_label.unwrap_or_else(|| {
            self.line_number(self.cells(0, span)).binary(NotEqual, self.line_number(self.fixed_line(line)))
        })
    }

    /// Whether subtotals, or anything else that a range would pick up, lie between the records.
    pub(super) fn has_filled_interruptions(&self) -> bool {
        self.table
            .interruptions()
            .any(|line| (0..self.table.columns.len()).any(|field| *self.value_on(line, field) != Value::Empty))
    }

    /// An aggregate of the numbers among some cells. An untidy range is first cleaned into an array.
    fn aggregate(&self, fields: &[Field], cells: Expr, is_no_total: Option<Expr>, of: impl Fn(Expr) -> Expr) -> Expr {
        let spelled = fields.iter().find(|&&field| self.mess(field).spelled_numbers);
        if spelled.is_none() && is_no_total.is_none() && !fields.iter().any(|&field| self.mess(field).errors) {
            return of(cells);
        }
        let numbers = spelled.map_or(cells.clone(), |&field| self.number(field, cells));
        let counts = IsNumber.of([numbers.clone()]);
        let counts = is_no_total.into_iter().fold(counts, |counts, test| counts * test);
        SumProduct.of([of(If.of([counts, numbers, Expr::text("")]))])
    }

    /// A quantity's formula. What must be a number for it to mean anything is added to `numbers`.
    pub(super) fn quantity(&self, quantity: Quantity, numbers: &mut Vec<Expr>) -> Expr {
        let mut checked = |number: Expr| {
            numbers.push(number.clone());
            number
        };
        let mut here = |field| checked(self.number(field, self.cells(field, Span::Here)));
        let of_column = |field, of: &dyn Fn(Expr) -> Expr| {
            self.aggregate(&[field], self.cells(field, Span::All), self.is_no_total(Span::All), of)
        };

        match quantity {
            Quantity::Constant(number) => Expr::literal(number),
            Quantity::Cell(field) => here(field),
            Quantity::Length(field) => Len.of([self.text(field, self.cells(field, Span::Here))]),
            Quantity::Part(field, part) => match (part, here(field)) {
                (DatePart::Date, date) => Int.of([date]),
                (DatePart::Time, date) => {
                    Round.of([Mod.of([date, 1.into()]) * Expr::from(SECONDS_A_DAY), 0.into()])
                        / Expr::from(SECONDS_A_DAY)
                }
                (DatePart::Day, date) => Day.of([date]),
                (DatePart::Month, date) => Month.of([date]),
                (DatePart::Year, date) => Year.of([date]),
                (DatePart::Weekday, date) => Weekday.of([date, Expr::literal(2)]),
            },
            Quantity::Previous(field) => checked(self.number(field, self.previous(field))),
            Quantity::Times(field, factor) => here(field) * Expr::literal(factor),
            Quantity::Plus(field, margin) => plus(here(field), margin, Expr::literal(margin.abs())),
            Quantity::Distance(one, other) => Round.of([Abs.of([here(one) - here(other)]), DISTANCE_DECIMALS.into()]),
            Quantity::Today(days) => plus(Expr::call(Today, []), days, Expr::literal(days.abs())),
            Quantity::Labelled(index) => checked(fixed(None, self.labelled[index].cell.into())),
            Quantity::Average(field, deviations) => {
                let spread = Expr::literal(deviations.abs()) * of_column(field, &|cells| StDev.of([cells]));
                plus(of_column(field, &|cells| Average.of([cells])), deviations, spread)
            }
            Quantity::Median(field) => of_column(field, &|cells| Median.of([cells])),
            Quantity::Nth(field, end, nth) => of_column(field, &|cells| nth_from(cells, end, nth.trunc())),
            Quantity::Percent(field, end, percent) => of_column(field, &|cells| {
                let share = Count.of([cells.clone()]) * Expr::literal(percent) / Expr::literal(100);
                if end == End::Top { Large } else { Small }.of([cells, Max.of([Expr::literal(1), Int.of([share])])])
            }),
            Quantity::InRow { first, last, end, nth } => {
                let fields = (first..=last).collect_vec();
                self.aggregate(&fields, self.record(first, last), None, |cells| nth_from(cells, end, nth as f64))
            }
        }
    }

    /// A constant as it is best written beside the quantity that it is compared with.
    pub(super) fn constant_beside(&self, subject: Quantity, number: f64) -> Expr {
        let minutes = (number * MINUTES_A_DAY).round();
        let is_clock =
            (0.0..MINUTES_A_DAY).contains(&minutes) && compare_numbers(minutes / MINUTES_A_DAY, number).is_eq();
        match (self.unit(subject), self.table.grid.calendar().date(number)) {
            (Unit::Time, _) if is_clock => Time.of([(minutes / 60.0).floor(), minutes % 60.0, 0.0]),
            (Unit::Date, Some(date)) if number.fract() == 0.0 && number > 0.0 => {
                Date.of([date.year, date.month as i32, date.day as i32])
            }
            _ => number.into(),
        }
    }

    /// What a quantity is measured in.
    pub fn unit(&self, quantity: Quantity) -> Unit {
        match quantity {
            Quantity::Part(_, DatePart::Time) => Unit::Time,
            Quantity::Part(_, DatePart::Date) => Unit::Date,
            Quantity::Cell(field) => match self.column(field) {
                column if column.kind == Kind::Date => Unit::Date,
                column if column.format.time => Unit::Time,
                column if column.format.percent => Unit::Percent,
                _ => Unit::Plain,
            },
            _ => Unit::Plain,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Plain,
    Percent,
    Date,
    Time,
}

/// Adds or takes away `size`, as the sign says. Nothing, where that is zero.
fn plus(base: Expr, sign: f64, size: Expr) -> Expr {
    if sign == 0.0 { base } else { base.binary(if sign > 0.0 { Add } else { Subtract }, size) }
}

fn nth_from(cells: Expr, end: End, nth: f64) -> Expr {
    let (extreme, ranked) = if end == End::Top { (Max, Large) } else { (Min, Small) };
    if nth == 1.0 { extreme.of([cells]) } else { ranked.of([cells, Expr::literal(nth)]) }
}

pub fn fixed(sheet: Option<Arc<str>>, area: Area) -> Expr {
    Reference { sheet, ..Reference::fixed(area) }.into()
}
