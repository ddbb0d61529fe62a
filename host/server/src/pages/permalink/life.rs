//! A thought's events, as the few steps that a reader cares about.

use human42_engine::Logged;
use human42_mind::{
    Class, Event, merit,
    thought::{self, VoidCause},
};
use human42_wit::Outcome;

use crate::pages::{figure::Moment, frame::Frame, parts::Names};

pub struct Step {
    pub at: u64,
    /// Whether it is the first of its day, and so needs its date.
    pub opens_day: bool,
    pub what: Happening,
}

pub enum Happening {
    Received,
    Held,
    Passed,
    Assessed(Class),
    Seated(Names),
    /// With the number of turns.
    Argued(usize),
    Opened,
    /// With what blocked its last seat.
    Voided(String),
    GaveWay,
    Ended,
    Judged {
        outcome: Outcome,
        gained: Names,
        lost: Names,
    },
}

/// The log may be a moment ahead of the rest of the page, so an ending is told only once that `has_ended`.
pub fn steps(frame: &Frame, events: &[Logged], has_ended: bool) -> Vec<Step> {
    let mut steps = Vec::<Step>::new();
    for Logged { at, event, .. } in events {
        let what = match (happening(frame, event), steps.last_mut()) {
            (None, _) => continue,
            (Some(Happening::Ended), _) if !has_ended => break,
            (Some(Happening::Argued(more)), Some(Step { what: Happening::Argued(turns), .. })) => {
                *turns += more;
                continue;
            }
            (Some(what), _) => what,
        };
        let opens_day = steps.last().is_none_or(|last| last.at.date() != at.0.date());
        steps.push(Step { at: at.0, opens_day, what });
    }
    steps
}

fn happening(frame: &Frame, event: &Event) -> Option<Happening> {
    use thought::Event::*;
    Some(match event {
        Event::Thought(_, event) => match event {
            Received(_) => Happening::Received,
            Held(_) => Happening::Held,
            Passed => Happening::Passed,
            Assessed { class, .. } => Happening::Assessed(*class),
            Seated { committee, .. } => {
                Happening::Seated(frame.agents(committee.members().iter().map(|(agent, _)| agent.as_str())))
            }
            Spoke(_) => Happening::Argued(1),
            Opened { .. } => Happening::Opened,
            Voided { cause: VoidCause::TooFewSeats { why }, .. } => Happening::Voided(why.clone()),
            Voided { cause: VoidCause::GaveWay, .. } => Happening::GaveWay,
            Closed(_) | Ended(_) => Happening::Ended,
            _ => return None,
        },
        Event::Merit(merit::Event::Judged(judgement)) => {
            let moved = |sign| {
                let moves = judgement.moves().filter(|(_, points)| points.signum() == sign);
                frame.agents(moves.map(|(agent, _)| agent.as_str()))
            };
            Happening::Judged { outcome: judgement.outcome, gained: moved(1), lost: moved(-1) }
        }
        _ => return None,
    })
}
