//! What is kept of a value from code besides its text, so that it arrives unchanged.
//!
//! A value from `.set` or from a default expression is written as text and merged like any other.
//! Some types lose data on that way: a strum enum drops what its variant holds, and a struct its
//! skipped fields. Such a type also writes an [`Original`]. The store keeps that with the entry, and
//! the type asks [`Reader::exact`](super::Reader::exact) for it when it is read again.

use super::Receiver;
use std::any::{Any, TypeId};
use std::sync::Arc;

/// What an [`Original`] stands for. One entry can have several, since wrappers and flattened
/// structs share the entry of the type around them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    /// The whole value of a type.
    Value(TypeId),
    /// A skipped field of a struct or enum, by a number that is unique within that type.
    Skipped(TypeId, usize),
    /// The variant of an untagged enum, whose text may fit other variants too.
    Variant(TypeId),
}

/// The most that a type's traits allow to keep of a value.
#[derive(Clone)]
pub enum Original {
    /// Gives the value again, as often as it is asked.
    Copy(Arc<dyn Fn(Receiver<'_>) + Send + Sync>),
    /// A skipped field that cannot be copied is taken out of the value that this default expression makes.
    InOwner(fn(Receiver<'_>)),
    /// The value cannot be copied, but a hash of its `Debug` text tells whether another equals it.
    Fingerprint { hash: u64, of: fn(&dyn Any) -> u64 },
    /// The value can be neither copied nor compared.
    Lost,
    /// The index that [`Subject::Variant`] asks for.
    Variant(usize),
}

impl Original {
    fn is_complete(&self) -> bool {
        !matches!(self, Self::Fingerprint { .. } | Self::Lost)
    }
}

/// The originals of a written value and of the values inside it. For most values it is empty.
#[derive(Clone, Default)]
pub struct Originals {
    pub(crate) own: Vec<(Subject, Original)>,
    /// Those of each item, entry or field that has some, with its place, in order.
    inside: Vec<(usize, Originals)>,
}

impl Originals {
    pub(crate) const NONE: &Self = &Self {
        own: Vec::new(),
        inside: Vec::new(),
    };

    /// The originals of the item, entry or field at `place`.
    pub(crate) fn at(&self, place: usize) -> &Self {
        let found = self.inside.binary_search_by_key(&place, |part| part.0);
        found.map_or(Self::NONE, |index| &self.inside[index].1)
    }

    /// Adds those of the next part.
    pub(super) fn push(&mut self, place: usize, part: Self) {
        if !part.own.is_empty() || !part.inside.is_empty() {
            self.inside.push((place, part));
        }
    }

    /// Keeps an original for the value itself, in place of any earlier one for the same subject.
    pub(crate) fn keep(&mut self, subject: Subject, original: Original) {
        self.own.retain(|(other, _)| *other != subject);
        self.own.push((subject, original));
    }

    /// Whether every original, at any depth, gives back all that it stands for.
    pub(super) fn are_complete(&self) -> bool {
        self.own.iter().all(|(_, original)| original.is_complete())
            && self.inside.iter().all(|part| part.1.are_complete())
    }

    /// Lets the skipped fields of `owner` that cannot be copied come from a new value of `expression`.
    pub(super) fn remake_skipped_fields(&mut self, owner: TypeId, expression: fn(Receiver<'_>)) {
        for (subject, original) in &mut self.own {
            if matches!(*subject, Subject::Skipped(id, _) if id == owner) && !original.is_complete()
            {
                *original = Original::InOwner(expression);
            }
        }
    }

    /// Forgets the skipped fields of which nothing could be kept, at any depth.
    pub(super) fn forget_lost_skipped_fields(&mut self) {
        (self.own).retain(|kept| !matches!(kept, (Subject::Skipped(..), Original::Lost)));
        for (_, part) in &mut self.inside {
            part.forget_lost_skipped_fields();
        }
    }
}
