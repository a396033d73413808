//! What a user has typed after `config`.

use super::definition::{FILE, FORMAT, KEY, MORE_WORDS, ORIGIN, REVEAL, SCOPES, STDIN, VALUE, YES};
use crate::cli::DocsFormat;
use crate::source::discovery::Scope;
use clap::ArgMatches;
use std::path::PathBuf;

#[derive(Clone)]
pub(super) struct ConfigRequest {
    pub action: Action,
    /// The file that a flag picks.
    pub file: Option<FileChoice>,
}

#[derive(Clone)]
pub(super) enum Action {
    Get {
        key: String,
        secrets: Secrets,
    },
    Set {
        key: String,
        value: NewValue,
    },
    Unset {
        key: String,
    },
    List(Secrets),
    /// `list --origin`.
    Explain,
    Path,
    Init,
    Edit,
    Check,
    Docs(DocsFormat),
    Migrate(Consent),
}

#[derive(Clone)]
pub(super) enum FileChoice {
    Scope(Scope),
    Path(PathBuf),
}

#[derive(Clone)]
pub(super) enum NewValue {
    Typed(String),
    FromStdin,
    Missing,
    /// The shell has split the value, since it had no quotes.
    SeveralWords,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Secrets {
    Hidden,
    Revealed,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Consent {
    Given,
    ToBeAsked,
}

impl ConfigRequest {
    /// `None` if the matches are not those of `config`.
    pub fn of(matches: &ArgMatches) -> Option<Self> {
        let (name, matches) = matches.subcommand()?;
        let is_on = |id| matches!(matches.try_get_one(id), Ok(Some(true)));
        let text = |id| matches.try_get_one::<String>(id).ok().flatten().cloned();
        let secrets = match is_on(REVEAL) {
            true => Secrets::Revealed,
            false => Secrets::Hidden,
        };
        let action = match name {
            "get" => Action::Get {
                key: text(KEY)?,
                secrets,
            },
            "set" => Action::Set {
                key: text(KEY)?,
                value: match text(MORE_WORDS) {
                    Some(_) => NewValue::SeveralWords,
                    None if is_on(STDIN) => NewValue::FromStdin,
                    None => text(VALUE).map_or(NewValue::Missing, NewValue::Typed),
                },
            },
            "unset" => Action::Unset { key: text(KEY)? },
            "list" if is_on(ORIGIN) => Action::Explain,
            "list" => Action::List(secrets),
            "path" => Action::Path,
            "init" => Action::Init,
            "edit" => Action::Edit,
            "check" => Action::Check,
            "docs" => {
                let typed = text(FORMAT)?;
                Action::Docs(DocsFormat::all().find(|(name, _)| *name == typed)?.1)
            }
            "migrate" if is_on(YES) => Action::Migrate(Consent::Given),
            "migrate" => Action::Migrate(Consent::ToBeAsked),
            _ => return None,
        };
        let scope = SCOPES.iter().find(|(_, id, _)| is_on(id));
        let path = matches.try_get_one::<PathBuf>(FILE).ok().flatten();
        let file = (scope.map(|(scope, ..)| FileChoice::Scope(*scope)))
            .or(path.cloned().map(FileChoice::Path));
        Some(Self { action, file })
    }
}
