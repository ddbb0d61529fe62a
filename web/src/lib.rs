//! What a browser is sent besides the pages themselves: the bundle of scripts and styles, the colours and the
//! default wording. It shows what the server publishes, and never knows how to compute a score.

mod bundle;
mod palette;

pub use self::{
    bundle::{Asset, Files, asset},
    palette::Colour,
};

/// The wording of the observatory that a world starts with, as a flat JSON object.
pub const LABELS: &str = include_str!("../labels.json");

/// The wording of the server's pages that a world starts with, as a flat JSON object.
pub const PAGE_LABELS: &str = include_str!("../page-labels.json");

/// The TrueType font of preview images.
pub const PREVIEW_FONT: &[u8] = include_bytes!("../fonts/newsreader.ttf");
