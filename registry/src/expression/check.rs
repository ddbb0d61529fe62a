//! Gives each part of an expression a type, a count of decimal places and a bound, and flattens it into steps.

use human42_wit::MAX_SCORE;
use strum::VariantNames;

use super::{
    Binary, Rule, StateField, Step, Type, Unary,
    syntax::{Form, Tree},
};
use crate::{
    fault::{Fault, Report, Span},
    features::Features,
};

/// Readings and state are held in thousandths.
const PLACES: u32 = 3;

/// The names that are neither features nor state, but for `natural`.
const CONSTANTS: [(&str, Type, i64); 5] = [
    ("true", Type::Truth, -1),
    ("false", Type::Truth, 0),
    ("cheap", Type::Tier, 0),
    ("mid", Type::Tier, 1),
    ("large", Type::Tier, 2),
];

pub fn rule(tree: &Tree, result: Type, known: &Features) -> Result<Rule, Report> {
    let mut checker = Checker { known, features: Vec::new(), peak: 0, report: Report::default() };
    let Some(Part { mut steps, .. }) = checker.expect(tree, result) else { return Err(checker.report) };
    if result == Type::Truth {
        // All ones is -1, and a trigger answers 1.
        steps.push(Step::Unary(Unary::Negate));
    }
    Ok(Rule { steps, features: checker.features, peak: checker.peak })
}

/// Steps that leave one value.
struct Part {
    steps: Vec<Step>,
    of: Type,
    places: u32,
    /// The furthest from 0 that it can be, in units of its last place. Wide enough to hold any one product.
    bound: i128,
}

impl Part {
    fn new(step: Step, of: Type, places: u32, bound: impl Into<i128>) -> Self {
        Self { steps: vec![step], of, places, bound: bound.into().abs() }
    }
}

/// Its methods give `None` once a fault has been reported, and look at every operand first.
struct Checker<'a> {
    known: &'a Features,
    features: Vec<String>,
    peak: i64,
    report: Report,
}

impl Checker<'_> {
    fn expect(&mut self, tree: &Tree, wanted: Type) -> Option<Part> {
        let part = self.part(tree)?;
        self.of_type(part, wanted, &tree.span)
    }

    fn of_type(&mut self, part: Part, wanted: Type, span: &Span) -> Option<Part> {
        if part.of == wanted {
            return Some(part);
        }
        let help = match wanted {
            Type::Truth => "compare two numbers, as in `effort > 0.5`",
            Type::Number => "to turn a condition into a number, write `(if effort > 0.5 then 1 else 0)`",
            Type::Tier => "give `cheap`, `mid` or `large`, as in `if effort > 0.5 then large else cheap`",
        };
        self.report.take(Err(Fault::new(span, format!("expected {wanted}, found {}", part.of), help)))
    }

    fn part(&mut self, Tree { span, form }: &Tree) -> Option<Part> {
        let part = match form {
            Form::Number(number) => {
                Part::new(Step::Constant(number.units), Type::Number, number.places, number.units)
            }
            Form::Name(name) => self.name(name, span)?,
            Form::Unary(operator, operand) => {
                let mut part =
                    self.expect(operand, if *operator == Unary::Not { Type::Truth } else { Type::Number })?;
                part.steps.push(Step::Unary(*operator));
                part
            }
            Form::Binary(operator, operands) => self.binary(*operator, operands, span)?,
            Form::If(parts) => {
                let [condition, branches @ ..] = &**parts;
                let (condition, branches) = (self.expect(condition, Type::Truth), self.pair(branches, None));
                let [mut yes, no] = self.aligned(branches?, span)?;
                yes.steps.extend(no.steps.into_iter().chain(condition?.steps).chain([Step::Select]));
                Part { bound: yes.bound.max(no.bound), ..yes }
            }
        };
        self.admit(part.bound, span)?;
        Some(part)
    }

    fn name(&mut self, name: &str, span: &Span) -> Option<Part> {
        if let Some(&(_, of, value)) = CONSTANTS.iter().find(|constant| constant.0 == name) {
            return Some(Part::new(Step::Constant(value), of, 0, value));
        }
        if let Ok(field) = name.parse::<StateField>() {
            return Some(Part::new(Step::State(field), Type::Number, PLACES, *field.range().end()));
        }
        if name == "natural" {
            return Some(Part::new(Step::Natural, Type::Number, 0, MAX_SCORE));
        }
        let others = [&CONSTANTS.map(|constant| constant.0), StateField::VARIANTS, &["natural"]].concat();
        self.report.take(self.known.check(name, span, &others))?;
        let column = self.features.iter().position(|feature| feature == name).unwrap_or_else(|| {
            self.features.push(name.to_owned());
            self.features.len() - 1
        });
        Some(Part::new(Step::Reading(column), Type::Number, PLACES, 10_i32.pow(PLACES)))
    }

    fn binary(&mut self, operator: Binary, operands: &[Tree; 2], span: &Span) -> Option<Part> {
        let takes = match operator {
            Binary::And | Binary::Or => Some(Type::Truth),
            Binary::Equal | Binary::Unequal => None,
            _ => Some(Type::Number),
        };
        let pair = self.pair(operands, takes)?;
        let [mut left, right] = if operator == Binary::Multiply { pair } else { self.aligned(pair, span)? };
        let (of, places, bound) = match operator {
            Binary::Multiply => (Type::Number, left.places + right.places, left.bound * right.bound),
            Binary::Add | Binary::Subtract => (Type::Number, left.places, left.bound + right.bound),
            Binary::Min | Binary::Max => (Type::Number, left.places, left.bound.max(right.bound)),
            _ => (Type::Truth, 0, 1),
        };
        left.steps.extend(right.steps.into_iter().chain([Step::Binary(operator)]));
        Some(Part { steps: left.steps, of, places, bound })
    }

    /// Two parts of one type: `wanted`, or else whatever the first has.
    fn pair(&mut self, [first, second]: &[Tree; 2], wanted: Option<Type>) -> Option<[Part; 2]> {
        let (left, right) = (self.part(first), self.part(second));
        let wanted = wanted.or(left.as_ref().map(|left| left.of))?;
        let left = left.and_then(|left| self.of_type(left, wanted, &first.span));
        let right = right.and_then(|right| self.of_type(right, wanted, &second.span));
        Some([left?, right?])
    }

    /// Gives two parts the same count of decimal places.
    fn aligned(&mut self, mut parts: [Part; 2], span: &Span) -> Option<[Part; 2]> {
        let places = parts[0].places.max(parts[1].places);
        for part in parts.iter_mut().filter(|part| part.places < places) {
            let factor = self.admit(10_i128.saturating_pow(places - part.places), span)?;
            part.bound = self.admit(part.bound * i128::from(factor), span)?.into();
            part.places = places;
            match part.steps.as_mut_slice() {
                [Step::Constant(units)] => *units *= factor,
                _ => part.steps.extend([Step::Constant(factor), Step::Binary(Binary::Multiply)]),
            }
        }
        Some(parts)
    }

    /// Makes room for a value as large as `bound`, if the widest lanes have it.
    fn admit(&mut self, bound: i128, span: &Span) -> Option<i64> {
        let help =
            "an exact result must fit in 18 digits, and each reading in a product takes 3; multiply fewer";
        let overflow = |_| Fault::new(span, "this has too many digits to work out exactly", help);
        let bound = self.report.take(i64::try_from(bound).map_err(overflow))?;
        self.peak = self.peak.max(bound);
        Some(bound)
    }
}
