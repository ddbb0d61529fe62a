//! The clock behind deadlines. It ticks only while a task runs, so an idle worker never wakes.

use std::{
    io,
    sync::{
        Arc, Barrier,
        atomic::{AtomicU8, Ordering::SeqCst},
    },
    thread::{self, Thread},
    time::Duration,
};

use wasmtime::Engine;

use crate::limits;

const TICK: Duration = Duration::from_millis(10);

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
