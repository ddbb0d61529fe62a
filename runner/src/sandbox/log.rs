//! A guest's standard output and standard error.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use bytes::Bytes;
use tokio::io::AsyncWrite;
use wasmtime_wasi::{
    async_trait,
    cli::{IsTerminal, StdoutStream},
    p2::{OutputStream, Pollable, StreamResult},
};

use crate::limits;

/// Stands for whatever was dropped from the middle.
const CUT: &[u8] = b"\n...\n";
const HEAD_BYTES: usize = limits::LOG_BYTES / 2;
const TAIL_BYTES: usize = limits::LOG_BYTES - HEAD_BYTES;

/// Keeps the first bytes, and the last, which explain a crash. It never closes: a failed `print` would
/// crash most guests.
#[derive(Clone, Default)]
pub struct Log(Arc<Mutex<Kept>>);

#[derive(Default)]
struct Kept {
    head: Vec<u8>,
    tail: VecDeque<u8>,
    written: usize,
}

impl Log {
    pub fn line(&self, text: &[u8]) {
        self.add(text);
        self.add(b"\n");
    }

    pub fn text(&self) -> String {
        let Kept { head, tail, written } = &mut *self.kept();
        let tail = tail.make_contiguous();
        if *written > limits::LOG_BYTES {
            tail[..CUT.len()].copy_from_slice(CUT);
        }
        String::from_utf8_lossy(&[&head[..], tail].concat()).into_owned()
    }

    fn add(&self, bytes: &[u8]) {
        let Kept { head, tail, written } = &mut *self.kept();
        *written = written.saturating_add(bytes.len());
        let (first, rest) = bytes.split_at(bytes.len().min(HEAD_BYTES - head.len()));
        head.extend(first);
        tail.extend(&rest[rest.len().saturating_sub(TAIL_BYTES)..]);
        tail.drain(..tail.len().saturating_sub(TAIL_BYTES));
    }

    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl OutputStream for Log {
    fn write(&mut self, bytes: Bytes) -> StreamResult<()> {
        self.add(&bytes);
        Ok(())
    }

    fn flush(&mut self) -> StreamResult<()> {
        Ok(())
    }

    fn check_write(&mut self) -> StreamResult<usize> {
        Ok(limits::LOG_BYTES)
    }
}

#[async_trait]
impl Pollable for Log {
    async fn ready(&mut self) {}
}

impl IsTerminal for Log {
    fn is_terminal(&self) -> bool {
        false
    }
}

impl StdoutStream for Log {
    fn p2_stream(&self) -> Box<dyn OutputStream> {
        Box::new(self.clone())
    }

    /// Only WASI 0.3 asks for this, and it is not linked.
    fn async_stream(&self) -> Box<dyn AsyncWrite + Send + Sync> {
        Box::new(tokio::io::sink())
    }
}
