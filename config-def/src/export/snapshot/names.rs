//! The words that the format has for types and for the values of attributes.

use crate::declare::{Importance, Merge, Width};
use crate::scalar::{IntegerType, Numeric};
use crate::schema::{Address, Kind, Unknown};

macro_rules! integer {
    ($type:ty, $non_zero:literal) => {
        Kind::Number(Numeric::Integer(&IntegerType {
            min: <$type>::MIN as i128,
            max: <$type>::MAX as u128,
            non_zero: $non_zero,
        }))
    };
}

/// The types that hold no other. A `usize` has the values, and so the name, of one of them.
pub(super) const SIMPLE_TYPES: &[(&str, Kind)] = &[
    ("string", Kind::Text),
    ("bool", Kind::Bool),
    ("u8", integer!(u8, false)),
    ("u16", integer!(u16, false)),
    ("u32", integer!(u32, false)),
    ("u64", integer!(u64, false)),
    ("u128", integer!(u128, false)),
    ("i8", integer!(i8, false)),
    ("i16", integer!(i16, false)),
    ("i32", integer!(i32, false)),
    ("i64", integer!(i64, false)),
    ("i128", integer!(i128, false)),
    ("nonzero_u8", integer!(u8, true)),
    ("nonzero_u16", integer!(u16, true)),
    ("nonzero_u32", integer!(u32, true)),
    ("nonzero_u64", integer!(u64, true)),
    ("nonzero_u128", integer!(u128, true)),
    ("nonzero_i8", integer!(i8, true)),
    ("nonzero_i16", integer!(i16, true)),
    ("nonzero_i32", integer!(i32, true)),
    ("nonzero_i64", integer!(i64, true)),
    ("nonzero_i128", integer!(i128, true)),
    ("f32", Kind::Number(Numeric::Float32)),
    ("f64", Kind::Number(Numeric::Float64)),
    ("duration", Kind::Number(Numeric::Duration)),
    ("size", Kind::Number(Numeric::Size)),
    ("char", Kind::Char),
    ("path", Kind::Path),
    ("ip", Kind::Address(Address::Ip)),
    ("ipv4", Kind::Address(Address::Ipv4)),
    ("ipv6", Kind::Address(Address::Ipv6)),
    ("socket", Kind::Address(Address::Socket)),
    ("socket_v4", Kind::Address(Address::SocketV4)),
    ("socket_v6", Kind::Address(Address::SocketV6)),
    ("any", Kind::Any),
    ("serde", Kind::Serde),
    ("deferred", Kind::Deferred),
];

pub(super) const MERGES: &[(&str, Merge)] =
    &[("append", Merge::Append), ("replace", Merge::Replace)];

pub(super) const IMPORTANCES: &[(&str, Importance)] = &[
    ("high", Importance::High),
    ("medium", Importance::Medium),
    ("low", Importance::Low),
];

pub(super) const WIDTHS: &[(&str, Width)] = &[
    ("short", Width::Short),
    ("medium", Width::Medium),
    ("long", Width::Long),
];

pub(super) const UNKNOWN_KEYS: &[(&str, Unknown)] = &[
    ("error", Unknown::Error),
    ("warn", Unknown::Warn),
    ("ignore", Unknown::Ignore),
];

pub(super) fn name_of<T: PartialEq>(
    words: &[(&'static str, T)],
    value: &T,
) -> Option<&'static str> {
    let found = words.iter().find(|(_, known)| known == value);
    found.map(|(name, _)| *name)
}

/// The name of a type that holds no other.
pub(crate) fn simple_name(kind: &Kind) -> Option<&'static str> {
    name_of(SIMPLE_TYPES, kind)
}
