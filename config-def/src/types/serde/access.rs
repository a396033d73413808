//! Walks a serde visitor through lists, tables and variants.

use super::de::{DeResult, NodeDeserializer};
use super::error::{Fault, SerdeError};
use super::name::{Name, NameStyle};
use super::walk::{ProbeChange, Walk};
use crate::format::Format;
use crate::merge::{NodeId, Step};
use serde::de::value::StringDeserializer;
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, Unexpected, Visitor};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::vec::IntoIter;

pub(super) fn visit_list<'de, V: Visitor<'de>>(
    walk: &mut Walk<'_, '_>,
    items: Vec<NodeId>,
    visitor: V,
) -> DeResult<V::Value> {
    let (found, left) = (items.len(), items.into_iter());
    let mut items = Items { walk, left };
    let value = visitor.visit_seq(&mut items)?;
    match items.left.len() {
        0 => Ok(value),
        left => {
            let expected = format!("{} items", found - left);
            Err(SerdeError::new(Fault::Length { found, expected }))
        }
    }
}

struct Items<'w, 'a, 'm> {
    walk: &'w mut Walk<'a, 'm>,
    left: IntoIter<NodeId>,
}

impl<'de> de::SeqAccess<'de> for Items<'_, '_, '_> {
    type Error = SerdeError;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> DeResult<Option<S::Value>> {
        let Some(node) = self.left.next() else {
            return Ok(None);
        };
        let walk = &mut *self.walk;
        NodeDeserializer { walk, node }
            .read(|item| seed.deserialize(item))
            .map(Some)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.left.len())
    }
}

pub(super) fn visit_table<'de, V: Visitor<'de>>(
    table: NodeDeserializer<'_, '_, '_>,
    entries: Vec<NodeId>,
    visitor: V,
) -> DeResult<V::Value> {
    visitor.visit_map(Entries {
        table,
        left: entries.into_iter(),
        value: None,
    })
}

struct Entries<'w, 'a, 'm> {
    table: NodeDeserializer<'w, 'a, 'm>,
    left: IntoIter<NodeId>,
    /// The entry whose name was given last.
    value: Option<NodeId>,
}

impl Entries<'_, '_, '_> {
    /// The name whose field the current probe wants to learn, if this is its table.
    fn probed_name(&self) -> Option<&'static str> {
        let probe = self.table.walk.probe.as_ref()?;
        match probe.change {
            ProbeChange::OnlyName(name) if probe.path[0] == self.table.node => Some(name),
            _ => None,
        }
    }

    fn name_of(&mut self, entry: NodeId) -> Name<'_> {
        let (walk, table) = (&mut *self.table.walk, self.table.node);
        let (tree, store) = (walk.tree(), &walk.tree().contents.store);
        let text = match walk.change() {
            ProbeChange::Renamed(marked, name) if *marked == entry => name.clone(),
            _ => tree.step_text(entry).into_owned(),
        };
        let first = tree.claims(entry).next();
        let is_plain = matches!(tree[entry].step, Step::Entry { first: Some(first), .. } if store[store[first].key_at] == text);
        let spelling = match first.and_then(|claim| walk.merge.format_of(claim)) {
            Some(Format::Yaml) if is_plain && !walk.note(table).has_text_names => {
                NameStyle::PlainYaml
            }
            Some(_) => NameStyle::Exact,
            None => NameStyle::Loose,
        };
        let request = &mut walk.note_mut(table).name_request;
        Name {
            text,
            spelling,
            request,
        }
    }
}

impl<'de> de::MapAccess<'de> for Entries<'_, '_, '_> {
    type Error = SerdeError;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> DeResult<Option<S::Value>> {
        if let Some(name) = self.probed_name() {
            // A derived struct reads a name into an enum of one byte, with a variant for each field.
            let field = seed.deserialize(StringDeserializer::<SerdeError>::new(name.into()))?;
            let hasher = BuildHasherDefault::<DefaultHasher>::default();
            if let Some(probe) = &mut self.table.walk.probe {
                probe.field = (size_of::<S::Value>() <= 1)
                    .then(|| hasher.hash_one(std::mem::discriminant(&field)));
            }
            return Err(SerdeError::STOP);
        }
        self.value = self.left.next();
        let Some(entry) = self.value else {
            return Ok(None);
        };
        match seed.deserialize(self.name_of(entry)) {
            Ok(name) => Ok(Some(name)),
            Err(error) => Err(SerdeError {
                is_of_name: true,
                ..error.within(entry)
            }),
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> DeResult<S::Value> {
        let node = self
            .value
            .take()
            .ok_or_else(|| de::Error::custom("The type asked for a value before its key."))?;
        let walk = &mut *self.table.walk;
        NodeDeserializer { walk, node }.read(|value| seed.deserialize(value))
    }
}

pub(super) struct VariantAccessor<'w, 'a, 'm> {
    pub walk: &'w mut Walk<'a, 'm>,
    pub name: String,
    pub data: Option<NodeId>,
}

impl<'w, 'a, 'm> VariantAccessor<'w, 'a, 'm> {
    fn data(self) -> DeResult<NodeDeserializer<'w, 'a, 'm>> {
        let expected =
            "a table with the variant's name as its one key, since that variant has data";
        let node = self
            .data
            .ok_or_else(|| de::Error::invalid_type(Unexpected::UnitVariant, &expected))?;
        let walk = self.walk;
        Ok(NodeDeserializer { walk, node })
    }
}

impl<'de> de::EnumAccess<'de> for VariantAccessor<'_, '_, '_> {
    type Error = SerdeError;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(mut self, seed: S) -> DeResult<(S::Value, Self)> {
        let name = StringDeserializer::<SerdeError>::new(std::mem::take(&mut self.name));
        Ok((seed.deserialize(name)?, self))
    }
}

impl<'de> de::VariantAccess<'de> for VariantAccessor<'_, '_, '_> {
    type Error = SerdeError;

    fn unit_variant(self) -> DeResult<()> {
        match self.data {
            Some(_) => self.data()?.read(|data| <()>::deserialize(data)),
            None => Ok(()),
        }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> DeResult<S::Value> {
        self.data()?.read(|data| seed.deserialize(data))
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> DeResult<V::Value> {
        self.data()?
            .read(|data| data.deserialize_tuple(length, visitor))
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> DeResult<V::Value> {
        self.data()?
            .read(|data| data.deserialize_struct("", fields, visitor))
    }
}
