//! Offers keys and values to a shell's completion.

use super::definition::{KEY, VALUE};
use crate::schema::{KeyInfo, KeyType, Schema};
use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, Command, ValueHint};
use std::ffi::OsStr;

/// Takes any text, and offers some for completion. The loader judges what is typed.
#[derive(Clone)]
pub(super) struct AnyText(Vec<PossibleValue>);

impl AnyText {
    pub fn offering_keys(keys: &[&KeyInfo]) -> Self {
        let offer =
            |key: &&KeyInfo| PossibleValue::new(key.name().to_owned()).help(summary(key.doc()));
        Self(keys.iter().map(offer).collect())
    }
}

impl TypedValueParser for AnyText {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().cloned()))
    }
}

/// The keys that a user can type as they are, and would want to. Variants may repeat a name.
pub(super) fn offered_keys(schema: &Schema) -> Vec<&KeyInfo> {
    let mut seen = std::collections::HashSet::new();
    let is_offered = |key: &&KeyInfo| {
        is_one_word(key.name()) && !key.is_internal() && key.deprecated().is_none()
    };
    let keys = schema.keys().iter().filter(is_offered);
    keys.filter(|key| seen.insert(key.name())).collect()
}

/// A script of completions knows only one list of words for an argument, and in some shells none
/// for an argument without a flag. So each key becomes a subcommand, and so does each of its values.
pub(super) fn with_keys_as_subcommands(command: Command, schema: &Schema) -> Command {
    let has_argument = |id: &str| command.get_arguments().any(|arg| arg.get_id() == id);
    if !has_argument(KEY) {
        return command.mut_subcommands(|inner| with_keys_as_subcommands(inner, schema));
    }
    let flags = command.get_arguments().filter(|arg| !arg.is_positional());
    let flags: Vec<Arg> = flags.map(flag_alone).collect();
    let word = |name: &str, about: String| {
        Command::new(name.to_owned())
            .about(about)
            .args(&flags)
            .disable_help_subcommand(true)
    };
    let keys = offered_keys(schema).into_iter().map(|key| {
        let named = word(key.name(), summary(key.doc()));
        match key.key_type() {
            _ if !has_argument(VALUE) => named,
            KeyType::Path => named.arg(Arg::new(VALUE).value_hint(ValueHint::AnyPath)),
            _ => named.subcommands(
                values(key)
                    .iter()
                    .map(|(name, doc)| word(name, summary(doc))),
            ),
        }
    });
    let about = command.get_about().map(ToString::to_string);
    word(command.get_name(), about.unwrap_or_default()).subcommands(keys)
}

/// A copy of a flag without its requirements and conflicts, which name arguments that the command for
/// completions lacks.
fn flag_alone(flag: &Arg) -> Arg {
    Arg::new(flag.get_id().clone())
        .long(flag.get_long().unwrap_or_default().to_owned())
        .help(flag.get_help().cloned().unwrap_or_default())
        .action(flag.get_action().clone())
        .value_hint(flag.get_value_hint())
}

/// The values that a key has a fixed list of, each with its docs.
fn values(key: &KeyInfo) -> Vec<(String, String)> {
    if key.key_type() == KeyType::Bool {
        return ["true", "false"]
            .map(|name| (name.into(), String::new()))
            .into();
    }
    let choices = key.choices().into_iter();
    choices
        .filter(|choice| is_one_word(choice.name()) && choice.deprecated().is_none())
        .map(|choice| (choice.name().into(), choice.doc().into()))
        .collect()
}

/// Whether a shell takes a name as it is. That of a key inside a list or map has `<` in it.
fn is_one_word(name: &str) -> bool {
    let is_plain = |c: char| c.is_alphanumeric() || matches!(c, '.' | '-' | '_');
    name.starts_with(char::is_alphanumeric) && name.chars().all(is_plain) && !name.contains("__")
}

/// The first paragraph of some docs, on one line.
fn summary(doc: &str) -> String {
    let first = doc.split("\n\n").next().unwrap_or_default();
    let words: Vec<&str> = first.split_whitespace().collect();
    words.join(" ").trim_end_matches('.').into()
}
