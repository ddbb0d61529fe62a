//! Errands that read thoughts: moderation, features and topics.

use std::sync::Arc;

use human42_broker::{self as broker, CallError, Corpus, Senses, Vector};
use human42_mind::{
    Event, Input, Mind,
    amendment::Mention,
    ballot::BallotId,
    memory::Nearness,
    thought::{self, Assessed, Concern, Ruling, Sensed, Stage, Thought, ThoughtId},
};
use human42_wit::Verdict;

use super::Means;
use crate::{Archive, Error, door::Letter, filing::Kind};

/// How many thoughts are read at once. More would keep the first of them waiting.
const BATCH: usize = 16;

const NO_WORDS: &str = "its words are missing";

/// The world's earlier thoughts, which a new one's novelty is measured against.
#[derive(Default)]
pub struct Recollection {
    corpus: Option<Corpus>,
    /// The last close of a ballot that the corpus has heard of.
    heard: u64,
}

impl Means {
    pub(super) async fn moderate(&self, mind: &Mind) -> Result<(), Error> {
        let (mut readable, mut letters) = (Vec::new(), Vec::new());
        let moderated = |thought, ruling| Letter::result(Input::Moderated { thought, ruling });
        let failed = |why: &str| Ruling::Hold(Concern::ModeratorFailed { why: why.to_owned() });
        for thought in next_batch(mind, &Stage::Moderating) {
            let filed = self.engine.archive.filed(thought.id).await?;
            // A name is shown beside the text, so it is judged with it.
            let words = [thought.arrival.text].into_iter().chain(thought.arrival.name);
            match words.map(|digest| filed.text(digest)).collect::<Option<Vec<_>>>() {
                Some(parts) => readable.push((thought.id, parts.join("\n"))),
                None => letters.push(moderated(thought.id, failed(NO_WORDS))),
            }
        }
        let (ids, texts): (Vec<_>, Vec<_>) = readable.into_iter().unzip();
        match self.sense(move |senses| senses.moderate(&texts)).await {
            Ok(rulings) => {
                letters.extend(ids.into_iter().zip(rulings).map(|(id, said)| moderated(id, ruling(said))))
            }
            Err(error) => letters.extend(ids.into_iter().map(|id| moderated(id, failed(&error.to_string())))),
        }
        self.deliver(letters).await
    }

    pub(super) async fn assess(&self, mind: &Mind) -> Result<(), Error> {
        let (mut readable, mut letters) = (Vec::new(), Vec::new());
        let failed =
            |thought, why: &str| Letter::result(Input::Assessed { thought, result: Err(why.to_owned()) });
        for thought in next_batch(mind, &Stage::Assessing) {
            match self.engine.archive.filed(thought.id).await?.text(thought.arrival.text) {
                Some(text) => readable.push((thought.id, text)),
                None => letters.push(failed(thought.id, NO_WORDS)),
            }
        }
        let (ids, texts): (Vec<_>, Vec<_>) = readable.into_iter().unzip();
        let mut recollection = self.recollection.clone().lock_owned().await;
        recollection.catch_up(&self.engine.archive).await?;
        let (roster, batch, salts) = (mind.roster().clone(), ids.clone(), self.engine.salts.clone());
        let assessed = self.sense(move |senses| {
            let vectors = senses.embed(&texts)?;
            let topics =
                senses.read_topics(roster.topics(), texts.iter().map(String::as_str).zip(&vectors))?;
            let corpus = recollection.corpus.get_or_insert_default();
            let each = batch.into_iter().zip(texts).zip(vectors.into_iter().zip(topics));
            Ok(Vec::from_iter(each.map(|((thought, text), (vector, topics))| {
                corpus.remove(thought.0);
                let broker::Assessment { readings, target } = senses.assess(&text, &vector, corpus);
                let words = salts.words(Kind::Vector, vector.to_bytes());
                corpus.add(thought.0, vector);
                let result = Ok(Assessed {
                    sensed: Sensed { readings, topics },
                    target,
                    vector: words.digest(),
                    mention: Mention::of(&text),
                    named: roster.named_in(&text),
                });
                Letter::result(Input::Assessed { thought, result }).enclosing([words])
            })))
        });
        match assessed.await {
            Ok(assessed) => letters.extend(assessed),
            Err(error) => letters.extend(ids.into_iter().map(|id| failed(id, &error.to_string()))),
        }
        self.deliver(letters).await
    }

