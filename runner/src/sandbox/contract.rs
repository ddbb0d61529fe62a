//! Calls the interfaces of `human42:agent`.
//!
//! The types are written out here because generated bindings own their lists, which would copy each
//! column once more for every agent. Wasmtime checks them against the component before every call.

use std::collections::HashMap;

use human42_wit::{self as wit, Digest};
use wasmtime::{
    Store,
    component::{
        Component, ComponentExportIndex, ComponentNamedList, ComponentType, Instance, InstancePre, Lift,
        Linker, Lower,
    },
};

use super::guest::{Guest, fault};
use crate::{Answer, Call, Fault, Natural, Pool, Task, job::checked_scores};

/// The instances of one task, each made when it is first called.
pub struct Instances<'a> {
    store: &'a mut Store<Guest>,
    components: &'a HashMap<Digest, Linked>,
    made: Vec<(Digest, Instance)>,
}

impl<'a> Instances<'a> {
    pub fn new(store: &'a mut Store<Guest>, components: &'a HashMap<Digest, Linked>) -> Self {
        Self { store, components, made: Vec::new() }
    }

    /// Makes each call that the task asks for.
    pub fn answer(mut self, pool: &Pool, task: &Task) -> Result<Answer, Fault> {
        let (state, memory) = (State::from(task.state), task.memory.as_slice());
        let scores = match &task.natural {
            Natural::FromRules(call) => self.call(call, Function::Score, (bind(pool, call), memory))?,
            Natural::Known(scores) => scores.clone(),
            Natural::Absent => vec![0; pool.ideas],
        };
        let scores = checked_scores(scores, pool.ideas)?;

        let arguments = |call| (bind(pool, call), scores.as_slice(), state, memory);
        let fired = match &task.trigger {
            Some(call) => self.call(call, Function::Fire, arguments(call))?,
            None => Vec::new(),
        };
        let tiers: Vec<Tier> = match &task.tier_policy {
            Some(call) => self.call(call, Function::Choose, arguments(call))?,
            None => Vec::new(),
        };
        Ok(Answer { scores, fired, tiers: tiers.into_iter().map(wit::Tier::from).collect() })
    }

    fn call<A, T>(&mut self, call: &Call, function: Function, arguments: A) -> Result<Vec<T>, Fault>
    where
        A: ComponentNamedList + Lower,
        T: Lift + 'static,
    {
        let linked = self.components.get(&call.component).ok_or(Fault::UnknownComponent(call.component))?;
        let misfit = |why: &str| {
            let (interface, name) = function.path();
            Fault::Link(format!("`{name}` in `{interface}` {why}"))
        };
        let export = linked.functions[function as usize].ok_or_else(|| misfit("is not exported"))?;
        let function = (self.instance(call.component, linked)?)
            .get_typed_func::<A, (Vec<T>,)>(&mut *self.store, export)
            .map_err(|error| misfit(&format!("has the wrong type: {error:#}")))?;
        Ok(function.call(&mut *self.store, arguments).map_err(fault)?.0)
    }

    fn instance(&mut self, digest: Digest, linked: &Linked) -> Result<Instance, Fault> {
        if let Some(&(_, instance)) = self.made.iter().find(|(made, _)| *made == digest) {
            return Ok(instance);
        }
        let instance = linked.pre.instantiate(&mut *self.store).map_err(fault)?;
        self.made.push((digest, instance));
        Ok(instance)
    }
}

/// A component with its imports and exports already looked up.
pub struct Linked {
    pre: InstancePre<Guest>,
    functions: [Option<ComponentExportIndex>; 3],
}

impl Linked {
    pub fn new(linker: &Linker<Guest>, component: &Component) -> Result<Self, Fault> {
        let pre = linker.instantiate_pre(component).map_err(|error| Fault::Link(format!("{error:#}")))?;
        let functions = [Function::Score, Function::Fire, Function::Choose].map(|function| {
            let (interface, name) = function.path();
            component.get_export_index(Some(&component.get_export_index(None, interface.as_str())?), name)
        });
        Ok(Self { pre, functions })
    }

    pub fn component(&self) -> &Component {
        self.pre.component()
    }
}

#[derive(Clone, Copy)]
enum Function {
    Score,
    Fire,
    Choose,
}

impl Function {
    fn path(self) -> (String, &'static str) {
        let (interface, name) = match self {
            Self::Score => ("value-rules", "score"),
            Self::Fire => ("trigger", "fire"),
            Self::Choose => ("tier-policy", "choose"),
        };
        (format!("human42:agent/{interface}@{}.0.0", wit::CONTRACT), name)
    }
}

/// The pool as one call sees it. The task has been checked against the pool.
fn bind<'a>(pool: &'a Pool, call: &'a Call) -> BoundPool<'a> {
    let columns = call.columns.iter().map(|binding| {
        let column = &pool.columns[binding.column];
        BoundColumn {
            feature: &binding.feature,
            typical: column.typical,
            weight: binding.weight,
            readings: &column.readings,
        }
    });
    BoundPool { ideas: pool.ideas as u32, columns: columns.collect() }
}

#[derive(ComponentType, Lower)]
#[component(record)]
struct BoundPool<'a> {
    ideas: u32,
    columns: Vec<BoundColumn<'a>>,
}

#[derive(ComponentType, Lower)]
#[component(record)]
struct BoundColumn<'a> {
    feature: &'a str,
    typical: i16,
    weight: i16,
    readings: &'a [i16],
}

#[derive(Clone, Copy, ComponentType, Lower)]
#[component(record)]
struct State {
    standing: i32,
    allowance: i32,
    activation: i32,
    hunger: i32,
}

impl From<wit::State> for State {
    fn from(wit::State { standing, allowance, activation, hunger }: wit::State) -> Self {
        Self { standing, allowance, activation, hunger }
    }
}

#[derive(Clone, Copy, ComponentType, Lift)]
#[component(enum)]
#[repr(u8)]
#[expect(dead_code, reason = "wasmtime makes these from their discriminants")]
enum Tier {
    #[component(name = "cheap")]
    Cheap,
    #[component(name = "mid")]
    Mid,
    #[component(name = "large")]
    Large,
}

impl From<Tier> for wit::Tier {
    fn from(tier: Tier) -> Self {
        match tier {
            Tier::Cheap => Self::Cheap,
            Tier::Mid => Self::Mid,
            Tier::Large => Self::Large,
        }
    }
}
