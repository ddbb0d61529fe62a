//! A ballot in two passes: the model's odds move each stance, and then it says why.

use human42_policy::prompts::{self, EMBEDDED};

use super::{
    character,
    judging::{Judge, Pick},
    matter::Matter,
    sampling::Manner,
    stance::{self, Baselines, Hearing},
    writer::{Chat, Session, answering, introducing},
};
use crate::{Answer, CallError, Occasion, Seat, Utterance, dice};

/// Each step of writing reads all of the weights once, so wide batches are cheaper by the seat.
const BATCH_SEATS: usize = 40;
const LARGEST_COMMITTEE: usize = 15;
const COMMITTEE: Effort = Effort { drafts: 4, second_tries: 5 };
/// Less, so that a roster-wide ballot does not keep its sender waiting.
const ROSTER: Effort = Effort { drafts: 1, second_tries: 8 };
/// The merit below which a reason is worth a second try.
const GOOD_ENOUGH: f32 = 0.15;
const MANNER: Manner = Manner { temperature: 0.4, least_tokens: 5, ideal_tokens: 11, most_tokens: 24 };

/// Every seat's vote, in order, a batch at a time.
pub(super) fn hold<'a>(
    session: &'a Session,
    baselines: &'a mut Baselines,
    occasion: &'a Occasion,
) -> impl Iterator<Item = Result<Utterance, CallError>> {
    let mut sitting = Sitting::open(session, occasion);
    occasion.seats.chunks(BATCH_SEATS).flat_map(move |seats| {
        let votes = sitting
            .as_mut()
            .map_err(|error| error.clone())
            .and_then(|sitting| sitting.poll(baselines, seats));
        votes.unwrap_or_else(|error| vec![Err(error); seats.len()])
    })
}

struct Sitting<'a> {
    session: &'a Session<'a>,
    matter: Matter,
    /// The matter's briefing, read once for every seat.
    briefed: Chat,
    effort: Effort,
    judge: Judge<'a>,
    dice: fastrand::Rng,
    /// Steps through the openings, so that neighbours do not begin alike.
    next_opening: usize,
}

/// How much writing a batch gets.
struct Effort {
    drafts: usize,
    second_tries: usize,
}

/// A seat that has its stance, and the best reason for it so far.
struct Speaker<'a> {
    seat: &'a Seat,
    stance: i8,
    heard: Chat,
    vote: Option<Utterance>,
    merit: f32,
}

impl<'a> Sitting<'a> {
    fn open(session: &'a Session, occasion: &Occasion) -> Result<Self, CallError> {
        let (matter, mut dice) = (Matter::new(session.senses, occasion)?, dice(0, &[&occasion.thought]));
        Ok(Self {
            briefed: session.begin(matter.briefing.clone())?,
            effort: if occasion.seats.len() > LARGEST_COMMITTEE { ROSTER } else { COMMITTEE },
            judge: Judge::new(session.senses, &occasion.thought)?,
            next_opening: dice.u8(..).into(),
            session,
            matter,
            dice,
        })
    }

    fn poll(
        &mut self,
        baselines: &mut Baselines,
        seats: &[Seat],
    ) -> Result<Vec<Result<Utterance, CallError>>, CallError> {
        let hearings = self.hear(seats)?;
        let shifts = baselines.shifts(self.session, self.matter.frame, &hearings)?;
        let mut speakers: Vec<_> = (seats.iter().zip(shifts).zip(hearings))
            .map(|((seat, shift), hearing)| Speaker {
                seat,
                stance: stance::settle(seat, shift),
                heard: hearing.after,
                vote: None,
                merit: f32::MIN,
            })
            .collect();
        self.speak(speakers.iter_mut().collect(), self.matter.may_want)?;

        // An agent's want is what most often leads the model off the subject, so a second try has none.
        let mut weakest: Vec<_> = speakers.iter_mut().filter(|speaker| speaker.merit < GOOD_ENOUGH).collect();
        weakest.sort_by(|a, b| a.merit.total_cmp(&b.merit));
        weakest.truncate(self.effort.second_tries);
        self.speak(weakest, false)?;
        Ok(speakers.into_iter().map(|speaker| speaker.vote.ok_or(CallError::Nonsense)).collect())
    }

