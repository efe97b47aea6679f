//! Learns a rule for each selected column that has examples, new or remembered.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    Lift, Offer, RuleRecord, Scene,
    examples::{Group, groups},
    memory::{Claim, claims, key_columns, recall},
    offer::{Subject, lifts},
    scene::{bounds, lines},
};
use crate::{
    Result,
    rules::{EditRequest, Example, LearnAnswer, LearnRequest, edit_rules, learn_rules},
    sheet::{Area, Cell, Direction, Format, Table, Value},
    sorting::Ordered,
};

/// Empty rows below a table that its rules cover, so that they hold for rows added later.
const SPARE_ROWS: usize = 1_000;
/// A column counts as painted throughout with this many coloured cells, or with `FEWEST_PAINTED` that reach its
/// lower half.
const MANY_PAINTED: usize = 8;
const FEWEST_PAINTED: usize = 3;

/// Which columns to learn rules for.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct LessonsRequest {
    /// The sheet.
    pub scene: Scene,
    /// Take the columns that were painted throughout, whatever is selected.
    #[serde(default)]
    pub painted: bool,
    /// Pass over columns with fewer examples than this.
    #[serde(default)]
    pub fewest_examples: usize,
    /// What the user said about single cells. It outweighs their formats.
    #[serde(default)]
    pub verdicts: Vec<Verdict>,
    /// Constants that the user changed.
    #[serde(default)]
    pub amendment: Option<Amendment>,
}

/// The look that some cells should have.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Verdict {
    /// The cells.
    pub area: Area,
    /// Absent where they must stay plain.
    #[serde(default)]
    pub format: Option<Format>,
}

/// Other constants for one offer.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Amendment {
    /// Its lesson's area.
    pub area: Area,
    /// Its sentence as it was learned.
    pub sentence: String,
    /// For each of its rules, a value for each constant.
    pub constants: Vec<Vec<Value>>,
}

/// What was learned.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Lessons {
    /// Columns from the left, and then whole rows.
    pub lessons: Vec<Lesson>,
    /// The records whose rules are still on the sheet.
    pub records: Vec<RuleRecord>,
    /// Our rules for whole rows, which a column's rule must come before if it is to be seen.
    pub row_rules: Vec<usize>,
    /// Where some examples may be parts of merged cells. Ask again with the merged areas there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub maybe_merged: Option<Area>,
}

/// The rules for one column, or for a table's rows.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Lesson {
    /// The column's header, or `Whole rows`.
    pub title: String,
    /// Its records.
    pub area: Area,
    /// The examples are rows coloured across the table.
    pub whole_rows: bool,
    /// How many examples are on the sheet, and not only remembered.
    pub hand_made: usize,
    /// Best first.
    pub offers: Vec<Offer>,
    /// The cell that best tells the offers apart.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub question: Option<Question>,
    /// The hand-made formats that the rules would take over from.
    pub lifts: Vec<Lift>,
    /// Our earlier rules here, as indexes into the sheet's rules.
    pub replaces: Vec<usize>,
    /// Their records, as indexes into the answer's.
    pub earlier: Vec<usize>,
    /// The search reached its budget.
    pub cut_short: bool,
}

/// Should this cell have this look?
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Question {
    /// The cell.
    pub cell: Cell,
    /// What it shows.
    pub label: String,
    /// The look that the best rule which colours it would give it.
    pub format: Format,
}

