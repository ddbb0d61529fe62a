//! Any act in two passes: the model's odds settle each stance, and then it says why.

use human42_policy::prompts::EMBEDDED;

use super::{
    Embedded, character,
    hearing::{Hearing, Hearings},
    judging::{Aim, Judge, Pick},
    matter::Matter,
    sampling::Manner,
    stance::{self, Baselines},
    turn::{self, Opening, Part},
    writer::{Begun, Chat, Session, answering},
};
use crate::{Act, Answer, Call, CallError, Occasion, Remark, Seat, Utterance, dice};

const LARGEST_COMMITTEE: usize = 15;
/// Each step of writing reads all of the weights once, so a few speakers can have many drafts for little more.
const DEBATE: Effort = Effort { seats: 1, openings: 3, drafts: 3, second_tries: 0 };
const COMMITTEE: Effort = Effort { seats: 4, openings: 1, drafts: 4, second_tries: 1 };
/// Less, so that a roster-wide ballot does not keep its sender waiting.
const ROSTER: Effort = Effort { seats: 10, openings: 1, drafts: 1, second_tries: 0 };
/// No aside may make a turn longer than this.
const TURN_WORDS: usize = 40;
/// The merit below which a reason is worth a second try.
const GOOD_ENOUGH: f32 = 0.0;
const MANNER: Manner = Manner { temperature: 0.4, least_tokens: 5, ideal_tokens: 11, most_tokens: 22 };

/// What one job leaves for the next. It saves time, and changes no answer.
#[derive(Default)]
pub(super) struct Notes {
    baselines: Baselines,
    hearings: Hearings,
}

/// Sends what each seat says, in order, a batch at a time, for as long as it is wanted.
pub(super) fn hold(
    session: &Session,
    notes: &mut Notes,
    occasion: &Occasion,
    send: &dyn Fn(Result<Utterance, CallError>),
) {
    let effort = match occasion.act {
        _ if occasion.seats.len() > LARGEST_COMMITTEE => ROSTER,
        Act::Challenge | Act::Answer => DEBATE,
        Act::State | Act::Reconsider | Act::Vote => COMMITTEE,
    };
    let mut sitting = Sitting::open(session, occasion, effort);
    for seats in occasion.seats.chunks(effort.seats).take_while(|_| (session.wanted)()) {
        let said = sitting.as_mut().map_err(|error| error.clone()).and_then(|it| it.ask(notes, seats));
        said.unwrap_or_else(|error| vec![Err(error); seats.len()]).into_iter().for_each(send);
    }
    if occasion.act == Act::Vote {
        notes.hearings = Hearings::default();
    }
}

struct Sitting<'a> {
    session: &'a Session<'a>,
    act: Act,
    matter: Matter,
    effort: Effort,
    judge: Judge<'a>,
    dice: fastrand::Rng,
    /// Steps through the openings, so that neighbours do not begin alike.
    next_opening: usize,
}

/// How many seats make a batch, and how much writing it gets.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Effort {
    seats: usize,
    openings: usize,
    drafts: usize,
    second_tries: usize,
}

/// A seat that has its stance, and the best that it has found to say so far.
struct Speaker<'a> {
    part: Part<'a>,
    hearing: Hearing,
    best: Option<Utterance>,
    merit: f32,
}

impl<'a> Sitting<'a> {
    fn open(session: &'a Session, occasion: &Occasion, effort: Effort) -> Result<Self, CallError> {
        let moment = occasion.seats.first().map(|seat| occasion.moment(seat)).unwrap_or_default();
        let mut dice = dice(session.seed, &[&occasion.thought, &moment]);
        Ok(Self {
            act: occasion.act,
            matter: Matter::new(session.senses, occasion)?,
            judge: Judge::new(session.senses, &occasion.thought)?,
            next_opening: dice.u8(..).into(),
            session,
            effort,
            dice,
        })
    }

