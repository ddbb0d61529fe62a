//! What the log says of one agent.

mod fortunes;

use human42_mind::{
    Event, Mind, Time,
    hooks::Doings,
    roster::{self, AgentId, Life},
    thought::ThoughtId,
    triage::{self, Part},
};
use human42_runner::Runner;

pub use self::fortunes::Fortunes;
use crate::{
    Archive, Error, Folder,
    jobs::{self, Telling},
    replay::Replay,
};

/// One agent's share of one tick.
#[derive(Debug)]
pub struct Turn {
    /// The tick's number.
    pub tick: u64,
    /// When it settled.
    pub at: Time,
    /// The size of its pool.
    pub ideas: usize,
    /// Its answer in brief, or why it gave none.
    pub part: Result<Part, String>,
    /// What its hooks did.
    pub doings: Doings,
}

/// What an agent made of one idea in one tick.
#[derive(Debug)]
pub struct Opinion {
    /// The idea.
    pub thought: ThoughtId,
    /// Its natural score.
    pub score: i8,
    /// Whether its trigger fired.
    pub fired: bool,
}

impl Archive {
    /// Each change in an agent's life, oldest first.
    pub async fn life_of(&self, agent: &AgentId) -> Result<Vec<(Time, Life)>, Error> {
        let mut changes = Vec::new();
        for kind in roster::Event::NAMES {
            let mut seq = 0;
            while let page @ [.., last] = &self.of_kind_after(kind, seq).await?[..] {
                seq = last.seq;
                changes.extend(page.iter().filter_map(|logged| match &logged.event {
                    Event::Roster(event) if event.agent() == agent => {
                        Some((logged.seq, logged.at, event.life()))
                    }
                    _ => None,
                }));
            }
        }
        changes.sort_by_key(|(seq, ..)| *seq);
        Ok(changes.into_iter().map(|(_, at, life)| (at, life)).collect())
    }

    /// The last `count` ticks in which an agent was called, oldest first.
    pub async fn turns_of(&self, agent: &AgentId, count: usize) -> Result<Vec<Turn>, Error> {
        const PAGE: u32 = 128;
        let (mut turns, mut before) = (Vec::new(), u64::MAX);
        while turns.len() < count
            && let page @ [.., last] = &self.of_kind_before(Event::TICK_TRIAGED, before, PAGE).await?[..]
        {
            before = last.seq;
            turns.extend(page.iter().filter_map(|logged| {
                let Event::Tick(triage::Event::Triaged(triaged)) = &logged.event else { return None };
                let summary = triaged.summary.as_ref()?;
                let failure = || triaged.sync.failures.get(agent).cloned().map(Err);
                let part = summary.agents.get(agent).copied().map(Ok).or_else(failure)?;
                let doings = triaged.doings.get(agent).cloned().unwrap_or_default();
                Some(Turn { tick: summary.tick, at: logged.at, ideas: summary.ideas, part, doings })
            }));
        }
        turns.truncate(count);
        turns.reverse();
        Ok(turns)
    }
}

/// Replays a world up to a tick, and asks one agent again what it made of each idea then. The inner error says
/// why it gave no answer.
pub async fn opinions(
    folder: &Folder,
    runner: &Runner,
    agent: &AgentId,
    tick: u64,
) -> Result<Result<Vec<Opinion>, String>, Error> {
    let mut replay = Replay::open(folder, None).await?;
    let mut before = Mind::default();
    while let Some(logged) = replay.step().await? {
        if let Event::Tick(triage::Event::Triaged(triaged)) = &logged.event
            && let Some(running) = before.triage().running().filter(|running| running.number == tick)
        {
            let charter = before.roster().get(agent.as_str()).map(|agent| &*agent.charter);
            crate::roster::load(runner, &folder.shelf()?, charter).await?;
            let matrix =
                jobs::triage(runner, &before, running, Telling::Again(triaged, Some(agent))).await.matrix;
            let why_not =
                || triaged.sync.failures.get(agent).map_or("it was not asked", String::as_str).to_owned();
            return Ok(matrix.row(agent).ok_or_else(why_not).map(|(scores, fired)| {
                let opinion = |((&thought, &score), &fired)| Opinion { thought, score, fired: fired == 1 };
                matrix.ideas().iter().zip(scores).zip(fired).map(opinion).collect()
            }));
        }
        if replay.mind().triage().ticks() == tick {
            before = replay.mind().clone();
        }
    }
    Ok(Err("no tick with that number has settled".to_owned()))
}
