//! What a model is shown when it speaks for an agent. Nothing here can reach a sealed vote.

use std::{collections::BTreeMap, ops::RangeInclusive};

use human42_broker::{About, Act, Claim, Memory, Occasion, Pull, Remark, Seat, Voice};
use human42_mind::{
    Class, Mind,
    debate::{Debate, Earshot, Form, Speech},
    memory::Recalled,
    roster::{Agent, AgentId, Column},
    thought::{Thought, ThoughtId},
    wording,
};
use human42_wit::Tier;

use crate::{Archive, Error, filing::Filed};

/// How many of the things that moved an agent its model is told of.
const PULLS: usize = 4;

/// One thought's deliberation, with its words and those of the thoughts that its seats recall.
pub struct Briefing<'a> {
    mind: &'a Mind,
    thought: &'a Thought,
    words: BTreeMap<ThoughtId, Filed>,
}

/// What is asked of one agent.
pub struct Part<'a> {
    pub agent: &'a AgentId,
    pub stands: i8,
    pub tier: Tier,
    pub room: RangeInclusive<i8>,
    pub to: Option<&'a AgentId>,
}

impl<'a> Briefing<'a> {
    pub async fn read(archive: &Archive, mind: &'a Mind, thought: &'a Thought) -> Result<Self, Error> {
        let recalled = thought.debate.iter().flat_map(|debate| debate.assembly().recalled.values().flatten());
        let ids = recalled.map(|recalled| recalled.memory.thought).chain([thought.id]);
        let mut words = BTreeMap::from_iter(ids.map(|id| (id, Filed::default())));
        for (id, filed) in &mut words {
            *filed = archive.filed(*id).await?;
        }
        Ok(Self { mind, thought, words })
    }

    /// Puts the thought to `seats`.
    pub fn occasion(&self, act: Act, seats: Vec<Seat>) -> Occasion {
        let claims = self.debate().into_iter().flat_map(Debate::projections);
        let thumbs = self.debate().into_iter().flat_map(Debate::said).filter(|it| it.form == Form::Thumb);
        let (up, down): (Vec<_>, Vec<_>) = thumbs.partition(|thumb| thumb.stance > 0);
        Occasion {
            thought: self.text().unwrap_or_default(),
            is_question: self.thought.class == Some(Class::Question),
            act,
            seats,
            claims: claims.map(|(agent, stance)| self.claim(agent, stance)).collect(),
            thumbs: (up.len(), down.len()),
        }
    }

    /// What one agent's model is told, or why it cannot be asked.
    pub fn seat(&self, Part { agent: id, stands, tier, room, to }: Part) -> Result<Seat, String> {
        self.text().ok_or_else(|| Error::Missing(self.thought.id).to_string())?;
        let agent = self.mind.roster().get(id.as_str()).ok_or("it has left the roster")?;
        let heard = self.debate().into_iter().flat_map(|debate| debate.heard_by(id));
        let last_remark = |other| self.remark(id, self.debate()?.last_by(other)?.1, Earshot::Whole);
        let recalled = self.debate().map_or(&[][..], |debate| debate.recalled_by(id));
        Ok(Seat {
            voice: voice(agent),
            stands,
            tier,
            room,
            pulls: self.pulls(agent),
            heard: heard.filter_map(|(speech, earshot)| self.remark(id, speech, earshot)).collect(),
            counterpart: to.and_then(last_remark),
            memories: recalled.iter().filter_map(|recalled| self.memory(recalled)).collect(),
        })
    }

    /// A ballot that opened before version 3 of the log has none.
    fn debate(&self) -> Option<&'a Debate> {
        self.thought.debate.as_deref()
    }

    fn text(&self) -> Option<String> {
        self.words[&self.thought.id].text(self.thought.arrival.text)
    }

    fn remark(&self, hearer: &AgentId, speech: &Speech, earshot: Earshot) -> Option<Remark> {
        let text = self.words[&self.thought.id].text(speech.text?)?;
        Some(Remark {
            speaker: self.name(&speech.speaker),
            is_own: speech.speaker == *hearer,
            to: speech.to.as_ref().map(|to| self.name(to)),
            text: if earshot == Earshot::Whole { text } else { self.cut(&text)? },
            stance: speech.stance,
            moved_from: speech.moved.as_ref().map(|moved| moved.from),
        })
    }

    /// None once any of its words have been erased.
    fn memory(&self, Recalled { memory, .. }: &Recalled) -> Option<Memory> {
        let quote = |digest| self.cut(&self.words[&memory.thought].text(digest)?);
        Some(Memory {
            thought: quote(memory.text)?,
            by: self.name(&memory.by),
            argument: quote(memory.argument)?,
            answer: quote(memory.answer)?,
        })
    }

    fn claim(&self, agent: &AgentId, stance: i8) -> Claim {
        let record = self.mind.divergence(agent, self.thought.seat_from);
        Claim {
            name: self.name(agent),
            stance,
            is_author: self.thought.arrival.author.as_ref() == Some(agent),
            reversals: (100 * record.reversed / record.votes.max(1)) as u8,
        }
    }

    /// The weights that the thought pressed on hardest, which give a model something true to say.
    fn pulls(&self, agent: &Agent) -> Vec<Pull> {
        let pulls =
            self.thought.sensed.iter().flat_map(|sensed| agent.pulls(sensed, &self.mind.world().typical));
        let told = pulls.take(PULLS).filter_map(|pull| {
            let about = match pull.column {
                Column::Feature(feature) => About::Feature(feature),
                Column::Topic { name, .. } => {
                    About::Topic { name: name.to_owned(), topic: agent.charter.topics.get(name)?.clone() }
                }
            };
            Some(Pull { about, above_typical: pull.above_typical, points: pull.points as i16 })
        });
        told.collect()
    }

    fn name(&self, agent: &AgentId) -> String {
        self.mind.roster().name_of(agent).to_owned()
    }

    fn cut(&self, text: &str) -> Option<String> {
        wording::speech(text, self.mind.world().parameters.overheard_words)
    }
}

pub fn voice(agent: &Agent) -> Voice {
    let charter = &agent.charter;
    Voice {
        id: charter.id.to_string(),
        name: charter.name.clone(),
        want: charter.want.clone(),
        persona: charter.persona.clone(),
    }
}