    fn ask(
        &mut self,
        notes: &mut Notes,
        seats: &[Seat],
    ) -> Result<Vec<Result<Utterance, CallError>>, CallError> {
        if self.act == Act::Challenge && !self.matter.is_arguable() {
            let unasked = Call { model: Embedded::NAME.to_owned(), ..Call::default() };
            return Ok(vec![Ok(Utterance { answer: Answer::Declined, call: unasked }); seats.len()]);
        }
        let hearings = notes.hearings.of(self.session, &self.matter, seats)?;
        // The thought itself moves a seat only once. After that it takes an argument.
        let act = self.act;
        let is_fresh = |seat: &Seat| act == Act::State || act == Act::Vote && seat.said().next().is_none();
        let fresh = seats.iter().zip(&hearings).filter(|(seat, _)| is_fresh(seat)).map(|(_, it)| it);
        let mut shifts =
            notes.baselines.shifts(self.session, self.matter.frame, &Vec::from_iter(fresh))?.into_iter();
        let mut speakers = Vec::new();
        for (seat, hearing) in seats.iter().zip(hearings) {
            let shift = is_fresh(seat).then(|| shifts.next()).flatten();
            speakers.push(self.settle(&mut notes.hearings, seat, hearing, shift)?);
        }
        let stranger =
            notes.hearings.strangers(self.session, &self.matter, (self.effort != ROSTER).into())?.pop();
        let silent = speakers.iter_mut().filter(|speaker| speaker.best.is_none());
        self.speak(silent.collect(), stranger.as_ref(), self.effort.drafts)?;

        let mut weakest: Vec<_> = speakers.iter_mut().filter(|speaker| speaker.merit < GOOD_ENOUGH).collect();
        weakest.sort_by(|a, b| a.merit.total_cmp(&b.merit));
        let speechless = weakest.iter().filter(|speaker| speaker.best.is_none()).count();
        weakest.truncate(speechless.max(self.effort.second_tries));
        self.speak(weakest, stranger.as_ref(), COMMITTEE.drafts)?;
        Ok(speakers.into_iter().map(|speaker| speaker.best.ok_or(CallError::Nonsense)).collect())
    }

