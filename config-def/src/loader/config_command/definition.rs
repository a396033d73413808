//! The subcommands and arguments of `config`, as clap gets them.

use super::completion::{AnyText, offered_keys};
use crate::cli::DocsFormat;
use crate::schema::{KeyInfo, Schema};
use crate::source::discovery::Scope;
use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgGroup, Command, ValueHint, value_parser};
use std::path::PathBuf;

// The ids of the arguments. They differ from any that the program may pass down as global ones.
pub(super) const KEY: &str = "config-def:key";
pub(super) const VALUE: &str = "config-def:value";
pub(super) const MORE_WORDS: &str = "config-def:more-words";
pub(super) const STDIN: &str = "config-def:stdin";
pub(super) const REVEAL: &str = "config-def:reveal";
pub(super) const ORIGIN: &str = "config-def:origin";
pub(super) const FILE: &str = "config-def:file";
pub(super) const FORMAT: &str = "config-def:format";
pub(super) const YES: &str = "config-def:yes";
const FILE_CHOICE: &str = "config-def:file-choice";

/// Each scope with the id and the help of its flag.
pub(super) const SCOPES: [(Scope, &str, &str); 3] = [
    (Scope::User, "config-def:user", "Use your own file"),
    (
        Scope::Project,
        "config-def:project",
        "Use the project's file",
    ),
    (
        Scope::System,
        "config-def:system",
        "Use the file of all users",
    ),
];

const USUAL_FILE: &str =
    "Without a flag, this is the project's file if there is one, and else your own.";

pub(super) fn add_actions(command: Command, schema: &Schema) -> Command {
    let command = match command.get_about() {
        Some(_) => command,
        None => command.about("Show and change the settings"),
    };
    command
        .subcommands(actions(&offered_keys(schema)))
        .subcommand_required(true)
        .arg_required_else_help(true)
}

pub(super) fn actions(keys: &[&KeyInfo]) -> Vec<Command> {
    let key = Arg::new(KEY)
        .value_name("KEY")
        .help("The key. `config docs` lists them all")
        .required(true)
        .value_parser(AnyText::offering_keys(keys))
        .hide_possible_values(true);
    let reveal = switch(REVEAL, "reveal", "Show secrets too");
    let origin = switch(
        ORIGIN,
        "origin",
        "Show where each value comes from, and what it overrides",
    );
    let formats = DocsFormat::all().map(|(name, _)| name);
    let format = Arg::new(FORMAT)
        .value_name("FORMAT")
        .help("A reference, the JSON Schema, or a template")
        .value_parser(PossibleValuesParser::new(formats))
        .default_value("markdown");
    vec![
        on_a_file("get", "Print the value of a key")
            .after_help("Without a flag, this is the value that a run would use.")
            .args([key.clone(), reveal.clone()]),
        on_a_file("set", "Give a key a value in a file")
            .after_help(format!(
                "{USUAL_FILE} A secret or a trusted key goes in your own."
            ))
            .arg(key.clone())
            .args(value_arguments()),
        on_a_file("unset", "Remove a key from a file")
            .after_help(USUAL_FILE)
            .arg(key),
        on_a_file("list", "Print every key with its value")
            .args([reveal, origin.conflicts_with_all([REVEAL, FILE_CHOICE])]),
        with_scopes(Command::new("path").about("Print the files that are read, weakest first")),
        on_a_file("init", "Create a file that explains every key")
            .after_help("Without a flag, this is the project's file."),
        on_a_file(
            "edit",
            "Open a file in your editor, and check it before it is saved",
        )
        .after_help(format!("{USUAL_FILE} VISUAL or EDITOR names the editor.")),
        Command::new("check").about("Report every problem of the settings"),
        Command::new("docs")
            .about("Print the reference of all keys")
            .arg(format),
        on_a_file("migrate", "Rename the keys that have deprecated names")
            .after_help("Without a flag, this covers every file that is read.")
            .arg(switch(YES, "yes", "Save the files without asking").short('y')),
    ]
}

fn value_arguments() -> [Arg; 3] {
    let value = Arg::new(VALUE)
        .value_name("VALUE")
        .help("The value. A list has commas between its items")
        .allow_hyphen_values(true);
    let help =
        "Read the value from standard input, which keeps a secret out of the shell's history";
    // clap would quote a further word in its error, and that may be a piece of a secret.
    let more_words = Arg::new(MORE_WORDS)
        .num_args(1..)
        .allow_hyphen_values(true)
        .hide(true);
    [
        value,
        switch(STDIN, "stdin", help).conflicts_with(VALUE),
        more_words,
    ]
}

fn on_a_file(name: &'static str, about: &'static str) -> Command {
    let file = Arg::new(FILE)
        .long("file")
        .value_name("FILE")
        .help("Use this file")
        .value_parser(value_parser!(PathBuf))
        .value_hint(ValueHint::FilePath)
        .group(FILE_CHOICE);
    with_scopes(Command::new(name).about(about)).arg(file)
}

fn with_scopes(command: Command) -> Command {
    let flags =
        SCOPES.map(|(scope, id, help)| switch(id, &scope.to_string(), help).group(FILE_CHOICE));
    command.args(flags).group(ArgGroup::new(FILE_CHOICE))
}

fn switch(id: &'static str, name: &str, help: &'static str) -> Arg {
    Arg::new(id)
        .long(name.to_owned())
        .help(help)
        .action(ArgAction::SetTrue)
}
