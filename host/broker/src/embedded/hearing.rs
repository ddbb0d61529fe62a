//! Each agent's conversation up to the thought, which every turn of a deliberation goes on from.

use std::collections::HashMap;

use human42_policy::prompts::EMBEDDED;

use super::{
    character,
    matter::Matter,
    turn,
    writer::{Chat, Session, answering, introducing},
};
use crate::{Call, CallError, Remark, Seat};

/// A committee, its onlookers and the strangers. Each takes about 6 MB.
const MOST_KEPT: usize = 24;

/// One agent's conversation, on either side of hearing the thought.
#[derive(Clone)]
pub(super) struct Hearing {
    /// What the model is told of the agent.
    pub introduction: String,
    /// Absent when the model had been told something of the thought by then.
    pub before: Option<Chat>,
    pub after: Chat,
}

/// What the model has read of the thought in hand.
#[derive(Default)]
pub(super) struct Hearings {
    /// The briefing and the quotation that all of this is about.
    matter: (String, String),
    briefed: Option<Chat>,
    /// By an agent's introduction and its memory.
    kept: HashMap<(String, String), Hearing>,
    /// How likely a stranger is to make each argument.
    usual: HashMap<(String, String), f32>,
}

impl Hearings {
    pub fn of(
        &mut self,
        session: &Session,
        matter: &Matter,
        seats: &[Seat],
    ) -> Result<Vec<Hearing>, CallError> {
        let agent = |seat: &Seat| (introducing(&character::speaker(&seat.voice)), turn::memory(seat));
        self.read(session, matter, seats.iter().map(agent).collect())
    }

    /// The conversations of some agents who are nobody in particular, the plainest first.
    pub fn strangers(
        &mut self,
        session: &Session,
        matter: &Matter,
        count: usize,
    ) -> Result<Vec<Chat>, CallError> {
        let strangers = EMBEDDED.strangers.iter().take(count).map(|it| (introducing(it), String::new()));
        Ok(self
            .read(session, matter, strangers.collect())?
            .into_iter()
            .map(|hearing| hearing.after)
            .collect())
    }

    /// How much likelier this agent is to make `argument` itself than a stranger is, in log-odds.
    ///
    /// Asked whether it agrees, the model answers alike for every persona. What it would say differs.
    pub fn appeal(
        &mut self,
        session: &Session,
        matter: &Matter,
        hearing: &Hearing,
        argument: &Remark,
    ) -> Result<(f32, Call), CallError> {
        let ask = answering(&matter.frame.cue(argument.stance).ask, &EMBEDDED.trying_on);
        let point = turn::point(&argument.text);
        let (own, call) = session.likelihood(&hearing.after, &ask, &point)?;
        let key = (ask, point);
        if !self.usual.contains_key(&key) {
            let (strangers, mut total) = (self.strangers(session, matter, usize::MAX)?, 0.0);
            for stranger in &strangers {
                total += session.likelihood(stranger, &key.0, &key.1)?.0;
            }
            self.usual.insert(key.clone(), total / strangers.len() as f32);
        }
        Ok((own - self.usual[&key], call))
    }

    fn read(
        &mut self,
        session: &Session,
        matter: &Matter,
        agents: Vec<(String, String)>,
    ) -> Result<Vec<Hearing>, CallError> {
        let about = (matter.briefing.clone(), matter.quote.clone());
        if self.matter != about {
            *self = Self { matter: about, ..Self::default() };
        }
        let briefed = match &self.briefed {
            Some(briefed) => briefed,
            None => self.briefed.insert(session.begin(matter.briefing.clone())?),
        };
        let unread = Vec::from_iter(agents.iter().filter(|agent| !self.kept.contains_key(agent)));
        let before =
            session.extend(unread.iter().map(|(introduction, _)| (briefed, introduction.clone())))?;
        let quotes = unread.iter().map(|(_, memory)| memory.clone() + &matter.quote);
        let after = session.extend(before.iter().zip(quotes))?;
        let mut read = HashMap::new();
        for ((agent, before), after) in unread.into_iter().zip(before).zip(after) {
            let before = matter.briefing_is_general().then_some(before);
            read.insert(agent.clone(), Hearing { introduction: agent.0.clone(), before, after });
        }
        let hearings =
            agents.iter().map(|agent| read.get(agent).unwrap_or_else(|| &self.kept[agent]).clone());
        let hearings = hearings.collect();
        self.kept.extend(read.into_iter().take(MOST_KEPT - self.kept.len()));
        Ok(hearings)
    }
}
