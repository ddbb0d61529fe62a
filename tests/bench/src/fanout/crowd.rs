//! Thousands of watchers on one thread. They ask for no compression.

use std::{
    io::{ErrorKind, Read},
    net::TcpStream,
    time::{Duration, Instant, SystemTime},
};

use anyhow::{Context, Result, anyhow, ensure};
use mio::{Events, Interest, Poll, Token};
use tungstenite::protocol::frame::{
    FrameHeader,
    coding::{Data, OpCode},
};

pub struct Crowd {
    poll: Poll,
    watchers: Vec<Watcher>,
    snapshot: String,
}

struct Watcher {
    socket: mio::net::TcpStream,
    unread: Vec<u8>,
    diffs: usize,
}

/// What every one of them was sent.
pub struct Heard {
    pub snapshot: String,
    /// Each with the time that it was made.
    pub diffs: Vec<(u64, String)>,
    pub p99_ms: f64,
}

pub fn now_ms() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64
}

impl Crowd {
    /// Returns once each has had its snapshot.
    pub fn gather(address: &str, size: usize) -> Result<Self> {
        let mut crowd = Self { poll: Poll::new()?, watchers: Vec::new(), snapshot: String::new() };
        for at in 0..size {
            let handshake =
                tungstenite::client(format!("ws://{address}/api/v1/stream"), TcpStream::connect(address)?);
            let (mut stream, _) = handshake.map_err(|error| anyhow!("watcher {at}: {error}"))?;
            crowd.snapshot = stream.read()?.to_text()?.to_owned();
            let socket = stream.get_ref().try_clone()?;
            socket.set_nonblocking(true)?;
            let mut socket = mio::net::TcpStream::from_std(socket);
            crowd.poll.registry().register(&mut socket, Token(at), Interest::READABLE)?;
            crowd.watchers.push(Watcher { socket, unread: Vec::new(), diffs: 0 });
        }
        Ok(crowd)
    }

    /// Fails unless every watcher gets every diff.
    pub fn listen(mut self, span: Duration) -> Result<Heard> {
        let (until, mut events, mut buffer) =
            (Instant::now() + span, Events::with_capacity(1024), vec![0; 1 << 16]);
        let (mut diffs, mut delays_ms) = (Vec::<(u64, String)>::new(), Vec::new());
        while let Some(left) = until.checked_duration_since(Instant::now()) {
            self.poll.poll(&mut events, Some(left))?;
            for event in &events {
                let watcher = &mut self.watchers[event.token().0];
                watcher.read(&mut buffer)?;
                while let Some(diff) = watcher.next_text()? {
                    if watcher.diffs == diffs.len() {
                        let diff = String::from_utf8(diff)?;
                        diffs.push((super::made_ms(&diff).context("a diff has no time")?, diff));
                    }
                    delays_ms.push(now_ms().saturating_sub(diffs[watcher.diffs].0));
                    watcher.diffs += 1;
                }
            }
        }
        ensure!(self.watchers.iter().all(|watcher| watcher.diffs == diffs.len()), "a watcher missed a diff");
        delays_ms.sort_unstable();
        let p99_ms = *delays_ms.get(delays_ms.len() * 99 / 100).context("nothing was sent")? as f64;
        Ok(Heard { snapshot: self.snapshot, diffs, p99_ms })
    }
}

impl Watcher {
    fn read(&mut self, buffer: &mut [u8]) -> Result<()> {
        loop {
            match self.socket.read(buffer) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(()),
                read => {
                    let count = read?;
                    ensure!(count > 0, "a watcher was cut off");
                    self.unread.extend_from_slice(&buffer[..count]);
                    if count < buffer.len() {
                        return Ok(());
                    }
                }
            }
        }
    }

    fn next_text(&mut self) -> Result<Option<Vec<u8>>> {
        loop {
            let mut cursor = std::io::Cursor::new(&self.unread);
            let Some((header, length)) = FrameHeader::parse(&mut cursor)? else { return Ok(None) };
            let start = cursor.position() as usize;
            let Some(payload) = self.unread.get(start..start + length as usize).map(Vec::from) else {
                return Ok(None);
            };
            self.unread.drain(..start + payload.len());
            if header.opcode == OpCode::Data(Data::Text) {
                return Ok(Some(payload));
            }
        }
    }
}

impl Heard {
    pub fn mean_bytes(&self) -> f64 {
        self.diffs.iter().map(|(_, diff)| diff.len()).sum::<usize>() as f64 / self.diffs.len() as f64
    }
}
