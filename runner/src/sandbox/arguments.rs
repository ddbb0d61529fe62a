//! The types of `human42:agent`, as components and Extism plug-ins are handed them.
//!
//! They are written out here because generated bindings own their lists, which would copy each column
//! once more for every agent. Wasmtime checks them against the component before every call.

use bytemuck::Pod;
use human42_wit::{self as wit, tools};
use serde::{Deserialize, Serialize};
use wasmtime::component::{ComponentNamedList, ComponentType, Lift, Lower};

use crate::{Binding, Call, Pool};

/// A function's arguments. A plug-in gets them as a JSON object, under the names that `agent.wit` gives them.
pub trait Arguments: Serialize {
    /// What a component gets, whose readings are lists of `R`.
    fn lowered<R: Reading>(&self) -> impl ComponentNamedList + Lower;
}

/// What a component may declare a column to be a list of: `i16`, or `u8` for the same bytes.
pub trait Reading: Pod + Lower {}

impl Reading for i16 {}
impl Reading for u8 {}

#[derive(Serialize)]
pub struct Score<'a> {
    pub pool: BoundPool<'a>,
    pub memory: &'a [u8],
}

/// What every function that is asked about a scored pool takes.
#[derive(Serialize)]
pub struct Rule<'a> {
    pub pool: BoundPool<'a>,
    pub natural: &'a [i8],
    pub state: State,
    pub memory: &'a [u8],
}

#[derive(Serialize)]
pub struct OnVerdict<'a> {
    pub ballot: Ballot<'a>,
    pub state: State,
    pub memory: &'a [u8],
}

#[derive(Serialize)]
pub struct OnOutcome<'a> {
    pub idea: BoundPool<'a>,
    pub stance: Option<i8>,
    pub outcome: Outcome,
    pub state: State,
    pub memory: &'a [u8],
}

impl Arguments for Score<'_> {
    fn lowered<R: Reading>(&self) -> impl ComponentNamedList + Lower {
        (self.pool.cast::<R>(), self.memory)
    }
}

impl Arguments for Rule<'_> {
    fn lowered<R: Reading>(&self) -> impl ComponentNamedList + Lower {
        (self.pool.cast::<R>(), self.natural, self.state, self.memory)
    }
}

impl Arguments for OnVerdict<'_> {
    fn lowered<R: Reading>(&self) -> impl ComponentNamedList + Lower {
        let Ballot { ref idea, verdict, stance } = self.ballot;
        (Ballot { idea: idea.cast::<R>(), verdict, stance }, self.state, self.memory)
    }
}

impl Arguments for OnOutcome<'_> {
    fn lowered<R: Reading>(&self) -> impl ComponentNamedList + Lower {
        (self.idea.cast::<R>(), self.stance, self.outcome, self.state, self.memory)
    }
}

/// The pool as one call sees it.
#[derive(ComponentType, Lower, Serialize)]
#[component(record)]
pub struct BoundPool<'a, R = i16> {
    ideas: u32,
    columns: Vec<BoundColumn<'a, R>>,
}

#[derive(ComponentType, Lower, Serialize)]
#[component(record)]
pub struct BoundColumn<'a, R> {
    feature: &'a str,
    typical: i16,
    weight: i16,
    readings: &'a [R],
}

/// The task has been checked against the pool, so every index is in range.
impl<'a> BoundPool<'a> {
    pub fn whole(pool: &'a Pool, call: &'a Call) -> Self {
        Self::new(pool, call, pool.ideas, |column| &pool.columns[column].readings)
    }

    /// A pool of one idea from outside `pool`, which has a reading for each of its columns.
    pub fn single(pool: &'a Pool, call: &'a Call, idea: &'a [i16]) -> Self {
        Self::new(pool, call, 1, |column| &idea[column..=column])
    }

    fn new(pool: &Pool, call: &'a Call, ideas: usize, readings: impl Fn(usize) -> &'a [i16]) -> Self {
        let columns = call.columns.iter().map(|&Binding { ref feature, column, weight }| BoundColumn {
            feature,
            typical: pool.columns[column].typical,
            weight,
            readings: readings(column),
        });
        Self { ideas: ideas as u32, columns: columns.collect() }
    }

    fn cast<R: Reading>(&self) -> BoundPool<'a, R> {
        let columns = self.columns.iter().map(|&BoundColumn { feature, typical, weight, readings }| {
            BoundColumn { feature, typical, weight, readings: bytemuck::cast_slice(readings) }
        });
        BoundPool { ideas: self.ideas, columns: columns.collect() }
    }
}

#[derive(ComponentType, Lower, Serialize)]
#[component(record)]
pub struct Ballot<'a, R = i16> {
    pub idea: BoundPool<'a, R>,
    pub verdict: Verdict,
    pub stance: Option<i8>,
}

#[derive(Clone, Copy, ComponentType, Lower, Serialize)]
#[component(record)]
pub struct State {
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

/// Declares wasmtime's twin of one of the contract's enums, with conversions both ways.
macro_rules! twin {
    ($name:ident of $plain:ty { $($variant:ident $wit:literal),* }) => {
        #[derive(Clone, Copy, ComponentType, Lift, Lower, Serialize, Deserialize)]
        #[component(enum)]
        #[serde(rename_all = "kebab-case")]
        #[repr(u8)]
        pub enum $name {
            $(#[component(name = $wit)] $variant,)*
        }

        impl From<$plain> for $name {
            fn from(plain: $plain) -> Self {
                match plain { $(<$plain>::$variant => Self::$variant,)* }
            }
        }

        impl From<$name> for $plain {
            fn from(twin: $name) -> Self {
                match twin { $($name::$variant => Self::$variant,)* }
            }
        }
    };
}

twin!(Tier of wit::Tier { Cheap "cheap", Mid "mid", Large "large" });
twin!(Verdict of wit::Verdict { Graduated "graduated", Abandoned "abandoned", Answered "answered" });
twin!(Outcome of wit::Outcome { Good "good", Bad "bad" });
twin!(Hue of wit::Hue {
    Joy "joy", Trust "trust", Fear "fear", Surprise "surprise", Sadness "sadness", Disgust "disgust",
    Anger "anger", Anticipation "anticipation", Calm "calm"
});
twin!(Refusal of tools::Refusal {
    NotDeclared "not-declared", OverCost "over-cost", OverQuota "over-quota", BadName "bad-name",
    NotFound "not-found", Unavailable "unavailable"
});
