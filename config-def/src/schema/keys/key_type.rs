//! The type of a key, as public data.

use crate::scalar::Numeric;
use crate::schema::{EnumId, FieldId, Graph, Kind, Tagging, TypeId};
use std::fmt;

/// How many untagged enums may be spelled out within each other.
const DEEPEST_ALTERNATIVES: usize = 3;

/// What kind of value a key takes. It displays as the docs name it, such as `list of integer`.
///
/// ```
/// use config_def::{ConfigDef, KeyType};
///
/// #[derive(ConfigDef)]
/// struct Server {
///     ports: Vec<u16>,
/// }
///
/// let ports = Server::schema().keys()[0].key_type();
/// assert_eq!(ports, KeyType::List(Box::new(KeyType::Integer { min: 0, max: 65535 })));
/// assert_eq!(ports.to_string(), "list of integer");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum KeyType {
    /// `true` or `false`.
    Bool,
    /// A whole number. A key's `range` may narrow the limits.
    Integer {
        /// The least value of the Rust type.
        min: i128,
        /// The greatest value of the Rust type.
        max: u128,
    },
    /// A number that may have a fraction.
    Float,
    /// A length of time.
    Duration,
    /// A number of bytes.
    Size,
    /// Any text.
    Text,
    /// One character.
    Char,
    /// A path of a file or folder.
    Path,
    /// A text that a type parses, with that type's name, such as `socket address`.
    Parsed(String),
    /// One of these names: an enum without data, or the tag of one with data.
    Enum(Vec<String>),
    /// One of these variants: the name of one without data, or a table with the name as its one key.
    Variants(Vec<String>),
    /// Any of these types, as an untagged enum takes them.
    AnyOf(Vec<KeyType>),
    /// A list of any length.
    List(Box<KeyType>),
    /// A list that drops repeated items.
    Set(Box<KeyType>),
    /// A list of exactly these items.
    Tuple(Vec<KeyType>),
    /// A table whose names the user chooses.
    Map(Box<KeyType>),
    /// A table of declared keys, which are listed on their own.
    Section,
    /// An untagged enum within itself, or deep within others. It is not spelled out again.
    Nested,
    /// A value whose shape the schema does not know.
    Any,
    /// The settings of a plugin, which another schema reads later.
    Deferred,
}

impl Graph {
    /// The key that names the variant, if a type is an enum that has one.
    pub fn tag_of(&self, ty: TypeId) -> Option<&str> {
        match self[ty].kind {
            Kind::Enum(id) => self[id].tagging.tag(),
            _ => None,
        }
    }

    /// The type `ty`, which is that of `field` or of an item in it.
    pub fn key_type(&self, field: FieldId, ty: TypeId) -> KeyType {
        self.key_type_within(field, ty, &[])
    }

    fn key_type_within(&self, field: FieldId, ty: TypeId, around: &[EnumId]) -> KeyType {
        let of_item = |item: &TypeId| self.key_type_within(field, *item, around);
        let names = |id: &EnumId| {
            self[*id]
                .valid(self[field].rules())
                .names()
                .map(String::from)
                .collect()
        };
        match &self[ty].kind {
            Kind::Bool => KeyType::Bool,
            Kind::Number(Numeric::Integer(limits)) => KeyType::Integer {
                min: limits.min,
                max: limits.max,
            },
            Kind::Number(Numeric::Float32 | Numeric::Float64) => KeyType::Float,
            Kind::Number(Numeric::Duration) => KeyType::Duration,
            Kind::Number(Numeric::Size) => KeyType::Size,
            Kind::Text => KeyType::Text,
            Kind::Char => KeyType::Char,
            Kind::Path => KeyType::Path,
            Kind::Address(address) => KeyType::Parsed(address.name().into()),
            Kind::Parsed(name) => KeyType::Parsed(name.to_string()),
            Kind::Choice(id) => KeyType::Enum(names(id)),
            Kind::List(item) => KeyType::List(Box::new(of_item(item))),
            Kind::Set(item) => KeyType::Set(Box::new(of_item(item))),
            Kind::Tuple(items) => KeyType::Tuple(items.iter().map(of_item).collect()),
            Kind::Map(item) => KeyType::Map(Box::new(of_item(item))),
            Kind::Section(_) => KeyType::Section,
            Kind::Enum(id) => match self[*id].tagging {
                Tagging::Internal { .. } | Tagging::Adjacent { .. } => KeyType::Section,
                Tagging::External => KeyType::Variants(names(id)),
                Tagging::Untagged => self.alternatives(*id, around),
            },
            Kind::Any | Kind::Serde => KeyType::Any,
            Kind::Deferred => KeyType::Deferred,
        }
    }

    /// The types of the variants of an untagged enum. Those without data make one `Enum`.
    fn alternatives(&self, id: EnumId, around: &[EnumId]) -> KeyType {
        if around.contains(&id) || around.len() == DEEPEST_ALTERNATIVES {
            return KeyType::Nested;
        }
        let (variants, around) = (&self[id].variants, [around, &[id]].concat());
        let units = variants.iter().filter(|variant| variant.payload.is_none());
        let names: Vec<_> = units.map(|variant| variant.name.to_string()).collect();
        let mut types = Vec::new();
        for variant in variants {
            let own = match variant.payload {
                Some(payload) => self.key_type_within(payload, self[payload].ty, &around),
                None => KeyType::Enum(names.clone()),
            };
            if !types.contains(&own) {
                types.push(own);
            }
        }
        KeyType::AnyOf(types)
    }
}

impl fmt::Display for KeyType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = |types: &[Self]| types.iter().map(Self::to_string).collect::<Vec<_>>();
        f.write_str(match self {
            Self::Bool => "boolean",
            Self::Integer { .. } => "integer",
            Self::Float => "number",
            Self::Duration => "duration",
            Self::Size => "size",
            Self::Text => "string",
            Self::Char => "character",
            Self::Path => "path",
            Self::Parsed(name) => name,
            Self::Enum(_) | Self::Variants(_) => "enum",
            Self::Section => "section",
            Self::Nested => "nested value",
            Self::Any => "any",
            Self::Deferred => "plugin settings",
            Self::List(item) | Self::Set(item) => return write!(f, "list of {item}"),
            Self::Map(entry) => return write!(f, "map of {entry}"),
            Self::Tuple(items) => match &items[..] {
                [first, rest @ ..] if rest.iter().all(|item| item == first) => {
                    return write!(f, "list of {} × {first}", items.len());
                }
                _ => return write!(f, "list [{}]", names(items).join(", ")),
            },
            Self::AnyOf(types) => {
                let (names, mut distinct) = (names(types), Vec::new());
                for name in names {
                    if !distinct.contains(&name) {
                        distinct.push(name);
                    }
                }
                return f.write_str(&distinct.join(" or "));
            }
        })
    }
}
