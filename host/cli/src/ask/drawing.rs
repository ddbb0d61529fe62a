//! A verdict, and the debate that leads to it, as a terminal shows them.

use std::{collections::BTreeMap, sync::Arc};

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use human42_engine::{Archive, Audience};
use human42_mind::{
    debate::Form,
    roster::Roster,
    thought::{Stage, Thought},
};
use human42_wit::MAX_SCORE;

use super::verdict::{Leaning, Seat, Spread, Verdict};

const WIDEST: usize = 110;
/// The least room that is worth putting a reason in, beside its bar.
const NARROWEST_REASON: usize = 45;
const REACH: usize = MAX_SCORE as usize;

const BOLD: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();
const FOR: Style = AnsiColor::Cyan.on_default();
const AGAINST: Style = AnsiColor::Red.on_default();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();

pub fn draw(verdict: &Verdict) -> String {
    let Verdict { id, text, explanation, spread: Spread { r#for, undecided, against }, .. } = verdict;
    let (word, style) = match verdict.verdict {
        Leaning::Yes => ("YES", FOR.bold()),
        Leaning::No => ("NO", AGAINST.bold()),
        Leaning::Split => ("SPLIT", BOLD),
    };
    let mut parts = vec![
        format!("{BOLD}{}{BOLD:#}", wrapped(text.as_deref().unwrap_or("(its words are gone)"), "")),
        format!(
            "{style}{word}{style:#}  {for} for, {undecided} undecided, {against} against\n{}",
            wrapped(explanation, "")
        ),
    ];
    if verdict.degraded {
        let later =
            format!(" The mind will vote when it can; `human42 verdict {id}` shows how far it has got.");
        let sum = verdict
            .needed
            .map(|needed| format!(", which come to {} where passing takes {needed}", verdict.total));
        let warning = format!(
            "Degraded: no vote has run, so these are only natural scores{}.",
            sum.unwrap_or_default()
        );
        let warning = wrapped(&format!("{warning}{}", if verdict.retrying { &later } else { "" }), "");
        parts.push(format!("{WARNING}{warning}{WARNING:#}"));
    }
    parts.push(seats(&verdict.seats));
    parts.push(match &verdict.dissent {
        Some(Seat { name, stance, rationale, .. }) => {
            let quote =
                rationale.as_ref().map(|reason| format!("\n{}", wrapped(&format!("“{reason}”"), "  ")));
            format!(
                "{BOLD}Strongest dissent{BOLD:#}  {name}, at {}{}",
                signed(stance.unwrap_or(0)),
                quote.unwrap_or_default()
            )
        }
        None => "Nobody dissented.".to_owned(),
    });
    parts.extend(stakes(verdict));
    parts.extend(sequel(verdict).map(|sequel| format!("{FAINT}{sequel}{FAINT:#}")));
    parts.join("\n\n")
}

/// A bar for each seat, growing from nought, with its reason.
fn seats(seats: &[Seat]) -> String {
    let names = seats.iter().map(|seat| seat.name.chars().count()).max().unwrap_or(0);
    let margin = names + 2 * REACH + 8;
    let row = |seat: &Seat| {
        let stance = seat.stance.unwrap_or(0);
        let [left, right] = [-stance, stance].map(|length| "█".repeat(length.max(0) as usize));
        let number = seat.stance.map_or_else(|| "–".to_owned(), signed);
        let bar = format!("{:<names$} {number:>3} {AGAINST}{left:>REACH$}{AGAINST:#}│", seat.name);
        let moved =
            (seat.anchor != seat.natural).then(|| format!(" (Its instinct was {}.)", signed(seat.natural)));
        match seat
            .rationale
            .as_ref()
            .or(seat.absence.as_ref())
            .map(|it| format!("{it}{}", moved.unwrap_or_default()))
        {
            Some(reason) if width() >= margin + NARROWEST_REASON => {
                format!(
                    "{bar}{FOR}{right:<REACH$}{FOR:#}  {}",
                    wrapped(&reason, &" ".repeat(margin)).trim_start()
                )
            }
            Some(reason) => format!("{bar}{FOR}{right}{FOR:#}\n{FAINT}{}{FAINT:#}", wrapped(&reason, "    ")),
            None => format!("{bar}{FOR}{right}{FOR:#}"),
        }
    };
    let scale = format!("{FAINT}{:names$}     {:<REACH$}0{:>REACH$}{FAINT:#}", "", "-10", "+10");
    Vec::from_iter([scale].into_iter().chain(seats.iter().map(row))).join("\n")
}

fn stakes(verdict: &Verdict) -> Option<String> {
    let mut by_reason: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    verdict.stakes.iter().for_each(|stake| by_reason.entry(&stake.why).or_default().push(&stake.name));
    let mut groups = Vec::from_iter(by_reason);
    groups.sort_by_key(|(_, names)| names.len());
    let lines = groups.iter().map(|(why, names)| match names.len() {
        ..=5 => wrapped(&format!("{}: {why}", names.join(", ")), "  "),
        many => wrapped(&format!("Each of {many} seats: {why}"), "  "),
    });
    (!groups.is_empty())
        .then(|| format!("{BOLD}Who has a stake{BOLD:#}\n{}", Vec::from_iter(lines).join("\n")))
}

/// What the owner has said of it, or can do next.
fn sequel(Verdict { id, sequel, session, degraded, .. }: &Verdict) -> Option<String> {
    if let Some(session) = session {
        return Some(format!(
            "Private, with the log {}\n  human42 replay --verify --data {:?}",
            session.log_digest, session.data
        ));
    }
    let useful = sequel
        .useful
        .map(|useful| if useful { "you found it useful" } else { "you found it useless" }.to_owned());
    let done = sequel.done.map(|done| if done { "you did it" } else { "you did not do it" }.to_owned());
    let outcome = sequel.outcome.map(|outcome| format!("the outcome was {outcome}"));
    match Vec::from_iter([useful, done, outcome].into_iter().flatten()).join("; ") {
        _ if *degraded => None,
        said if said.is_empty() => {
            Some(format!("human42 rate {id} useful|useless · human42 link {id} done|not-done"))
        }
        said => Some(format!("Thought {id}: {said}.")),
    }
}

/// Tells standard error of each new turn of a debate.
pub struct Narrator {
    roster: Roster,
    turns_told: usize,
    vote_told: bool,
}

impl Narrator {
    pub fn new(roster: Roster) -> Self {
        Self { roster, turns_told: 0, vote_told: false }
    }

    pub async fn tell(&mut self, archive: &Archive, thought: Arc<Thought>) -> Result<()> {
        if let Some(debate) = thought.debate.as_ref().filter(|it| it.speeches().len() > self.turns_told) {
            let texts = archive.dossier(thought.clone(), Audience::Owner).await?.speeches;
            for (speech, text) in
                debate.said().zip(texts).skip(self.turns_told).filter(|(it, _)| it.form != Form::Thumb)
            {
                let to = speech.to.as_ref().map(|to| format!(" to {}", self.roster.name_of(to)));
                let from = speech
                    .moved
                    .as_ref()
                    .filter(|it| !it.by.is_empty())
                    .map(|it| format!("{} → ", signed(it.from)));
                let [to, from, text] = [to, from, text].map(Option::unwrap_or_default);
                let line = format!(
                    "{}{to} ({from}{}): {text}",
                    self.roster.name_of(&speech.speaker),
                    signed(speech.stance)
                );
                anstream::eprintln!("{FAINT}{}{FAINT:#}", wrapped(&line, "  ").trim_start());
            }
            self.turns_told = debate.speeches().len();
        }
        if matches!(thought.stage, Stage::Voting(_) | Stage::Closed { .. }) && !self.vote_told {
            anstream::eprintln!("{FAINT}The committee votes.{FAINT:#}\n");
            self.vote_told = true;
        }
        Ok(())
    }
}

fn signed(stance: i8) -> String {
    if stance == 0 { "0".to_owned() } else { format!("{stance:+}") }
}

fn width() -> usize {
    textwrap::termwidth().min(WIDEST)
}

fn wrapped(text: &str, indent: &str) -> String {
    textwrap::fill(text, textwrap::Options::new(width()).initial_indent(indent).subsequent_indent(indent))
}
