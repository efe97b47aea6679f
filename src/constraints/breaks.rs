//! The conditional-format formula that lights up a cell when it breaks a relation.

use super::{Claim, Relation, Restriction, digits, discover::APPROXIMATE};
use crate::formula::{Anchor, Expr, Function::*, Operator, Reference};
use crate::sheet::{Area, Direction, Grid};

/// True where a filled cell of the relation's area breaks it. Written for any of its cells.
pub fn breaks(grid: &Grid, relation: &Relation) -> Expr {
    let own = || Expr::from(Reference::offset(0, 0));
    let test = match &relation.claim {
        Claim::Formula { expr, decimals } => {
            IfError.of([differs(grid, relation, own(), expr.clone(), *decimals), true.into()])
        }
        Claim::Restriction(Restriction::ExactlyOne { .. }) => {
            let Area { first, last } = relation.area;
            let (direction, anchor) = (relation.direction(), anchors(relation.direction()).0);
            let record = Area::new(first, direction.cell(direction.lines(first).0, direction.lines(last).1));
            return CountA.of([Reference::new(record, first, anchor)]).binary(Operator::Greater, 1.into());
        }
        Claim::Restriction(restriction) => forbidden(relation, restriction, own()),
    };
    If.of([Trim.of([own()]).equals(""), false.into(), test])
}

/// The `$` that holds a reference to its lines, and the one that holds it to its positions.
pub fn anchors(direction: Direction) -> (Anchor, Anchor) {
    if direction == Direction::Down { (Anchor::Column, Anchor::Row) } else { (Anchor::Row, Anchor::Column) }
}

fn differs(grid: &Grid, relation: &Relation, cell: Expr, result: Expr, decimals: Option<u8>) -> Expr {
    let filled = relation.area.cells().map(|cell| grid.value(cell)).filter(|value| !value.is_blank()).take(256);
    let Some(written) = filled.clone().filter_map(|value| value.as_number()).map(digits::decimals).max() else {
        return Trim.of([cell]).binary(Operator::NotEqual, Trim.of([result]));
    };
    let tolerance = match decimals {
        _ if relation.kind == APPROXIMATE => (digits::unit(written) * 2.1).into(),
        Some(decimals) => (digits::unit(decimals) * 0.51).into(),
        None if written > 3 => Abs.of([cell.clone()]) * 1e-7 + 1e-9,
        None => 1e-4.into(),
    };
    let is_far = Abs.of([cell.clone() - result.clone()]).binary(Operator::Greater, tolerance);
    let has_words = filled.clone().any(|value| value.as_number().is_none());
    if has_words { If.of([cell.equals(result), false.into(), is_far]) } else { is_far }
}

fn forbidden(relation: &Relation, restriction: &Restriction, own: Expr) -> Expr {
    let (area, direction) = (relation.area, relation.direction());
    let all = || Expr::from(Reference::fixed(area));
    let same = |list: Expr, cell: Expr| Trim.of([list]).equals(Trim.of([cell]));
    let count = |test: Expr| SumProduct.of([test * 1]);
    let exceeds = |number: Expr, limit: Expr| number.binary(Operator::Greater, limit);
    let repeats = || exceeds(count(same(all(), own.clone())), 1.into());
    let so_far = Reference::new(area.first, area.first, anchors(direction).1).to(Reference::offset(0, 0));
    match restriction {
        Restriction::AllDifferent => repeats(),
        Restriction::Permutation => {
            let size = Expr::from(area.height().max(area.width()) as f64);
            Expr::any([repeats(), exceeds(1.into(), own.clone() * 1), exceeds(own * 1, size)])
        }
        Restriction::Ordered { descending: false } => exceeds(Max.of([so_far]), own * 1),
        Restriction::Ordered { descending: true } => exceeds(own * 1, Min.of([so_far])),
        Restriction::Series { step } => {
            let due = Expr::from(Reference::fixed(area.first)) + (CountA.of([so_far]) - 1) * *step;
            exceeds(Abs.of([own - due]), (step.abs() * 1e-3).into())
        }
        Restriction::ForeignKey { sheet, list } => {
            count(same(Reference { sheet: sheet.clone(), ..Reference::fixed(*list) }.into(), own)).equals(0)
        }
        // It is not the value of most of the records that have its key.
        Restriction::Dependency { key } => {
            let has_key = same(Reference::fixed(*key).into(), Reference::relative(key.first, area.first).into());
            let differs =
                Trim.of([all()]).binary(Operator::NotEqual, "".into()) * (Expr::from(1) - same(all(), own.clone()) * 2);
            let is_keyed = Trim.of([Reference::relative(key.first, area.first)]).binary(Operator::NotEqual, "".into());
            Expr::all([is_keyed, SumProduct.of([has_key * differs]).binary(Operator::GreaterOrEqual, 0.into())])
        }
        Restriction::ExactlyOne { .. } => false.into(),
    }
}
