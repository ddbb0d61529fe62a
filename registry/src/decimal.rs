//! Numbers exactly as they were written.

use crate::fault::{Fault, Span};

/// `units` divided by ten to the power of `places`, with no trailing zeros.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decimal {
    pub units: i64,
    pub places: u32,
}

impl Decimal {
    /// Reads `text`, which is to blame at `span` if it is no number.
    pub fn parse(text: &str, span: &Span) -> Result<Self, Fault> {
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let (whole, fraction) = unsigned.split_once(['.', ',']).unwrap_or((unsigned, ""));
        let digits = [whole, fraction].concat();
        if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            let help = "write plain digits, such as `3`, `-4` or `0.25`";
            return Err(Fault::new(span, format!("`{text}` is not a number"), help));
        }
        if text.contains(',') {
            return Err(decimal_comma(text, span));
        }
        let fraction = fraction.trim_end_matches('0');
        let sign = if text.starts_with('-') { "-" } else { "" };
        let too_long = |_| Fault::new(span, format!("`{text}` has too many digits"), "write at most 18");
        let units = format!("{sign}0{whole}{fraction}").parse().map_err(too_long)?;
        Ok(Self { units, places: fraction.len() as u32 })
    }
}

pub fn decimal_comma(text: &str, span: &Span) -> Fault {
    let help = format!("write `{}`, with a point", text.replace(',', "."));
    Fault::new(span, format!("`{text}` has a decimal comma"), help)
}
