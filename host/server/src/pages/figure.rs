//! Numbers, times and names, as a page writes them.

use jiff::Timestamp;

use super::parts::Disc;

pub trait Figure: Copy + Into<f64> {
    /// With its sign, to two decimal places at most.
    fn signed(self) -> String {
        let size = self.into().abs().rounded(2);
        match self.into() {
            _ if size == "0" => size,
            ..0.0 => format!("−{size}"),
            _ => format!("+{size}"),
        }
    }

    /// With no trailing noughts.
    fn rounded(self, places: i32) -> String {
        let scale = 10_f64.powi(places);
        // Adding nought turns a negative zero into zero.
        ((self.into() * scale).round() / scale + 0.0).to_string().replace('-', "−")
    }

    fn percent(self) -> String {
        format!("{}%", (self.into() * 100.0).rounded(1))
    }

    /// As a revealed vote.
    fn disc(self) -> Disc {
        Disc(self.into())
    }
}

impl<T: Copy + Into<f64>> Figure for T {}

/// Milliseconds since the Unix epoch, which a page gives in UTC.
pub trait Moment {
    fn iso(self) -> Timestamp;
    fn date(self) -> String;
    fn clock(self) -> String;
}

impl Moment for u64 {
    fn iso(self) -> Timestamp {
        i64::try_from(self).ok().and_then(|ms| Timestamp::from_millisecond(ms).ok()).unwrap_or(Timestamp::MAX)
    }

    fn date(self) -> String {
        self.iso().strftime("%-d %b %Y").to_string()
    }

    fn clock(self) -> String {
        self.iso().strftime("%H:%M:%S").to_string()
    }
}

/// `blast_radius` as "blast radius", and `topic.craft` as "topic: craft".
pub fn feature_name(name: &str) -> String {
    name.replace('_', " ").replace('.', ": ")
}

/// The start of `text` on one line, with an ellipsis if there is more.
pub fn opening(text: &str, characters: usize) -> String {
    let line = Vec::from_iter(text.split_whitespace()).join(" ");
    match line.char_indices().nth(characters) {
        Some((cut, _)) => format!("{}…", line[..cut].trim_end()),
        None => line,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_shows_as_more_than_nought_has_a_sign() {
        assert_eq!([3.0, -0.256, -0.001, 0.0].map(Figure::signed), ["+3", "−0.26", "0", "0"]);
    }

    #[test]
    fn an_opening_is_cut_between_characters() {
        assert_eq!(opening("שלום\n\n🙂🙂 there", 6), "שלום 🙂…");
    }
}
