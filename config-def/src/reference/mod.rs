//! References such as `${env:NAME}` in values.

mod builtin;
mod syntax;

use crate::disk::Disk;
use crate::echo;
use builtin::Files;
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
    files: Files,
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
            files: Files::default(),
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
                Piece::Reference { provider, body } => {
                    let has = |(name, _): &&(String, _)| name == provider;
                    let own = self
                        .references
                        .providers
                        .iter()
                        .rfind(has)
                        .map(|(_, own)| own);
                    let is_builtin = BUILTIN.contains(&provider);
                    if !is_on && (holder.free_form || !is_builtin) {
                        continue;
                    }
                    let body =
                        body.ok_or("A reference has no closing }, or holds another reference.");
                    resolved.push_str(&match (own, self.references.builtin) {
                        (Some(own), _) => ask(&**own, provider, body?)?,
                        (None, Some(resolve)) if is_builtin => resolve(self, provider, body?)?,
                        (None, None) if is_builtin => {
                            return Err(format!(
                                "This program has not turned ${{{provider}:...}} references on, \
                                 which takes .references() on its loader. Write the value itself."
                            ));
                        }
                        (None, _) => return Err(self.no_provider(provider, holder)),
                    });
                }
            }
            if resolved.len() > crate::limits::FILE_BYTES {
                return Err("The value grows past the limit for a file.".into());
            }
        }
        Ok((is_on && resolved != text).then_some(resolved))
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
            echo::escape(provider)
        };
        format!(
            "There is no provider {name}. The providers are: {}. For a plain ${{, write $${{.",
            known.join(", ")
        )
    }
}

fn ask(own: &dyn Provider, name: &str, body: &str) -> Result<String, String> {
    own.get(body).map_err(|error| {
        match echo::message_about(&error.to_string(), &format!("${{{body}")) {
            Some(error) => format!("The provider {name} says: {error}"),
            None => format!("The provider {name} has no value for it."),
        }
    })
}
