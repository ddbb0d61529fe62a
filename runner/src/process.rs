//! One worker process, from the outside. Nothing that it says, or fails to say, is trusted.

use std::{env, ffi::OsString, io, path::PathBuf, process::Stdio, time::Duration};

use rustix::process::{Pid, setpriority_pgrp};
use serde::de::DeserializeOwned;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt, BufReader},
    process::{Child, ChildStdin, ChildStdout, Command},
    time::timeout,
};

use crate::{
    Confinement, StartError,
    fault::printable,
    limits, processor,
    wire::{self, Greeting},
};

/// How long a worker may take to start on a machine that is struggling.
const START_TIME: Duration = Duration::from_secs(10);

/// Room for a whole pool, so that neither side sleeps part of the way through one.
const PIPE_BYTES: usize = 1 << 20;

/// How often a compiler's processor time is looked at.
const GLANCE: Duration = Duration::from_millis(20);

/// The niceness of work that must never hold up any other.
pub const LOWEST_PRIORITY: i32 = 19;

/// How to start a program that calls [`serve`](crate::serve).
#[derive(Clone, Debug)]
pub struct WorkerCommand {
    /// The program.
    pub program: PathBuf,
    /// Its arguments.
    pub args: Vec<OsString>,
}

impl WorkerCommand {
    /// The running program, which must call [`serve`](crate::serve) when it is given `argument`.
    pub fn this_program(argument: &str) -> io::Result<Self> {
        // On Linux this name stays the running program even after an upgrade has replaced its file.
        let program = if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { env::current_exe()? };
        Ok(Self { program, args: vec![argument.into()] })
    }
}

/// Starts workers that are all confined as well as the first one was.
pub struct Launcher {
    command: WorkerCommand,
    first: Greeting,
    /// Whether its workers run only when nothing else wants to.
    is_humble: bool,
}

impl Launcher {
    pub async fn start(command: WorkerCommand, is_humble: bool) -> Result<(Self, Process), StartError> {
        let (process, first) = Process::start(&command, is_humble).await?;
        Ok((Self { command, first, is_humble }, process))
    }

    pub fn command(&self) -> &WorkerCommand {
        &self.command
    }

    pub fn confinement(&self) -> &Confinement {
        &self.first.confinement
    }

    pub fn build(&self) -> u64 {
        self.first.build
    }

    pub async fn launch(&self) -> Result<Process, StartError> {
        let (process, Greeting { confinement, .. }) = Process::start(&self.command, self.is_humble).await?;
        if self.confinement().is_confined() && !confinement.is_confined() {
            return Err(StartError::NotReady(format!("unlike the first, it is {confinement}")));
        }
        Ok(process)
    }
}

/// Why a worker is of no more use.
#[derive(Debug, thiserror::Error)]
pub enum Loss {
    #[error("it stopped answering")]
    Hung,
    #[error("it ended")]
    Ended(#[from] io::Error),
    #[error("it sent {0} bytes, which is more than it was asked for")]
    Overlong(usize),
    #[error("it sent nonsense")]
    Garbled(#[from] postcard::Error),
    #[error("it tried a task more than twice")]
    Persistent,
    #[error("it passed on a tool call that no guest could have made")]
    Forging,
}

/// A live worker, which is killed when this is dropped.
pub struct Process {
    child: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
    message: Vec<u8>,
}

impl Process {
    async fn start(command: &WorkerCommand, is_humble: bool) -> Result<(Self, Greeting), StartError> {
        let mut child = Command::new(&command.program)
            .args(&command.args)
            .env_clear()
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            // Ctrl-C is for the caller, which may still have jobs to finish.
            .process_group(0)
            .kill_on_drop(true)
            .spawn()
            .map_err(|cause| StartError::Spawn { program: command.program.clone(), cause })?;
        if let Some(group) = child.id().and_then(|pid| Pid::from_raw(pid as i32)).filter(|_| is_humble) {
            // By its group, which covers any thread that it has already started. One that has died needs none.
            setpriority_pgrp(Some(group), LOWEST_PRIORITY).ok();
        }
        let (requests, replies) = child.stdin.take().zip(child.stdout.take()).expect("both were piped");
        #[cfg(target_os = "linux")]
        {
            widen(&requests);
            widen(&replies);
        }

        let replies = BufReader::with_capacity(PIPE_BYTES, replies);
        let mut process = Self { child, requests, replies, message: Vec::new() };
        match process.receive(0, START_TIME).await {
            Ok(greeting) => Ok((process, greeting)),
            Err(loss) => Err(StartError::NotReady(process.bury(loss).await)),
        }
    }

    pub fn id(&self) -> Option<u32> {
        self.child.id()
    }

    /// Sends a framed request.
    pub async fn send(&mut self, frame: &[u8]) -> Result<(), Loss> {
        for piece in frame.chunks(PIPE_BYTES) {
            timeout(limits::SILENCE, self.requests.write_all(piece)).await.map_err(|_| Loss::Hung)??;
        }
        Ok(())
    }

    /// Waits for a reply that holds at most `payload_bytes` beside its log and its fault.
    pub async fn receive<T: DeserializeOwned>(
        &mut self,
        payload_bytes: usize,
        patience: Duration,
    ) -> Result<T, Loss> {
        let read = async {
            let mut header = wire::Header::default();
            self.replies.read_exact(&mut header).await?;
            let length = wire::length(header);
            if length > payload_bytes + 3 * limits::LOG_BYTES {
                return Err(Loss::Overlong(length));
            }
            self.message.resize(length, 0);
            self.replies.read_exact(&mut self.message).await?;
            Ok(postcard::from_bytes(&self.message)?)
        };
        timeout(patience, read).await.map_err(|_| Loss::Hung)?
    }

    /// Waits until the worker has had `time` more on a processor, so that a busy machine counts for nothing.
    pub fn has_worked_for(&self, time: Duration) -> impl Future<Output = ()> + use<> {
        let id = self.id();
        let worked = move || id.map(processor::process_time).unwrap_or_default();
        let until = worked() + time;
        async move {
            while worked() < until {
                tokio::time::sleep(GLANCE).await;
            }
        }
    }

    /// Waits for the worker to end by itself.
    pub async fn ended(&mut self) -> Loss {
        Loss::Ended(self.child.wait().await.err().unwrap_or(io::ErrorKind::BrokenPipe.into()))
    }

    /// Kills the worker, and says what became of it, with its last words if it had any.
    pub async fn bury(mut self, loss: Loss) -> String {
        let mut account = loss.to_string();
        let mut last_words = Vec::new();
        let inquest = async {
            self.child.kill().await.ok();
            if let (Loss::Ended(_), Ok(status)) = (loss, self.child.wait().await) {
                account += &format!(" with {status}");
            }
            if let Some(stderr) = self.child.stderr.take() {
                stderr.take(limits::LOG_BYTES as u64).read_to_end(&mut last_words).await.ok();
            }
        };
        timeout(limits::SILENCE, inquest).await.ok();
        if !last_words.is_empty() {
            account += &format!(": {}", String::from_utf8_lossy(&last_words).trim());
        }
        printable(&account)
    }
}

/// Asks for a larger pipe. A refusal costs only speed.
#[cfg(target_os = "linux")]
#[expect(unsafe_code)]
fn widen(pipe: &impl std::os::fd::AsRawFd) {
    // SAFETY: the descriptor is open for as long as `pipe` is borrowed, and the call takes no pointer.
    unsafe { libc::fcntl(pipe.as_raw_fd(), libc::F_SETPIPE_SZ, PIPE_BYTES as libc::c_int) };
}
