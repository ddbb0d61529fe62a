//! The observatory's colours, for whatever is drawn on the server.

use std::{array, collections::BTreeMap, fmt, sync::LazyLock};

use serde::Deserialize;

/// Red, green and blue. It is displayed as CSS writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 3]);

#[derive(Deserialize)]
struct Palette {
    hues: BTreeMap<String, String>,
    /// Even stops from -10 to 10.
    ramp: Vec<[f64; 3]>,
}

static PALETTE: LazyLock<Palette> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../app/palette.json")).expect("the palette is valid")
});

impl Colour {
    /// The background.
    pub const NIGHT: Self = Self::from_hex(0x0b0d17);
    /// Rules and tracks.
    pub const LINE: Self = Self::from_hex(0x252a3f);
    /// Lesser text.
    pub const MIST: Self = Self::from_hex(0x9ea4bb);
    /// Text.
    pub const PAPER: Self = Self::from_hex(0xf1ede4);
    /// What was voted down, where the ramp's own red would be too dark to read.
    pub const AGAINST: Self = Self::from_hex(0xff8577);
    /// The accent.
    pub const GOLD: Self = Self::from_hex(0xf5d784);

    /// What an agent of this hue wears at rest.
    pub fn of_hue(hue: &str) -> Option<Self> {
        let digits = PALETTE.hues.get(hue)?.strip_prefix('#')?;
        u32::from_str_radix(digits, 16).ok().map(Self::from_hex)
    }

    /// The colour of a stance from -10 to 10, which is lighter the higher it is.
    pub fn of_stance(stance: f64) -> Self {
        let ramp = &PALETTE.ramp;
        let along = (stance.clamp(-10.0, 10.0) + 10.0) * (ramp.len() - 1) as f64 / 20.0;
        let (from, to) = (ramp[along.floor() as usize], ramp[along.ceil() as usize]);
        Self(array::from_fn(|at| (from[at] + (to[at] - from[at]) * along.fract()).round() as u8))
    }

    const fn from_hex(hex: u32) -> Self {
        let [_, red, green, blue] = hex.to_be_bytes();
        Self([red, green, blue])
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
