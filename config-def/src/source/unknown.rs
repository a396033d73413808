//! What a loader says about the names that its schema does not have.

use crate::name::{self, glob};
use crate::report::Severity;
use crate::schema::Unknown;

#[derive(Clone, Default)]
pub(crate) struct UnknownRules {
    /// What the program chose with `unknown_keys`. Without it, an unknown key is an error, and an
    /// unknown variable is one only if it is nearly a real one.
    pub action: Option<Unknown>,
    /// Folded patterns of the keys and variables to skip.
    pub ignored: Vec<String>,
}

impl UnknownRules {
    /// Whether one of the loader's patterns covers a name.
    pub fn ignores(&self, written: &str) -> bool {
        (self.ignored.iter()).any(|pattern| glob::matches(pattern, &name::fold(written)))
    }

    /// How to report an unknown name, if at all. `usual` holds unless the loader says otherwise.
    pub(super) fn severity(&self, written: &str, usual: Severity) -> Option<Severity> {
        match self.action {
            _ if self.ignores(written) => None,
            Some(Unknown::Ignore) => None,
            Some(Unknown::Warn) => Some(Severity::Warning),
            Some(Unknown::Error) => Some(Severity::Error),
            None => Some(usual),
        }
    }
}
