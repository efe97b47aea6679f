//! Lookups in another table, on this sheet or another: exact, by bands, and by row and column at once.

use itertools::Itertools;

use super::{
    lists::{Link, List, MOST_BANDS},
    terms::Input,
};
use crate::constraints::{cells::Class, search::Search, target::Target};
use crate::formula::{Expr, Function};
use crate::sheet::{Area, Direction};

/// A list in which more keys repeat than this is data, not a table to look things up in.
const UNIQUE: f64 = 0.7;
const MOST_INPUTS: usize = 8;

/// The links to lists in other tables that name each key once.
fn catalogues<'a>(search: &Search<'a>, target: &Target) -> Vec<Link<'a>> {
    let mut links = search.lists.links(target);
    search.spend(100 + 20 * links.len());
    links.retain(|link| !link.is_own(target) && link.list.uniqueness() >= UNIQUE && !is_twin(link, target));
    links
}

/// Whether the list is another table with the same records in the same order. A plain reference reads that.
fn is_twin(link: &Link, target: &Target) -> bool {
    let list = link.list;
    let shift = i64::from(link.found[0][0]) - target.probes[0] as i64;
    let is_in_step = |&at: &usize| {
        let other = usize::try_from(at as i64 + shift).ok().and_then(|other| list.cells.key(list.at(other, list.line)));
        link.line.is_some_and(|line| target.cells.key(target.at(at, line)) == other)
    };
    list.sheet.is_none()
        && list.direction == target.direction()
        && target.class == Class::Number
        && list.table.columns.len() > 2
        && target.positions.iter().filter(|at| !is_in_step(at)).nth(target.positions.len() / 8).is_none()
}

/// Whether a line beside the list is the target itself.
fn is_target(list: &List, line: usize, target: &Target) -> bool {
    list.sheet.is_none() && list.area(line).contains(target.probe())
}

pub fn propose(search: &mut Search, target: &Target) {
    let links = catalogues(search, target);
    let wanted = target.probes.map(|at| target.cells.key(target.lane.cell(at)));
    for link in &links {
        let list = link.list;
        for line in list.parallels().filter(|&line| !is_target(list, line, target)) {
            if link
                .found
                .iter()
                .zip(&wanted)
                .all(|(found, wanted)| list.cells.key(list.at(found[0] as usize, line)) == *wanted)
            {
                // Data looks up its catalogue. The other way round, the keys would not all be found.
                let is_backwards = line < list.line;
                let is_wider = target
                    .cells
                    .table_at(target.probe())
                    .is_some_and(|own| own.columns.len() < list.table.columns.len());
                let signs =
                    [(is_backwards, 2.0), (is_wider, 1.5), (is_backwards && link.line > Some(target.line()), 12.0)];
                let cost = link.cost + 4.0 + signs.iter().filter(|sign| sign.0).map(|sign| sign.1).sum::<f64>();
                search.offer(target, "lookup", exact(link, line), cost);
            }
        }
    }
    if !links.is_empty() && search.wants(target, 10.0) {
        two_way(search, target, &links);
    }
    if let Some(key) = wanted[0].as_ref().filter(|_| search.wants(target, 8.0)) {
        for list in search.lists.holding(key, target.probe()).filter(|list| list.len() <= MOST_BANDS).collect_vec() {
            if !is_target(list, list.line, target) && wanted.iter().flatten().all(|key| !list.find(key).is_empty()) {
                by_bands(search, target, list, list.line);
            }
        }
    }
}

fn exact(link: &Link, line: usize) -> Expr {
    let list = link.list;
    let (keys, values) = (list.reference(list.area(list.line)), list.reference(list.area(line)));
    let meaning = Function::Index.of([values.clone(), position(link)]);
    meaning.named("Lookup", [link.key.clone(), keys, values])
}

fn position(link: &Link) -> Expr {
    Function::Match.of([link.key.clone(), link.list.reference(link.list.area(link.list.line)), 0.into()])
}

/// One key picks the row, and another the column.
fn two_way(search: &mut Search, target: &Target, links: &[Link]) {
    for (row, column) in links.iter().cartesian_product(links) {
        let (rows, columns) = (row.list, column.list);
        if std::ptr::eq(rows.table, columns.table)
            && (rows.direction, columns.direction) == (Direction::Down, Direction::Across)
        {
            let body =
                rows.reference(Area::new(rows.area(*columns.span.start()).first, rows.area(*columns.span.end()).last));
            let meaning = Function::Index.of([body.clone(), position(row), position(column)]);
            let expr = meaning.named("Lookup", [row.key.clone(), column.key.clone(), body]);
            search.offer(target, "lookup", expr, row.cost + column.cost + 4.0);
        }
    }
}

/// The values on a line are picked by the band that a number falls in, with the bands' lower bounds alongside.
fn by_bands(search: &mut Search, target: &Target, list: &List, line: usize) {
    let numbers = |bounds: usize| list.span.clone().map(move |at| list.cells.number(list.at(at, bounds)));
    let rises = |bounds: &usize| {
        numbers(*bounds).flatten().count() + 1 >= list.len().max(3)
            && numbers(*bounds).flatten().is_sorted_by(|a, b| a < b)
    };
    for bounds in list.parallels().filter(rises).take(3) {
        let cost = if bounds < line { 8.0 } else { 12.0 };
        let (keys, values) = (list.reference(list.area(bounds)), list.reference(list.area(line)));
        for (rank, input) in target.neighbours_of(Class::Number, 24).take(8).enumerate() {
            let arguments = [target.beside(input), keys.clone(), values.clone()];
            let expr = Function::Lookup.of(arguments.clone()).named("LookupBand", arguments);
            search.offer(target, "approximate-lookup", expr, cost + (rank as f64 + 1.0).log2());
        }
    }
}

/// Looked-up numbers as inputs of arithmetic: Quantity × the product's price.
pub fn inputs(search: &Search, target: &Target) -> Vec<Input> {
    let links = if target.is_along_records() { catalogues(search, target) } else { Vec::new() };
    let of_link = |link: &Link| {
        let list = link.list;
        let lines = list.parallels().filter(|&line| !is_target(list, line, target)).take(12);
        let input = |line: usize| {
            let [a, b, c] = link.found.map(|found| list.cells.number(list.at(found[0] as usize, line)));
            Some(Input { values: [a?, b?, c?], expr: exact(link, line), cost: link.cost + 3.0, line: None })
        };
        lines.filter_map(input).take(MOST_INPUTS / 2).collect_vec()
    };
    links.iter().filter(|link| !link.list.is_header()).flat_map(of_link).take(MOST_INPUTS).collect()
}
