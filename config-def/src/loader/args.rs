//! The calls that read the command line and change its flags.

use super::command_line::{Arguments, CommandLine};
use super::run::Setup;
use super::{ConfigDef, Loader, TypedLoad, load_as};
use crate::cli::{
    self, AnswerFormat, BuiltinFlag, CommandUse, EarlyEnd, Flag, FlagRequest, FlagSet, Invocation,
    Keys, ModernFlag, Parsed,
};
use crate::inspect::Record;
use crate::merge::Inputs;
use crate::report::{Error, ErrorKind, Layer};
use crate::schema::MappedFlag;
use crate::source::Reading;
use crate::types::AsKey;
use clap::{ArgMatches, Command};
use std::ffi::OsString;
use std::sync::Arc;

/// The answer to a check that finds no error.
pub(super) const ALL_IS_VALID: &str = "OK: the configuration is valid.\n";

impl<T: ConfigDef> Loader<T> {
    /// Reads the arguments of the process: the flags of the keys, the
    /// [built-in ones](BuiltinFlag) and `--help`.
    ///
    /// They are parsed once, at the first load, so other calls may follow this one. A loader has
    /// one command line: the last that it is given.
    pub fn args(self) -> Self {
        self.args_from(std::env::args_os())
    }

    /// As [`args`](Self::args), with these arguments. The first is the name of the program.
    ///
    /// ```
    /// use config_def::{ConfigDef, Flag, key};
    ///
    /// #[derive(ConfigDef)]
    /// struct Server {
    ///     #[config(flag, short = 'p')]
    ///     port: u16,
    ///     workers: u8,
    /// }
    ///
    /// let server = Server::loader()
    ///     .flag(Flag::new("jobs").bare("4"), key!(Server.workers))
    ///     .args_from(["server", "-p", "9000", "--jobs"])
    ///     .load()?;
    /// assert_eq!((server.port, server.workers), (9000, 4));
    /// # Ok::<(), config_def::Error>(())
    /// ```
    pub fn args_from(self, argv: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.with_input(ArgsInput::Arguments(
            argv.into_iter().map(Into::into).collect(),
        ))
    }

    /// Gives [`args`](Self::args) a command to start from, with the program's name, version and
    /// own arguments. [`arg_matches`](Self::arg_matches) has their values.
    ///
    /// ```
    /// use config_def::{ConfigDef, clap::Arg, clap::Command};
    ///
    /// #[derive(Debug, ConfigDef)]
    /// struct App {
    ///     #[config(flag)]
    ///     port: u16,
    /// }
    ///
    /// let command = Command::new("serve").version("1.0").arg(Arg::new("folder"));
    /// let loader = App::loader().command(command).args_from(["serve", "--port=80", "public"]);
    /// assert_eq!(loader.load()?.port, 80);
    /// let folder = loader.arg_matches().unwrap().get_one::<String>("folder");
    /// assert_eq!(folder.unwrap(), "public");
    /// # Ok::<(), config_def::Error>(())
    /// ```
    pub fn command(mut self, command: Command) -> Self {
        self.command_line().command = Some(Arc::new(move || command.clone()));
        self
    }

    /// What clap made of the command line, if the loader has one. It is complete when a load succeeds.
    pub fn arg_matches(&self) -> Option<&ArgMatches> {
        self.setup.arguments().map(Arguments::matches)
    }

    /// Adds this loader's flags to a command that the program parses itself, or makes completions
    /// from. [`matches`](Self::matches) takes the result.
    ///
    /// ```
    /// use config_def::{ConfigDef, clap::Command};
    ///
    /// #[derive(Debug, ConfigDef)]
    /// struct App {
    ///     #[config(flag)]
    ///     port: u16,
    /// }
    ///
    /// let loader = App::loader();
    /// let matches = loader.augment(Command::new("serve")).get_matches_from(["serve", "--port=80"]);
    /// assert_eq!(loader.matches(&matches).load()?.port, 80);
    /// # Ok::<(), config_def::Error>(())
    /// ```
    pub fn augment(&self, command: Command) -> Command {
        let schema = self.schema();
        cli::add_flags(
            command,
            &self.setup.flag_set(),
            CommandUse::Augment(&schema),
        )
    }

