//! `Editor`, through which a program changes keys in a file.

use super::draft::Renaming;
use super::session::Session;
use crate::report::{Error, Problem};
use crate::types::AsKey;
use std::fmt;
use std::marker::PhantomData;
use std::path::Path;

/// Changes keys in one file. [`Loader::edit`](crate::Loader::edit) makes one.
///
/// It changes only the bytes that it must: comments, order, spelling, indentation, line ends and
/// encoding stay. Nothing reaches the disk before [`save`](Self::save), and a call that fails changes
/// nothing.
///
/// ```
/// use config_def::{ConfigDef, key};
///
/// #[derive(ConfigDef)]
/// struct Server {
///     port: u16,
///     #[config(default)]
///     hosts: Vec<String>,
/// }
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("server.properties");
/// std::fs::write(&path, "# Where to listen.\nPORT = 80\nhosts = north\n")?;
///
/// let mut editor = Server::loader().file(&path).edit(&path)?;
/// editor.set(key!(Server.port), "8080")?;
/// editor.unset("hosts")?;
/// assert!(editor.set("port", "many").is_err());
/// editor.save()?;
///
/// assert_eq!(std::fs::read_to_string(&path)?, "# Where to listen.\nPORT = 8080\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "an editor writes nothing until `save`"]
pub struct Editor<T> {
    session: Session,
    root: PhantomData<fn() -> T>,
}

/// The result of saving a file, with its warnings.
#[derive(Debug)]
pub struct Saved {
    warnings: Vec<Problem>,
}

impl<T> Editor<T> {
    pub(crate) fn new(session: Session) -> Self {
        let root = PhantomData;
        Self { session, root }
    }

    /// Gives a key a value, under whichever name the file has for it. A key that the file lacks is
    /// added.
    ///
    /// The text is read as that of a variable is, and written in the format's own type: `"8080"`
    /// becomes a number in TOML, and `"a,b"` a list. A key given as text also reaches into lists and
    /// maps, as in `"hosts.0.port"`.
    ///
    /// # Errors
    ///
    /// When the key is unknown or refuses the value, or when the change would alter other keys too.
    pub fn set(&mut self, key: impl AsKey<T>, text: impl AsRef<str>) -> Result<(), Error> {
        self.session.set(key.key_name(), text.as_ref())
    }

    /// Removes a key, a section, an entry or an item from the file. A key that the file does not
    /// have is no error.
    ///
    /// # Errors
    ///
    /// When neither the schema nor the file has the key, or when the change would alter other keys too.
    pub fn unset(&mut self, key: impl AsKey<T>) -> Result<(), Error> {
        self.session.unset(key.key_name())
    }

    /// Gives each key that has a deprecated name its new one, and says what that changed. A key keeps
    /// its place and its comments, unless the new name belongs in another table.
    ///
    /// # Errors
    ///
    /// When the file has both names of a key, with different values.
    pub fn migrate(&mut self) -> Result<Vec<Renaming>, Error> {
        self.session.migrate()
    }

    /// Writes the file, and creates it and its folders if need be. A new file is renamed over
    /// the old one, so a failure leaves the old text whole. Where that cannot be done, it writes in
    /// place, and only a crash during the write can damage the file.
    ///
    /// Warnings, such as that a stronger source still overrides a key, go to standard error or to
    /// [`on_warning`](crate::Loader::on_warning). The result has them too.
    ///
    /// # Errors
    ///
    /// When the edits together break a rule, when the file has changed since it was read, or when it
    /// cannot be written.
    pub fn save(&mut self) -> Result<Saved, Error> {
        let warnings = self.session.save()?;
        self.session.warn(&warnings);
        Ok(Saved { warnings })
    }

    /// The file, as it was named.
    pub fn path(&self) -> &Path {
        &self.session.file.path
    }
}

/// Shows none of the file's text, since that may hold a secret.
impl<T> fmt::Debug for Editor<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut editor = f.debug_struct("Editor");
        editor.field("path", &self.path()).finish_non_exhaustive()
    }
}

impl Saved {
    /// The warnings of the save. One of the kind [`Override`](crate::ProblemKind::Override) names a
    /// stronger source that still wins.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }
}
