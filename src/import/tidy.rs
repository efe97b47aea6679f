//! Spellings that only files have, rewritten as ones that [`spelling`](crate::sheet::spelling) reads.

use std::borrow::Cow;

use chrono::Weekday;
use itertools::Itertools;

/// No number or date is longer.
const LONGEST: usize = 60;
/// After a plus, more digits than this are a telephone number.
const MOST_SIGNED_DIGITS: usize = 6;

/// Each month in English, then in German, French, Spanish, Italian, Portuguese and Dutch where it differs.
const MONTHS: [&str; 12] = [
    "jan januar janvier janv enero ene gennaio gen janeiro januari",
    "feb februar février févr febrero febbraio fevereiro fev februari",
    "mar märz mär mrz mars marzo março maart mrt",
    "apr avril avr abril abr aprile",
    "may mai mayo maggio mag maio mei",
    "jun juni juin junio giugno giu junho",
    "jul juli juillet juil julio luglio lug julho",
    "aug août agosto ago augustus",
    "sep sept septembre septiembre settembre set setembro",
    "oct oktober okt octobre octubre ottobre ott outubro out",
    "nov novembre noviembre novembro",
    "dec dezember dez décembre déc diciembre dic dicembre dezembro",
];

/// The text to read a field's number or date from. A field that holds neither keeps its own text.
pub fn tidy(text: &str) -> Cow<'_, str> {
    let is_plain = text.bytes().all(|byte| byte.is_ascii_digit() || b".,/:".contains(&byte));
    if is_plain || text.len() > LONGEST || !text.contains(char::is_numeric) {
        return text.into();
    }
    let text: String = text.chars().map(narrow).collect();
    if let Some(size) = text.strip_suffix('-').filter(|size| !size.contains('-')) {
        return format!("-{size}").into();
    }
    let is_short =
        |size: &&str| size.chars().take_while(|symbol| !".,".contains(*symbol)).count() <= MOST_SIGNED_DIGITS;
    let text = text.strip_prefix('+').filter(is_short).unwrap_or(&text);
    let words = without_zone(text).split(' ');
    if words.clone().count() < 3 && !text.contains(':') {
        return text.to_owned().into();
    }
    let is_filler = |word: &&str| *word == "de" || word.trim_end_matches([',', '.']).parse::<Weekday>().is_ok();
    words.filter(|word| !is_filler(word)).map(date_word).join(" ").into()
}

/// Full-width digits and signs, and the marks of `2024年3月1日`, as ASCII.
fn narrow(symbol: char) -> char {
    match symbol {
        '！'..='～' => char::from_u32(u32::from(symbol) - 0xFEE0).unwrap_or(symbol),
        '年' | '月' | '日' => '/',
        '\u{a0}' | '\u{202f}' => ' ',
        _ => symbol,
    }
}

/// A cell has no time zone. Times in UTC keep their clock reading, and those in other zones stay text.
fn without_zone(text: &str) -> &str {
    let bare = ["Z", " UTC", "+00:00"].iter().find_map(|zone| text.strip_suffix(zone));
    bare.filter(|bare| bare.contains(':')).unwrap_or(text)
}

/// `März` as `mar`, and `3rd` as `3`.
fn date_word(word: &str) -> &str {
    let bare = word.trim_end_matches([',', '.']);
    let day = ["st", "nd", "rd", "th", "er"].iter().find_map(|suffix| bare.strip_suffix(suffix));
    let name = bare.to_lowercase();
    let month =
        || MONTHS.iter().find(|names| names.split(' ').contains(&name.as_str())).and_then(|names| names.get(..3));
    day.filter(|day| day.parse::<u8>().is_ok()).or_else(month).unwrap_or(word)
}
