//! Writes any `Serialize` value as text, lists and maps.

use super::error::SerdeError;
use super::{TOML_DATE, is_duration};
use crate::declare::{Setting, Written};
use crate::types::collections::sorted_entries;
use serde::ser::{self, Serialize};
use std::time::Duration;

/// A value as a source would give it: strings are quoted, and `None` is null.
pub(crate) fn to_written(value: &(impl Serialize + ?Sized)) -> Result<Written, String> {
    value
        .serialize(ValueSerializer)
        .map_err(|error| error.to_string())
}

struct ValueSerializer;

type SerResult<T = Written> = Result<T, SerdeError>;

/// A list, map or struct that is being written.
#[derive(Default)]
struct CompoundSerializer {
    /// The name of a struct, or of the enum of a struct variant.
    name: Option<&'static str>,
    /// The variant that holds the parts.
    variant: Option<&'static str>,
    order: Order,
    keys: Vec<String>,
    values: Vec<Written>,
}

/// Whether the order of a map's entries means something.
#[derive(Clone, Copy, Default)]
enum Order {
    #[default]
    Kept,
    /// The entries are sorted, so that equal maps write the same.
    Arbitrary,
}

impl Order {
    /// Serde tells a serializer nothing of a collection but its type.
    fn of<Collection>() -> Self {
        let name = std::any::type_name::<Collection>();
        let outer = name.split('<').next().unwrap_or(name);
        match outer.ends_with("HashMap") || outer.ends_with("HashSet") {
            true => Self::Arbitrary,
            false => Self::Kept,
        }
    }
}

impl CompoundSerializer {
    fn of_variant(variant: &'static str) -> Self {
        Self {
            variant: Some(variant),
            ..Self::default()
        }
    }

    fn push(&mut self, value: &(impl Serialize + ?Sized)) -> SerResult<()> {
        self.values.push(value.serialize(ValueSerializer)?);
        Ok(())
    }

    fn into_list(self) -> Written {
        tagged(self.variant, Written::List(self.values))
    }

    fn into_map(self) -> Written {
        if let Some(duration) = self.duration() {
            return duration.write().0;
        } else if let ([key], [Written::Quoted(date)]) = (&self.keys[..], &self.values[..])
            && key == TOML_DATE
        {
            return Written::Text(date.clone().into());
        }
        let entries = self.keys.into_iter().zip(self.values).collect();
        match (self.name, self.order) {
            (Some(_), _) => tagged(self.variant, Written::Struct(entries)),
            (None, Order::Kept) => Written::Map(entries),
            (None, Order::Arbitrary) => Written::Map(sorted_entries(entries)),
        }
    }

    fn duration(&self) -> Option<Duration> {
        let ([first, second], [secs, nanos]) = (&self.keys[..], &self.values[..]) else {
            return None;
        };
        let count = |part: &Written| part.as_text()?.parse().ok();
        is_duration(self.name?, &[first, second]).then_some(())?;
        Duration::from_secs(count(secs)?).checked_add(Duration::from_nanos(count(nanos)?))
    }
}

fn tagged(variant: Option<&str>, payload: Written) -> Written {
    match variant {
        Some(name) => Written::Struct(vec![(name.to_owned(), payload)]),
        None => payload,
    }
}

macro_rules! settings {
    ($($method:ident $type:ty,)*) => {$(
        fn $method(self, value: $type) -> SerResult {
            Ok(value.write().0)
        }
    )*};
}

impl ser::Serializer for ValueSerializer {
    type Ok = Written;
    type Error = SerdeError;
    type SerializeSeq = CompoundSerializer;
    type SerializeTuple = CompoundSerializer;
    type SerializeTupleStruct = CompoundSerializer;
    type SerializeTupleVariant = CompoundSerializer;
    type SerializeMap = CompoundSerializer;
    type SerializeStruct = CompoundSerializer;
    type SerializeStructVariant = CompoundSerializer;

    settings! {
        serialize_bool bool, serialize_f32 f32, serialize_f64 f64,
        serialize_i8 i8, serialize_i16 i16, serialize_i32 i32, serialize_i64 i64, serialize_i128 i128,
        serialize_u8 u8, serialize_u16 u16, serialize_u32 u32, serialize_u64 u64, serialize_u128 u128,
    }

