//! Durations as ISO 8601 writes them: `PT1M30S`, `P1DT12H`.

use super::decimal::Decimal;
use super::duration::{UNITS, add};
use super::{Misread, unit};

/// The nanoseconds in the text after the `P`. Case is ignored, as Java's `Duration.parse` does.
pub(super) const fn read(text: &[u8]) -> Result<u128, Misread> {
    let (date, rest) = match read_parts(0, text, b"ymwd") {
        Ok(read) => read,
        Err(misread) => return Err(misread),
    };
    match rest {
        [] if !text.is_empty() => Ok(date),
        [b'T' | b't', time @ ..] if !time.is_empty() => match read_parts(date, time, b"hms") {
            Ok((total, [])) => Ok(total),
            Ok(_) => Err(Misread::IsoDuration),
            Err(misread) => Err(misread),
        },
        _ => Err(Misread::IsoDuration),
    }
}

/// Adds to `total` each number at the start of `text` that one of `letters` follows, in their order.
/// Also gives the rest of the text.
const fn read_parts<'t>(
    mut total: u128,
    mut text: &'t [u8],
    mut letters: &[u8],
) -> Result<(u128, &'t [u8]), Misread> {
    while let [letter, later @ ..] = letters {
        if let Some((count, [written, rest @ ..])) = Decimal::scan(text)
            && written.eq_ignore_ascii_case(letter)
        {
            // An `M` before weeks and days counts months. Years have no unit either.
            let unit = match letters {
                b"mwd" => None,
                _ => unit::find(UNITS, &[*letter]),
            };
            total = match unit {
                Some(unit) => match add(total, count, unit) {
                    Ok(sum) => sum,
                    Err(misread) => return Err(misread),
                },
                None if count.is_zero() => total,
                None => return Err(Misread::CalendarDuration),
            };
            text = rest;
        }
        letters = later;
    }
    Ok((total, text))
}
