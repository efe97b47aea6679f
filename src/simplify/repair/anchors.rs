//! A `$` too many, or one too few.

use itertools::Itertools;

use super::{Fix, Site};
use crate::{
    formula::{Anchor, Coordinate, Corner, Expr, Reference},
    sheet::{Area, Cell, Grid},
};

/// Fewer rows than this are too little evidence.
const FEWEST_ROWS: usize = 3;

/// The reference that was meant, and what is wrong with the one that was written.
type Mend = Option<(Reference, &'static str)>;

pub fn fix(test: &Expr, site: &Site) -> Fix {
    let (references, mut reason) = (test.references().collect_vec(), None);
    site.sheet.budget.spend(references.len().pow(2)).then_some(())?;
    // Rules on one or two cells, which most fragments are, show no pattern.
    (site.sample.len() >= FEWEST_ROWS).then_some(())?;
    let better = test.map_references(&mut |old| {
        let mends = [sliding_range, sliding_cell, stuck_row, sliding_column];
        let Some((new, fault)) = mends.iter().find_map(|mend| mend(old, &references, site)) else {
            return old.clone().into();
        };
        reason.get_or_insert_with(|| {
            format!("{} {fault}, and was probably meant to be {}", site.address(old), site.address(&new))
        });
        new.into()
    });
    reason.filter(|_| site.tells_apart(test, &better)).map(|reason| (better, reason))
}

fn first_read(reference: &Reference, site: &Site) -> Area {
    reference.sheet_area(&Grid::default(), site.anchor)
}

fn anchored(reference: &Reference, site: &Site, anchor: Anchor) -> Reference {
    Reference { sheet: reference.sheet.clone(), ..Reference::new(first_read(reference, site), site.anchor, anchor) }
}

/// `B2>AVERAGE(B2:B20)` on B2:B20, or `B2=MAX(B2:D2)` on B2:D20.
fn sliding_range(reference: &Reference, _: &[&Reference], site: &Site) -> Mend {
    let (read, used) = (first_read(reference, site), site.used);
    let moves = |part: fn(Corner) -> Coordinate| {
        reference.last.is_some() && reference.corners().all(|corner| !part(corner).is_fixed())
    };
    let spans_rows = read.first.row <= used.first.row + 1 && read.last.row + 1 >= used.last.row;
    let spans_columns = read.first.column <= used.first.column && read.last.column >= used.last.column;
    let is_across = moves(|corner| corner.column) && used.width() > 1 && spans_columns;
    let anchor =
        if moves(|corner| corner.row) && used.height() > FEWEST_ROWS && read.height() > FEWEST_ROWS && spans_rows {
            if is_across || used.width() == 1 || reference.first.column.is_fixed() { Anchor::Both } else { Anchor::Row }
        } else if is_across {
            if reference.first.row.is_fixed() && reference.last?.row.is_fixed() {
                Anchor::Both
            } else {
                (read.height() == 1).then_some(Anchor::Column)?
            }
        } else {
            return None;
        };
    Some((anchored(reference, site, anchor), "slides along with each cell"))
}

/// `B2>E1`, where E1 holds a limit and the cells below it are empty.
fn sliding_cell(reference: &Reference, all: &[&Reference], site: &Site) -> Mend {
    let first = site.target(reference, site.anchor)?;
    let below = (1..site.used.height().min(super::SAMPLE)).map(|rows| site.sheet.value(first + Cell::new(rows, 0)));
    // Other settings may be listed below a limit. Anything else could be a sparse column.
    let allowed = if first.row == site.anchor.row || all.len() == 1 { 0 } else { below.len() / 3 };
    let is_alone = !site.sheet.value(first).is_blank() && below.filter(|value| !value.is_blank()).count() <= allowed;
    let is_beside = !(site.used.first.column..=site.used.last.column).contains(&first.column);
    // On the rule's own row it may be a column that is only just being filled in, unless a full one is compared with it.
    let is_apart = first.row != site.anchor.row
        || all.iter().any(|other| site.filled(other) > 0.5) && site.sheet.value(first).as_number().is_some();
    (!reference.first.row.is_fixed() && site.used.height() >= FEWEST_ROWS && is_alone && is_beside && is_apart)
        .then(|| (anchored(reference, site, Anchor::Both), "slides down into empty cells"))
}

/// `$B$2>5` on B2:B20, where each row has its own value.
fn stuck_row(reference: &Reference, all: &[&Reference], site: &Site) -> Mend {
    let first = site.target(reference, site.anchor).filter(|first| first.row == site.anchor.row)?;
    let freed = Reference::from(Corner { row: Coordinate::Offset(0), ..reference.first });
    // A column that is also read row by row is being compared with its own first value, on purpose.
    let is_baseline =
        || all.iter().any(|other| !other.first.row.is_fixed() && first_read(other, site).first.column == first.column);
    let kind = std::mem::discriminant(site.sheet.value(first));
    let is_like_the_rest =
        || 2 * site.values(&freed).filter(|value| std::mem::discriminant(*value) == kind).count() > site.sample.len();
    (reference.first.row.is_fixed()
        && site.used.height() >= FEWEST_ROWS
        && !is_baseline()
        && site.filled(&freed) > 0.7
        && is_like_the_rest())
    .then_some((freed, "makes every row look at the first"))
}

/// `C2="Done"` on A2:D20, which was meant to colour whole rows.
fn sliding_column(reference: &Reference, all: &[&Reference], site: &Site) -> Mend {
    let Coordinate::Offset(distance @ 1..) = reference.first.column else { return None };
    let (first, width) = (site.target(reference, site.anchor)?, site.used.width());
    let reads_itself = all.iter().any(|other| other.first.column == Coordinate::Offset(0));
    // A block of the same width further right is read cell for cell, on purpose.
    let last = Reference::in_row(first.column + width - 1);
    let is_short = (distance as usize) < width || site.filled(&last) == 0.0;
    (width > 1
        && !reads_itself
        && reference.first.row == Coordinate::Offset(0)
        && is_short
        && (width > 2 || site.filled(&last) == 0.0))
        .then(|| (anchored(reference, site, Anchor::Column), "moves one column further for each column of the range"))
}
