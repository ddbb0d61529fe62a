//! `human42 agent inspect`: what an agent is made of, and what a world's log says of it.

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use human42_engine::{
    Archive, Error, Folder,
    history::{self, Opinion, Turn},
};
use human42_mind::{Time, roster::AgentId, triage::Part};
use human42_registry::Outline;
use human42_wit::{
    Digest, Origin,
    tools::{ToolCall, Tools},
};
use jiff::Timestamp;
use serde_json::{Value, json};

use super::files;
use crate::{
    options::{Options, start_runner},
    output::Output,
};

#[derive(clap::Args)]
pub struct Args {
    /// An agent file or its folder, or the id of an agent in the world
    agent: PathBuf,
    /// How many of its latest ticks to show
    #[arg(long, value_name = "N", default_value_t = 20)]
    ticks: usize,
    /// Replay the world to this tick, and show its score and trigger on each idea then
    #[arg(long, value_name = "N", conflicts_with = "ticks")]
    tick: Option<u64>,
}

/// What is known of an agent: as JSON, and as lines for people.
struct Report {
    json: Value,
    lines: Vec<String>,
}

pub async fn run(args: Args, options: &Options, out: &mut Output) -> Result<()> {
    let could_be_an_id = args.agent.components().count() == 1 && args.agent.extension().is_none();
    let file = match could_be_an_id {
        true => args.agent.exists().then(|| files::load_one(&args.agent).only().ok()).flatten(),
        false => Some(files::load_one(&args.agent).only()?),
    };
    let id = file.as_ref().map_or(args.agent.to_string_lossy(), |agent| agent.manifest.id.as_str().into());
    let id = AgentId::from(&*id);
    let folder = options.folder_with(&id).await?;
    if let Some(tick) = args.tick {
        return opinions(&folder, &id, tick, out).await;
    }

    let mut report = Report { json: json!({ "id": id, "components": [] }), lines: vec![id.to_string()] };
    if let Some(agent) = &file {
        report.tools(&agent.manifest.tools);
        agent.components.iter().try_for_each(|it| report.component(&it.bytes, it.origin))?;
    }
    match report.history(&folder, &id, args.ticks, file.is_none()).await {
        Ok(true) => {}
        Ok(false) | Err(Error::NoWorld(_)) if file.is_some() => {
            report.lines.push(format!("\nIt has no history in {}.", folder.path().display()));
        }
        Ok(false) => {
            bail!("`{id}` is neither a file nor an agent of the world in {}", folder.path().display())
        }
        Err(error) => return Err(error.into()),
    }
    out.row(&report.json, || report.lines.join("\n"))
}

/// One tool call, in a line.
pub fn tool_call(ToolCall { request, reply, cost }: &ToolCall) -> String {
    let result = match reply {
        Ok(reply) => format!("{} bytes, cost {cost}", reply.0.len() + request.data.0.len()),
        Err(refusal) => format!("refused, {refusal}"),
    };
    format!("files {} {:?}: {result}", request.action, request.name)
}

impl Report {
    fn tools(&mut self, tools: &Tools) {
        self.json["tools"] = json!(tools);
        let files = tools.files.as_ref().map(|grant| {
            format!("files ({}) at a cost of up to {} a tick", joined(&grant.actions), grant.cost)
        });
        self.lines.push(format!("  tools      {}", files.as_deref().unwrap_or("none")));
    }

    fn component(&mut self, bytes: &[u8], origin: Origin) -> Result<(), human42_registry::Refusal> {
        let (Outline { form, imports, exports, .. }, digest) = (Outline::read(bytes)?, Digest::of(bytes));
        let whose = if origin == Origin::Markdown { "compiled from its file" } else { "its own" };
        self.lines.extend([
            format!("\n  {form}, {whose}\n  size       {} bytes\n  digest     {digest}", bytes.len()),
            format!("  exports    {}", joined(&exports).escape_debug()).replace(", ", "\n             "),
            format!("  imports    {}", joined(&imports).escape_debug()).replace(", ", "\n             "),
        ]);
        let component = json!({
            "digest": digest, "origin": origin, "form": form, "bytes": bytes.len(),
            "imports": imports, "exports": exports,
        });
        self.json["components"].as_array_mut().into_iter().for_each(|all| all.push(component.clone()));
        Ok(())
    }

