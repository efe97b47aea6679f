//! Totals by group: SUMIF, COUNTIF, AVERAGEIF, MINIFS and MAXIFS, with one key or two, and by month.

use itertools::Itertools;

use super::{
    aggregate::{AGGREGATES, Tally},
    lists::{Link, List},
};
use crate::constraints::{
    digits,
    search::Search,
    target::{PROBES, Target},
};
use crate::formula::{Expr, Function};
use crate::sheet::Kind;
use crate::sorting::Order;

/// Pairs of keys are tried among this many links.
const MOST_LINKS: usize = 10;

pub fn propose(search: &mut Search, target: &Target) {
    let mut links = search.lists.links(target);
    links.retain(|link| !link.list.is_header() && link.found.iter().any(|found| found.len() > 1));
    search.spend(100 + 20 * links.len());
    for link in links.iter().filter(|link| !link.is_own(target) || is_shared_by_group(target, &[link])) {
        totals(search, target, &[link]);
    }
    if !links.is_empty() && search.wants(target, 10.0) {
        links.order_by_key(|link| link.is_own(target));
        links.truncate(MOST_LINKS);
        links.extend(search.lists.header_links(target).into_iter().filter(|link| !link.list.is_header()));
        for [one, other] in links.iter().array_combinations() {
            let is_pair = std::ptr::eq(one.list.table, other.list.table)
                && one.list.line != other.list.line
                && one.line != other.line;
            if is_pair
                && one.is_own(target) == other.is_own(target)
                && (!one.is_own(target) || is_shared_by_group(target, &[one, other]))
            {
                totals(search, target, &[one, other]);
            }
        }
    }
    if search.wants(target, 12.0) {
        by_month(search, target);
    }
}

/// The records that have a probe's keys.
fn members(links: &[&Link], probe: usize) -> Vec<usize> {
    let in_all = |at: &&u32| links[1..].iter().all(|link| link.found[probe].binary_search(at).is_ok());
    links[0].found[probe].iter().filter(in_all).map(|&at| at as usize).collect()
}

/// A total beside each record is the same for all the records of a group.
fn is_shared_by_group(target: &Target, links: &[&Link]) -> bool {
    let groups = (0..PROBES).map(|probe| (probe, members(links, probe)));
    let mut others = groups
        .flat_map(|(probe, members)| {
            members.into_iter().take(4).filter(move |&at| at != target.probes[probe]).map(move |at| (probe, at))
        })
        .peekable();
    others.peek().is_some()
        && others.all(|(probe, at)| target.cells.number(target.lane.cell(at)) == Some(target.values[probe]))
}

fn totals(search: &mut Search, target: &Target, links: &[&Link]) {
    let list = links[0].list;
    let members = members(links, 0);
    let cost = links.iter().map(|link| link.cost + 1.0).sum::<f64>() + 2.0;
    let conditions =
        || links.iter().map(|link| (list.reference(list.area(link.list.line)), link.key.clone())).collect_vec();
    if members.len() as f64 == target.values[0] {
        let (kind, expr) = formula(Function::Count, 0.into(), conditions());
        search.offer(target, kind, expr, cost);
    }
    for line in list.parallels().filter(|&line| list.sheet.is_some() || !list.area(line).contains(target.probe())) {
        if search.is_spent() {
            return;
        }
        search.spend(2 + members.len());
        let tally =
            members.iter().filter_map(|&at| list.cells.number(list.at(at, line))).fold(Tally::EMPTY, Tally::add);
        for ((function, _, naming), result) in AGGREGATES.into_iter().zip(tally.results()).take(4) {
            if (result - target.values[0]).abs() <= target.slack(0) && digits::bits(result) > 0.0 {
                // Where a group's values are all the same, they were more likely looked up from here.
                let is_flat =
                    members.len() > 1 && members.iter().map(|&at| list.cells.key(list.at(at, line))).all_equal();
                let doubt = if is_flat && function != Function::Sum { 8.0 } else { 0.0 };
                let (kind, expr) = formula(function, list.reference(list.area(line)), conditions());
                search.offer(target, kind, expr, cost + 1.0 + naming / 2.0 + doubt);
            }
        }
    }
}

/// The conditional form of an aggregate and its kind, given each range with what it must match.
pub fn formula(aggregate: Function, values: Expr, conditions: Vec<(Expr, Expr)>) -> (&'static str, Expr) {
    let single = conditions.len() == 1;
    let pairs = conditions.into_iter().flat_map(<[Expr; 2]>::from);
    let (kind, function) = match aggregate {
        Function::Count => return ("count-if", if single { Function::CountIf } else { Function::CountIfs }.of(pairs)),
        Function::Sum if single => return ("sum-if", Function::SumIf.of(pairs.chain([values]))),
        Function::Average if single => return ("average-if", Function::AverageIf.of(pairs.chain([values]))),
        Function::Sum => ("sum-if", Function::SumIfs),
        Function::Average => ("average-if", Function::AverageIfs),
        Function::Max => ("max-if", Function::MaxIfs),
        _ => ("min-if", Function::MinIfs),
    };
    (kind, function.of([values].into_iter().chain(pairs)))
}

/// The target's records are months, given by their first days, and another table has dates.
fn by_month(search: &mut Search, target: &Target) {
    let (cells, calendar) = (target.cells, target.cells.grid.calendar());
    let starts_month = |cell| {
        cells.is_date(cell) && cells.number(cell).and_then(|day| calendar.date(day)).is_some_and(|date| date.day == 1)
    };
    let Some(months) =
        target.neighbours(12).find(|&line| target.probes.iter().all(|&at| starts_month(target.at(at, line))))
    else {
        return;
    };
    let kind_of =
        |list: &List, line| list.table.columns.iter().find(|column| column.line == line).map(|column| column.kind);
    let is_apart = |list: &List| list.sheet.is_some() || !list.table.area.contains(target.probe());
    let dated = search
        .lists
        .all
        .iter()
        .filter(|list| !list.is_header() && is_apart(list) && kind_of(list, list.line) == Some(Kind::Date));
    for list in dated.take(6) {
        let (dates, month) = (list.reference(list.area(list.line)), target.beside(months));
        let next = Function::EDate.of([month.clone(), 1.into()]);
        let conditions = vec![(dates.clone(), Expr::from(">=") & month), (dates, Expr::from("<") & next)];
        let amounts = list.parallels().filter(|&line| kind_of(list, line) == Some(Kind::Number)).take(8);
        for (function, line) in amounts.map(|line| (Function::Sum, line)).chain([(Function::Count, list.line)]) {
            let (kind, expr) = formula(function, list.reference(list.area(line)), conditions.clone());
            search.offer(target, kind, expr, 9.0);
        }
    }
}
