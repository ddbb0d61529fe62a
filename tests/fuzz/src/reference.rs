//! The rules as a person would work them out, in fractions.
//!
//! It shares nothing with the compiler: an expression is made as a tree, and reaches the compiler as text.

/// The natural score for `(weight, reading, typical)` in hundredths and thousandths.
pub fn natural(terms: impl IntoIterator<Item = (i16, i16, i16)>) -> i8 {
    let term = |(weight, reading, typical): (i16, i16, i16)| i64::from(weight) * i64::from(reading - typical);
    let sum: i64 = terms.into_iter().map(term).sum();
    ((sum.abs() + 50_000) / 100_000 * sum.signum()).clamp(-10, 10) as i8
}

/// A fraction. A condition is 0 or 1, and a tier 0, 1 or 2.
#[derive(Clone, Copy, Debug)]
pub struct Exact {
    pub over: i128,
    pub under: i128,
}

impl Exact {
    pub fn whole(number: impl Into<i128>) -> Self {
        Self { over: number.into(), under: 1 }
    }

    pub fn thousandths(number: impl Into<i128>) -> Self {
        Self { over: number.into(), under: 1000 }
    }
}

#[derive(Clone, Debug)]
pub enum Expression {
    Literal(String, Exact),
    Name(&'static str),
    Prefix(&'static str, Box<Self>),
    Infix(Box<Self>, &'static str, Box<Self>),
    Call(&'static str, Vec<Self>),
    If(Box<[Self; 3]>),
}

impl Expression {
    pub fn evaluate(&self, read: &dyn Fn(&str) -> Exact) -> Exact {
        match self {
            Self::Literal(_, value) => *value,
            Self::Name(name) => read(name),
            Self::Prefix(operator, operand) => {
                combine(Exact::whole(*operator == "not"), "-", operand.evaluate(read))
            }
            Self::Infix(left, operator, right) => {
                combine(left.evaluate(read), operator, right.evaluate(read))
            }
            Self::Call(name, arguments) => {
                let values = arguments.iter().map(|argument| argument.evaluate(read));
                let value = values.reduce(|left, right| combine(left, name, right)).unwrap();
                if *name == "abs" { Exact { over: value.over.abs(), ..value } } else { value }
            }
            Self::If(parts) => parts[if parts[0].evaluate(read).over == 1 { 1 } else { 2 }].evaluate(read),
        }
    }

    /// As text, with brackets only where the documented precedence needs them.
    pub fn text(&self, within: u8) -> String {
        let (level, text) = match self {
            Self::Literal(text, _) => (8, text.clone()),
            Self::Name(name) => (8, name.to_string()),
            Self::Call(name, arguments) => (
                8,
                format!("{name}({})", arguments.iter().map(|it| it.text(0)).collect::<Vec<_>>().join(", ")),
            ),
            Self::Prefix("not", operand) => (3, format!("not {}", operand.text(3))),
            Self::Prefix(sign, operand) => (7, format!("{sign}{}", operand.text(7))),
            Self::Infix(left, operator, right) => {
                let (level, left_level) = match *operator {
                    "or" => (1, 1),
                    "and" => (2, 2),
                    "+" | "-" => (5, 5),
                    "*" => (6, 6),
                    _ => (4, 5),
                };
                (level, format!("{} {operator} {}", left.text(left_level), right.text(level + 1)))
            }
            Self::If(parts) => {
                (0, format!("if {} then {} else {}", parts[0].text(0), parts[1].text(0), parts[2].text(0)))
            }
        };
        if level < within { format!("({text})") } else { text }
    }
}

fn combine(left: Exact, operator: &str, right: Exact) -> Exact {
    // Every denominator is a power of ten, so the larger is a common one.
    let under = left.under.max(right.under);
    let (a, b) = (left.over * (under / left.under), right.over * (under / right.under));
    match operator {
        "*" | "and" => Exact { over: left.over * right.over, under: left.under * right.under },
        "+" => Exact { over: a + b, under },
        "-" => Exact { over: a - b, under },
        "min" => Exact { over: a.min(b), under },
        "max" | "or" => Exact { over: a.max(b), under },
        "<" => Exact::whole(a < b),
        "<=" => Exact::whole(a <= b),
        ">" => Exact::whole(a > b),
        ">=" => Exact::whole(a >= b),
        "==" => Exact::whole(a == b),
        "!=" => Exact::whole(a != b),
        _ => unreachable!("{operator}"),
    }
}
