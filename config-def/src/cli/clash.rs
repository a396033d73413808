//! Keeps our flags from colliding with others of a command, at which clap would panic.

use super::table::{BUILTIN_ID, KEY_ID};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command};
use std::collections::HashSet;

/// Every spelling of an argument, with its dashes.
pub(super) fn spellings(arg: &Arg) -> Vec<String> {
    let longs = arg.get_all_aliases().unwrap_or_default();
    let shorts = arg.get_all_short_aliases().unwrap_or_default();
    let longs = arg.get_long().into_iter().chain(longs);
    let shorts = arg.get_short().into_iter().chain(shorts);
    let longs = longs.map(|long| format!("--{long}"));
    longs.chain(shorts.map(|c| format!("-{c}"))).collect()
}

/// The spellings of a command's arguments, and of the subcommands that are typed as flags.
pub(super) fn taken(command: &Command, counts: fn(&Arg) -> bool) -> HashSet<String> {
    let args = command.get_arguments().filter(|arg| counts(arg));
    let mut taken: HashSet<String> = args.flat_map(spellings).collect();
    for sub in command.get_subcommands() {
        let longs = sub.get_long_flag().into_iter();
        let shorts = sub.get_short_flag().into_iter();
        taken.extend((longs.chain(sub.get_all_long_flag_aliases())).map(|l| format!("--{l}")));
        taken.extend((shorts.chain(sub.get_all_short_flag_aliases())).map(|c| format!("-{c}")));
    }
    taken
}

/// Takes each of our flags that collides out of use. That of a key leaves word for [`lost`].
/// clap's own flags give way to ours.
pub(super) fn settle(mut command: Command) -> Command {
    let is_foreign = |arg: &Arg| !has_id(arg, KEY_ID) && !has_id(arg, BUILTIN_ID);
    let mut taken = taken(&command, is_foreign);
    for prefix in [KEY_ID, BUILTIN_ID] {
        command = command.mut_args(|arg| {
            let mut own = spellings(&arg).into_iter();
            match own.find(|name| has_id(&arg, prefix) && !taken.insert(name.clone())) {
                Some(name) => retire(arg, name),
                None => arg,
            }
        });
    }
    let ours = self::taken(&command, |arg| {
        has_id(arg, KEY_ID) || has_id(arg, BUILTIN_ID)
    });
    // If we have a spelling of clap's flag, gives what is left of that flag.
    let free = |long: &'static str, short: char| {
        let names = [format!("--{long}"), format!("-{short}")];
        let [has_long, has_short] = names.each_ref().map(|name| !taken.contains(name));
        let arg = Arg::new(format!("{BUILTIN_ID}{long}")).long(has_long.then_some(long));
        let rest = (has_long || has_short).then(|| arg.short(has_short.then_some(short)));
        names.iter().any(|name| ours.contains(name)).then_some(rest)
    };
    if let Some(rest) = free("help", 'h').filter(|_| !command.is_disable_help_flag_set()) {
        // clap takes the flag from the subcommands too.
        let help = rest.map(|arg| arg.action(ArgAction::Help).help("Print help").global(true));
        command = command.disable_help_flag(true).args(help);
    }
    if let Some(rest) = free("version", 'V').filter(|_| !command.is_disable_version_flag_set()) {
        let version = rest.map(|arg| arg.action(ArgAction::Version).help("Print version"));
        command = command.disable_version_flag(true).args(version);
    }
    command
}

/// The spelling over which the flag of a key was taken out of use.
pub(super) fn lost(matches: &ArgMatches, id: &str) -> Option<String> {
    let name = matches.try_get_raw(id).ok()??.next()?;
    let is_lost = matches.value_source(id) == Some(ValueSource::DefaultValue);
    is_lost.then(|| name.to_string_lossy().into_owned())
}

fn has_id(arg: &Arg, prefix: &str) -> bool {
    arg.get_id().as_str().starts_with(prefix)
}

/// clap cannot remove an argument, so it gets a name that nobody types.
fn retire(arg: Arg, name: String) -> Arg {
    let long = arg.get_id().as_str().replace(' ', "_");
    let word = has_id(&arg, KEY_ID).then_some(name);
    arg.long(long).short(None).hide(true).default_values(word)
}
