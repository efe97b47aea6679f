//! The expression tree.

use super::{Function, Reference};
use crate::sheet::Value;

/// A formula. References are offsets, so one tree stands for every cell that the formula is filled over.
#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    /// A constant.
    Literal(Value),
    /// A cell or an area.
    Reference(Reference),
    /// `-x`
    Negate(Box<Expr>),
    /// `x + y` and its kin.
    Binary(Operator, Box<Expr>, Box<Expr>),
    /// `SUM(x, y)` and its kin.
    Call(Function, Vec<Expr>),
    /// A test with a name of its own, such as `TextStartsWith("GW")`. Excel sees only its meaning.
    Named {
        /// `TextStartsWith`
        name: &'static str,
        /// What people see between the brackets.
        arguments: Vec<Expr>,
        /// `LEFT($B2,2)="GW"`
        meaning: Box<Expr>,
    },
}

/// What may stand between two expressions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    /// `+`
    Add,
    /// `-`
    Subtract,
    /// `*`
    Multiply,
    /// `/`
    Divide,
    /// `^`
    Power,
    /// `&`
    Join,
    /// `=`
    Equal,
    /// `<>`
    NotEqual,
    /// `<`
    Less,
    /// `<=`
    LessOrEqual,
    /// `>`
    Greater,
    /// `>=`
    GreaterOrEqual,
}

impl Expr {
    /// A constant: a number, a boolean or a [`Value`].
    pub fn literal(value: impl Into<Value>) -> Self {
        Self::Literal(value.into())
    }

    /// A text constant.
    pub fn text(text: &str) -> Self {
        Self::Literal(Value::text(text))
    }

    /// `self operator right`
    pub fn binary(self, operator: Operator, right: Self) -> Self {
        Self::Binary(operator, Box::new(self), Box::new(right))
    }

    /// A call of one of Excel's functions.
    pub fn call(function: Function, arguments: impl Into<Vec<Self>>) -> Self {
        Self::Call(function, arguments.into())
    }
}

impl From<Reference> for Expr {
    fn from(reference: Reference) -> Self {
        Self::Reference(reference)
    }
}
