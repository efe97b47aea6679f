//! Reads a column's fields in the light of one another.

use itertools::Itertools;

use super::{
    DoubtKind, ImportRequest,
    field::{Field, Kind},
};
use crate::sheet::{
    Value,
    spelling::{Choice, DateOrder, DecimalMark, Spelling, read_number},
};

/// A column is one of codes when there is a code for every so many numbers.
const NUMBERS_PER_CODE: usize = 10;

/// A cell's value and number format, or the question that must be answered first.
type Reading = Result<(Value, Option<String>), DoubtKind>;

/// How to read the fields that could be read in two ways, as far as that is known.
#[derive(Clone, Copy, Debug, Default)]
pub struct Convention {
    decimal: Option<DecimalMark>,
    order: Option<DateOrder>,
}

impl Convention {
    /// What all the fields that leave no doubt agree on. A majority is not enough: mixed files exist.
    pub fn of(spellings: impl Iterator<Item = Spelling> + Clone) -> Self {
        Self {
            decimal: spellings.clone().filter_map(|spelling| settled(spelling.decimal)).all_equal_value().ok(),
            order: spellings.filter_map(|spelling| settled(spelling.order)).all_equal_value().ok(),
        }
    }

    /// What the user answered.
    pub fn chosen(request: &ImportRequest) -> Self {
        Self {
            decimal: request.decimal_comma.map(|comma| if comma { DecimalMark::Comma } else { DecimalMark::Point }),
            order: request.day_first.map(|day| if day { DateOrder::DayFirst } else { DateOrder::MonthFirst }),
        }
    }

    /// What the file's separator implies.
    pub fn implied(request: &ImportRequest) -> Self {
        Self { decimal: request.comma_separated.then_some(DecimalMark::Point), order: None }
    }

    /// This, and the other where this says nothing.
    pub fn or(self, other: Self) -> Self {
        Self { decimal: self.decimal.or(other.decimal), order: self.order.or(other.order) }
    }

    fn mark(self, field: &Field) -> Result<DecimalMark, DoubtKind> {
        match field.spelling.decimal {
            Choice::Ambiguous => self.decimal.ok_or(DoubtKind::DecimalComma),
            _ => Ok(field.spelling.decimal_mark()),
        }
    }
}

fn settled<T>(choice: Choice<T>) -> Option<T> {
    if let Choice::Settled(reading) = choice { Some(reading) } else { None }
}

/// One field of each line.
pub struct Column<'a> {
    fields: Vec<Field<'a>>,
}

impl<'a> Column<'a> {
    /// Among codes, what looks like a number is a code too: 90210 below 02134, or 1.10 below 1.9.2.
    pub fn new(texts: impl Iterator<Item = &'a str>) -> Self {
        let mut fields = texts.map(Field::new).collect_vec();
        let of = |kind| fields.iter().filter(move |field| field.kind == kind);
        let (codes, numbers) = (of(Kind::Code).count(), of(Kind::Number).count());
        let one_width = of(Kind::Code).chain(of(Kind::Number)).map(|field| field.text.len()).all_equal();
        if (codes > 0 && one_width) || (codes + of(Kind::Numbering).count()) * NUMBERS_PER_CODE >= numbers.max(1) {
            for field in fields.iter_mut().filter(|field| field.kind == Kind::Number) {
                (field.kind, field.spelling) = (Kind::Code, Spelling::default());
            }
        }
        Self { fields }
    }

    /// What each field shows about the way that the file is spelled.
    pub fn spellings(&self) -> impl Iterator<Item = Spelling> + Clone {
        self.fields.iter().map(|field| field.spelling)
    }

    /// Each field with its reading. The file's convention counts where the column has none.
    pub fn read(&self, file: Convention) -> impl Iterator<Item = (&'a str, Reading)> {
        let convention = Convention::of(self.spellings()).or(file);
        let numbers = self.fields.iter().filter(|field| field.kind == Kind::Number);
        let decimals = numbers.clone().filter_map(|field| Some(field.decimals(convention.mark(field).ok()?)));
        let most_decimals = decimals.clone().max().unwrap_or(0);
        let padded = decimals.clone().all_equal() && numbers.clone().any(|field| field.text.ends_with('0'));

        let read = move |field: &Field| -> Reading {
            let formatted = |(number, format)| (Value::from(number), Some(format));
            let cell = match field.kind {
                Kind::Number => {
                    let mark = convention.mark(field)?;
                    let format = field.number_format(mark, most_decimals, padded);
                    read_number(&field.text, mark).map(|number| (number.into(), format))
                }
                Kind::Date => {
                    let order = field.spelling.date_order().or(convention.order).ok_or(DoubtKind::DayFirst)?;
                    field.date(order).map(formatted)
                }
                Kind::Time => field.time().map(formatted),
                Kind::Other if field.text.eq_ignore_ascii_case("true") => Some((true.into(), None)),
                Kind::Other if field.text.eq_ignore_ascii_case("false") => Some((false.into(), None)),
                Kind::Code | Kind::Numbering | Kind::Other => None,
            };
            Ok(cell.unwrap_or_else(|| (field.typed.into(), None)))
        };
        self.fields.iter().map(move |field| (field.typed, read(field)))
    }
}
