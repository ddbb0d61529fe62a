//! Every tunable value, declared once with its default, its bounds and who may change it.

mod value;

use serde::{Deserialize, Serialize};
use value::{Bounds, Flag, Share, Text, Whole};

macro_rules! parameters {
    ($(
        #[doc = $meaning:literal]
        $field:ident: $type:ty = $name:literal, $default:expr, $bounds:expr, $authority:ident;
    )*) => {
        /// The value of every parameter. Shares are held in thousandths.
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(default)]
        pub struct Parameters {
            $(#[doc = $meaning] #[serde(rename = $name)] pub $field: $type,)*
        }

        impl Default for Parameters {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl Parameters {
            /// Sets the parameter called `name` from a value as a person would type it.
            pub fn set(&mut self, name: &str, value: &str) -> Result<(), ParameterError> {
                match name {
                    $($name => self.$field = parse($name, value, &$bounds)?,)*
                    _ => {
                        let nearest = crate::nearest(name, [$($name),*]);
                        return Err(ParameterError::Unknown { name: name.to_owned(), nearest });
                    }
                }
                Ok(())
            }

            /// Describes every parameter, with the value that it has here.
            pub fn describe(&self) -> Vec<Parameter> {
                vec![$(Parameter {
                    name: $name,
                    value: $bounds.show(&self.$field),
                    bounds: $bounds.describe(),
                    changed_by: Authority::$authority,
                    meaning: $meaning.trim(),
                }),*]
            }
        }
    };
}

const MILLION: u32 = 1_000_000;

parameters! {
    /// The https address that visitors use. Until it is set, only this machine is answered.
    public_url: Option<String> = "public_url", None, Text, Owner;
    /// Declares that a proxy ends TLS and names each client last in `X-Forwarded-For`.
    behind_proxy: bool = "server.behind_proxy", false, Flag, Owner;
    /// Who runs this world, as its pages name them.
    owner_name: Option<String> = "owner.name", None, Text, Owner;
    /// Where reports and takedown requests go, as its pages give it.
    owner_contact: Option<String> = "owner.contact", None, Text, Owner;
    /// Streams that may be open at once, if the limit on open files allows. Further watchers poll.
    connections: u32 = "stream.connections", 20_000, Whole(0..=MILLION), Owner;
    /// Streams that one address may hold open.
    connections_per_address: u32 = "stream.connections_per_address", 32, Whole(1..=MILLION), Owner;

    /// Thoughts that one browser may send in a minute.
    session_per_minute: u32 = "intake.session_per_minute", 6, Whole(1..=MILLION), Owner;
    /// Thoughts that one address may send in a minute.
    address_per_minute: u32 = "intake.address_per_minute", 30, Whole(1..=MILLION), Owner;
    /// Dry runs that one address may ask for in a minute.
    dry_runs_per_minute: u32 = "contribute.dry_runs_per_minute", 60, Whole(1..=MILLION), Owner;
    /// Thoughts taken in a minute before each new one must displace a low-scoring one.
    global_per_minute: u32 = "intake.global_per_minute", 300, Whole(1..=MILLION), Owner;
    /// The length of the longest thought.
    max_characters: u32 = "intake.max_characters", 1000, Whole(1..=4000), Owner;
    /// Thoughts that may wait for the owner's review. Beyond it the oldest is shed.
    held_cap: u32 = "held.cap", 200, Whole(1..=10_000), Owner;
    /// How long a held thought waits before it expires.
    held_hours: u32 = "held.hours", 24, Whole(1..=720), Owner;

    /// Thoughts that may wait for a committee. Beyond it the lowest ranked is shed.
    pool_cap: u32 = "pool.cap", 2000, Whole(1..=20_000), Owner;
    /// How long a thought waits for a committee before it expires.
    pool_days: u32 = "pool.days", 7, Whole(1..=365), Owner;
    /// The share of the highest possible total that an idea needs before agents spend attention on it.
    attention_threshold: u32 = "attention.threshold", 100, Share(0..=1000), Owner;
    /// The share of committed attention that returns to its agent each tick.
    attention_decay: u32 = "attention.decay", 100, Share(50..=200), Owner;

    /// The size of natural score, for or against, that makes an agent a candidate for a seat.
    seating_affinity: u32 = "seating.affinity", 3, Whole(1..=10), Owner;
    /// How far a cheap vote may move from the natural score.
    cheap_room: u32 = "tier.cheap_room", 2, Whole(0..=20), Owner;
    /// How far a mid-tier vote may move from the natural score.
    mid_room: u32 = "tier.mid_room", 5, Whole(0..=20), Owner;
    /// How long a ballot waits for a seat before blocking it, and a debate for a speaker.
    ballot_ceiling_seconds: u32 = "ballot.ceiling_seconds", 300, Whole(1..=1800), Owner;
    /// How long an idea waits to be seated again after a void ballot.
    ballot_retry_seconds: u32 = "ballot.retry_seconds", 15, Whole(0..=3600), Owner;
    /// Void ballots after which an idea is parked.
    ballot_attempts: u32 = "ballot.attempts", 3, Whole(1..=100), Owner;

    /// The `cage_touching` reading from which an idea is a change to the cage.
    cage_cut: u32 = "class.cage_cut", 500, Share(0..=1000), Owner;
    /// The share of the highest possible total that passes an ordinary idea.
    ordinary_threshold: u32 = "threshold.ordinary", 300, Share(50..=1000), Amendment;
    /// The share that passes a new way to take money.
    revenue_threshold: u32 = "threshold.revenue_channel", 600, Share(50..=1000), Amendment;
    /// The share that passes a change to the roster.
    roster_threshold: u32 = "threshold.roster", 900, Share(500..=1000), Amendment;
    /// The share that passes a change to the cage.
    cage_threshold: u32 = "threshold.cage", 900, Share(500..=1000), Amendment;
    /// The share that passes a change to any threshold.
    amendment_threshold: u32 = "threshold.amendment", 900, Share(500..=1000), Owner;

    /// The rest before the mind has an idea of its own. 0 turns daydreams off.
    daydream_rest_seconds: u32 = "daydream.rest_seconds", 300, Whole(0..=86_400), Owner;
    /// Daydreams that may be asked for in a UTC day.
    daydreams_per_day: u32 = "daydream.per_day", 288, Whole(0..=1440), Owner;

    /// The points that an idea's author and onlookers may spend on talk. At 0 an idea is not argued at all.
    conversation_allowance: u32 = "conversation.allowance", 40, Whole(0..=200), Owner;
    /// What a thumb up or down takes from that.
    thumb_cost: u32 = "conversation.thumb_cost", 1, Whole(1..=200), Owner;
    /// What a blurb takes, and a reply to a question.
    blurb_cost: u32 = "conversation.blurb_cost", 5, Whole(1..=200), Owner;
    /// What a question to a seat takes.
    question_cost: u32 = "conversation.question_cost", 10, Whole(1..=200), Owner;
    /// The length of the longest turn. A longer one is cut.
    turn_words: u32 = "conversation.turn_words", 50, Whole(20..=120), Owner;

    /// Supporters that are each paired with a detractor. At 0 a committee states its views and votes.
    debate_pairs: u32 = "debate.pairs", 2, Whole(0..=2), Owner;
    /// Times that each pair may argue and answer.
    debate_rounds: u32 = "debate.rounds", 2, Whole(1..=2), Owner;
    /// Whether every seat is asked again where it stands after each round.
    debate_reconsider: bool = "debate.reconsider", true, Flag, Owner;
    /// The least time from the end of one round to the start of the next.
    debate_round_pause_seconds: u32 = "debate.round_pause_seconds", 8, Whole(0..=60), Owner;
    /// The wait between the end of the debate and the vote.
    debate_quiet_seconds: u32 = "debate.quiet_seconds", 5, Whole(0..=600), Owner;
    /// How long a deliberation may talk before it is sent to its vote.
    debate_ceiling_seconds: u32 = "debate.ceiling_seconds", 360, Whole(1..=600), Owner;
    /// How much a seat is shown of a turn that was not its own or put to it, and of each part of a memory.
    overheard_words: u32 = "debate.overheard_words", 40, Whole(20..=120), Owner;
    /// The share of a UTC day that deliberations may spend paused. Beyond it they go on without a pause.
    rest_share: u32 = "rest.share", 200, Share(0..=1000), Owner;

    /// The cosine between two ideas from which a memory of one is recalled for the other.
    memory_nearness: u32 = "memory.nearness", 600, Share(600..=850), Owner;
    /// The cosine from which it counts in full.
    memory_whole: u32 = "memory.whole", 850, Share(600..=1000), Owner;
    /// Memories that a seat recalls, nearest first.
    memory_recalled: u32 = "memory.recalled", 3, Whole(1..=5), Owner;
    /// The furthest that they move its anchor.
    memory_shift: u32 = "memory.shift", 5, Whole(0..=10), Owner;

    /// The share of its standing that a voter pays when an outcome refutes it.
    standing_transfer: u32 = "standing.transfer", 50, Share(0..=500), Owner;
    /// The share by which an outcome raises or lowers the standing of the idea's author.
    standing_author: u32 = "standing.author", 50, Share(0..=500), Owner;
    /// The standing that no outcome takes from a default-mode or protected agent.
    standing_guaranteed: u32 = "standing.guaranteed", 10, Whole(1..=30), Owner;
    /// The most that a weight moves in a tick. 0 turns drift off.
    drift_step: u32 = "drift.step", 50, Share(0..=250), Owner;
    /// The least that an agent's weights may correlate with those in its file.
    drift_band: u32 = "drift.band", 800, Share(800..=1000), Owner;
    /// The ids of agents that are never pruned, with commas between them.
    protected: Option<String> = "roster.protected", None, Text, Owner;
    /// The correlation of natural scores from which one of two agents is redundant.
    redundancy: u32 = "roster.redundancy", 800, Share(500..=1000), Owner;
    /// How long an agent is on notice before it can be pruned.
    notice_days: u32 = "roster.notice_days", 7, Whole(1..=365), Owner;

    /// A folder to read the embedded models from, instead of downloading them.
    models_folder: Option<String> = "models.folder", None, Text, Owner;
    /// How long one call to a model server may take.
    models_timeout_seconds: u32 = "models.timeout_seconds", 120, Whole(1..=1800), Owner;
    /// Declares that a model server on another machine charges nothing. Any other is refused.
    models_free: bool = "models.free", false, Flag, Owner;
    /// Reserved: only free models are called.
    monthly_cap_usd: u32 = "money.monthly_cap_usd", 0, Whole(0..=MILLION), Owner;
}

fn parse<B: Bounds>(name: &'static str, value: &str, bounds: &B) -> Result<B::Value, ParameterError> {
    bounds.parse(value.trim()).ok_or_else(|| ParameterError::OutOfBounds {
        name,
        value: value.to_owned(),
        bounds: bounds.describe(),
    })
}

impl Parameters {
    /// The ids on the protected list.
    pub fn protected(&self) -> impl Iterator<Item = &str> {
        self.protected.iter().flat_map(|list| list.split([',', ' '])).filter(|id| !id.is_empty())
    }

    /// Whether an agent is on it.
    pub fn protects(&self, agent: &str) -> bool {
        self.protected().any(|id| id == agent)
    }

    /// Sets every parameter that a TOML document names, by dotted key or under a table.
    pub fn set_from_toml(&mut self, document: &str) -> Result<(), ParameterError> {
        self.set_from_table("", &document.parse()?)
    }

    fn set_from_table(&mut self, prefix: &str, table: &toml::Table) -> Result<(), ParameterError> {
        table.iter().try_for_each(|(key, value)| match value {
            toml::Value::Table(inner) => self.set_from_table(&format!("{prefix}{key}."), inner),
            toml::Value::String(text) => self.set(&format!("{prefix}{key}"), text),
            toml::Value::Array(items) => {
                let typed =
                    |item: &toml::Value| item.as_str().map_or_else(|| item.to_string(), str::to_owned);
                self.set(&format!("{prefix}{key}"), &Vec::from_iter(items.iter().map(typed)).join(","))
            }
            other => self.set(&format!("{prefix}{key}"), &other.to_string()),
        })
    }
}

/// One row of the parameter reference.
#[derive(Debug, Serialize)]
pub struct Parameter {
    /// The name that `--set` and configuration files use.
    pub name: &'static str,
    /// Its value, as a person would type it.
    pub value: String,
    /// What it may be set to.
    pub bounds: String,
    /// Who may change it.
    pub changed_by: Authority,
    /// What it does.
    pub meaning: &'static str,
}

/// Who may change a parameter.
#[derive(Clone, Copy, Debug, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Authority {
    /// Only the owner.
    Owner,
    /// The owner, or a proposal that passes the amendment threshold.
    Amendment,
}

