//! Short ways to write sheets in tests.

#![allow(dead_code, reason = "each test binary uses its own share of the helpers")]

use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};

/// A grid's JSON from lines of `|`-separated cells. Numbers, TRUE and FALSE are typed, `2024-03-01` is a date, and a
/// leading `'` keeps the rest as text, spaces included.
pub fn grid(text: &str) -> Json {
    let lines = text.trim_matches(|c| c == '\n' || c == ' ').lines();
    let (values, formats): (Vec<Vec<_>>, Vec<Vec<_>>) = lines.map(|line| line.split('|').map(cell).unzip()).unzip();
    json!({ "values": values, "numberFormats": formats })
}

fn cell(text: &str) -> (Json, &'static str) {
    if let Some(literal) = text.trim_start().strip_prefix('\'') {
        return (json!(literal), "General");
    }
    let text = text.trim();
    let parts: Result<Vec<i32>, _> = text.split('-').map(str::parse).collect();
    match (text, text.parse::<f64>(), parts.as_deref()) {
        ("", ..) => (Json::Null, "General"),
        ("TRUE" | "FALSE", ..) => (json!(text == "TRUE"), "General"),
        (_, Ok(number), _) if number.is_finite() => (json!(number), "General"),
        (_, _, Ok(&[year, month, day])) => {
            (json!(smart_format::sheet::Calendar::From1900.serial(year, month, day)), "yyyy-mm-dd")
        }
        _ => (json!(text), "General"),
    }
}

/// A request, or any other input of the engine, from its JSON.
#[allow(clippy::expect_used, reason = "a malformed fixture should fail its test")]
pub fn request<T: DeserializeOwned>(json: Json) -> T {
    serde_json::from_value(json).expect("a well-formed request")
}
