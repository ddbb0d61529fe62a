//! Scores three ideas with an agent file, in a confined worker: `cargo run --bin embed agents/thrift.md`.

use std::{env, error::Error, path::Path, process::ExitCode};

use human42_runner::{Binding, Call, Column, Job, Natural, Pool, Runner, Task, WorkerCommand};

fn main() -> Result<ExitCode, Box<dyn Error>> {
    match env::args().nth(1).ok_or("name an agent file")?.as_str() {
        // The runner starts this same program as its worker, which must not have started a thread yet.
        "worker" => Ok(human42_runner::serve()),
        file => tokio::runtime::Runtime::new()?.block_on(score(Path::new(file))),
    }
}

async fn score(file: &Path) -> Result<ExitCode, Box<dyn Error>> {
    let agent = human42_registry::load(file).remove(0)?;
    let runner = Runner::start(WorkerCommand::this_program("worker")?, 1).await?;
    let components = agent.components.iter().map(|it| (it.bytes.clone(), it.origin)).collect();
    runner.load(components).await.into_iter().try_for_each(|loaded| loaded.map(drop))?;

    // Here every feature reads from one column, in thousandths: low, typical and high.
    let pool = Pool { ideas: 3, columns: vec![Column { typical: 500, readings: vec![0, 500, 1000] }] };
    let rules = agent.wiring.value_rules.ok_or("a modulator gives no scores")?;
    let bind = |feature: String| {
        let weight = agent.manifest.values.get(&feature).copied().unwrap_or(0);
        Binding { feature, column: 0, weight }
    };
    let call = Call { component: rules.component, columns: rules.features.into_iter().map(bind).collect() };
    let report = runner.run(Job { pool, tasks: vec![Task::new(Natural::FromRules(call))] }).await.remove(0);
    println!("{:?}", report.outcome?.scores);
    Ok(ExitCode::SUCCESS)
}
