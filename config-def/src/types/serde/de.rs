//! The deserializer of one node. It is compiled anew for each type, so it leaves all decisions to the walk.

use super::TOML_DATE;
use super::access::{self, VariantAccessor};
use super::error::{SerdeError, with_folders};
use super::hiding::{flags_of, is_copy, is_string};
use super::notes::Request;
use super::offer::Offer;
use super::own_types::{RELATIVE_PATH, SECRET};
use super::walk::Walk;
use crate::declare::{Kind, Setting};
use crate::merge::{Flags, NodeId};
use serde::de::value::{MapDeserializer, StringDeserializer};
use serde::de::{Deserializer, Visitor};

pub(super) type DeResult<T> = Result<T, SerdeError>;

/// The deserializer of one node of the tree.
pub(super) struct NodeDeserializer<'w, 'a, 'm> {
    pub walk: &'w mut Walk<'a, 'm>,
    pub node: NodeId,
}

impl<'w, 'a, 'm> NodeDeserializer<'w, 'a, 'm> {
    /// Whether this pass reads the value as it is, so that its result may be used.
    pub fn is_whole_pass(&self) -> bool {
        self.walk.probe.is_none()
    }

    /// Lets a type read the node, and places its error.
    pub fn read<T>(
        self,
        how: impl FnOnce(NodeDeserializer<'_, 'a, 'm>) -> DeResult<T>,
    ) -> DeResult<T> {
        let Self { walk, node } = self;
        walk.flag(node, flags_of::<T>());
        let visit = walk.enter(node, is_copy::<T>());
        match how(NodeDeserializer { walk, node }) {
            // A variable that is `""` is a value only for a `String`. The repair takes it out.
            Ok(_)
                if walk.merge.is_given_two_quotes(node)
                    && walk.refuses_two_quotes(node, is_string::<T>()) =>
            {
                Err(walk
                    .leave(visit, Some(SerdeError::STOP))
                    .unwrap_or(SerdeError::STOP))
            }
            Ok(value) => walk.leave(visit, None).map_or(Ok(value), Err),
            Err(error) => Err(walk.leave(visit, Some(error)).unwrap_or(SerdeError::STOP)),
        }
    }

    fn answer<'de, V: Visitor<'de>>(self, request: Request, visitor: V) -> DeResult<V::Value> {
        let offer = match request == Request::Any && is_copy::<V::Value>() {
            true => self.walk.offer_to_buffer(self.node),
            false => self.walk.offer(self.node, request),
        };
        match offer? {
            Offer::List(items) => access::visit_list(self.walk, items, visitor),
            Offer::Table(entries) => access::visit_table(self, entries, visitor),
            Offer::Variant(name, data) => visitor.visit_enum(VariantAccessor {
                walk: self.walk,
                name,
                data,
            }),
            single => visit_single(single, visitor),
        }
    }

    /// The path that the node gives, from the folder of its file.
    fn relative_path(&mut self) -> DeResult<Option<String>> {
        let Offer::Text(path) = self.walk.offer(self.node, Request::Text)? else {
            return Ok(None);
        };
        with_folders(|folders| folders.is_direct = true);
        let folder = self.walk.folder(self.node, &path);
        Ok(folder.and_then(|folder| folder.join(path).into_os_string().into_string().ok()))
    }
}

/// Visits a value that has no nodes inside.
pub(super) fn visit_single<'de, V: Visitor<'de>>(offer: Offer, visitor: V) -> DeResult<V::Value> {
    match offer {
        Offer::Bool(value) => visitor.visit_bool(value),
        Offer::Unsigned(value) => visitor.visit_u64(value),
        Offer::Signed(value) => visitor.visit_i64(value),
        Offer::WideUnsigned(value) => visitor.visit_u128(value),
        Offer::WideSigned(value) => visitor.visit_i128(value),
        Offer::Float(value) => visitor.visit_f64(value),
        Offer::Text(text) => visitor.visit_string(text),
        Offer::TomlDate(text) => {
            visitor.visit_map(MapDeserializer::new([(TOML_DATE, text)].into_iter()))
        }
        Offer::Duration(value) => {
            let parts = [
                ("secs", value.as_secs()),
                ("nanos", value.subsec_nanos().into()),
            ];
            visitor.visit_map(MapDeserializer::new(parts.into_iter()))
        }
        Offer::Marker => MarkerDeserializer(MarkerDeserializer::DEPTH).deserialize_any(visitor),
        Offer::Unit | Offer::List(_) | Offer::Table(_) | Offer::Variant(..) => visitor.visit_unit(),
    }
}

/// Gives nested newtypes with nothing inside. It stands in for a value in a buffer: every type that
/// reads it fails, in a way that no real value causes.
struct MarkerDeserializer(u8);

impl MarkerDeserializer {
    /// Each newtype struct around a value takes one level away.
    const DEPTH: u8 = 6;
}

impl<'de> Deserializer<'de> for MarkerDeserializer {
    type Error = SerdeError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> DeResult<V::Value> {
        match self.0 {
            0 => visitor.visit_unit(),
            depth => visitor.visit_newtype_struct(Self(depth - 1)),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

/// The request for a number of the type `T`.
pub(super) const fn number<T: Setting>() -> Request {
    match T::SHAPE.kind {
        Kind::Number(numeric) => Request::Number(numeric),
        _ => Request::Any,
    }
}

/// Implements each method of `Deserializer` that only states a request, through `answer`.
macro_rules! requests {
    () => {
        $crate::types::serde::de::requests! {
            deserialize_any() Request::Any;
            deserialize_unit() Request::Any;
            deserialize_unit_struct(_: &'static str) Request::Any;
            deserialize_identifier() Request::Identifier;
            deserialize_bool() Request::Bool;
            deserialize_i8() number::<i8>();
            deserialize_i16() number::<i16>();
            deserialize_i32() number::<i32>();
            deserialize_i64() number::<i64>();
            deserialize_i128() number::<i128>();
            deserialize_u8() number::<u8>();
            deserialize_u16() number::<u16>();
            deserialize_u32() number::<u32>();
            deserialize_u64() number::<u64>();
            deserialize_u128() number::<u128>();
            deserialize_f32() number::<f32>();
            deserialize_f64() number::<f64>();
            deserialize_char() Request::Text;
            deserialize_str() Request::Text;
            deserialize_string() Request::Text;
            deserialize_bytes() Request::Text;
            deserialize_byte_buf() Request::Text;
            deserialize_seq() Request::List;
            deserialize_tuple(_: usize) Request::Tuple;
            deserialize_tuple_struct(_: &'static str, _: usize) Request::Tuple;
            deserialize_map() Request::Map;
            deserialize_struct(name: &'static str, fields: &'static [&'static str]) Request::Struct(name, fields);
            deserialize_enum(name: &'static str, variants: &'static [&'static str]) Request::Enum(name, variants);
        }
    };
    ($($method:ident($($name:tt: $type:ty),*) $request:expr;)+) => {$(
        fn $method<V: Visitor<'de>>(self, $($name: $type,)* visitor: V) -> DeResult<V::Value> {
            self.answer($request, visitor)
        }
    )+};
}
pub(super) use requests;

impl<'de> Deserializer<'de> for NodeDeserializer<'_, '_, '_> {
    type Error = SerdeError;

    requests!();

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> DeResult<V::Value> {
        match !self.walk.note(self.node).null_is_name && self.walk.is_none(self.node) {
            true => visitor.visit_none(),
            false => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        mut self,
        name: &'static str,
        visitor: V,
    ) -> DeResult<V::Value> {
        if name == SECRET {
            self.walk
                .flag(self.node, Flags::TAINTED | Flags::READ_AS_SECRET);
        } else if name == RELATIVE_PATH
            && let Some(path) = self.relative_path()?
        {
            return visitor.visit_newtype_struct(StringDeserializer::new(path));
        }
        visitor.visit_newtype_struct(self)
    }

    /// A struct asks for this at a key that it does not have.
    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> DeResult<V::Value> {
        self.walk.note_ignored(self.node);
        visitor.visit_unit()
    }
}
