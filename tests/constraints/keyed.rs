use serde_json::json;
use smart_format::constraints::find_constraints;

use crate::common::{grid, request};
use crate::{X, Y, check, check_grid, computed, formulas, table, templates};

const FRUIT: [&str; 4] = ["Apple", "Pear", "Plum", "Fig"];
const PRICES: [f64; 4] = [1.35, 2.8, 0.95, 4.15];
const SOLD: [usize; 12] = [2, 0, 3, 1, 0, 2, 1, 3, 3, 0, 2, 0];
const SHOPS: [&str; 12] = ["N", "S", "S", "N", "N", "S", "S", "N", "S", "S", "N", "N"];
const CATALOGUE: &str = "Fruit|Price\nApple|1.35\nPear|2.8\nPlum|0.95\nFig|4.15";

fn orders(result: impl Fn(usize) -> f64) -> String {
    table("Fruit|Quantity|Out", |n| format!("{}|{}|{}", FRUIT[SOLD[n]], Y[n], result(n)))
}

fn sales() -> String {
    table("Fruit|Shop|Amount", |n| format!("{}|{}|{}", FRUIT[SOLD[n]], SHOPS[n], X[n]))
}

fn summary(aggregate: impl Fn(Vec<f64>) -> f64) -> String {
    let line = |fruit: usize| {
        format!("\n{}|{}", FRUIT[fruit], aggregate((0..12).filter(|&n| SOLD[n] == fruit).map(|n| X[n]).collect()))
    };
    "Fruit|Out".to_owned() + &(0..4).map(line).collect::<String>()
}

fn below_sales(summary: String) -> String {
    format!("{}\n\n\n{summary}", sales())
}

fn by_fruit_and_shop() -> String {
    let sum = |fruit, shop| (0..12).filter(|&n| SOLD[n] == fruit && SHOPS[n] == shop).map(|n| X[n]).sum::<f64>();
    let lines =
        (0..4).flat_map(|fruit| ["N", "S"].map(|shop| format!("\n{}|{shop}|{}", FRUIT[fruit], sum(fruit, shop))));
    "Fruit|Shop|Out".to_owned() + &lines.collect::<String>()
}

templates! {
    exact_lookup: orders(|n| PRICES[SOLD[n]]) + "\n\n\n" + CATALOGUE => "lookup C2:C13 =INDEX($B$17:$B$20,MATCH(A2,$A$17:$A$20,0))";
    foreign_product: orders(|n| Y[n] * PRICES[SOLD[n]]) + "\n\n\n" + CATALOGUE
        => "foreign-product C2:C13 =B2*INDEX($B$17:$B$20,MATCH(A2,$A$17:$A$20,0))";
    approximate_lookup: orders(|n| PRICES[(Y[n] as usize / 40).min(3)]) + "\n\n\nFrom|Rate\n0|1.35\n40|2.8\n80|0.95\n120|4.15"
        => "approximate-lookup C2:C13 =LOOKUP(B2,$A$17:$A$20,$B$17:$B$20)";
    lookup_by_row_and_column: table("Fruit|Shop|Out", |n| format!("{}|{}|{}", FRUIT[SOLD[n]], SHOPS[n], X[SOLD[n] * 2 + usize::from(SHOPS[n] == "S")]))
        + "\n\n\nPrices|N|S\nApple|412|87\nPear|953|236\nPlum|678|121\nFig|845|509"
        => "lookup C2:C13 =INDEX($A$17:$C$20,MATCH(A2,$A$17:$A$20,0),MATCH(B2,$A$16:$C$16,0))";
    sum_if: below_sales(summary(|group| group.iter().sum())) => "sum-if B17:B20 =SUMIF($A$2:$A$13,A17,$C$2:$C$13)";
    average_if: below_sales(summary(|group| group.iter().sum::<f64>() / group.len() as f64))
        => "average-if B17:B20 =AVERAGEIF($A$2:$A$13,A17,$C$2:$C$13)";
    max_if: below_sales(summary(|group| group.into_iter().fold(0.0, f64::max))) => "max-if B17:B20 =MAXIFS($C$2:$C$13,$A$2:$A$13,A17)";
    min_if: below_sales(summary(|group| group.into_iter().fold(1e9, f64::min))) => "min-if B17:B20 =MINIFS($C$2:$C$13,$A$2:$A$13,A17)";
    sum_by_month: table("Day|Amount", |n| format!("2024-{}-{}|{}", SOLD[n] + 1, n + 9, X[n])) + "\n\n\n"
        + &(0..4).fold(summary(|group| group.iter().sum()), |sheet, month| sheet.replace(FRUIT[month], &format!("2024-{}-1", month + 1)))
        => r#"sum-if B17:B20 =SUMIFS($B$2:$B$13,$A$2:$A$13,">="&A17,$A$2:$A$13,"<"&EDATE(A17,1))"#;
    sum_if_with_two_keys: below_sales(by_fruit_and_shop()) => "sum-if C17:C24 =SUMIFS($C$2:$C$13,$B$2:$B$13,B17,$A$2:$A$13,A17)";
}

