//! What a server is asked, and how the fields of its answer are read.

use std::collections::HashSet;

use human42_policy::prompts::{Leaning, Page, SERVER, fenced, fill, inert};
use serde_json::{Value, json};

use super::completion::Fields;
use crate::{Answer, Daydream, Occasion, Seat, Voice, dice};

const MAX_REASON_CHARACTERS: usize = 400;

pub(super) struct Question {
    pub system: String,
    pub user: String,
    pub schema: Value,
    pub seed: u32,
}

impl Question {
    pub fn vote(occasion: &Occasion, seat: &Seat) -> Self {
        let (lowest, highest) = (*seat.room.start(), *seat.room.end());
        let (words, mut sides): (Vec<_>, Vec<_>) =
            leanings(seat).iter().map(|leaning| (&*leaning.words, &*leaning.side)).unzip();
        let mut seen = HashSet::new();
        sides.retain(|side| seen.insert(*side));
        let openings = if occasion.is_question { &SERVER.question_openings } else { &SERVER.openings };
        let opening = &openings[dice(0, &[&occasion.thought, &seat.voice.id]).usize(..openings.len())];
        let opening = |side: String| fill(opening, &[("side", &side)]);
        let user = fill(
            &SERVER.vote,
            &[
                ("leanings", &words.join(", ")),
                ("opening", &opening(sides.join("/"))),
                ("lowest", &lowest.to_string()),
                ("highest", &highest.to_string()),
                ("matter", &matter(occasion, seat)),
            ],
        );
        let pattern =
            fill(&SERVER.reason_pattern, &[("opening", &opening(format!("({})", sides.join("|"))))]);
        // Models write fields in this order, so the reason is written for a leaning that is already chosen.
        let fields = json!({
            "leaning": { "type": "string", "enum": words },
            "reason": { "type": "string", "pattern": pattern },
            "stance": { "type": "integer", "minimum": lowest, "maximum": highest },
        });
        Self::new(&seat.voice, user, &fields, 0)
    }

    pub fn daydream(dreamer: &Voice, turn: u64) -> Self {
        let page = Page::on_turn(turn);
        let user = fill(&SERVER.daydream, &[("page", &page.name), ("shows", &page.shows)]);
        let fields = json!({ "suggestion": { "type": "string", "maxLength": MAX_REASON_CHARACTERS } });
        Self::new(dreamer, user, &fields, turn)
    }

    fn new(voice: &Voice, user: String, fields: &Value, turn: u64) -> Self {
        let (name, persona, want) = (inert(&voice.name), fenced(&voice.persona), fenced(&voice.want));
        let required: Vec<_> = fields.as_object().into_iter().flat_map(Fields::keys).collect();
        Self {
            system: fill(&SERVER.system, &[("name", &name), ("persona", &persona), ("want", &want)]),
            schema: json!({
                "type": "object", "properties": fields, "required": required, "additionalProperties": false,
            }),
            seed: dice(turn, &[&voice.id, &user]).u32(..1 << 31),
            user,
        }
    }
}

/// The vote in an answer. Where its words and its number disagree the words win, as the reason follows them.
pub(super) fn cast(fields: &Fields, seat: &Seat) -> Option<Answer> {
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
    let reason = text(fields.get("reason").or_else(|| fields.get("rationale"))?)?;
    Some(Answer::Cast { stance: seat.nearest(wish), reason })
}

pub(super) fn suggestion(fields: &Fields) -> Option<String> {
    let fits =
        |text: &String| text.split(' ').count() <= Daydream::MAX_WORDS && !text.contains(['[', '<', '{']);
    text(fields.get("suggestion")?).filter(fits)
}

/// The thought, and what the agent felt about it before any model was asked.
fn matter(occasion: &Occasion, seat: &Seat) -> String {
    let instinct = seat.nearest(seat.stands.into());
    let noticed = seat.noticed(instinct).map(|ground| fill(&SERVER.noticed, &[("ground", &ground)]));
    fill(
        if occasion.is_question { &SERVER.question } else { &SERVER.proposal },
        &[
            ("thought", &fenced(&occasion.thought)),
            ("instinct", leanings(seat).first().map_or("", |leaning| &leaning.words)),
            ("noticed", &noticed.unwrap_or_default()),
        ],
    )
}

/// The leanings that reach into the room, nearest to instinct first, since a small model favours the first.
fn leanings(seat: &Seat) -> Vec<&'static Leaning> {
    let in_room = |leaning: &&Leaning| leaning.stances.clone().any(|stance| seat.room.contains(&stance));
    let mut leanings: Vec<_> = SERVER.leanings.iter().filter(in_room).collect();
    leanings.sort_by_key(|leaning| leaning.stances.clone().map(|stance| stance.abs_diff(seat.stands)).min());
    leanings
}

/// One line with some words in it. One that reached the limit ends at its last whole sentence, if it has one.
fn text(field: &Value) -> Option<String> {
    let words =
        field.as_str()?.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    let mut line = words.collect::<Vec<_>>().join(" ");
    if let Some((limit, _)) = line.char_indices().nth(MAX_REASON_CHARACTERS - 1) {
        line.truncate(limit);
        match line.rfind(['.', '!', '?']) {
            Some(stop) => line.truncate(stop + 1),
            None => line.push('…'),
        }
    }
    line.contains(char::is_alphabetic).then_some(line)
}
