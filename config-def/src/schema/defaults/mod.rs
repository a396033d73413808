//! Defaults, with their secrets hidden. Docs, templates and exported schemas get every value from here.

mod data;
mod digest;
mod json;
#[cfg(feature = "schema")]
mod preset;
mod secrecy;

pub(crate) use data::ShownValue;
#[cfg(feature = "schema")]
pub(crate) use digest::count_digests;
pub(crate) use json::{Json, is_unprintable, quoted};
#[cfg(feature = "schema")]
pub(crate) use preset::{COMPUTED, Preset, ShownDefault, known_part};
pub(crate) use secrecy::{Secrecy, SecrecyClass};