    pub(super) async fn read_topics(&self, mind: &Mind) -> Result<(), Error> {
        let mut unread = Vec::new();
        for thought in mind.unread() {
            let filed = self.engine.archive.filed(thought.id).await?;
            let vector = thought.vector.and_then(|digest| Vector::from_bytes(filed.bytes(digest)?));
            unread.push((thought.id, filed.text(thought.arrival.text).zip(vector)));
        }
        let roster = mind.roster().clone();
        let letters = self.sense(move |senses| {
            let read = |(thought, words): (_, Option<(String, Vector)>)| {
                let words = words.as_ref().map(|(text, vector)| (text.as_str(), vector));
                // Without its words a thought is about nothing, which beats holding up every tick.
                let topics = senses.read_topics(roster.topics(), words)?.pop();
                let topics = topics.unwrap_or_else(|| vec![0; roster.topics().len()]);
                Ok(Letter::result(Input::TopicsRead { thought, topics }))
            };
            unread.into_iter().map(read).collect::<Result<Vec<_>, _>>()
        });
        self.deliver(letters.await?).await
    }

    /// How near an idea is to each that its committee remembers. The vectors are at hand, so no model is called.
    pub(super) async fn nearness(&self, mind: &Mind, ballot: BallotId) -> Nearness {
        let recollection = self.recollection.lock().await;
        let members = mind.committee(ballot).into_iter().flat_map(|(_, committee)| committee.members());
        let remembered =
            members.flat_map(|(agent, _)| mind.memories().of(agent)).map(|memory| memory.thought);
        let nearness = |other: ThoughtId| {
            Some((other, recollection.corpus.as_ref()?.nearness(ballot.thought.0, other.0)?))
        };
        remembered.filter_map(nearness).collect()
    }

    /// Recalls the world's thoughts and embeds the roster's topics, which each happen once.
    pub(super) async fn prepare_to_assess(&self, mind: &Mind) -> Result<(), Error> {
        self.recollection.lock().await.catch_up(&self.engine.archive).await?;
        let roster = mind.roster().clone();
        Ok(self.sense(move |senses| senses.read_topics(roster.topics(), []).map(drop)).await?)
    }

    async fn sense<T: Send + 'static>(
        &self,
        read: impl FnOnce(&Senses) -> Result<T, CallError> + Send + 'static,
    ) -> Result<T, CallError> {
        let senses = self.engine.broker.senses().await?;
        // A text that crashes the model must end its own thought, and not the mind at every restart.
        let crashed = |_| Err(CallError::Model("it crashed".to_owned()));
        tokio::task::spawn_blocking(move || read(&senses)).await.unwrap_or_else(crashed)
    }
}

impl Recollection {
    async fn catch_up(&mut self, archive: &Archive) -> Result<(), Error> {
        let corpus = match &mut self.corpus {
            Some(corpus) => corpus,
            none => {
                let corpus = archive.corpus().await?;
                self.heard = archive.arrival_of(ThoughtId(corpus.oldest().unwrap_or_default())).await?;
                none.insert(corpus)
            }
        };
        while let closes @ [.., last] = &archive.of_kind_after(Event::BALLOT_CLOSED, self.heard).await?[..] {
            for close in closes {
                if let Event::Thought(id, thought::Event::Closed(tally)) = &close.event
                    && tally.verdict == Verdict::Abandoned
                {
                    corpus.mark_abandoned(id.0);
                }
            }
            self.heard = last.seq;
        }
        Ok(())
    }
}

fn next_batch<'a>(mind: &'a Mind, stage: &Stage) -> Vec<&'a Arc<Thought>> {
    mind.thoughts().live().filter(|thought| thought.stage == *stage).take(BATCH).collect()
}

fn ruling(said: broker::Ruling) -> Ruling {
    match said {
        broker::Ruling::Pass => Ruling::Pass,
        broker::Ruling::Hold { class, likelihood } => Ruling::Hold(Concern::Resembles { class, likelihood }),
        broker::Ruling::Drop { class, likelihood } => Ruling::Drop { class, likelihood },
    }
}
