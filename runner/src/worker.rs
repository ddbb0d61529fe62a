//! A worker process, from the inside.

use std::{
    error::Error,
    fs::File,
    io::{self, BufRead, Read, Write},
    os::fd::AsFd,
    process::ExitCode,
    time::{Duration, Instant},
};

use serde::Serialize;

use crate::{
    Fault, Pool, Sandbox, confine,
    wire::{self, Blob, Request},
};

/// Reports wait to share a write until there are this many bytes of them, or this long has passed.
const BATCH_BYTES: usize = 64 << 10;
const BATCH_TIME: Duration = Duration::from_millis(10);

/// A worker's `main`: confines the process, then answers its runner until standard input closes.
///
/// Call it before anything has started a thread or opened a file.
pub fn serve() -> ExitCode {
    match answer_requests() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn answer_requests() -> Result<(), Box<dyn Error>> {
    let (prepared, confinement) = confine(|| (Sandbox::new(), Outbox::open()));
    let (mut sandbox, mut outbox) = (prepared.0?, prepared.1?);
    outbox.post(&confinement)?;

    let mut input = io::stdin().lock();
    let mut pool = Pool::default();
    loop {
        outbox.flush()?;
        if input.fill_buf()?.is_empty() {
            return Ok(());
        }
        let mut header = wire::Header::default();
        input.read_exact(&mut header)?;
        let mut message = vec![0; wire::length(header)];
        input.read_exact(&mut message)?;

        match postcard::from_bytes(&message)? {
            Request::Compile(Blob(component)) => {
                let code = sandbox.compile(&component).map_err(Fault::printable);
                outbox.post(&code.map(|code| Blob(code.into())))?;
            }
            Request::Install(digest, Blob(code)) => {
                #[expect(unsafe_code)]
                // SAFETY: only the runner writes to this pipe, and it sends only what `Sandbox::compile`
                // returned in another worker.
                unsafe { sandbox.install(digest, &code) }?;
                outbox.post(&())?;
            }
            Request::Pool(next) => pool = next,
            Request::Run(tasks) => {
                tasks.iter().try_for_each(|task| outbox.post(&sandbox.run(&pool, task)))?
            }
        }
    }
}

/// Replies on their way to the runner.
struct Outbox {
    pipe: File,
    pending: Vec<u8>,
    flushed: Instant,
}

impl Outbox {
    fn open() -> io::Result<Self> {
        // `Stdout` itself would search the bytes for line ends.
        let pipe = io::stdout().as_fd().try_clone_to_owned()?.into();
        Ok(Self { pipe, pending: Vec::new(), flushed: Instant::now() })
    }

    fn post(&mut self, reply: &impl Serialize) -> io::Result<()> {
        wire::append_frame(&mut self.pending, reply);
        if self.pending.len() >= BATCH_BYTES || self.flushed.elapsed() >= BATCH_TIME {
            self.flush()?;
        }
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.pipe.write_all(&self.pending)?;
        self.pending.clear();
        self.flushed = Instant::now();
        Ok(())
    }
}
