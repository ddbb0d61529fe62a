//! What a seat knows when it is asked: the thought, its memories and the debate so far, a line for each.

use human42_policy::prompts::{SERVER, fenced, fill, inert};

use crate::{Act, Claim, Memory, Occasion, Remark, Seat};

const MOST_MEMORIES: usize = 2;
/// Two rounds of two pairs, with the seat's own statement and reconsiderations and an onlooker's exchange.
const MOST_REMARKS: usize = 13;
const MOST_DOUBTED: usize = 3;
/// The share of reversals, in hundredths, from which a claim comes with a warning.
const FICKLE: u8 = 25;

const NAME_CHARACTERS: usize = 40;
const MEMORY_CHARACTERS: usize = 140;
const REMARK_CHARACTERS: usize = 400;

pub(super) fn compile(occasion: &Occasion, seat: &Seat) -> String {
    let told = &SERVER.dossier;
    let thought = if occasion.is_question { &told.question } else { &told.proposal };
    let mut lines = vec![fill(thought, &[("thought", &fenced(&occasion.thought))])];
    lines.extend(seat.memories.iter().take(MOST_MEMORIES).map(memory));
    lines.extend(seat.heard[seat.heard.len().saturating_sub(MOST_REMARKS)..].iter().map(remark));
    // A first statement is the agent's own view, and not the room's.
    if occasion.act != Act::State {
        lines.extend(mood(occasion));
    }
    if let Some(other) = &seat.counterpart {
        let words = quote(&other.text, REMARK_CHARACTERS);
        let values =
            [("name", &*name(&other.speaker)), ("leaning", leaning(other.stance)), ("words", &words)];
        lines.push(fill(&told.counterpart, &values));
    }
    let stance = seat.stance();
    lines.push(fill(&told.stands, &[("leaning", leaning(stance)), ("stance", &stance.to_string())]));
    let ground = seat.noticed(stance).filter(|_| seat.said().next().is_none());
    lines.extend(ground.map(|ground| fill(&told.noticed, &[("ground", &ground)])));
    lines.join("\n")
}

pub(super) fn name(name: &str) -> String {
    quote(name, NAME_CHARACTERS)
}

fn memory(Memory { thought, by, argument, answer }: &Memory) -> String {
    let [thought, argument, answer] = [thought, argument, answer].map(|text| quote(text, MEMORY_CHARACTERS));
    let values = [("thought", &*thought), ("name", &name(by)), ("argument", &argument), ("answer", &answer)];
    fill(&SERVER.dossier.memory, &values)
}

fn remark(remark: &Remark) -> String {
    let told = &SERVER.dossier;
    let speaker = if remark.is_own { told.own.clone() } else { name(&remark.speaker) };
    let to = remark.to.as_ref().map(|to| fill(&told.to, &[("name", &name(to))]));
    let moved = remark.moved_from.map(|from| fill(&told.moved, &[("from", &from.to_string())]));
    fill(
        &told.remark,
        &[
            ("speaker", &speaker),
            ("to", &to.unwrap_or_default()),
            ("stance", &remark.stance.to_string()),
            ("moved", &moved.unwrap_or_default()),
            ("words", &quote(&remark.text, REMARK_CHARACTERS)),
        ],
    )
}

/// The claims as a count, with a line for each that should be taken with salt, and then the thumbs.
fn mood(Occasion { claims, thumbs: (up, down), .. }: &Occasion) -> impl Iterator<Item = String> {
    let told = &SERVER.dossier;
    let tally = |template, up: usize, down: usize| {
        (up + down > 0).then(|| fill(template, &[("for", &up.to_string()), ("against", &down.to_string())]))
    };
    let count =
        |side| claims.iter().filter(|claim| !claim.is_author && claim.stance.signum() == side).count();
    let fickle = claims.iter().filter(|claim| !claim.is_author && claim.reversals >= FICKLE);
    let doubted = claims.iter().filter(|claim| claim.is_author).chain(fickle).take(MOST_DOUBTED);
    let doubt = |Claim { name: who, stance, is_author, reversals }: &Claim| {
        let values =
            [("name", &*name(who)), ("leaning", leaning(*stance)), ("share", &reversals.to_string())];
        fill(if *is_author { &told.author } else { &told.fickle }, &values)
    };
    let claimed = tally(&told.claims, count(1), count(-1));
    claimed.into_iter().chain(doubted.map(doubt)).chain(tally(&told.thumbs, *up, *down))
}

fn leaning(stance: i8) -> &'static str {
    SERVER.leanings.iter().find(|leaning| leaning.stances.contains(&stance)).map_or("", |it| &it.words)
}

fn quote(text: &str, characters: usize) -> String {
    fenced(&String::from_iter(inert(text).chars().take(characters)))
}