    /// Finds `seat` its stance: by its `shift` on first hearing the thought, or else by an argument's appeal.
    fn settle<'s>(
        &mut self,
        hearings: &mut Hearings,
        seat: &'s Seat,
        hearing: Hearing,
        shift: Option<f32>,
    ) -> Result<Speaker<'s>, CallError> {
        let mut stance = shift.map_or(seat.stance(), |shift| stance::settle(seat, shift));
        let foil = match self.act {
            Act::State => None,
            Act::Challenge | Act::Answer => seat.counterpart.as_ref(),
            Act::Reconsider | Act::Vote => self.weightiest(seat, stance)?,
        };
        let may_move = shift.is_none() && self.act != Act::Challenge;
        let mut record = hearing.after.call("", 0);
        if let Some(argument) = foil.filter(|foil| may_move && foil.opposes(stance))
            && self.has_force(seat, argument)?
        {
            let appeal;
            (appeal, record) = hearings.appeal(self.session, &self.matter, &hearing, argument)?;
            stance = stance::sway(seat, self.act, argument, appeal);
        }
        let stays = self.act == Act::Reconsider && stance == seat.stance();
        let answer = Answer::Cast { stance, reason: String::new() };
        Ok(Speaker {
            part: Part { seat, act: self.act, stance, foil },
            best: stays.then_some(Utterance { answer, call: record }),
            merit: if stays { f32::MAX } else { f32::MIN },
            hearing,
        })
    }

    /// Whether `argument` is about the thought, and is not one that `seat` has had in other words and moved on.
    fn has_force(&mut self, seat: &Seat, argument: &Remark) -> Result<bool, CallError> {
        let spent = seat.spent().filter(|spent| !spent.opposes(argument.stance));
        let (spent, point) =
            (Vec::from_iter(spent.map(|it| turn::point(&it.text))), turn::point(&argument.text));
        let is_spent = self.judge.nearest(&spent, &point)?.is_some_and(|pick| pick.is_the_same_point());
        Ok(!is_spent && self.judge.nearest_to_subject(&[point])?.is_some_and(|pick| pick.is_to_the_point()))
    }

    /// Of the other side's latest remarks, the one that is nearest to what the agent cares about.
    ///
    /// A roster has no time to be steered, and would recite an objection as its own. It hears its own side.
    fn weightiest<'s>(&mut self, seat: &'s Seat, stance: i8) -> Result<Option<&'s Remark>, CallError> {
        let mut latest: Vec<&Remark> = Vec::new();
        for remark in seat.heard.iter().rev().filter(|remark| !remark.is_own) {
            if latest.iter().all(|later| later.speaker != remark.speaker) {
                latest.push(remark);
            }
        }
        latest.retain(|remark| match self.effort {
            ROSTER => !remark.opposes(stance) && remark.stance != 0,
            _ => remark.opposes(stance) && seat.spent().all(|spent| spent != *remark),
        });
        let points = Vec::from_iter(latest.iter().map(|remark| turn::point(&remark.text)));
        Ok(self.judge.nearest(&points, &character::outlook(&seat.voice))?.map(|pick| latest[pick.at]))
    }

    /// Has the model draft for all `speakers` at once. Each keeps the best that it has had.
    ///
    /// Left alone, the model says the same for every agent and slides towards whoever spoke last. So each is
    /// steered away from what a `stranger` would say on the other side.
    fn speak(
        &mut self,
        speakers: Vec<&mut Speaker>,
        stranger: Option<&Chat>,
        drafts: usize,
    ) -> Result<(), CallError> {
        if speakers.is_empty() {
            return Ok(());
        }
        let each = self.effort.openings;
        let (mut openings, mut asks) = (Vec::new(), Vec::new());
        for Speaker { part, hearing, .. } in speakers.iter().map(|speaker| &**speaker) {
            for _ in 0..each {
                self.next_opening += 1;
                let opening = part.opening(&self.matter, self.next_opening);
                asks.push((&hearing.after, answering(&part.ask(&self.matter), &opening.shown)));
                let rival = answering(&part.rival_ask(&self.matter), &opening.rival);
                asks.extend(stranger.map(|stranger| (stranger, rival)));
                let stale = part.seat.said().chain(part.foil.filter(|_| self.act == Act::Vote));
                let stale = Vec::from_iter(stale.map(|remark| turn::point(&remark.text)).chain(part.names()));
                openings.push((opening, stale.join(" ")));
            }
        }
        let mut chats = self.session.extend(asks)?.into_iter();
        let begin = |(_, stale): &(_, String)| {
            Some(Begun {
                chat: chats.next()?,
                rival: stranger.and_then(|_| chats.next()),
                stale: stale.clone(),
            })
        };
        let begun = Vec::from_iter(openings.iter().filter_map(begin));
        let drafts = self.session.finish(&begun, drafts, &MANNER, &mut self.dice)?;
        let mut attempts = openings.iter().zip(&begun).zip(&drafts);
        for speaker in speakers {
            let (origins, drafts): (Vec<_>, Vec<_>) = (attempts.by_ref().take(each))
                .flat_map(|(origin, drafts)| drafts.iter().map(move |draft| (origin, draft)))
                .unzip();
            let aim = self.aim(&speaker.part);
            let pick = self.judge.pick(&drafts, &aim)?;
            if let Some(Pick { at, merit }) = pick.filter(|pick| pick.merit > speaker.merit) {
                let (((Opening { spoken, .. }, _), Begun { chat, .. }), draft) = (origins[at], drafts[at]);
                let reason = self.with_aside(&speaker.part, spoken.clone() + &draft.text)?;
                let answer = Answer::Cast { stance: speaker.part.stance, reason };
                speaker.best = Some(Utterance { answer, call: chat.call(&draft.text, draft.tokens) });
                speaker.merit = merit;
            }
        }
        Ok(())
    }

    /// Puts before `words` something from the agent's own file that suits the thought, and that it has not said.
    ///
    /// The model is not shown it, as it would then go on about that.
    fn with_aside(
        &mut self,
        &Part { seat, act, stance, .. }: &Part,
        words: String,
    ) -> Result<String, CallError> {
        // An aside that is followed by a stance against what it asks for reads as a mistake.
        let in_debate = matches!(act, Act::Challenge | Act::Answer) && stance == seat.stance();
        let introduces = seat.said().next().is_none() && seat.is_true_to_itself(stance);
        if !(self.matter.may_digress && (in_debate || introduces)) {
            return Ok(words);
        }
        let mut asides = character::asides(&seat.voice, self.dice.choice(&EMBEDDED.wants));
        asides.retain(|aside| {
            let mut said = seat.said().map(|remark| &remark.text).chain([&words]);
            aside.split(' ').chain(words.split(' ')).count() <= TURN_WORDS
                && !said.any(|said| character::is_repeated(aside, said))
        });
        let pick = self.judge.nearest_to_subject(&asides)?.filter(|pick| in_debate || pick.is_to_the_point());
        Ok(pick.map(|pick| asides[pick.at].clone() + " ").unwrap_or_default() + &words)
    }

    fn aim(&self, part: &Part) -> Aim<'static> {
        let Part { seat, act, stance, foil } = *part;
        let own = self.matter.fact.map_or_else(|| character::outlook(&seat.voice), str::to_owned);
        let foil = foil.filter(|_| act != Act::Vote).map(|foil| turn::point(&foil.text));
        let said = seat.heard.iter().chain(&seat.counterpart).map(|remark| turn::point(&remark.text));
        Aim {
            cue: self.matter.frame.cue(stance),
            setting: own,
            foil,
            names: part.names(),
            said: said.filter(|_| self.matter.fact.is_none()).collect(),
            mood: if self.matter.moody { stance.signum() } else { 0 },
        }
    }
}
