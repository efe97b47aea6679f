use crate::{NAMES, X, Y, Z, computed, find, formulas, table, templates};

fn rounded(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

fn so_far(n: usize) -> f64 {
    Y[..=n].iter().sum()
}

templates! {
    sum_of_cells_apart: computed(|n| X[n] + Z[n]) => "sum E2:E13 =B2+D2";
    difference: computed(|n| X[n] - Y[n]) => "difference E2:E13 =B2-C2";
    product: computed(|n| Y[n] * Z[n]) => "product E2:E13 =C2*D2";
    ratio: computed(|n| X[n] / Y[n]) => "ratio E2:E13 =B2/C2";
    percentage_difference: computed(|n| (Y[n] - X[n]) / X[n]) => "percentage-difference E2:E13 =(C2-B2)/B2";
    equal: computed(|n| X[n]) => "equal E2:E13 =B2";
    three_cells: computed(|n| (X[n] - Y[n]) * Z[n]) => "arithmetic E2:E13 =(B2-C2)*D2";
    four_cells: table("A|B|C|D|Out", |n| format!("{}|{}|{}|{}|{}", X[n], Y[n], Z[n], Y[11 - n], X[n] * Y[n] + Z[n] * Y[11 - n]))
        => "arithmetic E2:E13 =A2*B2+C2*D2";
    constant_factor: computed(|n| X[n] * 1.2) => "arithmetic E2:E13 =B2*1.2";
    constant_term: computed(|n| Y[n] * Z[n] + 20.0) => "arithmetic E2:E13 =C2*D2+20";
    weighted_term: computed(|n| X[n] - 20.0 * Z[n]) => "arithmetic E2:E13 =B2-D2*20";
    fixed_cell: computed(|n| X[n] * 0.175) + "\n\n\n||||||Tax|0.175" => "arithmetic E2:E13 =B2*$H$16";
    share_of_the_total: computed(|n| Y[n] / so_far(11)) => "share E2:E13 =C2/SUM($C$2:$C$13)";
    rounding: computed(|n| rounded(X[n] / Z[n])) => "ratio E2:E13 =ROUND(B2/D2,2)";
    rounding_up: computed(|n| (X[n] / 12.0).ceil()) => "arithmetic E2:E13 =ROUNDUP(B2/12,0)";
    series: computed(|n| 40.0 + 7.0 * n as f64) => "series E3:E13 =E2+7";
    running_total: computed(so_far) => "running-total E2:E13 =SUM(C$2:C2)";
    balance: computed(|n| 5000.0 + X[..=n].iter().sum::<f64>() - so_far(n)) => "running-total E3:E13 =E2+B3-C3";
    growth: computed(|n| if n == 0 { 0.0 } else { X[n] / X[n - 1] - 1.0 }) => "percentage-difference E3:E13 =(B3-B2)/B2";
    running_maximum: computed(|n| Y[..=n].iter().copied().fold(0.0, f64::max)) => "running-extreme E2:E13 =MAX(C$2:C2)";
    moving_average: computed(|n| if n < 2 { 0.0 } else { X[n - 2..=n].iter().sum::<f64>() / 3.0 })
        => "moving-average E4:E13 =AVERAGE(B2:B4)";
    rank: computed(|n| X.iter().filter(|&&other| other >= X[n]).count() as f64) => "rank E2:E13 =RANK(B2,$B$2:$B$13)";
    weights_below_the_table: computed(|n| 0.5 * X[n] + 0.3 * Y[n] + 0.2 * Z[n]) + "\nWeight|0.5|0.3|0.2"
        => "sum-product E2:E13 =SUMPRODUCT(B2:D2,$B$14:$D$14)";
    project: table("Mail|Phone|Contact", |n| if X[n] > 400.0 { format!("{0}||{0}", NAMES[n]) } else { format!("|{0}|{0}", NAMES[n]) })
        => "project C2:C13 =A2&B2";
    across_rows: "|Q1|Q2|Q3|Q4|Q5\nSales|4120|870|9530|2360|6780\nCosts|370|940|120|680|550\nProfit|3750|-70|9410|1680|6230"
        => "difference B4:F4 =B2-B3";
}

#[test]
fn a_relation_is_told_once_the_way_round_its_author_wrote_it() {
    let found =
        find(&table("Item|Quantity|Price|Total", |n| format!("{}|{}|{}|{}", NAMES[n], Y[n], Z[n], Y[n] * Z[n])));
    assert_eq!(formulas(&found), ["product D2:D13 =B2*C2"]);
    assert_eq!(found[0].text, "Total = Quantity * Price");
}

#[test]
fn a_quotient_is_the_result_even_where_it_stands_first() {
    let found = find(&table("Rate|Passed|Entered", |n| format!("{}|{}|{}", Y[n] / X[n], Y[n], X[n])));
    assert_eq!(formulas(&found), ["ratio A2:A13 =B2/C2"]);
}

#[test]
fn a_formula_filled_down_and_across_is_told_once() {
    let sheet = table("All|Cats|Dogs|Cat share|Dog share", |n| {
        format!("{}|{}|{}|{}|{}", X[n], Y[n], Z[n], Y[n] / X[n], Z[n] / X[n])
    });
    let found = find(&sheet);
    assert_eq!(formulas(&found), ["ratio D2:E13 =B2/$A2"]);
    assert_eq!(found[0].text, "Cat share = Cats / All, and likewise Dog share");
}

#[test]
fn three_small_rows_that_happen_to_fit_prove_nothing() {
    assert!(formulas(&find("A|B|C\n1|2|2\n2|1|2\n1|1|1")).is_empty());
}

#[test]
fn a_change_may_be_measured_from_far_off() {
    let years = |n: usize| {
        (0..14).map(|year| X[(n + year * 5) % 12] + Y[(n * 7 + year) % 12] * year as f64).collect::<Vec<_>>()
    };
    let record = |n: usize| {
        let years = years(n);
        years.iter().chain([&((years[13] - years[0]) / years[0])]).map(f64::to_string).collect::<Vec<_>>().join("|")
    };
    let header = (0..14).map(|year| format!("Year {year}|")).collect::<String>() + "Change";
    crate::check(&table(&header, record), "percentage-difference O2:O13 =(N2-A2)/A2");
}
