//! Tells a contributor how their guest failed.

use human42_engine::trial::Failure;
use human42_registry::Agent;
use human42_runner::Fault;

/// Names an idea by its index and, if it has any, its words.
pub fn idea(index: usize, text: &str) -> String {
    if text.is_empty() { format!("idea {index}") } else { format!("idea {index}, {text:?}") }
}

/// Prints the fault, the idea that caused it, the guest's own last words and what to do.
pub fn show(agent: &Agent, Failure { fault, log, .. }: &Failure, idea: Option<String>) {
    eprintln!("error: {fault}\n  ┌─ {}", agent.path.display());
    idea.inspect(|idea| eprintln!("  = on {idea}"));
    log.trim_end().lines().for_each(|line| eprintln!("  │ {line}"));
    let help = match fault {
        Fault::OutOfFuel | Fault::Deadline => "look for a loop that never ends, or do less for each idea",
        Fault::Memory => "keep less in memory at once",
        Fault::BadAnswer(_) => "hold its answers to `agent.wit`: a list has one entry for each idea",
        _ => return eprintln!(),
    };
    eprintln!("  = {help}\n");
}
