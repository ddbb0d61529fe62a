use human42_wit::Bytes;

use super::*;
use crate::roster::{Cause, Life};

impl Society {
    fn life(&self, agent: usize) -> Option<Life> {
        self.mind.roster.find(id(agent).as_str()).map(|agent| agent.life.clone())
    }

    fn reload(&mut self, lineup: Lineup) {
        self.send(Actor::Owner, Input::Reload(Arc::new(lineup))).unwrap();
    }

    pub(super) fn fails(&mut self, agent: usize, to_blame: bool) {
        self.sync.failures.insert(id(agent), "it crashed".into());
        self.sync.to_blame.extend(to_blame.then(|| id(agent)));
    }

    fn revive(&mut self, agent: usize) -> Result<(), Refusal> {
        self.send(Actor::Owner, Input::Revive(Arc::new(charter(agent))))
    }
}

fn quarantined() -> Option<Life> {
    Some(Life::Quarantined("it crashed".into()))
}

#[test]
fn a_tick_settles_without_a_failed_agent_and_quarantines_it_only_if_it_is_to_blame() {
    let mut society = Society::new(&[]);
    society.fails(3, true);
    society.fails(4, false);
    let thought = society.think(&[5; 9]);
    assert_eq!((society.life(3), society.life(4)), (quarantined(), Some(Life::Active)));
    assert_eq!(society.seated(thought).len(), 7);
}

#[test]
fn quarantine_outlasts_a_restart_and_ends_with_a_new_version_or_the_owners_word() {
    let mut society = Society::new(&[]);
    (3..5).for_each(|agent| society.fails(agent, true));
    society.think(&[]);
    society.restart();
    assert_eq!((society.life(3), society.life(4)), (quarantined(), quarantined()));

    let mended =
        |agent| Charter { want: if agent == 3 { "To behave." } else { "" }.into(), ..charter(agent) };
    society.reload(lineup((0..AGENTS).map(mended)));
    society.revive(4).unwrap();
    assert_eq!((society.life(3), society.life(4)), (Some(Life::Active), Some(Life::Revived)));
    assert_eq!(society.revive(4), Err(Refusal::AlreadySo(id(4), "revived".into())));
}

#[test]
fn an_agent_whose_file_returns_is_revived_with_its_memory() {
    let mut society = Society::new(&[]);
    society.doings.insert(id(19), Doings { memory: Some(Bytes(vec![42])), ..Doings::default() });
    society.think(&[]);
    society.reload(lineup((0..19).map(charter)));
    assert_eq!(society.life(19), Some(Life::Archived(Cause::NoFile)));
    assert_eq!(society.revive(19), Err(Refusal::NeedsFile(id(19))));
    society.restart();
    assert_eq!(
        (society.life(19), &society.mind.roster.get("a19").unwrap().memory.0),
        (Some(Life::Revived), &vec![42])
    );
}

#[test]
fn the_owner_may_archive_any_agent_but_the_last_daydreamer() {
    let mut society = Society::new(&[]);
    assert_eq!(society.send(Actor::Owner, Input::Archive(id(0))), Ok(()));
    assert_eq!(society.send(Actor::Owner, Input::Archive(id(1))), Err(Refusal::NoDaydreamer));
    society.restart();
    assert_eq!(society.life(0), Some(Life::Archived(Cause::Owner)));
}

#[test]
fn a_refused_newcomer_stays_proposed_until_it_is_admitted_or_withdrawn() {
    let mut society = Society::new(&[]);
    let refused = [20, 21].map(|agent| (Arc::new(charter(agent)), "it crashed".to_owned())).into();
    let offer = Lineup { refused, ..society.start.lineup.clone().unwrap() };
    society.reload(offer.clone());
    let logged = society.log.len();
    society.reload(offer);
    assert_eq!((society.life(20), society.log.len()), (Some(Life::Proposed("it crashed".into())), logged));
    society.reload(lineup((0..21).map(charter)));
    assert_eq!((society.life(20), society.life(21)), (Some(Life::Active), None));
}

#[test]
fn a_new_contract_archives_every_agent_that_was_not_checked_against_it() {
    let mut society = Society::new(&[]);
    society.send(Actor::Owner, Input::Archive(id(18))).unwrap();
    let rewritten = (0..18).map(|agent| Charter { contract: 2, ..charter(agent) });
    society.reload(Lineup { contract: 2, ..lineup(rewritten) });
    let outdated = Some(Life::Archived(Cause::Outdated));
    assert_eq!(
        [17, 18, 19].map(|agent| society.life(agent)),
        [Some(Life::Active), outdated.clone(), outdated]
    );
    assert_eq!(society.revive(18), Err(Refusal::NeedsFile(id(18))));
}

#[test]
fn a_mind_whose_daydreamers_are_all_quarantined_rests() {
    let mut society = Society::new(&[]);
    (0..2).for_each(|agent| society.fails(agent, true));
    society.think(&[]);
    society.start.parameters = Arc::default();
    society.restart();
    assert_eq!(society.mind.next_wake(), None);
}

#[test]
fn a_bad_edit_neither_blames_the_good_version_nor_ends_an_archive() {
    let mut society = Society::new(&[]);
    society.send(Actor::Owner, Input::Archive(id(19))).unwrap();
    let edited = Arc::new(Charter { want: "To crash.".into(), ..charter(18) });
    society.reload(Lineup { refused: vec![(edited, "it crashed".into())], ..lineup((0..18).map(charter)) });
    society.restart();
    assert_eq!(
        (society.life(18), society.life(19)),
        (Some(Life::Revived), Some(Life::Archived(Cause::Owner)))
    );
}

#[test]
fn a_committee_is_asked_again_when_the_roster_changes_under_it() {
    let mut society = Society::new(&[]);
    let thought = society.submit().unwrap();
    society.scores.insert(thought, vec![5; 9]);
    society.tell(Input::Moderated { thought, ruling: Ruling::Pass });
    let sensed = Sensed { readings: Readings::default(), topics: Vec::new() };
    let result = Ok(Assessed {
        sensed,
        target: None,
        mention: Mention::default(),
        named: Vec::new(),
        vector: Digest::of(b""),
    });
    society.send(Actor::Substrate, Input::Assessed { thought, result }).unwrap();
    let (matrix, doings, sync) = (Arc::new(society.matrix()), BTreeMap::new(), SyncReport::default());
    society.send(Actor::Substrate, Input::Triaged { tick: 1, matrix, doings, sync: sync.clone() }).unwrap();
    let [Work::ChooseTiers(ballot, revision)] = society.mind.work()[..] else { panic!("nobody is seated") };

    society.reload(lineup((0..19).map(charter)));
    let late =
        Input::TiersChosen { ballot, nearness: Nearness::new(), revision, choices: BTreeMap::new(), sync };
    society.send(Actor::Substrate, late).unwrap();
    assert_eq!(society.mind.work(), [Work::ChooseTiers(ballot, revision + 1)]);
}
