//! The expression tree.

use std::ops;

use smallvec::{SmallVec, smallvec};

use super::{Function, Operator, Reference};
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

    /// A test that people see as `name(arguments)`, and Excel as `self`.
    pub fn named(self, name: &'static str, arguments: impl Into<Vec<Self>>) -> Self {
        Self::Named { name, arguments: arguments.into(), meaning: Box::new(self) }
    }

    /// `self = right`
    pub fn equals(self, right: impl Into<Self>) -> Self {
        self.binary(Operator::Equal, right.into())
    }

    /// `AND(tests)`, or the test itself where there is only one.
    pub fn all(tests: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(Function::And, tests.into_iter().collect())
    }

    /// `OR(tests)`, or the test itself where there is only one.
    pub fn any(tests: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(Function::Or, tests.into_iter().collect())
    }

    fn joined(function: Function, tests: Vec<Self>) -> Self {
        match <[Self; 1]>::try_from(tests) {
            Ok([only]) => only,
            Err(tests) if tests.is_empty() => Self::literal(function == Function::And),
            Err(tests) => Self::Call(function, tests),
        }
    }

    /// The parts directly below this one, as Excel sees them.
    pub fn children(&self) -> impl DoubleEndedIterator<Item = &Self> {
        let (first, rest) = match self {
            Self::Literal(_) | Self::Reference(_) => (None, &[][..]),
            Self::Negate(inner) | Self::Named { meaning: inner, .. } => (Some(&**inner), &[][..]),
            Self::Binary(_, left, right) => (Some(&**left), std::slice::from_ref(&**right)),
            Self::Call(_, arguments) => (None, arguments.as_slice()),
        };
        first.into_iter().chain(rest)
    }

    /// This part and every part below it, in reading order.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut pending: SmallVec<[_; 16]> = smallvec![self];
        std::iter::from_fn(move || {
            pending.pop().inspect(|part| part.children().rev().for_each(|child| pending.push(child)))
        })
    }

    /// Every reference, in reading order.
    pub fn references(&self) -> impl Iterator<Item = &Reference> {
        self.walk().filter_map(|part| if let Self::Reference(reference) = part { Some(reference) } else { None })
    }

    /// Whether it surely gives one value, and never a range or an array.
    pub fn is_single(&self) -> bool {
        match self {
            Self::Reference(reference) => reference.last.is_none(),
            Self::Call(function, arguments) if !function.passes_blocks() => {
                arguments.iter().enumerate().all(|(index, part)| function.takes_block(index, true) || part.is_single())
            }
            _ => self.children().all(Self::is_single),
        }
    }

    /// A copy in which each part directly below this one is changed.
    pub fn map_children(&self, mut change: impl FnMut(&Self) -> Self) -> Self {
        match self {
            Self::Literal(_) | Self::Reference(_) => self.clone(),
            Self::Negate(inner) => -change(inner),
            Self::Binary(operator, left, right) => change(left).binary(*operator, change(right)),
            Self::Call(function, arguments) => Self::Call(*function, arguments.iter().map(change).collect()),
            Self::Named { name, arguments, meaning } => {
                change(meaning).named(name, arguments.iter().map(change).collect::<Vec<_>>())
            }
        }
    }

    /// A copy in which each reference is replaced.
    pub fn map_references(&self, replace: &mut impl FnMut(&Reference) -> Self) -> Self {
        match self {
            Self::Reference(reference) => replace(reference),
            _ => self.map_children(|child| child.map_references(replace)),
        }
    }
}

impl From<Reference> for Expr {
    fn from(reference: Reference) -> Self {
        Self::Reference(reference)
    }
}

macro_rules! literals {
    ($($source:ty),*) => {$(
        impl From<$source> for Expr {
            fn from(value: $source) -> Self {
                Self::literal(value)
            }
        }
    )*};
}
literals!(Value, f64, i32, bool);

impl From<&str> for Expr {
    fn from(text: &str) -> Self {
        Self::text(text)
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $operator:ident),*) => {$(
        impl<Right: Into<Expr>> ops::$name<Right> for Expr {
            type Output = Self;

            fn $method(self, right: Right) -> Self {
                self.binary(Operator::$operator, right.into())
            }
        }
    )*};
}
operators!(Add add Add, Sub sub Subtract, Mul mul Multiply, Div div Divide, BitAnd bitand Join);

impl ops::Neg for Expr {
    type Output = Self;

    fn neg(self) -> Self {
        Self::Negate(Box::new(self))
    }
}

/// `NOT(x)`
impl ops::Not for Expr {
    type Output = Self;

    fn not(self) -> Self {
        Self::call(Function::Not, [self])
    }
}
