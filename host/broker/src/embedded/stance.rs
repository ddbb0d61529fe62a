//! How far the model moves a seat from where it stands. A small model cannot name a number, but its odds mean something.

use std::collections::HashMap;

use human42_policy::prompts::{Frame, Probe};

use super::{
    hearing::Hearing,
    writer::{Chat, Session, answering},
};
use crate::{Act, CallError, Remark, Seat};

/// The shift in log-odds that takes a seat three quarters as far as it can go.
const TELLING_SHIFT: f32 = 2.5;
/// The most that the model can move a seat, however wide its room.
const MOST_POINTS: f32 = 8.0;
/// The appeal, in log-odds, at which an argument begins to move an undecided seat that it was put to.
const PERSUASIVE: f32 = 0.75;
/// How much more it takes when the argument was only overheard.
const OVERHEARD: f32 = 0.45;
/// How much more it takes for each point of the seat's conviction.
const CONVICTION: f32 = 0.15;
/// How much more it takes once the seat has given ground already.
const WARINESS: f32 = 0.8;
/// The points that a seat moves for each unit of appeal beyond that.
const POINTS_PER_APPEAL: f32 = 2.0;
/// The furthest that one argument moves a seat.
const MOST_SWAY: f32 = 5.0;
/// Edited agents leave their old entries behind, so the table starts afresh at this size.
const MOST_BASELINES: usize = 4096;

/// Each persona's odds on an ordinary thought. Some say yes to everything, so only a shift from these counts.
#[derive(Default)]
pub(super) struct Baselines(HashMap<String, f32>);

impl Baselines {
    /// How much more than usual each agent favours the thought that it has heard, in log-odds.
    pub fn shifts(
        &mut self,
        session: &Session,
        frame: &Frame,
        hearings: &[&Hearing],
    ) -> Result<Vec<f32>, CallError> {
        if hearings.is_empty() {
            return Ok(Vec::new());
        }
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
            hearings.iter().copied().filter(|hearing| !self.0.contains_key(&key(hearing))).collect();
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

/// Where the thought's `shift` takes a seat.
pub(super) fn settle(seat: &Seat, shift: f32) -> i8 {
    let stood = f32::from(seat.stance());
    let reach = (f32::from(*seat.room.end()) - stood).max(stood - f32::from(*seat.room.start()));
    seat.nearest(stood + reach.min(MOST_POINTS) * (shift / TELLING_SHIFT).tanh())
}

/// Where the other side's `argument` takes a seat to which it has this much `appeal`.
pub(super) fn sway(seat: &Seat, act: Act, argument: &Remark, appeal: f32) -> i8 {
    let stood = f32::from(seat.stance());
    let overheard = if act == Act::Reconsider { OVERHEARD } else { 0.0 };
    let wariness = if seat.has_given_ground() { WARINESS } else { 0.0 };
    let excess = appeal - PERSUASIVE - overheard - wariness - CONVICTION * stood.abs();
    // A vote concedes a point to an argument that was not enough to move it in the open, and no more.
    let (least, most) = if act == Act::Vote { (1.0, 1.0) } else { (2.0, MOST_SWAY) };
    let points = if excess > 0.0 { (least + POINTS_PER_APPEAL * excess).min(most) } else { 0.0 };
    let gap = f32::from(argument.stance) - stood;
    seat.nearest(stood + gap.clamp(-points, points))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::{remark, seat};

    #[test]
    fn an_argument_must_outweigh_conviction_and_carries_a_seat_no_further_than_its_speaker() {
        for (act, stands, speaker, appeal, expected) in [
            (Act::Answer, -2, 8, 1.5, 1),
            (Act::Answer, -9, 8, 1.5, -9),
            (Act::Reconsider, -2, 8, 1.3, -2),
            (Act::Reconsider, 3, -8, 99.0, -2),
            (Act::Reconsider, 3, -1, 99.0, -1),
            (Act::Vote, 3, -8, 99.0, 2),
        ] {
            let swayed = sway(&seat("order", stands, -10..=10), act, &remark("", speaker, ""), appeal);
            assert_eq!(swayed, expected, "{act:?} from {stands}");
        }
    }
}
