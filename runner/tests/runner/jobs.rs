//! Loading and running, when the guests are honest.

use std::time::Duration;

use human42_runner::{Sandbox, StartError, limits};
use human42_wit::{MAX_MEMORY_BYTES, Tier};

use crate::*;

#[tokio::test]
async fn each_call_is_handed_its_own_columns() {
    let runner = start(1).await;
    let component = try_load(&runner, Guest::default().build(), Origin::Markdown).await.unwrap();
    let (trigger, tier_policy) = (Some(call(component, 1)), Some(call(component, 1)));
    let task = Task { trigger, tier_policy, ..Task::new(Natural::FromRules(call(component, 0))) };
    let expected = Answer {
        scores: ECHO.into(),
        fired: vec![1, 0, 1],
        tiers: vec![Tier::Mid, Tier::Cheap, Tier::Mid],
        ..Answer::default()
    };
    assert_eq!(outcomes(&runner, vec![task]).await, [Ok(expected)]);
}

#[tokio::test]
async fn a_trigger_sees_natural_scores_from_any_source_already_clamped() {
    let runner = start(1).await;
    // Fires on the first idea if its natural score is exactly 10.
    let fire = "(i32.store (i32.const 0) (i32.eq (i32.load8_s (local.get $natural)) (i32.const 10)))
                (call $list (i32.const 0) (local.get $ideas))";
    let score = "(i32.store (i32.const 0) (i32.const 99)) (call $list (i32.const 0) (local.get $ideas))";
    let component =
        try_load(&runner, Guest { score, fire, ..Guest::default() }.build(), Origin::Markdown).await.unwrap();
    for (natural, scores, fired) in [
        (Natural::FromRules(call(component, 0)), [10, 0, 0], [1, 0, 0]),
        (Natural::Known(vec![50, -4, 2]), [10, -4, 2], [1, 0, 0]),
        (Natural::Absent, [0, 0, 0], [0, 0, 0]),
    ] {
        let task = Task { trigger: Some(call(component, 0)), ..Task::new(natural) };
        let expected = Answer { scores: scores.into(), fired: fired.into(), ..Answer::default() };
        assert_eq!(outcomes(&runner, vec![task]).await, [Ok(expected)]);
    }
}

#[tokio::test]
async fn calls_share_an_instance_within_a_task_and_never_across_tasks() {
    let runner = start(1).await;
    // Counts its calls in its first answer, and keeps the count in a page that it had to grow.
    let count = "(drop (memory.grow (i32.const 1)))
                 (i32.store (i32.const 70000) (i32.add (i32.load (i32.const 70000)) (i32.const 1)))
                 (call $list (i32.const 70000) (local.get $ideas))";
    let mut counter = scorer(&runner, Guest { score: count, choose: count, ..Guest::default() }).await;
    let Natural::FromRules(call) = &counter.natural else { unreachable!() };
    counter.tier_policy = Some(call.clone());
    let expected = Answer {
        scores: vec![1, 0, 0],
        fired: Vec::new(),
        tiers: vec![Tier::Large, Tier::Cheap, Tier::Cheap],
        ..Answer::default()
    };
    assert_eq!(outcomes(&runner, vec![counter; 3]).await, vec![Ok(expected); 3]);
}

#[tokio::test]
async fn reports_keep_their_order_across_workers_and_concurrent_jobs() {
    let runner = start(3).await;
    let recall = Guest { score: "(call $list (local.get $memory) (local.get $ideas))", ..Guest::default() };
    let recall = scorer(&runner, recall).await;
    let jobs = (0..=10).map(|size| {
        let runner = runner.clone();
        let tasks = (0..size).map(|index| Task { memory: vec![size, index, 0], ..recall.clone() }).collect();
        tokio::spawn(async move { outcomes(&runner, tasks).await })
    });
    for (size, job) in (0..).zip(jobs.collect::<Vec<_>>()) {
        assert_eq!(job.await.unwrap(), (0..size).map(|index| scored([size, index, 0])).collect::<Vec<_>>());
    }
    assert!(runner.workers().iter().all(|worker| worker.jobs > 0 && worker.restarts == 0));
}

#[tokio::test]
async fn pools_from_empty_to_the_limit_cross_intact() {
    let runner = start(2).await;
    let roomy =
        Guest { fields: "(func $grow (drop (memory.grow (i32.const 4)))) (start $grow)", ..Guest::default() };
    let task = scorer(&runner, roomy).await;
    for ideas in [0, 1, 2001, limits::IDEAS] {
        let scores: Vec<i8> = (-10..=10).cycle().take(ideas).collect();
        let column = Column { typical: 0, readings: scores.iter().map(|&score| score.into()).collect() };
        let job = Job { pool: Pool { ideas, columns: vec![column; 20] }, tasks: vec![task.clone(); 40] };
        let reports = runner.run(job).await;
        assert_eq!(reports.iter().filter(|report| report.outcome == scored(scores.clone())).count(), 40);
    }
}

