//! Tells once of a formula that is filled both down and across.

use super::{Claim, Relation, cells::Cells, naming::name};
use crate::formula::{Coordinate, Corner, Expr, Reference};
use crate::sheet::{Area, Direction};
use crate::sorting::Ordered;

/// Joins the formulas of neighbouring lines that are one formula, given the right `$` signs.
pub fn merge(cells: &Cells, relations: Vec<Relation>) -> Vec<Relation> {
    let place = |relation: &Relation| {
        let direction = relation.direction();
        let ((first, line), (last, _)) = (direction.lines(relation.area.first), direction.lines(relation.area.last));
        (direction as u8, first, last, line)
    };
    let (formulas, others): (Vec<_>, Vec<_>) =
        relations.into_iter().partition(|relation| matches!(relation.claim, Claim::Formula { .. }));
    let mut blocks: Vec<(Direction, Relation)> = Vec::new();
    for next in formulas.into_iter().ordered_by_key(place) {
        let last = blocks.last_mut().filter(|(direction, _)| *direction == next.direction());
        match last.and_then(|(direction, block)| Some((join(*direction, block, &next)?, block))) {
            Some((joined, block)) => *block = joined,
            None => blocks.push((next.direction(), next)),
        }
    }
    let retold = |(direction, block): (Direction, Relation)| {
        let Area { first, last } = block.area;
        let last = name(cells, last, direction);
        match direction.lines(block.area.last).1 - direction.lines(first).1 {
            0 => block,
            1 => Relation { text: format!("{}, and likewise {last}", block.text), ..block },
            _ => Relation { text: format!("{}, and likewise through {last}", block.text), ..block },
        }
    };
    blocks.into_iter().map(retold).chain(others).collect()
}

fn join(direction: Direction, block: &Relation, next: &Relation) -> Option<Relation> {
    let (Claim::Formula { expr, decimals }, Claim::Formula { expr: other, decimals: its_decimals }) =
        (&block.claim, &next.claim)
    else {
        return None;
    };
    let [(start, line), (end, last_line)] = [block.area.first, block.area.last].map(|cell| direction.lines(cell));
    let is_adjacent = next.area == Area::new(direction.cell(start, last_line + 1), direction.cell(end, last_line + 1));
    let shape = |expr: &Expr| expr.map_references(&mut |_| Reference::offset(0, 0).into());
    if !is_adjacent || block.kind != next.kind || decimals != its_decimals || shape(expr) != shape(other) {
        return None;
    }
    let lines = Lines { direction, first: line as i32, next: last_line as i32 + 1 };
    // Names hold references of their own, which only the text uses.
    let expr = bare(expr);
    let mut joined = expr
        .references()
        .zip(bare(other).references())
        .map(|(one, other)| lines.reference(one, other))
        .collect::<Option<Vec<_>>>()?
        .into_iter();
    let expr = expr.map_references(&mut |reference| joined.next().unwrap_or_else(|| reference.clone()).into());
    Some(Relation {
        area: Area::new(block.area.first, next.area.last),
        support: block.support + next.support,
        exceptions: block.exceptions.iter().chain(&next.exceptions).cloned().collect(),
        claim: Claim::Formula { expr, decimals: *decimals },
        ..block.clone()
    })
}

fn bare(expr: &Expr) -> Expr {
    if let Expr::Named { meaning, .. } = expr { bare(meaning) } else { expr.map_children(bare) }
}

/// A block's first line, and the line that is to join it.
struct Lines {
    direction: Direction,
    first: i32,
    next: i32,
}

impl Lines {
    fn reference(&self, one: &Reference, other: &Reference) -> Option<Reference> {
        let last = match (one.last, other.last) {
            (Some(one), Some(other)) => Some(self.corner(one, other)?),
            (None, None) => None,
            _ => return None,
        };
        (one.sheet == other.sheet).then_some(Reference {
            sheet: one.sheet.clone(),
            first: self.corner(one.first, other.first)?,
            last,
        })
    }

    fn corner(&self, one: Corner, other: Corner) -> Option<Corner> {
        Some(match self.direction {
            Direction::Down if one.row == other.row => Corner { column: self.line(one.column, other.column)?, ..one },
            Direction::Across if one.column == other.column => Corner { row: self.line(one.row, other.row)?, ..one },
            _ => return None,
        })
    }

    /// Fixed where both name one line, and moving where both are as far from their own.
    fn line(&self, one: Coordinate, other: Coordinate) -> Option<Coordinate> {
        let place = |coordinate, own| match coordinate {
            Coordinate::Fixed(line) => line,
            Coordinate::Offset(distance) => own + distance,
        };
        let (from, to) = (place(one, self.first), place(other, self.next));
        let moves = (to - from == self.next - self.first).then_some(Coordinate::Offset(from - self.first));
        let joined = moves.or((from == to).then_some(Coordinate::Fixed(from)));
        joined.filter(|joined| self.next == self.first + 1 || *joined == one)
    }
}
