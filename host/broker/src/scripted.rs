//! A stand-in for a model: instant, free, and the same for the same seed, thought and agent.

mod lines;

use std::{future, time::Duration};

use fastrand::Rng;
use futures_util::{
    StreamExt,
    stream::{BoxStream, FuturesUnordered},
};
use human42_policy::prompts::Page;

use crate::{
    Act, Answer, Call, CallError, Daydream, Occasion, Remark, Returned, Seat, Utterance, Voice, dice,
};

const SLOW: Duration = Duration::from_secs(2);

const CHANGES: [&str; 12] = [
    "Add a search box to {page}, so that visitors can find things by keyword.",
    "Make the text on {page} larger and easier to read on a phone.",
    "Add a short joke to {page} that changes every day.",
    "Put a friendly welcome at the top of {page} for people who are new here.",
    "Show on {page} how much the mind has spent today.",
    "Remove half of the words from {page} and keep only what a visitor needs.",
    "Add a button to {page} that lets a visitor share it with a friend.",
    "Give {page} warmer colours in the evening.",
    "Add a link from {page} to a random old thought, for people who like to wander.",
    "Explain on {page}, in one sentence, how a vote is decided.",
    "Show a clear warning on {page} whenever the connection is lost.",
    "Does anyone ever read {page} all the way to the end?",
];

/// One in this many of an unreliable script's calls goes wrong, and one in this many thoughts meets an outage.
const MISHAP_ODDS: u8 = 25;

#[derive(Clone, Copy)]
pub(crate) struct Script {
    pub seed: u64,
    pub unreliable: bool,
}

impl Script {
    pub const NAME: &str = "scripted";
    pub const DELIBERATIONS: u32 = 4;

    /// Markers in the thought lead to the rarer endings; `docs/models.md` lists them.
    pub fn speak(self, occasion: &Occasion) -> BoxStream<'static, Returned> {
        let marked = |marker| occasion.act == Act::Vote && occasion.thought.contains(marker);
        let is_down = occasion.thought.contains("[[fail]]")
            || self.unreliable && dice(self.seed, &[&occasion.thought]).u8(..MISHAP_ODDS) == 0;
        let utterances = occasion.seats.iter().enumerate().map(|(index, seat)| {
            let (first, last) = (index == 0, index + 1 == occasion.seats.len());
            let answer = if is_down || first && marked("[[block]]") {
                Err(CallError::Model("the script made this call fail".to_owned()))
            } else if first && marked("[[decline]]") {
                Ok(Answer::Declined)
            } else {
                self.answer(occasion, seat)
            };
            let utterance = answer.map(|answer| {
                let reply = if let Answer::Cast { reason, .. } = &answer { reason.as_str() } else { "" };
                Utterance { call: call(&prompt(occasion, seat), reply), answer }
            });
            let (hangs, slow) = (last && marked("[[hang]]"), last && marked("[[slow]]"));
            async move {
                if hangs {
                    future::pending::<()>().await;
                } else if slow {
                    tokio::time::sleep(SLOW).await;
                }
                (index, utterance)
            }
        });
        utterances.collect::<FuturesUnordered<_>>().boxed()
    }

    pub fn daydream(self, dreamer: &Voice, turn: u64) -> Daydream {
        let page = &Page::on_turn(turn).name;
        let change = CHANGES[dice(self.seed, &[&dreamer.id, &turn.to_string()]).usize(..CHANGES.len())];
        let text = change.replace("{page}", page);
        Daydream { call: call(page, &text), text }
    }

    fn answer(self, occasion: &Occasion, seat: &Seat) -> Result<Answer, CallError> {
        // Only votes depend on the seed, so two seeds give two runs that differ in nothing but their votes.
        let seed = if occasion.act == Act::Vote { self.seed } else { 0 };
        let turn = format!("{:?} {}", occasion.act, seat.heard.len());
        let mut dice = dice(seed, &[&occasion.thought, &seat.voice.id, &turn]);
        let stance = seat.nearest(f32::from(seat.stands) + f32::from(step(occasion.act, seat, &mut dice)));
        let reason = lines::compose(occasion, seat, stance);
        Ok(match self.unreliable.then(|| dice.u8(..5 * MISHAP_ODDS)) {
            Some(0) => return Err(CallError::Nonsense),
            Some(1) => Answer::Declined,
            Some(2) => Answer::Cast { stance: dice.i8(..), reason },
            Some(3) => Answer::Cast { stance, reason: reason.repeat(1000) },
            Some(4) => Answer::Cast { stance, reason: "\u{1B}\0\n".to_owned() },
            _ => Answer::Cast { stance, reason },
        })
    }
}

/// How far a seat wishes to move. It wavers by itself, and is sometimes drawn towards those that it heard.
fn step(act: Act, seat: &Seat, dice: &mut Rng) -> i8 {
    let towards = |remark: &Remark| (remark.stance - seat.stands).signum();
    match act {
        Act::State => dice.i8(-1..=1),
        Act::Challenge => 0,
        Act::Answer => seat.counterpart.as_ref().map_or(0, towards) * dice.i8(-4..=5).max(0),
        Act::Reconsider => {
            let others = Vec::from_iter(seat.heard.iter().filter(|remark| !remark.is_own));
            dice.choice(others).map_or(0, towards) * dice.i8(-12..=3).max(0)
        }
        Act::Vote => dice.i8(-1..=1) + dice.i8(-1..=1),
    }
}

/// Every text that a real model would have been shown, so that the record quotes what a real one would.
fn prompt(occasion: &Occasion, seat: &Seat) -> String {
    let remembered = seat.memories.iter().flat_map(|it| [&it.thought, &it.argument, &it.answer]);
    let texts = [&occasion.thought].into_iter().chain(remembered).chain(seat.heard.iter().map(|it| &it.text));
    Vec::from_iter(texts.map(String::as_str)).join("\n")
}

fn call(prompt: &str, reply: &str) -> Call {
    let words = |text: &str| text.split_whitespace().count() as u32;
    Call {
        model: Script::NAME.to_owned(),
        prompt: prompt.to_owned(),
        reply: reply.to_owned(),
        prompt_tokens: words(prompt),
        reply_tokens: words(reply),
    }
}
