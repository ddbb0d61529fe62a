//! Deliberation and daydreams from SmolLM2, in this process.

mod attention;
mod character;
mod daydream;
mod hearing;
mod judging;
mod llama;
mod matter;
mod sampling;
mod sitting;
mod stance;
mod turn;
mod writer;

use std::sync::{Arc, Mutex, PoisonError};

use futures_util::{
    StreamExt,
    stream::{self, BoxStream},
};
use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::{Semaphore, mpsc};

use self::{
    sitting::Notes,
    writer::{Session, Writer},
};
use crate::{
    CallError, Daydream, Occasion, Returned, Senses, Voice,
    fetch::{Files, VOTER},
};

/// The model, and the threads that run it.
#[derive(Clone)]
pub(crate) struct Embedded(Arc<Inner>);

struct Inner {
    writer: Writer,
    senses: Senses,
    seed: u64,
    notes: Mutex<Notes>,
    /// Not the global pool, where a new thought's assessment would queue behind a deliberation.
    pool: ThreadPool,
    /// One job at a time, in the order that they came.
    turn: Arc<Semaphore>,
}

impl Embedded {
    pub const NAME: &str = VOTER.name;
    pub const DELIBERATIONS: u32 = 1;

    pub fn load(files: &Files, senses: Senses, seed: u64) -> Result<Self, String> {
        let pool = ThreadPoolBuilder::new()
            .num_threads(candle_core::utils::get_num_threads())
            .thread_name(|index| format!("voter-{index}"))
            // A panic ends its own job, whose caller is then told that it stopped.
            .panic_handler(drop)
            .build()
            .map_err(|error| error.to_string())?;
        let writer = pool.install(|| Writer::load(files))?;
        Ok(Self(Arc::new(Inner {
            writer,
            senses,
            seed,
            notes: Mutex::default(),
            pool,
            turn: Arc::new(Semaphore::new(1)),
        })))
    }

    pub fn speak(&self, occasion: Occasion) -> BoxStream<'static, Returned> {
        let seats = occasion.seats.len();
        let utterances = self.run(seats, move |inner, session, send| {
            let mut notes = inner.notes.lock().unwrap_or_else(PoisonError::into_inner);
            sitting::hold(session, &mut notes, &occasion, send);
        });
        utterances.enumerate().boxed()
    }

    pub async fn daydream(&self, dreamer: Voice, turn: u64) -> Result<Daydream, CallError> {
        let mut dreams = self.run(1, move |_, session, send| send(daydream::dream(session, &dreamer, turn)));
        dreams.next().await.unwrap_or_else(|| Err(stopped()))
    }

    /// Exactly `count` results from `job`, which stops at its next step once the stream is dropped.
    fn run<T: Send + 'static>(
        &self,
        count: usize,
        job: impl FnOnce(&Inner, &Session, &dyn Fn(Result<T, CallError>)) + Send + 'static,
    ) -> BoxStream<'static, Result<T, CallError>> {
        let inner = self.0.clone();
        let started = async move {
            let turn = inner.turn.clone().acquire_owned().await;
            let (results, mut inbox) = mpsc::channel(count.max(1));
            inner.clone().pool.spawn(move || {
                let wanted = || !results.is_closed();
                let session = Session {
                    writer: &inner.writer,
                    senses: &inner.senses,
                    seed: inner.seed,
                    wanted: &wanted,
                };
                job(&inner, &session, &|result| drop(results.try_send(result)));
                drop(turn);
            });
            stream::poll_fn(move |context| inbox.poll_recv(context))
        };
        stream::once(started).flatten().chain(stream::repeat_with(|| Err(stopped()))).take(count).boxed()
    }
}

fn stopped() -> CallError {
    CallError::Model("the embedded model stopped before it had answered".to_owned())
}
