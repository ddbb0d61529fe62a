//! The page in Chromium, which a script beside the browser tests measures.

use std::process::{Command, Stdio};

use anyhow::{Result, ensure};

use crate::Row;

pub fn measure() -> Result<Vec<Row>> {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../browser/measure.js");
    let output = Command::new("node").arg(script).stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "{script} failed");
    // Rows borrow their words for as long as the program runs.
    let lines: &'static str = String::from_utf8(output.stdout)?.leak();
    Ok(lines.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}
