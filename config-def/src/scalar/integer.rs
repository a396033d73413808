//! Whole numbers of every width.

use super::decimal::{Decimal, split_sign};
use super::{IntegerType, Misread, Number};

/// From here on, a tool that wrote a whole number as a float may have rounded it.
const EXACT_IN_A_FLOAT: u128 = 1 << 53;

pub(super) const fn read(text: &[u8], bounds: &'static IntegerType) -> Result<Number, Misread> {
    let (negative, text) = split_sign(text);
    let (magnitude, float_form) = match plain_digits(text) {
        Some(magnitude) => (magnitude as u128, false),
        None if has_two_readings(text) => return Err(Misread::MaybeOctal),
        None => match Decimal::parse(text) {
            Some(decimal) => match decimal.times(1) {
                Ok(magnitude) => (magnitude, decimal.float_form),
                Err(_) => return Err(Misread::Integer(bounds)),
            },
            None => return Err(Misread::Integer(bounds)),
        },
    };
    let most = if negative {
        bounds.min.unsigned_abs()
    } else {
        bounds.max
    };
    if magnitude > most || (magnitude == 0 && bounds.non_zero) {
        Err(Misread::Integer(bounds))
    } else if float_form && magnitude >= EXACT_IN_A_FLOAT {
        Err(Misread::MaybeRounded)
    } else if negative && magnitude > 0 {
        Ok(Number::Negative(magnitude))
    } else {
        Ok(Number::Unsigned(magnitude))
    }
}

/// The value of decimal digits that have no leading zero and fit 64 bits. Nearly all integers are
/// such, and reading them without 128-bit arithmetic saves about 4% of a load.
const fn plain_digits(text: &[u8]) -> Option<u64> {
    if !matches!(text, [b'1'..=b'9', ..]) || text.len() > u64::MAX.ilog10() as usize {
        return None;
    }
    let (mut value, mut rest) = (0, text);
    while let [digit @ b'0'..=b'9', tail @ ..] = rest {
        (value, rest) = (value * 10 + (*digit - b'0') as u64, tail);
    }
    if rest.is_empty() { Some(value) } else { None }
}

/// Whether digits start with a zero and give another number when they are read as octal, as C and
/// YAML 1.1 read them. `007` is seven either way, and `080` is no octal number.
const fn has_two_readings(text: &[u8]) -> bool {
    let [b'0', rest @ ..] = text else {
        return false;
    };
    let (mut rest, mut significant) = (rest, 0);
    while let [digit @ (b'0'..=b'7' | b'_'), tail @ ..] = rest {
        if *digit != b'_' && (significant > 0 || *digit != b'0') {
            significant += 1;
        }
        rest = tail;
    }
    rest.is_empty() && significant > 1
}
