//! Hands the value at a key to a `Deserialize` type.

use super::error::Error;
use super::fields::{self, Entry, Given};
use super::{access, is_duration};
use crate::declare::{Kind, Setting, Written, same_choice};
use crate::limits::NESTING;
use crate::scalar::{self, Number};
use crate::types::{items_of, numbers};
use serde::de::value::SeqDeserializer;
use serde::de::{Deserializer, Error as _, Visitor};
use std::time::Duration;

/// One value to read.
pub(super) struct Node<'a> {
    content: Content<'a>,
    /// The part of the snapshot that the node is, if it is a whole one.
    pub at: Option<&'a Written>,
    depth: u8,
}

enum Content<'a> {
    Null,
    Text { text: &'a str, quoted: bool },
    List(&'a [Written]),
    Map(Vec<Entry<'a>>),
}

pub(super) type Outcome<T> = Result<T, Error>;

impl<'a> Node<'a> {
    pub fn root(value: &'a Written) -> Self {
        Self::new(Given::Whole(value), 0)
    }

    /// The name of an entry or of a variant.
    pub fn name(text: &'a str) -> Self {
        Self {
            content: Content::Text { text, quoted: true },
            at: None,
            depth: 0,
        }
    }

    fn new(given: Given<'a>, depth: u8) -> Self {
        let (content, at) = match given {
            Given::Below(entries) => (Content::Map(entries), None),
            Given::Whole(value) => (Content::of(value), Some(value)),
        };
        Self { content, at, depth }
    }

    /// The depth of the node's parts. Dots in one name can nest a recursive type without end.
    fn deeper(&self) -> Outcome<u8> {
        if self.depth < NESTING {
            Ok(self.depth + 1)
        } else {
            Err(Error::own(format_args!(
                "It is nested more than {NESTING} deep."
            )))
        }
    }

    /// Reads text as a number of the type `T`.
    fn number<T: Setting>(&self) -> Option<Outcome<Number>> {
        match (&self.content, T::SHAPE.kind) {
            (Content::Text { text, .. }, Kind::Number(numeric)) => {
                Some(numeric.read(text, None).map_err(Error::own))
            }
            _ => None,
        }
    }

    /// Gives what unquoted text looks like. A number that would lose digits stays text.
    fn guess<'de, V: Visitor<'de>>(&self, text: &str, visitor: V) -> Outcome<V::Value> {
        let word = text.trim();
        let is_float = !word.contains(['x', 'X']) && word.contains(['.', 'e', 'E']);
        if word.eq_ignore_ascii_case("true") || word.eq_ignore_ascii_case("false") {
            visitor.visit_bool(word.eq_ignore_ascii_case("true"))
        } else if is_float || word.trim_start_matches(['+', '-']) == "inf" {
            match self.number::<f64>() {
                Some(Ok(float)) => visitor.visit_f64(float.float()),
                _ => visitor.visit_str(text),
            }
        } else if let Some(Ok(whole)) = self.number::<u64>() {
            visitor.visit_u64(whole.bits() as u64)
        } else if let Some(Ok(whole)) = self.number::<i64>() {
            visitor.visit_i64(whole.bits() as i64)
        } else {
            visitor.visit_str(text)
        }
    }

    /// The entries of a map, by the fields that they are for.
    fn fields(
        &self,
        entries: &[Entry<'a>],
        names: &[&'static str],
    ) -> Outcome<Vec<(&'a str, Self)>> {
        let depth = self.deeper()?;
        let assigned = fields::assign(entries, names).into_iter();
        Ok(assigned
            .map(|(name, given)| (name, Self::new(given, depth)))
            .collect())
    }
}

impl<'a> Content<'a> {
    fn of(value: &'a Written) -> Self {
        match value {
            Written::Text(text) => Self::Text {
                text,
                quoted: false,
            },
            Written::Quoted(text) => Self::Text { text, quoted: true },
            Written::List(items) => Self::List(items),
            Written::Map(entries) => Self::Map(fields::entries_of(entries).collect()),
            // A snapshot holds neither sections nor variants.
            Written::Null | Written::Opaque | Written::Section(..) | Written::Variant(..) => {
                Self::Null
            }
        }
    }
}

/// The variant that `text` names, by the rule for all enums, or else the text itself.
fn variant_name<'a>(text: &'a str, variants: &[&'static str]) -> &'a str {
    let mut near = variants.iter().filter(|name| same_choice(name, text, true));
    match (near.next(), near.next()) {
        (Some(only), None) => only,
        _ => text,
    }
}

macro_rules! numbers {
    ($form:ident: $($method:ident $visit:ident $type:ty,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
            match self.number::<$type>() {
                Some(number) => visitor.$visit(number?.$form() as $type),
                None => self.deserialize_any(visitor),
            }
        }
    )*};
}

/// Requests that another one answers.
macro_rules! same_as {
    ($other:ident: $($method:ident($($unused:ty),*),)*) => {$(
        fn $method<V: Visitor<'de>>(self, $(_: $unused,)* visitor: V) -> Outcome<V::Value> {
            self.$other(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Node<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        match &self.content {
            Content::Null => visitor.visit_unit(),
            Content::Text { text, quoted: true } => visitor.visit_str(text),
            Content::Text { text, .. } => self.guess(text, visitor),
            Content::List(items) => {
                let depth = self.deeper()?;
                let items = items
                    .iter()
                    .map(|item| Self::new(Given::Whole(item), depth));
                access::visit_list(items.collect(), visitor)
            }
            Content::Map(entries) => access::visit_map(self.fields(entries, &[])?, visitor),
        }
    }

    numbers! { bits:
        deserialize_i8 visit_i8 i8, deserialize_i16 visit_i16 i16, deserialize_i32 visit_i32 i32,
        deserialize_i64 visit_i64 i64, deserialize_i128 visit_i128 i128,
        deserialize_u8 visit_u8 u8, deserialize_u16 visit_u16 u16, deserialize_u32 visit_u32 u32,
        deserialize_u64 visit_u64 u64, deserialize_u128 visit_u128 u128,
    }
    numbers! { float: deserialize_f32 visit_f32 f32, deserialize_f64 visit_f64 f64, }
    same_as! { deserialize_str:
        deserialize_char(), deserialize_string(), deserialize_identifier(),
        deserialize_bytes(), deserialize_byte_buf(),
    }
    same_as! { deserialize_seq: deserialize_tuple(usize), deserialize_tuple_struct(&str, usize), }
    same_as! { deserialize_any: deserialize_unit(), deserialize_unit_struct(&str), deserialize_map(), }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        match self.content {
            Content::Text { text, .. } => {
                visitor.visit_bool(scalar::boolean(text).map_err(Error::own)?)
            }
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        match self.content {
            Content::Text { text, .. } => visitor.visit_str(text),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        match self.content {
            Content::Null
            | Content::Text {
                text: "",
                quoted: false,
            } => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Outcome<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        let Content::Text { text, .. } = self.content else {
            return self.deserialize_any(visitor);
        };
        let items = items_of(text).map_err(Error::own)?;
        let list = Node {
            content: Content::List(&items),
            ..self
        };
        list.deserialize_any(visitor).map_err(Error::unplaced)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Outcome<V::Value> {
        if let Content::Map(entries) = &self.content {
            access::visit_map(self.fields(entries, fields)?, visitor)
        } else if is_duration(name, fields)
            && let Some(number) = self.number::<Duration>()
        {
            let duration = numbers::duration(number?);
            let parts = [duration.as_secs(), duration.subsec_nanos().into()];
            visitor.visit_seq(SeqDeserializer::new(parts.into_iter()))
        } else {
            self.deserialize_any(visitor)
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Outcome<V::Value> {
        let chosen = match &self.content {
            Content::Text { text, .. } => Some((
                variant_name(text.trim(), variants),
                Self::root(&Written::Null),
            )),
            // The merge keeps the variant of a weaker source, or of the default, before this one.
            Content::Map(entries) => self.fields(entries, variants)?.pop(),
            _ => return self.deserialize_any(visitor),
        };
        let (name, payload) = chosen.ok_or_else(|| Error::unknown_variant("", variants))?;
        visitor.visit_enum(access::Variant { name, payload })
    }

    /// A struct asks for this at a key that it does not have, and would lose the setting.
    fn deserialize_ignored_any<V: Visitor<'de>>(self, _: V) -> Outcome<V::Value> {
        Err(Error::own("There is no such key. Check its spelling."))
    }
}
