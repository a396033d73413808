//! Looks up single variables, for references, `.env` files and the standard folders.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ffi::OsString;
use std::sync::{Arc, OnceLock};

/// The names and values that one call of `env_from` gave.
pub(crate) type GivenVariables = Arc<[(OsString, OsString)]>;

/// The variables that `env_from` gave, or else those of the process.
#[derive(Clone, Default)]
pub(crate) struct Environment {
    given: Vec<GivenVariables>,
    /// For each name, where it was given last: the number of the `env_from` call and the index in it.
    index: OnceLock<HashMap<String, (usize, usize)>>,
}

impl Environment {
    pub fn add(&mut self, variables: GivenVariables) {
        self.given.push(variables);
        self.index.take();
    }

    #[cfg(feature = "discover")]
    pub fn is_that_of_process(&self) -> bool {
        self.given.is_empty()
    }

    pub fn get(&self, name: &str) -> Option<OsString> {
        if self.given.is_empty() {
            return std::env::var_os(name);
        }
        let index = self.index.get_or_init(|| self.build_index());
        let &(call, place) = index.get(&*comparable(name))?;
        Some(self.given[call][place].1.clone())
    }

    fn build_index(&self) -> HashMap<String, (usize, usize)> {
        let mut index = HashMap::new();
        for (call, variables) in self.given.iter().enumerate() {
            for (place, (name, _)) in variables.iter().enumerate() {
                index.extend(
                    name.to_str()
                        .map(|name| (comparable(name).into(), (call, place))),
                );
            }
        }
        index
    }
}

/// The form in which the names of variables are compared. Windows ignores their case.
pub(super) fn comparable(name: &str) -> Cow<'_, str> {
    match cfg!(windows) {
        true => name.to_ascii_uppercase().into(),
        false => name.into(),
    }
}
