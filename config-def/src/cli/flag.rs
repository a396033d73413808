//! The types with which a program describes its flags.

use super::keys::FlagTarget;

/// The spelling and help of a flag, for [`Loader::flag`](crate::Loader::flag) and
/// [`Loader::rename_flag`](crate::Loader::rename_flag). Both also take a plain name.
///
/// ```
/// use config_def::{ConfigDef, Flag, key};
///
/// #[derive(ConfigDef)]
/// struct Tool {
///     verbosity: u8,
/// }
///
/// let tool = Tool::loader()
///     .flag(Flag::new("verbose").short('v').count(), key!(Tool.verbosity))
///     .args_from(["tool", "-vvv"])
///     .load()?;
/// assert_eq!(tool.verbosity, 3);
/// # Ok::<(), config_def::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Flag {
    pub(super) long: Option<String>,
    pub(super) short: Option<char>,
    pub(super) bare: Option<String>,
    pub(super) count: bool,
    pub(super) help: Option<String>,
}

/// A flag that every command line gets, unless the program or a key has that name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BuiltinFlag {
    /// `--config FILE` adds a file that beats all other files and their profiles. It may repeat.
    Config,
    /// `--no-config` reads no file from the standard places. Only a loader with `discover` has it.
    NoConfig,
    /// `--set KEY=VALUE` sets any key. It may repeat.
    Set,
    /// `--check-config` loads, and only says whether that worked. `=json` gives the problems as JSON.
    CheckConfig,
    /// `--print-config` loads, and prints each key with its value and origin. `=json` gives them as JSON.
    PrintConfig,
    /// `--config-docs FORMAT` prints a reference, a JSON Schema or a template.
    ConfigDocs,
}

/// What a loader adds to the flags of its struct, or changes in the built-in ones.
#[derive(Clone, Default)]
pub(crate) struct FlagOptions {
    pub mapped: Vec<(Flag, FlagTarget)>,
    /// The new spelling of a built-in flag, or `None` to drop it. A later entry wins.
    pub changed: Vec<(BuiltinFlag, Option<Flag>)>,
    /// The loader searches the standard places, so `--no-config` has a meaning.
    pub has_discovery: bool,
}

impl Flag {
    /// A long flag. Its dashes may be left out.
    pub fn new(name: impl AsRef<str>) -> Self {
        Self {
            long: Some(name.as_ref().trim_start_matches('-').into()),
            ..Self::default()
        }
    }

    /// Adds a short spelling.
    pub fn short(mut self, letter: char) -> Self {
        self.short = Some(letter);
        self
    }

    /// Gives the value of the flag when it is typed alone.
    pub fn bare(mut self, value: impl Into<String>) -> Self {
        self.bare = Some(value.into());
        self
    }

    /// Makes the value of an integer key the number of times that the flag is typed, so that `-vvv`
    /// is 3.
    pub fn count(mut self) -> Self {
        self.count = true;
        self
    }

    /// Gives the text for `--help`, in place of the key's documentation.
    pub fn help(mut self, text: impl Into<String>) -> Self {
        self.help = Some(text.into());
        self
    }

    /// The flag that a schema keeps as plain data.
    pub(crate) fn of_mapped(mapped: &crate::schema::MappedFlag) -> Self {
        let crate::schema::MappedFlag {
            long,
            short,
            bare,
            count,
            help,
            ..
        } = mapped.clone();
        Self {
            long,
            short,
            bare,
            count,
            help,
        }
    }

    /// The flag as plain data, for the schema.
    pub(crate) fn mapped_to(&self, key: String) -> crate::schema::MappedFlag {
        let Self {
            long,
            short,
            bare,
            count,
            help,
        } = self.clone();
        crate::schema::MappedFlag {
            key,
            long,
            short,
            bare,
            count,
            help,
        }
    }

    /// Each spelling with its dashes, the long one first.
    pub(crate) fn spellings(&self) -> impl Iterator<Item = String> {
        let long = self.long.iter().map(|long| format!("--{long}"));
        long.chain(self.short.map(|short| format!("-{short}")))
    }
}

impl<Name: AsRef<str>> From<Name> for Flag {
    fn from(name: Name) -> Self {
        Self::new(name)
    }
}

impl BuiltinFlag {
    pub(super) const ALL: [Self; 6] = [
        Self::Config,
        Self::NoConfig,
        Self::Set,
        Self::CheckConfig,
        Self::PrintConfig,
        Self::ConfigDocs,
    ];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Config => "config",
            Self::NoConfig => "no-config",
            Self::Set => "set",
            Self::CheckConfig => "check-config",
            Self::PrintConfig => "print-config",
            Self::ConfigDocs => "config-docs",
        }
    }
}

impl FlagOptions {
    /// The spelling of a built-in flag, unless the program has dropped it.
    pub(super) fn builtin(&self, builtin: BuiltinFlag) -> Option<Flag> {
        match self.changed.iter().rfind(|(own, _)| *own == builtin) {
            _ if builtin == BuiltinFlag::NoConfig && !self.has_discovery => None,
            Some((_, flag)) => flag.clone(),
            None => Some(Flag::new(builtin.name())),
        }
    }
}
