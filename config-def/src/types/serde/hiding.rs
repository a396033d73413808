//! Tells from a Rust type whether the value that it reads may be a secret of another crate.
//!
//! Such a secret asks for plain text, so the deserializer learns nothing from the request.

use crate::merge::Flags;
use std::any::type_name;

/// The flags of a node that is read as a `T`.
pub(super) fn flags_of<T>() -> Flags {
    // The secrets of `secrecy` are boxes. A newtype around one hides its name, but has its size.
    let is_box = std::mem::needs_drop::<T>() && size_of::<T>() <= size_of::<Box<str>>();
    let innermost = || type_name::<T>().rsplit('<').next().unwrap_or_default();
    if type_name::<T>().contains("secrecy::") {
        Flags::TAINTED
    } else if is_box && innermost().contains("::") && !innermost().starts_with("std::") {
        Flags::UNSEEN
    } else {
        Flags::empty()
    }
}

/// Whether a `T` is a copy of any value, from which some other type is read later. Serde's buffers
/// are such copies, and so are the `Value` types of its formats.
pub(super) fn is_copy<T>() -> bool {
    let name = type_name::<T>();
    name.starts_with("serde") || name.ends_with("::Value")
}

/// Whether a `T` is or holds a map, as far as its name tells.
pub(super) fn may_hold_map<T>() -> bool {
    type_name::<T>().contains("Map<")
}
