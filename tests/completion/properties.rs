//! What holds for any sheet.

use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value as Json, json};
use smart_format::completion::CompleteAnswer;
use smart_format::formula::{Evaluator, parse};
use smart_format::sheet::{Cell, Grid};

use crate::{answer, asking, common::request, dice};

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() }
}

/// The grid with every first candidate in its cell.
fn filled(asked: &Json, answer: &CompleteAnswer) -> Grid {
    let mut grid = asked["grid"].clone();
    for cell in &answer.cells {
        grid["values"][cell.row][cell.column] = json!(cell.candidates.first().map(|first| &first.value));
    }
    request(grid)
}

fn any_cell() -> impl Strategy<Value = Json> {
    let odd = [1e308, -1e308, 5e-324, 1e15, 0.1 + 0.2, -0.0, 2_958_465.0, 1e99];
    let texts = ["a", "A ", "é-9", "#N/A", "Total", "May", "007", "1,5", "2024-02-30", "İß 99999999999999999999", " "];
    prop_oneof![
        6 => (-3..12).prop_map(Json::from),
        2 => prop::sample::select(odd.to_vec()).prop_map(Json::from),
        3 => prop::sample::select(texts.to_vec()).prop_map(Json::from),
        1 => any::<bool>().prop_map(Json::from),
        1 => Just(Json::Null),
        2 => Just(json!("?")),
    ]
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn completions_keep_the_constraints(seed: u64, holes in prop::collection::vec((1..41_usize, 0..8_usize), 1..9)) {
        let (mut roll, mut meter) = (dice(seed), 0);
        let rates = [("Day", 40), ("Night", 65), ("Weekend", 90)];
        let mut rows = vec![json!(["No", "Meter", "Shift", "Rate", "Jun", "Jul", "Aug", "Total"])];
        for row in 0..40 {
            let ((shift, rate), [june, july, august]) = (rates[roll(3) as usize], [(); 3].map(|()| 100 + roll(500)));
            meter += 1 + roll(60);
            rows.push(json!([row + 1, meter, shift, rate, june, july, august, june + july + august]));
        }
        holes.into_iter().for_each(|(row, column)| rows[row][column] = json!("?"));
        let asked = asking(json!({ "values": rows }));
        let grid = filled(&asked, &answer(asked.clone()));
        let number = |row, column| grid.value(Cell::new(row, column)).as_number().unwrap();
        for row in 1..=40 {
            let shift = grid.value(Cell::new(row, 2)).to_string();
            prop_assert_eq!(number(row, 0), row as f64);
            prop_assert!(row == 1 || number(row - 1, 1) <= number(row, 1));
            prop_assert!(rates.contains(&(&shift, number(row, 3) as u32)), "{shift} at {}", number(row, 3));
            prop_assert_eq!(number(row, 4) + number(row, 5) + number(row, 6), number(row, 7));
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_sheet_gets_a_sound_answer_and_the_same_one_twice(
        rows in prop::collection::vec(prop::collection::vec(any_cell(), 0..6), 0..14),
        formats in prop::collection::vec(prop::sample::select(vec!["General", "yyyy-mm-dd", "0.0%", "h:mm"]), 6),
    ) {
        let asked = asking(json!({ "numberFormats": vec![formats; rows.len()], "values": rows }));
        let given = answer(asked.clone());
        prop_assert_eq!(json!(given), json!(answer(asked.clone())));
        let grid = filled(&asked, &given);
        for cell in &given.cells {
            let exact = cell.candidates.iter().filter(|candidate| candidate.interval.is_none());
            prop_assert!(exact.map(|candidate| candidate.probability).sum::<f64>() <= 1.0 + 1e-9);
            for candidate in &cell.candidates {
                let number = candidate.value.as_number().unwrap_or(f64::NAN);
                prop_assert!(candidate.probability > 0.0 && candidate.probability < 1.0 && candidate.reason.ends_with('.'));
                prop_assert!(candidate.interval.is_none_or(|[low, high]| low <= number && number <= high), "{candidate:?}");
            }
            let at = Cell::new(cell.row, cell.column);
            if let Some((first, formula)) = cell.candidates.first().and_then(|it| Some((it, it.formula.as_ref()?))) {
                let formula = parse(formula, &grid, at).unwrap();
                prop_assert_eq!(&Evaluator::new(&grid).value(&formula, at), &first.value);
                prop_assert!(!formula.references().any(|it| it.area(&grid, at).is_some_and(|area| area.contains(at))));
            }
        }
    }
}