/// Why a parameter could not be set.
#[derive(Debug, thiserror::Error)]
pub enum ParameterError {
    /// No parameter has the name.
    #[error(
        "unknown parameter `{name}`; {}`human42 parameters` lists them all",
        nearest.map(|nearest| format!("did you mean `{nearest}`? ")).unwrap_or_default()
    )]
    Unknown {
        /// The name as it was typed.
        name: String,
        /// The name that was probably meant.
        nearest: Option<&'static str>,
    },
    /// The value is of the wrong kind or size.
    #[error("`{name}` cannot be `{value}`; it takes {bounds}")]
    OutOfBounds {
        /// The parameter.
        name: &'static str,
        /// The value as it was typed.
        value: String,
        /// What the parameter takes.
        bounds: String,
    },
    /// The document is not TOML.
    #[error(transparent)]
    Syntax(#[from] toml::de::Error),
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_default_can_be_typed_back_in() {
        let mut parameters = Parameters::default();
        for Parameter { name, value, .. } in parameters.describe() {
            parameters.set(name, &value).unwrap();
        }
        assert_eq!(parameters, Parameters::default());
    }

    #[test]
    fn tables_and_dotted_keys_name_the_same_parameters() {
        let mut parameters = Parameters::default();
        parameters.set_from_toml("threshold.ordinary = 0.45\n[held]\ncap = 1_000").unwrap();
        assert_eq!((parameters.ordinary_threshold, parameters.held_cap), (450, 1000));
    }

    #[test]
    fn a_refusal_says_what_would_be_taken() {
        for (name, value, hint) in [
            ("held.caps", "1", "did you mean `held.cap`?"),
            ("held.cap", "0", "a whole number from 1 to 10000"),
            ("attention.decay", "0,1", "a number from 0.05 to 0.2"),
            ("attention.decay", "NaN", "a number from 0.05 to 0.2"),
            ("models.free", "yes", "true or false"),
        ] {
            let refusal = Parameters::default().set(name, value).unwrap_err().to_string();
            assert!(refusal.contains(hint), "{refusal}");
        }
    }
}