/// Finds the examples in the selected columns, and the rules that fit them.
pub fn find_lessons(request: &LessonsRequest) -> Result<Lessons> {
    let scene = &request.scene;
    let (tables, covered) = (scene.tables(), scene.covered());
    let claims = claims(scene, &tables);
    let is_for_rows = |claim: &&Claim| claim.record.marks.is_some() && claim.area.width().min(claim.area.height()) > 1;
    let mut answer = Lessons {
        records: claims.iter().map(|claim| claim.record.clone()).collect(),
        row_rules: claims.iter().filter(is_for_rows).flat_map(|claim| claim.rules.clone()).collect(),
        ..Lessons::default()
    };
    // One copy of the grid serves every column.
    let mut learned = None;
    for table in tables.iter().filter(|table| request.painted || scene.selects(scene.on_sheet(table.area))) {
        for (group, earlier) in chosen(request, table, groups(scene, table, &covered), &claims) {
            let pairs = group.maybe_merged(scene).map(|pair| scene.on_sheet(pair));
            answer.maybe_merged = bounds(pairs.chain(answer.maybe_merged));
            let subject = subject(request, table, &group, &earlier.iter().map(|&index| &claims[index]).collect_vec());
            if subject.labels.values().flatten().count() < request.fewest_examples {
                continue;
            }
            let grid = || LearnRequest { grid: scene.grid.clone(), ..LearnRequest::default() };
            let mut edit = EditRequest { learned: learned.unwrap_or_else(grid), suggestion: 0, constants: Vec::new() };
            let lesson = teach(request, &subject, &mut edit)?;
            let replaces = earlier.iter().flat_map(|&index| claims[index].rules.clone()).sorted().collect();
            answer.lessons.push(Lesson { replaces, earlier, ..lesson });
            learned = Some(edit.learned);
        }
    }
    Ok(answer)
}

/// The groups to learn from, each with the claims on its cells. A column with only remembered examples is a group too.
fn chosen(
    request: &LessonsRequest,
    table: &Table,
    mut groups: Vec<Group>,
    claims: &[Claim],
) -> Vec<(Group, Vec<usize>)> {
    let scene = &request.scene;
    let mut earlier = vec![Vec::new(); groups.len()];
    for (index, claim) in claims.iter().enumerate().filter(|(_, claim)| claim.record.marks.is_some()) {
        let Some(area) = scene.in_grid(claim.area).and_then(|area| area.intersection(table.area)) else { continue };
        let own = Group::empty(lines(table, area).1);
        let same = |group: &Group| group.columns == own.columns || (group.is_wide() && own.is_wide());
        if let Some(found) = groups.iter().position(same) {
            earlier[found].push(index);
        } else {
            groups.push(own);
            earlier.push(vec![index]);
        }
    }
    let all = groups.into_iter().zip(earlier).ordered_by_key(|(group, _)| (group.is_wide(), *group.columns.start()));
    if request.painted {
        return all.filter(|(group, _)| is_painted(table, group)).collect();
    }
    let selects = |column: usize| {
        let (rows, _) = lines(table, table.area);
        let whole = Area::new(table.direction.cell(*rows.start(), column), table.direction.cell(*rows.end(), column));
        scene.selects(scene.on_sheet(whole))
    };
    let mut selected = all.filter(|(group, _)| group.columns.clone().any(selects)).collect_vec();
    // Someone who selects one coloured column of a banded table means that column.
    let has_column = selected.iter().any(|(group, _)| !group.is_wide());
    selected.retain(|(group, _)| !(has_column && group.is_wide()) || group.columns.clone().all(selects));
    selected
}

fn is_painted(table: &Table, group: &Group) -> bool {
    let reaches_far = group.examples.last().is_some_and(|&(row, _)| row >= table.records[table.records.len() / 2]);
    group.examples.len() >= if reaches_far { FEWEST_PAINTED } else { MANY_PAINTED }
}

