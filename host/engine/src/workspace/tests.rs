use std::{fs, os::unix::fs::symlink};

use Action::*;
use tempfile::TempDir;

use super::*;

type Case<'a> = (Action, &'a str, &'a [u8], Result<&'a [u8], Refusal>);

/// Makes the calls as one task of the agent `scribe`, and then saves them.
#[track_caller]
fn check(world: &TempDir, actions: &[Action], cost: u32, cases: &[Case]) {
    let workspaces = Workspaces(world.path().join("workspaces"));
    let grant = Some(Grant { actions: actions.iter().copied().collect(), cost });
    let benches = Benches(vec![Bench { grant, home: Some((workspaces.clone(), "scribe".into())) }]);
    let mut calls = Vec::new();
    for &(action, name, data, expected) in cases {
        let call = benches.answer(0, &calls, Request { action, name: name.into(), data: Bytes(data.into()) });
        assert_eq!(call.reply, expected.map(|reply| Bytes(reply.into())), "{action} {name}");
        calls.push(call);
    }
    calls.retain(ToolCall::is_change);
    (0..2).for_each(|_| workspaces.save("scribe", &calls).unwrap());
}

const ALL: &[Action] = &[Read, Write, List, Remove];

#[test]
fn a_task_sees_its_own_changes_and_the_next_sees_what_was_saved() {
    let world = TempDir::new().unwrap();
    let first: &[Case] = &[
        (Read, "a", b"", Err(Refusal::NotFound)),
        (Write, "a", b"one", Ok(b"")),
        (Write, "b", b"two", Ok(b"")),
        (Read, "a", b"", Ok(b"one")),
        (List, "", b"", Ok(b"a\nb")),
    ];
    check(&world, ALL, 9, first);
    check(&world, ALL, 9, &[(Remove, "a", b"", Ok(b"")), (Read, "a", b"", Err(Refusal::NotFound))]);
    check(&world, ALL, 9, &[(List, "", b"", Ok(b"b")), (Read, "b", b"", Ok(b"two"))]);
}

#[test]
fn a_call_is_held_to_the_declared_actions_and_cost() {
    let cases: &[Case] = &[
        (Read, "a", b"", Err(Refusal::NotDeclared)),
        (Write, "a", &[0; 3072], Err(Refusal::OverCost)),
        (Write, "a", &[0; 2047], Ok(b"")),
        (Write, "b", b"", Ok(b"")),
        (Write, "c", b"", Err(Refusal::OverCost)),
    ];
    check(&TempDir::new().unwrap(), &[Write], 3, cases);
}

#[test]
fn the_quota_counts_what_earlier_ticks_saved() {
    let (full, crowded) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    check(&full, ALL, 256, &[(Write, "a", &[0; FILE_BYTES + 1], Err(Refusal::OverQuota))]);
    for (world, files, data) in [(&full, 16, &[0; FILE_BYTES][..]), (&crowded, WORKSPACE_FILES, &[])] {
        (0..files).for_each(|file| check(world, ALL, 256, &[(Write, &file.to_string(), data, Ok(b""))]));
        check(
            world,
            ALL,
            256,
            &[(Write, "more", b"x", Err(Refusal::OverQuota)), (Write, "0", b"x", Ok(b""))],
        );
    }
}

#[test]
fn no_name_or_link_leads_out_of_the_workspace() {
    let world = TempDir::new().unwrap();
    let (secret, own) = (world.path().join("secret"), world.path().join("workspaces/scribe"));
    fs::write(&secret, "key").unwrap();
    for name in
        ["../../secret", secret.to_str().unwrap(), "..", "", "a/b", "a\0", HALF_WRITTEN, &"a".repeat(65)]
    {
        check(
            &world,
            ALL,
            9,
            &[(Read, name, b"", Err(Refusal::BadName)), (Write, name, b"x", Err(Refusal::BadName))],
        );
    }
    symlink(&secret, own.join("link")).unwrap();
    let cases: &[Case] = &[
        (Read, "link", b"", Err(Refusal::Unavailable)),
        (List, "", b"", Ok(b"")),
        (Write, "link", b"x", Ok(b"")),
    ];
    check(&world, ALL, 9, cases);
    assert_eq!(fs::read(&secret).unwrap(), b"key");

    fs::remove_dir_all(&own).and_then(|()| symlink(world.path(), &own)).unwrap();
    let workspaces = Workspaces(world.path().join("workspaces"));
    let grant = Some(Grant { actions: [Read].into(), cost: 9 });
    let request = Request { action: Read, name: "secret".into(), data: Bytes::default() };
    let bench = Bench { grant, home: Some((workspaces.clone(), "scribe".into())) };
    assert_eq!(bench.carry_out(&[], &request), Err(Refusal::Unavailable));
    assert!(workspaces.save("scribe", &[]).is_err());
}
