//! Enums that derive strum's `EnumString` and `VariantNames`, and nothing else.

use super::adapter::{Adapter, Leaf};
use crate::declare::{Choices, Input, Invalid, Kind, Output, Shape, Written};
use std::mem::discriminant;
use std::str::FromStr;
use strum::VariantNames;

/// Reads an enum through strum's `EnumString` and `VariantNames`. A field needs no attribute for
/// that, and prefers the enum's own `Setting` if it has one.
#[derive(Debug)]
#[non_exhaustive]
pub struct Strum;

/// No variant has this name, so only a `#[strum(default)]` variant takes it.
const NO_NAME: &str = "(a variant that has no name)";

#[diagnostic::do_not_recommend]
impl<E: FromStr + VariantNames> Adapter<E, Leaf> for Strum {
    const SHAPE: Shape = Shape::of(Kind::Enum(choices::<E>()));

    fn read(input: &mut Input<'_>) -> Result<E, Invalid> {
        let name = E::VARIANTS[input.0.choice()?];
        let parsed = Affixes::of::<E>().parse(name);
        parsed.ok_or_else(|| input.0.reject(&"This variant is disabled."))
    }

    fn write(value: &E) -> Output {
        let index = Affixes::of::<E>().index_of(value);
        let name = index.map_or(NO_NAME, |index| E::VARIANTS[index]);
        Output::of(Written::Text(name.into()))
    }
}

const fn choices<E: FromStr + VariantNames>() -> Choices {
    Choices::Strum {
        names: E::VARIANTS,
        index_of: |text| {
            let affixes = Affixes::of::<E>();
            let name = E::VARIANTS.iter().find(|name| **name == text);
            let value = name.map_or_else(|| parse::<E>(text), |name| affixes.parse(name))?;
            affixes.index_of(&value)
        },
    }
}

/// The variant that strum parses from a text, unless that is the catch-all, which would take every
/// typo.
fn parse<E: FromStr>(text: &str) -> Option<E> {
    let value = text.parse().ok()?;
    let is_catch_all =
        (NO_NAME.parse()).is_ok_and(|it| discriminant::<E>(&it) == discriminant(&value));
    (!is_catch_all).then_some(value)
}

/// The lengths of an enum's `#[strum(prefix)]` and `#[strum(suffix)]`. Strum adds them to the names
/// that it lists and displays, but does not parse a name that has them.
#[derive(Clone, Copy, Default)]
struct Affixes {
    prefix: usize,
    suffix: usize,
}

impl Affixes {
    /// Strum does not tell the lengths. They are those with which the most names parse.
    fn of<E: FromStr + VariantNames>() -> Self {
        let (names, none) = (E::VARIANTS, Self::default());
        let Some(first) = names.first().filter(|first| parse::<E>(first).is_none()) else {
            return none;
        };
        let first = first.as_bytes();
        let all = |test: &dyn Fn(&[u8]) -> bool| names.iter().all(|name| test(name.as_bytes()));
        let is_prefix = |&length: &usize| all(&|name| name.starts_with(&first[..length]));
        let is_suffix =
            |&length: &usize| all(&|name| name.ends_with(&first[first.len() - length..]));
        let candidates = (0..first.len()).take_while(is_prefix).flat_map(|prefix| {
            let suffixes = (0..first.len()).take_while(is_suffix);
            suffixes.map(move |suffix| Self { prefix, suffix })
        });
        let failures = |affixes: &Self| {
            let fails = |name: &&&str| affixes.parse::<E>(name).is_none();
            names.iter().filter(fails).count()
        };
        candidates.min_by_key(failures).unwrap_or(none)
    }

    /// The variant that has this name in `VARIANTS`.
    fn parse<E: FromStr>(self, name: &str) -> Option<E> {
        parse(name.get(self.prefix..name.len().checked_sub(self.suffix)?)?)
    }

    /// The place in `VARIANTS` of the variant of `value`.
    fn index_of<E: FromStr + VariantNames>(self, value: &E) -> Option<usize> {
        let is_same = |parsed: E| discriminant(&parsed) == discriminant(value);
        (E::VARIANTS.iter()).position(|name| self.parse(name).is_some_and(is_same))
    }
}
