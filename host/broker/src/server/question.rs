//! What a server is asked, and how the fields of its answer are read.

use std::collections::HashSet;

use human42_policy::prompts::{Leaning, Page, SERVER, fenced, fill};
use serde_json::{Value, json};

use super::{completion::Fields, dossier};
use crate::{Act, Answer, Daydream, Occasion, Seat, Voice, dice};

const MAX_REASON_CHARACTERS: usize = 400;
const MAX_REASON_WORDS: usize = 45;

pub(super) struct Question {
    pub system: String,
    pub user: String,
    pub schema: Value,
    /// Tells it from other questions in the same words.
    pub moment: String,
}

impl Question {
    pub fn turn(occasion: &Occasion, seat: &Seat) -> Self {
        let (lowest, highest) = (*seat.room.start(), *seat.room.end());
        let (words, mut sides): (Vec<_>, Vec<_>) =
            leanings(seat).iter().map(|leaning| (&*leaning.words, &*leaning.side)).unzip();
        let mut seen = HashSet::new();
        sides.retain(|side| seen.insert(*side));
        let (acts, moment) = (&SERVER.acts, occasion.moment(seat));
        let task = match occasion.act {
            Act::State => &acts.state,
            Act::Challenge => &acts.challenge,
            Act::Answer => &acts.answer,
            Act::Reconsider => &acts.reconsider,
            Act::Vote => &acts.vote,
        };
        let plain = if occasion.is_question { &SERVER.question_openings } else { &SERVER.openings };
        let plain = &plain[dice(0, &[&occasion.thought, &moment]).usize(..plain.len())];
        let opening = |side: String| fill(plain, &[("side", &side)]);
        let words_of = |template, opening: String| {
            let values = [
                ("opening", &opening),
                ("stays", &SERVER.stays),
                ("moves", &SERVER.moves),
                ("rest", &SERVER.rest),
            ];
            fill(template, &values.map(|(name, value)| (name, value.as_str())))
        };
        let user = fill(
            &SERVER.turn,
            &[
                ("leanings", &words.join(", ")),
                ("reason", &words_of(&task.reason, opening(sides.join("/")))),
                ("lowest", &lowest.to_string()),
                ("highest", &highest.to_string()),
                ("dossier", &dossier::compile(occasion, seat)),
                ("task", &task.ask),
            ],
        );
        let pattern = words_of(&task.pattern, opening(format!("({})", sides.join("|"))));
        // Models write fields in this order, so the reason is written for a leaning that is already chosen.
        let fields = json!({
            "leaning": { "type": "string", "enum": words },
            "reason": { "type": "string", "pattern": pattern },
            "stance": { "type": "integer", "minimum": lowest, "maximum": highest },
        });
        Self::new(&seat.voice, user, &fields, moment)
    }

    pub fn daydream(dreamer: &Voice, turn: u64) -> Self {
        let page = Page::on_turn(turn);
        let user = fill(&SERVER.daydream, &[("page", &page.name), ("shows", &page.shows)]);
        let fields = json!({ "suggestion": { "type": "string", "maxLength": MAX_REASON_CHARACTERS } });
        Self::new(dreamer, user, &fields, format!("{} {turn}", dreamer.id))
    }

    fn new(voice: &Voice, user: String, fields: &Value, moment: String) -> Self {
        let (name, persona, want) = (dossier::name(&voice.name), fenced(&voice.persona), fenced(&voice.want));
        let required: Vec<_> = fields.as_object().into_iter().flat_map(Fields::keys).collect();
        Self {
            system: fill(&SERVER.system, &[("name", &name), ("persona", &persona), ("want", &want)]),
            schema: json!({
                "type": "object", "properties": fields, "required": required, "additionalProperties": false,
            }),
            moment,
            user,
        }
    }
}

/// The stance and reason in an answer. Where its words and its number disagree the words win, as the reason follows them.
pub(super) fn cast(fields: &Fields, act: Act, seat: &Seat) -> Option<Answer> {
    let number = fields.get("stance").and_then(Value::as_f64).map(|number| number as f32);
    let words = fields.get("leaning").and_then(Value::as_str).unwrap_or_default();
    let wish = match SERVER.leanings.iter().find(|leaning| leaning.words.eq_ignore_ascii_case(words)) {
        Some(Leaning { stances, .. }) => {
            let band = f32::from(*stances.start())..=f32::from(*stances.end());
            let number = number.filter(|number| band.contains(number));
            number.unwrap_or(f32::from(seat.stands).clamp(*band.start(), *band.end()))
        }
        None => number?,
    };
    let reason = fields.get("reason").or_else(|| fields.get("rationale"));
    let reason = reason.and_then(|reason| text(reason, MAX_REASON_WORDS));
    let begins = |words: &String| reason.as_ref().is_some_and(|reason| reason.starts_with(words));
    let stood = seat.stance();
    let stance = match (act, &seat.counterpart) {
        (Act::Answer | Act::Reconsider, _) if begins(&SERVER.stays) => stood,
        (Act::Answer, Some(other)) if begins(&SERVER.moves) && seat.nearest(wish) == stood => {
            seat.nearest(f32::from(stood) + f32::from(other.stance.cmp(&stood) as i8))
        }
        _ => seat.nearest(wish),
    };
    let reason = if act == Act::Reconsider && stance == stood { String::new() } else { reason? };
    Some(Answer::Cast { stance, reason })
}

pub(super) fn suggestion(fields: &Fields) -> Option<String> {
    let fits =
        |text: &String| text.split(' ').count() <= Daydream::MAX_WORDS && !text.contains(['[', '<', '{']);
    text(fields.get("suggestion")?, usize::MAX).filter(fits)
}

/// The leanings that reach into the room, nearest to its stance first, since a small model favours the first.
fn leanings(seat: &Seat) -> Vec<&'static Leaning> {
    let in_room = |leaning: &&Leaning| leaning.stances.clone().any(|stance| seat.room.contains(&stance));
    let mut leanings: Vec<_> = SERVER.leanings.iter().filter(in_room).collect();
    leanings.sort_by_key(|leaning| leaning.stances.clone().map(|stance| stance.abs_diff(seat.stands)).min());
    leanings
}

/// One line with some words in it. One that reached a limit ends at its last whole sentence, if it has one.
fn text(field: &Value, most_words: usize) -> Option<String> {
    let mut words =
        field.as_str()?.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    let mut line = words.by_ref().take(most_words).collect::<Vec<_>>().join(" ");
    let limit = line.char_indices().nth(MAX_REASON_CHARACTERS - 1).map(|(limit, _)| limit);
    if let Some(limit) = limit.or(words.next().map(|_| line.len())) {
        line.truncate(limit);
        match line.rfind(['.', '!', '?']) {
            Some(stop) => line.truncate(stop + 1),
            None => line.push('…'),
        }
    }
    line.contains(char::is_alphabetic).then_some(line)
}
