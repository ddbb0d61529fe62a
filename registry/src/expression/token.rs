//! Splits an expression into numbers, words and symbols.

use winnow::{
    LocatingSlice, Parser, Result,
    ascii::multispace0,
    combinator::{alt, opt, preceded},
    token::{any, one_of, take_till, take_while},
};

use crate::fault::Span;

#[derive(Clone)]
pub struct Token<'a> {
    pub class: Class,
    pub text: &'a str,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    Number,
    Word,
    Symbol,
}

/// Never fails: a stray character is a symbol, which the parser is better placed to explain.
pub fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut input = LocatingSlice::new(text);
    std::iter::from_fn(move || token(&mut input).ok())
}

fn token<'a>(input: &mut LocatingSlice<&'a str>) -> Result<Token<'a>> {
    // A number takes letters too, so that `1e3` is refused as one thing.
    let tail = || take_while(0.., |character: char| character.is_alphanumeric() || "_.".contains(character));
    let class = alt((
        (one_of(('0'..='9', '.')), tail()).value(Class::Number),
        // A subscript is kept with its word for the same reason.
        (one_of(char::is_alphabetic), tail(), opt(('[', take_till(0.., ']'), ']'))).value(Class::Word),
        alt(("<=", ">=", "==", "!=", "&&", "||", "=>", "=<", "<>")).value(Class::Symbol),
        any.value(Class::Symbol),
    ));
    preceded(multispace0, class.with_taken().with_span())
        .map(|((class, text), span)| Token { class, text, span })
        .parse_next(input)
}
