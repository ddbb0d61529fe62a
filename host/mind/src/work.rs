//! What the mind is waiting for.

use crate::{
    Mind,
    ballot::BallotId,
    debate::Step,
    thought::{Stage, Thought},
};

/// Something to be done outside the mind, whose result comes back as an [`Input`](crate::Input).
///
/// Work is read off the state instead of being handed out once. So a restart picks up exactly what was
/// unfinished, and work that is no longer listed should be cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Work {
    /// Report when the models can be called.
    AwaitModels,
    /// Moderate the thoughts that are [`Stage::Moderating`].
    Moderate,
    /// Assess the thoughts that are [`Stage::Assessing`].
    Assess,
    /// Read the topics of [`Mind::unread`] again.
    ReadTopics,
    /// Have every agent score the pool of the tick with this number.
    Triage(u64),
    /// Make the [unsaved](crate::hooks::Hooks::unsaved) changes to agents' files.
    SaveFiles,
    /// Ask a committee's tier policies, as they are at this revision of the roster.
    ChooseTiers(BallotId, u64),
    /// Call a model for each agent that has the floor in this step of a debate.
    Speak(BallotId, Step),
    /// Call a model for each seat that has not answered.
    Vote(BallotId),
    /// Open a complete ballot's commitments.
    Unseal(BallotId),
    /// Ask for the daydream with this turn number.
    Daydream(u64),
}

impl Mind {
    /// Everything that should be under way now, each once.
    pub fn work(&self) -> Vec<Work> {
        if self.world.staff().is_none() {
            return vec![Work::AwaitModels];
        }
        let mut work: Vec<Work> =
            self.thoughts.live().filter_map(|thought| next_step(thought, self.roster.revision())).collect();
        work.extend(self.unread().next().map(|_| Work::ReadTopics));
        work.extend(self.triage.running().map(|tick| Work::Triage(tick.number)));
        work.extend((!self.hooks.unsaved().is_empty()).then_some(Work::SaveFiles));
        work.extend(self.daydreams.asked().map(|asked| Work::Daydream(asked.turn)));
        work.sort_unstable();
        work.dedup();
        work
    }

    /// The waiting thoughts that were assessed before some of the roster's topics arrived.
    pub fn unread(&self) -> impl Iterator<Item = &Thought> {
        let topics = self.roster.topics().len();
        self.thoughts
            .waiting()
            .filter(move |(_, sensed)| sensed.topics.len() < topics)
            .map(|(thought, _)| thought)
    }
}

fn next_step(thought: &Thought, revision: u64) -> Option<Work> {
    match &thought.stage {
        Stage::Moderating => Some(Work::Moderate),
        Stage::Assessing => Some(Work::Assess),
        Stage::Seated(_) => Some(Work::ChooseTiers(thought.ballot_id(), revision)),
        Stage::Arguing => {
            let debate = thought.arguing().filter(|debate| !debate.floor().is_empty())?;
            Some(Work::Speak(thought.ballot_id(), debate.step()?))
        }
        Stage::Voting(ballot) if ballot.is_complete() => Some(Work::Unseal(thought.ballot_id())),
        Stage::Voting(_) => Some(Work::Vote(thought.ballot_id())),
        Stage::Held { .. } | Stage::Waiting | Stage::Closed { .. } | Stage::Ended { .. } => None,
    }
}
