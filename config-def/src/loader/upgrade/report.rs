//! The answer of `upgrade_from`.

use crate::report::secrecy::Shown;
use crate::report::{Origin, Problem, Report};
use std::fmt;

/// What an upgrade does to one deployment. It displays as a report for the operator, and holds no
/// secret.
#[derive(Clone, Debug, PartialEq)]
pub struct Upgrade {
    pub(super) refused: Vec<Problem>,
    pub(super) changed: Vec<ChangedValue>,
}

/// A key to which the new release gives another value than the old one did, from the same sources.
#[derive(Clone, Debug, PartialEq)]
pub struct ChangedValue {
    pub(super) key: Shown,
    pub(super) old: Option<Shown>,
    pub(super) new: Option<Shown>,
    pub(super) origin: Option<Origin>,
    pub(super) pin: Option<String>,
    /// The file that the pin is written for has sections, and the pin must stand above them.
    pub(super) file_has_sections: bool,
}

impl Upgrade {
    /// Whether the new release accepts the deployment, and gives every key the value that it had.
    pub fn is_empty(&self) -> bool {
        self.refused.is_empty() && self.changed.is_empty()
    }

    /// The errors that a load by the new release gives, each with its file and line. A missing key is
    /// among them only if the old release did not need it too.
    pub fn refused(&self) -> &[Problem] {
        &self.refused
    }

    /// The keys that get another value, in the old release's order.
    pub fn changed(&self) -> &[ChangedValue] {
        &self.changed
    }
}

impl ChangedValue {
    /// The full key.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// The value in the old release, if there was one. A secret reads `[hidden]`.
    pub fn old_value(&self) -> Option<&str> {
        self.old.as_deref()
    }

    /// The value in the new release, if there is one.
    pub fn new_value(&self) -> Option<&str> {
        self.new.as_deref()
    }

    /// Where the deployment sets the key. There is none if it leaves the key to its default.
    pub fn origin(&self) -> Option<&Origin> {
        self.origin.as_ref()
    }

    /// The line that keeps the old value, in the format of the deployment's strongest file. There is
    /// none for a secret, or if no line would give the new release that value. In TOML and INI it belongs
    /// above the first section.
    pub fn pin(&self) -> Option<&str> {
        self.pin.as_deref()
    }
}

impl fmt::Display for Upgrade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut blocks = Vec::new();
        if !self.refused.is_empty() {
            let report = Report {
                errors: &self.refused,
                warnings: &[],
            };
            blocks.push(format!(
                "The new release refuses this configuration:\n\n{report}"
            ));
        }
        let (set, unset): (Vec<_>, Vec<_>) =
            self.changed.iter().partition(|it| it.origin.is_some());
        for (title, changes) in [
            ("The new release reads these settings in another way:", set),
            ("These keys are not set, and their defaults change:", unset),
        ] {
            blocks.extend((!changes.is_empty()).then(|| title.into()));
            blocks.extend(changes.iter().map(|change| change.to_string()));
        }
        match blocks.is_empty() {
            true => writeln!(f, "The upgrade changes nothing for this configuration."),
            false => writeln!(f, "{}", blocks.join("\n\n")),
        }
    }
}

impl fmt::Display for ChangedValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let key = &self.key;
        match (&self.old, &self.new) {
            (Some(old), Some(new)) if old != new => {
                write!(f, "{key} changes from {old} to {new}.")?
            }
            (Some(old), None) => write!(f, "{key} was {old}, and now has no value.")?,
            (None, Some(new)) => write!(f, "{key} had no value, and is now {new}.")?,
            _ => write!(f, "{key} gets another value.")?,
        }
        if let Some(origin) = &self.origin {
            write!(f, "\n --> {origin}")?;
        }
        let Some(pin) = &self.pin else {
            return Ok(());
        };
        let place = match self.file_has_sections {
            true => " this above the first section:",
            false => "",
        };
        write!(f, "\n  = help: to keep the old value, write{place} {pin}")
    }
}
