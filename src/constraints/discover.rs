//! From a sheet to its relations: search, choose, and check each chosen formula on every cell.

use itertools::Itertools;

use super::{
    Claim, Discovery, Exception, Relation,
    candidate::Candidate,
    cells::{Cells, Class},
    choose::{Chosen, choose},
    evidence,
    fit::{Fit, fits},
    focus, naming, restrictions, seam,
    search::Search,
    templates::{Lists, Numbers},
    verdict::Match,
};
use crate::formula::{Evaluator, Expr, Function};
use crate::sheet::{Cell, Grid, Table, Value, find_tables};

/// The kind of a total whose parts were rounded, so that it is often out in its last place.
pub const APPROXIMATE: &str = "approximate-total";
/// A formula that beats chance by this many bits may call even a usual value a typo.
const OVERWHELMING: f64 = 25.0;
/// A formula of more bits than this is contrived.
const PLAIN: f64 = 17.0;

/// Everything that may hold on a sheet with these tables, weak guesses included.
///
/// The `unknown` cells are empty but not blank: they are no evidence for or against anything, and ranges reach over
/// them. Only formulas that reach one are kept as rivals.
pub fn discover(grid: &Grid, tables: &[Table], unknown: &[Cell]) -> Discovery {
    discover_in(&Cells::new(grid, tables, unknown))
}

pub(super) fn discover_in<'a>(cells: &'a Cells<'a>) -> Discovery {
    let grid = cells.grid;
    let other_tables = grid.other_sheets().iter().map(|sheet| find_tables(&sheet.grid)).collect_vec();
    let others = grid.other_sheets().iter().zip(&other_tables);
    let others = others.map(|(sheet, tables)| (&*sheet.name, Cells::new(&sheet.grid, tables, &[]))).collect_vec();
    let (evaluator, lists, numbers) = (Evaluator::new(grid), Lists::new(cells, &others), Numbers::new(cells));
    let mut search = Search::new(cells, &evaluator, &lists, &numbers);
    let mut cut_short = !search.run();

    let chosen = choose(cells, &search.found);
    let is_rival = |candidate: &&Candidate| {
        let lane = &candidate.lane;
        cells.has_unknown(lane.area(lane.band.start, lane.band.end - 1))
            && !chosen.formulas.iter().any(|other| std::ptr::eq(*other, *candidate))
    };
    let rivals = search.found.iter().filter(is_rival).map(|candidate| (candidate, true));
    let mut relations = Vec::new();
    let limit = evaluator.work() + checking_budget(grid);
    // Checking every cell of a long line is wasted on a formula that no completion will use.
    let is_wanted = |candidate: &&Candidate| {
        !cells.is_completing() || !candidate.lane.is_sampled() || focus::touches_unknown(cells, candidate)
    };
    for (candidate, rival) in
        chosen.formulas.iter().copied().filter(is_wanted).map(|candidate| (candidate, false)).chain(rivals)
    {
        if evaluator.work() > limit {
            cut_short = true;
            break;
        }
        let checked = check(&search, &chosen, candidate);
        relations.extend(checked.iter().flat_map(|candidate| relations_of(&search, candidate, rival)));
    }
    let found = restrictions::find(&lists, &relations);
    relations.extend(found);
    Discovery { relations, cut_short }
}

/// The evaluator's operations that checking may take: enough for a long formula in every cell.
fn checking_budget(grid: &Grid) -> u64 {
    5_000_000 + 16 * grid.height() as u64 * grid.width() as u64
}

