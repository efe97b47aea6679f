//! Reads formulas and range lists in English A1 notation.

use std::iter::Peekable;

use super::{
    Expr, Function, Operator, Reference,
    lexer::{Lexer, Token},
    significant,
};
use crate::{
    Error, Result,
    limits::{self, Limit},
    sheet::{Area, Cell, Grid, Value},
};

/// Trees are walked by recursion, and a chain such as `A1+A2+…` is as tall as it is long.
const HEIGHT: Limit = Limit { what: "operators in a row in a formula", most: 256 };

/// Reads a formula, with or without its `=`, that is written in a cell of the grid.
pub fn parse(formula: &str, grid: &Grid, at: Cell) -> Result<Expr> {
    let rest = formula.trim_start().strip_prefix('=').unwrap_or(formula);
    limits::FORMULA_LENGTH.check(rest.chars().count())?;
    let mut parser = Parser { tokens: Lexer { rest, grid, at }.peekable(), depth: 0 };
    let (expr, _) = parser.expression(0)?;
    parser.tokens.next().map_or(Ok(expr), |token| Err(unexpected(Some(token))))
}

/// The references that a formula spells out, even where [`parse`] refuses it. Defined names are not among them.
pub fn references_in(formula: &str, grid: &Grid, at: Cell) -> Vec<Reference> {
    let end = formula.char_indices().nth(limits::FORMULA_LENGTH.most + 1).map_or(formula.len(), |(end, _)| end);
    let tokens = Lexer { rest: &formula[..end], grid, at };
    tokens.filter_map(|token| if let Token::Reference(reference) = token { Some(reference) } else { None }).collect()
}

/// Reads `B2:B9,D2:D9` (or with spaces between the areas), counted from the sheet's A1. A sheet's name is ignored.
pub fn parse_areas(list: &str) -> Result<Vec<Area>> {
    let (grid, at) = (&Grid::default(), Cell::default());
    let tokens = Lexer { rest: list, grid, at }.filter(|token| *token != Token::Mark(','));
    let areas =
        tokens.map(|token| if let Token::Reference(found) = token { Some(found.sheet_area(grid, at)) } else { None });
    areas.collect::<Option<Vec<_>>>().filter(|areas| !areas.is_empty()).ok_or_else(|| Error::Invalid {
        part: "range",
        problem: format!("\"{list:.60}\" is not an address such as B2:B9"),
    })
}

fn invalid(problem: String) -> Error {
    Error::Invalid { part: "formula", problem }
}

fn unexpected(token: Option<Token>) -> Error {
    invalid(match token {
        None => "it ends too soon".to_owned(),
        Some(Token::Unknown(word)) => format!("\"{word:.60}\" is not known"),
        Some(Token::Mark(mark)) => format!("\"{mark}\" is out of place"),
        Some(Token::Operator(operator)) => format!("\"{}\" is out of place", operator.symbol()),
        Some(_) => "an operator or a comma is missing".to_owned(),
    })
}

/// An expression and its height.
type Tree = (Expr, usize);

fn above(expr: Expr, height: usize) -> Result<Tree> {
    HEIGHT.check(height + 1).map(|()| (expr, height + 1))
}

struct Parser<'t> {
    tokens: Peekable<Lexer<'t>>,
    /// How many brackets are open.
    depth: usize,
}

impl Parser<'_> {
    fn take(&mut self, mark: char) -> bool {
        self.tokens.next_if_eq(&Token::Mark(mark)).is_some()
    }

    /// Reads on while the operators bind at least this tightly.
    fn expression(&mut self, loosest: u8) -> Result<Tree> {
        let mut left = self.signed()?;
        while let Some(&Token::Operator(operator)) = self.tokens.peek()
            && operator.precedence() >= loosest
        {
            self.tokens.next();
            let right = self.expression(operator.precedence() + 1)?;
            left = above(left.0.binary(operator, right.0), left.1.max(right.1))?;
        }
        Ok(left)
    }

    fn signed(&mut self) -> Result<Tree> {
        let is_sign = |token: &Token| matches!(token, Token::Operator(Operator::Add | Operator::Subtract));
        let signs = std::iter::from_fn(|| self.tokens.next_if(is_sign));
        let minuses = signs.filter(|sign| *sign == Token::Operator(Operator::Subtract)).count();
        let mut tree = self.primary()?;
        for _ in 0..minuses {
            tree = match tree {
                (Expr::Literal(Value::Number(number)), height) => ((-number).into(), height),
                (expr, height) => above(-expr, height)?,
            };
        }
        while self.take('%') {
            tree = match tree {
                (Expr::Literal(Value::Number(number)), height) => (significant(number / 100.0).into(), height),
                (expr, height) => above(expr / 100, height)?,
            };
        }
        Ok(tree)
    }

    fn primary(&mut self) -> Result<Tree> {
        match self.tokens.next() {
            Some(Token::Literal(value)) => Ok((value.into(), 0)),
            Some(Token::Reference(reference)) => Ok((reference.into(), 0)),
            Some(Token::Mark('(')) => self.nested(|parser| parser.expression(0)),
            Some(Token::Call(name)) => self.nested(|parser| parser.call(name)),
            token => Err(unexpected(token)),
        }
    }

    /// Reads what follows an opening bracket, and the closing one.
    fn nested(&mut self, inside: impl FnOnce(&mut Self) -> Result<Tree>) -> Result<Tree> {
        limits::FORMULA_DEPTH.check(self.depth)?;
        self.depth += 1;
        let tree = inside(self)?;
        self.depth -= 1;
        if self.take(')') { Ok(tree) } else { Err(unexpected(self.tokens.next())) }
    }

    fn call(&mut self, name: &str) -> Result<Tree> {
        let function = Function::named(name).ok_or_else(|| invalid(format!("the function {name:.60} is not known")))?;
        let (mut arguments, mut height) = (Vec::new(), 0);
        let mut more = self.tokens.peek() != Some(&Token::Mark(')'));
        while more {
            let is_left_out = matches!(self.tokens.peek(), Some(Token::Mark(',' | ')')));
            let argument = if is_left_out { (Value::Empty.into(), 0) } else { self.expression(0)? };
            arguments.push(argument.0);
            height = height.max(argument.1);
            more = self.take(',');
        }
        if !function.takes(arguments.len()) {
            return Err(invalid(format!("{} does not take {} arguments", function.name(), arguments.len())));
        }
        above(Expr::Call(function, arguments), height)
    }
}
