//! Makes a task's calls, in the order that `agent.wit` promises.

use std::collections::HashMap;

use human42_wit::{Digest, Function};
use serde::de::DeserializeOwned;
use wasmtime::{Store, component::Lift};

use super::{
    arguments::{self, Arguments, Ballot, BoundPool, OnOutcome, OnVerdict, Rule, Score},
    guest::Guest,
    linked::{Instance, Linked},
};
use crate::{
    Answer, Call, Fault, Hook, Moment, Natural, Pool, Task,
    job::{checked_memory, checked_scores},
};

/// The instances of one task, each made when it is first called.
pub struct Instances<'a> {
    store: &'a mut Store<Guest>,
    components: &'a HashMap<Digest, Linked>,
    made: Vec<(Digest, Instance<'a>)>,
}

impl<'a> Instances<'a> {
    pub fn new(store: &'a mut Store<Guest>, components: &'a HashMap<Digest, Linked>) -> Self {
        Self { store, components, made: Vec::new() }
    }

    /// Makes each call that the task asks for.
    pub fn answer(mut self, pool: &Pool, task: &Task) -> Result<Answer, Fault> {
        let (state, memory) = (task.state.into(), task.memory.as_slice());
        let scores = match &task.natural {
            Natural::FromRules(call) => {
                self.call(call, Function::Score, Score { pool: BoundPool::whole(pool, call), memory })?
            }
            Natural::Known(scores) => scores.clone(),
            Natural::Absent => vec![0; pool.ideas],
        };
        let mut answer = Answer { scores: checked_scores(scores, pool.ideas)?, ..Answer::default() };

        let rule = |call| Rule { pool: BoundPool::whole(pool, call), natural: &answer.scores, state, memory };
        if let Some(call) = &task.trigger {
            answer.fired = self.call(call, Function::Fire, rule(call))?;
        }
        if let Some(call) = &task.tier_policy {
            let tiers: Vec<arguments::Tier> = self.call(call, Function::Choose, rule(call))?;
            answer.tiers = tiers.into_iter().map(Into::into).collect();
        }
        task.hooks.iter().try_for_each(|hook| self.hook(pool, task, hook, &mut answer))?;
        Ok(answer)
    }

    fn hook(&mut self, pool: &Pool, task: &Task, hook: &Hook, answer: &mut Answer) -> Result<(), Fault> {
        let Hook { call, moment } = hook;
        let (state, memory) = (task.state.into(), answer.memory.as_deref().unwrap_or(&task.memory));
        let rule = || Rule { pool: BoundPool::whole(pool, call), natural: &answer.scores, state, memory };
        let written: Option<Vec<u8>> = match moment {
            Moment::Tick => self.call(call, Function::OnTick, rule())?,
            Moment::Verdict { idea, stance, verdict } => {
                let idea = BoundPool::single(pool, call, idea);
                let ballot = Ballot { idea, verdict: (*verdict).into(), stance: *stance };
                self.call(call, Function::OnVerdict, OnVerdict { ballot, state, memory })?
            }
            Moment::Outcome { idea, stance, outcome } => {
                let (idea, stance, outcome) =
                    (BoundPool::single(pool, call, idea), *stance, (*outcome).into());
                self.call(call, Function::OnOutcome, OnOutcome { idea, stance, outcome, state, memory })?
            }
            Moment::Hue => {
                let hue: Option<arguments::Hue> = self.call(call, Function::Hue, rule())?;
                answer.hue = hue.map(Into::into);
                None
            }
            Moment::Projection => {
                answer.projection = self.call(call, Function::Project, rule())?;
                None
            }
        };
        if let Some(written) = written {
            answer.memory = Some(checked_memory(written)?);
        }
        Ok(())
    }

    fn call<T>(&mut self, call: &Call, function: Function, arguments: impl Arguments) -> Result<T, Fault>
    where
        T: Lift + DeserializeOwned + 'static,
    {
        let instance = self.instance(call.component)?;
        // Scores must follow from the log alone, so only the hooks that write memory may use tools.
        let uses_tools = matches!(function, Function::OnTick | Function::OnVerdict | Function::OnOutcome);
        self.store.data_mut().in_hook = uses_tools;
        let result = instance.call(self.store, function, &arguments);
        self.store.data_mut().in_hook = false;
        result
    }

    fn instance(&mut self, digest: Digest) -> Result<Instance<'a>, Fault> {
        if let Some(&(_, instance)) = self.made.iter().find(|(made, _)| *made == digest) {
            return Ok(instance);
        }
        let linked = self.components.get(&digest).ok_or(Fault::UnknownComponent(digest))?;
        let instance = linked.instantiate(self.store)?;
        self.made.push((digest, instance));
        Ok(instance)
    }
}
