//! Runs clap, and goes on past the wrong arguments at which it stops.

use super::command::for_each_applet;
use super::dash_values;
use super::flag_set::FlagSet;
use super::usage::{self, WrongWords};
use crate::report::Problem;
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command};
use std::ffi::{OsStr, OsString};

/// The most wrong words that are reported. Each one costs a few more parses.
const MAX_WRONG_WORDS: usize = 20;

/// A hidden switch that takes the place of a wrong flag. If the flag were simply removed, the one
/// before it could take the word after it as its value.
pub(super) const PLACEHOLDER_FLAG: &str = "--_placeholder";

/// What clap made of a command line.
#[derive(Default)]
pub(crate) struct Parsed {
    pub matches: ArgMatches,
    pub early_end: Option<EarlyEnd>,
    pub(super) problems: Vec<Problem>,
    /// The command is a multicall one, so our flags are in the matches of its subcommand.
    has_applets: bool,
}

/// Why clap did not read all the arguments.
pub(crate) enum EarlyEnd {
    /// These arguments ask for help.
    Help(Vec<OsString>),
    /// These arguments end in a command that has `arg_required_else_help`.
    NoArguments(Vec<OsString>),
    /// The arguments ask for the version, which is this text.
    Version(String),
    /// One of the problems stopped it.
    Problem,
}

/// An argument as clap gets it.
#[derive(Clone)]
pub(super) struct Word {
    /// Its index among the arguments that were typed, where 0 is the name of the program.
    pub position: usize,
    pub text: OsString,
}

/// Runs clap on variations of one command line.
struct ClapRunner<'a> {
    make_command: &'a dyn Fn() -> Command,
    strict: Command,
    /// The same command with `ignore_errors`. Most command lines do not need it.
    lenient: Option<Command>,
}

/// Parses the arguments with the command that `make_command` gives, which has our flags.
pub(crate) fn parse(
    make_command: &dyn Fn() -> Command,
    flags: &FlagSet,
    argv: &[OsString],
) -> Parsed {
    let command = make_command();
    // From here on, every command line starts with the name of the program.
    let name = (command.is_no_binary_name_set()).then(|| command.get_name().into());
    let argv: Vec<OsString> = name.into_iter().chain(argv.iter().cloned()).collect();
    let mut parser = ClapRunner {
        make_command,
        strict: prepare(command),
        lenient: None,
    };
    parser.parse(flags, &argv)
}

/// The help that some arguments ask for: short or long, and of the command or a subcommand.
pub(crate) fn help_for(command: Command, argv: &[OsString]) -> String {
    use ErrorKind::{DisplayHelp, DisplayHelpOnMissingArgumentOrSubcommand as NoArguments};
    let mut command = prepare(command);
    match command.try_get_matches_from_mut(argv) {
        Err(error) if matches!(error.kind(), DisplayHelp | NoArguments) => error.to_string(),
        // This command requires the values of flags, so it can stop before it gets to `--help`.
        _ => command.render_long_help().to_string(),
    }
}

fn prepare(command: Command) -> Command {
    let placeholder = Arg::new(PLACEHOLDER_FLAG)
        .long(PLACEHOLDER_FLAG.trim_start_matches('-'))
        .action(ArgAction::SetTrue)
        .overrides_with(PLACEHOLDER_FLAG)
        .global(true)
        .help("")
        .hide(true);
    let command = command.no_binary_name(false);
    for_each_applet(command, |command| command.arg(&placeholder))
}

