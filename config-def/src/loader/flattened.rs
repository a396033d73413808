//! A configuration's flags, as a part of a clap derive.

use super::{ConfigDef, Loader};
use crate::cli::{self, CommandUse};
use clap::{ArgMatches, Command, Id};
use std::fmt;
use std::marker::PhantomData;

/// The flags of `T` and the [built-in ones](crate::BuiltinFlag), for `#[command(flatten)]` in a
/// clap derive.
///
/// [`loader`](Self::loader) starts a loader with them, and [`Loader::matches`] gives them to any
/// other. The flags and help are those of the struct alone. For what only a loader knows, such as
/// its defaults or `--modern`, use [`Loader::augment`].
///
/// An `Option<Args<T>>` is `None` when none of the flags is typed.
pub struct Args<T> {
    matches: ArgMatches,
    value: PhantomData<fn() -> T>,
}

impl<T: ConfigDef> Args<T> {
    /// A loader that has these flags, and no other source yet.
    pub fn loader(&self) -> Loader<T> {
        T::loader().matches(&self.matches)
    }

    /// The clap group of the flags. It decides whether an `Option<Args<T>>` is `Some`.
    fn group() -> Id {
        Id::from(std::any::type_name::<Self>())
    }
}

impl<T: ConfigDef> clap::Args for Args<T> {
    fn augment_args(command: Command) -> Command {
        let flags = T::loader().setup.flag_set();
        let command = cli::add_flags(command, &flags, CommandUse::Augment(&T::schema()));
        cli::group_flags(command, &flags, Self::group())
    }

    fn group_id() -> Option<Id> {
        Some(Self::group())
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<T> clap::FromArgMatches for Args<T> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self {
            matches: matches.clone(),
            value: PhantomData,
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.matches = matches.clone();
        Ok(())
    }
}

impl<T> std::ops::Deref for Args<T> {
    type Target = ArgMatches;

    fn deref(&self) -> &ArgMatches {
        &self.matches
    }
}

impl<T> Clone for Args<T> {
    fn clone(&self) -> Self {
        Self {
            matches: self.matches.clone(),
            value: PhantomData,
        }
    }
}

/// Shows no value, since any may be a secret.
impl<T> fmt::Debug for Args<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Args").finish_non_exhaustive()
    }
}
