//! Turns a table of flags into clap's arguments.

use super::table::{Role, Row, Table};
use super::{clash, help};
use crate::export::Schema;
use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, ArgAction, Command};
use std::collections::HashSet;
use std::ffi::{OsStr, OsString};

/// What a command is built for.
#[derive(Clone, Copy)]
pub(crate) enum Purpose<'a> {
    /// Only to split words, so it needs no schema.
    Parse,
    /// Only to show help.
    Help(&'a Schema),
    /// For a program that runs clap itself.
    Both(&'a Schema),
}

/// Takes any value, and offers these in help and completions.
#[derive(Clone)]
struct Unchecked(Vec<PossibleValue>);

/// Adds the flags that a command does not have yet.
pub(crate) fn add_flags(mut command: Command, table: &Table, purpose: Purpose<'_>) -> Command {
    let taken = clash::taken(&command, |_| true);
    let present: HashSet<_> = command.get_arguments().map(Arg::get_id).cloned().collect();
    for row in &table.rows {
        let gives_way = !matches!(row.role, Role::Key(_)) && taken.contains(&row.name);
        if !gives_way && !present.contains(row.id.as_str()) {
            command = command.arg(argument(row, table, purpose));
        }
    }
    if let Purpose::Help(schema) | Purpose::Both(schema) = purpose {
        command = help::describe_command(command, schema);
    }
    clash::settle(command)
}

/// As [`add_flags`], for a command that is yet to get more arguments.
pub(crate) fn add_flags_early(command: Command, table: &Table, schema: &Schema) -> Command {
    add_flags(command, table, Purpose::Both(schema)).defer(clash::settle)
}

fn argument(row: &Row, table: &Table, purpose: Purpose<'_>) -> Arg {
    let mut arg = Arg::new(row.id.clone()).short(row.flag.short);
    if let Some(long) = &row.flag.long {
        arg = arg.long(long.clone());
    }
    let (arg, values) = match purpose {
        Purpose::Parse => (arg, Vec::new()),
        Purpose::Help(schema) | Purpose::Both(schema) => help::describe(arg, row, table, schema),
    };
    if row.is_switch() {
        let arg = arg.action(ArgAction::SetTrue);
        return arg.overrides_with(row.id.clone());
    }
    // clap lets a missing value pass only if its help shows the value as optional.
    let may_be_alone = match purpose {
        _ if row.is_bool() || row.flag.bare.is_some() => true,
        Purpose::Parse => true,
        Purpose::Help(_) => false,
        Purpose::Both(_) => matches!(row.role, Role::Key(_)),
    };
    arg.action(ArgAction::Append)
        .num_args(usize::from(!may_be_alone)..=1)
        .require_equals(row.is_bool())
        .allow_negative_numbers(!row.is_bool())
        .value_parser(Unchecked(values))
}

impl TypedValueParser for Unchecked {
    type Value = OsString;

    fn parse_ref(
        &self,
        _: &Command,
        _: Option<&Arg>,
        value: &OsStr,
    ) -> Result<OsString, clap::Error> {
        Ok(value.to_owned())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let values = self.0.iter().cloned();
        (!self.0.is_empty()).then(|| Box::new(values) as _)
    }
}