/// Puts together what we remember, what is painted and what the user said, each outweighing the one before.
fn subject<'a>(request: &'a LessonsRequest, table: &'a Table, group: &'a Group, earlier: &[&Claim]) -> Subject<'a> {
    let scene = &request.scene;
    let mut labels = BTreeMap::new();
    for claim in earlier {
        let formulas = claim.rules.iter().filter_map(|&rule| scene.rules[rule].formula.as_deref());
        let keys = key_columns(table, &group.columns, formulas);
        let marks = recall(table, claim.record.marks.as_deref().unwrap_or_default(), &keys);
        labels.extend(marks.into_iter().map(|(row, mark)| (row, mark.format.clone())));
    }
    let mut unseen: Vec<usize> = labels.keys().copied().collect();
    labels.extend(group.examples.iter().map(|&(row, look)| (row, Some(look.format()))));
    for verdict in &request.verdicts {
        let Some(area) = scene.in_grid(verdict.area) else { continue };
        let (rows, columns) = lines(table, area);
        let touches = columns.start() <= group.columns.end() && columns.end() >= group.columns.start();
        let on_sheet = |row: usize| table.direction.cell(row, *columns.start()) + scene.grid.origin();
        let is_seen = |row: &usize| scene.hidden_rows.binary_search(&on_sheet(*row).row).is_err();
        let rows = rows.filter(|row| touches && table.records.binary_search(row).is_ok());
        for row in rows.filter(is_seen) {
            labels.insert(row, verdict.format.clone());
            unseen.push(row);
        }
    }
    let current = earlier.iter().filter(|claim| claim.rules.len() >= claim.record.rules.len());
    let current = current.flat_map(|claim| claim.record.rules.clone()).collect();
    Subject { scene, table, group, labels, unseen: unseen.into_iter().collect(), current }
}

fn teach(request: &LessonsRequest, subject: &Subject, edit: &mut EditRequest) -> Result<Lesson> {
    let Subject { scene, table, group, labels, .. } = subject;
    let learned = &mut edit.learned;
    let example = |(&row, format): (&usize, &Option<Format>)| Some(Example { row, format: format.clone()? });
    learned.examples = labels.iter().filter_map(example).collect();
    learned.rejected = labels.iter().filter(|(_, format)| format.is_none()).map(|(&row, _)| row).collect();
    (learned.column, learned.across) = (*group.columns.start(), table.direction == Direction::Across);
    learned.last_column = group.is_wide().then_some(*group.columns.end());
    (learned.painted, learned.spare_rows, learned.today) = (request.painted, SPARE_ROWS, scene.today);

    let mut answer = if learned.examples.is_empty() { LearnAnswer::default() } else { learn_rules(learned)? };
    if answer.suggestions.is_empty() && !learned.painted && !learned.examples.is_empty() && is_painted(table, group) {
        // No rule fits every example, but one may fit all except a slip or two.
        learned.painted = true;
        answer = learn_rules(learned)?;
    }
    let mut is_amended = false;
    if let Some(amendment) = request.amendment.as_ref().filter(|amendment| amendment.area == subject.area())
        && let Some(index) = answer.suggestions.iter().position(|found| found.sentence == amendment.sentence)
    {
        (edit.suggestion, edit.constants) = (index, amendment.constants.clone());
        // The amended offer comes first, and the picture shows where it differs from the learned one.
        answer.suggestions = vec![edit_rules(edit)?, answer.suggestions.swap_remove(index)];
        is_amended = true;
    }
    let question = answer.ask.and_then(|row| {
        let mut rules = answer.suggestions.iter().flat_map(|suggestion| &suggestion.rules);
        let format = rules.find(|rule| rule.rows.binary_search(&row).is_ok())?.format.clone();
        let cell = subject.cell(row);
        Some(Question { cell: cell + scene.grid.origin(), label: scene.label(cell), format })
    });
    let mut offers = subject.offers(answer.suggestions);
    offers.iter_mut().take(1).for_each(|offer| offer.is_amended = is_amended);
    Ok(Lesson {
        title: subject.title(),
        area: subject.area(),
        whole_rows: group.is_wide(),
        hand_made: group.examples.len(),
        offers,
        question,
        lifts: lifts(subject),
        replaces: Vec::new(),
        earlier: Vec::new(),
        cut_short: answer.cut_short,
    })
}
