//! References such as `${env:NAME}` in values.

mod builtin;
mod syntax;

use crate::limits::FILE_BYTES;
use crate::report::secrecy;
use crate::source::disk::Disk;
use builtin::Cache;
use std::error::Error;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use syntax::Piece;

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
    /// Set once `env`, `file` and `directory` are on. Programs that leave them off do not link them.
    pub builtin: Option<Builtin>,
    pub providers: Vec<(String, Arc<dyn Provider>)>,
    /// If given, `file` and `directory` read only below these.
    pub folders: Option<Vec<PathBuf>>,
    /// If given, `env` reads only names that fit one of these patterns.
    pub names: Option<Vec<String>>,
    /// What stands in for the process's environment, later ones first.
    pub variables: Vec<Arc<[(OsString, OsString)]>>,
}

type Builtin = fn(&mut Resolver<'_>, &str, &str) -> Result<String, String>;

/// Resolves the references of one load.
pub(crate) struct Resolver<'a> {
    references: &'a References,
    cache: Cache<'a>,
    /// The bytes that references have given so far.
    given: usize,
    disk: Disk,
}

/// What the key of a value is, as far as references care.
#[derive(Clone, Copy)]
pub(crate) struct Holder {
    pub secret: bool,
    /// The value may be meant for another program.
    pub free_form: bool,
}

const BUILTIN: [&str; 3] = ["env", "file", "directory"];

impl References {
    pub fn enable_builtin(&mut self) {
        self.builtin = Some(builtin::resolve);
    }
}

impl<'a> Resolver<'a> {
    pub fn new(references: &'a References, disk: Disk) -> Self {
        Self {
            references,
            cache: Cache::default(),
            given: 0,
            disk,
        }
    }

    /// The text with its references resolved, or `None` if it stays as it is.
    /// The error is the reason, which holds no value and no fallback.
    pub fn resolve(&mut self, text: &str, holder: Holder) -> Result<Option<String>, String> {
        if holder.secret && syntax::is_placeholder(text) {
            return Err(
                "The whole secret is a placeholder that nothing has filled in. \
                        To read a variable, write ${env:NAME}."
                    .into(),
            );
        }
        let is_on = self.references.builtin.is_some() || !self.references.providers.is_empty();
        let mut resolved = String::new();
        for piece in syntax::pieces(text) {
            match piece {
                Piece::Text(text) => resolved.push_str(text),
                Piece::Reference {
                    written,
                    provider,
                    body,
                } => match self.value(provider, body, holder, is_on)? {
                    Some(value) => resolved.push_str(&value),
                    None => resolved.push_str(written),
                },
            }
        }
        Ok((is_on && resolved != text).then_some(resolved))
    }

    /// What one reference gives, or `None` if it is plain text to this loader.
    fn value(
        &mut self,
        provider: &str,
        body: Option<&str>,
        holder: Holder,
        is_on: bool,
    ) -> Result<Option<String>, String> {
        self.count(0)?;
        let References {
            builtin, providers, ..
        } = self.references;
        let own = providers.iter().rfind(|(name, _)| name == provider);
        let body = body.ok_or("A reference has no closing }, or holds another reference.");
        let value = match (own, builtin, BUILTIN.contains(&provider)) {
            (Some((_, own)), ..) => ask(&**own, provider, body?)?,
            (None, Some(resolve), true) => resolve(self, provider, body?)?,
            (None, None, true) if !holder.free_form => {
                return Err(format!(
                    "This program has not turned ${{{provider}:...}} references on, \
                     which takes .references() on its loader. Write the value itself."
                ));
            }
            (None, _, false) if is_on => return Err(self.no_provider(provider, holder)),
            _ => return Ok(None),
        };
        self.count(value.len())?;
        Ok(Some(value))
    }

    /// A few references could otherwise give any amount of text.
    fn count(&mut self, bytes: usize) -> Result<(), String> {
        self.given += bytes;
        if self.given <= FILE_BYTES {
            return Ok(());
        }
        Err(format!(
            "All references together give more than the limit of {} MiB.",
            FILE_BYTES >> 20
        ))
    }

    fn no_provider(&self, provider: &str, holder: Holder) -> String {
        let builtin = self.references.builtin.map_or(&[][..], |_| &BUILTIN);
        let own = self
            .references
            .providers
            .iter()
            .map(|(name, _)| name.as_str());
        let known: Vec<&str> = builtin.iter().copied().chain(own).collect();
        let name = if holder.secret {
            "of that name".into()
        } else {
            secrecy::escape(provider)
        };
        format!(
            "There is no provider {name}. The providers are: {}. For a plain ${{, write $${{.",
            known.join(", ")
        )
    }
}

fn ask(own: &dyn Provider, name: &str, body: &str) -> Result<String, String> {
    own.get(body).map_err(|error| {
        let error = error.to_string();
        let mut mask = secrecy::Mask::new(&error);
        mask.hide_parts(&format!("${{{body}"));
        format!(
            "The provider {name} says: {}",
            secrecy::foreign(&mask.finish())
        )
    })
}
