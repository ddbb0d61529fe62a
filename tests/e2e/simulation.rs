//! `human42 simulate`, and the proof that its checker can fail.

use crate::harness::World;

#[test]
fn a_day_of_faults_breaks_nothing_and_has_the_same_log_twice() {
    let world = World::new();
    let day = |seed| world.json(&["simulate", "--days", "1", "--seed", seed, "--faults"]).remove(0);
    let first = day("1");
    assert_eq!((&first["violations"], &first), (&0.into(), &day("1")));
    for count in ["votes", "persuasions", "recalls", "outcomes", "faults"] {
        assert!(first[count].as_u64() > Some(20), "{first}");
    }
    assert!(!world.data().exists());
}

#[test]
fn each_planted_bug_is_caught_by_its_own_invariant_with_the_seed_that_repeats_it() {
    let world = World::new();
    for bug in ["attention", "standing", "seal", "committee", "room", "ending", "replay"] {
        let command = ["simulate", "--days", "1", "--seed", "5", "--plant", bug];
        let ran = world.run(&[&command[..], &["--json"]].concat());
        assert!(ran.code == Some(1) && ran.stdout.contains(r#""violations":1"#), "{ran:?}");
        assert!(ran.stderr.contains(&format!("the {bug} invariant is broken")), "{ran:?}");
        assert!(ran.stderr.contains(&command.join(" ")), "{ran:?}");
    }
}
