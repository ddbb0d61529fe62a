//! Turns functions of one idea into the contract's functions of a whole pool.

use std::cell::OnceCell;

use crate::{
    Ballot, Feeling, Idea, NewMemory, Outcome, State, Tier,
    bindings::{hooks, outcomes, presence, tier_policy, trigger, types, value_rules},
    idea::{Pool, whole},
    log,
};

/// Exports the functions named, and leaves every other rule to the agent file.
///
/// The names are any of `score`, `trigger`, `tier`, `on_tick`, `on_verdict`, `on_outcome`, `hue` and
/// `project`. The [crate's page](crate) gives their signatures.
#[macro_export]
macro_rules! agent {
    ($($function:ident),+ $(,)?) => {
        const _: () = {
            // Only WebAssembly exports these, and in any other build they would seem unused.
            #[allow(dead_code, clippy::needless_update)]
            const NAMED: $crate::exports::Functions =
                $crate::exports::Functions { $($function,)+ ..$crate::exports::Functions::NONE };

            #[cfg(target_family = "wasm")]
            struct Exported;

            #[cfg(target_family = "wasm")]
            impl $crate::exports::Agent for Exported {
                const FUNCTIONS: $crate::exports::Functions = NAMED;
            }

            $crate::export_if_named!(value_rules: $($function)+);
            $crate::export_if_named!(trigger: $($function)+);
            $crate::export_if_named!(tier_policy: $($function)+);
            $crate::export_if_named!(hooks: $($function)+);
            $crate::export_if_named!(outcomes: $($function)+);
            $crate::export_if_named!(presence: $($function)+);
        };
    };
}

/// Exports an interface once, if any of its functions is in the list.
#[doc(hidden)]
#[macro_export]
macro_rules! export_if_named {
    (value_rules: score $($rest:ident)*) => { $crate::export_if_named!(value_rules); };
    (trigger: trigger $($rest:ident)*) => { $crate::export_if_named!(trigger); };
    (tier_policy: tier $($rest:ident)*) => { $crate::export_if_named!(tier_policy); };
    (hooks: on_tick $($rest:ident)*) => { $crate::export_if_named!(hooks); };
    (hooks: on_verdict $($rest:ident)*) => { $crate::export_if_named!(hooks); };
    (outcomes: on_outcome $($rest:ident)*) => { $crate::export_if_named!(outcomes); };
    (presence: hue $($rest:ident)*) => { $crate::export_if_named!(presence); };
    (presence: project $($rest:ident)*) => { $crate::export_if_named!(presence); };
    ($interface:ident: $other:ident $($rest:ident)*) => { $crate::export_if_named!($interface: $($rest)*); };
    ($interface:ident:) => {};
    ($interface:ident) => {
        #[cfg(target_family = "wasm")]
        const _: () = {
            $crate::bindings::$interface::export!(Exported with_types_in $crate::bindings::$interface);
        };
    };
}

pub trait Agent {
    /// A constant, so that each function is inlined into its loop.
    const FUNCTIONS: Functions;
}

/// An idea, with the agent's natural score for it.
type Scored<'a> = (Idea<'a>, i32);

pub struct Functions {
    pub score: fn(Idea) -> f64,
    pub trigger: fn(Idea, i32, State) -> bool,
    pub tier: fn(Idea, i32, State) -> Tier,
    pub on_tick: fn(&[Scored], State, &[u8]) -> NewMemory,
    pub on_verdict: fn(Ballot, State, &[u8]) -> NewMemory,
    pub on_outcome: fn(Idea, Option<i32>, Outcome, State, &[u8]) -> NewMemory,
    pub hue: fn(&[Scored], State, &[u8]) -> Option<Feeling>,
    pub project: fn(Idea, i32, State) -> Option<i32>,
}

impl Functions {
    /// A function that is alone in its interface is not exported unless it is named.
    pub const NONE: Self = Self {
        score: |_| unreachable!(),
        trigger: |_, _, _| unreachable!(),
        tier: |_, _, _| unreachable!(),
        on_tick: |_, _, _| None,
        on_verdict: |_, _, _| None,
        on_outcome: |_, _, _, _, _| unreachable!(),
        hue: |_, _, _| None,
        project: |_, _, _| None,
    };
}

impl<A: Agent> value_rules::Guest for A {
    fn score(pool: types::Pool, memory: Vec<u8>) -> Vec<i8> {
        enter(pool, memory).ideas().map(|idea| rounded((A::FUNCTIONS.score)(idea))).collect()
    }
}