/// The candidate as it stands on every cell, now that it is known which cells other formulas give.
fn check(search: &Search, chosen: &Chosen, candidate: &Candidate) -> Vec<Candidate> {
    let (lane, fit) = (&candidate.lane, &candidate.fit);
    if !lane.is_sampled() && fit.exceptions.is_empty() {
        return vec![candidate.clone()];
    }
    let index = |position| lane.sample.partition_point(|&sampled| sampled < position);
    let start = index(fit.first).checked_sub(1).map_or(lane.band.start, |before| lane.sample[before] + 1);
    let end = lane.sample.get(index(fit.last) + 1).copied().unwrap_or(lane.band.end);
    let is_explained = |position| chosen.gives(lane.direction.turned(), lane.cell(position));
    let fits = fits(&candidate.trial(search.cells, search.evaluator), start..end, is_explained);
    let parts = fits.into_iter().filter(|part| part.share >= 0.5);
    let borrowed = |bits: f64| (fit.bits + candidate.borrowed - bits).clamp(0.0, candidate.cost);
    let part = |part: Fit| Candidate {
        borrowed: borrowed(part.bits),
        fit: Fit { share: part.share.min(fit.share), ..part },
        lane: lane.clone(),
        expr: candidate.expr.clone(),
        ..*candidate
    };
    parts.map(part).collect()
}

/// Whether the exceptions more likely show that the formula is not the whole story than that someone mistyped.
fn has_doubtful_typos(search: &Search, candidate: &Candidate) -> bool {
    let (cells, lane, fit) = (search.cells, &candidate.lane, &candidate.fit);
    let is_usual = |&at: &usize| {
        let key = cells.key(lane.cell(at));
        let repeats = || fit.support.iter().take(200).any(|&other| cells.key(lane.cell(other)) == key);
        cells.number(lane.cell(at)) == Some(0.0) || (candidate.margin() < OVERWHELMING && repeats())
    };
    let is_contrived = candidate.cost + 1.5 * candidate.awkwardness.max(0.0) > PLAIN;
    !fit.exceptions.is_empty()
        && !fit.is_approximate
        && ((is_contrived && fit.support.len() < 32) || fit.exceptions.iter().take(8).any(is_usual))
}

/// One relation for each stretch that is filled, and for each bridged cell. All share the evidence of the whole.
fn relations_of(search: &Search, candidate: &Candidate, rival: bool) -> Vec<Relation> {
    let Candidate { kind, lane, expr, fit, .. } = candidate;
    let exception = |&position: &usize| {
        let cell = lane.cell(position);
        let expected = Some(search.evaluator.value(expr, cell)).filter(|value| !matches!(value, Value::Error(_)));
        Exception { row: cell.row, column: cell.column, expected }
    };
    let rounds = matches!(expr, Expr::Call(Function::Round, _));
    let decimals = (fit.closeness >= Match::Rounded && !rounds).then_some(candidate.decimals);
    let middle = lane.cell(fit.support[fit.support.len().min(3) / 2]);
    let text = naming::equation(search.lists, expr, middle, lane.direction);
    let certainty = candidate.certainty() * if has_doubtful_typos(search, candidate) { 0.9 } else { 1.0 };
    let probability = certainty * evidence::reliability(fit.support.len(), fit.exceptions.len());
    let exceptions_before = |end: usize| fit.exceptions.partition_point(|&at| at < end);
    let relation = |(first, last, expr): (usize, usize, Expr)| Relation {
        kind: if fit.is_approximate { APPROXIMATE } else { kind },
        area: lane.area(first, last),
        text: text.clone(),
        certainty,
        probability,
        support: fit.support.len(),
        exceptions: fit.exceptions[exceptions_before(first)..exceptions_before(last + 1)]
            .iter()
            .map(exception)
            .collect(),
        rival,
        claim: Claim::Formula { expr, decimals },
    };
    let is_filled = |at: &usize| search.cells.class(lane.cell(*at)) != Class::Blank;
    let stretches = fit.stretches().filter_map(|(first, last)| match (first, last) == (fit.first, fit.last) {
        true => Some((first, last, expr.clone())),
        false => Some(((first..=last).find(is_filled)?, (first..=last).rfind(is_filled)?, expr.clone())),
    });
    let seams = fit.seams.iter().filter_map(|&at| Some((at, at, seam::bridged(search.cells, lane, expr, at)?)));
    stretches.chain(seams).map(relation).collect()
}
