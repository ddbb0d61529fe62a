//! Every agent, by category.

use askama::Template;
use axum::response::Response;
use human42_mind::roster::Agent;
use human42_policy::{Category, Kind};

use super::{
    figure::{Figure, Moment},
    frame::Frame,
    parts::Names,
    table,
};
use crate::views::AgentDetail;

const CATEGORIES: [Category; 6] = [
    Category::Emotion,
    Category::Facet,
    Category::Archetype,
    Category::Habit,
    Category::DefaultMode,
    Category::Region,
];

#[derive(Template)]
#[template(path = "roster.html")]
struct Roster<'a> {
    frame: &'a Frame,
    groups: Vec<Group>,
}

struct Group {
    /// Its labels are `page.roster.{key}.many` and `.meaning`.
    key: String,
    members: Vec<AgentDetail>,
}

pub async fn page(frame: Frame) -> Response {
    let (mind, roster) = (&frame.view.mind, frame.view.mind.roster());
    let mut everyone = Vec::from_iter(roster.everyone());
    everyone.sort_by_key(|agent| &agent.charter.name);
    let category = |agent: &Agent| roster.get(agent.id().as_str()).map(|agent| agent.charter.category);
    let group = |wanted: Option<Category>| Group {
        key: wanted.map_or_else(|| "absent".to_owned(), |category| category.to_string()),
        members: (everyone.iter().filter(|agent| category(agent) == wanted))
            .map(|agent| AgentDetail::new(mind, agent))
            .collect(),
    };
    let groups = CATEGORIES.map(Some).into_iter().chain([None]).map(group);
    frame.send(&Roster { frame: &frame, groups: groups.filter(|group| !group.members.is_empty()).collect() })
}

impl Frame {
    /// Whom an agent stirs when its trigger fires, or with a `sign` of -1 calms. The most affected is first.
    pub(super) fn pushed_by(&self, agent: &AgentDetail, sign: f64) -> Names {
        let mut links = Vec::from_iter(agent.influence.iter().map(|(id, by)| (id.as_str(), by * sign)));
        links.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        self.agents(links.into_iter().filter(|&(_, by)| by > 0.0).map(|(id, _)| id))
    }
}
