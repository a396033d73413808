//! Whole numbers of every width.

use super::decimal::{Decimal, split_sign};
use super::{IntegerType, Misread, Number};

/// From here on, a tool that wrote a whole number as a float may have rounded it.
const EXACT_IN_A_FLOAT: u128 = 1 << 53;

pub(super) const fn read(text: &[u8], bounds: &'static IntegerType) -> Result<Number, Misread> {
    let (negative, text) = split_sign(text);
    if has_two_readings(text) {
        return Err(Misread::MaybeOctal);
    }
    let Some(decimal) = Decimal::parse(text) else {
        return Err(Misread::Integer(bounds));
    };
    let Ok(magnitude) = decimal.times(1) else {
        return Err(Misread::Integer(bounds));
    };
    let most = if negative {
        bounds.min.unsigned_abs()
    } else {
        bounds.max
    };
    if magnitude > most || (magnitude == 0 && bounds.non_zero) {
        Err(Misread::Integer(bounds))
    } else if decimal.float_form && magnitude >= EXACT_IN_A_FLOAT {
        Err(Misread::MaybeRounded)
    } else if negative && magnitude > 0 {
        Ok(Number::Negative(magnitude))
    } else {
        Ok(Number::Unsigned(magnitude))
    }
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
