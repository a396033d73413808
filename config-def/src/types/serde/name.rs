//! The deserializer of the name of an entry or of a variant.

use super::de::{DeResult, number, requests, visit_single};
use super::error::{Fault, SerdeError};
use super::guess::guess;
use super::notes::Request;
use super::offer::{self, Offer};
use crate::format::Format;
use crate::scalar;
use serde::de::value::StringDeserializer;
use serde::de::{Deserializer, Visitor};

pub(super) struct Name<'a> {
    pub text: String,
    pub spelling: NameStyle,
    /// Takes the request, if it is one that a struct or a buffer makes.
    pub request: &'a mut Option<Request>,
}

/// How the source has written a name.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum NameStyle {
    Exact,
    /// In YAML without quotes, where `1` is a number as a key too.
    PlainYaml,
    /// In a source such as a variable, which may have lost the name's case.
    Loose,
}

impl Name<'_> {
    fn offer(self, request: Request) -> DeResult<Offer> {
        let misread = |misread| SerdeError::new(Fault::Misread(misread));
        if matches!(request, Request::Any | Request::Identifier) {
            *self.request = Some(request);
        }
        Ok(match (request, self.spelling) {
            (Request::Any, NameStyle::PlainYaml) => guess(&self.text, Some(Format::Yaml)),
            (Request::Bool, _) => Offer::Bool(scalar::boolean(&self.text).map_err(misread)?),
            (Request::Number(numeric), _) => {
                offer::number(numeric, &self.text, None).map_err(misread)?
            }
            (Request::Enum(_, variants), spelling) => {
                let name = offer::variant_name(&self.text, variants)
                    .filter(|_| spelling == NameStyle::Loose);
                Offer::Variant(name.map_or(self.text, String::from), None)
            }
            _ => Offer::Text(self.text),
        })
    }

    fn answer<'de, V: Visitor<'de>>(self, request: Request, visitor: V) -> DeResult<V::Value> {
        match self.offer(request)? {
            Offer::Variant(name, _) => visitor.visit_enum(StringDeserializer::new(name)),
            single => visit_single(single, visitor),
        }
    }
}

impl<'de> Deserializer<'de> for Name<'_> {
    type Error = SerdeError;

    requests!();

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> DeResult<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> DeResult<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> DeResult<V::Value> {
        visitor.visit_unit()
    }
}
