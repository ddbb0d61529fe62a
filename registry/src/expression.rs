//! The language of `trigger` and `tier`.
//!
//! Its arithmetic is exact. Every number is an integer with a count of decimal places that is known before it
//! runs, so nothing is ever rounded, and an expression that could overflow is refused.

mod check;
mod syntax;
mod token;

use std::ops::RangeInclusive;

use strum::{EnumString, VariantNames};

use crate::{fault::Report, features::Features};

/// An expression that has been checked, as a program for a stack of integers.
///
/// It leaves 1 or 0 for a trigger, and a tier's place in the contract's list for a tier policy.
pub struct Rule {
    pub steps: Vec<Step>,
    /// The features that it reads, in the order first mentioned.
    pub features: Vec<String>,
    /// No value on the stack is ever further than this from 0.
    pub peak: i64,
}

impl Rule {
    /// Compiles an expression that must give a `result`. The spans of its faults are within `text`.
    pub fn compile(text: &str, result: Type, features: &Features) -> Result<Self, Report> {
        check::rule(&syntax::parse(text)?, result, features)
    }
}

#[derive(Clone, Copy, PartialEq, strum::Display)]
pub enum Type {
    #[strum(to_string = "a number")]
    Number,
    /// Held as all ones or all zeros, which is what SIMD comparisons give.
    #[strum(to_string = "a condition")]
    Truth,
    #[strum(to_string = "a tier")]
    Tier,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Constant(i64),
    /// The reading of one of [`Rule::features`].
    Reading(usize),
    Natural,
    State(StateField),
    Unary(Unary),
    Binary(Binary),
    /// Takes a value for true, a value for false, and a condition.
    Select,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unary {
    Negate,
    Abs,
    Not,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Min,
    Max,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
}

/// A field of the contract's `state` record, in its order.
#[derive(Clone, Copy, PartialEq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum StateField {
    Standing,
    Allowance,
    Activation,
    Hunger,
}

impl StateField {
    /// The thousandths that an expression can see. Compiled code clamps to this, so that its bounds hold.
    pub fn range(self) -> RangeInclusive<i32> {
        match self {
            Self::Standing => -100_000_000..=100_000_000,
            Self::Activation => -1_000_000..=1_000_000,
            Self::Allowance | Self::Hunger => 0..=1000,
        }
    }
}
