//! What a serde type says of a value, and where in the sources that value stands.

use crate::declare::{Input, Invalid, Written};
use crate::name::suggest;
use crate::types::collections::BAD_NAME;
use serde::de::{self, Expected, Unexpected};
use std::fmt::Display;
use std::ptr;

#[derive(Debug, thiserror::Error)]
#[error("{reason}")]
pub(super) struct Error {
    pub reason: String,
    /// The type chose the words, so they may quote the value.
    foreign: bool,
    /// The innermost value that was being read. It is only compared.
    at: Option<*const Written>,
}

impl Error {
    /// For a reason that holds none of the value.
    pub fn own(reason: impl Display) -> Self {
        Self {
            reason: reason.to_string(),
            foreign: false,
            at: None,
        }
    }

    fn foreign(reason: impl Display) -> Self {
        Self {
            foreign: true,
            ..Self::own(reason)
        }
    }

    /// The error is about the name of an entry, not about its value.
    pub fn of_name(self) -> Self {
        Self {
            reason: format!("{BAD_NAME} {}", self.reason),
            ..self
        }
    }

    /// Places the error at `value`, unless it has a place inside it.
    pub fn within(self, value: Option<&Written>) -> Self {
        Self {
            at: self.at.or(value.map(ptr::from_ref)),
            ..self
        }
    }

    /// Forgets a place that is not in the snapshot.
    pub fn unplaced(self) -> Self {
        Self { at: None, ..self }
    }

    /// Reports the error at its own key. `tree` is the snapshot of `input`.
    pub fn report(&self, input: &mut Input<'_>, tree: &Written) -> Invalid {
        if let Some((place, part)) = self.part_that_holds_it(tree) {
            let mut places = 0..;
            let visited = input
                .0
                .items(&mut |item, _| match places.next() == Some(place) {
                    true => Err(self.report(item, part)),
                    false => Ok(()),
                });
            if let Err(invalid) = visited {
                return invalid;
            }
        }
        if self.foreign {
            input.0.reject_foreign(&self.reason)
        } else {
            input.0.reject(&self.reason)
        }
    }

    fn part_that_holds_it<'a>(&self, tree: &'a Written) -> Option<(usize, &'a Written)> {
        let holds = |(_, part): &(usize, &Written)| {
            self.at == Some(ptr::from_ref(*part)) || self.part_that_holds_it(part).is_some()
        };
        match tree {
            Written::List(items) => items.iter().enumerate().find(holds),
            Written::Map(entries) => entries.iter().map(|entry| &entry.1).enumerate().find(holds),
            _ => None,
        }
    }
}

/// Serde's own wording quotes the value, so each message here replaces one of its defaults.
impl de::Error for Error {
    fn custom<T: Display>(reason: T) -> Self {
        Self::foreign(reason)
    }

    fn invalid_type(_: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::own(format_args!("Expected {expected}."))
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        // Some types put their parser's message where the expectation belongs.
        Self {
            foreign: true,
            ..Self::invalid_type(found, expected)
        }
    }

    fn invalid_length(length: usize, expected: &dyn Expected) -> Self {
        Self::own(format_args!("Expected {expected}, but found {length}."))
    }

    fn unknown_variant(_: &str, names: &'static [&'static str]) -> Self {
        Self::own(format_args!(
            "Enum value not found. Valid values are: {}",
            suggest::sorted(names.to_vec())
        ))
    }

    fn unknown_field(_: &str, names: &'static [&'static str]) -> Self {
        Self::own(format_args!(
            "Valid keys are: {}",
            suggest::sorted(names.to_vec())
        ))
    }

    fn missing_field(name: &'static str) -> Self {
        Self::own(format_args!("It needs the key {name}."))
    }

    fn duplicate_field(name: &'static str) -> Self {
        Self::own(format_args!(
            "It has two spellings of the key {name}. Keep one of them."
        ))
    }
}

impl serde::ser::Error for Error {
    fn custom<T: Display>(reason: T) -> Self {
        Self::foreign(reason)
    }
}