impl<A: Agent> trigger::Guest for A {
    fn fire(pool: types::Pool, natural: Vec<i8>, state: types::State, memory: Vec<u8>) -> Vec<u8> {
        let (pool, state) = (enter(pool, memory), state.into());
        scored(&pool, &natural)
            .map(|(idea, natural)| (A::FUNCTIONS.trigger)(idea, natural, state).into())
            .collect()
    }
}

impl<A: Agent> tier_policy::Guest for A {
    fn choose(pool: types::Pool, natural: Vec<i8>, state: types::State, memory: Vec<u8>) -> Vec<Tier> {
        let (pool, state) = (enter(pool, memory), state.into());
        scored(&pool, &natural).map(|(idea, natural)| (A::FUNCTIONS.tier)(idea, natural, state)).collect()
    }
}

impl<A: Agent> hooks::Guest for A {
    fn on_tick(pool: types::Pool, natural: Vec<i8>, state: types::State, memory: Vec<u8>) -> NewMemory {
        let pool = enter(pool, memory);
        (A::FUNCTIONS.on_tick)(&Vec::from_iter(scored(&pool, &natural)), state.into(), &pool.memory)
    }

    fn on_verdict(ballot: hooks::Ballot, state: types::State, memory: Vec<u8>) -> NewMemory {
        let pool = &enter(ballot.idea, memory);
        let (verdict, stance) = (ballot.verdict, ballot.stance.map(i32::from));
        let ballot = Ballot { idea: Idea { pool, index: 0 }, verdict, stance };
        (A::FUNCTIONS.on_verdict)(ballot, state.into(), &pool.memory)
    }
}

impl<A: Agent> outcomes::Guest for A {
    fn on_outcome(
        idea: types::Pool,
        stance: Option<i8>,
        outcome: Outcome,
        state: types::State,
        memory: Vec<u8>,
    ) -> NewMemory {
        let pool = &enter(idea, memory);
        let (idea, stance) = (Idea { pool, index: 0 }, stance.map(i32::from));
        (A::FUNCTIONS.on_outcome)(idea, stance, outcome, state.into(), &pool.memory)
    }
}

impl<A: Agent> presence::Guest for A {
    fn hue(pool: types::Pool, natural: Vec<i8>, state: types::State, memory: Vec<u8>) -> Option<Feeling> {
        let pool = enter(pool, memory);
        (A::FUNCTIONS.hue)(&Vec::from_iter(scored(&pool, &natural)), state.into(), &pool.memory)
    }

    fn project(pool: types::Pool, natural: Vec<i8>, state: types::State, memory: Vec<u8>) -> Option<i8> {
        let idea = Idea { pool: &enter(pool, memory), index: 0 };
        (A::FUNCTIONS.project)(idea, natural[0].into(), state.into())
            .map(|stance| stance.clamp(-10, 10) as i8)
    }
}

impl From<types::State> for State {
    fn from(state: types::State) -> Self {
        Self {
            standing: whole(state.standing),
            allowance: whole(state.allowance),
            activation: whole(state.activation),
            hunger: whole(state.hunger),
        }
    }
}

/// Starts every call.
#[inline]
fn enter(pool: types::Pool, memory: Vec<u8>) -> Pool {
    log::report_panics();
    Pool { size: pool.ideas as usize, columns: pool.columns, memory, sums: OnceCell::new() }
}

#[inline]
fn scored<'a>(pool: &'a Pool, natural: &[i8]) -> impl Iterator<Item = Scored<'a>> {
    pool.ideas().zip(natural.iter().copied().map(i32::from))
}

/// Halves go away from zero. WebAssembly has no instruction for that, so `f64::round` would be a call.
#[inline]
fn rounded(score: f64) -> i8 {
    assert!(!score.is_nan(), "`score` returned NaN");
    let halves = ((score * 2.0) as i32).clamp(-20, 20);
    (halves - halves / 2) as i8
}

#[cfg(test)]
mod tests {
    use super::rounded;

    #[test]
    fn a_score_is_rounded_away_from_zero_and_clamped() {
        let halves = (-25..=25).map(|halves| f64::from(halves) / 2.0);
        for score in halves.flat_map(|it| [it.next_down(), it, it.next_up()]).chain([f64::INFINITY, f64::MIN])
        {
            assert_eq!(f64::from(rounded(score)), score.round().clamp(-10.0, 10.0), "{score}");
        }
    }

    #[test]
    #[should_panic = "`score` returned NaN"]
    fn nan_is_no_score() {
        rounded(f64::NAN);
    }
}
