//! What a serde type says of a value.

use super::folders::Folders;
use crate::merge::NodeId;
use crate::scalar::Misread;
use serde::de::{self, Expected, Unexpected};
use std::cell::RefCell;
use std::fmt::{self, Display};

/// The error that a serde type gets and gives, with the node at which it arose.
#[derive(Clone)]
pub(super) struct SerdeError {
    pub fault: Fault,
    /// The innermost node that was being read.
    pub node: Option<NodeId>,
    /// The error is about the name of that node, and not about its value.
    pub is_of_name: bool,
}

/// What a type found wrong, as serde's error functions state it.
#[derive(Clone, PartialEq)]
pub(super) enum Fault {
    /// `found` holds the value, so it is only compared.
    Type {
        found: String,
        expected: String,
    },
    /// As `Type`, but some types put their parser's message where the expectation belongs.
    Value {
        found: String,
        expected: String,
    },
    Length {
        found: usize,
        expected: String,
    },
    Variant {
        found: String,
        valid: &'static [&'static str],
    },
    UnknownKey {
        name: String,
        valid: &'static [&'static str],
    },
    MissingKey(&'static str),
    RepeatedKey(&'static str),
    /// The type's own words, which may quote the value.
    Custom(String),
    Misread(Misread),
    /// The type has tried to read the marker that stands in for a value.
    Marker,
    /// The pass ends for a reason that the walk knows already.
    Stop,
}

/// What has happened inside a type, where the deserializer cannot see it.
#[derive(Default)]
pub(super) struct Trace {
    /// Every fault in order, with those that an untagged enum has swallowed.
    pub faults: Vec<Fault>,
    pub secrets: Secrets,
    pub folders: Folders,
}

/// How many times a `Secret` was read.
#[derive(Clone, Copy, Default)]
pub(super) struct Secrets {
    pub all: usize,
    pub maps: usize,
}

thread_local! {
    /// Serde makes errors through functions that take no deserializer, so they have no other way back.
    static TRACE: RefCell<Option<Trace>> = const { RefCell::new(None) };
}

/// Records a trace until it is dropped. The trace around it, if there is one, then goes on.
pub(super) struct Recording(Option<Trace>);

impl Recording {
    pub fn start() -> Self {
        Self(TRACE.replace(Some(Trace::default())))
    }

    pub fn finish(self) -> Trace {
        TRACE.take().unwrap_or_default()
    }
}

impl Drop for Recording {
    fn drop(&mut self) {
        TRACE.set(self.0.take());
    }
}

pub(super) fn note_secret(may_hold_map: fn() -> bool) {
    // The question runs the program's code, which other deserializers have no need for.
    let is_map = TRACE.with_borrow(Option::is_some) && may_hold_map();
    TRACE.with_borrow_mut(|trace| {
        if let Some(Trace { secrets, .. }) = trace {
            secrets.all += 1;
            secrets.maps += usize::from(is_map);
        }
    });
}

/// Uses the folders of the current recording, if there is one.
pub(super) fn with_folders<T>(act: impl FnOnce(&mut Folders) -> T) -> Option<T> {
    TRACE.with_borrow_mut(|trace| Some(act(&mut trace.as_mut()?.folders)))
}

/// How many times a `Secret` was read in the current recording.
pub(super) fn secrets_so_far() -> Secrets {
    TRACE
        .with_borrow(|trace| trace.as_ref().map(|trace| trace.secrets))
        .unwrap_or_default()
}

impl SerdeError {
    pub const STOP: Self = Self {
        fault: Fault::Stop,
        node: None,
        is_of_name: false,
    };

    pub fn new(fault: Fault) -> Self {
        TRACE.with_borrow_mut(|trace| {
            trace
                .iter_mut()
                .for_each(|trace| trace.faults.push(fault.clone()));
        });
        Self {
            fault,
            ..Self::STOP
        }
    }

    /// Places the error at a node, unless it has a place inside that.
    pub fn within(self, node: NodeId) -> Self {
        Self {
            node: self.node.or(Some(node)),
            ..self
        }
    }
}

/// A type may wrap this text in an error of its own, so it quotes no value.
impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sorted = |names: &[&str]| crate::name::suggest::sorted(names.to_vec());
        match self {
            Self::Type { expected, .. } | Self::Value { expected, .. } => {
                write!(f, "Expected {expected}.")
            }
            Self::Length { found, expected } => {
                write!(f, "Expected {expected}, but found {found}.")
            }
            Self::Variant { valid, .. } => write!(f, "Valid values are: {}", sorted(valid)),
            Self::UnknownKey { valid: [], .. } => f.write_str("It has a key that its type lacks."),
            Self::UnknownKey { valid, .. } => write!(f, "Valid keys are: {}", sorted(valid)),
            Self::MissingKey(name) => write!(f, "It needs the key {name}."),
            Self::RepeatedKey(name) => {
                write!(
                    f,
                    "It has the key {name} under two names. Keep one of them."
                )
            }
            Self::Custom(said) => f.write_str(said),
            Self::Misread(misread) => write!(f, "{misread}"),
            Self::Marker | Self::Stop => f.write_str("It cannot be read."),
        }
    }
}

impl Display for SerdeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.fault, f)
    }
}

impl fmt::Debug for SerdeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for SerdeError {}

impl de::Error for SerdeError {
    fn custom<T: Display>(reason: T) -> Self {
        let said = reason.to_string();
        // This is how a struct with `flatten` and `deny_unknown_fields` refuses a key.
        let unknown = said
            .strip_prefix("unknown field `")
            .and_then(|rest| rest.strip_suffix('`'));
        match unknown.filter(|name| !name.contains('`')) {
            Some(name) => Self::unknown_field(name, &[]),
            None => Self::new(Fault::Custom(said)),
        }
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::new(match found {
            Unexpected::NewtypeStruct => Fault::Marker,
            _ => Fault::Type {
                found: found.to_string(),
                expected: expected.to_string(),
            },
        })
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::new(Fault::Value {
            found: found.to_string(),
            expected: expected.to_string(),
        })
    }

    fn invalid_length(found: usize, expected: &dyn Expected) -> Self {
        let expected = expected.to_string();
        Self::new(Fault::Length { found, expected })
    }

    fn unknown_variant(found: &str, valid: &'static [&'static str]) -> Self {
        let found = found.to_owned();
        Self::new(Fault::Variant { found, valid })
    }

    fn unknown_field(name: &str, valid: &'static [&'static str]) -> Self {
        let name = name.to_owned();
        Self::new(Fault::UnknownKey { name, valid })
    }

    fn missing_field(name: &'static str) -> Self {
        Self::new(Fault::MissingKey(name))
    }

    fn duplicate_field(name: &'static str) -> Self {
        Self::new(Fault::RepeatedKey(name))
    }
}

impl serde::ser::Error for SerdeError {
    fn custom<T: Display>(reason: T) -> Self {
        <Self as de::Error>::custom(reason)
    }
}
