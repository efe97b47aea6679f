//! One expression tree that evaluates as Excel does, prints as a formula and parses from one. Knows no learner.

mod cache;
mod coerce;
mod criterion;
mod evaluator;
mod expr;
mod function;
mod functions;
mod index;
mod lexer;
mod operand;
mod operator;
mod parse;
mod print;
mod reading;
mod reference;
mod scalar;
mod sum_product;
mod tally;
mod text_format;
mod wildcard;

pub use coerce::text_to_number;
pub use evaluator::Evaluator;
pub use expr::Expr;
pub use function::Function;
pub use operator::Operator;
pub use parse::{parse, parse_areas, references_in};
pub use reading::number_in;
pub use reference::{Anchor, Coordinate, Corner, Reference};
pub use scalar::{compare, compare_numbers, round, round_down, round_up, significant, texts_equal};
pub use text_format::format_number;
pub use wildcard::escape_wildcards;
