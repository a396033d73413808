//! Keeps stray words out of clap's errors, in a program that runs clap itself.
//!
//! After `--password correct horse`, clap would say "unexpected argument 'horse'". A hidden last
//! argument takes such words, and refuses them without quoting them.

use super::flag_set::EXTRA_ID;
use clap::builder::TypedValueParser;
use clap::error::ErrorKind;
use clap::{Arg, Command};
use std::ffi::OsStr;

#[derive(Clone)]
struct Refusal;

/// Adds the hidden argument, unless it would change how the program's own are read or completed.
pub(super) fn catch(command: Command) -> Command {
    let takes_one_word = |arg: &Arg| {
        let most = arg.get_num_args().map_or(1, |range| range.max_values());
        let appends = matches!(arg.get_action(), clap::ArgAction::Append);
        most == 1 && !appends && !arg.is_last_set() && !arg.is_trailing_var_arg_set()
    };
    let has_room = command.get_positionals().all(takes_one_word)
        && !command.has_subcommands()
        && !command.is_allow_external_subcommands_set()
        && command.get_external_subcommand_value_parser().is_none()
        && !command.is_allow_missing_positional_set();
    if !has_room {
        return command;
    }
    let stray = Arg::new(format!("{EXTRA_ID}stray words"))
        .index(command.get_positionals().count() + 1)
        .num_args(1..)
        .trailing_var_arg(true)
        .value_parser(Refusal)
        .value_name("ARGUMENT")
        .help("")
        .hide(true);
    command.arg(stray)
}

impl TypedValueParser for Refusal {
    type Value = ();

    fn parse_ref(&self, command: &Command, _: Option<&Arg>, _: &OsStr) -> Result<(), clap::Error> {
        let message = "unexpected argument found. It is not shown, since it may be a part of a \
            secret. Put quotes around a value that has spaces.";
        Err(command.clone().error(ErrorKind::UnknownArgument, message))
    }
}
