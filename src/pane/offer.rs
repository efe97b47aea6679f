//! A suggestion as the pane shows and applies it.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use serde::Serialize;

use super::{
    Mark, RuleRecord, Scene,
    examples::{Group, Stroke},
    fingerprint,
    look::Look,
    memory::key_columns,
    scene::field,
};
use crate::{
    rules::{Rule, Suggestion},
    sheet::{Area, Cell, Column, Format, Table},
    sorting::Ordered,
};

const PICTURE_ROWS: usize = 6;
const STRIP_BANDS: usize = 48;
/// The most rows of each look that are remembered. The first ones from the top teach as much as all of them.
const MOST_MARKS: usize = 50;

/// One way to colour a column.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Offer {
    /// The rules in plain words.
    pub sentence: String,
    /// The probability that this is the colouring that the user wants.
    pub confidence: f64,
    /// The cells that the rules apply to.
    pub range: String,
    /// In priority order, and without their `rows`, which the pane has no use for.
    pub rules: Vec<Rule>,
    /// How many records they colour.
    pub coloured: usize,
    /// How many records there are.
    pub records: usize,
    /// A few cells of the column: the same in each offer, and chosen to show how the offers differ.
    pub picture: Vec<PictureRow>,
    /// The whole column in even bands: the rule that colours each band's first cell.
    pub strip: Vec<Option<usize>>,
    /// Cells whose hand-made look the rules disagree with.
    pub slips: Vec<Slip>,
    /// These are the rules that we already have there.
    pub is_current: bool,
    /// The user changed its constants.
    pub is_amended: bool,
    /// What to store if the examples' formats are lifted.
    pub record: RuleRecord,
    /// What to store if they stay on the sheet, where the user may yet take them back.
    pub record_if_left: RuleRecord,
}

/// A cell as the rules would show it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct PictureRow {
    /// Its text.
    pub label: String,
    /// The rule that colours it.
    pub rule: Option<usize>,
}

/// A cell that was probably missed or miscoloured.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Slip {
    /// The cell.
    pub cell: Cell,
    /// Its text.
    pub label: String,
    /// It has no hand-made format.
    pub missed: bool,
}

/// Cells to take an example's format off.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Lift {
    /// The cells.
    pub area: Area,
    /// The example's format.
    pub from: Format,
    /// What their column's own style has in its place.
    pub to: Format,
    /// The user said that they must be plain, so the format goes however unsure the rule is.
    pub rejected: bool,
}

/// What a lesson is about.
pub(super) struct Subject<'a> {
    pub scene: &'a Scene,
    pub table: &'a Table<'a>,
    pub group: &'a Group,
    /// Rows with a known look. None means plain.
    pub labels: BTreeMap<usize, Option<Format>>,
    /// Those that are known from memory or the user's word, and not from the sheet alone.
    pub unseen: BTreeSet<usize>,
    /// Fingerprints of the rules that we already have there.
    pub current: Vec<u32>,
}

fn rule_at(suggestion: &Suggestion, row: usize) -> Option<usize> {
    suggestion.rules.iter().position(|rule| rule.rows.binary_search(&row).is_ok())
}

