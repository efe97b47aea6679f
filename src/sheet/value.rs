//! What one cell holds.

use std::{fmt, sync::Arc};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A cell's value. A date is a number whose [`NumberFormat`](super::NumberFormat) says so.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(type = "null | boolean | number | string"))]
pub enum Value {
    /// Nothing at all. A formula that gives `""` is text instead.
    #[default]
    Empty,
    /// TRUE or FALSE.
    Bool(bool),
    /// A finite number.
    Number(f64),
    /// Text as it was typed.
    Text(Arc<str>),
    /// `#N/A` and its kin.
    Error(CellError),
}

/// An error value, by its English spelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CellError(u8);

const ERROR_SPELLINGS: [&str; 15] = [
    "#NULL!",
    "#DIV/0!",
    "#VALUE!",
    "#REF!",
    "#NAME?",
    "#NUM!",
    "#N/A",
    "#GETTING_DATA",
    "#SPILL!",
    "#CONNECT!",
    "#BLOCKED!",
    "#UNKNOWN!",
    "#FIELD!",
    "#CALC!",
    "#BUSY!",
];

impl CellError {
    /// `#DIV/0!`
    pub const DIV0: Self = Self(1);
    /// `#VALUE!`
    pub const VALUE: Self = Self(2);
    /// `#REF!`
    pub const REF: Self = Self(3);
    /// `#NUM!`
    pub const NUM: Self = Self(5);
    /// `#N/A`
    pub const NA: Self = Self(6);

    /// The error that is spelled exactly so.
    pub fn parse(text: &str) -> Option<Self> {
        (0..).zip(ERROR_SPELLINGS).find(|(_, spelling)| *spelling == text).map(|(index, _)| Self(index))
    }

    /// How a cell shows it.
    pub fn spelling(self) -> &'static str {
        ERROR_SPELLINGS[usize::from(self.0)]
    }
}

impl Value {
    /// Text that stays text, even where it is empty or spells an error.
    pub fn text(text: impl Into<Arc<str>>) -> Self {
        Self::Text(text.into())
    }

    /// The number, where the cell holds a real one.
    pub fn as_number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// The text, where the cell holds text.
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// Whether the cell looks empty: nothing, or only spaces.
    pub fn is_blank(&self) -> bool {
        match self {
            Self::Empty => true,
            Self::Text(text) => text.bytes().all(|byte| byte == b' '),
            _ => false,
        }
    }
}

/// The text that Excel's text functions see: General format, at 15 significant digits.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Bool(truth) => f.write_str(if *truth { "TRUE" } else { "FALSE" }),
            Self::Number(number) => write_general(*number, f),
            Self::Text(text) => f.write_str(text),
            Self::Error(error) => f.write_str(error.spelling()),
        }
    }
}

fn write_general(number: f64, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        return write!(f, "{}", number as i64);
    }
    let scientific = format!("{number:.14e}");
    let (digits, exponent) = scientific.split_once('e').ok_or(fmt::Error)?;
    let exponent: i32 = exponent.parse().map_err(|_| fmt::Error)?;
    if (-9..20).contains(&exponent) {
        write!(f, "{}", scientific.parse::<f64>().map_err(|_| fmt::Error)?)
    } else {
        write!(f, "{}E{exponent:+03}", digits.trim_end_matches('0').trim_end_matches('.'))
    }
}

/// Reads a string as a host hands it over: `""` is an empty cell and `"#N/A"` an error.
impl From<&str> for Value {
    fn from(text: &str) -> Self {
        match text.as_bytes().first() {
            None => Self::Empty,
            Some(b'#') => CellError::parse(text).map_or_else(|| Self::text(text), Self::Error),
            Some(_) => Self::text(text),
        }
    }
}

/// What no cell can hold (NaN, infinity) becomes `#NUM!`.
impl From<f64> for Value {
    fn from(number: f64) -> Self {
        if number.is_finite() { Self::Number(number + 0.0) } else { Self::Error(CellError::NUM) }
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self::Number(number.into())
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Bool(truth)
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Empty => serializer.serialize_unit(),
            Self::Bool(truth) => serializer.serialize_bool(*truth),
            Self::Number(number) => serializer.serialize_f64(*number),
            Self::Text(text) => serializer.serialize_str(text),
            Self::Error(error) => serializer.serialize_str(error.spelling()),
        }
    }
}

// By hand, because `#[serde(untagged)]` is forty times slower.
impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

impl de::Visitor<'_> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a cell's value: null, a boolean, a number or a string")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Empty)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Value, E> {
        Ok(truth.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok((number as f64).into())
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok((number as f64).into())
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }
}
