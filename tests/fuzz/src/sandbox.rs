//! Runs guests, and holds every report to what the runner promises of any guest at all.

use std::cell::RefCell;

use human42_runner::{
    Answer, Binding, Call, Column, Fault, Hook, Moment, Natural, Pool, Report, Sandbox, Task, limits,
};
use human42_wit::{Digest, Function, MAX_MEMORY_BYTES, MAX_SCORE, Outcome, Verdict};

thread_local! {
    /// One sandbox serves every input, as in a worker, so whatever an input leaves behind meets the next.
    static SANDBOX: RefCell<Sandbox> = RefCell::new(Sandbox::new().unwrap());
}

/// Loads a guest for as long as `visit` takes.
pub fn with_guest<T>(wasm: &[u8], visit: impl FnOnce(&mut Sandbox, Digest) -> T) -> Result<T, Fault> {
    SANDBOX.with_borrow_mut(|sandbox| {
        let guest = sandbox.load(wasm)?;
        let result = visit(sandbox, guest);
        sandbox.forget(guest);
        Ok(result)
    })
}

/// Runs a task twice. Both reports must be the same, and within the contract.
pub fn run(sandbox: &mut Sandbox, pool: &Pool, task: &Task) -> Report {
    let report = sandbox.run(pool, task);
    check(&report, task, pool.ideas);
    assert!(report.fuel <= task.fuel(pool.ideas));
    // This one depends on the clock.
    if report.outcome == Err(Fault::Deadline) {
        return report;
    }
    let again = sandbox.run(pool, task);
    if again.outcome != Err(Fault::Deadline) {
        assert_eq!(report, Report { micros: report.micros, ..again }, "two runs differ");
    }
    report
}

/// Holds a report to the contract.
pub fn check(report: &Report, task: &Task, ideas: usize) {
    check_text(&report.log);
    match &report.outcome {
        Ok(answer) => check_answer(answer, task, ideas),
        Err(Fault::Trap(why) | Fault::BadAnswer(why) | Fault::Link(why)) => check_text(why),
        Err(_) => {}
    }
}

/// Three ideas, with one feature.
pub fn small_pool() -> Pool {
    Pool { ideas: 3, columns: vec![Column { typical: 250, readings: vec![0, 500, 1000] }] }
}

/// A task for [`small_pool`] that calls each of `functions`.
pub fn task(component: Digest, functions: &[Function]) -> Task {
    let mut task = Task { memory: b"remembered".into(), ..Task::new(Natural::Absent) };
    for function in functions {
        let call =
            Call { component, columns: vec![Binding { feature: "effort".into(), column: 0, weight: 7 }] };
        let mut hook = |call, moment| task.hooks.push(Hook { call, moment });
        let (idea, stance) = (vec![900], Some(-3));
        match function {
            Function::Score => task.natural = Natural::FromRules(call),
            Function::Fire => task.trigger = Some(call),
            Function::Choose => task.tier_policy = Some(call),
            Function::OnTick => hook(call, Moment::Tick),
            Function::OnVerdict => hook(call, Moment::Verdict { idea, stance, verdict: Verdict::Graduated }),
            Function::OnOutcome => hook(call, Moment::Outcome { idea, stance, outcome: Outcome::Bad }),
            Function::Hue => hook(call, Moment::Hue),
            Function::Project => hook(call, Moment::Projection),
        }
    }
    task
}

/// Whether a terminal would show all of `text`, and obey none of it.
pub fn is_printable(text: &str) -> bool {
    text.chars().all(|character| !character.is_control() || matches!(character, '\n' | '\t'))
}

fn check_text(text: &str) {
    assert!(text.len() <= limits::LOG_BYTES, "{} bytes of a guest's text were kept", text.len());
    assert!(is_printable(text), "{text:?}");
}

fn check_answer(answer: &Answer, task: &Task, ideas: usize) {
    let Answer { scores, fired, tiers, memory, hue, projection } = answer;
    let owed = |call: &Option<Call>| if call.is_some() { ideas } else { 0 };
    assert_eq!(
        [scores.len(), fired.len(), tiers.len()],
        [ideas, owed(&task.trigger), owed(&task.tier_policy)]
    );
    assert!(scores.iter().chain(projection).all(|score| (-MAX_SCORE..=MAX_SCORE).contains(score)));
    assert!(fired.iter().all(|&fired| fired <= 1));
    assert!(memory.as_ref().is_none_or(|memory| memory.len() <= MAX_MEMORY_BYTES && !task.hooks.is_empty()));
    let asked = |moment| task.hooks.iter().any(|hook| hook.moment == moment);
    assert!((hue.is_none() || asked(Moment::Hue)) && (projection.is_none() || asked(Moment::Projection)));
}
