//! The columns and headers of every table on every sheet, indexed by the keys that they hold.

use std::{cell::OnceCell, ops::RangeInclusive};

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::constraints::{
    breaks::anchors,
    cells::{Cells, Class, Key},
    target::{PROBES, Target},
};
use crate::formula::{Expr, Reference};
use crate::sheet::{Area, Cell, Direction, Kind, Table};

/// Keys from this many cells of each list are indexed at once. The rest wait until the list is asked for.
const INDEXED: usize = 400;
/// A table of bands is short. Only such a list is indexed by its fractions too.
pub const MOST_BANDS: usize = 40;
/// How many lists one key may lead to.
const MOST_LISTS: usize = 8;

/// A column of a table, or its header.
pub struct List<'a> {
    pub sheet: Option<&'a str>,
    pub cells: &'a Cells<'a>,
    pub table: &'a Table<'a>,
    pub direction: Direction,
    pub line: usize,
    pub span: RangeInclusive<usize>,
    positions: OnceCell<FxHashMap<Key, SmallVec<[u32; 2]>>>,
    uniqueness: OnceCell<f64>,
}

impl<'a> List<'a> {
    pub fn len(&self) -> usize {
        self.span.end() - self.span.start() + 1
    }

    pub fn at(&self, position: usize, line: usize) -> Cell {
        self.direction.cell(position, line)
    }

    /// The cells of a line that lie alongside the list.
    pub fn area(&self, line: usize) -> Area {
        Area::new(self.at(*self.span.start(), line), self.at(*self.span.end(), line))
    }

    pub fn reference(&self, area: Area) -> Expr {
        Reference { sheet: self.sheet.map(Into::into), ..Reference::fixed(area) }.into()
    }

    /// The other lines of its table, those after it first.
    pub fn parallels(&self) -> impl Iterator<Item = usize> + use<> {
        let [first, last] = [self.table.area.first, self.table.area.last].map(|cell| self.direction.lines(cell).1);
        (self.line + 1..=last).take(64).chain((first..self.line).rev().take(32))
    }

    fn index(&self) -> &FxHashMap<Key, SmallVec<[u32; 2]>> {
        self.positions.get_or_init(|| {
            let mut index: FxHashMap<_, SmallVec<_>> = FxHashMap::default();
            for (position, key) in self.keys() {
                index.entry(key).or_default().push(position as u32);
            }
            index
        })
    }

    fn keys(&self) -> impl Iterator<Item = (usize, Key)> {
        self.span.clone().filter_map(|position| Some((position, self.cells.key(self.at(position, self.line))?)))
    }

    /// Where it holds a key.
    pub fn find(&self, key: &Key) -> &[u32] {
        self.index().get(key).map_or(&[], SmallVec::as_slice)
    }

    /// The share of its filled cells that are the first with their key.
    pub fn uniqueness(&self) -> f64 {
        *self
            .uniqueness
            .get_or_init(|| self.index().len() as f64 / self.index().values().map(SmallVec::len).sum::<usize>() as f64)
    }

    pub fn distinct(&self) -> usize {
        self.index().len()
    }

    pub fn is_header(&self) -> bool {
        self.direction != self.table.direction
    }
}

/// Cells alongside a target whose values are in a list.
pub struct Link<'a> {
    pub list: &'a List<'a>,
    /// The cell that holds the key.
    pub key: Expr,
    /// Its line, unless it is the target's header.
    pub line: Option<usize>,
    /// Where the list has each probe's key.
    pub found: [&'a [u32]; PROBES],
    pub cost: f64,
}

impl Link<'_> {
    /// Whether the list is the very line that the keys are on.
    pub fn is_own(&self, target: &Target) -> bool {
        let list = self.list;
        list.sheet.is_none()
            && self.line.is_some_and(|line| list.area(list.line).contains(target.at(target.probes[0], line)))
    }
}

pub struct Lists<'a> {
    own: &'a Cells<'a>,
    others: &'a [(&'a str, Cells<'a>)],
    pub all: Vec<List<'a>>,
    by_key: OnceCell<FxHashMap<Key, SmallVec<[u32; 2]>>>,
}

impl<'a> Lists<'a> {
    pub fn new(own: &'a Cells<'a>, others: &'a [(&'a str, Cells<'a>)]) -> Self {
        let mut all = Vec::new();
        for (sheet, cells) in [(None, own)].into_iter().chain(others.iter().map(|(name, cells)| (Some(*name), cells))) {
            for table in cells.tables {
                let list = |direction, line, span| List {
                    sheet,
                    cells,
                    table,
                    direction,
                    line,
                    span,
                    positions: OnceCell::new(),
                    uniqueness: OnceCell::new(),
                };
                let (Some(&first), Some(&last)) = (table.records.first(), table.records.last()) else { continue };
                let columns = table.columns.iter().filter(|column| column.kind != Kind::Empty && first < last);
                all.extend(columns.map(|column| list(table.direction, column.line, first..=last)));
                // A table of keys and values with no header may have been taken to run the other way.
                let header = table.headers.clone().next_back().unwrap_or(first);
                if let [left, .., right] = &table.columns[..] {
                    all.push(list(table.direction.turned(), header, left.line..=right.line));
                }
            }
        }
        Self { own, others, all, by_key: OnceCell::new() }
    }

