//! Enums that derive strum's `EnumString` and `VariantNames`, and nothing else.

use super::adapter::{Adapter, Leaf, Nests};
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

impl Nests for Strum {}

#[diagnostic::do_not_recommend]
impl<E: FromStr + VariantNames> Adapter<E, Leaf> for Strum {
    const SHAPE: Shape = Shape::of(Kind::Enum(choices::<E>()));

    fn read(input: &mut Input<'_>) -> Result<E, Invalid> {
        let index = input.0.choice(choices::<E>())?;
        let parsed = E::VARIANTS[index].parse();
        parsed.map_err(|_| input.0.reject(&"This variant is disabled."))
    }

    fn write(value: &E) -> Output {
        let name = index_of_value(value).map_or(NO_NAME, |index| E::VARIANTS[index]);
        Output(Written::Text(name.into()))
    }
}

const fn choices<E: FromStr + VariantNames>() -> Choices {
    Choices::Strum {
        names: E::VARIANTS,
        index_of: |text| index_of_value(&text.parse::<E>().ok()?),
    }
}

/// The place of the name that parses to the variant of `value`. A catch-all variant has none, or
/// it would take every typo.
fn index_of_value<E: FromStr + VariantNames>(value: &E) -> Option<usize> {
    let gives_value = |name: &str| {
        name.parse::<E>()
            .is_ok_and(|parsed| discriminant(&parsed) == discriminant(value))
    };
    if gives_value(NO_NAME) {
        return None;
    }
    E::VARIANTS.iter().position(|name| gives_value(name))
}