#[test]
fn count_if() {
    let counts = [9, 3, 14, 6, 11, 2, 17, 5];
    let names =
        (0..17).flat_map(|round| (0..8).filter(move |&n| counts[n] > round).map(|n| format!("\n{}", crate::NAMES[n])));
    let totals = (0..8).map(|n| format!("\n{}|{}", crate::NAMES[n], counts[n]));
    let sheet = format!("Name|Visits{}\n\n\nVisitor{}", totals.collect::<String>(), names.collect::<String>());
    check(&sheet.replace("Visitor\n", "Visitor|Seen\n"), "count-if B2:B9 =COUNTIF($A$13:$A$79,A2)");
}

#[test]
fn running_count() {
    let fruit = |n: usize| (X[n % 12] as usize + n * n / 5) % 4;
    let lines =
        (0..30).map(|n| format!("\n{}|{}", FRUIT[fruit(n)], (0..=n).filter(|&other| fruit(other) == fruit(n)).count()));
    check(&format!("Fruit|Nth{}", lines.collect::<String>()), "running-count B2:B31 =COUNTIF(A$2:A2,A2)");
}

#[test]
fn lookup_on_another_sheet() {
    let mut sheet = grid(&orders(|n| PRICES[SOLD[n]]));
    sheet["otherSheets"] = json!([{ "name": "Price list", "grid": grid(CATALOGUE) }]);
    check_grid(sheet, "lookup C2:C13 =INDEX('Price list'!$B$2:$B$5,MATCH(A2,'Price list'!$A$2:$A$5,0))");
}

#[test]
fn group_total_of_another_sheet() {
    let mut sheet = grid(&summary(|group| group.iter().sum()));
    sheet["otherSheets"] = json!([{ "name": "Sales", "grid": grid(&sales()) }]);
    check_grid(sheet, "sum-if B2:B5 =SUMIF(Sales!$A$2:$A$13,A2,Sales!$C$2:$C$13)");
}

#[test]
fn columns_that_all_repeat_each_other_do_not_use_up_the_search() {
    let row = |label: &str, usual: &str| {
        let cells = (0..60).map(|n| if n % 7 == 4 { "Skipped" } else { usual });
        format!("{label}|{}", cells.collect::<Vec<_>>().join("|"))
    };
    let header: Vec<_> = (0..60).map(|n| format!("Check {n}")).collect();
    let checklist = format!("|{}\n{}\n{}", header.join("|"), row("Monday", "Ran"), row("Friday", "Passed"));
    let sheet = grid(&format!("{checklist}\n\n\n{}", computed(|n| X[n] * Y[n])));
    let answer = find_constraints(&request(json!({ "grid": sheet }))).unwrap();
    assert_eq!(formulas(&answer.constraints), ["product E7:E18 =B7*C7"]);
    assert!(!answer.cut_short);
}
