//! Small pieces of markup that pages share. What varies in colour or size is SVG, since the content security
//! policy allows no inline style.

use std::collections::BTreeMap;

use askama::{Template, filters::HtmlSafe};
use human42_web::Colour;

use super::figure::{Figure, Moment};

/// A link to an agent.
#[derive(Template)]
#[template(source = r#"<a href="/roster/{{ id }}"><bdi>{{ name }}</bdi></a>"#, ext = "html")]
pub struct Who {
    pub id: String,
    pub name: String,
    pub colour: Colour,
}

/// Agents in a sentence.
#[derive(Template)]
#[template(path = "parts/names.html")]
pub struct Names(pub Vec<Who>);

/// An agent's hue.
#[derive(Template)]
#[template(path = "parts/orb.html")]
pub struct Orb(Colour);

/// A vote, in its colour on the ramp.
#[derive(Template)]
#[template(path = "parts/disc.html")]
pub struct Disc(pub f64);

/// Scores or stances from -10 to 10, one dot an agent.
#[derive(Template)]
#[template(path = "parts/spread.html")]
pub struct Spread {
    dots: Vec<Dot>,
    height: f64,
}

struct Dot {
    x: i32,
    y: f64,
    colour: Colour,
}

/// A figure over time.
#[derive(Template)]
#[template(path = "parts/plot.html")]
pub struct Plot {
    path: String,
    colour: Colour,
    first: (u64, f64),
    last: (u64, f64),
    lowest: f64,
    highest: f64,
}

impl HtmlSafe for Who {}
impl HtmlSafe for Names {}
impl HtmlSafe for Orb {}
impl HtmlSafe for Disc {}
impl HtmlSafe for Spread {}
impl HtmlSafe for Plot {}

impl Who {
    pub fn orb(&self) -> Orb {
        Orb(self.colour)
    }
}

impl Names {
    pub fn any(&self) -> bool {
        !self.0.is_empty()
    }
}

impl Disc {
    fn colour(&self) -> Colour {
        Colour::of_stance(self.0)
    }

    fn ink(&self) -> &'static str {
        if self.0 <= -5.0 { "#fff" } else { "#000" }
    }
}

impl Spread {
    pub fn new(values: impl IntoIterator<Item = (i8, Colour)>) -> Self {
        let mut stacks = BTreeMap::<i8, Vec<Colour>>::new();
        values.into_iter().for_each(|(value, colour)| stacks.entry(value).or_default().push(colour));
        let tallest = stacks.values().map(Vec::len).max().unwrap_or(1) as f64;
        // A tall stack overlaps its dots, and does not grow the plot.
        let rise = (110.0 / tallest).min(11.0);
        let dots = stacks.into_iter().flat_map(|(value, stack)| {
            let x = 168 + 16 * i32::from(value);
            (1..).zip(stack).map(move |(level, colour)| Dot {
                x,
                y: 6.0 + rise * (tallest - f64::from(level)),
                colour,
            })
        });
        Self { dots: dots.collect(), height: rise * (tallest - 1.0) + 15.0 }
    }
}

impl Plot {
    /// Draws `points`, oldest first, in a box of 100 by 100. Each holds until the next.
    pub fn new(points: &[(u64, f64)], colour: Colour) -> Option<Self> {
        let (&first, &last) = (points.first()?, points.last()?);
        let values = || points.iter().map(|&(_, value)| value);
        let (lowest, highest) = (values().fold(first.1, f64::min), values().fold(first.1, f64::max));
        let x = |at: u64| {
            6.0 + 88.0 * at.saturating_sub(first.0) as f64 / last.0.saturating_sub(first.0).max(1) as f64
        };
        let y =
            |value| if highest > lowest { 92.0 - 84.0 * (value - lowest) / (highest - lowest) } else { 50.0 };
        let steps = points[1..].iter().map(|&(at, value)| format!("H{:.1}V{:.1}", x(at), y(value)));
        let path = format!("M0 {:.1}{}H100", y(first.1), String::from_iter(steps));
        Some(Self { path, colour, first, last, lowest, highest })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plot_steps_from_each_value_to_the_next_and_one_value_is_a_level_line() {
        let path = |points: &[_]| Plot::new(points, Colour::GOLD).map(|plot| plot.path);
        assert_eq!(path(&[]), None);
        assert_eq!(path(&[(7, 30.0)]).unwrap(), "M0 50.0H100");
        assert_eq!(path(&[(0, 1.0), (5, 3.0), (10, 2.0)]).unwrap(), "M0 92.0H50.0V8.0H94.0V50.0H100");
    }
}
