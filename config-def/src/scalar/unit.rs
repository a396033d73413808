//! Units of time and of size, and their spellings.

use std::num::NonZeroU64;

/// A unit of time or size, as its number of nanoseconds or bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Unit(NonZeroU64);

/// A unit with its spellings.
pub(super) struct NamedUnit {
    pub unit: Unit,
    pub symbol: &'static str,
    /// What people call one, and several.
    pub one: &'static str,
    pub many: &'static str,
    pub others: &'static [&'static str],
}

impl Unit {
    pub(super) const fn new(amount: u64) -> Self {
        Self(NonZeroU64::new(amount).expect("a unit is more than nothing"))
    }

    /// How many nanoseconds or bytes it is.
    pub(super) const fn amount(self) -> u64 {
        self.0.get()
    }

    pub(super) const fn divides(self, amount: u128) -> bool {
        amount.is_multiple_of(self.amount() as u128)
    }

    /// How many whole units `amount` holds.
    pub(super) const fn count(self, amount: u128) -> u128 {
        amount / self.amount() as u128
    }

    /// How many units `amount` is, with all its decimals. `None` if they never end.
    pub(super) fn decimal_count(self, amount: u128) -> Option<String> {
        let (mut text, size) = (self.count(amount).to_string(), u128::from(self.amount()));
        let mut rest = amount % size;
        // Each decimal cancels one factor 2 and one factor 5, and a `u64` has fewer than 64 of each.
        for place in 0..u64::BITS {
            if rest == 0 {
                return Some(text);
            }
            text.extend((place == 0).then_some('.'));
            text.push(char::from(b'0' + (rest * 10 / size) as u8));
            rest = rest * 10 % size;
        }
        None
    }
}

impl NamedUnit {
    /// `count` of this unit, in words.
    pub fn counted(&self, count: u128) -> String {
        let word = if count == 1 { self.one } else { self.many };
        format!("{count} {word}")
    }
}

/// The unit of `scale` that `word` spells, in any case.
pub(super) const fn find(mut scale: &[NamedUnit], word: &[u8]) -> Option<Unit> {
    // A capital `M` means months or millions to as many people as it means minutes.
    if matches!(word, b"M") {
        return None;
    }
    while let [named, rest @ ..] = scale {
        if is_any(word, &[named.symbol, named.one, named.many]) || is_any(word, named.others) {
            return Some(named.unit);
        }
        scale = rest;
    }
    None
}

/// Whether `word` is one of `spellings`, in any case.
pub(super) const fn is_any(word: &[u8], mut spellings: &[&str]) -> bool {
    while let [spelling, rest @ ..] = spellings {
        if word.eq_ignore_ascii_case(spelling.as_bytes()) {
            return true;
        }
        spellings = rest;
    }
    false
}
