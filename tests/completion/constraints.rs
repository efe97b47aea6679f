//! Several cells together, and the values that restrictions rule out.

use crate::{answer, asking, check, common::grid, dice, firsts, number, table};

#[test]
fn a_permutation_leaves_one_value() {
    let (places, mut roll) = (["4", "9", "1", "12", "6", "?", "2", "11", "8", "3", "10", "5"], dice(1));
    check(&table("Lane | Bib", 12, |row| format!("{} | {}", places[row], 100 + roll(800))), &["7"]);
}

#[test]
fn two_gaps_in_a_permutation_do_not_take_the_same_value() {
    let (places, mut roll) = (["4", "9", "1", "12", "6", "?", "2", "11", "?", "3", "10", "5", "14", "13"], dice(1));
    let lanes = firsts(&table("Lane | Bib", 14, |row| format!("{} | {}", places[row], 100 + roll(800))));
    let (one, other) = (number(&lanes[0]), number(&lanes[1]));
    assert_eq!((one.min(other), one.max(other)), (7.0, 8.0));
    assert!(lanes.iter().all(|lane| lane.probability < 0.9), "{lanes:?}");
}

#[test]
fn every_candidate_keeps_an_order() {
    let (mut roll, mut reading) = (dice(2), 0);
    let readings: Vec<u32> = std::iter::repeat_with(|| {
        reading += 2 + roll(9).pow(3);
        reading
    })
    .take(40)
    .collect();
    let cell = |row: usize| if row == 20 { "?".to_owned() } else { readings[row].to_string() };
    let sheet = table("Meter | Other", 40, |row| format!("{} | {}", cell(row), roll(1000)));
    let candidates = answer(asking(grid(&sheet))).cells.remove(0).candidates;
    let numbers = candidates.iter().map(number).chain(candidates[0].interval.unwrap());
    assert!(numbers.into_iter().all(|it| (readings[19].into()..=readings[21].into()).contains(&it)), "{candidates:?}");
}

#[test]
fn cells_of_one_row_agree_with_each_other() {
    // Fruit is the commonest kind, and leek the commonest product.
    let products =
        ["leek | Vegetable"; 3].into_iter().chain(["apple | Fruit", "pear | Fruit", "plum | Fruit", "fig | Fruit"]);
    let products: Vec<_> = products.collect();
    for seed in 0..10 {
        let mut roll = dice(seed);
        let sheet = table("Product | Kind | Sold", 40, |_| format!("{} | {}", products[roll(7) as usize], roll(900)));
        let firsts = firsts(&format!("{sheet}\n? | ? | 450"));
        let pair = format!("{} | {}", firsts[0].display, firsts[1].display);
        assert!(products.contains(&pair.as_str()), "{pair}");
        assert!(firsts.iter().all(|first| first.probability < 0.9), "{firsts:?}");
    }
}

#[test]
fn a_key_is_found_from_what_it_looks_up() {
    let prices = [("Bolt", 12), ("Nut", 7), ("Screw", 31), ("Washer", 3), ("Rivet", 18), ("Pin", 44)];
    let mut roll = dice(3);
    let sheet = table("Part | Price | Qty | | Part | Price", 20, |row| {
        let (part, price) = prices[roll(5) as usize];
        let listed = prices.get(row).map(|(part, price)| format!("| | {part} | {price}")).unwrap_or_default();
        format!("{part} | {price} | {} {listed}", roll(50))
    });
    check(&format!("{sheet}\n? | 44 | 9"), &["Pin"]);
    check(&format!("{sheet}\nPin | ? | 9"), &["44"]);
}

/// A long list in which the size of a crew sets its rate, with a last line.
fn rates(rate_of: impl Fn(usize, usize) -> &'static str, last: &str) -> String {
    let mut roll = dice(5);
    let line = |row| {
        let crew = roll(4) as usize;
        format!("{} | {} | {}", 100 + roll(900), ["Solo", "Pair", "Team", "Gang"][crew], rate_of(row, crew))
    };
    table("Job | Crew | Rate", 120, line) + "\n" + last
}

#[test]
fn a_key_that_has_always_had_one_value_gives_it() {
    let sheet = rates(|_, crew| ["low", "mid", "high", "top"][crew], "555 | Team | ?");
    let first = &check(&sheet, &["high"])[0];
    assert_eq!((first.reason.as_str(), first.probability), ("Each Crew has one Rate.", 0.995));
}

#[test]
fn a_key_s_value_keeps_its_commonest_spelling() {
    let spelled = |row, crew| if row < 12 && crew == 2 { "'HIGH " } else { ["low", "mid", "high", "top"][crew] };
    check(&rates(spelled, "555 | Team | ?"), &["high"]);
}

#[test]
fn a_key_never_seen_is_given_no_sure_value() {
    let sheet = rates(|_, crew| ["low", "mid", "high", "top"][crew], "555 | Army | ?");
    assert!(firsts(&sheet)[0].probability < 0.9);
}

#[test]
fn a_formula_is_found_in_the_last_of_many_tables() {
    let mut roll = dice(6);
    let mut line = |row| {
        let (quantity, price) = (2 + roll(40), 11 + roll(900));
        format!("item {row} | {quantity} | {price} | {}", quantity * price)
    };
    let tables: Vec<_> = (0..20).map(|_| table("Item | Qty | Price | Cost", 8, &mut line)).collect();
    let first = &check(&(tables.join("\n|\n") + "\nlast | 7 | 300 | ?"), &["2100"])[0];
    assert_eq!(first.formula.as_deref(), Some("=B200*C200"));
}
