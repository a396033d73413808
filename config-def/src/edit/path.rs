//! A key in the one form that all its spellings share.

use crate::name;
use crate::scalar::Unit;
use crate::schema::{EnumId, FieldId, TypeId};

/// One step of a key.
#[derive(Clone, PartialEq)]
pub(super) enum KeyStep {
    /// A name that the program declares, in the program's spelling. It may have dots.
    Declared(String),
    /// A name that a user chose, such as that of a map's entry.
    Chosen(String),
    Index(usize),
}

/// What a key names.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum KeyTarget {
    /// A table on the way to the prefix that the file is read below.
    Outside,
    /// The whole configuration. Profiles and prefix overrides start here.
    Top,
    /// The table that holds the profiles.
    Profiles,
    /// The files that this one includes, or a part of that list.
    Includes,
    /// A value of this type, which is that of the field or of an item in it.
    Value(FieldId, TypeId),
    /// The name of a variant.
    Tag,
    /// The data of some variant of an enum.
    Content(EnumId),
    Unknown,
}

/// A profile or a prefix override: a part of a file whose keys beat the plain ones when it is chosen.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Overlay<'a> {
    None,
    Profile(&'a str),
    Prefix(&'a str),
}

/// Where a key leads from the top of a file.
#[derive(Clone)]
pub(super) struct FileKey {
    pub steps: Vec<KeyStep>,
    /// The start of a name whose other words stand in a nested table, as the `linger` of
    /// `linger: {ms: 5}`.
    pub unfinished: String,
    pub names: KeyTarget,
    /// What a bare number counts under the name that was used. An alias may have another unit.
    pub unit: Option<Unit>,
    /// The last written key on the way used a deprecated name.
    pub is_deprecated: bool,
    /// An empty table here would turn an optional section on.
    pub is_optional: bool,
    pub is_secret: bool,
    pub is_trusted: bool,
}

impl KeyStep {
    pub fn is_chosen(&self) -> bool {
        matches!(self, Self::Chosen(_))
    }

    pub fn text(&self) -> String {
        match self {
            Self::Declared(name) | Self::Chosen(name) => name.clone(),
            Self::Index(index) => index.to_string(),
        }
    }
}

/// Some steps as a dotted key.
pub(super) fn dotted(steps: &[KeyStep]) -> String {
    let texts: Vec<String> = steps.iter().map(KeyStep::text).collect();
    texts.join(".")
}

impl FileKey {
    pub fn new(names: KeyTarget) -> Self {
        Self {
            steps: Vec::new(),
            unfinished: String::new(),
            names,
            unit: None,
            is_deprecated: false,
            is_optional: false,
            is_secret: false,
            is_trusted: false,
        }
    }

    /// Whether this is a whole key, and not only the start of one.
    pub fn is_finished(&self) -> bool {
        self.unfinished.is_empty()
    }

    /// The steps that lead on from a table to this key. `None` if the key does not lie below it.
    pub fn steps_below(&self, table: &Self) -> Option<Vec<KeyStep>> {
        let mut rest = self.steps.strip_prefix(&table.steps[..])?.to_vec();
        if let Some(KeyStep::Chosen(name)) = rest.first_mut().filter(|_| !table.is_finished()) {
            match name.strip_prefix(&table.unfinished)? {
                "" => _ = rest.remove(0),
                inside => *name = inside.strip_prefix('.')?.into(),
            }
            return Some(rest);
        }
        for word in name::words(&table.unfinished) {
            let Some(KeyStep::Declared(name)) = rest.first_mut() else {
                return None;
            };
            let end = crate::schema::end_of_name(name, word)?;
            name.drain(..name::skip_separators(name.as_bytes(), end));
            if name.is_empty() {
                rest.remove(0);
            }
        }
        Some(rest)
    }
}