    fn serialize_char(self, value: char) -> SerResult {
        Ok(Written::Quoted(value.into()))
    }

    fn serialize_str(self, value: &str) -> SerResult {
        Ok(Written::Quoted(value.into()))
    }

    fn serialize_bytes(self, bytes: &[u8]) -> SerResult {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> SerResult {
        Ok(Written::Null)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> SerResult {
        value.serialize(self)
    }

    fn serialize_unit(self) -> SerResult {
        Ok(Written::Null)
    }

    fn serialize_unit_struct(self, _: &str) -> SerResult {
        Ok(Written::Null)
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> SerResult {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> SerResult {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        variant: &str,
        value: &T,
    ) -> SerResult {
        Ok(tagged(Some(variant), value.serialize(self)?))
    }

    fn serialize_seq(self, _: Option<usize>) -> SerResult<CompoundSerializer> {
        Ok(CompoundSerializer::default())
    }

    fn serialize_tuple(self, _: usize) -> SerResult<CompoundSerializer> {
        Ok(CompoundSerializer::default())
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> SerResult<CompoundSerializer> {
        Ok(CompoundSerializer::default())
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> SerResult<CompoundSerializer> {
        Ok(CompoundSerializer::of_variant(variant))
    }

    fn serialize_map(self, _: Option<usize>) -> SerResult<CompoundSerializer> {
        Ok(CompoundSerializer::default())
    }

    fn serialize_struct(self, name: &'static str, _: usize) -> SerResult<CompoundSerializer> {
        Ok(CompoundSerializer {
            name: Some(name),
            ..CompoundSerializer::default()
        })
    }

    fn serialize_struct_variant(
        self,
        name: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> SerResult<CompoundSerializer> {
        Ok(CompoundSerializer {
            name: Some(name),
            ..CompoundSerializer::of_variant(variant)
        })
    }

    fn collect_map<K: Serialize, V: Serialize, I: IntoIterator<Item = (K, V)>>(
        self,
        map: I,
    ) -> SerResult {
        let mut parts = CompoundSerializer {
            order: Order::of::<I>(),
            ..CompoundSerializer::default()
        };
        for (key, value) in map {
            ser::SerializeMap::serialize_entry(&mut parts, &key, &value)?;
        }
        Ok(parts.into_map())
    }

    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> SerResult {
        let items = items
            .into_iter()
            .map(|item| item.serialize(ValueSerializer));
        let mut items = items.collect::<SerResult<Vec<_>>>()?;
        if let Order::Arbitrary = Order::of::<I>() {
            items.sort_by(|a, b| a.as_text().cmp(&b.as_text()));
        }
        Ok(Written::List(items))
    }
}

/// Serde has one trait for each kind of list and of struct.
macro_rules! parts {
    ($($kind:ident: $method:ident($($key:ident)?), $end:ident;)*) => {$(
        impl ser::$kind for CompoundSerializer {
            type Ok = Written;
            type Error = SerdeError;

            fn $method<T: Serialize + ?Sized>(&mut self, $($key: &'static str,)? value: &T) -> SerResult<()> {
                $(self.keys.push($key.to_owned());)?
                self.push(value)
            }

            fn end(self) -> SerResult {
                Ok(self.$end())
            }
        }
    )*};
}
parts! {
    SerializeSeq: serialize_element(), into_list;
    SerializeTuple: serialize_element(), into_list;
    SerializeTupleStruct: serialize_field(), into_list;
    SerializeTupleVariant: serialize_field(), into_list;
    SerializeStruct: serialize_field(key), into_map;
    SerializeStructVariant: serialize_field(key), into_map;
}

impl ser::SerializeMap for CompoundSerializer {
    type Ok = Written;
    type Error = SerdeError;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> SerResult<()> {
        let name = key.serialize(ValueSerializer)?.into_text();
        let name =
            name.ok_or_else(|| ser::Error::custom("The keys of a map must be text or numbers."))?;
        self.keys.push(name.into_owned());
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> SerResult<()> {
        self.push(value)
    }

    fn end(self) -> SerResult {
        Ok(self.into_map())
    }
}
