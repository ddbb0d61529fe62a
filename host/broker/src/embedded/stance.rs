//! How far the model moves a seat from its instinct. A small model cannot name a number, but its odds mean something.

use std::collections::HashMap;

use human42_policy::prompts::{Frame, Probe};

use super::writer::{Chat, Session, answering};
use crate::{CallError, Seat};

/// The shift in log-odds that takes a seat three quarters as far as it can go.
const TELLING_SHIFT: f32 = 2.5;
/// The most that the model can move a seat, however wide its room.
const MOST_POINTS: f32 = 8.0;
/// Edited agents leave their old entries behind, so the table starts afresh at this size.
const MOST_BASELINES: usize = 4096;

/// Each persona's odds on an ordinary thought. Some say yes to everything, so only a shift from these counts.
#[derive(Default)]
pub(super) struct Baselines(HashMap<String, f32>);

/// One agent's conversation, on either side of hearing the thought.
pub(super) struct Hearing {
    /// What the model is told of the agent.
    pub introduction: String,
    /// Absent when the model had been told something of the thought by then.
    pub before: Option<Chat>,
    pub after: Chat,
}

impl Baselines {
    /// How much more than usual each agent favours the thought that it has heard, in log-odds.
    pub fn shifts(
        &mut self,
        session: &Session,
        frame: &Frame,
        hearings: &[Hearing],
    ) -> Result<Vec<f32>, CallError> {
        if self.0.len() > MOST_BASELINES {
            self.0.clear();
        }
        let Probe { ask, opening, yes, no, ordinary_thought } = frame.probe();
        let probe = answering(ask, opening);
        let key = |hearing: &Hearing| {
            hearing.before.as_ref().map_or(hearing.introduction.as_str(), Chat::text).to_owned()
                + ordinary_thought
        };
        let strangers: Vec<_> =
            hearings.iter().filter(|hearing| !self.0.contains_key(&key(hearing))).collect();
        let (start, ordinary) = (session.begin(String::new())?, frame.quote(ordinary_thought) + &probe);
        let usual = strangers.iter().map(|stranger| match &stranger.before {
            Some(introduced) => (introduced, ordinary.clone()),
            None => (&start, stranger.introduction.clone() + &ordinary),
        });
        let asked =
            session.extend(usual.chain(hearings.iter().map(|hearing| (&hearing.after, probe.clone()))))?;
        let mut odds = session.odds(&asked, yes, no)?.into_iter();
        self.0.extend(strangers.into_iter().map(key).zip(&mut odds));
        Ok(odds.zip(hearings).map(|(odds, hearing)| odds - self.0[&key(hearing)]).collect())
    }
}

/// Where `shift` takes a seat from its natural score.
pub(super) fn settle(seat: &Seat, shift: f32) -> i8 {
    // A debate can leave the room off to one side of the natural score.
    let instinct = f32::from(seat.nearest(seat.stands.into()));
    let reach = (f32::from(*seat.room.end()) - instinct).max(instinct - f32::from(*seat.room.start()));
    seat.nearest(instinct + reach.min(MOST_POINTS) * (shift / TELLING_SHIFT).tanh())
}