    fn hear(&self, seats: &[Seat]) -> Result<Vec<Hearing>, CallError> {
        let introductions: Vec<_> =
            seats.iter().map(|seat| introducing(&character::speaker(&seat.voice))).collect();
        let before = self.session.extend(introductions.iter().map(|text| (&self.briefed, text.clone())))?;
        let after = self.session.extend(before.iter().map(|chat| (chat, self.matter.quote.clone())))?;
        let hearing = |((introduction, before), after)| Hearing {
            introduction,
            before: self.matter.briefing_is_general().then_some(before),
            after,
        };
        Ok(introductions.into_iter().zip(before).zip(after).map(hearing).collect())
    }

    /// Has the model draft reasons for all `speakers` at once. Each keeps the best that it has had.
    fn speak(&mut self, speakers: Vec<&mut Speaker>, may_want: bool) -> Result<(), CallError> {
        if speakers.is_empty() {
            return Ok(());
        }
        let openings: Vec<_> =
            speakers.iter().map(|speaker| self.opening(speaker, may_want)).collect::<Result<_, _>>()?;
        let asks = speakers
            .iter()
            .zip(&openings)
            .map(|(speaker, opening)| (&speaker.heard, answering(&self.ask(speaker), opening)));
        let chats = self.session.extend(asks)?;
        let drafts = self.session.finish(&chats, self.effort.drafts, &MANNER, &mut self.dice)?;
        for (((speaker, opening), chat), drafts) in speakers.into_iter().zip(openings).zip(chats).zip(drafts)
        {
            let stance = speaker.stance;
            let mood = if self.matter.moody { stance.signum() } else { 0 };
            let pick = self.judge.pick(
                &drafts,
                self.matter.frame.cue(stance),
                self.matter.fact.map_or_else(|| character::outlook(&speaker.seat.voice), str::to_owned),
                mood,
            )?;
            if let Some(Pick { at, merit }) = pick.filter(|pick| pick.merit > speaker.merit) {
                let answer = Answer::Cast { stance, reason: opening + &drafts[at].text };
                (speaker.vote, speaker.merit) =
                    (Some(Utterance { answer, call: chat.call(&drafts[at]) }), merit);
            }
        }
        Ok(())
    }

    fn ask(&self, &Speaker { seat, stance, .. }: &Speaker) -> String {
        let ground = seat.noticed(stance).filter(|_| self.matter.moody);
        let noticed = ground.map(|ground| prompts::fill(&EMBEDDED.noticed, &[("ground", &ground)]));
        noticed.unwrap_or_default() + &self.matter.frame.cue(stance).ask
    }

    /// The first words of an answer, which the model goes on from.
    fn opening(&mut self, speaker: &Speaker, may_want: bool) -> Result<String, CallError> {
        let openings = &self.matter.frame.cue(speaker.stance).openings;
        self.next_opening += 1;
        let opening = &openings[self.next_opening % openings.len()];
        // Left to itself, the model would rather invent an answer than retell one.
        if let Some(fact) = self.matter.fact {
            return Ok(format!(
                "{opening} {}",
                character::continuing(character::excerpt(fact, fact.len() / 2))
            ));
        }
        // A want that is followed by a vote against what it asks for reads as a mistake.
        let may_want = may_want && speaker.seat.is_true_to_itself(speaker.stance);
        Ok(match character::want(&speaker.seat.voice, &mut self.dice).filter(|_| may_want) {
            Some(want) if self.judge.bears_on_subject(&speaker.seat.voice.want)? => {
                format!("{want} {opening}")
            }
            _ => opening.clone(),
        })
    }
}
