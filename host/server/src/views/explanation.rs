//! Telling a sender what became of their thought, and why.

use human42_mind::{
    amendment::Amendment,
    ballot::{SealedBallot, Tally},
    thought::{Concern, Ending, Stage, Thought, VoidCause},
};
use human42_wit::Verdict;

/// Where a thought stands or why it ended, in a sentence.
pub fn explain(thought: &Thought) -> String {
    match &thought.stage {
        Stage::Moderating => "It is waiting for the moderator.".into(),
        Stage::Held { concern, .. } => {
            format!("It is held for the owner to review, because {}.", held(concern))
        }
        Stage::Assessing => "It has passed moderation, and is being read.".into(),
        Stage::Waiting => match thought.voids.last() {
            Some(cause) => format!("Its ballot was void, because {}. It will be seated again.", void(cause)),
            None if thought.total.is_some() => {
                "The agents have scored it, and it is waiting for a committee.".into()
            }
            None => "The agents are scoring it.".into(),
        },
        Stage::Seated(committee) => format!("A committee of {} is gathering.", committee.members().len()),
        Stage::Arguing => {
            let seats = thought.debate.as_ref().map_or(0, |debate| debate.assembly().seats.len());
            format!("A committee of {seats} is deliberating.")
        }
        Stage::Voting(ballot) => format!("A committee of {} is voting blind.", ballot.seats().len()),
        Stage::Closed { ballot, tally, .. } => closed(ballot, tally, thought.amendment),
        Stage::Ended { ending, .. } => ended(ending, thought.voids.last()),
    }
}

fn held(concern: &Concern) -> String {
    match concern {
        Concern::Resembles { class, .. } => format!("it may be of a prohibited class ({})", spaced(class)),
        Concern::PublicWorld => {
            "this world is public, and the owner reads every visitor's thought first".into()
        }
        Concern::ModeratorFailed { why } => format!("the moderator could not read it ({why})"),
    }
}

fn void(cause: &VoidCause) -> String {
    match cause {
        VoidCause::TooFewSeats { why } => format!("too many seats were blocked ({why})"),
        VoidCause::GaveWay => "a visitor's thought needed the room".into(),
    }
}

fn closed(ballot: &SealedBallot, tally: &Tally, amendment: Option<Amendment>) -> String {
    let (total, needed) = (tally.total, ballot.needed().unwrap_or_default());
    match tally.verdict {
        Verdict::Graduated => {
            let enacted =
                |it: Amendment| format!("set {} to {}", it.parameter(), super::from_thousandths(it.value));
            let effect = amendment.map_or_else(|| "joins the backlog".to_owned(), enacted);
            format!("It passed with {total} where it needed {needed}, and {effect}.")
        }
        Verdict::Abandoned => format!("It was voted down, with {total} where it needed {needed}."),
        Verdict::Answered => {
            format!("It is a question, and {} agents answered.", tally.stances.values().flatten().count())
        }
    }
}

fn ended(ending: &Ending, last_void: Option<&VoidCause>) -> String {
    match ending {
        Ending::Moderated { class, .. } => {
            format!("The moderator dropped it as prohibited ({}).", spaced(class))
        }
        Ending::DroppedByOwner => "It was held for review, and the owner dropped it.".into(),
        Ending::ShedFromHeld => "It was the oldest thought in a full review queue, and was shed.".into(),
        Ending::ShedFromPool => {
            "The mind was crowded, and shed it as the lowest-ranked thought waiting.".into()
        }
        Ending::NeverReviewed => "It was held for review, and expired before the owner got to it.".into(),
        Ending::NeverSeated => "Other ideas kept ranking higher, and it expired without a committee.".into(),
        Ending::Unreadable { why } => format!("It is parked, because it could not be assessed ({why})."),
        Ending::Unseated { interested, needed, eligible, .. } => {
            format!(
                "It reached no vote: {interested} of {eligible} agents cared enough, and it takes {needed}."
            )
        }
        Ending::Refused(flaw) => format!("It would change a threshold, and was refused: {flaw}."),
        Ending::VoidTooOften => {
            let last =
                last_void.map(|cause| format!(", the last because {}", void(cause))).unwrap_or_default();
            format!("It is parked: its ballots kept being void{last}.")
        }
    }
}

fn spaced(class: &str) -> String {
    class.replace(['_', '-'], " ")
}
