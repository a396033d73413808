//! Lengths of time, in nanoseconds.

use super::decimal::{Decimal, Inexact, split_sign};
use super::unit::{self, Named, Unit};
use super::{Misread, Number};
use crate::name;
use std::time::Duration;

const SECOND: u64 = 1_000_000_000;
const DAY: u64 = 86_400 * SECOND;

/// From short to long.
#[rustfmt::skip]
pub(super) const UNITS: &[Named] = &[
    named(1, ["ns", "nanosecond", "nanoseconds"], &["nanos", "nsec"]),
    named(1_000, ["us", "microsecond", "microseconds"], &["micros", "usec", "\u{b5}s", "\u{3bc}s"]),
    named(1_000_000, ["ms", "millisecond", "milliseconds"], &["millis", "msec"]),
    named(SECOND, ["s", "second", "seconds"], &["sec", "secs"]),
    named(60 * SECOND, ["m", "minute", "minutes"], &["min", "mins"]),
    named(3_600 * SECOND, ["h", "hour", "hours"], &["hr", "hrs"]),
    named(DAY, ["d", "day", "days"], &[]),
    named(7 * DAY, ["w", "week", "weeks"], &[]),
];

/// Words such as `min` and `s` end too many keys in another sense.
const UNITS_IN_KEYS: &[&str] = &[
    "ms", "millis", "secs", "seconds", "minutes", "hours", "days",
];

const fn named(
    nanoseconds: u64,
    [symbol, one, many]: [&'static str; 3],
    others: &'static [&'static str],
) -> Named {
    Named {
        unit: Unit::new(nanoseconds),
        symbol,
        one,
        many,
        others,
    }
}

pub(super) const fn unit_of_key(key: &str) -> Option<Unit> {
    let (_, word) = key.as_bytes().split_at(name::last_word_start(key));
    if unit::is_any(word, UNITS_IN_KEYS) {
        unit::find(UNITS, word)
    } else {
        None
    }
}

pub(super) const fn read(text: &[u8], bare: Option<Unit>) -> Result<Number, Misread> {
    let (negative, text) = split_sign(text);
    let total = match (Decimal::parse(text), bare) {
        (Some(count), Some(unit)) => add(0, count, unit),
        (Some(_), None) => Err(Misread::NoUnit),
        (None, _) => sum_of_parts(text),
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

const fn add(total: u128, count: Decimal, unit: Unit) -> Result<u128, Misread> {
    match count.times(unit.amount()) {
        Ok(part) if part <= Duration::MAX.as_nanos() - total => Ok(total + part),
        Ok(_) | Err(Inexact::Overflow) => Err(Misread::DurationOverflow),
        Err(Inexact::Fraction) => Err(Misread::PartOfNanosecond),
    }
}

/// Such as `1h 30m`.
pub(super) fn in_symbols(nanoseconds: u128) -> String {
    spell(nanoseconds, "0s", |named, count| {
        format!("{count}{}", named.symbol)
    })
}

/// Such as `1 hour 30 minutes`.
pub(super) fn in_words(nanoseconds: u128) -> String {
    spell(nanoseconds, "0 seconds", Named::counted)
}

fn spell(mut left: u128, zero: &str, part: fn(&Named, u128) -> String) -> String {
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
