//! Wording that the mind may not change.

/// What a person must be told where they type a thought.
pub const INTAKE_NOTICE: &str = include_str!("../copy/intake-notice.txt").trim_ascii();

/// The invitation to suggest a fix to the page.
pub const INVITATION: &str = include_str!("../copy/invitation.txt").trim_ascii();

/// What a watcher is told when the stream has no room for them.
pub const CROWDED: &str = include_str!("../copy/crowded.txt").trim_ascii();

/// What the mind is, at an eighth-grade reading level. Like the two below, it is paragraphs under
/// `##` headings.
pub const ABOUT: &str = include_str!("../copy/about.md");

/// The terms of use.
pub const TERMS: &str = include_str!("../copy/terms.md");

/// The privacy notice.
pub const PRIVACY: &str = include_str!("../copy/privacy.md");
