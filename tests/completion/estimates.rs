//! Numbers and labels that can only be predicted, and how honest their probabilities are.

use serde_json::json;

use crate::{answer, asking, check, common::grid, dice, firsts, firsts_of, number, table};

#[test]
fn a_trend_is_estimated_within_a_narrow_interval() {
    let mut roll = dice(1);
    let sheet = table("Area | Rent", 30, |_| {
        let area = 30 + roll(100);
        format!("{area} | {}", 12 * area + roll(60))
    });
    let rent = firsts(&format!("{sheet}\n80 | ?")).remove(0);
    let [low, high] = rent.interval.unwrap();
    assert!(low < 990.0 && 990.0 < high && high - low < 150.0, "{rent:?}");
    assert_eq!(number(&rent).fract(), 0.0, "whole numbers stay whole");
    assert!(rent.formula.is_none() && rent.reason.contains("Area"), "{rent:?}");
}

#[test]
fn prices_keep_two_decimals() {
    let mut roll = dice(2);
    let mut sheet = grid(&format!(
        "{}\nlast | ?",
        table("Item | Price", 20, |row| format!("item {row} | {}.{:02}", roll(90), roll(100)))
    ));
    sheet["numberFormats"] = json!(vec![["General", "$0.00"]; 22]);
    let price = firsts_of(sheet).remove(0);
    assert_eq!(format!("{:.2}", number(&price)), price.display);
    assert_eq!(price.display.parse(), Ok(number(&price)));
}

#[test]
fn a_gap_in_ordered_readings_is_interpolated() {
    let reading = |row: usize| (row as f64 / 3.0 + 1.0).powf(1.7) * 10.0;
    let cell = |row| if row == 12 { "?".to_owned() } else { format!("{:.1}", reading(row)) };
    let level = firsts(&table("Hour | Level", 25, |row| format!("{row} | {}", cell(row)))).remove(0);
    assert!((number(&level) - reading(12)).abs() < 1.5, "{level:?}");
}

#[test]
fn a_label_is_learned_from_two_columns_together() {
    let mut roll = dice(3);
    let sheet = table("Height | Width | Noise | Shape", 80, |_| {
        let (height, width) = (roll(100), roll(100));
        format!("{height} | {width} | {} | {}", roll(100), if 2 * height > width + 50 { "tall" } else { "squat" })
    });
    check(&format!("{sheet}\n85 | 30 | 5 | ?\n20 | 70 | 5 | ?"), &["tall", "squat"]);
}

#[test]
fn a_related_table_on_another_sheet_is_joined_before_predicting() {
    let mut roll = dice(4);
    let weights: Vec<_> = (0..40).map(|_| 10 + roll(90)).collect();
    let parts = table("Part | Weight", 40, |part| format!("P{} | {}", part * 7 % 40 + 100, weights[part]));
    let heaviest = (0..40).max_by_key(|&part| weights[part]).unwrap();
    let orders = table("Part | Freight", 60, |_| {
        let part = (heaviest + 1 + roll(39) as usize) % 40;
        format!("P{} | {}", part * 7 % 40 + 100, weights[part] * 10 + roll(30))
    });
    let mut sheet = grid(&format!("{orders}\nP{} | ?", heaviest * 7 % 40 + 100));
    sheet["otherSheets"] = json!([{ "name": "Parts", "grid": grid(&parts) }]);
    let freight = firsts_of(sheet).remove(0);
    assert!((number(&freight) - f64::from(weights[heaviest] * 10 + 15)).abs() < 40.0, "{freight:?}");
    assert!(freight.reason.contains("Weight"), "{freight:?}");
}

#[test]
fn with_no_basis_nothing_is_offered_with_confidence() {
    let names = "Name | Age | Note\nAda | 31\nBen | 58\nCleo | 24\nDev | 47\nEli | 39\nFay | 52\n? | 44 | ?";
    let cells = answer(asking(grid(names))).cells;
    assert!(cells[0].candidates.iter().all(|name| name.probability < 0.2), "{cells:?}");
    assert!(cells[1].candidates.is_empty(), "{cells:?}");
}

#[test]
fn on_pure_noise_probabilities_and_intervals_are_honest() {
    let (mut claimed, mut held) = ([0.0; 2], [0.0; 2]);
    for seed in 0..100 {
        let mut roll = dice(seed);
        let mut line = || (["red", "green", "blue"][roll(3) as usize], roll(1000), roll(1000));
        let sheet = table("Colour | Size | Other", 24, |_| {
            let (colour, size, other) = line();
            format!("{colour} | {size} | {other}")
        });
        let (colour, size, other) = line();
        let firsts = firsts(&format!("{sheet}\n? | ? | {other}"));
        let in_interval = firsts[1].interval.is_some_and(|[low, high]| (low..=high).contains(&size.into()));
        for (at, right) in [firsts[0].display == colour, in_interval].into_iter().enumerate() {
            claimed[at] += firsts[at].probability / 100.0;
            held[at] += f64::from(right) / 100.0;
        }
    }
    assert!((0..2).all(|at| (claimed[at] - held[at]).abs() < 0.12), "claimed {claimed:?}, held {held:?}");
}
