//! The kinds of value that a parameter can take, and how each is typed and shown.

use std::ops::RangeInclusive;

pub trait Bounds {
    type Value;

    fn parse(&self, typed: &str) -> Option<Self::Value>;
    fn show(&self, value: &Self::Value) -> String;
    fn describe(&self) -> String;
}

pub struct Whole(pub RangeInclusive<u32>);

impl Bounds for Whole {
    type Value = u32;

    fn parse(&self, typed: &str) -> Option<u32> {
        typed.parse().ok().filter(|value| self.0.contains(value))
    }

    fn show(&self, value: &u32) -> String {
        value.to_string()
    }

    fn describe(&self) -> String {
        format!("a whole number from {} to {}", self.0.start(), self.0.end())
    }
}

/// Typed as a decimal and held in thousandths.
pub struct Share(pub RangeInclusive<u32>);

impl Bounds for Share {
    type Value = u32;

    fn parse(&self, typed: &str) -> Option<u32> {
        let thousandths = (typed.parse::<f64>().ok()? * 1000.0).round();
        (f64::from(*self.0.start())..=f64::from(*self.0.end()))
            .contains(&thousandths)
            .then_some(thousandths as u32)
    }

    fn show(&self, thousandths: &u32) -> String {
        (f64::from(*thousandths) / 1000.0).to_string()
    }

    fn describe(&self) -> String {
        format!("a number from {} to {}", self.show(self.0.start()), self.show(self.0.end()))
    }
}

pub struct Flag;

impl Bounds for Flag {
    type Value = bool;

    fn parse(&self, typed: &str) -> Option<bool> {
        typed.parse().ok()
    }

    fn show(&self, value: &bool) -> String {
        value.to_string()
    }

    fn describe(&self) -> String {
        "true or false".to_owned()
    }
}

/// Unset when empty.
pub struct Text;

impl Bounds for Text {
    type Value = Option<String>;

    fn parse(&self, typed: &str) -> Option<Option<String>> {
        Some((!typed.is_empty()).then(|| typed.to_owned()))
    }

    fn show(&self, value: &Option<String>) -> String {
        value.clone().unwrap_or_default()
    }

    fn describe(&self) -> String {
        "text".to_owned()
    }
}
