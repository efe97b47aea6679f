//! Long ranges go through caches and indexes, which must change the cost and nothing else.

use smart_format::{
    formula::Evaluator,
    sheet::{Cell, Grid, Value},
};

use crate::formula;

/// Written for row 1, with `#` for the last row. A holds names, B a few groups and C numbers.
const FILLED: [&str; 18] = [
    "C1/SUM($C$1:$C$#)",
    "SUM(C$1:C1)",
    "COUNTIF(A1:A$#,A1)",
    "C1>AVERAGE(C:C)+STDEV(C:C)+MEDIAN($C$1:$C$#)",
    "RANK(C1,$C$1:$C$#)+LARGE(C:C,3)",
    "COUNTIF($A$1:$A$#,A1)",
    "COUNTIF(A$1:A1,A1)",
    "COUNTIF(C:C,\">\"&C1)",
    "SUMIF(B$1:B1,B1,C$1:C1)",
    "COUNTIFS(B:B,B1,A:A,A1)",
    "C1=MAXIFS(C:C,B:B,B1)",
    "VLOOKUP(A1,A:C,3,FALSE)",
    "INDEX(C:C,MATCH(TRIM(A1),INDEX(TRIM($A$1:$A$#),0),0))",
    "SUMPRODUCT(--(TRIM($A$1:$A$#)=TRIM($A1)))",
    "SUMPRODUCT(($B$1:$B$#=B1)*($C$1:$C$#>5)*$C$1:$C$#)",
    "SUMPRODUCT(--($A$1:$A$#=A1),$C$1:$C$#)",
    "SUMPRODUCT(--(TRIM(A$1:A1)=TRIM(A1)))",
    "SUMPRODUCT(--(TRIM(B$1:B1)&LEN(A$1:A1)=B1&LEN(A1)),C$1:C1)",
];

fn table(rows: usize) -> Grid {
    let mut random = fastrand::Rng::with_seed(7);
    let row = |_| {
        let name = format!("{}{}{}", ["n", "N"][random.usize(..2)], random.usize(..rows), [" ", ""][random.usize(..2)]);
        vec![Value::text(name), random.i32(0..4).into(), random.i32(0..rows as i32).into()]
    };
    Grid::from_rows((0..rows).map(row).collect()).unwrap()
}

fn work(text: &str, rows: usize) -> u64 {
    let (grid, expr) = (table(rows), formula(&text.replace('#', &rows.to_string())));
    let evaluator = Evaluator::new(&grid);
    (0..rows).for_each(|row| _ = evaluator.value(&expr, Cell::new(row, 0)));
    evaluator.work()
}

#[test]
fn ten_times_the_rows_take_ten_times_the_work() {
    let slow: Vec<_> = FILLED.iter().filter(|text| work(text, 3000) > 12 * work(text, 300)).collect();
    assert!(slow.is_empty(), "{slow:#?}");
}

#[test]
fn remembered_results_equal_fresh_ones() {
    let grid = table(120);
    for text in FILLED {
        let (expr, mut kept, mut supposed) = (formula(&text.replace('#', "120")), Evaluator::new(&grid), Vec::new());
        for row in (0..120).chain((0..120).rev()) {
            if row % 17 == 0 {
                supposed.push((Cell::new(row * 7 % 120, row % 3), grid.value(Cell::new(row, row % 3)).clone()));
                supposed.last().into_iter().for_each(|(cell, value)| kept.suppose(*cell, value.clone()));
            }
            let mut fresh = Evaluator::new(&grid);
            supposed.iter().for_each(|(cell, value)| fresh.suppose(*cell, value.clone()));
            assert_eq!(kept.value(&expr, Cell::new(row, 0)), fresh.value(&expr, Cell::new(row, 0)), "{text} in {row}");
        }
    }
}

#[test]
fn indexes_find_what_a_scan_finds() {
    let kinds = [
        Value::Empty,
        Value::text(""),
        0.into(),
        false.into(),
        5.into(),
        "5".into(),
        "a".into(),
        "A".into(),
        (0.1 + 0.2).into(),
        0.3.into(),
    ];
    let grid =
        Grid::from_rows((0..40).map(|row| vec![kinds[row * 7 % 10].clone(), (row as i32).into()]).collect()).unwrap();
    let evaluator = Evaluator::new(&grid);
    for call in [
        "COUNTIF(A@,A1)",
        "COUNTIF(A@,\"<\"&A1)",
        "SUMIF(A@,A1,B@)",
        "SUMPRODUCT((A@=A1)*B@)",
        "SUMPRODUCT(--(A1=A@),--(B@>9))",
    ] {
        let over = |rows: &str| call.replace('@', rows).replace("B$1:A", "B$1:B").replace("B$21:A", "B$21:B");
        let (whole, halves) =
            (formula(&over("$1:A$40")), formula(&format!("{}+{}", over("$1:A$20"), over("$21:A$40"))));
        for at in (0..10).map(|row| Cell::new(row, 0)) {
            assert_eq!(evaluator.value(&whole, at), evaluator.value(&halves, at), "{call} in {at}");
        }
    }
}
