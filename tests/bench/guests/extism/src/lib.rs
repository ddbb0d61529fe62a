//! The rule, as a plug-in. Its input is the raw columns, which is the least that Extism could be handed.

use extism_pdk::{FnResult, plugin_fn};

include!("rule.rs");

/// The benchmark says how many, so that this side's loop is unrolled just as ours is.
const FEATURES: usize = include!("features.rs");

#[plugin_fn]
pub fn triage(input: Vec<u8>) -> FnResult<Vec<u8>> {
    let (readings, _) = input.as_chunks();
    let ideas = readings.len() / FEATURES;
    let score = |idea: usize| {
        let reading = |feature| i32::from(i16::from_le_bytes(readings[feature * ideas + idea]));
        (rule(FEATURES, reading).round().clamp(-10.0, 10.0) as i8).cast_unsigned()
    };
    Ok((0..ideas).map(score).collect())
}
