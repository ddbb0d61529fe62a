//! The thread that writes to every watcher. A diff costs each of them one `send`, and wakes no task.

use std::{
    collections::VecDeque,
    io,
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender, TryRecvError},
    },
    thread,
    time::{Duration, Instant},
};

use mio::{Events, Interest, Poll, Token, Waker};
use slab::Slab;
use tungstenite::protocol::frame::coding::Control;

use super::{frames::Frame, observer::Observer, wire::Message};

/// How many messages a watcher may fall behind, which is five seconds' worth at the fastest.
const BACKLOG: usize = 50;

/// Proxies close a connection that has been silent for a minute, and silence can last twice this.
const ROLL_CALL: Duration = Duration::from_secs(25);

const POST: Token = Token(usize::MAX);

/// A handle on the thread, which ends when the last one is dropped.
#[derive(Clone)]
pub struct Fanout {
    /// Bounded by the limit on streams and by the pace of frames.
    post: Sender<Post>,
    waker: Arc<Waker>,
}

enum Post {
    Join(Observer),
    Frame(Frame),
}

/// The latest messages, which are the same for everyone.
#[derive(Default)]
pub struct Backlog {
    messages: VecDeque<Arc<Message>>,
    /// The position of the first.
    start: u64,
}

struct Writer {
    poll: Poll,
    observers: Slab<Observer>,
    /// Those that came before there was a first frame.
    early: Vec<Observer>,
    frame: Option<Frame>,
    backlog: Backlog,
    /// Where the backlog ended then.
    last_roll_call: u64,
}

impl Fanout {
    pub(super) fn start() -> io::Result<Self> {
        let (poll, (post, inbox)) = (Poll::new()?, mpsc::channel());
        let waker = Arc::new(Waker::new(poll.registry(), POST)?);
        let (observers, early, frame, backlog) = Default::default();
        let writer = Writer { poll, observers, early, frame, backlog, last_roll_call: 0 };
        thread::Builder::new().name("fanout".to_owned()).spawn(move || writer.run(&inbox))?;
        Ok(Self { post, waker })
    }

    pub(super) fn join(&self, observer: Observer) {
        self.send(Post::Join(observer));
    }

    pub(super) fn publish(&self, frame: Frame) {
        self.send(Post::Frame(frame));
    }

    fn send(&self, post: Post) {
        if self.post.send(post).is_err() || self.waker.wake().is_err() {
            tracing::error!("the stream has stopped");
        }
    }
}

impl Writer {
    fn run(mut self, inbox: &Receiver<Post>) {
        let (mut events, mut roll_call) = (Events::with_capacity(1024), Instant::now() + ROLL_CALL);
        loop {
            // Only a signal can fail this, and the next turn makes up for it.
            self.poll.poll(&mut events, Some(roll_call.saturating_duration_since(Instant::now()))).ok();
            for event in &events {
                self.attend(event.token().0, event.is_readable());
            }
            match self.take_post(inbox) {
                TryRecvError::Empty => {}
                TryRecvError::Disconnected => return,
            }
            if Instant::now() >= roll_call {
                roll_call = Instant::now() + ROLL_CALL;
                self.call_roll();
            }
        }
    }

    /// Takes all the post that is waiting, and says why there is no more.
    fn take_post(&mut self, inbox: &Receiver<Post>) -> TryRecvError {
        let end = self.backlog.end();
        let why = loop {
            match inbox.try_recv() {
                Ok(Post::Join(observer)) => self.early.push(observer),
                Ok(Post::Frame(frame)) => {
                    frame.diff().into_iter().for_each(|diff| self.backlog.push(diff));
                    self.frame = Some(frame);
                }
                Err(why) => break why,
            }
        };
        if self.backlog.end() > end {
            self.broadcast();
        }
        self.admit();
        why
    }

    fn admit(&mut self) {
        let Some(frame) = &mut self.frame else { return };
        for mut observer in self.early.drain(..) {
            observer.begin(frame.snapshot(), self.backlog.end());
            let place = self.observers.vacant_entry();
            // A socket that is registered is at once reported writable, which is what sends its snapshot.
            let interest = Interest::READABLE | Interest::WRITABLE;
            if self.poll.registry().register(&mut observer.socket, Token(place.key()), interest).is_ok() {
                place.insert(observer);
            }
        }
    }

    fn attend(&mut self, place: usize, has_spoken: bool) {
        let Some(observer) = self.observers.get_mut(place) else { return };
        let listened = if has_spoken { observer.listen() } else { Ok(()) };
        if listened.and_then(|()| observer.catch_up(&self.backlog)).is_err() {
            self.observers.remove(place);
        }
    }

    /// Cuts off those that are stuck, and pings the rest if nothing else has been sent since the last time.
    fn call_roll(&mut self) {
        self.observers.retain(|_, observer| observer.call_roll().is_ok());
        if self.backlog.end() == self.last_roll_call {
            self.backlog.push(Message::control(Control::Ping, Vec::new()).into());
            self.broadcast();
        }
        self.last_roll_call = self.backlog.end();
    }

    fn broadcast(&mut self) {
        self.observers.retain(|_, observer| observer.catch_up(&self.backlog).is_ok());
    }
}

impl Backlog {
    /// The messages from a position on. None if the first of them is gone.
    pub(super) fn from(&self, position: u64) -> Option<impl Iterator<Item = &Arc<Message>>> {
        Some(self.messages.range(position.checked_sub(self.start)? as usize..))
    }

    fn end(&self) -> u64 {
        self.start + self.messages.len() as u64
    }

    fn push(&mut self, message: Arc<Message>) {
        self.messages.push_back(message);
        if self.messages.len() > BACKLOG {
            self.messages.pop_front();
            self.start += 1;
        }
    }
}
