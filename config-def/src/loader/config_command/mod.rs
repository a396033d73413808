//! The ready `config` subcommand.

mod completion;
mod definition;
mod file_choice;
mod hand_edit;
mod request;
mod show;
mod terminal;
mod write;

use super::run::Setup;
use super::{ConfigDef, Loader};
use super::{TypedLoad, load_as};
use crate::report::Error;
use clap::{ArgMatches, Command};
use request::{Action, ConfigRequest};
use std::fmt;
use std::marker::PhantomData;
use std::process::ExitCode;

/// A `config` subcommand for clap, with `get`, `set`, `unset`, `list`, `path`, `init`, `edit`,
/// `check`, `docs` and `migrate`. It needs the features `edit` and `cli`.
///
/// Make it the data of a variant in a clap derive, and [`run`](Self::run) it with the loader that
/// the program uses. Without a derive, start from [`Loader::config_command`].
///
/// ```
/// use config_def::clap::{Command, FromArgMatches};
/// use config_def::{ConfigCommand, ConfigDef};
///
/// #[derive(ConfigDef)]
/// struct Settings {
///     #[config(default = 88)]
///     line_length: u16,
/// }
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("lint.properties");
/// let loader = Settings::loader().optional_file(&path);
/// let command = Command::new("lint").subcommand(loader.config_command());
///
/// let matches = command.get_matches_from(["lint", "config", "set", "line-length", "100"]);
/// if let Some(("config", matches)) = matches.subcommand() {
///     let status = ConfigCommand::from_arg_matches(matches)?.run(&loader);
/// }
/// assert_eq!(loader.load()?.line_length, 100);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct ConfigCommand<T> {
    request: ConfigRequest,
    root: PhantomData<fn() -> T>,
}

/// A loader, and what a user has asked of it.
struct Run<'a> {
    setup: &'a Setup,
    load: TypedLoad,
    request: &'a ConfigRequest,
}

/// How a run ends, unless it returns an error for the caller to print.
#[derive(Clone, Copy)]
enum Ending {
    Done,
    /// The key has no value, or the user did not agree to a change.
    Undone,
    /// The errors that stopped it have been printed.
    Reported,
}

impl<T: ConfigDef> ConfigCommand<T> {
    /// Does what the user has typed, and gives the status to exit with.
    ///
    /// Answers go to standard output, and all else to standard error. The status is 0 when all is
    /// done, 1 when `get` finds no value or a change was not agreed to, and 2 after an error.
    pub fn run(&self, loader: &Loader<T>) -> ExitCode {
        let run = Run {
            setup: &loader.setup,
            load: load_as::<T>,
            request: &self.request,
        };
        ExitCode::from(match run.action() {
            Ok(Ending::Done) => 0,
            Ok(Ending::Undone) => 1,
            Ok(Ending::Reported) => 2,
            Err(error) => error.print(),
        })
    }
}

impl Run<'_> {
    fn action(&self) -> Result<Ending, Error> {
        match &self.request.action {
            Action::Get { key, secrets } => show::get(self, key, *secrets),
            Action::List(secrets) => show::list(self, *secrets),
            Action::Explain => show::explain(self),
            Action::Path => show::path(self),
            Action::Check => show::check(self),
            Action::Docs(format) => terminal::answer(&format.render(&self.setup.schema())),
            Action::Set { key, value } => write::set(self, key, value),
            Action::Unset { key } => write::unset(self, key),
            Action::Init => write::init(self),
            Action::Migrate(consent) => write::migrate(self, *consent),
            Action::Edit => hand_edit::edit(self),
        }
    }
}

impl<T: ConfigDef> Loader<T> {
    /// The subcommand `config` for a program that builds its clap command by hand.
    /// [`ConfigCommand`] takes its matches, through clap's `FromArgMatches`.
    pub fn config_command(&self) -> Command {
        definition::add_actions(Command::new("config"), &self.schema())
    }

    /// Prepares a command that has a [`ConfigCommand`] for `clap_complete`, so that the shell offers
    /// each key with its description, and after `config set KEY` the values of that key.
    ///
    /// The result is only for making completions, and not for parsing.
    pub fn for_completions(&self, command: Command) -> Command {
        completion::with_keys_as_subcommands(command, &self.schema())
    }
}

impl<T: ConfigDef> clap::Args for ConfigCommand<T> {
    fn augment_args(command: Command) -> Command {
        definition::add_actions(command, &T::schema())
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<T: ConfigDef> clap::Subcommand for ConfigCommand<T> {
    fn augment_subcommands(command: Command) -> Command {
        definition::add_actions(command, &T::schema())
    }

    fn augment_subcommands_for_update(command: Command) -> Command {
        Self::augment_subcommands(command)
    }

    fn has_subcommand(name: &str) -> bool {
        definition::actions(&[])
            .iter()
            .any(|action| action.get_name() == name)
    }
}

impl<T> clap::FromArgMatches for ConfigCommand<T> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let missing = || clap::Error::new(clap::error::ErrorKind::MissingSubcommand);
        Ok(Self {
            request: ConfigRequest::of(matches).ok_or_else(missing)?,
            root: PhantomData,
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}

impl<T> Clone for ConfigCommand<T> {
    fn clone(&self) -> Self {
        Self {
            request: self.request.clone(),
            root: PhantomData,
        }
    }
}

/// Shows nothing that was typed, since a value may be a secret.
impl<T> fmt::Debug for ConfigCommand<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ConfigCommand").finish_non_exhaustive()
    }
}
