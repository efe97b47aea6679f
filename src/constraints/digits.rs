//! How precisely numbers are written, and how much their digits tell.

/// Past this many decimals a number counts as not rounded at all.
pub const UNROUNDED: u8 = 10;
/// What one decimal digit tells.
pub const DIGIT_BITS: f64 = std::f64::consts::LOG2_10;
const POWERS: [f64; 11] = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10];

/// The decimals that a number needs, float noise aside.
pub fn decimals(number: f64) -> u8 {
    let is_whole = |scaled: f64| (scaled - scaled.round_ties_even()).abs() <= scaled.abs() * 2e-14;
    POWERS.iter().position(|power| is_whole(number * power)).map_or(UNROUNDED, |places| places as u8)
}

/// The worth of the last place of a number with these decimals.
pub fn unit(decimals: u8) -> f64 {
    1.0 / POWERS[usize::from(decimals.min(UNROUNDED))]
}

/// Digits from the first that is not zero to the last: 2 for 1,200 and for 0.035.
pub fn significant(number: f64) -> u32 {
    let mut whole = (number.abs() / unit(decimals(number))).round_ties_even().min(1e18) as u64;
    while whole > 0 && whole.is_multiple_of(10) {
        whole /= 10;
    }
    whole.checked_ilog10().map_or(0, |digits| digits + 1)
}

/// How surprising it is to hit this number by chance.
pub fn bits(number: f64) -> f64 {
    (f64::from(significant(number)) * DIGIT_BITS).min(24.0)
}

/// The error that float arithmetic alone can leave in a number.
pub fn noise(number: f64) -> f64 {
    number.abs() * 1e-11 + 1e-10
}

/// Equal but for float noise, or for the digits that an export dropped from a long fraction.
pub fn same(computed: f64, stored: f64) -> bool {
    let error = (computed - stored).abs();
    error <= noise(stored)
        || (error <= stored.abs() * 1e-7 && decimals(stored) > 3 && error <= unit(decimals(stored)) * 0.51)
}

/// The number with the fewest digits in an interval.
pub fn roundest(low: f64, high: f64) -> Option<f64> {
    let middle = (low + high) / 2.0;
    let top = middle.abs().log10().floor() as i32;
    let rounded = |digits: i32| {
        let (shift, power) = (digits - 1 - top, 10f64.powi((digits - 1 - top).abs()));
        if shift < 0 { (middle / power).round() * power } else { (middle * power).round() / power }
    };
    let zero = (low <= 0.0 && high >= 0.0).then_some(0.0);
    zero.or_else(|| (1..=15).map(rounded).find(|number| (low..=high).contains(number)))
}
