//! What a text without quotes is, for a type that takes anything.
//!
//! For TOML, JSON and YAML the answer is that of the format's own deserializer. Other sources have no
//! types, and get the rules of YAML, which keep `007` and `1_000` as text.

use super::offer::Offer;
use crate::format::Format;

pub(super) fn guess(text: &str, format: Option<Format>) -> Offer {
    let guessed = match format {
        Some(Format::Toml) => toml(text),
        Some(Format::Json) => json(text),
        Some(_) => yaml(text),
        None => yaml(text.trim()),
    };
    guessed.unwrap_or_else(|| Offer::Text(text.into()))
}

/// The parser has checked that the text is a boolean, a number or a date.
fn toml(text: &str) -> Option<Offer> {
    let digits = text.replace('_', "");
    let is_date = text.contains(':') || text.as_bytes().get(4) == Some(&b'-');
    match integer(&digits) {
        Some(whole) => Some(
            whole
                .try_into()
                .map_or_else(|_| of_integer(whole), Offer::Signed),
        ),
        None => (text.parse().ok().map(Offer::Bool))
            .or_else(|| digits.parse().ok().map(Offer::Float))
            .or_else(|| is_date.then(|| Offer::TomlDate(text.into()))),
    }
}

fn json(text: &str) -> Option<Offer> {
    let whole = integer(text).filter(|_| text != "-0").and_then(narrow);
    (text.parse().ok().map(Offer::Bool))
        .or(whole)
        .or_else(|| finite(text))
}

fn yaml(text: &str) -> Option<Offer> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let is_digits = unsigned.bytes().all(|byte| byte.is_ascii_digit());
    match text.strip_prefix('+').unwrap_or(text) {
        _ if matches!(text, "true" | "True" | "TRUE") => Some(Offer::Bool(true)),
        _ if matches!(text, "false" | "False" | "FALSE") => Some(Offer::Bool(false)),
        ".inf" | ".Inf" | ".INF" => Some(Offer::Float(f64::INFINITY)),
        "-.inf" | "-.Inf" | "-.INF" => Some(Offer::Float(f64::NEG_INFINITY)),
        ".nan" | ".NaN" | ".NAN" => Some(Offer::Float(f64::NAN)),
        _ if is_digits && unsigned.len() > 1 && unsigned.starts_with('0') => None,
        // Serde's buffers hold no more than 64 bits, and a float would lose digits.
        _ if is_digits => narrow(integer(text)?),
        _ => integer(text).and_then(narrow).or_else(|| finite(text)),
    }
}

fn integer(text: &str) -> Option<i128> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, digits) = match unsigned.split_at_checked(2) {
        Some(("0x", digits)) => (16, digits),
        Some(("0o", digits)) => (8, digits),
        Some(("0b", digits)) => (2, digits),
        _ => (10, unsigned),
    };
    let magnitude = i128::from_str_radix(digits, radix).ok();
    let magnitude = magnitude.filter(|_| !digits.starts_with(['+', '-']))?;
    Some(if text.starts_with('-') {
        -magnitude
    } else {
        magnitude
    })
}

fn narrow(whole: i128) -> Option<Offer> {
    (whole.try_into().ok().map(Offer::Unsigned))
        .or_else(|| whole.try_into().ok().map(Offer::Signed))
}

pub(super) fn of_integer(whole: i128) -> Offer {
    narrow(whole).unwrap_or(Offer::WideSigned(whole))
}

fn finite(text: &str) -> Option<Offer> {
    let float = text.parse().ok().filter(|float: &f64| float.is_finite());
    float.map(Offer::Float)
}
