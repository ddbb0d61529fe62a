//! Who speaks next.

use std::cmp::Reverse;

use human42_policy::Parameters;

use super::{Cue, Debate, Form, Speech, Step};
use crate::{ballot::Committee, roster::AgentId};

const OPENING: [Form; 5] = [Form::Statement, Form::Blurb, Form::Question, Form::Reply, Form::Thumb];
const ROUND: [Form; 3] = [Form::Argument, Form::Answer, Form::Reconsideration];

/// The next step that has a speaker, if there is one.
pub(super) fn next(debate: &Debate, parameters: &Parameters) -> Option<(Step, Vec<Cue>)> {
    if debate.is_adjourned() || debate.assembly.allowance == 0 {
        return None;
    }
    let rounds = (1..=parameters.debate_rounds).flat_map(|round| ROUND.map(|form| Step { round, form }));
    (OPENING.map(|form| Step { round: 0, form }).into_iter().chain(rounds))
        .filter(|step| Some(*step) > debate.step)
        .map(|step| (step, Agenda { debate, parameters }.cues(step)))
        .find(|(_, cues)| !cues.is_empty())
}

struct Agenda<'a> {
    debate: &'a Debate,
    parameters: &'a Parameters,
}

impl Agenda<'_> {
    fn cues(&self, Step { round, form }: Step) -> Vec<Cue> {
        let Self { debate, parameters } = self;
        let left = debate.allowance_left();
        // Words may take only part of what is left, so that the rest of the gallery still gets a thumb.
        let afford = |fifths: u32, cost: u32| (left * fifths / 5 / cost) as usize;
        let gallery = debate.gallery().map(|(agent, _)| agent);
        match form {
            Form::Statement => self.front_bench().map(to_the_room).collect(),
            Form::Blurb => gallery.take(afford(2, form.cost(parameters))).map(to_the_room).collect(),
            Form::Question => self.questions(afford(3, form.cost(parameters) + Form::Reply.cost(parameters))),
            Form::Reply => self.said(round, Form::Question).filter_map(in_return).collect(),
            Form::Thumb => (gallery
                .filter(|agent| debate.last_by(agent).is_none() && debate.stands(agent) != 0))
            .take(afford(5, form.cost(parameters)))
            .map(to_the_room)
            .collect(),
            Form::Argument if round == 1 => self.pairs(),
            Form::Argument => {
                let still_apart = |answer: &&Speech| {
                    answer.stance < 0
                        && debate.stands(&answer.speaker) < 0
                        && answer.to.as_ref().is_some_and(|supporter| debate.stands(supporter) > 0)
                };
                self.said(round - 1, Form::Answer).filter(still_apart).filter_map(in_return).collect()
            }
            Form::Answer => self.said(round, Form::Argument).filter_map(in_return).collect(),
            Form::Reconsideration => {
                let is_due =
                    parameters.debate_reconsider && self.said(round, Form::Argument).next().is_some();
                self.front_bench().filter(|_| is_due).map(to_the_room).collect()
            }
        }
    }

    /// The seats that speak. When the whole roster votes, the most interested argue and the rest listen.
    fn front_bench(&self) -> impl Iterator<Item = &AgentId> {
        self.debate.assembly.seats.iter().take(Committee::LARGEST).map(|seat| &seat.agent)
    }

    /// The strongest supporter with the strongest detractor, and so on inwards.
    fn pairs(&self) -> Vec<Cue> {
        let pairs = self.side(1).into_iter().zip(self.side(-1)).take(self.parameters.debate_pairs as usize);
        pairs.map(|(supporter, detractor)| to_one(supporter, detractor)).collect()
    }

    /// The keenest of the gallery, each to the strongest seat on the other side that nobody has asked yet.
    fn questions(&self, most: usize) -> Vec<Cue> {
        let (mut supporters, mut detractors) = (self.side(1).into_iter(), self.side(-1).into_iter());
        let ask = |(asker, natural): (&AgentId, i8)| match natural.signum() {
            1 => Some(to_one(asker, detractors.next()?)),
            -1 => Some(to_one(asker, supporters.next()?)),
            _ => None,
        };
        self.debate.gallery().filter_map(ask).take(most).collect()
    }

    /// The seats that made a statement and now stand on one side, strongest first.
    fn side(&self, sign: i8) -> Vec<&AgentId> {
        let strength = |agent| self.debate.stands(agent) * sign;
        let stated = self.said(0, Form::Statement).map(|statement| &statement.speaker);
        let mut side = Vec::from_iter(stated.filter(|agent| strength(agent) > 0));
        side.sort_by_key(|agent| (Reverse(strength(agent)), *agent));
        side
    }

    fn said(&self, round: u32, form: Form) -> impl Iterator<Item = &Speech> {
        self.debate.said().filter(move |speech| (speech.round, speech.form) == (round, form))
    }
}

fn to_the_room(speaker: &AgentId) -> Cue {
    Cue { speaker: speaker.clone(), to: None }
}

fn to_one(speaker: &AgentId, to: &AgentId) -> Cue {
    Cue { speaker: speaker.clone(), to: Some(to.clone()) }
}

fn in_return(speech: &Speech) -> Option<Cue> {
    Some(to_one(speech.to.as_ref()?, &speech.speaker))
}
