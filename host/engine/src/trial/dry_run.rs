//! Trying a stranger's agent file beside a running world, with only the time that the world does not want.
//!
//! Dry runs have a worker, a thread and a cache of topics of their own, and the first two run at the lowest
//! priority. So no tick or assessment ever waits for one.

use std::{
    sync::{Arc, LazyLock},
    time::Duration,
};

use human42_broker::{CallError, Senses};
use human42_mind::{
    correlation,
    roster::{AgentId, Charter, Roster},
    thought::Sensed,
    triage::Matrix,
};
use human42_policy::Topic;
use human42_registry::Faults;
use human42_runner::{Answer, Runner};
use tokio::{sync::Mutex, time::timeout};

use super::{Extent, Subject, panel, reading};
use crate::{Engine, Error, admission, jobs, roster};

/// How long a dry run waits for those ahead of it.
const PATIENCE: Duration = Duration::from_secs(2);

/// How many dry runs share one cache of topics, which bounds its size.
const RUNS_A_CACHE: u32 = 100;

/// Does one dry run at a time. It starts nothing until the first.
pub struct DryRuns {
    engine: Engine,
    bench: Mutex<Option<Bench>>,
}

/// What an agent made of the built-in thoughts.
pub struct DryRun {
    /// The agent.
    pub charter: Arc<Charter>,
    /// Its scores, triggers and tiers.
    pub answer: Answer,
    /// The markdown agent on the roster that scores most like it: their correlation in thousandths, and its scores.
    pub nearest: Option<(AgentId, i32, Vec<i8>)>,
}

/// Why there was no dry run.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message says it all")]
pub enum DryRunError {
    #[error(transparent)]
    Faults(#[from] Faults),
    #[error("Other people's dry runs are ahead of yours. Please try again in a moment.")]
    Busy,
    #[error("The models are not ready yet. Please try again in a moment.")]
    NotReady,
    #[error(transparent)]
    Engine(#[from] Error),
}

struct Bench {
    runner: Runner,
    senses: Senses,
    runs: u32,
    /// The agents that a draft is compared with, and their scores.
    rivals: (Vec<Arc<Charter>>, Matrix),
}

impl DryRuns {
    /// Dry runs beside the world that `engine` runs.
    pub fn new(engine: Engine) -> Self {
        Self { engine, bench: Mutex::default() }
    }

    /// Compiles the text of an agent file, and puts the built-in thoughts to it.
    pub async fn run(&self, source: String) -> Result<DryRun, DryRunError> {
        let mut bench = timeout(PATIENCE, self.bench.lock()).await.map_err(|_| DryRunError::Busy)?;
        let agent = in_spare_time(move || human42_registry::compile("agent.md", &source)).await?;
        let view = self.engine.view();
        view.mind.world().staff().ok_or(DryRunError::NotReady)?;
        let senses = self.engine.broker.senses().await.map_err(Error::from)?;
        let bench = match &mut *bench {
            Some(bench) => bench,
            none => {
                let runner = self.engine.runner.beneath().await.map_err(Error::from)?;
                none.insert(Bench { runner, senses: senses.apart(), runs: 0, rivals: Default::default() })
            }
        };
        bench.runs += 1;
        if bench.runs.is_multiple_of(RUNS_A_CACHE) {
            bench.senses = senses.apart();
        }

        // A contributor's component can take many seconds to compile.
        let rivals = view.mind.roster().scorers().filter(|agent| !agent.charter.wiring.is_contributed());
        let rivals = Vec::from_iter(rivals.map(|agent| agent.charter.clone()));
        if bench.rivals.0 != rivals {
            let roster = Roster::of(rivals.clone());
            roster::load(&bench.runner, &self.engine.shelf, Vec::from_iter(roster.charters())).await?;
            let ideas = read(bench.senses.clone(), roster.topics().to_vec()).await.map_err(Error::from)?;
            bench.rivals = (rivals, panel::poll(&bench.runner, &roster, &ideas).await?);
        }
        Ok(bench.try_out(agent).await?)
    }
}

impl Bench {
    async fn try_out(&self, agent: human42_registry::Agent) -> Result<DryRun, Error> {
        let charter = roster::charter(&agent);
        let unfit = |failure: super::Failure| Error::Unfit {
            agent: charter.id.to_string(),
            why: jobs::explain(&failure.fault, &failure.log),
        };
        let ideas = read(self.senses.clone(), charter.topics.values().cloned().collect()).await?;
        self.runner.retain(|_| false);
        let agent =
            admission::load(&self.runner, vec![agent]).await.remove(0).map_err(|it| unfit(it.failure))?;
        let answer =
            Subject::new(&self.runner, &agent).ask(&ideas, Extent::Rules).await.map_err(unfit)?.answer;

        let (rivals, matrix) = &self.rivals;
        let likenesses = rivals.iter().filter_map(|rival| {
            let (theirs, _) = matrix.row(&rival.id)?;
            Some((&rival.id, correlation(answer.scores.iter().copied().zip(theirs.iter().copied()))?, theirs))
        });
        let nearest = likenesses
            .max_by_key(|(_, alike, _)| *alike)
            .map(|(id, alike, it)| (id.clone(), alike, it.to_vec()));
        Ok(DryRun { charter, answer, nearest })
    }
}

async fn read(senses: Senses, topics: Vec<Topic>) -> Result<Vec<Sensed>, CallError> {
    in_spare_time(move || Ok(reading::recorded(senses.read_topics(&topics, senses.built_in())?))).await
}

/// Runs `work` on one thread of the lowest priority. A model's own parallel work stays on it too.
async fn in_spare_time<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    static POOL: LazyLock<rayon::ThreadPool> = LazyLock::new(|| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).thread_name(|_| "dry-run".to_owned());
        // Only on Linux does a thread have a priority of its own.
        let pool = pool.start_handler(|_| {
            if cfg!(target_os = "linux") {
                rustix::process::setpriority_process(None, human42_runner::LOWEST_PRIORITY).ok();
            }
        });
        pool.build().expect("the system can start one more thread")
    });
    let done = tokio::task::spawn_blocking(|| POOL.install(work)).await;
    done.unwrap_or_else(|failure| std::panic::resume_unwind(failure.into_panic()))
}
