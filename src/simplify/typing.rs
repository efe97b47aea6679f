//! What a formula can give, whatever the cells hold.

use crate::{
    formula::{Expr, Function, Operator},
    sheet::Value,
};

/// The type of a formula's value where that is not an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gives {
    Logical,
    Number,
    /// Also an array.
    Anything,
}

pub fn gives(expr: &Expr) -> Gives {
    if expr.is_single() { element(expr) } else { Gives::Anything }
}

fn element(expr: &Expr) -> Gives {
    use Function::*;
    match expr {
        Expr::Literal(crate::sheet::Value::Bool(_)) => Gives::Logical,
        Expr::Literal(crate::sheet::Value::Number(_)) | Expr::Negate(_) => Gives::Number,
        Expr::Binary(operator, ..) if operator.is_comparison() => Gives::Logical,
        Expr::Binary(operator, ..) if *operator != Operator::Join => Gives::Number,
        Expr::Call(function, arguments) => match (function, &arguments[..]) {
            (If, [_, only]) => common(element(only), Gives::Logical),
            (If, [_, one, other]) | (IfError | IfNa, [one, other]) => common(element(one), element(other)),
            (And | Or | Xor | Not | Exact | IsEven | IsOdd | IsErr | IsNa, _) => Gives::Logical,
            (IsNumber | IsText | IsNonText | IsBlank | IsError | IsLogical, _) => Gives::Logical,
            (Search | Find | Len | Value | N | Abs | Int | Mod | Round | RoundUp | RoundDown | Floor | Ceiling, _) => {
                Gives::Number
            }
            (Sum | Min | Max | Average | Median | Large | Small | Rank | Match | Row | Column | SumProduct, _) => {
                Gives::Number
            }
            (Count | CountA | CountBlank | CountIf | CountIfs | SumIf | SumIfs, _) => Gives::Number,
            (Today | Date | Year | Month | Day | Weekday | WeekNum | Hour | Minute, _) => Gives::Number,
            _ => Gives::Anything,
        },
        _ => Gives::Anything,
    }
}

fn common(one: Gives, other: Gives) -> Gives {
    if one == other { one } else { Gives::Anything }
}

/// Whether it means the same in AND, in IF and on its own. A bare reference does not: AND passes over its text.
pub fn is_test(expr: &Expr) -> bool {
    gives(expr) != Gives::Anything
}

/// Excel turns a tiny result of a formula's last `+` or `-` into zero, but not within brackets or a call.
pub fn may_cancel(expr: &Expr) -> bool {
    let is_exact = |side: &Expr| gives(side) == Gives::Logical;
    matches!(expr, Expr::Binary(Operator::Add | Operator::Subtract, left, right) if !is_exact(left) && !is_exact(right))
}

/// Whether every language's Excel compares with this constant as we do. Only plain ASCII equality is sure for text.
pub fn is_plain(operator: Operator, constant: &Value) -> bool {
    let is_equality = matches!(operator, Operator::Equal | Operator::NotEqual);
    constant.as_text().is_none_or(|text| is_equality && text.bytes().all(|byte| matches!(byte, b' '..=b'~')))
}