#[tokio::test]
async fn a_dropped_job_does_not_leak_into_the_next() {
    let runner = start(1).await;
    let endless = scorer(&runner, Guest::after("(loop (br 0))")).await;
    tokio::time::timeout(Duration::from_millis(1), outcomes(&runner, vec![endless; 3])).await.unwrap_err();
    assert_eq!(among_bystanders(&runner, Task::new(Natural::Absent)).await.outcome, scored([0, 0, 0]));
}

#[test]
fn a_worker_and_a_sandbox_agree_to_the_unit_of_fuel() {
    let mut sandbox = Sandbox::new().unwrap();
    let task = Task::new(Natural::FromRules(call(sandbox.load(&Guest::default().build()).unwrap(), 0)));
    let local = sandbox.run(&pool(), &task);
    let remote = tokio::runtime::Runtime::new()
        .unwrap()
        .block_on(async { among_bystanders(&start(1).await, task).await });
    assert!(local.fuel > 0);
    assert_eq!((local.outcome, local.fuel), (remote.outcome, remote.fuel));
}

#[tokio::test]
async fn a_malformed_task_fails_alone() {
    let runner = start(1).await;
    let honest = try_load(&runner, Guest::default().build(), Origin::Markdown).await.unwrap();
    let hollow = try_load(&runner, wat::parse_str("(component)").unwrap(), Origin::Markdown).await.unwrap();
    let mistyped = r#"(component (core module $m (func (export "f"))) (core instance $i (instantiate $m))
        (func $f (canon lift (core func $i "f"))) (instance $rules (export "score" (func $f)))
        (export "human42:agent/value-rules@1.0.0" (instance $rules)))"#;
    let mistyped = try_load(&runner, wat::parse_str(mistyped).unwrap(), Origin::Markdown).await.unwrap();
    let rules = |component, column| Task::new(Natural::FromRules(call(component, column)));
    for (task, expected) in [
        (rules(Digest::of(b"never loaded"), 0), "no component"),
        (rules(hollow, 0), "`score` in `human42:agent/value-rules@1.0.0` is not exported"),
        (rules(mistyped, 0), "has the wrong type"),
        (rules(honest, 2), "no column for `effort`"),
        (Task::new(Natural::Known(vec![1])), "1 known scores instead of 3"),
        (Task { memory: vec![0; MAX_MEMORY_BYTES + 1], ..rules(honest, 0) }, "at most 4096 bytes"),
    ] {
        let fault = among_bystanders(&runner, task).await.outcome.unwrap_err();
        assert!(fault.to_string().contains(expected), "{fault}");
    }
}

#[tokio::test]
async fn a_malformed_pool_fails_every_task() {
    let runner = start(1).await;
    let honest = scorer(&runner, Guest::default()).await;
    let full = |ideas, columns| Pool {
        ideas,
        columns: vec![Column { typical: 0, readings: vec![0; ideas] }; columns],
    };
    let too_wide = full(limits::IDEAS, limits::READINGS / limits::IDEAS + 1);
    for pool in [Pool { ideas: 4, ..pool() }, full(limits::IDEAS + 1, 1), too_wide] {
        let reports = runner.run(Job { pool, tasks: vec![honest.clone(); 2] }).await;
        let refused = reports.iter().filter(|report| matches!(report.outcome, Err(Fault::BadJob(_))));
        assert_eq!(refused.count(), 2);
    }
}

#[tokio::test]
async fn a_bad_component_is_refused_and_the_rest_load() {
    let runner = start(1).await;
    let honest = Guest::default().build();
    let needy = Guest { imports: r#"(import "$root" "not-on-offer" (func))"#, ..Guest::default() };
    let erratic = "(drop (i8x16.relaxed_swizzle (v128.const i64x2 0 0) (v128.const i64x2 0 0)))";
    let component = |text: &str| wat::parse_str(format!("(component (core module {text}))")).unwrap();
    for (bad, expected) in [
        (b"not WebAssembly".to_vec(), "does not compile"),
        (wat::parse_str(r#"(module (import "env" "launch" (func)))"#).unwrap(), "launch"),
        (vec![0; human42_wit::MAX_COMPONENT_BYTES + 1], "over 32 MiB"),
        (needy.build(), "not-on-offer"),
        (Guest::after(erratic).build(), "relaxed SIMD"),
        (component("(memory 1 1 shared)"), "threads"),
        (component("(memory 2000)"), "exceeds the limit"),
    ] {
        let loads =
            runner.load([bad, honest.clone()].map(|bytes| (bytes.into(), Origin::Markdown)).into()).await;
        let fault = loads[0].clone().unwrap_err();
        assert!(fault.to_string().contains(expected), "{fault}");
        assert_eq!(loads[1], Ok(Digest::of(&honest)));
    }
}

#[tokio::test]
async fn a_program_that_is_no_worker_is_reported() {
    let missing = WorkerCommand { program: "/no/such/worker".into(), args: Vec::new() };
    assert!(matches!(Runner::start(missing, 1).await, Err(StartError::Spawn { .. })));
    for (script, expected) in
        [("echo broken >&2; exit 3", "exit status: 3: broken"), ("echo chatter", "more than")]
    {
        let error = Runner::start(impostor(script), 1).await.err().unwrap();
        assert!(error.to_string().contains(expected), "{error}");
    }
}
