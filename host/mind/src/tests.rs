//! The rules, driven through the one door with hand-made scores and votes.

mod ballot;
mod constitution;
mod daydream;
mod debate;
mod drift;
mod hooks;
mod intake;
mod lifecycle;
mod merit;
mod pruning;
mod reception;
mod triage;

use std::{collections::BTreeMap, sync::Arc};

use human42_policy::{Actor, Category, Feature, Hue, Parameters, Readings, Target};
use human42_wit::{Digest, Export, Origin, Tier, Wiring};
use proptest::test_runner::{Config, RngSeed};

use crate::{
    Event, Input, Mind, Refusal, Time, Work,
    amendment::Mention,
    ballot::{BallotId, Choice, SealedBallot, Tally},
    hooks::Doings,
    intake::Submission,
    memory::Nearness,
    roster::{AgentId, Charter, Lineup},
    thought::{Assessed, Ruling, Sensed, Stage, Status, Thought, ThoughtId},
    triage::{Matrix, SyncReport},
    world::{Staff, Start},
};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(42), failure_persistence: None, ..Config::default() }
}

/// Agents are `a00` to `a19`, and the first two daydream.
const AGENTS: usize = 20;

fn id(agent: usize) -> AgentId {
    format!("a{agent:02}").as_str().into()
}

fn charter(agent: usize) -> Charter {
    let trigger = Export { component: Digest::of(b""), origin: Origin::Markdown, features: Vec::new() };
    Charter {
        contract: 1,
        id: id(agent),
        name: format!("Agent {agent}"),
        category: if agent < 2 { Category::DefaultMode } else { Category::Habit },
        want: String::new(),
        hue: Hue::Calm,
        persona: String::new(),
        topics: BTreeMap::new(),
        values: BTreeMap::new(),
        influence: BTreeMap::new(),
        tools: Default::default(),
        wiring: Wiring {
            value_rules: None,
            trigger,
            tier_policy: None,
            hooks: None,
            outcomes: None,
            presence: None,
        },
    }
}

fn lineup(charters: impl IntoIterator<Item = Charter>) -> Lineup {
    Lineup { contract: 1, admitted: charters.into_iter().map(Arc::new).collect(), refused: Vec::new() }
}

/// A mind with one deliberation at a time, and an engine that does everything but speak, vote and
/// daydream. Unless a test gives it an allowance, no idea is argued.
struct Society {
    mind: Mind,
    now: Time,
    log: Vec<(Time, Event)>,
    start: Start,
    /// Each thought's natural scores, in order of agent. Agents left out give 0.
    scores: BTreeMap<ThoughtId, Vec<i8>>,
    /// The agents whose triggers fire on everything.
    firing: Vec<usize>,
    tier: Tier,
    /// What the next thought says, what it would change, and how near it is to earlier ones.
    text: String,
    target: Option<Target>,
    nearness: Nearness,
    /// What hooks do in the next tick, and how that tick goes.
    doings: BTreeMap<AgentId, Doings>,
    sync: SyncReport,
}

impl Society {
    fn new(settings: &[(&str, &str)]) -> Self {
        Self::with_roster(settings, (0..AGENTS).map(charter).collect())
    }

    fn with_roster(settings: &[(&str, &str)], roster: Vec<Charter>) -> Self {
        let mut parameters =
            Parameters { daydream_rest_seconds: 0, conversation_allowance: 0, ..Parameters::default() };
        settings.iter().for_each(|(name, value)| parameters.set(name, value).unwrap());
        let lineup = Some(lineup(roster));
        let start = Start {
            scripted: true,
            parameters: Arc::new(parameters),
            typical: Readings::default(),
            labels: None,
            lineup,
        };
        let (mind, log, scores, firing, text, target, nearness, doings, sync) = Default::default();
        let mut society = Self {
            mind,
            now: Time(1_800_000_000_000),
            log,
            start,
            scores,
            firing,
            tier: Tier::Large,
            text,
            target,
            nearness,
            doings,
            sync,
        };
        society.restart();
        society
    }

