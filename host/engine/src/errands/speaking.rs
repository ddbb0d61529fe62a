//! Errands in which a model speaks for an agent: votes and daydreams.

use std::cmp::Reverse;

use futures_util::{StreamExt, TryStreamExt};
use human42_broker::{About, Act, Occasion, Pull, Seat, Voice};
use human42_mind::{
    Class, Input, Mind,
    ballot::BallotId,
    roster::{Agent, AgentId},
    thought::Sensed,
    wording,
};
use human42_policy::Readings;

use super::Means;
use crate::{
    Error, codec,
    door::Letter,
    filing::{self, Kind, SealedVote},
    tasks::Column,
};

/// How many of the things that moved an agent its model is told of.
const PULLS: usize = 4;

impl Means {
    pub(super) async fn vote(&self, mind: &Mind, id: BallotId) -> Result<(), Error> {
        let Some((thought, ballot)) = mind.open_ballot(id) else { return Ok(()) };
        let blocked = |agent: &AgentId, why: String| {
            Letter::result(Input::SeatBlocked { ballot: id, agent: agent.clone(), why })
        };
        let text = self.engine.archive.filed(thought.id).await?.text(thought.arrival.text);
        let (Some(text), Some(sensed)) = (text, &thought.sensed) else {
            let why = Error::Missing(thought.id).to_string();
            return self
                .deliver(Vec::from_iter(ballot.outstanding().map(|seat| blocked(&seat.agent, why.clone()))))
                .await;
        };
        let (mut agents, mut seats) = (Vec::new(), Vec::new());
        for seat in ballot.outstanding() {
            let Some(agent) = mind.roster().get(seat.agent.as_str()) else {
                self.deliver([blocked(&seat.agent, "it has left the roster".to_owned())]).await?;
                continue;
            };
            let pulls = pulls(agent, sensed, &mind.world().typical);
            seats.push(Seat {
                voice: voice(agent),
                stands: seat.natural,
                heard: Vec::new(),
                counterpart: None,
                memories: Vec::new(),
                tier: seat.tier,
                room: seat.room(),
                pulls,
            });
            agents.push(agent.id());
        }
        let is_question = thought.class == Some(Class::Question);
        let letters = self
            .broker
            .speak(Occasion {
                thought: text,
                is_question,
                act: Act::Vote,
                seats,
                claims: Vec::new(),
                thumbs: (0, 0),
            })
            .map(|(seat, vote)| {
                Ok(match vote {
                    Ok(vote) => {
                        let sealed = filing::salt(Kind::Vote, codec::json(&SealedVote::from(vote)));
                        let (agent, commitment) = (agents[seat].clone(), sealed.digest());
                        Letter::result(Input::Voted { ballot: id, agent, commitment }).enclosing([sealed])
                    }
                    Err(error) => {
                        tracing::warn!(agent = %agents[seat], "blocked: {error}");
                        blocked(agents[seat], error.to_string())
                    }
                })
            });
        Ok(letters.try_for_each_concurrent(None, |letter| self.engine.door.deliver(letter)).await?)
    }

    pub(super) async fn daydream(&self, mind: &Mind) -> Result<(), Error> {
        let Some(asked) = mind.daydreams().asked() else { return Ok(()) };
        let dreamt = async {
            let agent = mind.roster().get(asked.agent.as_str()).ok_or("its dreamer has left the roster")?;
            let daydream =
                self.broker.daydream(voice(agent), asked.turn).await.map_err(|error| error.to_string())?;
            let limit = mind.world().parameters.max_characters;
            let text = wording::daydream(&daydream.text, limit).map_err(|unfit| unfit.to_string())?;
            Ok::<_, String>([
                filing::salt(Kind::Text, text),
                filing::salt(Kind::Call, codec::json(&daydream.call)),
            ])
        };
        let dreamt =
            dreamt.await.inspect_err(|why| tracing::warn!(agent = %asked.agent, "no daydream: {why}"));
        let result =
            dreamt.as_ref().map(|[text, call]| (text.digest(), call.digest())).map_err(String::clone);
        let letter = Letter::result(Input::Daydreamt { turn: asked.turn, result });
        self.deliver([letter.enclosing(dreamt.into_iter().flatten())]).await
    }
}

fn voice(agent: &Agent) -> Voice {
    let charter = &agent.charter;
    Voice {
        id: charter.id.to_string(),
        name: charter.name.clone(),
        want: charter.want.clone(),
        persona: charter.persona.clone(),
    }
}

/// The weights that the thought pressed on hardest, which give a model something true to say.
fn pulls(agent: &Agent, sensed: &Sensed, typical: &Readings) -> Vec<Pull> {
    let pull = |(feature, &weight): (&String, &i16)| {
        let column = Column::named(agent, feature)?;
        let deviation = i32::from(column.reading(sensed) - column.typical(typical));
        let about = match column {
            Column::Feature(feature) => About::Feature(feature),
            Column::Topic { name, .. } => {
                About::Topic { name: name.to_owned(), topic: agent.charter.topics.get(name)?.clone() }
            }
        };
        let points = (deviation * i32::from(weight) / 1000) as i16;
        (points != 0).then_some(Pull { about, above_typical: deviation > 0, points })
    };
    let mut pulls: Vec<Pull> = agent.charter.values.iter().filter_map(pull).collect();
    pulls.sort_by_key(|pull| Reverse(pull.points.abs()));
    pulls.truncate(PULLS);
    pulls
}
