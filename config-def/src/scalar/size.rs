//! Amounts of data, in bytes.

use super::decimal::{Decimal, Inexact, split_sign};
use super::unit::{self, NamedUnit, Unit};
use super::{Misread, Number};

const BYTE: NamedUnit = NamedUnit {
    unit: Unit::new(1),
    symbol: "B",
    one: "byte",
    many: "bytes",
    others: &[],
};

/// From small to large.
pub(super) const UNITS: &[NamedUnit] = &[
    BYTE,
    multiple(1_000, "KB", &["kilobyte", "kilobytes"]),
    multiple(1 << 10, "KiB", &["Ki", "kibibyte", "kibibytes"]),
    multiple(1_000_u64.pow(2), "MB", &["megabyte", "megabytes"]),
    multiple(1 << 20, "MiB", &["Mi", "mebibyte", "mebibytes"]),
    multiple(1_000_u64.pow(3), "GB", &["gigabyte", "gigabytes"]),
    multiple(1 << 30, "GiB", &["Gi", "gibibyte", "gibibytes"]),
    multiple(1_000_u64.pow(4), "TB", &["terabyte", "terabytes"]),
    multiple(1 << 40, "TiB", &["Ti", "tebibyte", "tebibytes"]),
    multiple(1_000_u64.pow(5), "PB", &["petabyte", "petabytes"]),
    multiple(1 << 50, "PiB", &["Pi", "pebibyte", "pebibytes"]),
    multiple(1_000_u64.pow(6), "EB", &["exabyte", "exabytes"]),
    multiple(1 << 60, "EiB", &["Ei", "exbibyte", "exbibytes"]),
];

const fn multiple(bytes: u64, symbol: &'static str, others: &'static [&'static str]) -> NamedUnit {
    NamedUnit {
        unit: Unit::new(bytes),
        symbol,
        one: symbol,
        many: symbol,
        others,
    }
}

pub(super) const fn read(text: &[u8], bare: Option<Unit>) -> Result<Number, Misread> {
    let (negative, text) = split_sign(text);
    let (count, unit) = match (Decimal::parse(text), bare) {
        (Some(count), Some(unit)) => (count, unit),
        (Some(count), None) => (count, BYTE.unit),
        (None, _) => match with_suffix(text) {
            Ok(parts) => parts,
            Err(misread) => return Err(misread),
        },
    };
    match count.times(unit.amount()) {
        _ if negative => Err(Misread::NegativeSize),
        Ok(bytes) if bytes <= u64::MAX as u128 => Ok(Number::Unsigned(bytes)),
        Ok(_) | Err(Inexact::Overflow) => Err(Misread::SizeOverflow),
        Err(Inexact::Fraction) => Err(Misread::PartOfByte),
    }
}

const fn with_suffix(text: &[u8]) -> Result<(Decimal, Unit), Misread> {
    let Some((count, suffix)) = Decimal::scan(text) else {
        return Err(Misread::Size);
    };
    let suffix = suffix.trim_ascii_start();
    match unit::find(UNITS, suffix) {
        Some(unit) => Ok((count, unit)),
        None if unit::is_any(suffix, &["K", "M", "G", "T", "P", "E"]) => Err(
            Misread::AmbiguousSize(suffix[0].to_ascii_uppercase() as char),
        ),
        None => Err(Misread::Size),
    }
}

/// A whole number of the largest unit that allows one, such as `32 MiB`.
pub(super) fn in_largest_unit(bytes: u128) -> String {
    let fits = |named: &&NamedUnit| bytes > 0 && named.unit.divides(bytes);
    let named = UNITS.iter().rfind(fits).unwrap_or(&BYTE);
    named.counted(named.unit.count(bytes))
}
