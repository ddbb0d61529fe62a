//! What the script has an agent say.

use crate::{Act, Occasion, Seat};

/// A sentence that fits the act and the stance, on grounds that really moved the agent.
pub(super) fn compose(occasion: &Occasion, seat: &Seat, stance: i8) -> String {
    let side = match (stance.signum(), occasion.is_question) {
        (1, false) => "I am for it",
        (1, true) => "I say yes",
        (-1, false) => "I am against it",
        (-1, true) => "I say no",
        _ => "I could go either way",
    };
    let grounds = Vec::from_iter(seat.grounds(stance));
    let times_spoken = seat.heard.iter().filter(|remark| remark.is_own).count();
    let ground = grounds.iter().cycle().nth(if occasion.act == Act::Vote { 0 } else { times_spoken });
    let view = ground.map_or_else(|| format!("{side}."), |ground| format!("{side}, because {ground}."));
    let other = seat.counterpart.as_ref().map_or("", |remark| &remark.speaker);
    match occasion.act {
        Act::State | Act::Vote => view,
        Act::Challenge => format!("{view} What do you say to that, {other}?"),
        Act::Answer if stance == seat.stands => format!("That does not move me, {other}. {view}"),
        Act::Answer => format!("You have a point, {other}. {view}"),
        Act::Reconsider => format!("The debate has moved me. {view}"),
    }
}
