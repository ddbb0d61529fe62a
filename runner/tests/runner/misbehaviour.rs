//! Guests that break the rules are stopped or clamped, and nobody else notices.

use human42_runner::{
    Confinement, Hook, Moment, limits,
    wire::{self, Greeting, Progress},
};
use human42_wit::{
    Hue,
    tools::{Action, Request},
};

use crate::*;

/// Asks a guest for everything, and returns how that went.
async fn check(guest: Guest<'_>) -> Report {
    let runner = start(1).await;
    let component = try_load(&runner, guest.build(), Origin::Markdown).await.unwrap();
    let (trigger, tier_policy) = (Some(call(component, 1)), Some(call(component, 1)));
    among_bystanders(
        &runner,
        Task { trigger, tier_policy, ..Task::new(Natural::FromRules(call(component, 0))) },
    )
    .await
}

#[tokio::test]
async fn an_endless_loop_spends_exactly_its_fuel() {
    // Padded with work that costs fuel but no time, so that a busy machine cannot make the deadline come first.
    let endless = format!("(loop {} (br 0))", "(drop (i32.const 0))".repeat(50));
    let at_start = format!("(func $start {endless}) (start $start)");
    for guest in [Guest::after(&endless), Guest { fields: &at_start, ..Guest::default() }] {
        let report = check(guest).await;
        assert_eq!((report.outcome, report.fuel), (Err(Fault::OutOfFuel), limits::fuel(3, 3)));
    }
}

#[tokio::test]
async fn a_guest_that_is_slow_but_frugal_meets_the_deadline() {
    let report = check(Guest { imports: STDERR, ..Guest::after(DAWDLE) }).await;
    assert_eq!(report.outcome, Err(Fault::Deadline));
}

#[tokio::test]
async fn memory_grows_to_the_cap_and_no_further() {
    let pages = limits::MEMORY_BYTES / 65_536;
    let grow = |memory: u32, pages: usize| format!("(drop (memory.grow {memory} (i32.const {pages})))");
    assert!(check(Guest::after(&grow(0, pages - 1))).await.outcome.is_ok());
    for (fields, first) in [
        ("", grow(0, pages)),
        ("", format!("(loop {} (br 0))", grow(0, 16))),
        ("(memory 0)", grow(0, pages / 2) + &grow(1, pages / 2)),
    ] {
        assert_eq!(check(Guest { fields, ..Guest::after(&first) }).await.outcome, Err(Fault::Memory));
    }
}

#[tokio::test]
async fn a_crash_or_a_misshapen_answer_is_named() {
    let honest = Guest::default();
    let (short, long) =
        ("(call $list (i32.const 0) (i32.const 2))", "(call $list (i32.const 0) (i32.const 4))");
    let huge = "(drop (memory.grow (i32.const 999))) (call $list (i32.const 0) (i32.const 60000000))";
    let no_such_tier = "(i32.store (i32.const 0) (i32.const 3)) (call $list (i32.const 0) (i32.const 3))";
    let greedy_table =
        "(if (i32.lt_s (table.grow (ref.null func) (i32.const 99999)) (i32.const 0)) (then unreachable))";
    for (guest, expected) in [
        (Guest::after("unreachable"), "unreachable"),
        (Guest::after("(drop (i32.load (i32.const -1)))"), "out of bounds"),
        (Guest::after("(drop (i32.div_u (i32.const 1) (i32.const 0)))"), "divide by zero"),
        (Guest { fields: "(func $down (call $down))", ..Guest::after("(call $down)") }, "stack exhausted"),
        (Guest { fields: "(table 0 funcref)", ..Guest::after(greedy_table) }, "unreachable"),
        (Guest { fire: "unreachable", ..honest }, "unreachable"),
        (Guest { score: short, ..honest }, "2 scores instead of 3"),
        (Guest { score: long, ..honest }, "4 scores instead of 3"),
        (Guest { fire: short, ..honest }, "2 trigger answers instead of 3"),
        (Guest { choose: long, ..honest }, "4 tiers instead of 3"),
        (Guest { choose: no_such_tier, ..honest }, "discriminant"),
        (Guest { score: "(call $list (i32.const -8) (i32.const 3))", ..honest }, "out of bounds"),
        (Guest { score: huge, ..honest }, "too much data"),
    ] {
        let fault = check(guest).await.outcome.unwrap_err();
        assert!(fault.to_string().contains(expected), "{fault}");
    }
}

#[tokio::test]
async fn values_out_of_range_are_clamped() {
    let extremes = "(i32.store (i32.const 0) (i32.const 0x00807f)) (call $list (i32.const 0) (i32.const 3))";
    let answer = check(Guest { score: extremes, fire: extremes, ..Guest::default() }).await.outcome.unwrap();
    assert_eq!((answer.scores, answer.fired), (vec![10, -10, 0], vec![1, 1, 0]));
}

/// A runner whose worker greets it, and then says `words` whatever it is asked.
async fn with_a_worker_that_says(words: &[u8]) -> Runner {
    let greeting = wire::frame(&Greeting { confinement: Confinement::Confined, build: 0 });
    let octal: String = greeting.iter().chain(words).map(|byte| format!("\\{byte:o}")).collect();
    Runner::start(impostor(&format!("printf '{octal}'; while read -r _; do :; done")), 1).await.unwrap()
}

fn done(answer: Answer) -> Vec<u8> {
    let (log, tool_calls) = Default::default();
    wire::frame(&Progress::Done(Report { outcome: Ok(answer), fuel: 0, micros: 0, log, tool_calls }))
}

#[tokio::test]
async fn a_worker_is_trusted_no_more_than_its_guest() {
    let unasked =
        Answer { memory: Some(vec![1]), hue: Some(Hue::Joy), projection: Some(9), ..Answer::default() };
    let runner = with_a_worker_that_says(&done(Answer { scores: vec![127, -128, 0], ..unasked })).await;
    assert_eq!(outcomes(&runner, vec![Task::new(Natural::Absent)]).await, [scored([10, -10, 0])]);
}

#[tokio::test]
async fn a_worker_that_answers_with_garbage_fails_its_task_and_nothing_else() {
    let reading = |name: &str| {
        wire::frame(&Progress::ToolCall(Request {
            action: Action::Read,
            name: name.into(),
            data: Default::default(),
        }))
    };
    let hooks = vec![Hook { call: call(Digest::of(b""), 0), moment: Moment::Tick }];
    for (words, expected) in [
        (done(scored([1]).unwrap()), "1 scores instead of 3"),
        (u32::MAX.to_le_bytes().into(), "more than it was asked for"),
        (b"\x03\0\0\0\xff\xff\xff".into(), "nonsense"),
        (wire::frame(&Progress::SecondTry).repeat(2), "more than twice"),
        (reading("").repeat(257), "no guest could have made"),
        (reading(&"a".repeat(200)), "no guest could have made"),
    ] {
        let runner = with_a_worker_that_says(&words).await;
        let task = Task { hooks: hooks.clone(), ..Task::new(Natural::Absent) };
        let fault = outcomes(&runner, vec![task]).await.remove(0).unwrap_err();
        assert!(fault.to_string().contains(expected), "{fault}");
    }
}
