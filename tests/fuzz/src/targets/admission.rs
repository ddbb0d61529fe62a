//! Any bytes are refused with a reason, or make a guest that the sandbox holds to the contract.
//!
//! An input that starts with 0, as WebAssembly does, is offered as it is. Any other steers wasm-smith.

mod smith;

use arbitrary::Unstructured;
use human42_hostile::Expected;
use human42_registry::{Outline, Refusal, componentize};
use human42_runner::{Fault, Report, Sandbox};
use human42_wit::{Digest, Function};

use crate::{
    models::{BLANK, PLUG_IN},
    sandbox::{self, is_printable},
};

pub fn run(input: &[u8]) {
    if let [] | [0, ..] = input {
        admit(input.to_vec());
    } else if let Ok(wasm) = smith::wasm(&mut Unstructured::new(input)) {
        admit(wasm);
    }
}

pub fn seeds() -> Vec<Vec<u8>> {
    // Only a worker, which can be killed, is proof against a guest that is slow to compile.
    let stalls = |expected: &Expected| match expected {
        Expected::Refused(phrases) => phrases.iter().any(|phrase| phrase == "the limit for its size"),
        Expected::Quarantined(_) | Expected::Scores(_) => false,
    };
    let hostile = human42_hostile::all().into_iter().filter(|guest| !stalls(&guest.expected));
    let small = hostile.map(|guest| guest.wasm).filter(|wasm| wasm.len() <= 16 << 10);
    [BLANK.clone(), PLUG_IN.clone()].into_iter().chain(crate::noise(32)).chain(small).collect()
}

pub fn words() -> Vec<String> {
    let exports =
        Function::ALL.iter().flat_map(|it| [it.core_name(), it.plug_in_name(), it.interface().path()]);
    let others = ["_start", "_initialize", "cabi_realloc", "wasi:cli/run@0.2.0", "wasi:io/poll@0.2.0"];
    // A name follows its length.
    exports
        .chain(others.map(Into::into))
        .map(|name| format!("{}{name}", char::from(name.len() as u8)))
        .collect()
}

/// A report for each function that was asked for. There are none if the guest did not load.
fn admit(wasm: Vec<u8>) -> Vec<Report> {
    match Outline::read(&wasm) {
        Ok(outline) => assert!(!outline.interfaces.is_empty()),
        Err(refusal) => check_refusal(&refusal),
    }
    let guest = match componentize(wasm.clone()) {
        Ok(guest) => {
            assert!(componentize(guest.clone()).as_ref() == Ok(&guest), "a guest is left as it is");
            guest
        }
        // The sandbox must not rely on the registry, so it gets what was refused too.
        Err(refusal) => {
            check_refusal(&refusal);
            wasm
        }
    };
    sandbox::with_guest(&guest, call_everything).unwrap_or_else(|fault| {
        assert!(matches!(fault, Fault::Compile(_) | Fault::Link(_)), "{fault}");
        Vec::new()
    })
}

fn check_refusal(refusal: &Refusal) {
    assert!(!refusal.predicate.is_empty() && !refusal.help.is_empty());
    assert!(is_printable(&refusal.to_string()), "{refusal:?}");
}

/// Each function has a task of its own, since a task ends at its first fault.
fn call_everything(sandbox: &mut Sandbox, guest: Digest) -> Vec<Report> {
    let mut reports = Vec::new();
    for functions in Function::ALL.chunks(1).chain([Function::ALL]) {
        let report = sandbox::run(sandbox, &sandbox::small_pool(), &sandbox::task(guest, functions));
        assert!(report.outcome.as_ref().err().is_none_or(Fault::is_guests), "{report:?}");
        let was_slow = matches!(report.outcome, Err(Fault::Deadline | Fault::OutOfFuel));
        reports.push(report);
        if was_slow {
            break;
        }
    }
    reports
}

#[test]
fn many_generated_guests_are_called_and_some_answer() {
    let generated = |seed: Vec<u8>| admit(smith::wasm(&mut Unstructured::new(&seed)).unwrap());
    let guests = Vec::from_iter(crate::noise(100).into_iter().map(generated));
    let count = |test: fn(&Report) -> bool| guests.iter().filter(|reports| reports.iter().any(test)).count();
    let (called, answered) = (count(|it| it.fuel > 0), count(|it| it.fuel > 0 && it.outcome.is_ok()));
    println!("{called} were called, and {answered} answered");
    assert!(called >= 50 && answered >= 10);
}