    fn restart(&mut self) {
        self.send(Actor::Owner, Input::Start(Arc::new(self.start.clone()))).unwrap();
        let name = || "model".to_owned();
        self.tell(Input::ModelsReady(Staff {
            voter: name(),
            assessor: name(),
            moderator: name(),
            deliberations: 1,
        }));
    }

    /// Also checks that the log, as it would be stored, is all that it takes to get the same mind.
    fn send(&mut self, actor: Actor, input: Input) -> Result<(), Refusal> {
        let decision = self.mind.decide(self.now, actor, input)?;
        for event in decision.events {
            let stored = serde_json::from_str(&serde_json::to_string(&event).unwrap()).unwrap();
            self.mind.apply(self.now, &stored).unwrap();
            self.log.push((self.now, event));
        }
        assert_eq!(self.mind, decision.mind);
        Ok(())
    }

    /// Sends a result, and does the guests' work that follows.
    fn tell(&mut self, input: Input) {
        self.send(Actor::Substrate, input).unwrap();
        match self
            .mind
            .work()
            .into_iter()
            .find(|work| matches!(work, Work::Triage(_) | Work::ChooseTiers(..)))
        {
            Some(Work::Triage(tick)) => {
                let matrix = Arc::new(self.matrix());
                let (doings, sync) = (std::mem::take(&mut self.doings), std::mem::take(&mut self.sync));
                self.tell(Input::Triaged { tick, matrix, doings, sync })
            }
            Some(Work::ChooseTiers(ballot, revision)) => {
                let choice = Choice { tier: self.tier, projection: None };
                let choices = self.mind.roster.agents().map(|agent| (agent.id().clone(), choice)).collect();
                self.tell(Input::TiersChosen {
                    ballot,
                    revision,
                    choices,
                    nearness: self.nearness.clone(),
                    sync: SyncReport::default(),
                });
            }
            _ => {}
        }
    }

    fn matrix(&self) -> Matrix {
        let ideas: Vec<ThoughtId> =
            self.mind.triage.running().unwrap().pool.iter().map(|(id, _)| *id).collect();
        let mut matrix = Matrix::new(ideas.clone(), AGENTS);
        let answers =
            |(_, agent): &(usize, &crate::roster::Agent)| !self.sync.failures.contains_key(agent.id());
        for (at, agent) in self.mind.roster.agents().enumerate().filter(answers) {
            let scores: Vec<i8> = ideas.iter().map(|idea| *self.scores[idea].get(at).unwrap_or(&0)).collect();
            matrix.push(agent, &scores, &vec![u8::from(self.firing.contains(&at)); ideas.len()], 7);
        }
        matrix
    }

    fn wait(&mut self, seconds: u32) {
        let until = self.now.after(seconds);
        while let Some(wake) = self.mind.next_wake().filter(|wake| *wake <= until) {
            self.now = self.now.max(wake);
            let before = self.log.len();
            self.tell(Input::TimePassed);
            assert!(self.log.len() > before, "the mind asked to be woken for nothing");
        }
        self.now = until;
    }

    fn submit(&mut self) -> Result<ThoughtId, Refusal> {
        self.submit_as(Actor::Visitor)
    }

    fn submit_as(&mut self, actor: Actor) -> Result<ThoughtId, Refusal> {
        let id = self.mind.thoughts.next_id();
        let submission =
            Submission { text: Digest::of(b"text"), name: None, receipt: Digest::of(b"receipt") };
        self.send(actor, Input::Submit(submission)).map(|()| id)
    }

    /// Takes a thought as far as it goes without a vote.
    fn think(&mut self, scores: &[i8]) -> ThoughtId {
        self.think_with(scores, &[])
    }

    fn think_with(&mut self, scores: &[i8], readings: &[(Feature, i16)]) -> ThoughtId {
        let thought = self.submit().unwrap();
        self.read(thought, scores, readings);
        thought
    }

    fn read(&mut self, thought: ThoughtId, scores: &[i8], readings: &[(Feature, i16)]) {
        let mut sensed =
            Sensed { readings: Readings::default(), topics: vec![0; self.mind.roster.topics().len()] };
        readings.iter().for_each(|&(feature, reading)| sensed.readings.set(feature, reading));
        self.scores.insert(thought, scores.to_vec());
        self.tell(Input::Moderated { thought, ruling: Ruling::Pass });
        self.tell(Input::Assessed {
            thought,
            result: Ok(Assessed {
                sensed,
                target: self.target,
                vector: Digest::of(b""),
                mention: Mention::of(&self.text),
                named: self.mind.roster.named_in(&self.text),
            }),
        });
    }