impl Subject<'_> {
    pub fn cell(&self, row: usize) -> Cell {
        self.table.direction.cell(row, *self.group.columns.start())
    }

    pub fn title(&self) -> String {
        let column = field(self.table, *self.group.columns.start()).filter(|_| !self.group.is_wide());
        column.map_or_else(|| "Whole rows".to_owned(), Column::title)
    }

    pub fn area(&self) -> Area {
        let records = &self.table.records;
        let last = self.table.direction.cell(records[records.len() - 1], *self.group.columns.end());
        self.scene.on_sheet(Area::new(self.cell(records[0]), last))
    }

    pub fn offers(&self, suggestions: Vec<Suggestion>) -> Vec<Offer> {
        let pictured = self.pictured_rows(&suggestions);
        suggestions.into_iter().map(|suggestion| self.offer(suggestion, &pictured)).collect()
    }

    /// Two examples, the first row of each way in which the suggestions can colour one, and then others from the top.
    fn pictured_rows(&self, suggestions: &[Suggestion]) -> Vec<usize> {
        let records = self.table.records.iter().copied();
        let colouring = |&row: &usize| suggestions.iter().map(|found| rule_at(found, row)).collect_vec();
        let label = |&row: &usize| self.scene.label(self.cell(row));
        let examples = self.labels.keys().copied().take(200).unique_by(label).take(2);
        let telling = records.clone().take(2_000).unique_by(colouring);
        let varied = records.clone().take(200).unique_by(label);
        examples.chain(telling).chain(varied).chain(records).unique().take(PICTURE_ROWS).sorted().collect()
    }

    fn offer(&self, suggestion: Suggestion, pictured: &[usize]) -> Offer {
        let (records, origin) = (&self.table.records, self.scene.grid.origin());
        let label = |row| self.scene.label(self.cell(row));
        let picture = |&row: &usize| PictureRow { label: label(row), rule: rule_at(&suggestion, row) };
        let missed = |row| !matches!(self.labels.get(&row), Some(Some(_)));
        let slip = |&row: &usize| Slip { cell: self.cell(row) + origin, label: label(row), missed: missed(row) };
        let rows = suggestion.rules.iter().map(|rule| &rule.rows).kmerge().dedup();
        let record = self.record(&suggestion, |_| true);
        Offer {
            coloured: rows.filter(|row| records.binary_search(row).is_ok()).count(),
            records: records.len(),
            picture: pictured.iter().map(picture).collect(),
            strip: records
                .chunks(records.len().div_ceil(STRIP_BANDS))
                .map(|band| rule_at(&suggestion, band[0]))
                .collect(),
            slips: suggestion.slips.iter().map(slip).collect(),
            is_current: record.rules == self.current,
            is_amended: false,
            record_if_left: self.record(&suggestion, |row| self.unseen.contains(&row)),
            record,
            rules: suggestion.rules.into_iter().map(|rule| Rule { rows: Vec::new(), ..rule }).collect(),
            sentence: suggestion.sentence,
            confidence: suggestion.confidence,
            range: suggestion.range,
        }
    }

    /// Slips, and examples that edited constants leave out, are not remembered.
    fn record(&self, suggestion: &Suggestion, keeps: impl Fn(usize) -> bool) -> RuleRecord {
        let Suggestion { rules, .. } = suggestion;
        let keys = key_columns(self.table, &self.group.columns, rules.iter().map(|rule| rule.formula.as_str()));
        let mut counts = BTreeMap::new();
        let mark = |(&row, format): (&usize, &Option<Format>)| {
            let rule = rule_at(suggestion, row);
            (keeps(row) && rule.map(|rule| &rules[rule].format) == format.as_ref()).then_some(())?;
            let count = counts.entry(rule).and_modify(|count| *count += 1).or_insert(1);
            (*count <= MOST_MARKS).then(|| Mark::new(self.table, row, &keys, format.clone()))
        };
        RuleRecord {
            rules: rules.iter().map(|rule| fingerprint::of_rule(&rule.formula, &rule.format)).collect(),
            area: self.area(),
            header: fingerprint::of_header(self.table, *self.group.columns.start()),
            marks: Some(self.labels.iter().filter_map(mark).collect()),
        }
    }
}

/// The examples' cells, joined along rows and then down, since each area costs Excel an operation.
pub(super) fn lifts(subject: &Subject) -> Vec<Lift> {
    let single = |&Stroke { cell, example, base }: &Stroke| {
        (
            Area::from(cell),
            (
                example,
                base.under(example),
                matches!(subject.labels.get(&subject.table.direction.lines(cell).0), Some(None)),
            ),
        )
    };
    let mut runs = subject.group.strokes.iter().ordered_by_key(|stroke| stroke.cell).map(single).collect_vec();
    let beside = |one: Area, next: Area| next.first == Cell::new(one.first.row, one.last.column + 1);
    let below = |one: Area, next: Area| {
        next.first == Cell::new(one.last.row + 1, one.first.column) && one.width() == next.width()
    };
    for continues in [beside, below] {
        runs.dedup_by(|next, one| {
            let joins = one.1 == next.1 && continues(one.0, next.0);
            one.0.last = if joins { next.0.last } else { one.0.last };
            joins
        });
    }
    let lift = |(area, (from, to, rejected)): (Area, (Look, Look, bool))| Lift {
        area: subject.scene.on_sheet(area),
        from: from.format(),
        to: to.format(),
        rejected,
    };
    runs.into_iter().map(lift).collect()
}
