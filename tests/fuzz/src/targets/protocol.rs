//! Any bytes are refused or are a message that survives the wire, and any pool and tasks can be run.
//!
//! Machine code is never installed: a worker trusts that as it trusts its own program.

use std::{cell::RefCell, iter};

use human42_registry::{compile, componentize};
use human42_runner::{
    Answer, Call, Confinement, Fault, Natural, Pool, Report, Sandbox, Task,
    wire::{self, Blob, Greeting, Progress, Request},
};
use human42_wit::{Bytes, Digest, Function, Hue, Tier, tools};
use serde::{Serialize, de::DeserializeOwned};

use crate::{markdown, models::BLANK, sandbox};

thread_local! {
    static WORKER: RefCell<Worker> = RefCell::new(Worker::new());
}

pub fn run(input: &[u8]) {
    messages::<Greeting>(input).for_each(drop);
    messages::<Progress>(input).for_each(distrust);
    serve(input);
}

pub fn seeds() -> Vec<Vec<u8>> {
    let guest: Digest = "0".repeat(64).parse().unwrap();
    let job =
        |task: Task| [body(&Request::Pool(sandbox::small_pool())), body(&Request::Run(vec![task].into()))];
    let tasks = Function::ALL.chunks(1).chain([Function::ALL]).map(|calls| sandbox::task(guest, calls));
    let jobs = tasks.chain([Task::new(Natural::Known(vec![-128, 0, 127]))]).map(|task| job(task).concat());

    let done = |outcome| {
        body(&Progress::Done(Report {
            outcome,
            fuel: 9,
            micros: 9,
            log: "hi".into(),
            tool_calls: Vec::new(),
        }))
    };
    let (scores, fired, tiers) = (vec![1; 3], vec![0; 3], vec![Tier::Mid; 3]);
    let answer = Answer { scores, fired, tiers, hue: Some(Hue::Joy), ..Answer::default() };
    let write = tools::Request { action: tools::Action::Write, name: "notes".into(), data: Bytes(vec![1]) };
    let others = [
        body(&Request::Compile(Blob(b"\0asm".into()))),
        body(&Request::Install(guest, Blob(b"\x7fELF".into()))),
        body(&Request::Forget(vec![guest])),
        body(&Greeting { confinement: Confinement::Unconfined("no seccomp".into()), build: 1 }),
        body(&Progress::ToolCall(write)),
        done(Ok(answer)),
        done(Err(Fault::Trap("unreachable".into()))),
    ];
    jobs.chain(others).collect()
}

/// Whatever a captured worker reports, the runner's check leaves only what the contract allows.
fn distrust(progress: Progress) {
    let Progress::Done(report) = progress else { return };
    for calls in [&Function::ALL[..1], Function::ALL] {
        let task = sandbox::task(Digest::of(b""), calls);
        sandbox::check(&report.clone().checked(&task, 3), &task, 3);
    }
}

/// The reports for a run of requests.
fn serve(input: &[u8]) -> Vec<Report> {
    let (mut pool, mut reports) = (Pool::default(), Vec::new());
    for request in messages(input) {
        match request {
            Request::Pool(next) => pool = next,
            Request::Run(tasks) => WORKER.with_borrow_mut(|worker| {
                reports.extend(tasks.into_owned().into_iter().map(|task| worker.run(&pool, task)));
            }),
            Request::Compile(_) | Request::Install(..) | Request::Forget(_) => {}
        }
    }
    reports
}

/// The messages at the start of `input`. They have no headers, which a mutation would only put out of step.
fn messages<T: Serialize + DeserializeOwned>(mut input: &[u8]) -> impl Iterator<Item = T> {
    let next = move || {
        let (message, rest): (T, _) = postcard::take_from_bytes(input).ok()?;
        let sent = body(&message);
        assert!(sent.len() <= input.len() - rest.len(), "a message grew as it was read");
        assert_eq!(body(&postcard::from_bytes::<T>(&sent).unwrap()), sent);
        input = rest;
        Some(message)
    };
    iter::from_fn(next).take(8)
}

fn body(message: &impl Serialize) -> Vec<u8> {
    let frame = wire::frame(message);
    let (header, body) = frame.split_first_chunk().unwrap();
    assert_eq!(wire::length(*header), body.len());
    body.to_vec()
}

struct Worker {
    sandbox: Sandbox,
    guests: [Digest; 2],
}

impl Worker {
    fn new() -> Self {
        let source = markdown::source([("effort", 900)], "effort > 0.5", "if effort > 0 then mid else cheap");
        let compiled = compile("agent.md", &source).unwrap().components[0].bytes.to_vec();
        let mut sandbox = Sandbox::new().unwrap();
        let guests = [componentize(BLANK.clone()).unwrap(), compiled];
        Self { guests: guests.map(|guest| sandbox.load(&guest).unwrap()), sandbox }
    }

    fn run(&mut self, pool: &Pool, mut task: Task) -> Report {
        let Task { natural, trigger, tier_policy, hooks, .. } = &mut task;
        let rules = if let Natural::FromRules(call) = natural { Some(call) } else { None };
        let hooks = hooks.iter_mut().map(|hook| &mut hook.call);
        // No mutation would hit on a digest, so its first byte picks a loaded guest, or else none.
        for Call { component, .. } in rules.into_iter().chain(trigger).chain(tier_policy).chain(hooks) {
            *component = *self.guests.get(usize::from(component.as_bytes()[0] % 3)).unwrap_or(component);
        }
        let report = sandbox::run(&mut self.sandbox, pool, &task);
        assert!(messages::<Progress>(&body(&Progress::Done(report.clone()))).next().is_some());
        report
    }
}

#[test]
fn every_seeded_job_is_answered() {
    let reports = Vec::from_iter(seeds().iter().flat_map(|seed| serve(seed)));
    assert_eq!(reports.iter().filter(|report| report.outcome.is_ok()).count(), Function::ALL.len() + 2);
}
