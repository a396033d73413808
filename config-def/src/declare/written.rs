//! A typed value, written back as text.

use super::{Originals, Section, Union};
use std::borrow::Cow;
use std::fmt;

/// What [`Setting::write`](super::Setting::write) gives.
#[derive(Clone)]
pub struct Output(pub(crate) Written, pub(crate) Originals);

/// A value as a source would give it.
#[derive(Clone)]
pub enum Written {
    /// `None`.
    Null,
    Text(Cow<'static, str>),
    /// Text that a serde type wrote as a string, so that it is not read back as a number.
    Quoted(String),
    /// A value whose type cannot write it, such as one with only `Deserialize`. It has no text to
    /// show, check or merge, and is read through its [`Original`](super::Original) alone.
    Opaque,
    List(Vec<Written>),
    Map(Vec<(String, Written)>),
    /// The fields of a struct that serde wrote. Unlike those of a map, the names are declared ones.
    #[cfg_attr(
        not(feature = "serde"),
        allow(dead_code, reason = "only serde writes it")
    )]
    Struct(Vec<(String, Written)>),
    /// One value for each field.
    Section(&'static Section, Vec<Written>),
    /// The index of a variant, and one value for each of its fields.
    Variant(&'static Union, usize, Vec<Written>),
}

impl Written {
    /// Whether the value holds a struct with a `validate` or `finish` function.
    pub(super) fn has_hooks(&self) -> bool {
        match self {
            Self::Section(own, _) if own.validate.is_some() || own.finish.is_some() => true,
            Self::Section(_, values) | Self::Variant(_, _, values) | Self::List(values) => {
                values.iter().any(Self::has_hooks)
            }
            Self::Map(entries) => entries.iter().any(|(_, value)| value.has_hooks()),
            _ => false,
        }
    }
}

impl Output {
    /// One piece of text.
    pub fn text(text: impl fmt::Display) -> Self {
        Self::of(Written::Text(text.to_string().into()))
    }

    /// A value that its text gives back in full.
    pub(crate) fn of(written: Written) -> Self {
        Self(written, Originals::default())
    }

    /// A map. It takes the entries one by one, since they may be many.
    pub(crate) fn of_entries(entries: &mut dyn Iterator<Item = (String, Self)>) -> Self {
        let mut originals = Originals::default();
        let written = entries.enumerate().map(|(place, (name, entry))| {
            originals.push(place, entry.1);
            (name, entry.0)
        });
        Self(Written::Map(written.collect()), originals)
    }

    /// A list, section or variant, which `whole` makes of the parts.
    pub(crate) fn of_parts(parts: Vec<Self>, whole: impl FnOnce(Vec<Written>) -> Written) -> Self {
        let mut originals = Originals::default();
        let written = parts.into_iter().enumerate().map(|(place, part)| {
            originals.push(place, part.1);
            part.0
        });
        Self(whole(written.collect()), originals)
    }
}

impl Written {
    pub(crate) fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Quoted(text) => Some(text),
            _ => None,
        }
    }

    /// The bytes of all names and texts in the value.
    pub(crate) fn text_length(&self) -> usize {
        match self {
            Self::Null | Self::Opaque | Self::Text(_) | Self::Quoted(_) => {
                self.as_text().map_or(0, str::len)
            }
            Self::List(parts) | Self::Section(_, parts) | Self::Variant(_, _, parts) => {
                parts.iter().map(Self::text_length).sum()
            }
            Self::Map(entries) | Self::Struct(entries) => entries
                .iter()
                .map(|(name, part)| name.len() + part.text_length())
                .sum(),
        }
    }

    pub(crate) fn into_text(self) -> Option<Cow<'static, str>> {
        match self {
            Self::Text(text) => Some(text),
            Self::Quoted(text) => Some(text.into()),
            _ => None,
        }
    }
}

impl fmt::Debug for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Output").finish_non_exhaustive()
    }
}
