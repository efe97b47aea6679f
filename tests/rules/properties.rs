//! What holds for every suggestion, on random tables with every kind of mess.

use fastrand::Rng;
use serde_json::{Value as Json, json};

use crate::{TODAY, learn};

/// The variable `SEEDS` asks for more.
const SEEDS: u64 = 200;

fn cell(random: &mut Rng, kind: usize, mess: u8) -> Json {
    let pick = |random: &mut Rng, texts: &[&str]| json!(texts[random.usize(..texts.len())]);
    if random.u8(..100) < mess {
        let strays = [
            json!(null),
            json!(null),
            json!(" "),
            json!("#N/A"),
            json!("n/a"),
            json!(true),
            json!("7"),
            json!(0),
            json!(-1e300),
            json!(0.1 + 0.2),
        ];
        return strays[random.usize(..strays.len())].clone();
    }
    match kind {
        0 => json!(random.i32(-5..20)),
        1 => json!(f64::from(random.i32(0..40)) / 10.0),
        2 => pick(random, &["North", "north ", "South", "Très  grand", "a*b", "say \"hi\"", ">5", "ΟΔΟΣ", "😀 ok"]),
        3 => json!(format!(
            "{}{}{}",
            ["GW", "AN"][random.usize(..2)],
            random.u8(..30),
            ["", "-F", "?"][random.usize(..3)]
        )),
        4 => json!(TODAY + f64::from(random.i32(-40..40))),
        5 => json!(TODAY + f64::from(random.i32(-400..400)) / 48.0),
        6 => json!(random.bool()),
        _ => pick(random, &["1,200.5", "$30", "(4)", "12%", "9"]),
    }
}

fn random_request(seed: u64) -> Json {
    let mut random = Rng::with_seed(seed);
    let (height, mess, is_interrupted) = (random.usize(2..24), [0, 0, 8, 30][random.usize(..4)], random.u8(..3) == 0);
    let mut kinds: Vec<usize> = (0..random.usize(1..5)).map(|_| random.usize(..8)).collect();
    if random.u8(..4) == 0 {
        kinds.extend([1; 3]);
    }
    let mut values = vec![
        (0..kinds.len()).map(|column| json!(format!("Field {}", char::from(b'a' + column as u8)))).collect::<Vec<_>>(),
    ];
    while values.len() <= height {
        let row = match random.u8(..12) {
            0 if is_interrupted => Vec::new(),
            1 if is_interrupted => {
                (0..kinds.len()).map(|column| if column == 0 { json!("Subtotal") } else { json!(99) }).collect()
            }
            2..5 => values[values.len() - 1].clone(),
            _ => kinds.iter().map(|&kind| cell(&mut random, kind, mess)).collect(),
        };
        values.push(row);
    }
    let formats: Vec<_> =
        kinds.iter().map(|kind| if matches!(kind, 4 | 5) { "yyyy-mm-dd" } else { "General" }).collect();
    let mut rows: Vec<usize> = (1..=height).collect();
    random.shuffle(&mut rows);
    let (marked, rejected) = rows.split_at(random.usize(1..=3).min(height));
    let fills = random.usize(1..=2);
    let examples: Vec<_> = marked
        .iter()
        .map(|row| json!({ "row": row, "format": { "fill": (["#FF0000", "#00FF00"][row % fills]) } }))
        .collect();
    let list = json!({ "name": "List", "grid": { "values": [["Key"], ["north"], ["GW1"], [3], ["#N/A"]] } });
    json!({
        "grid": { "values": values, "numberFormats": vec![formats; height + 1], "otherSheets": [list] },
        "column": random.usize(..kinds.len()),
        "examples": examples,
        "rejected": rejected[..random.usize(..2).min(rejected.len())],
        "spareRows": random.usize(..2) * 3,
        "today": TODAY,
        "limit": 40,
    })
}

/// `learn` itself checks that `rows` is the formula's own result.
#[test]
fn suggestions_fit_their_examples_and_their_formulas() {
    let mut seen = 0;
    let seeds = std::env::var("SEEDS").map_or(SEEDS, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let request = random_request(seed);
        let answer = std::panic::catch_unwind(|| learn(request.clone()))
            .unwrap_or_else(|_| panic!("seed {seed}: {}", request["grid"]["values"]));
        let mut colourings = Vec::new();
        for suggestion in &answer.suggestions {
            let look = |row: usize| {
                suggestion.rules.iter().find(|rule| rule.rows.contains(&row)).map(|rule| json!(rule.format))
            };
            let row = |json: &Json| json.as_u64().unwrap() as usize;
            for example in request["examples"].as_array().unwrap() {
                assert_eq!(look(row(&example["row"])).as_ref(), Some(&example["format"]), "seed {seed}");
            }
            assert!(
                request["rejected"].as_array().unwrap().iter().all(|rejected| look(row(rejected)).is_none()),
                "seed {seed}"
            );
            let colouring: Vec<_> = (0..30).map(look).collect();
            assert!(!colourings.contains(&colouring), "seed {seed}");
            colourings.push(colouring);
        }
        let confidences: Vec<f64> = answer.suggestions.iter().map(|suggestion| suggestion.confidence).collect();
        assert!(
            confidences.is_sorted_by(|a, b| a >= b) && confidences.iter().sum::<f64>() <= 1.0001,
            "seed {seed}: {confidences:?}"
        );
        seen += colourings.len();
    }
    assert!(seen as u64 > 10 * seeds, "only {seen} suggestions were checked");
}
