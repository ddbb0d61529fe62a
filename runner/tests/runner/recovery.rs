//! Workers that die or hang are replaced, and cost nobody an answer.

use std::{fs, os::unix::fs::symlink, process::Stdio, time::Duration};

use rustix::process::{Pid, Signal, kill_process};
use tokio::io::AsyncReadExt;

use crate::*;

fn signal(pid: u32, signal: Signal) {
    kill_process(Pid::from_raw(pid as i32).unwrap(), signal).unwrap();
}

fn pid(runner: &Runner) -> u32 {
    runner.workers()[0].pid.unwrap()
}

/// The state of a process: `Z` or `None` once it is dead.
fn state(pid: u32) -> Option<char> {
    fs::read_to_string(format!("/proc/{pid}/stat")).ok()?.rsplit_once(") ")?.1.chars().next()
}

async fn until(mut holds: impl FnMut() -> bool) {
    let wait = async {
        while !holds() {
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(60), wait).await.expect("it never happened");
}

/// A guest that makes 48 MiB resident, which can be seen from outside, and then dawdles to its deadline.
async fn conspicuous(runner: &Runner) -> Task {
    let fill = "(drop (memory.grow (i32.const 800)))
                (memory.fill (i32.const 65536) (i32.const 1) (i32.const 50000000))";
    scorer(runner, Guest { imports: STDERR, ..Guest::after(&[fill, DAWDLE].concat()) }).await
}

/// Kills the worker the next time that it is running the conspicuous guest.
async fn kill_in_the_act(runner: &Runner) {
    let resident_kib = |pid: u32| -> Option<u64> {
        let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
        status.split_once("RssAnon:")?.1.split_whitespace().next()?.parse().ok()
    };
    until(|| runner.workers()[0].pid.and_then(resident_kib) > Some(24 << 10)).await;
    let victim = pid(runner);
    signal(victim, Signal::KILL);
    until(|| runner.workers()[0].pid != Some(victim)).await;
}

/// Runs the conspicuous guest between two honest ones, killing its worker `kills` times, and says how it fared.
async fn check_kills(kills: u64) -> Result<Answer, Fault> {
    let runner = start(1).await;
    let honest = scorer(&runner, Guest::default()).await;
    let tasks = vec![honest.clone(), conspicuous(&runner).await, honest];
    // A pool this large buys enough fuel to fill the memory and still dawdle.
    let pool = Pool { ideas: 2000, columns: vec![Column { typical: 0, readings: vec![7; 2000] }] };
    let killer = async {
        for _ in 0..kills {
            kill_in_the_act(&runner).await;
        }
    };
    let (reports, ()) = tokio::join!(runner.run(Job { pool, tasks }), killer);
    let [before, subject, after] = reports.try_into().unwrap();
    assert_eq!([before.outcome, after.outcome], [scored([7; 2000]), scored([7; 2000])]);
    assert_eq!(runner.workers()[0].restarts, kills);
    subject.outcome
}

#[tokio::test]
async fn a_task_whose_worker_is_killed_is_run_again() {
    assert_eq!(check_kills(1).await, Err(Fault::Deadline));
}

#[tokio::test]
async fn a_task_that_keeps_losing_workers_fails_alone() {
    let outcome = check_kills(3).await;
    assert!(matches!(&outcome, Err(Fault::WorkerLost(how)) if how.contains("SIGKILL")), "{outcome:?}");
}

#[tokio::test]
async fn a_worker_killed_or_stopped_between_jobs_costs_no_score() {
    for blow in [Signal::KILL, Signal::STOP] {
        let runner = start(2).await;
        let honest = scorer(&runner, Guest::default()).await;
        let victims = runner.workers();
        victims.iter().for_each(|victim| signal(victim.pid.unwrap(), blow));
        assert_eq!(outcomes(&runner, vec![honest; 6]).await, vec![scored(ECHO); 6]);
        until(|| runner.workers().iter().all(|worker| worker.restarts == 1)).await;
        assert!(victims.iter().all(|victim| state(victim.pid.unwrap()).is_none()));
    }
}

#[tokio::test]
async fn a_worker_that_cannot_be_replaced_yet_is_replaced_later() {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("worker");
    symlink(WORKER, &program).unwrap();
    let runner =
        Runner::start(WorkerCommand { program: program.clone(), args: Vec::new() }, 1).await.unwrap();
    let honest = scorer(&runner, Guest::default()).await;

    fs::remove_file(&program).unwrap();
    signal(pid(&runner), Signal::KILL);
    assert!(matches!(outcomes(&runner, vec![honest.clone()]).await[..], [Err(Fault::NoWorker(_))]));
    symlink(WORKER, &program).unwrap();
    assert_eq!(outcomes(&runner, vec![honest]).await, [scored(ECHO)]);
}

#[tokio::test]
async fn an_idle_worker_never_wakes() {
    let runner = start(1).await;
    among_bystanders(&runner, Task::new(Natural::Absent)).await;
    let switches = || {
        let threads = fs::read_dir(format!("/proc/{}/task", pid(&runner))).unwrap();
        let statuses =
            threads.map(|thread| fs::read_to_string(thread.unwrap().path().join("status")).unwrap());
        statuses
            .map(|status| status.split_once("voluntary_ctxt_switches").unwrap().1.to_owned())
            .collect::<Vec<_>>()
    };
    // The last tick may still be due, so look for a quiet spell instead of expecting one at once.
    for _ in 0..20 {
        let before = switches();
        tokio::time::sleep(Duration::from_millis(300)).await;
        if switches() == before {
            return;
        }
    }
    panic!("the worker keeps waking");
}

#[tokio::test]
async fn workers_end_with_their_runner() {
    let worker = pid(&start(1).await);
    until(|| matches!(state(worker), None | Some('Z'))).await;
}

#[tokio::test]
async fn a_worker_dies_with_its_parent_even_while_its_input_stays_open() {
    // The shell is only there to be a parent. The `exit` keeps it from becoming the worker itself.
    let mut shell = tokio::process::Command::new("/bin/sh");
    shell.args(["-c", r#""$0"; exit"#, WORKER]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut parent = shell.spawn().unwrap();
    let (_input, mut output) = (parent.stdin.take(), parent.stdout.take().unwrap());
    output.read_u8().await.unwrap();
    parent.kill().await.unwrap();
    let closed =
        tokio::time::timeout(Duration::from_secs(60), output.read_to_end(&mut Vec::new())).await.is_ok();
    assert!(closed, "the orphan lives on");
}
