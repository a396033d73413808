//! What a validation says of one key.

use crate::report::Problem;
use crate::schema::{KeyInfo, Schema};
use std::fmt;
use std::sync::Arc;

/// One key of a [`Validation`](crate::Validation): its value, its errors and the advice for a form.
#[derive(Clone)]
pub struct KeyValidation {
    pub(super) schema: Schema,
    /// The place in the schema of the key, or of the map that holds it.
    pub(super) info: usize,
    pub(super) last_step: Option<Arc<ChosenStep>>,
    pub(super) name: Box<str>,
    pub(super) value: Option<Box<str>>,
    pub(super) errors: Vec<Problem>,
    pub(super) recommended: Box<[String]>,
    pub(super) visible: bool,
    pub(super) required: bool,
}

/// An index or an entry's name on the way to a key. All keys below it share it.
pub(super) struct ChosenStep {
    pub text: Box<str>,
    pub previous: Option<Arc<Self>>,
}

impl KeyValidation {
    /// The full key, such as `hosts.0.port`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The value as canonical text, given or default. It is there when it fits the key's type, even
    /// if it breaks a rule. A secret reads `[hidden]`.
    pub fn value(&self) -> Option<&str> {
        self.value.as_deref()
    }

    /// What is wrong with the key. A list has an error for each bad item.
    pub fn errors(&self) -> &[Problem] {
        &self.errors
    }

    /// The values to offer: those of the `recommend` function, or else the valid values of an enum,
    /// `one_of` or `bool`, in declared order. For a list they are its possible items.
    pub fn recommended(&self) -> &[String] {
        &self.recommended
    }

    /// Whether a form should show the key. One that is not shown is still checked.
    pub fn visible(&self) -> bool {
        self.visible
    }

    /// Whether the key needs a value as things stand. A key of an optional section does only once
    /// the section is there.
    pub fn is_required(&self) -> bool {
        self.required
    }

    /// The full keys whose advice depends on this one, within the same item or entry.
    pub fn dependents(&self) -> Vec<String> {
        let dependents = self.info().dependents().iter();
        dependents.map(|key| self.fill_in(key)).collect()
    }

    /// What the schema says of the key. An entry of a map of plain values has the map's.
    pub fn info(&self) -> &KeyInfo {
        &self.schema.keys()[self.info]
    }

    /// A key of the schema, with this key's steps in place of `<n>` and `<name>`.
    pub(super) fn fill_in(&self, pattern: &str) -> String {
        let steps =
            std::iter::successors(self.last_step.as_deref(), |step| step.previous.as_deref());
        let mut steps: Vec<&str> = steps.map(|step| &*step.text).collect();
        let parts = pattern.split('.').map(|part| match part {
            crate::schema::ANY_ITEM | crate::schema::ANY_ENTRY => steps.pop().unwrap_or(part),
            _ => part,
        });
        parts.collect::<Vec<_>>().join(".")
    }
}

impl fmt::Debug for KeyValidation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("KeyValidation")
            .field("name", &self.name)
            .field("value", &self.value)
            .field("errors", &self.errors)
            .field("recommended", &self.recommended)
            .field("visible", &self.visible)
            .finish_non_exhaustive()
    }
}