    /// Rebuilt from the thought's own events, as a permalink is.
    fn thought(&self, id: ThoughtId) -> Thought {
        let own = self.log.iter().filter_map(|(at, event)| match event {
            Event::Thought(about, event) if *about == id => Some((*at, event.clone())),
            _ => None,
        });
        Thought::from_events(id, &Vec::from_iter(own)).unwrap()
    }

    fn status(&self, id: ThoughtId) -> Status {
        self.mind.thoughts.get(id).map_or_else(|| self.thought(id).status(), |thought| thought.status())
    }

    fn ballot(&self, thought: ThoughtId) -> (BallotId, SealedBallot) {
        let id = self.thought(thought).ballot_id();
        (id, self.mind.open_ballot(id).expect("an open ballot").1.clone())
    }

    fn seated(&self, thought: ThoughtId) -> Vec<AgentId> {
        self.ballot(thought).1.seats().iter().map(|seat| seat.agent.clone()).collect()
    }

    fn block(&mut self, thought: ThoughtId, seats: usize) {
        let (ballot, open) = self.ballot(thought);
        for seat in open.outstanding().take(seats) {
            self.tell(Input::SeatBlocked { ballot, agent: seat.agent.clone(), why: "down".into() });
        }
    }

    /// Answers for every outstanding seat, repeating the last stance as often as needed, and closes.
    fn vote(&mut self, thought: ThoughtId, said: &[Option<i8>]) -> Tally {
        let (ballot, open) = self.ballot(thought);
        let mut stances = BTreeMap::new();
        for (at, seat) in open.outstanding().enumerate() {
            let commitment = Digest::of(seat.agent.as_str().as_bytes());
            stances.insert(commitment, said[at.min(said.len() - 1)]);
            self.tell(Input::Voted { ballot, agent: seat.agent.clone(), commitment });
        }
        assert!(self.mind.work().contains(&Work::Unseal(ballot)));
        self.tell(Input::Unsealed { ballot, stances });
        let Stage::Closed { tally, .. } = self.thought(thought).stage else {
            panic!("the ballot did not close")
        };
        tally
    }
}

#[test]
fn what_the_table_omits_is_refused() {
    let mut society = Society::new(&[]);
    let thought = society.submit().unwrap();
    for (actor, input) in [
        (Actor::Visitor, Input::Review { thought, pass: true }),
        (Actor::Visitor, Input::Moderated { thought, ruling: Ruling::Pass }),
        (Actor::Owner, Input::Moderated { thought, ruling: Ruling::Pass }),
        (Actor::Substrate, Input::Stop),
    ] {
        let refusal = Refusal::Unauthorized { actor, input: input.name() };
        assert_eq!(society.send(actor, input), Err(refusal));
    }
}

#[test]
fn a_world_keeps_the_kind_of_models_that_it_was_born_with() {
    let mut society = Society::new(&[]);
    let real = Start { scripted: false, ..society.start.clone() };
    assert_eq!(society.send(Actor::Owner, Input::Start(Arc::new(real))), Err(Refusal::BornScripted));
}

#[test]
fn a_roster_has_a_ceiling_and_a_daydreamer() {
    let mut society = Society::new(&[]);
    for (agents, refusal) in [(0..201, Refusal::RosterTooLarge(201)), (2..9, Refusal::NoDaydreamer)] {
        let start = Start { lineup: Some(lineup(agents.map(charter))), ..society.start.clone() };
        assert_eq!(society.send(Actor::Owner, Input::Start(Arc::new(start))), Err(refusal));
    }
}

#[test]
fn a_mind_with_nothing_in_hand_wants_nothing() {
    let mut society = Society::new(&[]);
    let thought = society.think(&[5; 9]);
    society.vote(thought, &[Some(5)]);
    assert_eq!((society.mind.work(), society.mind.next_wake()), (vec![], None));
}
