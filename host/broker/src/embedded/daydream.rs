//! A daydream: several drafts of one change to one page, of which the best is kept.

use human42_policy::prompts::{self, EMBEDDED, Page};

use super::{
    character,
    judging::{Aim, Judge},
    sampling::Manner,
    writer::{Begun, Session, answering, introducing},
};
use crate::{CallError, Daydream, Voice, dice};

const OPENINGS: usize = 3;
const DRAFTS: usize = 5;
const MANNER: Manner = Manner { temperature: 0.5, least_tokens: 6, ideal_tokens: 11, most_tokens: 22 };

pub(super) fn dream(session: &Session, dreamer: &Voice, turn: u64) -> Result<Daydream, CallError> {
    let (page, mut dice) = (Page::on_turn(turn), dice(session.seed, &[&dreamer.id, &turn.to_string()]));
    let spot = &page.spots[dice.usize(..page.spots.len())];
    let fill =
        |template| prompts::fill(template, &[("page", &page.name), ("shows", &page.shows), ("spot", spot)]);
    let request = answering(&fill(&EMBEDDED.daydream.ask), "");
    let asked = session
        .begin(EMBEDDED.about.clone() + &introducing(&character::speaker(dreamer)) + request.trim_start())?;
    let openings = dice.choose_multiple(&EMBEDDED.daydream.openings, OPENINGS);
    let chats = session.extend(openings.iter().map(|opening| (&asked, fill(opening))))?;
    let begun = Vec::from_iter(chats.into_iter().map(|chat| Begun { chat, ..Begun::default() }));
    let finished = session.finish(&begun, DRAFTS, &MANNER, &mut dice)?;
    let (origins, drafts): (Vec<_>, Vec<_>) = finished
        .iter()
        .enumerate()
        .flat_map(|(at, drafts)| drafts.iter().map(move |draft| (at, draft)))
        .unzip();
    let aim = Aim {
        cue: &EMBEDDED.daydream,
        setting: page.shows.clone(),
        foil: None,
        names: Vec::new(),
        said: Vec::new(),
        mood: 0,
    };
    // The opening already ties a draft to the page, so what is left to judge is whether it is the dreamer's own.
    let best = Judge::new(session.senses, &dreamer.persona)?.pick(&drafts, &aim)?;
    let (origin, best) = best.map(|best| (origins[best.at], drafts[best.at])).ok_or(CallError::Nonsense)?;
    Ok(Daydream {
        text: fill(openings[origin]) + &best.text,
        call: begun[origin].chat.call(&best.text, best.tokens),
    })
}
