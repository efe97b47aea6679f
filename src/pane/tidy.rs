//! The selection's existing rules: whose they are, and how they could be simpler.

use itertools::Itertools;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::{
    RuleRecord, Scene, fingerprint,
    memory::claims,
    scene::{areas_of, bounds},
};
use crate::{
    Result,
    formula::parse,
    limits,
    sheet::{Area, Cell, Grid},
    simplify::{Repair, SheetRule, SimplifyRequest, simplify_rules},
    sorting::Ordered,
};

/// The rules on the selected cells, as indexes into the sheet's rules.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Ownership {
    /// Those that we made, with the others that were learned together with them.
    pub ours: Vec<usize>,
    /// The rest.
    pub theirs: Vec<usize>,
    /// The records that remain once ours are gone.
    pub records: Vec<RuleRecord>,
}

/// A change that gives the same colours from simpler rules.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Tidying {
    /// How many rules the selection has.
    pub selected: usize,
    /// Indexes into the sheet's rules.
    pub remove: Vec<usize>,
    /// The rules that stand for those.
    pub add: Vec<PlacedRule>,
    /// The records to store with the change, so that our rules stay ours.
    pub records: Vec<RuleRecord>,
    /// Offered apart from the change, since each alters the colours.
    pub repairs: Vec<Repair>,
    /// The search reached its budget.
    pub cut_short: bool,
}

/// A new rule.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct PlacedRule {
    /// The rule.
    pub rule: SheetRule,
    /// Its index among the sheet's rules after the change.
    pub at: usize,
}

/// Tells our rules on the selected cells from the user's.
pub fn own_rules(scene: &Scene) -> Result<Ownership> {
    let is_selected = |index: &usize| areas_of(&scene.rules[*index]).into_iter().any(|area| scene.selects(area));
    let (cleared, kept): (Vec<_>, Vec<_>) = claims(scene, &scene.tables()).into_iter().partition(|claim| {
        if claim.rules.is_empty() { scene.selects(claim.area) } else { claim.rules.iter().any(is_selected) }
    });
    let ours = cleared.into_iter().flat_map(|claim| claim.rules).sorted().collect_vec();
    let theirs = (0..scene.rules.len()).filter(is_selected).filter(|rule| ours.binary_search(rule).is_err()).collect();
    Ok(Ownership { ours, theirs, records: kept.into_iter().map(|claim| claim.record.clone()).collect() })
}

/// Simplifies the rules on the selected cells. A single cell stands for its column, where its rule's pieces lie.
pub fn tidy(scene: &Scene) -> Result<Tidying> {
    let selection = match scene.selection[..] {
        [Area { first, last }] if first == last => {
            vec![Area::new(Cell::new(0, first.column), Cell::new(limits::ROWS.most - 1, first.column))]
        }
        _ => scene.selection.clone(),
    };
    let is_selected = |rule: &SheetRule| {
        areas_of(rule).into_iter().cartesian_product(&selection).any(|(area, &other)| area.overlaps(other))
    };
    // The others only keep their places. One that could not be read may be anywhere.
    let offered = |rule: &SheetRule| SheetRule {
        range: if rule.range.is_empty() { "A:XFD".to_owned() } else { rule.range.clone() },
        formula: rule.formula.clone().filter(|_| is_selected(rule)),
        ..rule.clone()
    };
    let rules = scene.rules.iter().map(offered).collect();
    let request = SimplifyRequest { grid: scene.grid.clone(), rules, today: scene.today };
    let answer = simplify_rules(&request)?;

    let claims = claims(scene, &scene.tables());
    let mut records = claims.iter().map(|claim| claim.record.clone()).collect_vec();
    let (mut kept, mut add) = (FxHashSet::default(), Vec::new());
    for (rule, sources) in answer.rules.into_iter().zip(answer.sources) {
        match (&sources[..], &rule.formula) {
            (&[source], _) if request.rules[source] == rule => {
                kept.insert(source);
            }
            (_, None) => kept.extend(sources),
            (_, Some(formula)) => {
                let owns = |rules: &[usize]| sources.iter().all(|source| rules.binary_search(source).is_ok());
                if let Some(owner) = claims.iter().position(|claim| owns(&claim.rules)) {
                    let prints = &mut records[owner].rules;
                    let print = fingerprint::of_rule(formula, &rule.format);
                    prints.extend((!prints.contains(&print)).then_some(print));
                }
                for rule in plainly_anchored(rule)? {
                    add.push(PlacedRule { at: kept.len() + add.len(), rule });
                }
            }
        }
    }
    // A rule that the engine finds dead is still not ours to remove unless it is selected.
    let remove = (0..scene.rules.len()).filter(|rule| !kept.contains(rule) && request.rules[*rule].formula.is_some());
    Ok(Tidying {
        selected: scene.rules.iter().filter(|rule| is_selected(rule)).count(),
        remove: remove.collect(),
        add,
        records,
        repairs: answer.repairs,
        cut_short: answer.cut_short,
    })
}

/// Accounts differ on whether Excel anchors a formula at its range's first area or at the corner of all of them.
/// Where those differ, the rule is cut into rules for which they do not.
fn plainly_anchored(rule: SheetRule) -> Result<Vec<SheetRule>> {
    let (areas, grid) = (areas_of(&rule), Grid::default());
    let anchor = areas
        .first()
        .map(|area| area.first)
        .filter(|&first| bounds(areas.clone()).is_some_and(|all| all.first != first));
    let (Some(anchor), Some(formula)) = (anchor, &rule.formula) else { return Ok(vec![rule]) };
    let expr = parse(formula, &grid, anchor)?;
    let by_column = areas.into_iter().ordered_by_key(|area| (area.first.column, area.first.row)).collect_vec();
    let part = |areas: &[Area]| SheetRule {
        range: areas.iter().join(","),
        formula: Some(expr.formula(&grid, areas[0].first)),
        ..rule.clone()
    };
    Ok(by_column.chunk_by(|one, next| one.first.column == next.first.column).map(part).collect())
}
