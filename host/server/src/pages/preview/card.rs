//! What a preview shows: the thought on the left, and its committee among the other agents on the right.

use std::f32::consts::{PI, TAU};

use human42_mind::thought::Status;
use human42_web::Colour;

use super::canvas::{Canvas, Point, can_write, width_of, wrap};
use crate::{
    pages::{
        figure::{Figure, opening},
        frame::Frame,
    },
    views::Thought,
};

const MARGIN: f32 = 68.0;
const COLUMN: f32 = 560.0;
const CENTRE: Point = (912.0, 315.0);
const MOST_CHARACTERS: usize = 300;
/// Sizes of type from the largest, each with the lines that fit.
const SETTINGS: [(f32, usize); 4] = [(76.0, 3), (60.0, 4), (48.0, 5), (38.0, 7)];

/// All that a picture depends on.
#[derive(PartialEq)]
pub struct Card {
    /// Its number, and a warning if no real model voted.
    note: String,
    text: String,
    /// Whether `text` is the thought's own, and not what stands in for words that cannot be shown.
    is_quoted: bool,
    status: String,
    colour: Colour,
    /// The total, and what it needed.
    tally: Option<(i32, i32)>,
    /// Each seat's vote, once it is revealed.
    seats: Vec<Option<i8>>,
    /// The hue and natural score of every other agent.
    onlookers: Vec<(Colour, i8)>,
}

impl Card {
    pub fn new(frame: &Frame, thought: &Thought) -> Self {
        let ballot = thought.ballot.as_ref();
        let seated = ballot.map_or(&[][..], |ballot| &ballot.seats);
        let vote = |agent: &String| Some(ballot?.votes.iter().find(|vote| vote.agent == *agent)?.stance);
        let mut seats = Vec::from_iter(seated.iter().map(vote));
        seats.sort_unstable();
        let scorers = frame.view.mind.roster().scorers().map(|agent| agent.id());
        let onlookers = scorers.filter(|id| seated.iter().all(|seat| seat != id.as_str())).map(|id| {
            let score = thought.scores.as_ref().and_then(|scores| scores.get(id));
            (frame.agent(id.as_str()).colour, score.copied().unwrap_or_default())
        });
        let quote = thought.text.as_deref().and_then(legible);
        Self {
            note: format!("No. {}{}", thought.id, if frame.is_scripted() { " · scripted" } else { "" }),
            is_quoted: quote.is_some(),
            text: quote.unwrap_or_else(|| frame.say("page.thought.unquoted").to_owned()),
            status: frame.status(thought).to_owned(),
            colour: match thought.status {
                Status::Graduated => Colour::of_stance(10.0),
                Status::Abandoned => Colour::AGAINST,
                _ => Colour::GOLD,
            },
            tally: ballot.and_then(|ballot| ballot.total.zip(ballot.needed)),
            seats,
            onlookers: onlookers.collect(),
        }
    }

    pub fn draw(&self) -> Canvas {
        let mut canvas = Canvas::new(Colour::NIGHT);
        canvas.write("Human", (MARGIN, 96.0), 42.0, Colour::PAPER);
        canvas.write("42", (MARGIN + width_of("Human", 42.0), 96.0), 42.0, Colour::GOLD);
        self.draw_text(&mut canvas);
        canvas.write(&self.status, (MARGIN, 560.0), 44.0, self.colour);
        canvas.write(&self.note, (MARGIN + width_of(&self.status, 44.0) + 24.0, 560.0), 30.0, Colour::MIST);
        self.draw_onlookers(&mut canvas);
        self.draw_committee(&mut canvas);
        canvas
    }

    fn draw_text(&self, canvas: &mut Canvas) {
        let fits = |&(size, most): &(f32, usize)| wrap(&self.text, size, COLUMN).len() <= most;
        let (size, most) = SETTINGS.into_iter().find(fits).unwrap_or(SETTINGS[SETTINGS.len() - 1]);
        let mut lines = wrap(&self.text, size, COLUMN);
        if lines.len() > most {
            lines.truncate(most);
            lines[most - 1].push('…');
        }
        let leading = 1.18 * size;
        let first = CENTRE.1 + 0.25 * size - leading * (lines.len() - 1) as f32 / 2.0;
        let colour = if self.is_quoted { Colour::PAPER } else { Colour::MIST };
        for (index, line) in lines.iter().enumerate() {
            canvas.write(line, (MARGIN, first + leading * index as f32), size, colour);
        }
    }

    /// They are sown like a sunflower's seeds, and are larger and brighter the more they care.
    fn draw_onlookers(&self, canvas: &mut Canvas) {
        let golden_angle = PI * (3.0 - 5_f32.sqrt());
        let (inner, outer) = if self.seats.is_empty() { (40.0, 225.0) } else { (196.0, 246.0) };
        for (index, &(colour, score)) in self.onlookers.iter().enumerate() {
            let share = index as f32 / self.onlookers.len() as f32;
            let radius = f32::sqrt(inner * inner + share * (outer * outer - inner * inner));
            let care = f32::from(score.abs()) / 10.0;
            canvas.disc(
                around(golden_angle * index as f32, radius),
                5.0 + 8.0 * care,
                colour,
                0.5 + care / 2.0,
            );
        }
    }

    fn draw_committee(&self, canvas: &mut Canvas) {
        let step = TAU / self.seats.len().max(1) as f32;
        let radius = if self.onlookers.is_empty() { 225.0 } else { 150.0 };
        let size = (0.42 * step * radius).min(28.0);
        for (index, vote) in self.seats.iter().enumerate() {
            let place = around(PI / 2.0 + step * (index as f32 + 0.5), radius);
            let Some(stance) = *vote else {
                canvas.ring(place, size, Colour::MIST);
                continue;
            };
            let colour = Colour::of_stance(stance.into());
            canvas.glow(place, 2.2 * size, colour);
            canvas.disc(place, size, colour, 1.0);
            if size > 18.0 {
                let ink = if stance <= -5 { Colour::PAPER } else { Colour::NIGHT };
                canvas.write_centred(&stance.signed(), place, size, ink);
            }
        }
        if let Some((total, needed)) = self.tally {
            let (x, y) = CENTRE;
            canvas.write_centred(&total.signed(), (x, y - 18.0), 84.0, self.colour);
            canvas.write_centred(&format!("needed {}", needed.signed()), (x, y + 44.0), 28.0, Colour::MIST);
        }
    }
}

fn around(angle: f32, radius: f32) -> Point {
    (CENTRE.0 + radius * angle.cos(), CENTRE.1 + radius * angle.sin())
}

/// The font is Latin. A symbol that it lacks is left out, but a missing letter would misquote the sender.
fn legible(text: &str) -> Option<String> {
    let kept = String::from_iter(
        text.chars().filter(|&it| can_write(it) || it.is_whitespace() || it.is_alphanumeric()),
    );
    Some(opening(&kept, MOST_CHARACTERS)).filter(|text| !text.is_empty() && text.chars().all(can_write))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_that_the_font_cannot_set_are_not_quoted() {
        assert_eq!(legible("Łódź 🙂\nis nice").as_deref(), Some("Łódź is nice"));
        assert_eq!([legible("Say שלום"), legible("🙂")], [None, None]);
    }
}
