//! Floats: exact at run time, through the standard parser, and estimated in `const`.

use super::decimal::{Decimal, split_sign};
use super::unit::is_any;
use super::{Misread, Number};
use std::str::FromStr;

/// Reads a float of the width of `F`, so that it is rounded once.
pub(super) fn read<F: FromStr + Into<f64>>(text: &str) -> Result<Number, Misread> {
    let parse = |text: &str| text.parse::<F>().ok().map(F::into);
    if let Some(float) = parse(text).filter(|float| float.is_finite()) {
        return Ok(Number::Float(float));
    }
    // Other text has `_` or a radix prefix, is infinite or too large, or is no number.
    let (negative, unsigned) = split_sign(text.as_bytes());
    let Some(decimal) = Decimal::parse(unsigned) else {
        return infinity(text.as_bytes());
    };
    let in_radix = || parse(&format!("{}", decimal.times(1).ok()?));
    match parse(&text.replace('_', "")).or_else(in_radix) {
        Some(float) if float.is_finite() => Ok(signed(negative, float.abs())),
        _ => Err(Misread::FloatOverflow),
    }
}

/// Reads an `f64` to about fourteen digits.
pub(super) const fn estimate(text: &[u8]) -> Result<Number, Misread> {
    let (negative, unsigned) = split_sign(text);
    let Some(decimal) = Decimal::parse(unsigned) else {
        return infinity(text);
    };
    // Equal numbers get equal estimates, however many zeros they were written with.
    let (mut digits, mut exponent) = (decimal.digits, decimal.exponent);
    while digits != 0 && digits.is_multiple_of(10) {
        (digits, exponent) = (digits / 10, exponent + 1);
    }
    // Half the number leaves room for the error of the estimate next to `f64::MAX`.
    let mut half = digits as f64 / 2.0;
    while exponent != 0 && half != 0.0 && half.is_finite() {
        // 1e22 is the last power of ten that a float holds exactly.
        let step = if exponent.abs() < 22 {
            exponent.abs()
        } else {
            22
        };
        let power = 10_u128.pow(step as u32) as f64;
        half = if exponent > 0 {
            half * power
        } else {
            half / power
        };
        exponent -= step * exponent.signum();
    }
    if half > f64::MAX / 2.0 * (1.0 + 1e-14) {
        return Err(Misread::FloatOverflow);
    }
    Ok(signed(negative, (half * 2.0).min(f64::MAX)))
}

/// As [`estimate`], for an `f32`.
pub(super) const fn estimate_single(text: &[u8]) -> Result<Number, Misread> {
    match estimate(text) {
        Ok(Number::Float(wide)) if wide.is_finite() && (wide as f32).is_infinite() => {
            Err(Misread::FloatOverflow)
        }
        Ok(number) => Ok(Number::Float(number.float() as f32 as f64)),
        misread => misread,
    }
}

const fn infinity(text: &[u8]) -> Result<Number, Misread> {
    let (negative, word) = split_sign(text);
    if is_any(word, &["inf", "infinity", ".inf"]) {
        Ok(signed(negative, f64::INFINITY))
    } else {
        Err(Misread::Float)
    }
}

const fn signed(negative: bool, magnitude: f64) -> Number {
    Number::Float(if negative { -magnitude } else { magnitude })
}
