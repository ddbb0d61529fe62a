//! Errands in which a model speaks for an agent: turns of a debate, votes and daydreams.

use futures_util::{StreamExt, TryStreamExt, stream};
use human42_broker::{Act, Answer, CallError, Utterance};
use human42_mind::{
    Input, Mind,
    ballot::BallotId,
    debate::{self, Form, Step},
    roster::AgentId,
    thought::Thought,
    wording,
};
use human42_wit::Tier;

use super::{
    Means,
    briefing::{Briefing, Part, voice},
};
use crate::{
    Error, codec,
    door::Letter,
    filing::{Kind, SealedVote},
};

/// The length of the longest reason for a vote. A longer one is cut.
const REASON_WORDS: u32 = 100;

impl Means {
    pub(super) async fn speak(&self, mind: &Mind, ballot: BallotId, step: Step) -> Result<(), Error> {
        let Some((thought, debate)) = mind.arguing(ballot) else { return Ok(()) };
        let act = match step.form {
            Form::Statement | Form::Blurb | Form::Thumb => Act::State,
            Form::Question | Form::Argument => Act::Challenge,
            Form::Reply | Form::Answer => Act::Answer,
            Form::Reconsideration => Act::Reconsider,
        };
        let parts = debate.floor().iter().map(|cue| Part {
            agent: &cue.speaker,
            stands: debate.stands(&cue.speaker),
            // Reconsidering has the whole scale whatever was bought, so it buys the least.
            tier: debate
                .seat(&cue.speaker)
                .filter(|_| act != Act::Reconsider)
                .map_or(Tier::Cheap, |it| it.tier),
            room: debate.room(&cue.speaker, step.form),
            to: cue.to.as_ref(),
        });
        let letter = |agent: &AgentId, said: Result<Utterance, String>| {
            let mut enclosed = Vec::new();
            let mut file =
                |kind, body: String| enclosed.push_mut(self.engine.salts.words(kind, body)).digest();
            let said = said.map(|Utterance { answer, call }| {
                let (stance, text) = match answer {
                    Answer::Cast { stance, reason } => {
                        (stance, wording::speech(&reason, mind.world().parameters.turn_words))
                    }
                    Answer::Declined => (debate.stands(agent), None),
                };
                let text = text.map(|text| file(Kind::Speech, text));
                debate::Utterance { stance, text, call: file(Kind::Call, codec::json(&call)) }
            });
            Letter::result(Input::Spoke { ballot, step, agent: agent.clone(), said }).enclosing(enclosed)
        };
        self.put(mind, thought, act, parts.collect(), letter).await
    }

    pub(super) async fn vote(&self, mind: &Mind, ballot: BallotId) -> Result<(), Error> {
        let Some((thought, open)) = mind.open_ballot(ballot) else { return Ok(()) };
        let parts = open.outstanding().map(|seat| Part {
            agent: &seat.agent,
            stands: thought.debate.as_ref().map_or(seat.anchor, |debate| debate.stands(&seat.agent)),
            tier: seat.tier,
            room: seat.room(),
            to: None,
        });
        let letter = |agent: &AgentId, said: Result<Utterance, String>| match said.and_then(seal) {
            Ok(vote) => {
                let sealed = self.engine.salts.words(Kind::Vote, codec::json(&vote));
                let (agent, commitment) = (agent.clone(), sealed.digest());
                Letter::result(Input::Voted { ballot, agent, commitment }).enclosing([sealed])
            }
            Err(why) => Letter::result(Input::SeatBlocked { ballot, agent: agent.clone(), why }),
        };
        self.put(mind, thought, Act::Vote, parts.collect(), letter).await
    }

    pub(super) async fn daydream(&self, mind: &Mind) -> Result<(), Error> {
        let Some(asked) = mind.daydreams().asked() else { return Ok(()) };
        let dreamt = async {
            let agent = mind.roster().get(asked.agent.as_str()).ok_or("its dreamer has left the roster")?;
            let daydream = self
                .engine
                .broker
                .daydream(voice(agent), asked.turn)
                .await
                .map_err(|error| error.to_string())?;
            let limit = mind.world().parameters.max_characters;
            let text = wording::daydream(&daydream.text, limit).map_err(|unfit| unfit.to_string())?;
            let salts = &self.engine.salts;
            Ok::<_, String>([
                salts.words(Kind::Text, text),
                salts.words(Kind::Call, codec::json(&daydream.call)),
            ])
        };
        let dreamt =
            dreamt.await.inspect_err(|why| tracing::warn!(agent = %asked.agent, "no daydream: {why}"));
        let result =
            dreamt.as_ref().map(|[text, call]| (text.digest(), call.digest())).map_err(String::clone);
        let letter = Letter::result(Input::Daydreamt { turn: asked.turn, result });
        self.deliver([letter.enclosing(dreamt.into_iter().flatten())]).await
    }

    /// Asks a model for each of `parts`, and sends the `letter` for each answer or failure as it comes.
    async fn put(
        &self,
        mind: &Mind,
        thought: &Thought,
        act: Act,
        parts: Vec<Part<'_>>,
        letter: impl Fn(&AgentId, Result<Utterance, String>) -> Letter,
    ) -> Result<(), Error> {
        let briefing = Briefing::read(&self.engine.archive, mind, thought).await?;
        let (mut agents, mut seats, mut unasked) = (Vec::new(), Vec::new(), Vec::new());
        for part in parts {
            let agent = part.agent;
            match briefing.seat(part) {
                Ok(seat) => {
                    agents.push(agent);
                    seats.push(seat);
                }
                Err(why) => unasked.push(letter(agent, Err(why))),
            }
        }
        let answers = self.engine.broker.speak(briefing.occasion(act, seats)).map(|(at, said)| {
            let said = said.inspect_err(|error| tracing::warn!(agent = %agents[at], "no answer: {error}"));
            letter(agents[at], said.map_err(|error| error.to_string()))
        });
        let letters = stream::iter(unasked).chain(answers).map(Ok);
        Ok(letters.try_for_each_concurrent(None, |letter| self.engine.door.deliver(letter)).await?)
    }
}

fn seal(Utterance { answer, call }: Utterance) -> Result<SealedVote, String> {
    let Answer::Cast { stance, reason } = answer else {
        return Ok(SealedVote { stance: None, reason: None, call });
    };
    let reason = wording::speech(&reason, REASON_WORDS).ok_or_else(|| CallError::Nonsense.to_string())?;
    Ok(SealedVote { stance: Some(stance), reason: Some(reason), call })
}
