//! Parses tokens into a tree, by precedence climbing.

use super::{
    Binary, Unary,
    token::{Class, Token, tokens},
};
use crate::{
    decimal::{Decimal, decimal_comma},
    fault::{Fault, Span, suggest},
    limits,
};

pub struct Tree<'a> {
    pub span: Span,
    pub form: Form<'a>,
}

pub enum Form<'a> {
    Number(Decimal),
    Name(&'a str),
    Unary(Unary, Box<Tree<'a>>),
    Binary(Binary, Box<[Tree<'a>; 2]>),
    If(Box<[Tree<'a>; 3]>),
}

pub fn parse(text: &str) -> Result<Tree<'_>, Fault> {
    let tokens: Vec<_> = tokens(text).take(limits::EXPRESSION_TOKENS + 1).collect();
    if let Some(excess) = tokens.get(limits::EXPRESSION_TOKENS) {
        let help = format!("keep it to {} numbers, names and symbols", limits::EXPRESSION_TOKENS);
        return Err(Fault::new(&excess.span, "the expression is too long", help));
    }
    let mut parser = Parser { text, tokens, next: 0, depth: 0 };
    let tree = parser.expression(Grip::Loosest)?;
    if parser.peek().is_some() { Err(parser.unexpected("an operator")) } else { Ok(tree) }
}

/// How tightly an operator holds its operands.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Grip {
    Loosest,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
}

fn infix(token: &Token) -> Option<(Binary, Grip)> {
    Some(match token.text {
        "or" => (Binary::Or, Grip::Or),
        "and" => (Binary::And, Grip::And),
        "<" => (Binary::Less, Grip::Comparison),
        "<=" => (Binary::AtMost, Grip::Comparison),
        ">" => (Binary::Greater, Grip::Comparison),
        ">=" => (Binary::AtLeast, Grip::Comparison),
        "==" => (Binary::Equal, Grip::Comparison),
        "!=" => (Binary::Unequal, Grip::Comparison),
        "+" => (Binary::Add, Grip::Sum),
        "-" => (Binary::Subtract, Grip::Sum),
        "*" => (Binary::Multiply, Grip::Product),
        _ => return None,
    })
}

const KEYWORDS: [&str; 6] = ["and", "or", "not", "if", "then", "else"];
const FUNCTIONS: [&str; 3] = ["abs", "min", "max"];

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
    next: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    /// Parses up to the first operator that grips no tighter than `outer`.
    fn expression(&mut self, outer: Grip) -> Result<Tree<'a>, Fault> {
        if self.depth == limits::EXPRESSION_DEPTH {
            let help = format!("nest at most {} deep", limits::EXPRESSION_DEPTH);
            return Err(Fault::new(&self.here(), "the expression is nested too deeply", help));
        }
        self.depth += 1;
        let mut left = self.operand()?;
        let mut compared = false;
        while let Some((operator, grip)) = self.peek().and_then(infix).filter(|(_, grip)| *grip > outer) {
            if compared && grip == Grip::Comparison {
                let help = "join two with `and`, as in `effort > 0.2 and effort < 0.8`";
                return Err(Fault::new(&self.here(), "comparisons cannot be chained", help));
            }
            compared = grip == Grip::Comparison;
            self.next += 1;
            let right = self.expression(grip)?;
            left = Tree {
                span: left.span.start..right.span.end,
                form: Form::Binary(operator, [left, right].into()),
            };
        }
        self.depth -= 1;
        Ok(left)
    }

    fn operand(&mut self) -> Result<Tree<'a>, Fault> {
        let start = self.here().start;
        let form = if self.eat("-") {
            Form::Unary(Unary::Negate, self.expression(Grip::Product)?.into())
        } else if self.eat("+") {
            self.expression(Grip::Product)?.form
        } else if self.eat("not") {
            Form::Unary(Unary::Not, self.expression(Grip::Not)?.into())
        } else if self.eat("if") {
            Form::If([self.up_to("then")?, self.up_to("else")?, self.expression(Grip::Loosest)?].into())
        } else if self.eat("(") {
            self.up_to(")")?.form
        } else {
            self.atom()?
        };
        Ok(Tree { span: start..self.tokens[self.next - 1].span.end, form })
    }

    fn atom(&mut self) -> Result<Form<'a>, Fault> {
        let token =
            self.peek().filter(|token| token.class != Class::Symbol && !KEYWORDS.contains(&token.text));
        let token = token.cloned().ok_or_else(|| self.unexpected("a value"))?;
        self.next += 1;
        if token.class == Class::Number {
            Decimal::parse(token.text, &token.span).map(Form::Number)
        } else if FUNCTIONS.contains(&token.text) || self.peek().is_some_and(|next| next.text == "(") {
            self.call(&token)
        } else {
            Ok(Form::Name(token.text))
        }
    }

    fn call(&mut self, Token { text: name, span, .. }: &Token) -> Result<Form<'a>, Fault> {
        let operator = match *name {
            "abs" => {
                return self.expect("(").and_then(|()| Ok(Form::Unary(Unary::Abs, self.up_to(")")?.into())));
            }
            "min" => Binary::Min,
            "max" => Binary::Max,
            _ => {
                let help = suggest(name, FUNCTIONS, "the functions are `abs`, `min` and `max`");
                return Err(Fault::new(span, format!("unknown function `{name}`"), help));
            }
        };
        self.expect("(")?;
        let mut tree = self.expression(Grip::Loosest)?;
        let mut commas = Vec::new();
        while commas.is_empty() || !self.eat(")") {
            commas.push(self.comma_between_digits());
            if !self.eat(",") {
                return Err(self.unexpected(if commas.len() == 1 {
                    "`,` and a second number"
                } else {
                    "`,` or `)`"
                }));
            }
            let next = self.expression(Grip::Loosest)?;
            tree =
                Tree { span: span.start..next.span.end, form: Form::Binary(operator, [tree, next].into()) };
        }
        // `min(0,5)` needs its comma, but `min(effort, 0,5)` makes as much sense with a point.
        let ambiguous = commas.len() > 1;
        commas.into_iter().flatten().find(|_| ambiguous).map_or(Ok(tree.form), Err)
    }

    fn up_to(&mut self, closer: &str) -> Result<Tree<'a>, Fault> {
        let tree = self.expression(Grip::Loosest)?;
        self.expect(closer)?;
        Ok(tree)
    }

    fn peek(&self) -> Option<&Token<'a>> {
        self.tokens.get(self.next)
    }

    fn here(&self) -> Span {
        self.peek().map_or(self.text.len()..self.text.len(), |token| token.span.clone())
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.peek().is_some_and(|token| token.text == text);
        self.next += usize::from(found);
        found
    }

    fn expect(&mut self, text: &str) -> Result<(), Fault> {
        if self.eat(text) { Ok(()) } else { Err(self.unexpected(&format!("`{text}`"))) }
    }

    fn comma_between_digits(&self) -> Option<Fault> {
        let [before, comma, after, ..] = &self.tokens[self.next.checked_sub(1)?..] else { return None };
        let span = before.span.start..after.span.end;
        let text = &self.text[span.clone()];
        (comma.text == "," && text.chars().all(|c| c == ',' || c.is_ascii_digit()))
            .then(|| decimal_comma(text, &span))
    }

    fn unexpected(&self, wanted: &str) -> Fault {
        let Some(Token { text: found, span, .. }) = self.peek() else {
            return Fault::new(&self.here(), "the expression ends too soon", format!("add {wanted}"));
        };
        let meant = match *found {
            "=" | "is" => Some("=="),
            "=>" | "≥" => Some(">="),
            "=<" | "≤" => Some("<="),
            "<>" | "≠" => Some("!="),
            "&&" | "&" => Some("and"),
            "||" | "|" => Some("or"),
            "!" => Some("not"),
            "−" | "–" => Some("-"),
            "×" => Some("*"),
            "elif" => Some("else if"),
            word => human42_policy::nearest(word, KEYWORDS).filter(|keyword| *keyword != word),
        };
        let help = match (meant, *found) {
            (Some(meant), _) => format!("write `{meant}`"),
            (None, "/") => "there is no division; multiply by a decimal, as in `effort * 0.5`".to_owned(),
            (None, "%") => "readings run from 0 to 1, so write 50% as `0.5`".to_owned(),
            (None, _) => format!("put {wanted} here"),
        };
        self.comma_between_digits()
            .unwrap_or_else(|| Fault::new(span, format!("expected {wanted}, found `{found}`"), help))
    }
}
