//! The loop itself. It sleeps until a letter, a timer or an errand wakes it.

use std::{
    collections::BTreeSet,
    future,
    sync::Arc,
    time::{Duration, Instant},
};

use human42_broker::Status;
use human42_mind::{Input, Mind};
use human42_policy::Actor;
use tokio::{
    sync::{oneshot, watch},
    task::JoinHandle,
};

use crate::{
    Engine, Error, Scribe, View,
    door::{self, Inbox, Letter, Message, Reply, now},
    errands::Errands,
};

/// The most letters that share one flush, which bounds how long the first of them waits.
const GROUP: usize = 256;

/// Where views are published.
pub type Publisher = watch::Sender<Arc<View>>;

/// A running loop. Dropping this stops it.
pub struct Running {
    stop: oneshot::Sender<()>,
    task: JoinHandle<Result<(), Error>>,
}

impl Running {
    /// Runs until `signal`, then records the stop and closes the world.
    pub async fn until(mut self, signal: impl Future<Output = ()>) -> Result<(), Error> {
        let ended = tokio::select! {
            ended = &mut self.task => ended,
            () = signal => {
                drop(self.stop);
                self.task.await
            }
        };
        ended.unwrap_or_else(|failure| std::panic::resume_unwind(failure.into_panic()))
    }
}

pub fn spawn(scribe: Scribe, engine: Engine, inbox: Inbox, publisher: Publisher) -> Running {
    let (stop, stopped) = oneshot::channel();
    let (models, view) = (engine.broker.status(), View::clone(&engine.view()));
    let errands = Errands::new(engine);
    let main =
        Loop { scribe, errands, inbox, models, view, publisher, tick_asked: None, said: BTreeSet::new() };
    Running { stop, task: tokio::spawn(main.run(stopped)) }
}

struct Loop {
    scribe: Scribe,
    errands: Errands,
    inbox: Inbox,
    models: watch::Receiver<Status>,
    view: View,
    publisher: Publisher,
    /// The running tick's number, and when its scores were asked for.
    tick_asked: Option<(u64, Instant)>,
    /// What the owner has been told about the models.
    said: BTreeSet<String>,
}

impl Loop {
    async fn run(mut self, mut stopped: oneshot::Receiver<()>) -> Result<(), Error> {
        loop {
            self.note_tick();
            self.errands.reconcile(self.scribe.mind());
            self.scribe.checkpoint_if_due().await;
            let mut post = Vec::new();
            let least_sleep = if self.view.trouble.is_some() { door::RETRY } else { Duration::ZERO };
            tokio::select! {
                _ = &mut stopped => break,
                _ = self.inbox.recv_many(&mut post, GROUP) => self.write(post).await,
                () = wake(self.scribe.mind(), least_sleep) => {
                    self.write(vec![(Letter::result(Input::TimePassed), oneshot::channel().0)]).await;
                }
                () = self.errands.one_finishes() => {}
                Ok(()) = self.models.changed() => self.hear_of_models(),
            }
        }
        drop((self.errands, self.inbox));
        self.scribe.send(now(), Actor::Owner, Input::Stop).await?;
        self.scribe.close().await
    }

    async fn write(&mut self, post: Vec<(Letter, oneshot::Sender<Reply>)>) {
        let (letters, senders): (Vec<Letter>, Vec<_>) = post.into_iter().unzip();
        let scores = letters.iter().find_map(|letter| match (&letter.message, self.tick_asked) {
            (Message::Input(Input::Triaged { tick, matrix, .. }), Some((running, asked)))
                if *tick == running =>
            {
                Some((matrix.clone(), asked))
            }
            _ => None,
        });
        let written = self.scribe.write(now(), letters).await.map(|written| written.replies);
        match &written {
            Ok(_) if self.scribe.head() == self.view.head => {}
            Ok(_) => {
                if let Some((matrix, asked)) = scores {
                    (self.view.scores, self.view.triage_took) = (matrix, Some(asked.elapsed()));
                }
                (self.view.mind, self.view.head) = (self.scribe.mind().clone(), self.scribe.head());
                self.report(None);
            }
            Err(error) => self.report(Some(error.to_string())),
        }
        // Replies follow the view, so that whoever is told of a thought can read it.
        let replies = written.unwrap_or_else(|error| vec![Err(error); senders.len()]);
        for (sender, reply) in senders.into_iter().zip(replies) {
            sender.send(reply).ok();
        }
    }

    fn report(&mut self, trouble: Option<String>) {
        match (&self.view.trouble, &trouble) {
            (None, Some(trouble)) => tracing::error!("{trouble} It will go on by itself once it can."),
            (Some(_), None) => tracing::info!("the disk takes writes again"),
            _ => {}
        }
        self.view.trouble = trouble;
        self.publisher.send_replace(Arc::new(self.view.clone()));
    }

    fn hear_of_models(&mut self) {
        self.view.models = self.models.borrow_and_update().clone();
        self.publisher.send_replace(Arc::new(self.view.clone()));
        // A retry goes through the same steps and failure, which the owner needs to be told only once.
        match &self.view.models {
            Status::Loading { doing, .. } if self.said.insert(doing.clone()) => tracing::info!("{doing}"),
            Status::Failed { message } if self.said.insert(message.clone()) => {
                tracing::error!("{message} Thoughts stay queued meanwhile.");
            }
            _ => {}
        }
    }

    fn note_tick(&mut self) {
        let running = self.scribe.mind().triage().running().map(|tick| tick.number);
        if self.tick_asked.map(|(number, _)| number) != running {
            self.tick_asked = running.map(|number| (number, Instant::now()));
        }
    }
}

async fn wake(mind: &Mind, least_sleep: Duration) {
    match mind.next_wake() {
        Some(at) => {
            tokio::time::sleep(Duration::from_millis(at.0.saturating_sub(now().0)).max(least_sleep)).await
        }
        None => future::pending().await,
    }
}
