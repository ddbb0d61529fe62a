//! The runner, tested through real worker processes.

#[cfg(target_os = "linux")]
mod confinement;
mod guest;
mod jobs;
mod misbehaviour;
#[cfg(target_os = "linux")]
mod recovery;
#[cfg(target_os = "linux")]
mod rust_guest;
mod wasi;

use human42_runner::{
    Answer, Binding, Call, Column, Fault, Job, Natural, Pool, Report, Runner, Task, WorkerCommand,
};
use human42_wit::{Digest, Origin};

use crate::guest::{DAWDLE, Guest, STDERR};

const WORKER: &str = env!("CARGO_BIN_EXE_human42-worker");

fn worker(arguments: &[&str]) -> WorkerCommand {
    WorkerCommand { program: WORKER.into(), args: arguments.iter().map(Into::into).collect() }
}

/// A shell script in a worker's place.
fn impostor(script: &str) -> WorkerCommand {
    WorkerCommand { program: "/bin/sh".into(), args: vec!["-c".into(), script.into()] }
}

async fn start(workers: usize) -> Runner {
    Runner::start(worker(&[]), workers).await.unwrap()
}

async fn try_load(runner: &Runner, component: Vec<u8>, origin: Origin) -> Result<Digest, Fault> {
    runner.load(vec![(component.into(), origin)]).await.remove(0)
}

/// A task that asks a guest for its scores on the first column. Its origin lets it run on any kernel.
async fn scorer(runner: &Runner, guest: Guest<'_>) -> Task {
    let component = try_load(runner, guest.build(), Origin::Markdown).await.unwrap();
    Task::new(Natural::FromRules(call(component, 0)))
}

fn call(component: Digest, column: usize) -> Call {
    Call { component, columns: vec![Binding { feature: "effort".into(), column, weight: 100 }] }
}

/// Three ideas, whose first column [`Guest::default`] scores as [`ECHO`].
fn pool() -> Pool {
    let columns = [[3, -2, 0], [1, 0, 1]].map(|readings| Column { typical: 0, readings: readings.into() });
    Pool { ideas: 3, columns: columns.into() }
}

const ECHO: [i8; 3] = [3, -2, 0];

fn scored(scores: impl Into<Vec<i8>>) -> Result<Answer, Fault> {
    Ok(Answer { scores: scores.into(), ..Answer::default() })
}

async fn outcomes(runner: &Runner, tasks: Vec<Task>) -> Vec<Result<Answer, Fault>> {
    runner.run(Job { pool: pool(), tasks }).await.into_iter().map(|report| report.outcome).collect()
}

/// Runs a task between two honest ones on the same worker, and checks that they and it come to no harm.
async fn among_bystanders(runner: &Runner, subject: Task) -> Report {
    let bystander = scorer(runner, Guest::default()).await;
    let tasks = vec![bystander.clone(), subject, bystander];
    let [before, report, after] = runner.run(Job { pool: pool(), tasks }).await.try_into().unwrap();
    assert_eq!([before.outcome, after.outcome], [scored(ECHO), scored(ECHO)]);
    assert_eq!(runner.workers()[0].restarts, 0, "{report:?}");
    report
}