    /// Returns whether the world knows the agent. With `as_landed`, it also describes the version there.
    async fn history(
        &mut self,
        folder: &Folder,
        id: &AgentId,
        ticks: usize,
        as_landed: bool,
    ) -> Result<bool, Error> {
        let archive = Archive::open(folder).await?;
        let (mind, _) = archive.load().await?;
        let Some(agent) = mind.roster().find(id.as_str()) else { return Ok(false) };
        if as_landed {
            self.tools(&agent.charter.tools);
            let components = agent.charter.wiring.exports().map(|export| (export.component, export.origin));
            for (digest, origin) in std::collections::BTreeMap::from_iter(components) {
                // A proposed agent's components were never kept.
                folder.component(digest).ok().and_then(|bytes| self.component(&bytes, origin).ok());
            }
        }
        self.json["state"] = json!(agent.life.to_string());
        self.json["reason"] = json!(agent.life.reason());
        self.json["memory"] = json!(agent.memory);
        let memory = agent.memory.0.len();
        self.lines.push(format!(
            "\nIn {} it is {}, with {memory} bytes of memory.",
            folder.path().display(),
            agent.life
        ));

        let life = archive.life_of(id).await?;
        self.json["life"] = life
            .iter()
            .map(|(at, life)| json!({ "at": at, "state": life.to_string(), "reason": life.reason() }))
            .collect();
        self.lines.extend(life.iter().map(|(at, life)| {
            let reason = life.reason().map(|why| format!(": {}", why.replace('\n', "\n    │ ")));
            format!("  {}  {life}{}", when(*at), reason.unwrap_or_default())
        }));

        let turns = archive.turns_of(id, ticks).await?;
        self.lines.extend((!turns.is_empty()).then(|| {
            "\n   tick  when                  ideas  mean score  fired  activation        fuel".into()
        }));
        self.json["ticks"] = turns.iter().map(|turn| self.turn(turn)).collect();
        Ok(true)
    }

    fn turn(&mut self, Turn { tick, at, ideas, part, doings }: &Turn) -> Value {
        let mut row = json!({ "tick": tick, "at": at, "ideas": ideas, "hooks": doings });
        let cells = match *part {
            Ok(Part(sum, fired, activation, fuel)) => {
                let (mean, activation) =
                    (f64::from(sum) / (*ideas).max(1) as f64, f64::from(activation) / 1000.0);
                (row["mean_score"], row["fired"]) = (json!(mean), json!(fired));
                (row["activation"], row["fuel"]) = (json!(activation), json!(fuel));
                format!("{mean:>10.1}  {fired:>5}  {activation:>10.2}  {fuel:>10}")
            }
            Err(ref fault) => {
                row["fault"] = json!(fault);
                fault.lines().next().unwrap_or_default().to_owned()
            }
        };
        self.lines.push(format!("{tick:>7}  {}  {ideas:>5}  {cells}", when(*at)));
        self.lines.extend(doings.tool_calls.iter().map(|call| format!("         {}", tool_call(call))));
        row
    }
}

async fn opinions(folder: &Folder, id: &AgentId, tick: u64, out: &mut Output) -> Result<()> {
    let opinions = history::opinions(folder, &start_runner().await?, id, tick).await?;
    let opinions = opinions.map_err(|why| anyhow!("`{id}` gave no answer in tick {tick}: {why}"))?;
    out.note("thought  score  fired")?;
    opinions.iter().try_for_each(|&Opinion { thought, score, fired }| {
        let row = json!({ "tick": tick, "thought": thought.to_string(), "score": score, "fired": fired });
        out.row(&row, || format!("{thought:>7}  {score:>5}  {}", if fired { "yes" } else { "no" }))
    })
}

fn when(at: Time) -> String {
    format!("{:.0}", Timestamp::from_millisecond(at.0 as i64).unwrap_or_default())
}

fn joined<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    let items = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
    if items.is_empty() { "none".to_owned() } else { items.join(", ") }
}
