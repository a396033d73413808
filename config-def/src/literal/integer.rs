//! Whole numbers of every width.

use super::decimal::{Decimal, split_sign};
use super::{IntegerType, Misread, Number};

/// From here on, a tool that wrote a whole number as a float may have rounded it.
const EXACT_IN_A_FLOAT: u128 = 1 << 53;

pub(super) const fn read(text: &[u8], bounds: &'static IntegerType) -> Result<Number, Misread> {
    let (negative, text) = split_sign(text);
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
    } else {
        Ok(Number::Whole {
            negative: negative && magnitude > 0,
            magnitude,
        })
    }
}
