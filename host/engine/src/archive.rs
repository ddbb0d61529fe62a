//! Reading a world, whether or not an engine is running it.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use futures_util::future::try_join_all;
use human42_broker::{Corpus, Vector};
use human42_mind::{
    Event, Mind,
    roster::AgentId,
    thought::{Stage, Thought, ThoughtId},
};
use human42_store::{Head, Reader};
use human42_wit::Digest;

use crate::{
    Error, Folder, Logged, codec,
    filing::{Filed, Kind},
};

/// A read-only handle on a world's log and words. Clones are cheap.
#[derive(Clone)]
pub struct Archive {
    reader: Reader,
}

/// Who is asking to read a thought.
#[derive(Clone, Copy, Debug)]
pub enum Audience<'a> {
    /// Anyone. They see its words once moderation has passed them.
    Public,
    /// Someone who shows a receipt. If it is the thought's own, they see its words at once.
    Sender(&'a str),
    /// The owner, who must read held thoughts to judge them.
    Owner,
}

/// A thought, with as many of its words as its reader may see.
#[derive(Debug)]
pub struct Dossier {
    /// The thought.
    pub thought: Arc<Thought>,
    /// Its text.
    pub text: Option<String>,
    /// The name that its sender put to it.
    pub name: Option<String>,
    /// Each voter's reason, once the ballot has closed.
    pub reasons: BTreeMap<AgentId, String>,
    /// The words of each turn of its debate, in order.
    pub speeches: Vec<Option<String>>,
}

/// A page of verdicts.
#[derive(Debug)]
pub struct Journal {
    /// The thoughts, latest verdict first.
    pub thoughts: Vec<Arc<Thought>>,
    /// What to ask for the verdicts before, if there are more.
    pub next: Option<u64>,
}

impl Archive {
    /// Opens the world in `folder`, which must hold one.
    pub async fn open(folder: &Folder) -> Result<Self, Error> {
        if !folder.log().try_exists().map_err(folder.blame())? {
            return Err(Error::NoWorld(folder.path().to_owned()));
        }
        Ok(Self { reader: Reader::open(&folder.log()).await? })
    }

    /// The state as of the last event. No guest is run and nothing is decided.
    pub async fn load(&self) -> Result<(Mind, Head), Error> {
        self.catch_up(self.checkpoint().await?).await
    }

    /// The next page of events after `seq`. It is empty at the end of the log.
    pub async fn events_after(&self, seq: u64) -> Result<Vec<Logged>, Error> {
        self.reader.after(seq).await?.into_iter().map(Logged::decode).collect()
    }

    /// Any thought that `mind` has received, however long ago it ended.
    pub async fn thought(&self, mind: &Mind, id: ThoughtId) -> Result<Option<Arc<Thought>>, Error> {
        match mind.thoughts().get(id) {
            Some(thought) => Ok(Some(thought.clone())),
            None if (1..=mind.thoughts().received()).contains(&id.0) => self.recall(id).await.map(Some),
            None => Ok(None),
        }
    }

    /// Every event that concerns a thought, in order.
    pub async fn life(&self, id: ThoughtId) -> Result<Vec<Logged>, Error> {
        self.reader.about(id.0, &[]).await?.into_iter().map(Logged::decode).collect()
    }

    /// Adds the words that `audience` may see.
    pub async fn dossier(&self, thought: Arc<Thought>, audience: Audience<'_>) -> Result<Dossier, Error> {
        let may_read = match audience {
            Audience::Public => thought.passed,
            Audience::Sender(receipt) => {
                thought.passed || thought.arrival.receipt == Some(Digest::of(receipt.as_bytes()))
            }
            Audience::Owner => true,
        };
        let filed = if may_read { self.filed(thought.id).await? } else { Filed::default() };
        let casts = if let Stage::Closed { ballot, .. } = &thought.stage { ballot.casts() } else { &[] };
        Ok(Dossier {
            text: filed.text(thought.arrival.text),
            name: thought.arrival.name.and_then(|name| filed.text(name)),
            reasons: (casts.iter())
                .filter_map(|cast| Some((cast.agent.clone(), filed.vote(cast.commitment)?.reason?)))
                .collect(),
            speeches: thought
                .debate
                .iter()
                .flat_map(|debate| debate.said())
                .map(|speech| filed.text(speech.text?))
                .collect(),
            thought,
        })
    }

    /// Whether a reader could get at the words that any of some digests name, among those of a thought.
    pub async fn reveals(&self, thought: ThoughtId, digests: &[Digest]) -> Result<bool, Error> {
        let filed = self.filed(thought).await?;
        Ok(digests.iter().any(|digest| filed.bytes(*digest).is_some()))
    }

