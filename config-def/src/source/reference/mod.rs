//! References such as `${env:NAME}` in values.

mod builtin;
mod resolver;
pub(super) mod syntax;

pub(crate) use resolver::{Holder, Resolution, Resolver};

use super::environment::{Environment, comparable};
use crate::name::glob;
use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;

/// Gives the values of one kind of reference, such as `${vault:db/password}`.
///
/// A function from `&str` to a `Result<String, _>` is a provider.
pub trait Provider: Send + Sync + 'static {
    /// The value for what stands between the provider's name with its colon, and the `}`.
    ///
    /// # Errors
    ///
    /// When there is none. The report gives the error, so it should hold no secret.
    fn get(&self, reference: &str) -> Result<String, Box<dyn Error + Send + Sync>>;
}

impl<F, E> Provider for F
where
    F: Fn(&str) -> Result<String, E> + Send + Sync + 'static,
    E: Into<Box<dyn Error + Send + Sync>>,
{
    fn get(&self, reference: &str) -> Result<String, Box<dyn Error + Send + Sync>> {
        self(reference).map_err(Into::into)
    }
}

/// Which references a loader resolves, and what they may read.
#[derive(Clone, Default)]
pub(crate) struct References {
    /// `${NAME}` and the providers `env`, `file` and `directory` are on.
    pub builtin: bool,
    /// The program's own providers. Of two with one name, the later counts.
    pub providers: Vec<(String, Arc<dyn Provider>)>,
    /// If given, `file` and `directory` read only below these.
    pub folders: Option<Vec<PathBuf>>,
    /// If given, only the variables that fit one of these patterns are read.
    pub names: Option<Vec<String>>,
    pub environment: Environment,
}

impl References {
    /// Whether the loader resolves any references. Only then is `$${` an escape.
    pub(super) fn are_on(&self) -> bool {
        self.builtin || !self.providers.is_empty()
    }

    /// The program's own provider of this name.
    pub(super) fn provider(&self, name: &str) -> Option<&dyn Provider> {
        let (_, provider) = self.providers.iter().rfind(|(own, _)| own == name)?;
        Some(&**provider)
    }

    /// Whether `confine_variables` lets a variable be read.
    pub(super) fn may_read(&self, name: &str) -> bool {
        let fits = |pattern: &String| glob::matches(&comparable(pattern), &comparable(name));
        (self.names.as_ref()).is_none_or(|patterns| patterns.iter().any(fits))
    }
}
