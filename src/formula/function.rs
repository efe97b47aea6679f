//! The Excel functions that the engine knows: each one's name, arguments and meaning.

use super::{
    Expr,
    coerce::Outcome,
    functions::{Arguments, aggregate, conditional, date, logic, lookup, math, statistics, text},
    operand::Operand,
    round, round_down, round_up,
    scalar::power,
};
use crate::sheet::{CellError, Value, trim};

/// Which arguments a function takes whole. Given a block for any other, it is worked out for each element.
#[derive(Clone, Copy)]
enum Blocks {
    None,
    All,
    At(&'static [usize]),
    /// Blocks and criteria in turn, after this many blocks.
    Pairs(usize),
    /// All but the first, unless that is an array.
    Branches,
}

macro_rules! functions {
    ($a:ident; $($variant:ident $name:literal $arity:pat, $blocks:expr => $meaning:expr;)*) => {
        /// An Excel function.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Function {
            $(#[doc = $name] $variant,)*
        }

        impl Function {
            /// Every function.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its English name.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// Whether Excel accepts this many arguments.
            pub fn takes(self, count: usize) -> bool {
                let is_paired = !matches!(self.blocks(), Blocks::Pairs(before) if count % 2 != before);
                is_paired && match self { $(Self::$variant => matches!(count, $arity),)* }
            }

            fn blocks(self) -> Blocks {
                use Blocks::*;
                match self { $(Self::$variant => $blocks,)* }
            }

            pub(super) fn evaluate<'e>(self, $a: &Arguments<'_, 'e>) -> Outcome<Operand<'e>> {
                Ok(match self { $(Self::$variant => $meaning.into(),)* })
            }
        }
    };
}

functions! { a;
    If "IF" 2..=3, Branches => logic::branch(a)?;
    IfError "IFERROR" 2, Branches => logic::recover(a, |_| true);
    IfNa "IFNA" 2, Branches => logic::recover(a, |error| error == CellError::NA);
    Choose "CHOOSE" 2..=255, Branches => logic::choose(a)?;
    And "AND" 1..=255, All => logic::truths(a)?.1 == 0;
    Or "OR" 1..=255, All => logic::truths(a)?.0 > 0;
    Xor "XOR" 1..=254, All => logic::truths(a)?.0 % 2 == 1;
    Not "NOT" 1, None => !a.truth(0)?;
    Na "NA" 0, None => Value::Error(CellError::NA);

    IsNumber "ISNUMBER" 1, None => matches!(a.value(0), Value::Number(_));
    IsText "ISTEXT" 1, None => matches!(a.value(0), Value::Text(_));
    IsNonText "ISNONTEXT" 1, None => !matches!(a.value(0), Value::Text(_));
    IsBlank "ISBLANK" 1, None => matches!(a.value(0), Value::Empty);
    IsError "ISERROR" 1, None => matches!(a.value(0), Value::Error(_));
    IsErr "ISERR" 1, None => matches!(a.value(0), Value::Error(error) if *error != CellError::NA);
    IsNa "ISNA" 1, None => matches!(a.value(0), Value::Error(CellError::NA));
    IsLogical "ISLOGICAL" 1, None => matches!(a.value(0), Value::Bool(_));
    IsEven "ISEVEN" 1, None => a.strict_number(0)?.trunc() % 2.0 == 0.0;
    IsOdd "ISODD" 1, None => a.strict_number(0)?.trunc() % 2.0 != 0.0;
    N "N" 1, All => if a.value(0).as_text().is_some() { 0.0 } else { a.number(0)? };
    T "T" 1, All => Value::text(a.checked(0)?.as_text().unwrap_or_default());

    Sum "SUM" 1..=255, All => aggregate::of_numbers(a).checked()?.sum;
    Min "MIN" 1..=255, All => aggregate::extremes(aggregate::of_numbers(a))?.0;
    Max "MAX" 1..=255, All => aggregate::extremes(aggregate::of_numbers(a))?.1;
    Average "AVERAGE" 1..=255, All => aggregate::mean(aggregate::of_numbers(a))?;
    Count "COUNT" 1..=255, All => aggregate::of_numbers(a).numbers as f64;
    CountA "COUNTA" 1..=255, All => aggregate::of_numbers(a).filled as f64;
    CountBlank "COUNTBLANK" 1, All => aggregate::count_blank(a)?;
    Product "PRODUCT" 1..=255, All => aggregate::numbers(a)?.into_iter().reduce(|x, y| x * y).unwrap_or(0.0);
    SumProduct "SUMPRODUCT" 1..=255, All => aggregate::sum_product(a)?;
    Median "MEDIAN" 1..=255, All => statistics::median(a)?;
    StDev "STDEV" 1..=255, All => statistics::variance(a, 1)?.sqrt();
    StDevP "STDEVP" 1..=255, All => statistics::variance(a, 0)?.sqrt();
    Var "VAR" 1..=255, All => statistics::variance(a, 1)?;
    Large "LARGE" 2, At(&[0]) => statistics::nth(a, true)?;
    Small "SMALL" 2, At(&[0]) => statistics::nth(a, false)?;
    Percentile "PERCENTILE" 2, At(&[0]) => statistics::percentile(a, a.number(1)?)?;
    Quartile "QUARTILE" 2, At(&[0]) => statistics::percentile(a, a.number(1)?.trunc() / 4.0)?;
    Rank "RANK" 2..=3, At(&[1]) => statistics::rank(a)?;

    CountIf "COUNTIF" 2, Pairs(0) => conditional::count(a)?;
    CountIfs "COUNTIFS" 2..=254, Pairs(0) => conditional::count(a)?;
    SumIf "SUMIF" 2..=3, At(&[0, 2]) => conditional::one(a)?.checked()?.sum;
    SumIfs "SUMIFS" 3..=255, Pairs(1) => conditional::several(a)?.checked()?.sum;
    AverageIf "AVERAGEIF" 2..=3, At(&[0, 2]) => aggregate::mean(conditional::one(a)?)?;
    AverageIfs "AVERAGEIFS" 3..=255, Pairs(1) => aggregate::mean(conditional::several(a)?)?;
    MinIfs "MINIFS" 3..=253, Pairs(1) => aggregate::extremes(conditional::several(a)?)?.0;
    MaxIfs "MAXIFS" 3..=253, Pairs(1) => aggregate::extremes(conditional::several(a)?)?.1;

    VLookup "VLOOKUP" 3..=4, At(&[1]) => lookup::in_table(a, true)?;
    HLookup "HLOOKUP" 3..=4, At(&[1]) => lookup::in_table(a, false)?;
    Lookup "LOOKUP" 2..=3, At(&[1, 2]) => lookup::in_vector(a)?;
    Match "MATCH" 2..=3, At(&[1]) => lookup::position(a)?;
    Index "INDEX" 2..=3, At(&[0]) => lookup::index(a)?;
    Row "ROW" 0..=1, All => lookup::places(a, true)?;
    Column "COLUMN" 0..=1, All => lookup::places(a, false)?;
    Rows "ROWS" 1, All => a.block(0)?.area.height() as f64;
    Columns "COLUMNS" 1, All => a.block(0)?.area.width() as f64;

    Abs "ABS" 1, None => a.number(0)?.abs();
    Sign "SIGN" 1, None => math::sign(a.number(0)?);
    Int "INT" 1, None => math::int(a.number(0)?);
    Mod "MOD" 2, None => math::modulo(a.number(0)?, a.number(1)?)?;
    Round "ROUND" 2, None => round(a.number(0)?, a.whole(1)?);
    RoundUp "ROUNDUP" 2, None => round_up(a.number(0)?, a.whole(1)?);
    RoundDown "ROUNDDOWN" 2, None => round_down(a.number(0)?, a.whole(1)?);
    Trunc "TRUNC" 1..=2, None => round_down(a.number(0)?, a.whole(1)?);
    Ceiling "CEILING" 2, None => math::ceiling(a.number(0)?, a.number(1)?)?;
    Floor "FLOOR" 2, None => math::floor(a.number(0)?, a.number(1)?)?;
    MRound "MROUND" 2, None => math::nearest_multiple(a.strict_number(0)?, a.strict_number(1)?)?;
    Sqrt "SQRT" 1, None => a.number(0)?.sqrt();
    Power "POWER" 2, None => power(a.number(0)?, a.number(1)?)?;
    Ln "LN" 1, None => a.number(0)?.ln();
    Log10 "LOG10" 1, None => a.number(0)?.log10();
    Exp "EXP" 1, None => a.number(0)?.exp();
    Pi "PI" 0, None => std::f64::consts::PI;

    Left "LEFT" 1..=2, None => text::left(a)?;
    Right "RIGHT" 1..=2, None => text::right(a)?;
    Mid "MID" 3, None => text::mid(a)?;
    Len "LEN" 1, None => a.text(0)?.encode_utf16().count() as f64;
    Trim "TRIM" 1, None => Value::text(trim(&a.text(0)?));
    Upper "UPPER" 1, None => text::recase(&a.text(0)?, |_| true);
    Lower "LOWER" 1, None => text::recase(&a.text(0)?, |_| false);
    Proper "PROPER" 1, None => text::recase(&a.text(0)?, |after_letter| !after_letter);
    Search "SEARCH" 2..=3, None => text::search(a)?;
    Find "FIND" 2..=3, None => text::find(a)?;
    Exact "EXACT" 2, None => a.text(0)? == a.text(1)?;
    Substitute "SUBSTITUTE" 3..=4, None => text::substitute(a)?;
    Concatenate "CONCATENATE" 1..=255, None => text::concatenate(a)?;
    Rept "REPT" 2, None => text::repeat(a)?;
    Char "CHAR" 1, None => text::character(a.whole(0)?)?;
    UniChar "UNICHAR" 1, None => text::unicode_character(a.whole(0)?)?;
    Value "VALUE" 1, None => a.strict_number(0)?;
    NumberValue "NUMBERVALUE" 1..=3, None => text::number_value(a)?;
    Text "TEXT" 2, None => text::format(a)?;

    Today "TODAY" 0, None => a.evaluator.today.ok_or(CellError::NA)?.floor();
    Date "DATE" 3, None => date::from_parts(a)?;
    DateValue "DATEVALUE" 1, None => date::from_text(a)?;
    Time "TIME" 3, None => date::time(a)?;
    Year "YEAR" 1, None => a.date(0)?.year;
    Month "MONTH" 1, None => f64::from(a.date(0)?.month);
    Day "DAY" 1, None => f64::from(a.date(0)?.day);
    Hour "HOUR" 1, None => date::second_of_day(a)? / 3600;
    Minute "MINUTE" 1, None => date::second_of_day(a)? / 60 % 60;
    Second "SECOND" 1, None => date::second_of_day(a)? % 60;
    Weekday "WEEKDAY" 1..=2, None => date::weekday(a)?;
    WeekNum "WEEKNUM" 1..=2, None => date::week_number(a)?;
    EDate "EDATE" 2, None => date::months_later(a, a.date(0)?.day)?;
    EoMonth "EOMONTH" 2, None => date::months_later(a, 31)?;
    Days "DAYS" 2, None => a.day(0)? - a.day(1)?;
    DateDif "DATEDIF" 3, None => date::difference(a)?;
    NetworkDays "NETWORKDAYS" 2..=3, At(&[2]) => date::working_days(a)?;
    Workday "WORKDAY" 2..=3, At(&[2]) => date::working_day(a)?;
}

/// Newer names for the same functions.
const ALIASES: [(&str, Function); 6] = [
    ("STDEV.S", Function::StDev),
    ("STDEV.P", Function::StDevP),
    ("VAR.S", Function::Var),
    ("PERCENTILE.INC", Function::Percentile),
    ("QUARTILE.INC", Function::Quartile),
    ("RANK.EQ", Function::Rank),
];

impl Function {
    /// The function with this English name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.strip_prefix("_xlfn.").unwrap_or(name);
        let mut names = Self::ALL.iter().map(|function| (function.name(), *function)).chain(ALIASES);
        names.find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, function)| function)
    }

    /// A call of this function: `Function::Sum.of([range])`.
    pub fn of<T: Into<Expr>>(self, arguments: impl IntoIterator<Item = T>) -> Expr {
        Expr::Call(self, arguments.into_iter().map(Into::into).collect())
    }

    pub(super) fn takes_block(self, index: usize, first_is_single: bool) -> bool {
        match self.blocks() {
            Blocks::None => false,
            Blocks::All => true,
            Blocks::At(indexes) => indexes.contains(&index),
            Blocks::Pairs(before) => index < before || index % 2 == before,
            Blocks::Branches => index > 0 && first_is_single,
        }
    }

    /// Whether a block among its arguments may come out again as a block.
    pub(super) fn passes_blocks(self) -> bool {
        matches!(self.blocks(), Blocks::Branches) || matches!(self, Self::Index | Self::Row | Self::Column)
    }

    /// Whether it reads every cell of its blocks at each call, so that its result is worth remembering.
    pub(super) fn reads_all(self) -> bool {
        use Function::*;
        matches!(self, And | Or | Xor | Product | SumProduct | Median | StDev | StDevP | Var)
    }
}
