//! One watcher's socket. It has no queue, only a place in the messages that everyone shares.

use std::{
    io::{self, Cursor, ErrorKind, Read, Write},
    sync::Arc,
};

use mio::net::TcpStream;
use tungstenite::protocol::frame::{
    FrameHeader,
    coding::{Control, OpCode},
};

use super::{
    fanout::Backlog,
    wire::{Encoding, Message},
};
use crate::limits::StreamPermit;

/// The most that the kernel holds for a watcher that is not reading, before it doubles it for its own use.
const KERNEL_BYTES: usize = 32 << 10;

/// Watchers have nothing to say, so more than this at once is not a watcher.
const INCOMING_BYTES: usize = 1024;

pub struct Observer {
    pub socket: TcpStream,
    encoding: Encoding,
    /// The position in the backlog of the next shared message.
    next: u64,
    /// A message that goes before that one: its snapshot, a pong, or one that is partly sent.
    first: Option<Arc<Message>>,
    /// How much of that has been sent.
    sent: usize,
    /// The start of a frame that has not all arrived.
    heard: Vec<u8>,
    /// Whether it has taken nothing since the last roll call, though there was something to take.
    is_stuck: bool,
    _permit: StreamPermit,
}

impl Observer {
    pub fn new(socket: std::net::TcpStream, encoding: Encoding, permit: StreamPermit) -> io::Result<Self> {
        rustix::net::sockopt::set_socket_send_buffer_size(&socket, KERNEL_BYTES)?;
        let (next, first, sent, heard, is_stuck) = Default::default();
        Ok(Self {
            socket: TcpStream::from_std(socket),
            encoding,
            next,
            first,
            sent,
            heard,
            is_stuck,
            _permit: permit,
        })
    }

    /// Has it start with `snapshot`, and go on from position `next` of the backlog.
    pub fn begin(&mut self, snapshot: Arc<Message>, next: u64) {
        (self.first, self.next) = (Some(snapshot), next);
    }

    /// Sends as much as the socket takes. It fails if the backlog has moved on without this watcher.
    pub fn catch_up(&mut self, backlog: &Backlog) -> io::Result<()> {
        let shared = backlog.from(self.next).ok_or(ErrorKind::TimedOut)?;
        if let Some(first) = self.first.take()
            && !self.send(&first)?
        {
            return Ok(());
        }
        for message in shared {
            self.next += 1;
            if !self.send(message)? {
                break;
            }
        }
        Ok(())
    }

    /// Returns whether all of it went. If not, it is kept to go first next time.
    fn send(&mut self, message: &Arc<Message>) -> io::Result<bool> {
        let bytes = message.bytes(self.encoding);
        while self.sent < bytes.len() {
            match self.socket.write(&bytes[self.sent..]) {
                Ok(written) => (self.sent, self.is_stuck) = (self.sent + written, false),
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    self.first = Some(message.clone());
                    return Ok(false);
                }
                Err(error) => return Err(error),
            }
        }
        self.sent = 0;
        Ok(true)
    }

    /// Fails if it has been stuck since the last time that this was called.
    pub fn call_roll(&mut self) -> io::Result<()> {
        let was_stuck = std::mem::replace(&mut self.is_stuck, self.first.is_some());
        if was_stuck { Err(ErrorKind::TimedOut.into()) } else { Ok(()) }
    }

    /// Reads what has arrived, and answers pings. It fails once the watcher has left.
    pub fn listen(&mut self) -> io::Result<()> {
        let mut buffer = [0; INCOMING_BYTES];
        loop {
            match self.socket.read(&mut buffer) {
                Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
                Ok(count) if self.heard.len() + count >= INCOMING_BYTES => {
                    return Err(ErrorKind::InvalidData.into());
                }
                Ok(count) => self.heard.extend_from_slice(&buffer[..count]),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(error) => return Err(error),
            }
        }
        while let Some((opcode, payload)) = self.next_frame()? {
            match opcode {
                OpCode::Control(Control::Ping) if self.first.is_none() => {
                    self.first = Some(Message::control(Control::Pong, payload).into());
                }
                OpCode::Control(Control::Close) => {
                    if self.first.is_none() {
                        self.socket
                            .write_all(Message::control(Control::Close, payload).bytes(Encoding::Plain))?;
                    }
                    return Err(ErrorKind::ConnectionAborted.into());
                }
                _ => {}
            }
        }
        self.heard.shrink_to_fit();
        Ok(())
    }

    fn next_frame(&mut self) -> io::Result<Option<(OpCode, Vec<u8>)>> {
        let mut cursor = Cursor::new(&self.heard);
        let Some((header, length)) = FrameHeader::parse(&mut cursor).map_err(io::Error::other)? else {
            return Ok(None);
        };
        let start = cursor.position() as usize;
        let end = start.saturating_add(length as usize);
        let Some(masked) = self.heard.get(start..end) else { return Ok(None) };
        let mask = header.mask.ok_or(ErrorKind::InvalidData)?;
        let payload = masked.iter().zip(mask.iter().cycle()).map(|(byte, mask)| byte ^ mask).collect();
        self.heard.drain(..end);
        Ok(Some((header.opcode, payload)))
    }
}
