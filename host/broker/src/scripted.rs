//! A stand-in for a model: instant, free, and the same for the same seed, thought and agent.

use std::{future, time::Duration};

use futures_util::{
    StreamExt,
    stream::{BoxStream, FuturesUnordered},
};
use human42_policy::prompts::Page;

use crate::{Answer, Ballot, Call, CallError, Daydream, Returned, Seat, Voice, Vote, dice};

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

#[derive(Clone, Copy)]
pub(crate) struct Script {
    pub seed: u64,
}

impl Script {
    pub const NAME: &str = "scripted";
    pub const DELIBERATIONS: u32 = 4;

    /// Markers in the thought lead to the rarer endings; `docs/models.md` lists them.
    pub fn vote(self, ballot: &Ballot) -> BoxStream<'static, Returned> {
        let marked = |marker| ballot.thought.contains(marker);
        let votes = ballot.seats.iter().enumerate().map(|(index, seat)| {
            let (first, last) = (index == 0, index + 1 == ballot.seats.len());
            let vote = if marked("[[fail]]") || first && marked("[[block]]") {
                Err(CallError::Model("the script made this call fail".to_owned()))
            } else if first && marked("[[decline]]") {
                Ok(Vote { answer: Answer::Declined, call: call(&ballot.thought, "") })
            } else {
                Ok(self.cast(ballot, seat))
            };
            let (hangs, slow) = (last && marked("[[hang]]"), last && marked("[[slow]]"));
            async move {
                if hangs {
                    future::pending::<()>().await;
                } else if slow {
                    tokio::time::sleep(SLOW).await;
                }
                (index, vote)
            }
        });
        votes.collect::<FuturesUnordered<_>>().boxed()
    }

    pub fn daydream(self, dreamer: &Voice, turn: u64) -> Daydream {
        let page = &Page::on_turn(turn).name;
        let change = CHANGES[dice(self.seed, &[&dreamer.id, &turn.to_string()]).usize(..CHANGES.len())];
        let text = change.replace("{page}", page);
        Daydream { call: call(page, &text), text }
    }

    fn cast(self, ballot: &Ballot, seat: &Seat) -> Vote {
        let mut dice = dice(self.seed, &[&ballot.thought, &seat.voice.id]);
        let stance = seat.nearest(f32::from(seat.natural) + f32::from(dice.i8(-1..=1) + dice.i8(-1..=1)));
        let verdict = match (stance.signum(), ballot.is_question) {
            (1, false) => "I am for it",
            (1, true) => "I say yes",
            (-1, false) => "I am against it",
            (-1, true) => "I say no",
            _ => "I could go either way",
        };
        let reason = match seat.grounds(stance).next() {
            Some(ground) => format!("{verdict}, because {ground}."),
            None => format!("{verdict}."),
        };
        Vote { call: call(&ballot.thought, &reason), answer: Answer::Cast { stance, reason } }
    }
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
