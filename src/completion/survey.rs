//! Finds the table that each target is in, and fits predictors to it within a budget.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::data::{Entry, Frame, Study};
use super::layout::{Home, Layout};
use super::panel::Panel;
use super::predictors::Effort;
use crate::sheet::Cell;

/// A sample has this many records, and more for each target that shares its cost.
const BASE_SAMPLE: usize = 96;
const SAMPLE_PER_TARGET: usize = 48;
const LARGEST_SAMPLE: usize = 480;
/// The samples of all fields together.
const ALL_SAMPLES: usize = 9_600;
/// How many fields on each side of a target's are weighed as inputs: at most, and for all fields together.
const LONGEST_REACH: usize = 256;
const ALL_REACHES: usize = 8_000;
/// In records of samples: until the first, every model is fitted, and until the second, the lighter ones.
const FULL_BUDGET: usize = 20_000;
const LIGHT_BUDGET: usize = 40_000;
/// What a fit costs besides its records.
const OVERHEAD: usize = 24;
/// A field with fewer values than this is too short to learn from, if its column on the sheet has more.
const FEWEST_VALUES: usize = 4;
/// A field with this many values needs no help from the target's own record.
const AMPLE_VALUES: usize = 100;

/// A target's record in the study of its field.
#[derive(Clone)]
pub struct Site {
    pub study: Rc<Study>,
    pub record: usize,
}

struct Homed {
    frame: Rc<Frame>,
    /// For each field, the records of its targets, in order.
    targets: FxHashMap<usize, Vec<usize>>,
}

pub struct Survey<'a> {
    pub layout: Layout<'a>,
    frames: FxHashMap<Home, Homed>,
    studies: FxHashMap<(Home, usize), Option<Rc<Study>>>,
    /// By the address of their study.
    panels: FxHashMap<*const Study, Vec<Rc<Panel>>>,
    sideways: FxHashMap<Cell, Option<Site>>,
    /// How many columns of the sheet have targets.
    breadth: usize,
    spent: usize,
}

impl<'a> Survey<'a> {
    pub fn new(layout: Layout<'a>) -> Self {
        let breadth = layout
            .targets
            .iter()
            .map(|&cell| (layout.home(cell), layout.direction(cell).lines(cell).1))
            .unique_with_hasher(FxBuildHasher)
            .count();
        let (frames, studies, panels, sideways) = Default::default();
        Self { layout, frames, studies, panels, sideways, breadth, spent: 0 }
    }

    pub fn is_cut_short(&self) -> bool {
        self.spent > FULL_BUDGET
    }

    /// None where there is nothing to learn from.
    pub fn site(&mut self, cell: Cell) -> Option<Site> {
        let known = |site: &Option<Site>| site.as_ref().map_or(0, |site| site.study.known.len());
        let (home, direction) = (self.layout.home(cell), self.layout.direction(cell));
        let at_home = self.site_in(home, cell);
        if known(&at_home) >= FEWEST_VALUES {
            return at_home;
        }
        let other = if home == Home::Sheet(direction) { direction.turned() } else { direction };
        let on_sheet = self.site_in(Home::Sheet(other), cell);
        // A line of the sheet has its headers too.
        if known(&on_sheet) >= 2 * known(&at_home) + 3 { on_sheet } else { at_home }
    }

    fn site_in(&mut self, home: Home, cell: Cell) -> Option<Site> {
        let Homed { frame, targets } = self.frames.entry(home).or_insert_with(|| {
            let frame = Rc::new(self.layout.frame(home));
            let places = self.layout.targets.iter().filter_map(|&cell| frame.place(cell)).sorted();
            Homed {
                targets: places.map(|(record, field)| (field, record)).into_group_map_with_hasher(FxBuildHasher),
                frame,
            }
        });
        let (record, field) = frame.place(cell)?;
        let study = self.studies.entry((home, field)).or_insert_with(|| {
            let targets = targets.get(&field)?;
            let wanted = BASE_SAMPLE + SAMPLE_PER_TARGET * targets.len() + frame.lines.len() / 100;
            let size = wanted.min(LARGEST_SAMPLE).min((ALL_SAMPLES / self.breadth.max(1)).max(BASE_SAMPLE / 2));
            let reach = (ALL_REACHES / self.breadth.max(1)).clamp(4, LONGEST_REACH);
            Study::new(frame.clone(), field, targets, size, reach).map(Rc::new)
        });
        Some(Site { study: study.clone()?, record })
    }

    /// The same cell, with its record read as a field and the records nearby as that field's inputs.
    pub fn sideways(&mut self, cell: Cell, site: &Site) -> Option<Site> {
        if !self.sideways.contains_key(&cell) && site.study.known.len() < AMPLE_VALUES && !self.is_cut_short() {
            self.spent += OVERHEAD;
            let frame = Rc::new(site.study.frame.turned(site.record, site.study.field));
            let turned = frame.place(cell).and_then(|(record, field)| {
                let study = Study::new(frame.clone(), field, &[record], BASE_SAMPLE, LONGEST_REACH)?;
                (study.known.len() > 1).then(|| Site { study: Rc::new(study), record })
            });
            self.sideways.insert(cell, turned);
        }
        self.sideways.get(&cell)?.clone()
    }

    /// Predictors from the inputs that a record has, with these values given besides its own.
    pub fn panel(&mut self, site: &Site, given: &[(usize, Entry)], most: Effort) -> Rc<Panel> {
        let inputs = self.available(site, given);
        let panels = self.panels.entry(Rc::as_ptr(&site.study)).or_default();
        let spent = self.spent > LIGHT_BUDGET;
        // Without a budget, a panel that takes fewer inputs will do: its trials were no easier.
        let will_do = |panel: &&Rc<Panel>| {
            panel.inputs == inputs || spent && panel.inputs.iter().all(|input| inputs.contains(input))
        };
        let relevance =
            |panel: &Panel| panel.inputs.iter().map(|&index| site.study.inputs[index].relevance).sum::<f64>();
        if let Some(panel) = panels.iter().filter(will_do).max_by(|a, b| relevance(a).total_cmp(&relevance(b))) {
            return panel.clone();
        }
        let effort =
            most.min(if self.spent > FULL_BUDGET || site.study.is_plain() { Effort::Light } else { Effort::Full });
        let inputs = if spent && panels.len() > 1 { Vec::new() } else { inputs };
        self.spent += OVERHEAD + site.study.records.len();
        let panel = Rc::new(Panel::fit(site.study.clone(), inputs, effort));
        panels.push(panel.clone());
        panel
    }

    /// The indexes of the study's inputs that a record has.
    pub fn available(&self, Site { study, record }: &Site, given: &[(usize, Entry)]) -> Vec<usize> {
        let frame = &study.frame;
        let has = |index: usize| {
            let field = &frame.fields[index];
            let is_unknown =
                || frame.cell(*record, field.source.unwrap_or(index)).is_some_and(|cell| self.layout.is_unknown(cell));
            !field.entry(*record).is_blank()
                || given.iter().any(|given| given.0 == index)
                || field.is_often_blank() && !is_unknown()
        };
        // An input that says next to nothing is not worth a panel of its own for each record that lacks it.
        let negligible =
            if study.targets > 2 { study.inputs.first().map_or(0.0, |best| best.relevance / 5.0) } else { 0.0 };
        let kept = study.inputs.iter().positions(|input| input.field.is_none_or(has) || input.relevance < negligible);
        kept.collect()
    }
}