impl ClapRunner<'_> {
    fn parse(&mut self, flags: &FlagSet, argv: &[OsString]) -> Parsed {
        let has_applets = self.strict.is_multicall_set();
        let mut parsed = Parsed {
            has_applets,
            ..Parsed::default()
        };
        let words = argv.iter().cloned().enumerate();
        let mut kept: Vec<_> = words
            .map(|(position, text)| Word { position, text })
            .collect();
        let mut wrong_words = WrongWords::new(argv, flags);
        let (error, words) = loop {
            let words = dash_values::rewrite(&kept, flags, |marked| {
                flag_matches(&self.run_leniently(marked), has_applets).clone()
            });
            let error = match self.run(&words) {
                Ok(matches) => return Parsed { matches, ..parsed },
                Err(error) => error,
            };
            let index = self.wrong_word(&words, &error);
            let Some(index) = index.filter(|_| wrong_words.count() < MAX_WRONG_WORDS) else {
                break (error, words);
            };
            let (wrong, before) = (&words[index], self.run_leniently(&words[..index]));
            let problem = wrong_words.explain(wrong.position, &error, &mut self.strict, &before);
            parsed.problems.extend(problem);
            let index = kept.partition_point(|word| word.position < wrong.position);
            match wrong_words.is_flag(wrong.position) && kept[index].text != PLACEHOLDER_FLAG {
                true => kept[index] = wrong.replaced_by(PLACEHOLDER_FLAG),
                false => _ = kept.remove(index),
            }
        };
        let texts = || words.iter().map(|word| word.text.clone()).collect();
        parsed.early_end = match error.kind() {
            ErrorKind::DisplayHelp => Some(EarlyEnd::Help(texts())),
            ErrorKind::DisplayVersion => Some(EarlyEnd::Version(error.to_string())),
            // If wrong words were all that was typed, the user needs to hear of them.
            ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => match &parsed.problems[..] {
                [] => Some(EarlyEnd::NoArguments(texts())),
                _ => Some(EarlyEnd::Problem),
            },
            kind => {
                if wrong_words.count() < MAX_WRONG_WORDS {
                    parsed.problems.push(usage::explain_clap_error(&error));
                }
                parsed.matches = self.run_leniently(&words);
                let has_read_all = matches!(
                    kind,
                    ErrorKind::MissingRequiredArgument | ErrorKind::MissingSubcommand
                );
                (!has_read_all).then_some(EarlyEnd::Problem)
            }
        };
        parsed
    }

    /// The index of the word that an error is about, if it is about one argument that can be left out.
    fn wrong_word(&mut self, words: &[Word], error: &clap::Error) -> Option<usize> {
        use ErrorKind::{InvalidSubcommand, TooManyValues, UnknownArgument};
        if !matches!(
            error.kind(),
            UnknownArgument | InvalidSubcommand | TooManyValues
        ) {
            return None;
        }
        // clap does not say where it stopped. It reads from the left, so the word is the last one of
        // the shortest start of the command line that has the same error.
        let lengths: Vec<usize> = (1..words.len()).collect();
        let index = lengths.partition_point(|&length| {
            let outcome = self.run(&words[..length]);
            !outcome.is_err_and(|other| other.kind() == error.kind())
        });
        // The name of the program is only wrong if a multicall command has no such applet.
        (index > 0).then_some(index)
    }

    fn run(&mut self, words: &[Word]) -> Result<ArgMatches, clap::Error> {
        (self.strict).try_get_matches_from_mut(words.iter().map(|word| &word.text))
    }

    /// The matches of the words up to the first wrong one.
    fn run_leniently(&mut self, words: &[Word]) -> ArgMatches {
        let make = || prepare((self.make_command)()).ignore_errors(true);
        let command = self.lenient.get_or_insert_with(make);
        let matches = command.try_get_matches_from_mut(words.iter().map(|word| &word.text));
        matches.unwrap_or_default()
    }
}

impl Parsed {
    /// The matches of the command that has our flags.
    pub(super) fn flag_matches(&self) -> &ArgMatches {
        flag_matches(&self.matches, self.has_applets)
    }
}

fn flag_matches(matches: &ArgMatches, has_applets: bool) -> &ArgMatches {
    let applet = matches.subcommand().filter(|_| has_applets);
    applet.map_or(matches, |(_, matches)| matches)
}

impl From<ArgMatches> for Parsed {
    fn from(matches: ArgMatches) -> Self {
        Self {
            matches,
            ..Self::default()
        }
    }
}

impl Word {
    pub fn replaced_by(&self, text: impl Into<OsString>) -> Self {
        Self {
            position: self.position,
            text: text.into(),
        }
    }

    /// This flag, with `=` and a value after it.
    pub fn with_value(&self, value: &OsStr) -> Self {
        self.replaced_by([&self.text, value].join(OsStr::new("=")))
    }
}
