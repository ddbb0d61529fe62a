//! Going through a log from its first event, to watch it again or to check it.

use std::collections::VecDeque;

use human42_mind::{
    Event, Mind,
    ballot::{Seat, Tally},
    thought::{self, Ending, Scores, ThoughtId},
    triage::{self, Matrix, SyncReport, Triaged},
};
use human42_registry::Shelf;
use human42_runner::Runner;
use human42_store::Head;
use serde::Serialize;

use crate::{
    Archive, Error, Folder, Logged,
    jobs::{self, Scored, Telling},
    roster,
};

/// A replay in progress. It needs no model, and no words beyond the votes that it opens.
pub struct Replay {
    archive: Archive,
    head: Head,
    page: VecDeque<Logged>,
    mind: Mind,
    verifier: Option<Verifier>,
    summary: Summary,
}

/// What a replay has been through.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Summary {
    /// Events whose hashes followed and that were applied.
    pub events: u64,
    /// Thoughts among them.
    pub thoughts: u64,
    /// Ticks whose components gave the logged scores again.
    pub ticks_verified: u64,
    /// Ballots whose commitments opened to the logged votes.
    pub ballots_verified: u64,
    /// Ballots that could not be checked, because the words behind a commitment are gone.
    pub ballots_erased: u64,
}

/// What it takes to ask the agents again.
struct Verifier {
    runner: Runner,
    shelf: Shelf,
    roster_changed: bool,
    scores: Matrix,
    checkpoint: (Mind, Head),
}

impl Replay {
    /// Starts at the first event. Given a runner, it also checks every score, tier and vote.
    pub async fn open(folder: &Folder, runner: Option<Runner>) -> Result<Self, Error> {
        let archive = Archive::open(folder).await?;
        let verifier = match runner {
            Some(runner) => Some(Verifier {
                runner,
                shelf: folder.shelf()?,
                roster_changed: false,
                scores: Matrix::default(),
                checkpoint: archive.checkpoint().await?,
            }),
            None => None,
        };
        let (page, mind, summary) = Default::default();
        Ok(Self { archive, head: Head::empty(), page, mind, verifier, summary })
    }

    /// Applies the next event and returns it, or none at the end of the log.
    pub async fn step(&mut self) -> Result<Option<Logged>, Error> {
        if self.page.is_empty() {
            self.page = self.archive.follow(&mut self.head).await?.into();
        }
        let Some(logged) = self.page.pop_front() else { return Ok(None) };
        let diverged = |why| Error::Diverged { seq: logged.seq, why };
        if let Some(verifier) = &mut self.verifier {
            verifier
                .check(&self.archive, &self.mind, &logged.event, &mut self.summary)
                .await?
                .map_err(diverged)?;
        }
        logged.apply_to(&mut self.mind)?;
        if let Some(Verifier { checkpoint: (saved, head), .. }) = &self.verifier {
            expect(
                head.seq != logged.seq || *saved == self.mind,
                "the checkpoint taken there holds another state",
            )
            .map_err(diverged)?;
        }
        (self.summary.events, self.summary.thoughts) = (logged.seq, self.mind.thoughts().received());
        Ok(Some(logged))
    }

    /// The state that it has reached.
    pub fn mind(&self) -> &Mind {
        &self.mind
    }

    /// What it has been through so far.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }
}

/// Says what differs, if anything does.
type Agreement = Result<(), String>;

fn expect(agrees: bool, otherwise: &str) -> Agreement {
    if agrees { Ok(()) } else { Err(otherwise.to_owned()) }
}

impl Verifier {
    /// Checks `event` against `mind`, the state just before it.
    async fn check(
        &mut self,
        archive: &Archive,
        mind: &Mind,
        event: &Event,
        summary: &mut Summary,
    ) -> Result<Agreement, Error> {
        match event {
            Event::Roster(_) => self.roster_changed = true,
            Event::Tick(_) | Event::Thought(..) if self.roster_changed => {
                roster::load(&self.runner, &self.shelf, Vec::from_iter(mind.roster().charters())).await?;
                self.roster_changed = false;
            }
            _ => {}
        }
        Ok(match event {
            Event::Tick(triage::Event::Triaged(triaged)) => {
                summary.ticks_verified += 1;
                self.check_scores(mind, triaged).await
            }
            Event::Thought(id, thought::Event::Seated { scores, .. })
            | Event::Thought(id, thought::Event::Ended(Ending::Unseated { scores, .. })) => {
                self.check_seating(*id, scores)
            }
            Event::Thought(id, thought::Event::Convened { assembly, sync }) => {
                self.check_tiers(mind, *id, &assembly.seats, sync).await
            }
            Event::Thought(id, thought::Event::Opened { seats, sync: Some(sync), .. }) => {
                self.check_tiers(mind, *id, seats, sync).await
            }
            Event::Thought(id, thought::Event::Closed(logged)) => {
                let stances = archive.filed(*id).await?.stances();
                let ballot =
                    mind.thoughts().get(*id).and_then(|thought| mind.open_ballot(thought.ballot_id()));
                let tally = ballot.and_then(|(_, ballot)| Tally::strike(ballot, &stances));
                *(if tally.is_some() {
                    &mut summary.ballots_verified
                } else {
                    &mut summary.ballots_erased
                }) += 1;
                expect(tally.is_none_or(|tally| tally == *logged), "the commitments open to other votes")
            }
            _ => Ok(()),
        })
    }

    async fn check_scores(&mut self, mind: &Mind, logged: &Triaged) -> Agreement {
        let tick = mind.triage().running().ok_or("no tick had begun")?;
        let Scored { matrix, doings, sync } =
            jobs::triage(&self.runner, mind, tick, Telling::Again(logged, None)).await;
        if let Some((agent, fault)) = sync.failures.first_key_value() {
            return Err(format!("`{agent}` answered then, and now fails: {fault}"));
        }
        self.scores = matrix;
        expect(self.scores.digest() == logged.digest, "the components give other scores")?;
        let done = logged.doings.iter().filter(|(agent, _)| !logged.sync.failures.contains_key(*agent));
        expect(done.eq(&doings), "the hooks do something else")
    }

    fn check_seating(&self, thought: ThoughtId, logged: &Scores) -> Agreement {
        expect(self.scores.scores_for(thought).as_ref() == Some(logged), "the seating was on other scores")
    }

    async fn check_tiers(
        &self,
        mind: &Mind,
        id: ThoughtId,
        seats: &[Seat],
        logged: &SyncReport,
    ) -> Agreement {
        let thought = mind.thoughts().get(id).ok_or("there was no such thought")?;
        // Everyone gets the largest tier when everyone votes, whatever they chose.
        let imposed = thought.class.is_some_and(|class| class.is_constitutional());
        let (choices, _) = jobs::choose(&self.runner, mind, thought.ballot_id()).await;
        let chose = |seat: &&Seat| {
            !logged.failures.contains_key(&seat.agent) && mind.roster().get(seat.agent.as_str()).is_some()
        };
        let agrees = seats.iter().filter(chose).all(|seat| {
            let choice = choices.get(&seat.agent);
            choice.is_some_and(|choice| {
                (imposed || choice.tier == seat.tier) && choice.projection == seat.projection
            })
        });
        expect(agrees, "the components choose other tiers or projections")
    }
}
