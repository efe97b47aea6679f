//! Weighted sums of many cells: `SUMPRODUCT(B2:F2,$B$1:$F$1)`, `B2-C2+D2-E2+F2`, and balances with sparse entries.

use itertools::Itertools;

use crate::constraints::{cells::Class, digits, search::Search, target::Target};
use crate::formula::{Expr, Function, Operator, Reference};
use crate::sheet::{Area, Kind};

const MOST_INPUTS: usize = 14;
const MOST_ROWS: usize = 24;

pub fn propose(search: &mut Search, target: &Target) {
    let cells = target.cells;
    let holds_number =
        |line: &usize| target.positions.iter().any(|&at| cells.class(target.at(at, *line)) == Class::Number);
    let lines = target.lines_before().take(2 * MOST_INPUTS).filter(holds_number).take(MOST_INPUTS).collect_vec();
    if lines.len() < 2 {
        return;
    }
    with_weights_on_the_sheet(search, target, &lines);
    // The first and last cells may be a seed and a total. A second try takes other rows, in case of a typo.
    let inner = target.positions.get(1..target.positions.len() - 1).unwrap_or_default();
    let count = if inner.len() >= 16 { inner.len() / 2 } else { inner.len() }.min(MOST_ROWS);
    let rows = if target.is_retry { &inner[inner.len() - count..] } else { &inner[..count] };
    if rows.len() < 4 || (target.is_retry && count == inner.len()) {
        return;
    }
    let column = |line, shift| rows.iter().map(|&at| target.operand(at, line, shift)).collect_vec();
    let aligned = lines.iter().map(|&line| (target.beside(line), column(line, 0)));
    let previous = (target.shifted(target.line(), -1), column(target.line(), -1));
    let (exprs, columns): (Vec<_>, Vec<_>) = [previous].into_iter().chain(aligned).unzip();
    search.spend(rows.len() * columns.len() * (4 + columns.len() / 2));
    let Some(weights) = solve(&columns, column(target.line(), 0)) else { return };
    let terms = exprs.into_iter().zip(weights).filter(|term| term.1.abs() > 1e-9).collect_vec();
    let (seed, others) =
        terms.split_at(usize::from(terms.first().is_some_and(|term| term.0 == target.shifted(target.line(), -1))));
    let mut cost = 4.0;
    let mut sum: Option<Expr> = None;
    for (input, weight) in seed.iter().chain(others.iter().rev()) {
        let (low, high) = (weight.abs() * (1.0 - 1e-7), weight.abs() * (1.0 + 1e-7));
        let mut term = input.clone();
        if !(low..=high).contains(&1.0) {
            let Some((factor, bits)) = search.numbers.constant(target, low, high) else {
                return;
            };
            (term, cost) = (term * factor, cost + bits);
        }
        cost += 2.5;
        sum = Some(match sum {
            Some(sum) => sum.binary(if *weight > 0.0 { Operator::Add } else { Operator::Subtract }, term),
            None if *weight > 0.0 => term,
            None => -term,
        });
    }
    if let Some(sum) = sum.filter(|_| terms.len() > 1) {
        search.offer(target, super::arithmetic::kind(target, &sum), sum, cost);
    }
}

/// The weights by which the first few columns add up to `rest` exactly, with two rows to spare (Gram-Schmidt).
fn solve(columns: &[Vec<f64>], mut rest: Vec<f64>) -> Option<Vec<f64>> {
    let dot = |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(a, b)| a * b).sum::<f64>();
    let take =
        |from: &mut [f64], part: &[f64], share: f64| from.iter_mut().zip(part).for_each(|(a, b)| *a -= share * b);
    let size = dot(&rest, &rest);
    let mut weights = vec![0.0; columns.len()];
    // Each basis vector, with the weights of the columns that make it up.
    let mut basis: Vec<(Vec<f64>, Vec<f64>)> = Vec::new();
    for (index, column) in columns.iter().enumerate() {
        let (mut vector, mut recipe) = (column.clone(), vec![0.0; columns.len()]);
        recipe[index] = 1.0;
        for (other, its_recipe) in &basis {
            let share = dot(&vector, other) / dot(other, other);
            take(&mut vector, other, share);
            take(&mut recipe, its_recipe, share);
        }
        let length = dot(&vector, &vector);
        if length > dot(column, column) * 1e-16 && basis.len() + 2 < rest.len() {
            let share = dot(&rest, &vector) / length;
            take(&mut rest, &vector, share);
            take(&mut weights, &recipe, -share);
            basis.push((vector, recipe));
            if dot(&rest, &rest) <= size * 1e-22 {
                return Some(weights);
            }
        }
    }
    None
}

/// The cells alongside, each times the weight that stands above or below its line. It may be divided by their sum.
fn with_weights_on_the_sheet(search: &mut Search, target: &Target, lines: &[usize]) {
    let cells = target.cells;
    let places = (target.first().saturating_sub(5)..target.first()).chain(target.last() + 1..target.last() + 4);
    for place in places {
        let (mut sum, mut total) = (0.0, 0.0);
        let weighted = lines.iter().map_while(|&line| Some((line, cells.number(target.at(place, line))?)));
        for (line, weight) in weighted {
            sum += weight * cells.number(target.at(target.probes[0], line)).unwrap_or(0.0);
            total += weight;
            for (result, is_mean) in [(sum, false), (sum / total, true)] {
                if line < lines[0] && (result - target.values[0]).abs() <= target.slack(0) && digits::bits(result) > 0.0
                {
                    let weights =
                        Expr::from(Reference::fixed(Area::new(target.at(place, line), target.at(place, lines[0]))));
                    let product = Function::SumProduct.of([target.between(line, lines[0]), weights.clone()]);
                    let expr = if is_mean { product / Function::Sum.of([weights]) } else { product };
                    search.offer(target, "sum-product", expr, if is_mean { 10.0 } else { 8.0 });
                }
            }
        }
    }
}

/// One cell that is the sum of two lines' products, such as the value of a whole order.
pub fn sum_product(search: &mut Search, target: &Target) {
    let (cells, cell) = (target.cells, target.probe());
    let near =
        cells.tables.iter().filter(|table| table.area.first.row <= cell.row && cell.row <= table.area.last.row + 6);
    for table in near.filter(|table| table.columns.len() <= MOST_INPUTS).take(3) {
        let count = table
            .records
            .iter()
            .take_while(|&&line| line != table.direction.lines(cell).0 || !table.area.contains(cell))
            .count();
        let numeric = table.columns.iter().filter(|column| count > 1 && column.kind == Kind::Number);
        for [one, other] in numeric.array_combinations() {
            if search.is_spent() {
                return;
            }
            search.spend(count);
            let products = one.numbers()[..count].iter().zip(other.numbers()).map(|(a, b)| a * b);
            if (products.filter(|product| !product.is_nan()).sum::<f64>() - target.values[0]).abs() <= target.slack(0) {
                let ranges =
                    [one, other].map(|column| Reference::fixed(Area::new(column.cell(0), column.cell(count - 1))));
                search.offer(target, "sum-product", Function::SumProduct.of(ranges), 5.0);
            }
        }
    }
}