    /// Reads the flags from the matches of an [augmented](Self::augment) command, or from
    /// [`Args`](crate::Args).
    pub fn matches(self, matches: &ArgMatches) -> Self {
        self.with_input(ArgsInput::Matches(matches.clone()))
    }

    /// Adds a flag for a key, as `#[config(flag)]` does, to a struct that cannot be changed. It
    /// counts as declared after the struct's own flags. [`args_from`](Self::args_from) has an example.
    pub fn flag(mut self, flag: impl Into<Flag>, key: impl AsKey<T>) -> Self {
        self.setup
            .map_flag(flag.into(), key.key_name(), key.key_path());
        self
    }

    /// Gives a built-in flag another name, or a short spelling.
    ///
    /// ```
    /// use config_def::{BuiltinFlag, ConfigDef};
    ///
    /// #[derive(Debug, ConfigDef)]
    /// struct App {
    ///     port: u16,
    /// }
    ///
    /// let loader = App::loader().rename_flag(BuiltinFlag::Set, "property");
    /// assert_eq!(loader.args_from(["app", "--property", "port=80"]).load()?.port, 80);
    /// # Ok::<(), config_def::Error>(())
    /// ```
    pub fn rename_flag(mut self, builtin: BuiltinFlag, flag: impl Into<Flag>) -> Self {
        let changed = &mut self.command_line().flags.changed;
        changed.push((builtin, Some(flag.into())));
        self
    }

    /// Drops a built-in flag.
    pub fn without_flag(mut self, builtin: BuiltinFlag) -> Self {
        self.command_line().flags.changed.push((builtin, None));
        self
    }

    /// The command line's settings, for a change that the next load has to see.
    fn command_line(&mut self) -> &mut CommandLine {
        self.setup.command_line.parsed.take();
        &mut self.setup.command_line
    }

    fn with_input(mut self, input: ArgsInput) -> Self {
        let parser = move |setup: &Setup| input.parse(setup, load_as::<T>);
        self.command_line().parser = Some(Arc::new(parser));
        self
    }
}

/// A command line, before or after clap has split it.
enum ArgsInput {
    Arguments(Vec<OsString>),
    Matches(ArgMatches),
}

/// What was typed, with the load that `--check-config` and `--print-config` need.
struct ParsedArguments {
    invocation: Invocation,
    load: TypedLoad,
}

impl ArgsInput {
    fn parse(&self, setup: &Setup, load: TypedLoad) -> Arc<dyn Arguments> {
        let flags = setup.flag_set();
        let parsed = match self {
            Self::Arguments(argv) => {
                cli::parse(&|| setup.command(&flags, CommandUse::Parse), &flags, argv)
            }
            Self::Matches(matches) => Parsed::from(matches.clone()),
        };
        Arc::new(ParsedArguments {
            invocation: Invocation::new(flags, parsed),
            load,
        })
    }
}

impl Setup {
    fn keys(&self) -> Keys {
        Keys(Arc::clone(&self.graph))
    }

    fn map_flag(&mut self, flag: Flag, name: &str, idents: Option<&[&str]>) {
        if let Some(path) = self.path_of(name, idents)
            && let Some(&field) = path.last()
        {
            let target = self.keys().target(self.graph.key_of_path(&path), field);
            self.command_line.parsed.take();
            self.command_line.flags.mapped.push((flag, target));
        }
    }

    /// The flags that the loader maps to keys, as a schema keeps them.
    pub(super) fn mapped_flags(&self) -> Vec<MappedFlag> {
        let mapped = self.command_line.flags.mapped.iter();
        mapped
            .map(|(flag, target)| flag.mapped_to(target.key.clone()))
            .collect()
    }

    pub(super) fn restore_flags(&mut self, flags: &[MappedFlag]) {
        flags
            .iter()
            .for_each(|mapped| self.map_flag(Flag::of_mapped(mapped), &mapped.key, None));
    }

