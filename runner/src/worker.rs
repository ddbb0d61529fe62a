//! A worker process, from the inside.

use std::{
    error::Error,
    fs::File,
    io::{self, BufRead, Read, Write},
    os::fd::AsFd,
    process::ExitCode,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use human42_wit::tools;
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    Fault, Pool, Sandbox, confine,
    sandbox::Line,
    wire::{self, Blob, Greeting, Progress, Request},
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
    let (mut sandbox, outbox) = (prepared.0?, Arc::new(prepared.1?));
    sandbox.connect(outbox.clone());
    outbox.post(&Greeting { confinement, build: sandbox.build() })?;

    let mut pool = Pool::default();
    loop {
        outbox.pending().flush()?;
        if io::stdin().lock().fill_buf()?.is_empty() {
            return Ok(());
        }
        match receive()? {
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
            Request::Forget(components) => components.into_iter().for_each(|digest| sandbox.forget(digest)),
            Request::Pool(next) => pool = next,
            Request::Run(tasks) => {
                tasks.iter().try_for_each(|task| outbox.post(&Progress::Done(sandbox.run(&pool, task))))?
            }
        }
    }
}

fn receive<T: DeserializeOwned>() -> io::Result<T> {
    let (mut input, mut header) = (io::stdin().lock(), wire::Header::default());
    input.read_exact(&mut header)?;
    let mut message = vec![0; wire::length(header)];
    input.read_exact(&mut message)?;
    postcard::from_bytes(&message).map_err(io::Error::other)
}

/// Messages on their way to the runner. Guests' tool calls share it with the worker's own replies.
struct Outbox(Mutex<Pending>);

struct Pending {
    pipe: File,
    bytes: Vec<u8>,
    flushed: Instant,
}

impl Outbox {
    fn open() -> io::Result<Self> {
        // `Stdout` itself would search the bytes for line ends.
        let pipe = io::stdout().as_fd().try_clone_to_owned()?.into();
        Ok(Self(Mutex::new(Pending { pipe, bytes: Vec::new(), flushed: Instant::now() })))
    }

    fn post(&self, message: &impl Serialize) -> io::Result<()> {
        let mut pending = self.pending();
        wire::append_frame(&mut pending.bytes, message);
        if pending.bytes.len() >= BATCH_BYTES || pending.flushed.elapsed() >= BATCH_TIME {
            pending.flush()?;
        }
        Ok(())
    }

    fn pending(&self) -> MutexGuard<'_, Pending> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Line for Outbox {
    fn call(&self, request: tools::Request) -> io::Result<tools::Reply> {
        self.post(&Progress::ToolCall(request))?;
        self.pending().flush()?;
        receive()
    }

    fn start_over(&self) -> io::Result<()> {
        self.post(&Progress::SecondTry)
    }
}

impl Pending {
    fn flush(&mut self) -> io::Result<()> {
        self.pipe.write_all(&self.bytes)?;
        self.bytes.clear();
        self.flushed = Instant::now();
        Ok(())
    }
}
