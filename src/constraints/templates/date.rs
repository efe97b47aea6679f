//! Parts of dates, their names, the time between two, and offsets by months and working days.

use itertools::Itertools;

use crate::constraints::{cells::Class, search::Search, target::Target};
use crate::formula::{Expr, Function};

const NAMES: [&str; 9] = ["ddd", "dddd", "mmm", "mmmm", "mmm yyyy", "mmmm yyyy", "mmm-yy", "mmm yy", "yyyy-mm"];

pub fn propose(search: &mut Search, target: &Target) {
    let cells = target.cells;
    let is_date = |line: &usize| cells.is_date(target.at(target.probes[0], *line));
    let lines = target.neighbours(32).filter(is_date).take(4).collect_vec();
    let mut offer = |kind, expr, cost| search.offer(target, kind, expr, cost);
    let ranked = lines.iter().enumerate().map(|(rank, &line)| (line, 4.0 + rank as f64 / 2.0));
    if cells.is_date(target.probe()) && target.class == Class::Number {
        let own = (target.shifted(target.line(), -1), target.operands(target.line(), -1)[0], 4.0);
        for (start, serial, cost) in
            ranked.map(|(line, cost)| (target.beside(line), target.operands(line, 0)[0], cost)).chain([own])
        {
            offsets(target, &start, serial)
                .into_iter()
                .for_each(|(expr, extra)| offer("date-offset", expr, cost + extra));
        }
        from_parts(target).into_iter().for_each(|expr| offer("date", expr, 9.0));
        return;
    }
    for (line, cost) in ranked {
        let date = target.beside(line);
        let quarter = || Function::RoundUp.of([Function::Month.of([date.clone()]) / 3, 0.into()]);
        if target.class == Class::Text {
            let length = cells.value(target.probe()).as_text().map_or(0, |text| text.trim().len());
            for format in NAMES.into_iter().filter(|format| {
                format.len() == length || (format.contains("mmmm") || *format == "dddd") && length < 15
            }) {
                offer("date-part", Function::Text.of([date.clone(), format.into()]), cost + 2.0);
            }
            for prefix in ["Q", "Qtr ", "Quarter "].into_iter().filter(|prefix| prefix.len() + 1 == length) {
                offer("date-part", Expr::from(prefix) & quarter(), cost + 4.0);
            }
        } else if target.decimals == 0 {
            let most = target.values.into_iter().fold(0.0, f64::max);
            parts(&date, most).into_iter().for_each(|expr| offer("date-part", expr, cost + 2.0));
            (most <= 4.0).then(|| offer("date-part", quarter(), cost + 3.0));
        }
    }
    if target.class == Class::Number && target.decimals == 0 {
        for [&one, &other] in lines.iter().array_combinations() {
            let is_first = target.operands(one, 0)[0] <= target.operands(other, 0)[0];
            let [start, end] = if is_first { [one, other] } else { [other, one] }.map(|line| target.beside(line));
            offer("date-difference", Function::NetworkDays.of([start.clone(), end.clone()]), 7.0);
            for unit in ["y", "m"] {
                offer("date-difference", Function::DateDif.of([start.clone(), end.clone(), unit.into()]), 8.0);
            }
        }
    }
}

/// The parts of a date that can be as large as `most`.
fn parts(date: &Expr, most: f64) -> Vec<Expr> {
    use Function::{Day, EoMonth, Hour, Month, WeekNum, Weekday, Year};
    let plain = [(Year, 9999.0), (Month, 12.0), (Day, 31.0), (Weekday, 7.0), (WeekNum, 54.0), (Hour, 23.0)];
    let plain = plain.into_iter().filter(|part| most <= part.1).map(|part| part.0.of([date.clone()]));
    let from_monday = [(Weekday, 7.0), (WeekNum, 54.0)].into_iter().filter(|part| most <= part.1);
    let days_in_month = (28.0..=31.0).contains(&most).then(|| Day.of([EoMonth.of([date.clone(), 0.into()])]));
    plain.chain(from_monday.map(|part| part.0.of([date.clone(), 2.into()]))).chain(days_in_month).collect()
}

/// The ways to get from a date to the target's, each with its cost.
fn offsets(target: &Target, start: &Expr, serial: f64) -> Vec<(Expr, f64)> {
    let calendar = target.cells.grid.calendar();
    let (Some(from), Some(to)) = (calendar.date(serial), calendar.date(target.values[0])) else { return Vec::new() };
    let months = (to.year - from.year) * 12 + to.month as i32 - from.month as i32;
    let later = |function: Function, by: Expr| function.of([start.clone(), by]);
    let mut ways = vec![(later(Function::EDate, months.into()), 2.0), (later(Function::EoMonth, months.into()), 2.5)];
    ways.extend((to.day == 1).then(|| (later(Function::EoMonth, (months - 1).into()) + 1, 3.0)));
    let days = target.values[0] - serial;
    if (1.0..400.0).contains(&days) {
        let working = (1..=days as i32)
            .filter(|&day| calendar.weekday(serial + f64::from(day)).is_some_and(|weekday| weekday <= 5));
        let working = working.count() as i32;
        ways.push((later(Function::Workday, working.into()), 5.0));
        for line in target.neighbours(12).filter(|&line| target.operands(line, 0)[0] == f64::from(working)) {
            ways.push((later(Function::Workday, target.beside(line)), 5.0));
        }
    }
    for line in target.neighbours(12).filter(|&line| months != 0 && target.operands(line, 0)[0] == f64::from(months)) {
        ways.push((later(Function::EDate, target.beside(line)), 5.0));
    }
    ways
}

/// `DATE(year, month, day)` from the cells alongside.
fn from_parts(target: &Target) -> Option<Expr> {
    let date = |probe: usize| target.cells.grid.calendar().date(target.values[probe]);
    let dates = [date(0)?, date(1)?, date(2)?];
    let holding = |part: [f64; 3]| {
        target.neighbours(12).find(|&line| target.operands(line, 0) == part).map(|line| target.beside(line))
    };
    let day = holding(dates.map(|date| date.day.into())).unwrap_or(1.into());
    Some(Function::Date.of([
        holding(dates.map(|date| date.year.into()))?,
        holding(dates.map(|date| date.month.into()))?,
        day,
    ]))
}
