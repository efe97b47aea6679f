use fastrand::Rng;
use smart_format::{
    formula::{Evaluator, parse, parse_areas},
    sheet::{Area, Cell, Format, Grid, Value},
    simplify::SheetRule,
};

use crate::{rule, simplify};

const CELLS: Area = Area { first: Cell::new(0, 0), last: Cell::new(3, 2) };

fn pick<'a>(random: &mut Rng, choices: &'a str) -> &'a str {
    random.choice(choices.split(' ').collect::<Vec<_>>()).unwrap()
}

/// A formula for A1, from so few parts that tests often overlap.
fn test(random: &mut Rng, depth: usize) -> String {
    let subject = pick(random, "A1 A1 A1 A1 $A1 $B1 $A$1 LEN(A1) A1+1");
    let constant = pick(random, "0 1 2 2 \"\" \"a\" \"A\" \"ab\" \"1\" TRUE FALSE $B1 #REF!");
    let kind = random.usize(..if depth == 0 { 7 } else { 15 });
    let (operator, check) =
        (pick(random, "= = <> < <= > >="), pick(random, "ISNUMBER ISTEXT ISBLANK ISERROR ISLOGICAL"));
    let (sought, joint, bare) =
        (pick(random, "a ab b"), pick(random, "AND OR"), pick(random, "A1 TRUE FALSE 0 1 \"\" A1:B1=1"));
    let mut part = || test(random, depth - 1);
    match kind {
        0..3 => format!("{subject}{operator}{constant}"),
        3 => format!("{constant}{operator}{subject}"),
        4 => format!("{check}({subject})"),
        5 => format!("{check}(SEARCH(\"{sought}\",A1))"),
        6 => bare.to_owned(),
        7..10 => format!("{joint}({},{})", part(), part()),
        10 => format!("{joint}({},{},{})", part(), part(), part()),
        11 => format!("NOT({})", part()),
        12 => format!("IF({},{},{})", part(), part(), part()),
        13 => format!("IFERROR({},{})", part(), part()),
        _ => format!("IF({},{constant},{bare}){operator}{constant}", part()),
    }
}

fn data(random: &mut Rng) -> Grid {
    let texts = ["", "a", "A", "ab", "b", "1", "TRUE"].map(Value::text);
    let numbers = [-1.0, 0.0, 0.5, 1.0, 1.5, 2.0, 3.0].map(Value::from);
    let values =
        [&texts[..], &numbers, &[Value::Empty, Value::Empty, true.into(), false.into(), "#N/A".into()]].concat();
    Grid::from_rows((0..5).map(|_| (0..4).map(|_| random.choice(&values).unwrap().clone()).collect()).collect())
        .unwrap()
}

/// Each cell's look on each grid, as Excel layers the rules.
fn looks(rules: &[SheetRule], grids: &[Grid]) -> Vec<Format> {
    let read = |rule: &SheetRule| {
        let areas = parse_areas(&rule.range).unwrap();
        (parse(rule.formula.as_ref().unwrap(), &Grid::default(), areas[0].first).unwrap(), areas)
    };
    let parsed: Vec<_> = rules.iter().map(read).collect();
    let look = |grid: &Grid, cell| {
        let mut look = Format::default();
        for (rule, (test, areas)) in rules.iter().zip(&parsed) {
            if areas.iter().any(|area| area.contains(cell)) && Evaluator::new(grid).holds(test, cell) {
                (look.fill, look.bold) = (look.fill.or(rule.format.fill.clone()), look.bold.or(rule.format.bold));
                if rule.stop_if_true {
                    break;
                }
            }
        }
        look
    };
    grids.iter().flat_map(|grid| CELLS.cells().map(move |cell| look(grid, cell))).collect()
}

/// Checks the rules that `make` gives, and returns the share of cases in which they changed.
fn keeps_colours(cases: usize, make: impl Fn(&mut Rng) -> Vec<SheetRule>) -> f64 {
    let mut random = Rng::with_seed(3);
    let grids: Vec<_> = (0..40).map(|_| data(&mut random)).collect();
    let changed = (0..cases).filter(|_| {
        let before = make(&mut random);
        let after = simplify(grids[0].clone(), before.clone()).rules;
        assert!(looks(&before, &grids) == looks(&after, &grids), "{before:#?} became {after:#?}");
        after != before
    });
    changed.count() as f64 / cases as f64
}

#[test]
fn shortening_keeps_colours_on_random_data() {
    let changed = keeps_colours(600, |random| {
        let depth = random.usize(1..4);
        vec![rule(&format!("A1:C4 | {} | red", test(random, depth)))]
    });
    assert!(changed > 0.3, "{changed}");
}

#[test]
fn merging_and_dropping_keep_colours_on_random_data() {
    let changed = keeps_colours(400, |random| {
        let tests = [0, 0, 1].map(|depth| parse(&test(random, depth), &Grid::default(), Cell::default()).unwrap());
        let fragment = |_| {
            let mut cell = || Cell::new(random.usize(..4), random.usize(..3));
            let areas = [Area::new(cell(), cell()), cell().into(), CELLS];
            let first = areas[random.usize(..3)];
            let range = if random.usize(..5) == 0 { format!("{first},{}", areas[0]) } else { first.to_string() };
            let formula = tests[random.usize(..3)].formula(&Grid::default(), first.first);
            rule(&format!(
                "{range} | {formula} | {}",
                pick(random, "red red red blue bold red,bold red,stop stop").replace(',', " ")
            ))
        };
        (0..7).map(fragment).collect()
    });
    assert!(changed > 0.5, "{changed}");
}

#[test]
fn the_longest_formulas_fit_the_wasm_stack() {
    let list = |part: fn(usize) -> String| (0..250).map(part).collect::<Vec<_>>().join(",");
    let formulas = [
        format!("{}A1>0", "A1+".repeat(250)),
        format!("{}A1>0{}", "NOT(AND(B1<2,".repeat(31), "))".repeat(31)),
        format!("{}FALSE{}", "IF(A1=B1,C1>1,".repeat(63), ")".repeat(63)),
        format!("OR({})", list(|n| format!("AND(A{0}>1,B{0}>A{1})", n + 1, 250 - n))),
        format!("OR({})", list(|n| format!("A1>{n}"))),
        format!("{}A1{}", "A1=".repeat(250), "=B1"),
    ];
    let run = move || formulas.map(|formula| keeps_colours(1, |_| vec![rule(&format!("A1:C4 | {formula} | red"))]));
    std::thread::Builder::new().stack_size(1 << 20).spawn(run).unwrap().join().unwrap();
}
