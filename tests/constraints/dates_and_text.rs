use smart_format::sheet::Calendar;

use crate::{NAMES, X, Y, table, templates};

const DAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

fn serial(n: usize) -> f64 {
    45000.0 + X[n]
}

fn date(serial: f64) -> String {
    Calendar::From1900.date(serial).map(|date| format!("{}-{}-{}", date.year, date.month, date.day)).unwrap_or_default()
}

fn dated(result: impl Fn(usize) -> String) -> String {
    table("Start|End|Out", |n| format!("{}|{}|{}", date(serial(n)), date(serial(n) + Y[n]), result(n)))
}

fn is_working(serial: &f64) -> bool {
    Calendar::From1900.weekday(*serial) < Some(6)
}

fn days_from(n: usize) -> impl Iterator<Item = f64> {
    (0..).map(move |day| serial(n) + f64::from(day))
}

fn months_on(n: usize, months: i32, day: i32) -> String {
    let start = Calendar::From1900.date(serial(n));
    date(
        start
            .and_then(|start| Calendar::From1900.serial(start.year, start.month as i32 + months, day))
            .unwrap_or_default(),
    )
}

fn named(result: impl Fn(&str, &str) -> String) -> String {
    table("First|Last|Out", |n| {
        format!(
            "{0}|{1}|{2}",
            NAMES[n],
            NAMES[(n * 5 + 3) % 12].repeat(2),
            result(NAMES[n], &NAMES[(n * 5 + 3) % 12].repeat(2))
        )
    })
}

fn from_text(text: impl Fn(usize) -> String, result: impl Fn(usize) -> String) -> String {
    table("Text|Out", |n| format!("'{}|'{}", text(n), result(n)))
}

templates! {
    days_between: dated(|n| Y[n].to_string()) => "difference C2:C13 =B2-A2";
    working_days_between: dated(|n| days_from(n).take(Y[n] as usize + 1).filter(is_working).count().to_string())
        => "date-difference C2:C13 =NETWORKDAYS(A2,B2)";
    month: dated(|n| date(serial(n)).split('-').nth(1).unwrap_or_default().to_owned()) => "date-part C2:C13 =MONTH(A2)";
    name_of_the_day: dated(|n| DAYS[(serial(n) as usize + 5) % 7].to_owned()) => r#"date-part C2:C13 =TEXT(A2,"dddd")"#;
    month_end: dated(|n| months_on(n, 2, 0)) => "date-offset C2:C13 =EOMONTH(A2,1)";
    working_days_later: dated(|n| date(days_from(n).skip(1).filter(is_working).nth(2).unwrap_or_default())) => "date-offset C2:C13 =WORKDAY(A2,3)";
    join: named(|first, last| format!("{last}, {first}")) => r#"join C2:C13 =B2&", "&A2"#;
    join_an_initial: named(|first, last| format!("{}.{last}@example.org", &first[..1]).to_lowercase())
        => r#"join C2:C13 =LOWER(LEFT(A2,1)&"."&B2&"@example.org")"#;
    split_at_a_separator: from_text(|n| format!("{}/{}", NAMES[n], X[n]), |n| NAMES[n].into()) => r#"split B2:B13 =TRIM(LEFT(A2,FIND("/",A2)-1))"#;
    split_by_count: from_text(|n| format!("{}{}", NAMES[n], X[n]), |n| NAMES[n][..2].into()) => "split B2:B13 =LEFT(A2,2)";
    length: table("Text|Out", |n| format!("{}|{}", NAMES[n].repeat(n * n % 7 + 1), NAMES[n].len() * (n * n % 7 + 1))) => "length B2:B13 =LEN(A2)";
    date_from_its_parts: table("Year|Month|Day|Out", |n| format!("{0}|{1}", date(serial(n)).replace('-', "|"), date(serial(n)))) => "date D2:D13 =DATE(A2,B2,C2)";
    trim: from_text(|n| format!("  {} Ltd ", NAMES[n]), |n| format!("{} Ltd", NAMES[n])) => "trim B2:B13 =TRIM(A2)";
    recase: from_text(|n| NAMES[n].into(), |n| NAMES[n].to_uppercase()) => "recase B2:B13 =UPPER(A2)";
    replace: from_text(|n| format!("{}_x_y", NAMES[n]), |n| format!("{} x y", NAMES[n])) => r#"replace B2:B13 =SUBSTITUTE(A2,"_"," ")"#;
}

#[test]
fn a_long_fraction_is_not_joined_into_text() {
    let sheet =
        table("Ratio|Label", |n| format!("{}|Ratio {}", X[n] / Y[n], smart_format::sheet::Value::from(X[n] / Y[n])));
    assert!(crate::formulas(&crate::find(&sheet)).is_empty());
}
