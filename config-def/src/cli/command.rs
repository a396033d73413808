//! Adds a set of flags to a clap command.

use super::collisions::{self, Occupied};
use super::flag_set::{FlagSet, FlagSpec, Negation};
use super::{help, stray_words};
use crate::schema::Schema;
use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, ArgAction, ArgGroup, Command, Id};
use std::collections::HashSet;
use std::ffi::{OsStr, OsString};

/// What a command is built for.
#[derive(Clone, Copy)]
pub(crate) enum CommandUse<'a> {
    /// The loader splits the arguments with it. That needs no help texts, which are slow to make.
    Parse,
    /// The loader shows its help.
    Help(&'a Schema),
    /// The program runs clap itself, and may add to the command before that.
    Augment(&'a Schema),
}

/// A value parser that accepts anything, and offers these values in help and completions.
#[derive(Clone)]
struct AnyValue(Vec<PossibleValue>);

/// Adds the flags that a command does not have yet.
pub(crate) fn add_flags(command: Command, flags: &FlagSet, purpose: CommandUse<'_>) -> Command {
    for_each_applet(command, |command| {
        // An earlier call has already arranged what must happen when clap builds the command.
        let is_first_call = !command.get_arguments().any(collisions::is_ours);
        let defers = is_first_call && has_deferred_setup(&command);
        let occupied = if defers {
            let mut complete = command.clone();
            complete.build();
            Occupied::of(&complete)
        } else {
            Occupied::of(&command)
        };
        let command = add_arguments(command, flags, &occupied, purpose);
        let command = collisions::resolve(command, occupied);
        // Later arguments, and the global ones of parents, are only known when clap builds the
        // command. It keeps one deferred function, so ours must not replace the program's.
        match purpose {
            CommandUse::Augment(_) if defers || !is_first_call => command,
            CommandUse::Augment(_) if flags.keys.has_secrets() => {
                command.defer(|command| stray_words::catch(resolve_collisions(command)))
            }
            CommandUse::Augment(_) => command.defer(resolve_collisions),
            CommandUse::Parse | CommandUse::Help(_) => command,
        }
    })
}

/// Changes a command, or each applet of a multicall command, which can have no arguments itself.
pub(super) fn for_each_applet(
    command: Command,
    mut change: impl FnMut(Command) -> Command,
) -> Command {
    match command.is_multicall_set() {
        true => command.mut_subcommands(change),
        false => change(command),
    }
}

/// Puts the flags into a group, which clap reports as present when one of them is typed.
pub(crate) fn group_flags(command: Command, flags: &FlagSet, group: Id) -> Command {
    let present = argument_ids(&command);
    let ids = flags.specs.iter().flat_map(|spec| {
        let negation = spec.negation.as_ref().map(|negation| &negation.id);
        negation.into_iter().chain([&spec.id])
    });
    let ids = ids.filter(|id| present.contains(id.as_str())).cloned();
    let has_group = command.get_groups().any(|own| *own.get_id() == group);
    match has_group {
        true => command,
        false => command.group(ArgGroup::new(group).multiple(true).args(ids)),
    }
}

/// Whether the program has called `Command::defer`. clap has no getter for that, so this reads its
/// `Debug` output.
fn has_deferred_setup(command: &Command) -> bool {
    let fields = format!("{command:?}");
    let deferred = fields.rsplit_once(" deferred: ");
    deferred.is_some_and(|(_, value)| value.starts_with("Some"))
}

fn resolve_collisions(command: Command) -> Command {
    let occupied = Occupied::of(&command);
    collisions::resolve(command, occupied)
}

fn argument_ids(command: &Command) -> HashSet<Id> {
    command.get_arguments().map(Arg::get_id).cloned().collect()
}

fn add_arguments(
    mut command: Command,
    flags: &FlagSet,
    occupied: &Occupied,
    purpose: CommandUse<'_>,
) -> Command {
    let present = argument_ids(&command);
    let is_free = |name: &String| !occupied.spellings.contains(name);
    for spec in &flags.specs {
        // The flag of a key is added even if it collides, so that the load can report that.
        if present.contains(spec.id.as_str()) || !(spec.target().is_some() || is_free(&spec.name)) {
            continue;
        }
        let arg = argument(spec, purpose);
        let is_hidden = arg.is_hide_set();
        command = command.arg(arg);
        if let Some(negation) = &spec.negation
            && is_free(&negation.name)
            && !present.contains(negation.id.as_str())
        {
            // The help does not offer a double negative such as `--no-no-cache`.
            let is_hidden = is_hidden || spec.name.starts_with("--no-");
            let pair = ArgGroup::new(&negation.pair_id).args([&spec.id, &negation.id]);
            command = command
                .arg(negated_argument(spec, negation).hide(is_hidden))
                .group(pair.multiple(true));
        }
    }
    match purpose {
        CommandUse::Parse => command,
        CommandUse::Help(schema) | CommandUse::Augment(schema) => {
            help::describe_command(command, schema)
        }
    }
}

fn argument(spec: &FlagSpec, purpose: CommandUse<'_>) -> Arg {
    // A command with `help_expected` panics at an argument that has no help at all.
    let mut arg = Arg::new(&spec.id).short(spec.flag.short).help("");
    if let Some(long) = &spec.flag.long {
        arg = arg.long(long);
    }
    let (arg, values) = match purpose {
        CommandUse::Parse => (arg, Vec::new()),
        CommandUse::Help(schema) | CommandUse::Augment(schema) => help::describe(arg, spec, schema),
    };
    if spec.is_switch() {
        return arg.action(ArgAction::SetTrue).overrides_with(&spec.id);
    }
    // The load reports a missing value. clap only lets one pass if its help shows it as optional.
    let value_is_optional = match purpose {
        _ if spec.needs_equals() || spec.flag.bare.is_some() => true,
        CommandUse::Parse => true,
        CommandUse::Help(_) => false,
        CommandUse::Augment(_) => spec.target().is_some(),
    };
    arg.action(ArgAction::Append)
        .num_args(usize::from(!value_is_optional)..=1)
        .require_equals(spec.needs_equals())
        .allow_negative_numbers(!spec.needs_equals())
        .value_parser(AnyValue(values))
}

/// `--no-NAME`. It and the flag override each other, so clap keeps the one that is typed last.
fn negated_argument(spec: &FlagSpec, negation: &Negation) -> Arg {
    Arg::new(&negation.id)
        .long(negation.name.trim_start_matches('-').to_owned())
        .help(format!("The opposite of {}", spec.name))
        .action(ArgAction::SetTrue)
        .overrides_with_all([&spec.id, &negation.id])
}

impl TypedValueParser for AnyValue {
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
