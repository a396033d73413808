//! Lengths of time, in nanoseconds.

use super::decimal::{Decimal, Inexact, split_sign};
use super::unit::{self, NamedUnit, Unit};
use super::{Misread, Number, iso_8601};
use crate::name;
use std::time::Duration;

const SECOND: u64 = 1_000_000_000;
const DAY: u64 = 86_400 * SECOND;

/// From short to long.
#[rustfmt::skip]
pub(super) const UNITS: &[NamedUnit] = &[
    named(1, ["ns", "nanosecond", "nanoseconds"], &["nanos", "nsec"]),
    named(1_000, ["us", "microsecond", "microseconds"], &["micros", "usec", "\u{b5}s", "\u{3bc}s"]),
    named(1_000_000, ["ms", "millisecond", "milliseconds"], &["millis", "msec"]),
    named(SECOND, ["s", "second", "seconds"], &["sec", "secs"]),
    named(60 * SECOND, ["m", "minute", "minutes"], &["min", "mins"]),
    named(3_600 * SECOND, ["h", "hour", "hours"], &["hr", "hrs"]),
    named(DAY, ["d", "day", "days"], &[]),
    named(7 * DAY, ["w", "week", "weeks"], &[]),
];

/// At the end of a name, these more often mean a minimum or metres than minutes.
const AMBIGUOUS_IN_NAMES: &[&str] = &["m", "min"];

const fn named(
    nanoseconds: u64,
    [symbol, one, many]: [&'static str; 3],
    others: &'static [&'static str],
) -> NamedUnit {
    NamedUnit {
        unit: Unit::new(nanoseconds),
        symbol,
        one,
        many,
        others,
    }
}

/// The unit that the last word of a name gives, unless that word may well mean something else.
pub(super) const fn unit_of_key(key: &str) -> Option<Unit> {
    let (head, word) = key.split_at(name::last_word_start(key));
    let word = word.as_bytes();
    // A name of one word, such as `us` or `second`, is usually that of a map entry.
    let is_plural = matches!(word, [_, _, .., b's' | b'S']) || unit::is_any(word, &["ms"]);
    if unit::is_any(word, AMBIGUOUS_IN_NAMES)
        || (head.is_empty() && !is_plural)
        || ends_in_per(head)
    {
        return None;
    }
    unit::find(UNITS, word)
}

/// Whether the start of a name ends in the word `per`. In `quota_per_day`, the day is no unit.
const fn ends_in_per(mut head: &str) -> bool {
    while let [.., last] = head.as_bytes()
        && name::is_separator(*last)
    {
        head = head.split_at(head.len() - 1).0;
    }
    unit::is_any(
        head.split_at(name::last_word_start(head)).1.as_bytes(),
        &["per"],
    )
}

/// Reads a duration. A number without a unit is in the unit `bare`.
pub(super) const fn read(text: &[u8], bare: Option<Unit>) -> Result<Number, Misread> {
    let (negative, text) = split_sign(text);
    let total = match (Decimal::parse(text), bare) {
        (Some(count), Some(unit)) => add(0, count, unit),
        (Some(count), None) if count.is_zero() => Ok(0),
        (Some(_), None) => Err(Misread::NoUnit),
        (None, _) => match text {
            [b'P' | b'p', parts @ ..] if matches!(parts, [] | [b'0'..=b'9' | b'T' | b't', ..]) => {
                iso_8601::read(parts)
            }
            _ => sum_of_parts(text),
        },
    };
    match total {
        Ok(_) | Err(Misread::NoUnit) if negative => Err(Misread::NegativeDuration),
        Ok(nanoseconds) => Ok(Number::Unsigned(nanoseconds)),
        Err(misread) => Err(misread),
    }
}

/// Reads one or more numbers, each with its unit.
const fn sum_of_parts(mut text: &[u8]) -> Result<u128, Misread> {
    let mut total = 0;
    while let Some((count, rest)) = Decimal::scan(text) {
        let (word, rest) = split_word(rest.trim_ascii_start());
        let Some(unit) = unit::find(UNITS, word) else {
            if matches!(word, b"M") {
                return Err(Misread::AmbiguousDuration);
            }
            break;
        };
        text = rest.trim_ascii_start();
        match add(total, count, unit) {
            Ok(sum) if !text.is_empty() => total = sum,
            end => return end,
        }
    }
    Err(Misread::Duration)
}

const fn split_word(text: &[u8]) -> (&[u8], &[u8]) {
    let mut end = 0;
    while end < text.len() && (text[end].is_ascii_alphabetic() || !text[end].is_ascii()) {
        end += 1;
    }
    text.split_at(end)
}

/// Adds `count` of a unit to a total of nanoseconds.
pub(super) const fn add(total: u128, count: Decimal, unit: Unit) -> Result<u128, Misread> {
    match count.times(unit.amount()) {
        Ok(part) if part <= Duration::MAX.as_nanos() - total => Ok(total + part),
        Ok(_) | Err(Inexact::Overflow) => Err(Misread::DurationOverflow),
        Err(Inexact::Fraction) => Err(Misread::PartOfNanosecond),
    }
}

/// Writes a duration with symbols, such as `1h 30m`.
pub(super) fn in_symbols(nanoseconds: u128) -> String {
    spell(nanoseconds, "0s", |named, count| {
        format!("{count}{}", named.symbol)
    })
}

/// Writes a duration in words, such as `1 hour 30 minutes`.
pub(super) fn in_words(nanoseconds: u128) -> String {
    spell(nanoseconds, "0 seconds", NamedUnit::counted)
}

fn spell(mut left: u128, zero: &str, part: fn(&NamedUnit, u128) -> String) -> String {
    if left == 0 {
        return zero.to_owned();
    }
    let mut parts = Vec::new();
    // People say 30 days, not 4 weeks 2 days.
    for named in UNITS
        .iter()
        .rev()
        .filter(|named| named.unit.amount() <= DAY)
    {
        let count = named.unit.count(left);
        if count > 0 {
            parts.push(part(named, count));
            left %= u128::from(named.unit.amount());
        }
    }
    parts.join(" ")
}
