//! Tells from a Rust type what its request does not.
//!
//! A secret of another crate, a path and a `String` all ask for plain text.

use crate::merge::Flags;
use crate::types::RelativePath;
use std::any::type_name;
use std::path::PathBuf;

/// The flags of a node that is read as a `T`.
pub(super) fn flags_of<T>() -> Flags {
    // The secrets of `secrecy` are boxes. A newtype around one hides its name, but has its size.
    let is_box = std::mem::needs_drop::<T>() && size_of::<T>() <= size_of::<Box<str>>();
    let innermost = || type_name::<T>().rsplit('<').next().unwrap_or_default();
    if type_name::<T>().contains("secrecy::") {
        Flags::TAINTED
    } else if is_box && innermost().contains("::") && !innermost().starts_with("std::") {
        Flags::UNSEEN
    } else if is_last_of::<T, PathBuf>() || is_last_of::<T, RelativePath>() {
        Flags::READ_AS_PATHS
    } else {
        Flags::empty()
    }
}

/// Whether a `T` is a `Last`, or a container of them.
fn is_last_of<T, Last>() -> bool {
    type_name::<T>()
        .trim_end_matches('>')
        .ends_with(type_name::<Last>())
}

pub(super) fn is_string<T>() -> bool {
    type_name::<T>() == type_name::<String>()
}

/// Whether a `T` is a copy of any value, from which some other type is read later. Serde's buffers
/// are such copies, and so are the `Value` types of its formats.
pub(super) fn is_copy<T>() -> bool {
    let name = type_name::<T>();
    name.starts_with("serde") || name.ends_with("::Value")
}
