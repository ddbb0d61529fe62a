//! What the kernel keeps a worker from doing. Each deed is tried for real, on a target made here.

use std::{
    fs,
    net::TcpListener,
    os::unix::process::ExitStatusExt,
    process::{Command, ExitStatus},
};

use crate::*;

fn attempt(layers: &str, deed: &str, target: &str) -> ExitStatus {
    Command::new(WORKER).args([layers, deed, target]).status().unwrap()
}

#[test]
fn a_confined_worker_is_killed_for_any_deed_off_the_list() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (path, address) = (file.path().to_str().unwrap(), listener.local_addr().unwrap().to_string());
    assert!(attempt("confined", "allocate", "").success());
    for (deed, target) in [
        ("read", path),
        ("write", path),
        ("connect", &address),
        ("spawn", WORKER),
        ("thread", ""),
        ("getppid", ""),
        ("dup", ""),
    ] {
        assert_eq!(attempt("confined", deed, target).signal(), Some(libc::SIGSYS), "{deed}");
        assert!(attempt("free", deed, target).success(), "{deed} fails even when it is allowed");
    }
}

#[test]
fn a_worker_cannot_allocate_past_its_cap() {
    assert_eq!(attempt("confined", "hoard", "").code(), Some(libc::ENOMEM));
}

#[test]
fn landlock_alone_keeps_files_out_of_reach() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    for (deed, target) in [("read", path), ("write", path), ("spawn", WORKER)] {
        assert_eq!(attempt("landlocked", deed, target).code(), Some(libc::EACCES), "{deed}");
    }
    assert_eq!(fs::read(path).unwrap(), b"");
}

#[tokio::test]
async fn a_worker_holds_nothing_of_its_parents_and_every_thread_is_filtered() {
    let secret = tempfile::tempfile().unwrap();
    rustix::io::fcntl_setfd(&secret, rustix::io::FdFlags::empty()).unwrap();
    let runner = start(1).await;
    assert_eq!(runner.confinement().to_string(), "confined by seccomp and Landlock");

    let process = format!("/proc/{}", runner.workers()[0].pid.unwrap());
    let entries =
        |folder| fs::read_dir(format!("{process}/{folder}")).unwrap().map(|entry| entry.unwrap().path());
    assert_eq!(fs::read(format!("{process}/environ")).unwrap(), b"");
    for descriptor in entries("fd") {
        let open = fs::read_link(descriptor).unwrap();
        assert!(open.to_str().unwrap().starts_with("pipe:"), "{open:?}");
    }
    for thread in entries("task") {
        let status = fs::read_to_string(thread.join("status")).unwrap();
        assert!(status.contains("Seccomp:\t2") && status.contains("NoNewPrivs:\t1"), "{status}");
    }
}

#[tokio::test]
async fn without_either_layer_only_markdown_agents_run() {
    for (feature, named) in [("landlock", "Landlock"), ("seccomp", "seccomp")] {
        let runner = Runner::start(worker(&["without", feature]), 1).await.unwrap();
        assert!(!runner.confinement().is_confined());
        assert!(runner.confinement().to_string().contains(named), "{}", runner.confinement());

        let strangers = Guest::after("nop").build();
        let digest = Digest::of(&strangers);
        assert!(matches!(try_load(&runner, strangers, Origin::Contributor).await, Err(Fault::Unconfined(_))));
        let report = among_bystanders(&runner, Task::new(Natural::FromRules(call(digest, 0)))).await;
        assert_eq!(report.outcome, Err(Fault::UnknownComponent(digest)));
    }
}
