//! `human42 run`.

use std::{
    io::{self, Write},
    net::SocketAddr,
    path::PathBuf,
};

use anyhow::{Context, Result, ensure};
use human42_broker::{Broker, Config, Models};
use human42_engine::{Engine, Scribe, Setup};
use human42_policy::Parameters;
use human42_registry::Agent;
use human42_server::Exposure;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use tokio::{
    net::{TcpListener, lookup_host},
    signal::unix::{SignalKind, signal},
};

use crate::{
    agent::files,
    options::{Options, start_runner},
    reload::Added,
};

const DEFAULT_ADDRESS: &str = "127.0.0.1:4242";

#[derive(clap::Args, Default, PartialEq)]
pub struct Args {
    /// Where to answer. Port 0 picks a free one [default: 127.0.0.1:4242]
    #[arg(long, value_name = "ADDR")]
    listen: Option<String>,
    /// Which of the server's models speaks for the agents [default: the first that it lists]
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
    /// Seeds the models [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Agent files to add to the built-in roster, replacing by id. Each save is reloaded
    #[arg(long, value_name = "DIR")]
    agents: Option<PathBuf>,
}

pub async fn run(args: Args, options: &Options) -> Result<()> {
    let stop = stop_signal()?;
    // Every watcher is an open file, and a shell's usual limit is about a thousand.
    let most = getrlimit(Resource::Nofile).maximum;
    setrlimit(Resource::Nofile, Rlimit { current: most, maximum: most }).ok();
    let parameters = options.parameters()?;
    let address = resolve(args.listen.as_deref().unwrap_or(DEFAULT_ADDRESS)).await?;
    let exposure = Exposure::new(address, &parameters)?;
    if let Some(agents) = &args.agents {
        ensure!(
            parameters.public_url.is_none(),
            "`--agents` lands agents without review, so a public world refuses it"
        );
        ensure!(agents.exists(), "`--agents {}` names nothing that exists", agents.display());
    }

    let folder = options.folder_for(args.agents.is_some())?;
    let scribe = Scribe::open(folder.clone()).await?;
    let listener = TcpListener::bind(address).await.map_err(|cause| {
        anyhow::anyhow!(
            "cannot listen on {address}: {cause}; pick another address with `--listen`, or port 0 for any"
        )
    })?;
    let models = options.models(scribe.mind(), args.seed.unwrap_or_default(), args.model, &parameters)?;
    let setup = setup(parameters, models, None).await?;
    let (runner, scripted) = (setup.runner.clone(), setup.scripted);
    let confinement = runner.confinement().to_string();

    let mut added = args.agents.map(Added::watching).transpose()?;
    let (agents, rejections) = match &mut added {
        Some(added) => added.load(&runner).await,
        None => (files::built_in()?, Vec::new()),
    };
    let (engine, running) =
        Engine::start(scribe, Setup { agents: Some(agents), rejections, ..setup }).await?;
    if let Some(added) = added {
        let engine = engine.clone();
        tokio::spawn(async move { added.follow(&engine, &runner).await });
    }

    let roster = engine.view().mind.roster().agents().len();
    let kind = if scripted { "scripted world" } else { "world" };
    tracing::info!("{roster} agents in the {kind} at {}; workers are {confinement}", folder.path().display());
    // Nobody need be reading, and the mind runs just as well if nobody is.
    writeln!(io::stdout(), "listening on http://{}", listener.local_addr()?).ok();
    tokio::select! {
        stopped = running.until(stop) => Ok(stopped?),
        served = human42_server::serve(listener, engine, exposure) => served.context("the server stopped"),
    }
}

/// Starts the workers and the models that an engine needs.
pub async fn setup(parameters: Parameters, models: Config, agents: Option<Vec<Agent>>) -> Result<Setup> {
    let scripted = matches!(models.models, Models::Scripted { .. });
    let labels = Some(human42_server::default_labels().into());
    let (runner, broker) = (start_runner().await?, Broker::start(models)?);
    Ok(Setup { parameters, agents, rejections: Vec::new(), labels, scripted, broker, runner })
}

async fn resolve(address: &str) -> Result<SocketAddr> {
    let found = lookup_host(address).await.ok().and_then(|found| found.min_by_key(SocketAddr::is_ipv6));
    found.with_context(|| {
        format!("`--listen {address}` is not an address and port, such as {DEFAULT_ADDRESS}")
    })
}

pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    // A limit on file size would kill the process. Once its signal is caught, it is just a full disk.
    drop(signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw()))?);
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}
