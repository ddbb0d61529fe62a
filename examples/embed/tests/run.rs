//! The example, run as its comment says.

#[test]
fn it_scores_low_typical_and_high_readings() {
    // The scaffold's weights sum to -12.
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../sdk/templates/markdown/agent.md");
    let ran = std::process::Command::new(env!("CARGO_BIN_EXE_embed")).arg(file).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&ran.stdout), "[6, 0, -6]\n", "{ran:?}");
}
