//! Follows the keys of one file, and those that a caller names, through the schema.

mod follow;
mod walk;

use super::path::{FileKey, KeyStep, KeyTarget, Overlay};
use crate::declare::Merge;
use crate::format::Format;
use crate::scalar::Unit;
use crate::schema::{FieldId, Graph, KeySyntax, Kind, TypeId};
use std::sync::Arc;

const PROFILES: &str = "profiles";

/// All that decides which key a name in a file stands for.
pub(crate) struct Naming {
    pub graph: Arc<Graph>,
    pub format: Format,
    /// The prefix that the file is read below. It may be empty.
    pub below: String,
    pub env_prefix: Option<String>,
    pub has_profiles: bool,
    pub prefix_overrides: Vec<String>,
    /// The key with which a file includes others, unless the schema declares it too.
    pub include_key: Option<String>,
}

/// How a key is written, which decides where the names that users choose end in it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Writing {
    /// A dotted key with a value.
    Flat,
    /// A dotted key with more keys below it, as an INI header is.
    Header,
    /// A key of a nested format with a value.
    Nested,
    /// A key of a nested format with more keys below it. A chosen name is then all of the key.
    Table,
    Variable,
}

impl Writing {
    fn holds_keys(self) -> bool {
        matches!(self, Self::Header | Self::Table)
    }

    /// How the rest of a key counts, once some of it has been read.
    fn of_a_part(self) -> Self {
        match self {
            Self::Nested => Self::Flat,
            Self::Table => Self::Header,
            writing => writing,
        }
    }

    fn syntax(self) -> KeySyntax {
        match self {
            Self::Variable => KeySyntax::Variables,
            _ => KeySyntax::Keys,
        }
    }
}

impl Naming {
    /// Where a dotted key leads. It is one that a caller names, so it lacks the file's prefix.
    pub(super) fn resolve(&self, key: &str) -> FileKey {
        self.follow(&self.top(), key, Writing::Flat)
    }

    /// The steps of a path that follow the file's prefix.
    pub(super) fn own_steps<'a>(&self, path: &'a FileKey) -> &'a [KeyStep] {
        path.steps.get(self.top().steps.len()..).unwrap_or(&[])
    }

    /// The profile or the prefix override that a path lies in, and its steps within that.
    pub(super) fn split_overlay<'a>(&self, path: &'a FileKey) -> (Overlay<'a>, &'a [KeyStep]) {
        match self.own_steps(path) {
            [KeyStep::Declared(first), KeyStep::Chosen(name), rest @ ..]
                if self.has_profiles && first == PROFILES =>
            {
                (Overlay::Profile(name), rest)
            }
            [KeyStep::Declared(first), rest @ ..] if self.prefix_overrides.contains(first) => {
                (Overlay::Prefix(first), rest)
            }
            steps => (Overlay::None, steps),
        }
    }

    /// Whether a stronger source replaces the value of a key, and does not merge with it.
    pub(super) fn is_replaced_whole(&self, path: &FileKey) -> bool {
        self.declaration(path).is_none_or(|(field, ty)| {
            match self.graph[field].attributes().merge {
                Some(Merge::Append) if self.graph[field].ty == ty => false,
                Some(Merge::Replace) => true,
                _ => !self.graph.has_keys(ty) && !matches!(self.graph[ty].kind, Kind::Map(_)),
            }
        })
    }

    /// The field and the type of what a path names, if the schema declares them.
    pub(super) fn declaration(&self, path: &FileKey) -> Option<(FieldId, TypeId)> {
        match path.names {
            KeyTarget::Value(field, ty) if path.is_finished() => Some((field, ty)),
            _ => None,
        }
    }

    pub(super) fn kind(&self, path: &FileKey) -> Option<&Kind> {
        self.declaration(path).map(|(_, ty)| &self.graph[ty].kind)
    }

    /// The path of the table that holds all of a file.
    pub(super) fn start(&self) -> FileKey {
        match self.below.is_empty() {
            true => self.top(),
            false => FileKey::new(KeyTarget::Outside),
        }
    }

    fn top(&self) -> FileKey {
        let steps = self.below.split('.').filter(|step| !step.is_empty());
        FileKey {
            steps: steps.map(|step| KeyStep::Declared(step.into())).collect(),
            ..FileKey::new(KeyTarget::Top)
        }
    }

    /// What a bare number counts under an alias or a variable of a field.
    pub(super) fn unit_under(&self, field: FieldId, name: &str) -> Option<Unit> {
        let field = &self.graph[field];
        let named = Unit::of_key(name).filter(|_| field.attributes().unit.is_none());
        named.or(field.unit)
    }
}
