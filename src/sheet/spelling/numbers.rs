//! `1,234.50`, `1.234,50 €`, `(12)` and `20%`.

use smallvec::SmallVec;

/// The signs that may stand before or after an amount.
pub const CURRENCY_SIGNS: [char; 5] = ['$', '€', '£', '¥', '₹'];
const GROUPING_SPACES: [char; 4] = [' ', '\u{a0}', '\u{202f}', '\''];
/// Longer runs of digits are codes, which a number would round.
const MOST_WHOLE_DIGITS: usize = 15;

/// What separates whole numbers from their decimals. The other of the two marks groups thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

impl DecimalMark {
    /// The decimal mark and the grouping mark.
    pub fn marks(self) -> (char, char) {
        if self == Self::Point { ('.', ',') } else { (',', '.') }
    }
}

/// The number that a text spells. Codes such as `00123` spell none.
pub fn read_number(text: &str, mark: DecimalMark) -> Option<f64> {
    let text = text.trim();
    if text.as_bytes().first()?.is_ascii_alphabetic() {
        return None;
    }
    let (bracketed, text) =
        text.strip_prefix('(').and_then(|t| t.strip_suffix(')')).map_or((false, text), |t| (true, t));
    let (percent, text) = text.strip_suffix('%').map_or((false, text), |text| (true, text));
    let bare = |text| str::trim(str::trim_matches(text, CURRENCY_SIGNS));
    let text = bare(text);
    let (minus, text) = text.strip_prefix(['-', '−']).map_or((false, text), |text| (true, bare(text)));
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "+0"));
    // Without a sign or decimals, "12E3" is more often a code than a number.
    if !exponent.starts_with(['+', '-']) && !digits.contains(mark.marks().0) {
        return None;
    }
    let exponent = exponent.parse::<i16>().ok().map(i32::from)? - 2 * i32::from(percent);
    let plain = plain_digits(digits, mark)?;
    let size: f64 = if exponent == 0 { plain.parse() } else { format!("{plain}e{exponent}").parse() }.ok()?;
    size.is_finite().then_some(if minus || bracketed { -size } else { size })
}

/// The digits with a decimal point and no grouping.
fn plain_digits(text: &str, mark: DecimalMark) -> Option<String> {
    let (decimal, grouping) = mark.marks();
    let (whole, fraction) = text.split_once(decimal).unwrap_or((text, ""));
    let groups: SmallVec<[&str; 4]> =
        whole.split(|symbol| symbol == grouping || GROUPING_SPACES.contains(&symbol)).collect();
    let all_digits = groups.iter().chain([&fraction]).all(|part| part.bytes().all(|byte| byte.is_ascii_digit()));
    let well_grouped = match groups.as_slice() {
        // Indian grouping has pairs in the middle: 12,34,567.
        [first, middle @ .., last] => {
            (1..=3).contains(&first.len()) && last.len() == 3 && middle.iter().all(|g| (2..=3).contains(&g.len()))
        }
        _ => true,
    };
    if !(all_digits && well_grouped) {
        return None;
    }
    let whole = groups.concat();
    let is_code = (whole.len() > 1 && whole.starts_with('0')) || whole.len() > MOST_WHOLE_DIGITS;
    let complete = !fraction.is_empty() || (!whole.is_empty() && !text.ends_with(decimal));
    (complete && !is_code).then(|| whole + "." + fraction)
}
