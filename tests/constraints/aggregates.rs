use crate::{NAMES, X, Y, Z, computed, find, formulas, table, templates};

fn with_foot(label: &str, aggregate: impl Fn(&[f64]) -> f64) -> String {
    let body = table("Name|X|Y|Z|W", |n| format!("{}|{}|{}|{}|{}", NAMES[n], X[n], Y[n], Z[n], X[n] * 3.0 % 701.0));
    let columns = [X, Y, Z, X.map(|x| x * 3.0 % 701.0)].map(|column| aggregate(&column).to_string());
    format!("{body}\n{label}|{}", columns.join("|"))
}

fn scores(result: impl Fn(Vec<f64>) -> f64) -> String {
    table("Name|A|B|C|D|E|Out", |n| {
        let marks = (0..5).map(|test| {
            Some(X[(n * 5 + test * 7) % 12] + Y[(n + test * test) % 12])
                .filter(|_| (n * n + test * (n + 1)) % 7 > 1 || test == n % 5)
        });
        let cells: Vec<_> = marks.clone().map(|mark| mark.map(|mark| mark.to_string()).unwrap_or_default()).collect();
        format!("{}|{}|{}", NAMES[n], cells.join("|"), result(marks.flatten().collect()))
    })
}

fn mean(numbers: &[f64]) -> f64 {
    numbers.iter().sum::<f64>() / numbers.len() as f64
}

const STATEMENT: &str = "|2021|2022|2023|2024
Shops|412|87|953|236
Online|678|121|845|509
Sales|1090|208|1798|745
Rent|37|94|12|68
Interest|55|143|29|81
Fees|46|73|190|24
Other income|138|310|231|173
Grants|364|797|158|631
Gifts|17|21|33|48
Support|381|818|191|679
Total income|1609|1336|2220|1597";

templates! {
    sum_by_row: computed(|n| X[n] + Y[n] + Z[n]) => "sum E2:E13 =SUM(B2:D2)";
    product_by_row: computed(|n| X[n] * Y[n] * Z[n]) => "product E2:E13 =PRODUCT(B2:D2)";
    average_by_row_with_gaps: scores(|marks| mean(&marks)) => "average G2:G13 =AVERAGE(B2:F2)";
    max_by_row: scores(|marks| marks.into_iter().fold(0.0, f64::max)) => "max G2:G13 =MAX(B2:F2)";
    min_by_row: scores(|marks| marks.into_iter().fold(1e9, f64::min)) => "min G2:G13 =MIN(B2:F2)";
    count_by_row: scores(|marks| marks.len() as f64) => "count G2:G13 =COUNT(B2:F2)";
    sum_by_column: with_foot("Total", |column| column.iter().sum()) => "sum B14:E14 =SUM(B2:B13)";
    average_by_column: with_foot("Average", mean) => "average B14:E14 =AVERAGE(B2:B13)";
    max_by_column: with_foot("Max", |column| column.iter().copied().fold(0.0, f64::max)) => "max B14:E14 =MAX(B2:B13)";
    min_by_column: with_foot("Min", |column| column.iter().copied().fold(1e9, f64::min)) => "min B14:E14 =MIN(B2:B13)";
    median_by_row: scores(|mut marks| { marks.sort_by(f64::total_cmp); (marks[marks.len() / 2] + marks[(marks.len() - 1) / 2]) / 2.0 }) => "median G2:G13 =MEDIAN(B2:F2)";
    deviation_by_column: with_foot("Overall", |column| (column.iter().map(|x| (x - mean(column)).powi(2)).sum::<f64>() / 11.0).sqrt()) => "deviation B14:E14 =STDEV(B2:B13)";
    subtotal: STATEMENT => "sum B8:E8 =SUM(B5:B7)";
    total_of_subtotals: STATEMENT => "sum B12:E12 =B4+B8+B11";
    one_total_cell: table("Name|Amount", |n| format!("{}|{}", NAMES[n], X[n] + Z[n])) + "\nTotal|5858.2" => "sum B14 =SUM(B2:B13)";
    sum_product_of_two_columns: table("Name|Quantity|Price", |n| format!("{}|{}|{}", NAMES[n], Y[n], Z[n]))
        + &format!("\nTotal||{}", (0..12).map(|n| Y[n] * Z[n]).sum::<f64>()) => "sum-product C14 =SUMPRODUCT($B$2:$B$13,$C$2:$C$13)";
}

#[test]
fn a_total_row_and_a_total_column_share_their_corner() {
    let found =
        find("|A|B|C|Total\nN|412|87|953|1452\nS|236|678|121|1035\nE|845|509|364|1718\nTotal|1493|1274|1438|4205");
    assert_eq!(formulas(&found), ["sum E2:E5 =SUM(B2:D2)", "sum B5:E5 =SUM(B2:B4)"]);
}

#[test]
fn a_total_of_rounded_parts_is_approximate_and_has_no_typos() {
    let found = find(&table("Name|A|B|C|Total", |n| {
        let parts = [X[n] + 0.4, X[11 - n] + Z[n], Y[n] * Z[n]];
        format!("{}|{:.0}|{:.0}|{:.0}|{:.0}", NAMES[n], parts[0], parts[1], parts[2], parts.iter().sum::<f64>())
    }));
    let total = &found[0];
    assert_eq!((&*total.text, &total.formula, total.exceptions.len()), ("Total ≈ SUM(A:C)", &None, 0));
}
