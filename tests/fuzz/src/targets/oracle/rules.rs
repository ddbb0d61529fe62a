//! Well-typed expressions, as trees of a bounded depth.

use arbitrary::{Result, Unstructured};

use crate::{
    markdown::TOPIC,
    reference::{Exact, Expression},
};

const NAMES: &[&str] =
    &["effort", "valence", TOPIC, "natural", "standing", "allowance", "activation", "hunger"];

type Generator = fn(&mut Unstructured, u32) -> Result<Expression>;

pub fn condition(u: &mut Unstructured, depth: u32) -> Result<Expression> {
    let Some(below) = depth.checked_sub(1) else { return word(u, &["false", "true"]) };
    match u.int_in_range(0..=10_u8)? {
        ..=5 => infix(u, below, number, &["<", "<=", ">", ">=", "==", "!="]),
        6..=8 => infix(u, below, condition, &["and", "or", "==", "!="]),
        9 => Ok(Expression::Prefix("not", condition(u, below)?.into())),
        _ => choice(u, below, below, condition),
    }
}

pub fn tier(u: &mut Unstructured, depth: u32) -> Result<Expression> {
    match depth.checked_sub(1) {
        Some(below) if u.ratio(4, 5_u8)? => choice(u, depth, below, tier),
        _ => word(u, &["cheap", "mid", "large"]),
    }
}

fn number(u: &mut Unstructured, depth: u32) -> Result<Expression> {
    let Some(below) = depth.checked_sub(1) else { return leaf(u) };
    match u.int_in_range(0..=11_u8)? {
        ..=2 => leaf(u),
        3..=6 => infix(u, below, number, &["+", "-", "*"]),
        7 => Ok(Expression::Prefix("-", number(u, below)?.into())),
        8 => Ok(Expression::Call("abs", vec![number(u, below)?])),
        9..=10 => {
            let (name, count) = (*u.choose(&["min", "max"])?, u.int_in_range(2..=3)?);
            Ok(Expression::Call(name, (0..count).map(|_| number(u, below)).collect::<Result<_>>()?))
        }
        _ => choice(u, below, below, number),
    }
}

fn leaf(u: &mut Unstructured) -> Result<Expression> {
    if u.ratio(2, 3_u8)? {
        return Ok(Expression::Name(u.choose(NAMES)?));
    }
    let most = *u.choose(&[10, 40_000])?;
    let (digits, places): (i32, usize) = (u.int_in_range(0..=most)?, u.int_in_range(0..=4)?);
    let value = Exact { over: digits.into(), under: 10_i128.pow(places as u32) };
    Ok(Expression::Literal(format!("{:.places$}", f64::from(digits) / value.under as f64), value))
}

fn word(u: &mut Unstructured, words: &[&str]) -> Result<Expression> {
    let index = u.choose_index(words.len())?;
    Ok(Expression::Literal(words[index].into(), Exact::whole(index as u8)))
}

fn infix(
    u: &mut Unstructured,
    depth: u32,
    side: Generator,
    operators: &[&'static str],
) -> Result<Expression> {
    Ok(Expression::Infix(side(u, depth)?.into(), u.choose(operators)?, side(u, depth)?.into()))
}

fn choice(u: &mut Unstructured, test_depth: u32, depth: u32, branch: Generator) -> Result<Expression> {
    Ok(Expression::If([condition(u, test_depth)?, branch(u, depth)?, branch(u, depth)?].into()))
}
