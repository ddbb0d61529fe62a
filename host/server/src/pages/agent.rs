//! One agent: who it is, what moves it and how it has fared.

use std::collections::BTreeSet;

use askama::Template;
use axum::{extract::Path, response::Response};
use human42_engine::Audience;
use human42_mind::roster::Agent;
use human42_policy::{Feature, Kind};

use super::{
    figure::{Figure, Moment, feature_name},
    frame::Frame,
    missing::Missing,
    parts::{Names, Plot},
    table,
};
use crate::{
    Shared, Site,
    api::Id,
    problem::Problem,
    views::{AgentDetail, History, Thought},
};

/// How like an agent's id a mistaken one must be, from 0 to 1, for that agent to be suggested.
const LIKENESS: f64 = 0.5;
const LONGEST_GUESS: usize = 64;

#[derive(Template)]
#[template(path = "agent.html")]
struct Portrait<'a> {
    frame: &'a Frame,
    detail: AgentDetail,
    history: History,
    graduations: Vec<Thought>,
    source: Option<String>,
}

struct Weight<'a> {
    feature: &'a str,
    meaning: Option<&'static str>,
    written: f64,
    now: f64,
    /// The length of its bar, where the heaviest has 50.
    bar: f64,
}

pub async fn page(site: Shared, mut frame: Frame, id: Id) -> Response {
    let (view, id) = (frame.view.clone(), id.map(|Path(id)| id).unwrap_or_default());
    let Some(agent) = view.mind.roster().find(&id) else {
        return Missing::Agent(nearest(&frame, &id)).tell(frame);
    };
    frame.path = Some(format!("/roster/{}", agent.id()));
    (frame.title, frame.description) = (agent.charter.name.clone(), agent.charter.want.clone());
    let page = Portrait::gather(&site, &frame, agent).await.map(|portrait| frame.send(&portrait));
    page.unwrap_or_else(|problem| Missing::Refused(problem).tell(frame))
}

fn nearest(frame: &Frame, id: &str) -> Option<String> {
    let id = String::from_iter(id.to_lowercase().chars().take(LONGEST_GUESS));
    let known = frame.view.mind.roster().everyone().map(|agent| agent.id().as_str());
    let likenesses = known.map(|known| (known, strsim::normalized_damerau_levenshtein(known, &id)));
    let (nearest, likeness) = likenesses.max_by(|(_, a), (_, b)| a.total_cmp(b))?;
    (likeness >= LIKENESS).then(|| nearest.to_owned())
}

impl<'a> Portrait<'a> {
    async fn gather(site: &Site, frame: &'a Frame, agent: &Agent) -> Result<Self, Problem> {
        let history = site.history(agent.id().as_str()).await?;
        let mut graduations = Vec::new();
        for id in &history.graduations {
            graduations.push(site.find(Ok(Path(id.clone())), Audience::Public).await?);
        }
        let detail = AgentDetail::new(&frame.view.mind, agent);
        Ok(Self { frame, detail, history, graduations, source: site.engine.source(&agent.charter) })
    }

    fn plot(&self, points: &[(u64, f64)]) -> Option<Plot> {
        Plot::new(points, self.frame.agent(&self.detail.agent.id).colour)
    }

    /// What draws it most comes first, and what repels it most comes last.
    fn weights(&self) -> Vec<Weight<'_>> {
        let AgentDetail { values, authored, .. } = &self.detail;
        let heaviest = values.values().fold(f64::MIN_POSITIVE, |most, weight| weight.abs().max(most));
        let features = BTreeSet::from_iter(values.keys().chain(authored.keys()));
        let mut weights = Vec::from_iter(features.into_iter().map(|feature| {
            let [now, written] = [values, authored].map(|all| all.get(feature).copied().unwrap_or_default());
            let meaning = Feature::named(feature).map(Feature::meaning);
            Weight { feature, meaning, written, now, bar: 50.0 * now / heaviest }
        }));
        weights.sort_by(|a, b| b.now.total_cmp(&a.now));
        weights
    }

    /// The agents that stir it, or with a `sign` of -1 calm it.
    fn pushers(&self, sign: i16) -> Names {
        let id = self.detail.agent.id.as_str();
        let pushes = |agent: &&Agent| agent.charter.influence.get(id).is_some_and(|by| by.signum() == sign);
        self.frame.agents(self.frame.view.mind.roster().agents().filter(pushes).map(|it| it.id().as_str()))
    }
}
