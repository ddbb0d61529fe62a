//! A debate's turns set out for reading, in the order that they were said.

use human42_mind::debate::Form;

use crate::views::{Debate, Turn};

/// The statements, the talk from the floor, and each round.
pub fn chapters(debate: &Debate) -> impl Iterator<Item = &[Turn]> {
    let chapter = |turn: &Turn| (turn.form == Form::Statement, turn.round);
    debate.turns.chunk_by(move |one, next| chapter(one) == chapter(next))
}

/// The other turns that moved this one's speaker.
pub fn causes<'a>(debate: &'a Debate, turn: &Turn) -> Vec<&'a Turn> {
    let moved_it = |cause: &&Turn| cause.number != turn.number && turn.moved_by.contains(&cause.number);
    debate.turns.iter().filter(moved_it).collect()
}
