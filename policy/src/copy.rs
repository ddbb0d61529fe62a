//! Wording that the mind may not change.

/// What a person must be told where they type a thought.
pub const INTAKE_NOTICE: &str = include_str!("../copy/intake-notice.txt").trim_ascii();
