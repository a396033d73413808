//! Walks a serde visitor through lists, maps and variants, and notes where an error arose.

use super::de::{Node, Outcome};
use super::error::Error;
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, Visitor};
use std::vec::IntoIter;

fn read<'a, T>(node: Node<'a>, how: impl FnOnce(Node<'a>) -> Outcome<T>) -> Outcome<T> {
    let at = node.at;
    how(node).map_err(|error| error.within(at))
}

pub(super) fn visit_list<'de, V: Visitor<'de>>(
    items: Vec<Node<'_>>,
    visitor: V,
) -> Outcome<V::Value> {
    let count = items.len();
    let mut items = Items(items.into_iter());
    let value = visitor.visit_seq(&mut items)?;
    match items.0.len() {
        0 => Ok(value),
        left => Err(Error::own(format_args!(
            "Expected {} items, but found {count}.",
            count - left
        ))),
    }
}

struct Items<'a>(IntoIter<Node<'a>>);

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Outcome<Option<S::Value>> {
        let item = self.0.next();
        item.map(|item| read(item, |item| seed.deserialize(item)))
            .transpose()
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.0.len())
    }
}

pub(super) fn visit_map<'de, V: Visitor<'de>>(
    entries: Vec<(&str, Node<'_>)>,
    visitor: V,
) -> Outcome<V::Value> {
    visitor.visit_map(Entries {
        left: entries.into_iter(),
        value: None,
    })
}

struct Entries<'a> {
    left: IntoIter<(&'a str, Node<'a>)>,
    /// That of the name that was given last.
    value: Option<Node<'a>>,
}

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Outcome<Option<S::Value>> {
        let Some((name, value)) = self.left.next() else {
            return Ok(None);
        };
        let at = self.value.insert(value).at;
        let key = seed.deserialize(Node::name(name));
        key.map(Some).map_err(|error| error.of_name().within(at))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Outcome<S::Value> {
        let value = self.value.take();
        let value =
            value.ok_or_else(|| Error::own("The type asked for a value before its key."))?;
        read(value, |value| seed.deserialize(value))
    }
}

pub(super) struct Variant<'a> {
    pub name: &'a str,
    pub payload: Node<'a>,
}

impl<'de> de::EnumAccess<'de> for Variant<'_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Outcome<(S::Value, Self)> {
        Ok((seed.deserialize(Node::name(self.name))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_> {
    type Error = Error;

    fn unit_variant(self) -> Outcome<()> {
        read(self.payload, <()>::deserialize)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Outcome<S::Value> {
        read(self.payload, |payload| seed.deserialize(payload))
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Outcome<V::Value> {
        read(self.payload, |payload| payload.deserialize_seq(visitor))
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Outcome<V::Value> {
        read(self.payload, |payload| {
            payload.deserialize_struct("", fields, visitor)
        })
    }
}
