//! What a loader adds to the declarations of its type.

use super::DefaultValue;

/// The calls on a loader that change which files and variables are right, as plain data. Sources
/// are not among them. Keys are full, dotted and spelled as declared.
#[derive(Clone, Default)]
pub(crate) struct LoaderFacts {
    /// The prefix that replaces the declared one. It may be empty.
    pub env_prefix: Option<String>,
    /// A tool's own defaults, weakest first. What one source gives inside a list, map or enum is one
    /// table under its key. They may be secret.
    pub defaults: Vec<(String, DefaultValue)>,
    /// The flags that the loader maps to keys, beside those that fields declare.
    pub flags: Vec<MappedFlag>,
    /// The key with which a file includes others.
    pub includes: Option<String>,
    /// The profile that the program names.
    pub profile: Option<String>,
    /// The key whose value chooses the profile.
    pub profile_key: Option<String>,
    /// The folded patterns of the unknown keys and variables to skip.
    pub ignored: Vec<String>,
    /// The folded prefixes below which a key beats the plain one, strongest first.
    pub prefix_overrides: Vec<String>,
    pub unknown_keys: Option<Unknown>,
    /// Whether `${env:NAME}` and the other built-in references are resolved.
    pub references: bool,
}

/// A flag that a loader adds for a key.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct MappedFlag {
    pub key: String,
    /// The long name, without its dashes.
    pub long: Option<String>,
    pub short: Option<char>,
    /// The value of the flag when it is typed alone.
    pub bare: Option<String>,
    /// The value of the flag is the number of times that it is typed.
    pub count: bool,
    /// The text for `--help`, in place of the key's docs.
    pub help: Option<String>,
}

/// What becomes of a key that the schema does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unknown {
    /// It fails the load.
    Error,
    /// It gives a warning.
    Warn,
    /// It is skipped.
    Ignore,
}

impl MappedFlag {
    /// Each spelling with its dashes, the long one first.
    pub fn spellings(&self) -> impl Iterator<Item = String> {
        let long = self.long.iter().map(|long| format!("--{long}"));
        long.chain(self.short.map(|short| format!("-{short}")))
    }
}
