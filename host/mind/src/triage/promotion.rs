//! From the pool to a committee: one idea a tick, when the models have room for it.

use std::{collections::BTreeSet, sync::Arc};

use super::{Matrix, Seating};
use crate::{
    Mind, ballot,
    thought::{Ending, Event, Thought, ThoughtId, VoidCause},
    turn::Turn,
};

/// The waiting ideas that there is room for, now or once their pause is over.
pub(super) fn candidates(mind: &Mind) -> impl Iterator<Item = &Thought> {
    // A daydream takes no room that a person's thought could use, and gives up any that it has.
    let room_for_people =
        mind.thoughts.deliberating().filter(|thought| !thought.is_daydream()).count() < room(mind);
    let room_for_daydreams = mind.thoughts.deliberating().count() < room(mind)
        && mind.thoughts.in_hand().all(|thought| thought.is_daydream());
    (mind.thoughts.waiting().map(|(thought, _)| thought))
        .filter(move |thought| if thought.is_daydream() { room_for_daydreams } else { room_for_people })
}

fn room(mind: &Mind) -> usize {
    mind.world.staff().map_or(0, |staff| staff.deliberations as usize)
}

pub(super) fn promote_one(turn: &mut Turn, matrix: &Matrix) {
    let Some((id, event)) = seat_the_best(turn, matrix) else { return };
    let mind = turn.mind();
    let needs_room =
        matches!(event, Event::Seated { .. }) && mind.thoughts.deliberating().count() >= room(mind);
    let daydream =
        mind.thoughts.deliberating().find(|thought| thought.is_daydream()).map(|thought| thought.id);
    if let Some(daydream) = daydream.filter(|_| needs_room) {
        ballot::void(turn, daydream, VoidCause::GaveWay);
    }
    turn.tell(id, event);
}

fn seat_the_best(turn: &Turn, matrix: &Matrix) -> Option<(ThoughtId, Event)> {
    let mind = turn.mind();
    let ready: BTreeSet<ThoughtId> = (candidates(mind))
        .filter(|thought| thought.seat_from <= turn.now() && matrix.column(thought.id).is_some())
        .map(|thought| thought.id)
        .collect();
    let id = mind.places().filter(|place| ready.contains(&place.thought)).min()?.thought;
    let thought = mind.thoughts.get(id)?;
    let seating = Seating {
        roster: &mind.roster,
        parameters: &mind.world.parameters,
        matrix,
        idea: id,
        class: thought.class?,
        author: thought.arrival.author.as_ref(),
        must_sit: thought.is_owners(),
    };
    let scores = Arc::new(matrix.scores_for(id)?);
    let event = match seating.draw() {
        Ok(committee) => Event::Seated { sway: seating.sway(&committee).into(), committee, scores },
        Err(ballot::TooFew { interested, needed, eligible }) => {
            Event::Ended(Ending::Unseated { interested, needed, eligible, scores })
        }
    };
    Some((id, event))
}
