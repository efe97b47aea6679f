//! A rule while it is being simplified.

use std::rc::Rc;

use itertools::Itertools;

use super::{Budget, SheetRule, prover, region::Region, typing::may_cancel};
use crate::{
    formula::{Coordinate, Corner, Expr, Reference, parse, parse_areas},
    limits,
    sheet::{Area, Cell, Format, Grid},
};

/// A rule's formula and cells, both counted from the sheet's A1.
#[derive(Clone, Debug)]
pub struct Rule {
    /// None for a rule that only keeps its place.
    pub test: Option<Rc<Expr>>,
    pub region: Region,
    /// The cell that the first source's formula was stated for.
    pub anchor: Cell,
    pub look: Look,
    /// The request's rules that it stands for.
    pub sources: Vec<usize>,
}

/// What a rule does where it holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Look {
    /// Each property that a format can set, in one spelling.
    pub properties: Rc<[Option<String>]>,
    pub stops: bool,
}

impl Look {
    fn new(rule: &SheetRule) -> Self {
        let Format { fill, font, bold, italic, underline, strikethrough } = &rule.format;
        let colours = [fill, font].map(|colour| colour.as_ref().filter(|c| !c.is_empty()).map(|c| c.to_uppercase()));
        let switches = [bold, italic, underline, strikethrough].map(|switch| switch.map(|on| on.to_string()));
        Self { properties: colours.into_iter().chain(switches).collect(), stops: rule.stop_if_true }
    }

    /// Whether a cell where both hold looks the same in either order.
    fn commutes(&self, other: &Self) -> bool {
        let mut pairs = self.properties.iter().zip(&*other.properties);
        self == other || !(self.stops || other.stops) && pairs.all(|(a, b)| a.is_none() || b.is_none() || a == b)
    }
}

/// The formula for a cell of the sheet.
pub fn spell(test: &Expr, at: Cell) -> String {
    test.formula(&Grid::default(), at)
}

/// Whether Excel takes the formula.
pub fn is_writable(test: &Expr) -> bool {
    // The last cell has the longest addresses.
    let at = Cell::new(limits::ROWS.most / 2, limits::COLUMNS.most / 2);
    parse(&spell(test, at), &Grid::default(), at).is_ok()
}

/// A copy with each corner of each reference changed.
pub fn map_corners(test: &Expr, change: impl Fn(Corner) -> Corner) -> Expr {
    test.map_references(&mut |old| {
        Reference { first: change(old.first), last: old.last.map(&change), ..old.clone() }.into()
    })
}

/// The same test on these cells, with a `$` on every row and column that cannot move there.
pub fn pinned(test: &Expr, cells: Area) -> Expr {
    map_corners(test, |Corner { row, column }| Corner {
        row: if cells.height() == 1 { pin(row, cells.first.row, limits::ROWS.most) } else { row },
        column: if cells.width() == 1 { pin(column, cells.first.column, limits::COLUMNS.most) } else { column },
    })
}

/// The row or column that a coordinate names from `at`, with a `$`.
pub fn pin(coordinate: Coordinate, at: usize, size: usize) -> Coordinate {
    match coordinate {
        Coordinate::Offset(distance) => Coordinate::Fixed((at as i32 + distance).rem_euclid(size as i32)),
        fixed => fixed,
    }
}

impl Rule {
    pub fn read(index: usize, rule: &SheetRule, budget: &Budget) -> Self {
        let (look, cells) = (Look::new(rule), read_range(&rule.range, budget));
        // A rule that seems to do nothing sets something that a `Format` cannot show, such as a border.
        let has_effect = look.stops || look.properties.iter().any(Option::is_some);
        let stated = cells.as_ref().zip(rule.formula.as_ref()).filter(|_| has_effect);
        let test = stated.and_then(|((_, anchor), formula)| parse(formula, &Grid::default(), *anchor).ok());
        let test = test.filter(|test| !may_cancel(test)).map(Rc::new);
        let sheet = Area::new(Cell::default(), Cell::new(limits::ROWS.most - 1, limits::COLUMNS.most - 1));
        let (region, anchor) = cells.unwrap_or_else(|| (Region::new(sheet), sheet.first));
        Self { test, region, anchor, look, sources: vec![index] }
    }

    /// Takes over another rule's cells and sources.
    pub fn absorb(&mut self, other: Self, budget: &Budget) {
        self.region.extend(&other.region, budget);
        self.sources.extend(other.sources);
    }

    /// Whether the two may change places without changing any cell's look.
    pub fn commutes(&self, other: &Self, budget: &Budget) -> bool {
        let Some((test, others)) = self.test.as_ref().zip(other.test.as_ref()) else {
            return !other.region.meets(&self.region, budget);
        };
        let cells = self.region.bounds();
        !other.region.meets(&self.region, budget)
            || self.look.commutes(&other.look)
            || prover::never_all(&[&pinned(test, cells), &pinned(others, cells)], budget)
    }

    /// Keeps the request's own words wherever nothing was gained.
    pub fn write(mut self, request: &[SheetRule]) -> (SheetRule, Vec<usize>) {
        self.sources.sort_unstable();
        let mut rule = request[self.sources[0]].clone();
        if let Some(test) = &self.test {
            let (areas, is_merged) = (self.region.areas(), self.sources.len() > 1);
            if is_merged || parse_areas(&rule.range).is_ok_and(|listed| areas.len() < listed.len()) {
                (rule.range, rule.formula) = (areas.iter().join(","), Some(spell(test, areas[0].first)));
            } else {
                let length = |formula: &str| formula.chars().filter(|symbol| !matches!(symbol, ' ' | '=')).count();
                let formula = spell(test, self.anchor);
                rule.formula = rule.formula.map(|old| if length(&formula) < length(&old) { formula } else { old });
            }
        }
        (rule, self.sources)
    }
}

/// The cells, and the first of them.
fn read_range(range: &str, budget: &Budget) -> Option<(Region, Cell)> {
    let areas = parse_areas(range).ok()?;
    let (first, others) = areas.split_first()?;
    let mut region = Region::new(*first);
    for area in others {
        budget.spend(1).then(|| region.insert(*area, budget))?;
    }
    Some((region, first.first))
}