    pub(super) fn flag_set(&self) -> FlagSet {
        let modern = match self.legacy.deprecated {
            true => ModernFlag::Deprecated,
            false => ModernFlag::Switch,
        };
        let modern = self.legacy.has_switch().then_some(modern);
        FlagSet::new(self.keys(), &self.command_line.flags, modern)
    }

    fn command(&self, flags: &FlagSet, purpose: CommandUse<'_>) -> Command {
        // Users never see this name, because clap takes the one for its usage line from the arguments.
        let own = self.command_line.command.as_ref();
        let command = own.map_or_else(|| Command::new("program"), |own| own());
        cli::add_flags(command, flags, purpose)
    }
}

impl ParsedArguments {
    /// Loads, and answers with what `describe` says of a valid configuration, or else with the problems.
    fn answer_load(
        &self,
        setup: &Setup,
        format: AnswerFormat,
        describe: impl FnOnce(&Record) -> String,
    ) -> Error {
        match ((self.load)(setup), format) {
            (Ok(record), _) => Error::output(ErrorKind::Output, describe(&record), record.warnings),
            (Err(error), AnswerFormat::Text) => error,
            (Err(error), AnswerFormat::Json) => {
                let json = error.to_json();
                error.answered_with(json)
            }
        }
    }
}

impl Arguments for ParsedArguments {
    fn read(&self, into: &mut Reading<'_>) {
        self.invocation.read(into);
    }

    fn add_inputs(&self, inputs: &mut Inputs) {
        let flags = &self.invocation.flags;
        let key_flags = flags.key_flags();
        inputs
            .flags
            .extend(key_flags.map(|(name, target)| (target.key.clone(), name.to_owned())));
        inputs.layers.push(Layer::Flag);
        inputs.set_flag = flags.name_of(BuiltinFlag::Set).map(String::from);
        if inputs.set_flag.is_some() {
            inputs.layers.push(Layer::KeyValue);
        }
        if flags.name_of(BuiltinFlag::Config).is_some() {
            inputs.layers.push(Layer::File);
        }
    }

    #[cfg(feature = "discover")]
    fn turns_discovery_off(&self) -> bool {
        self.invocation.has_switch(BuiltinFlag::NoConfig)
    }

    #[cfg(feature = "discover")]
    fn config_paths(&self) -> Vec<std::path::PathBuf> {
        self.invocation.config_paths()
    }

    fn modern(&self) -> Option<bool> {
        self.invocation.modern
    }

    fn answer(&self, setup: &Setup) -> Option<Error> {
        let Invocation { flags, parsed, .. } = &self.invocation;
        let text = |kind, text| Error::output(kind, text, Vec::new());
        let help = |argv| {
            let command = setup.command(flags, CommandUse::Help(&setup.schema()));
            text(ErrorKind::Help, cli::help_for(command, argv))
        };
        Some(match (&parsed.early_end, &self.invocation.request) {
            (Some(EarlyEnd::Help(argv)), _) => help(argv),
            (Some(EarlyEnd::NoArguments(argv)), _) => help(argv).in_place_of_a_run(),
            (Some(EarlyEnd::Version(version)), _) => text(ErrorKind::Version, version.clone()),
            (_, None) => return None,
            (_, Some(FlagRequest::Docs(Ok(format)))) => {
                text(ErrorKind::Output, format.render(&setup.schema()))
            }
            (_, Some(FlagRequest::Docs(Err(problem)))) => Error::new(vec![problem.clone()]),
            (_, Some(FlagRequest::Check(format))) => {
                self.answer_load(setup, *format, |record| match format {
                    AnswerFormat::Text => ALL_IS_VALID.into(),
                    AnswerFormat::Json => record.verdict_as_json(),
                })
            }
            (_, Some(FlagRequest::Print(format))) => {
                self.answer_load(setup, *format, |record| match format {
                    AnswerFormat::Text => record.explain(),
                    AnswerFormat::Json => record.to_json(),
                })
            }
        })
    }

    fn matches(&self) -> &ArgMatches {
        &self.invocation.parsed.matches
    }
}