    pub fn own(&self) -> &'a Cells<'a> {
        self.own
    }

    pub fn sheet(&self, name: Option<&str>) -> Option<&'a Cells<'a>> {
        name.map_or(Some(self.own), |name| self.others.iter().find(|other| other.0 == name).map(|other| &other.1))
    }

    fn index(&self) -> FxHashMap<Key, SmallVec<[u32; 2]>> {
        let mut by_key: FxHashMap<_, SmallVec<_>> = FxHashMap::default();
        let is_alone = self.own.tables.len() + self.others.len() == 1;
        for (id, list) in (0..).zip(&self.all).filter(|(_, list)| !is_alone || list.len() <= INDEXED) {
            // A long list of different keys may be asked for any of them.
            let is_catalogue = list.len() > INDEXED
                && list.keys().take(INDEXED).map(|entry| entry.1).all_unique_with_hasher(FxBuildHasher);
            let is_key = |key: &Key| {
                list.len() <= MOST_BANDS || !matches!(key, Key::Number(bits) if f64::from_bits(*bits).fract() != 0.0)
            };
            let keys = list.keys().map(|entry| entry.1).take(if is_catalogue { usize::MAX } else { INDEXED });
            for key in keys.take_while(is_key) {
                let lists = by_key.entry(key).or_default();
                if lists.last() != Some(&id) {
                    lists.push(id);
                }
            }
        }
        by_key
    }

    /// The lists that hold a key. Of many, those nearest to a cell.
    pub fn holding(&self, key: &Key, near: Cell) -> impl Iterator<Item = &List<'a>> + use<'_, 'a> {
        let ids = self.by_key.get_or_init(|| self.index()).get(key).map_or(&[][..], SmallVec::as_slice);
        let own = ids.partition_point(|&id| self.all[id as usize].sheet.is_none());
        let middle = ids[..own].partition_point(|&id| self.all[id as usize].table.area.first.row <= near.row);
        let nearby = ids[middle.saturating_sub(MOST_LISTS)..own].iter().take(MOST_LISTS + MOST_LISTS / 2);
        nearby.chain(ids[own..].iter().take(MOST_LISTS)).map(|&id| &self.all[id as usize])
    }

    /// The lists that hold the keys on a line alongside the target, at all of its probes.
    pub fn links(&'a self, target: &Target) -> Vec<Link<'a>> {
        let mut links = Vec::new();
        let keyed = target.neighbours(24).filter(|&line| may_hold_keys(target, line)).filter_map(|line| {
            let [a, b, c] = target.probes.map(|at| self.own.key(target.at(at, line)));
            Some((line, [a?, b?, c?]))
        });
        for (rank, (line, keys)) in keyed.take(16).enumerate() {
            for list in self.holding(&keys[0], target.probe()) {
                let found = keys.each_ref().map(|key| list.find(key));
                if found.iter().all(|positions| !positions.is_empty()) {
                    let cost = 2.0 + (rank as f64 + 1.0).log2() / 2.0 + if line > target.line() { 1.0 } else { 0.0 };
                    links.push(Link { list, key: target.beside(line), line: Some(line), found, cost });
                }
            }
        }
        links
    }

    /// The lists that hold the target's header: a second key, which is the same for all of its cells.
    pub fn header_links(&'a self, target: &Target) -> Vec<Link<'a>> {
        let places = (0..target.first()).rev().take(3).map(|at| target.lane.cell(at));
        let mut links = Vec::new();
        for (cell, key) in places.filter_map(|cell| Some((cell, self.own.key(cell)?))) {
            for list in
                self.holding(&key, cell).filter(|list| list.sheet.is_some() || !list.area(list.line).contains(cell))
            {
                let reference = Reference::new(cell, target.probe(), anchors(target.direction()).1);
                links.push(Link {
                    list,
                    key: reference.into(),
                    line: None,
                    found: [list.find(&key); PROBES],
                    cost: 2.0,
                });
            }
        }
        links
    }
}

/// Keys are text, dates or headers. Numbers count only where codes stand: next to the target, or early in its table.
fn may_hold_keys(target: &Target, line: usize) -> bool {
    let (cells, cell) = (target.cells, target.at(target.probes[0], line));
    let is_early = || cells.table_at(cell).and_then(|table| table.column_of(cell)).is_none_or(|index| index < 4);
    let is_whole = || cells.number(cell).is_some_and(|number| number.fract() == 0.0);
    let is_code = || target.is_along_records() && is_whole() && (line.abs_diff(target.line()) <= 3 || is_early());
    cells.class(cell) == Class::Text || cells.is_header(cell) || cells.is_date(cell) || is_code()
}