    /// The last `count` verdicts before event number `before`.
    pub async fn journal(&self, before: u64, count: u32) -> Result<Journal, Error> {
        let mut closes = self.reader.of_kind_before(Event::BALLOT_CLOSED, before, count + 1).await?;
        let more = closes.len() > count as usize;
        closes.truncate(count as usize);
        let mut thoughts = Vec::with_capacity(closes.len());
        for subject in closes.iter().filter_map(|close| close.entry.subject) {
            thoughts.push(self.recall(ThoughtId(subject)).await?);
        }
        Ok(Journal { thoughts, next: closes.last().filter(|_| more).map(|close| close.head.seq) })
    }

    pub(crate) async fn checkpoint(&self) -> Result<(Mind, Head), Error> {
        let saved = self.reader.checkpoint().await?;
        Ok(saved.as_ref().and_then(codec::restore).unwrap_or_else(|| (Mind::default(), Head::empty())))
    }

    pub(crate) async fn catch_up(&self, (mut mind, mut head): (Mind, Head)) -> Result<(Mind, Head), Error> {
        while let page @ [_, ..] = &self.follow(&mut head).await?[..] {
            page.iter().try_for_each(|logged| logged.apply_to(&mut mind))?;
        }
        Ok((mind, head))
    }

    /// The next page of events, each checked to be the next link of the chain.
    pub(crate) async fn follow(&self, head: &mut Head) -> Result<Vec<Logged>, Error> {
        let records = self.reader.after(head.seq).await?;
        records.into_iter().map(|record| head.follow(&record).map(|()| Logged::decode(record))?).collect()
    }

    pub(crate) async fn filed(&self, thought: ThoughtId) -> Result<Filed, Error> {
        Ok(Filed::new(self.reader.words(thought.0, &[Kind::Call.into()]).await?))
    }

    pub(crate) async fn corpus(&self) -> Result<Corpus, Error> {
        let mut corpus = Corpus::default();
        for (thought, words) in self.reader.words_of_kind(&Kind::Vector.to_string(), Corpus::KEPT).await? {
            Vector::from_bytes(&words.body).into_iter().for_each(|vector| corpus.add(thought, vector));
        }
        Ok(corpus)
    }

    /// The number of the event that brought a thought, or 0 if none did.
    pub(crate) async fn arrival_of(&self, id: ThoughtId) -> Result<u64, Error> {
        Ok(self.reader.about(id.0, &Event::OF_A_DEBATE).await?.first().map_or(0, |record| record.head.seq))
    }

    pub(crate) async fn of_kind_after(&self, kind: &str, seq: u64) -> Result<Vec<Logged>, Error> {
        self.reader.of_kind_after(kind, seq).await?.into_iter().map(Logged::decode).collect()
    }

    pub(crate) async fn of_kind_before(
        &self,
        kind: &str,
        seq: u64,
        count: u32,
    ) -> Result<Vec<Logged>, Error> {
        self.reader.of_kind_before(kind, seq, count).await?.into_iter().map(Logged::decode).collect()
    }

    pub(crate) async fn copy_to(&self, path: &Path) -> Result<(), Error> {
        Ok(self.reader.copy_to(path).await?)
    }

    /// Lets go of the files.
    pub async fn close(&self) {
        self.reader.close().await;
    }

    /// A thought as the log has it now. The world must have received it.
    pub async fn recall(&self, id: ThoughtId) -> Result<Arc<Thought>, Error> {
        self.rebuild(id, &[]).await
    }

    /// The last `count` public thoughts before the one numbered `before` whose text has every one of `terms`,
    /// latest first. They come without their debates and reasons.
    pub async fn search(
        &self,
        mind: &Mind,
        terms: &[&str],
        before: u64,
        count: u32,
    ) -> Result<Vec<Dossier>, Error> {
        // The log may be a moment ahead of `mind`.
        let before = before.min(mind.thoughts().received() + 1);
        let brief = |id| async move {
            let thought = match mind.thoughts().get(ThoughtId(id)) {
                Some(thought) => thought.clone(),
                None => self.rebuild(ThoughtId(id), &Event::OF_A_DEBATE).await?,
            };
            let unwanted = [Kind::Vector, Kind::Speech, Kind::Vote, Kind::Call].map(<&str>::from);
            let filed = Filed::new(self.reader.words(id, &unwanted).await?);
            let (text, name) =
                (filed.text(thought.arrival.text), thought.arrival.name.and_then(|it| filed.text(it)));
            Ok(Dossier { thought, text, name, reasons: BTreeMap::new(), speeches: Vec::new() })
        };
        try_join_all(self.reader.search(terms, before, count).await?.into_iter().map(brief)).await
    }

    async fn rebuild(&self, id: ThoughtId, but: &[&str]) -> Result<Arc<Thought>, Error> {
        let (mut events, mut seq) = (Vec::new(), 0);
        for record in self.reader.about(id.0, but).await? {
            let logged = Logged::decode(record)?;
            if let Event::Thought(_, event) = logged.event {
                events.push((logged.at, event));
            }
            seq = logged.seq;
        }
        let thought = Thought::from_events(id, &events);
        thought.map(Arc::new).map_err(|error| Error::Unreadable { seq, why: error.to_string() })
    }
}
