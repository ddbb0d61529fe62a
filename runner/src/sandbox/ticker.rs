//! The clock behind deadlines. It ticks only while a task runs, so an idle worker never wakes.

use std::{
    io,
    sync::{
        Arc, Barrier,
        atomic::{AtomicU8, Ordering::SeqCst},
    },
    thread::{self, Thread},
    time::{Duration, Instant},
};

use wasmtime::{Engine, Store, UpdateDeadline};

use crate::{Fault, limits, processor::thread_time};

const TICK: Duration = Duration::from_millis(10);

/// A second try's share of a processor. It is a little short, since it is looked at only once a tick.
const WORK: Duration = limits::DEADLINE.saturating_sub(TICK.saturating_mul(2));

/// The deadline in ticks. It is one short, since each sleep runs a little over.
pub const DEADLINE_TICKS: u64 = (limits::DEADLINE.as_millis() / TICK.as_millis()) as u64 - 1;

const IDLE: u8 = 0;
const RUNNING: u8 = 1;
const DROPPED: u8 = 2;

pub struct Ticker {
    state: Arc<AtomicU8>,
    thread: Thread,
}

impl Ticker {
    /// Returns once the thread is up, since starting one takes system calls that confinement forbids.
    pub fn start(engine: Engine) -> io::Result<Self> {
        let (state, up) = (Arc::new(AtomicU8::new(IDLE)), Arc::new(Barrier::new(2)));
        let thread = thread::Builder::new().spawn({
            let (state, up) = (state.clone(), up.clone());
            move || {
                up.wait();
                tick(&engine, &state);
            }
        })?;
        up.wait();
        Ok(Self { state, thread: thread.thread().clone() })
    }

    /// Ticks until the guard is dropped. Between tasks that follow closely this makes no system call.
    pub fn run(&self) -> Ticking<'_> {
        self.set(RUNNING);
        Ticking(self)
    }

    fn set(&self, state: u8) {
        self.state.store(state, SeqCst);
        self.thread.unpark();
    }
}

/// Moves a store's deadline from the clock to this thread's processor time, from now on.
pub fn count_only_work<T>(store: &mut Store<T>) {
    let (enough, give_up) = (thread_time() + WORK, Instant::now() + limits::PATIENCE);
    store.epoch_deadline_callback(move |_| match (thread_time() >= enough, Instant::now() >= give_up) {
        (true, _) => Err(Fault::Deadline.into()),
        (_, true) => Err(Fault::Busy.into()),
        _ => Ok(UpdateDeadline::Continue(1)),
    });
}

fn tick(engine: &Engine, state: &AtomicU8) {
    loop {
        match state.load(SeqCst) {
            IDLE => thread::park(),
            RUNNING => {
                thread::sleep(TICK);
                engine.increment_epoch();
            }
            _ => return,
        }
    }
}

impl Drop for Ticker {
    fn drop(&mut self) {
        self.set(DROPPED);
    }
}

pub struct Ticking<'a>(&'a Ticker);

impl Drop for Ticking<'_> {
    fn drop(&mut self) {
        self.0.state.store(IDLE, SeqCst);
    }
}
