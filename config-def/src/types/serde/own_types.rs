//! Serde's traits for this crate's types, so that a struct which still derives them can hold these.

use crate::types::{ByteSize, RelativePath, Secret};
use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;
use std::marker::PhantomData;
use std::path::PathBuf;

/// The names under which these types ask for a newtype struct. Other deserializers pass them by,
/// and this crate's own can tell from them what it is reading.
pub(super) const SECRET: &str = "config_def::Secret";
pub(super) const RELATIVE_PATH: &str = "config_def::RelativePath";

/// Reads the `T` inside a newtype struct.
struct NewtypeVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for NewtypeVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<T, D::Error> {
        T::deserialize(inner)
    }
}

/// As `T` does, but an error does not quote the value.
impl<'de, T: Deserialize<'de> + 'static> Deserialize<'de> for Secret<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        super::error::note_secret(super::shape::may_hold_map::<T>);
        let value = deserializer.deserialize_newtype_struct(SECRET, NewtypeVisitor(PhantomData));
        let hidden = |_| D::Error::custom("the secret is not a value of its type");
        value.map(Self::new).map_err(hidden)
    }
}

/// A leading `~` is the home folder. Other deserializers do not say which file they read, so with
/// them any other path stays as it is.
impl<'de> Deserialize<'de> for RelativePath {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let path: Result<PathBuf, _> =
            deserializer.deserialize_newtype_struct(RELATIVE_PATH, NewtypeVisitor(PhantomData));
        let folder = super::error::with_folders(|folders| folders.of(path.as_deref().ok()));
        Self::resolve(path?, folder.flatten().as_deref()).map_err(D::Error::custom)
    }
}

impl Serialize for RelativePath {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (**self).serialize(serializer)
    }
}

struct SizeVisitor;

impl Visitor<'_> for SizeVisitor {
    type Value = ByteSize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a size, such as 512, \"2MB\" or \"2MiB\"")
    }

    fn visit_u64<E: Error>(self, bytes: u64) -> Result<ByteSize, E> {
        Ok(bytes.into())
    }

    fn visit_i64<E: Error>(self, bytes: i64) -> Result<ByteSize, E> {
        self.visit_str(&bytes.to_string())
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<ByteSize, E> {
        text.trim().parse().map_err(E::custom)
    }
}

/// From a number of bytes, or from text with a unit.
impl<'de> Deserialize<'de> for ByteSize {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(SizeVisitor)
        } else {
            deserializer.deserialize_u64(SizeVisitor)
        }
    }
}

/// As a number of bytes.
impl Serialize for ByteSize {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(self.as_u64())
    }
}
