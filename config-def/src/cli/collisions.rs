//! Keeps our flags from sharing a spelling with another argument, which makes clap panic.
//!
//! clap cannot remove an argument, so one that has to go is *disabled*: it is hidden, and gets a name
//! that nobody types.

use super::flag_set::{EXTRA_ID, KEY_ID};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command};
use std::collections::HashSet;

/// What the program itself has in a command.
pub(super) struct Occupied {
    /// The spellings of its arguments, and of the subcommands that are typed as flags.
    pub spellings: HashSet<String>,
    has_automatic_help: bool,
    has_automatic_version: bool,
}

impl Occupied {
    pub fn of(command: &Command) -> Self {
        let has_automatic_help = !command.is_disable_help_flag_set();
        let has_automatic_version = !command.is_disable_version_flag_set();
        let is_automatic = |arg: &Arg| match arg.get_id().as_str() {
            "help" => has_automatic_help,
            "version" => has_automatic_version,
            _ => false,
        };
        let args = command.get_arguments();
        let args = args.filter(|arg| !is_ours(arg) && !is_automatic(arg));
        let mut spellings: HashSet<String> = args.flat_map(spellings).collect();
        for sub in command.get_subcommands() {
            let longs = (sub.get_long_flag().into_iter()).chain(sub.get_all_long_flag_aliases());
            let shorts = (sub.get_short_flag().into_iter()).chain(sub.get_all_short_flag_aliases());
            spellings.extend(with_dashes(longs, shorts));
        }
        Self {
            spellings,
            has_automatic_help,
            has_automatic_version,
        }
    }
}

/// Every spelling of an argument, with its dashes.
pub(super) fn spellings(arg: &Arg) -> Vec<String> {
    let longs = (arg.get_long().into_iter()).chain(arg.get_all_aliases().unwrap_or_default());
    let short_aliases = arg.get_all_short_aliases().unwrap_or_default();
    with_dashes(longs, arg.get_short().into_iter().chain(short_aliases)).collect()
}

fn with_dashes<'a>(
    longs: impl Iterator<Item = &'a str>,
    shorts: impl Iterator<Item = char>,
) -> impl Iterator<Item = String> {
    let longs = longs.map(|long| format!("--{long}"));
    longs.chain(shorts.map(|short| format!("-{short}")))
}

/// Gives each spelling to one argument: first to the program's own, then to the flags of keys, then
/// to our other flags, and last to clap's help and version.
pub(super) fn resolve(mut command: Command, occupied: Occupied) -> Command {
    let mut taken = occupied.spellings;
    for prefix in [KEY_ID, EXTRA_ID] {
        command = command.mut_args(|arg| {
            if !has_id(&arg, prefix) {
                return arg;
            }
            let own = spellings(&arg);
            match own.iter().find(|spelling| taken.contains(*spelling)) {
                // The default value tells `lost_spelling` of the collision.
                Some(lost) if prefix == KEY_ID => disable(arg).default_value(lost.clone()),
                Some(_) => disable(arg),
                None => {
                    taken.extend(own);
                    arg
                }
            }
        });
    }
    if occupied.has_automatic_help
        && let Some(rest) = what_is_left("help", 'h', &taken)
    {
        // The replacement is global because clap disables the flag in the subcommands too.
        let help = rest.map(|arg| arg.action(ArgAction::Help).help("Print help").global(true));
        command = command.disable_help_flag(true).args(help);
    }
    if occupied.has_automatic_version
        && let Some(rest) = what_is_left("version", 'V', &taken)
    {
        let version = rest.map(|arg| arg.action(ArgAction::Version).help("Print version"));
        command = command.disable_version_flag(true).args(version);
    }
    let globals = command.get_arguments();
    let globals = globals.filter(|arg| arg.is_global_set() && is_ours(arg));
    let globals: Vec<Arg> = globals.cloned().collect();
    yield_in_subcommands(command, &globals)
}

/// `None` if one of clap's own flags has both of its spellings. Otherwise, a flag with the spelling
/// that is still free, if there is one.
fn what_is_left(long: &'static str, short: char, taken: &HashSet<String>) -> Option<Option<Arg>> {
    let arg = || Arg::new(format!("{EXTRA_ID}{long}"));
    let is_free = |spelling: String| !taken.contains(&spelling);
    match (is_free(format!("--{long}")), is_free(format!("-{short}"))) {
        (true, true) => None,
        (true, false) => Some(Some(arg().long(long))),
        (false, true) => Some(Some(arg().short(short))),
        (false, false) => Some(None),
    }
}

/// Keeps each of our global flags out of the subcommands that use its spelling. clap hands a global
/// argument only to the subcommands that lack its id, so those get a disabled copy.
fn yield_in_subcommands(command: Command, globals: &[Arg]) -> Command {
    if globals.is_empty() {
        return command;
    }
    command.mut_subcommands(|mut sub| {
        let taken = Occupied::of(&sub).spellings;
        for global in globals {
            let collides = spellings(global).iter().any(|own| taken.contains(own));
            if collides && sub.get_arguments().all(|a| a.get_id() != global.get_id()) {
                sub = sub.arg(disable(global.clone()));
            }
        }
        yield_in_subcommands(sub, globals)
    })
}

/// The spelling that the flag of a key lost to another argument, if it was disabled.
pub(super) fn lost_spelling(matches: &ArgMatches, id: &str) -> Option<String> {
    let spelling = matches.try_get_raw(id).ok()??.next()?;
    let is_disabled = matches.value_source(id) == Some(ValueSource::DefaultValue);
    is_disabled.then(|| spelling.to_string_lossy().into_owned())
}

pub(super) fn is_ours(arg: &Arg) -> bool {
    has_id(arg, KEY_ID) || has_id(arg, EXTRA_ID)
}

fn has_id(arg: &Arg, prefix: &str) -> bool {
    arg.get_id().as_str().starts_with(prefix)
}

fn disable(arg: Arg) -> Arg {
    let long = format!("_{}", arg.get_id().as_str().replace(' ', "_"));
    arg.long(long).short(None).hide(true)
}
