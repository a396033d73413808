//! Scans the numbers in a text, and multiplies them without rounding.

/// An unsigned number as it was written: `digits` times ten to the `exponent`.
#[derive(Clone, Copy)]
pub(super) struct Decimal {
    pub digits: u128,
    pub exponent: i64,
    /// More digits were written than `digits` holds, so the number is not exact.
    cut: bool,
    /// It has a point or an exponent.
    pub float_form: bool,
}

/// Why a product is no `u128`.
pub(super) enum Inexact {
    Fraction,
    Overflow,
}

/// Takes the sign off a text, and tells whether it was a minus.
pub(super) const fn split_sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [b'-', rest @ ..] => (true, rest),
        [b'+', rest @ ..] => (false, rest),
        _ => (false, text),
    }
}

/// The digit at the start of `text`, and what follows it and the `_` before another digit.
const fn next_digit(text: &[u8], radix: u32) -> Option<(u32, &[u8])> {
    let [first, rest @ ..] = text else {
        return None;
    };
    let Some(digit) = (*first as char).to_digit(radix) else {
        return None;
    };
    match rest {
        [b'_', next, ..] if (*next as char).is_digit(radix) => Some((digit, rest.split_at(1).1)),
        _ => Some((digit, rest)),
    }
}

impl Decimal {
    const ZERO: Self = Self {
        digits: 0,
        exponent: 0,
        cut: false,
        float_form: false,
    };

    /// The number that is all of `text`: a decimal, or digits after `0x`, `0o` or `0b`.
    pub const fn parse(text: &[u8]) -> Option<Self> {
        match text {
            [b'0', b'x' | b'X', digits @ ..] => Self::in_radix(digits, 16),
            [b'0', b'o' | b'O', digits @ ..] => Self::in_radix(digits, 8),
            [b'0', b'b' | b'B', digits @ ..] => Self::in_radix(digits, 2),
            _ => match Self::scan(text) {
                Some((number, [])) => Some(number),
                _ => None,
            },
        }
    }

    const fn in_radix(mut text: &[u8], radix: u32) -> Option<Self> {
        let mut number = Self::ZERO;
        while let Some((digit, rest)) = next_digit(text, radix) {
            number.push(digit, radix);
            if rest.is_empty() {
                return Some(number);
            }
            text = rest;
        }
        None
    }

    /// The decimal at the start of `text`, and what follows it.
    pub const fn scan(mut text: &[u8]) -> Option<(Self, &[u8])> {
        if !matches!(text, [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..]) {
            return None;
        }
        let mut number = Self::ZERO;
        while let Some((digit, rest)) = next_digit(text, 10) {
            number.push(digit, 10);
            text = rest;
        }
        if let [b'.', fraction @ ..] = text {
            number.float_form = true;
            text = fraction;
            while let Some((digit, rest)) = next_digit(text, 10) {
                number.push(digit, 10);
                number.exponent -= 1;
                text = rest;
            }
        }
        if let [b'e' | b'E', signed @ ..] = text
            && let (negative, digits @ [b'0'..=b'9', ..]) = split_sign(signed)
        {
            number.float_form = true;
            text = digits;
            let mut power = 0_u32;
            while let Some((digit, rest)) = next_digit(text, 10) {
                power = power.saturating_mul(10).saturating_add(digit);
                text = rest;
            }
            number.exponent += power as i64 * if negative { -1 } else { 1 };
        }
        Some((number, text))
    }

    const fn push(&mut self, digit: u32, radix: u32) {
        if !self.cut
            && let Some(shifted) = self.digits.checked_mul(radix as u128)
            && let Some(digits) = shifted.checked_add(digit as u128)
        {
            self.digits = digits;
        } else {
            self.exponent += 1;
            self.cut |= digit != 0 || radix != 10;
        }
    }

    pub const fn is_zero(self) -> bool {
        self.digits == 0
    }

    /// The exact product with `factor`, which is not zero.
    pub const fn times(self, factor: u64) -> Result<u128, Inexact> {
        let (mut digits, mut exponent, mut factor) = (self.digits, self.exponent, factor as u128);
        if self.cut && exponent <= 0 {
            return Err(Inexact::Fraction);
        } else if self.cut {
            return Err(Inexact::Overflow);
        } else if digits == 0 {
            return Ok(0);
        }
        // Dividing first keeps the product in range. Both loops end within 200 turns.
        while exponent < 0 {
            if !cancel(2, &mut digits, &mut factor) || !cancel(5, &mut digits, &mut factor) {
                return Err(Inexact::Fraction);
            }
            exponent += 1;
        }
        let mut product = digits.checked_mul(factor);
        while let Some(so_far) = product {
            if exponent == 0 {
                return Ok(so_far);
            }
            product = so_far.checked_mul(10);
            exponent -= 1;
        }
        Err(Inexact::Overflow)
    }
}

/// Divides the product of `a` and `b` by `prime`, if that leaves it whole.
const fn cancel(prime: u128, a: &mut u128, b: &mut u128) -> bool {
    let part = if a.is_multiple_of(prime) { a } else { b };
    let divides = part.is_multiple_of(prime);
    *part /= prime;
    divides
}
