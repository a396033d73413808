//! Asks a type whether it may hold a map, without giving it a value.

use serde::de::value::Error;
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error as _, SeqAccess, Visitor};
use std::cell::Cell;

/// The most wrappers and lists that are looked through, since a type may hold itself.
const DEPTH: u8 = 8;

/// False only if a `T` asks for a single value, or for a list of such.
pub(super) fn may_hold_map<'de, T: Deserialize<'de>>() -> bool {
    let is_plain = Cell::new(false);
    // The type gets no value, so it fails.
    _ = T::deserialize(Inquiry {
        is_plain: &is_plain,
        depth: DEPTH,
    });
    !is_plain.get()
}

#[derive(Clone, Copy)]
struct Inquiry<'a> {
    is_plain: &'a Cell<bool>,
    depth: u8,
}

impl Inquiry<'_> {
    fn inside(self) -> Result<Self, Error> {
        let depth = self.depth.checked_sub(1).ok_or_else(no_value)?;
        Ok(Self { depth, ..self })
    }
}

fn no_value() -> Error {
    Error::custom("There is no value.")
}

macro_rules! single_values {
    ($($method:ident)+) => {$(
        fn $method<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
            self.is_plain.set(true);
            Err(no_value())
        }
    )+};
}

impl<'de> Deserializer<'de> for Inquiry<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
        Err(no_value())
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self.inside()?)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self.inside()?)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(self.inside()?)
    }

    single_values! {
        deserialize_bool deserialize_char deserialize_str deserialize_string deserialize_bytes
        deserialize_byte_buf deserialize_f32 deserialize_f64 deserialize_i8 deserialize_i16
        deserialize_i32 deserialize_i64 deserialize_i128 deserialize_u8 deserialize_u16
        deserialize_u32 deserialize_u64 deserialize_u128
    }

    serde::forward_to_deserialize_any! {
        unit unit_struct tuple tuple_struct map struct enum identifier ignored_any
    }
}

/// A list of one item.
impl<'de> SeqAccess<'de> for Inquiry<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        _ = seed.deserialize(*self);
        Err(no_value())
    }
}
