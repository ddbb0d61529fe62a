//! A thought's own page. It shows the public view of the thought, and so can leak nothing that the API does not.

mod committee;
mod life;
mod transcript;

use std::collections::BTreeMap;

use askama::Template;
use axum::{http::StatusCode, response::Response};
use human42_engine::{Audience, Logged};
use human42_mind::{Class, debate::Form, thought::Status};
use human42_policy::{Feature, Source};
use human42_web::Colour;

use self::{
    committee::{Part, Seat},
    life::{Happening, Step},
};
use super::{
    figure::{Figure, Moment, feature_name, opening},
    frame::Frame,
    missing::Missing,
    parts::{Names, Spread},
    preview, table,
};
use crate::{
    Shared, Site,
    api::Id,
    problem::Problem,
    views::{Thought, from_thousandths},
};

const TITLE_CHARACTERS: usize = 80;

#[derive(Template)]
#[template(path = "permalink.html")]
struct Permalink<'a> {
    frame: &'a Frame,
    thought: &'a Thought,
    life: Vec<Step>,
    seats: Vec<Seat<'a>>,
}

struct Reading {
    feature: Feature,
    value: f64,
    /// How far along its scale it is, out of 100.
    along: f64,
    typical_along: f64,
}

pub async fn page(site: Shared, mut frame: Frame, id: Id) -> Response {
    let (thought, events) = match read(&site, id).await {
        Ok(read) => read,
        Err(problem) if problem.status == StatusCode::NOT_FOUND => return Missing::Thought.tell(frame),
        Err(problem) => return Missing::Refused(problem).tell(frame),
    };
    frame.path = Some(format!("/t/{}", thought.id));
    frame.is_indexed = thought.text.is_some();
    frame.description.clone_from(&thought.explanation);
    frame.title = (thought.text.as_ref())
        .map_or_else(|| format!("Thought No. {}", thought.id), |text| opening(text, TITLE_CHARACTERS));
    frame.send(&Permalink {
        frame: &frame,
        thought: &thought,
        life: life::steps(&frame, &events, thought.ended_at.is_some()),
        seats: committee::seats(&frame, &thought),
    })
}

async fn read(site: &Site, id: Id) -> Result<(Thought, Vec<Logged>), Problem> {
    let thought = site.find(id, Audience::Public).await?;
    let id = thought.id.parse().map_err(|_| Problem::internal())?;
    Ok((thought, site.engine.archive().life(id).await?))
}

impl Permalink<'_> {
    /// The status is in the address because sites that show previews keep the first that they fetch.
    fn preview(&self) -> String {
        format!("{}/t/{}/preview.png?{}", self.frame.origin, self.thought.id, self.thought.status)
    }

    /// Where a total falls between the lowest and the highest that the ballot could reach, out of 100.
    fn along(&self, total: &i32) -> f64 {
        let maximum = self.thought.ballot.as_ref().map_or(1, |ballot| ballot.maximum.max(1));
        50.0 + 50.0 * f64::from(*total) / f64::from(maximum)
    }

    fn votes(&self) -> Spread {
        let votes = self.thought.ballot.iter().flat_map(|ballot| &ballot.votes);
        Spread::new(votes.map(|vote| (vote.stance, Colour::of_stance(vote.stance.into()))))
    }

    fn scores(&self) -> impl Iterator<Item = (&str, i8)> {
        self.thought.scores.iter().flatten().map(|(agent, &score)| (agent.as_str(), score))
    }

    fn instincts(&self) -> Spread {
        Spread::new(self.scores().map(|(agent, score)| (score, self.frame.agent(agent).colour)))
    }

    fn scores_of_sign(&self, sign: i8) -> usize {
        self.scores().filter(|(_, score)| score.signum() == sign).count()
    }

    /// The agents that had no seat, by natural score from the highest.
    fn unseated(&self) -> Vec<(i8, Vec<&str>)> {
        let mut rows = BTreeMap::<i8, Vec<&str>>::new();
        let unseated = self.scores().filter(|(agent, _)| self.seats.iter().all(|seat| seat.who.id != *agent));
        unseated.for_each(|(agent, score)| rows.entry(score).or_default().push(agent));
        rows.into_iter().rev().collect()
    }

    /// Each reason for having a stake, and who has it.
    fn stakes(&self) -> Vec<(&str, Names)> {
        let mut groups = BTreeMap::<&str, Vec<&str>>::new();
        self.thought.stakes.iter().for_each(|it| groups.entry(&it.why).or_default().push(&it.agent));
        groups.into_iter().map(|(why, agents)| (why, self.frame.agents(agents))).collect()
    }

    /// The least typical come first.
    fn readings(&self) -> Vec<Reading> {
        let typical = &self.frame.view.mind.world().typical;
        let mut readings =
            Vec::from_iter(self.thought.readings.iter().flatten().map(|(&feature, &value)| {
                let [low, high] = [*feature.range().start(), *feature.range().end()].map(from_thousandths);
                let along = |value: f64| 100.0 * (value - low) / (high - low);
                Reading {
                    feature,
                    value,
                    along: along(value),
                    typical_along: along(from_thousandths(typical[feature])),
                }
            }));
        let surprise = |reading: &Reading| (reading.along - reading.typical_along).abs();
        readings.sort_by(|a, b| surprise(b).total_cmp(&surprise(a)));
        readings
    }
}
