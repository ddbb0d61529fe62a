//! WASI can be imported, and leads nowhere.

use human42_runner::limits;

use crate::*;

const RANDOM: &str =
    r#"(import "wasi:random/random@0.2.0" "get-random-bytes" (func $random (param i64 i32)))"#;

async fn check(imports: &str, fields: &str, first: &str) -> Report {
    let runner = start(1).await;
    among_bystanders(&runner, scorer(&runner, Guest { imports, fields, ..Guest::after(first) }).await).await
}

/// Instructions that trap unless the 32 bits at `address` are `expected`.
fn require(address: u32, expected: u32) -> String {
    format!("(if (i32.ne (i32.load (i32.const {address})) (i32.const {expected})) (then unreachable))")
}

#[tokio::test]
async fn there_are_no_variables_arguments_or_folders() {
    for (interface, function) in [
        ("cli/environment", "get-environment"),
        ("cli/environment", "get-arguments"),
        ("filesystem/preopens", "get-directories"),
    ] {
        let import = format!(r#"(import "wasi:{interface}@0.2.0" "{function}" (func $all (param i32)))"#);
        let first = format!("(call $all (i32.const 0)) {}", require(4, 0));
        assert_eq!(check(&import, "", &first).await.outcome, scored(ECHO), "{function}");
    }
}

#[tokio::test]
async fn a_socket_is_denied() {
    for kind in ["tcp", "udp"] {
        let import = format!(
            r#"(import "wasi:sockets/{kind}-create-socket@0.2.0" "create-{kind}-socket" (func $new (param i32 i32)))"#
        );
        let (failed, access_denied) = (require(0, 1), require(4, 1));
        let first = format!("(call $new (i32.const 0) (i32.const 0)) {failed} {access_denied}");
        assert_eq!(check(&import, "", &first).await.outcome, scored(ECHO), "{kind}");
    }
}

#[tokio::test]
async fn the_clock_stands_still_and_an_hours_sleep_is_over_at_once() {
    let imports = r#"
        (import "wasi:clocks/wall-clock@0.2.0" "now" (func $date (param i32)))
        (import "wasi:clocks/monotonic-clock@0.2.0" "now" (func $now (result i64)))
        (import "wasi:clocks/monotonic-clock@0.2.0" "subscribe-duration" (func $after (param i64) (result i32)))
        (import "wasi:io/poll@0.2.0" "[method]pollable.block" (func $wait (param i32)))"#;
    let first = "(call $wait (call $after (i64.const 3600000000000)))
                 (call $date (i32.const 0)) (i64.store (i32.const 16) (call $now))";
    let first = [first.into(), require(0, 0), require(8, 0), require(16, 1)].concat();
    assert_eq!(check(imports, "", &first).await.outcome, scored(ECHO));
}

#[tokio::test]
async fn randomness_is_the_same_in_every_worker() {
    let imports = [RANDOM, STDERR].concat();
    let print_dice = "(call $random (i64.const 64) (i32.const 0))
                      (call $write (call $stderr) (i32.load (i32.const 0)) (i32.const 64) (i32.const 8))";
    let (one, other) = (check(&imports, "", print_dice).await, check(&imports, "", print_dice).await);
    assert!(one.log.contains(char::is_alphanumeric), "{one:?}");
    assert_eq!(one.log, other.log);
}

#[tokio::test]
async fn last_words_survive_a_crash_but_cannot_steer_a_terminal() {
    let words = r#"(data (i32.const 0) "oh\1b[2J no\n")"#;
    let first = "(call $write (call $stderr) (i32.const 0) (i32.const 10) (i32.const 16)) unreachable";
    let report = check(STDERR, words, first).await;
    assert!(matches!(report.outcome, Err(Fault::Trap(_))));
    assert_eq!(report.log, "oh?[2J no\n");
}

#[tokio::test]
async fn a_chatty_guest_fills_its_log_and_still_answers() {
    let print = format!(
        "(call $write (call $stderr) (i32.const 0) (i32.const 900) (i32.const 904)) {}",
        require(904, 0)
    );
    let report = check(STDERR, "", &print.repeat(20)).await;
    assert_eq!((report.outcome, report.log.len()), (scored(ECHO), limits::LOG_BYTES));
}

#[tokio::test]
async fn exiting_or_hoarding_ends_only_the_guest() {
    let exit = r#"(import "wasi:cli/exit@0.2.0" "exit" (func $exit (param i32)))"#;
    for (imports, first) in [
        (exit, "(call $exit (i32.const 0))"),
        (STDERR, &"(drop (call $stderr))".repeat(limits::HANDLES + 1)),
        (RANDOM, &format!("(call $random (i64.const {}) (i32.const 0))", limits::RANDOM_BYTES + 1)),
    ] {
        let outcome = check(imports, "", first).await.outcome;
        assert!(matches!(outcome, Err(Fault::Trap(_))), "{outcome:?}");
    }
}
