//! `ConfigCommand` fits each way of using clap. The linter example tests what it prints.

use super::{App, Scratch};
use clap::{Command, CommandFactory, FromArgMatches, Parser, Subcommand};
use config_def::{Args, ConfigCommand, ConfigDef};
use std::process::ExitCode;

#[derive(Debug, Parser)]
#[command(mut_args = |arg| arg.global(true))]
struct Cli {
    #[command(flatten)]
    flags: Args<App>,
    #[command(subcommand)]
    action: Action,
}

#[derive(Debug, Subcommand)]
enum Action {
    Config(ConfigCommand<App>),
    #[command(subcommand)]
    Settings(ConfigCommand<App>),
}

#[test]
fn it_is_the_data_of_a_variant_with_or_without_an_attribute() {
    Cli::command().debug_assert();
    for name in ["config", "settings"] {
        let file = Scratch::absent("app.toml");
        let cli = Cli::parse_from(["app", name, "set", "name", "-tulip"]);
        assert!(!format!("{cli:?}").contains("tulip"));
        let (Action::Config(command) | Action::Settings(command)) = cli.action;
        let loader = App::loader().file(&file.path).matches(&cli.flags);
        assert_eq!(command.run(&loader), ExitCode::SUCCESS);
        assert_eq!(file.text(), "name = \"-tulip\"\n");
    }
}

#[test]
fn it_works_for_a_schema_without_a_struct() {
    let file = Scratch::new("app.yaml", "port: 1 # one\n");
    let loader = App::schema().loader().file(&file.path);
    let matches = loader
        .config_command()
        .get_matches_from(["config", "set", "port", "2"]);
    let command = ConfigCommand::from_arg_matches(&matches).unwrap();
    assert_eq!(command.run(&loader), ExitCode::SUCCESS);
    assert_eq!(file.text(), "port: 2 # one\n");
}

#[test]
fn completions_have_the_keys_even_without_the_call_that_adds_their_values() {
    let script = |mut command: Command| {
        let mut script = Vec::new();
        clap_complete::generate(clap_complete::Shell::Bash, &mut command, "app", &mut script);
        String::from_utf8(script).unwrap()
    };
    assert!(script(Cli::command()).contains(" db.pool_size "));
    let with_values = script(App::loader().for_completions(Cli::command()));
    assert!(with_values.contains(" db.pool_size ") && with_values.contains(" true false"));
}

#[test]
fn the_file_of_the_config_flag_is_the_usual_one_without_discovery() {
    let (own, typed) = (Scratch::new("a.toml", ""), Scratch::new("b.toml", ""));
    let path = typed.path.to_str().unwrap();
    let cli = Cli::parse_from(["app", "--config", path, "config", "set", "port", "2"]);
    let (Action::Config(command) | Action::Settings(command)) = cli.action;
    let loader = App::loader().file(&own.path).matches(&cli.flags);
    assert_eq!(command.run(&loader), ExitCode::SUCCESS);
    assert_eq!([own.text(), typed.text()], ["", "port = 2\n"]);
}

#[test]
fn get_finds_a_value_in_an_empty_map_and_none_in_an_absent_one() {
    #[derive(ConfigDef)]
    #[allow(dead_code, reason = "only the command matters")]
    struct Maps {
        #[config(default)]
        empty: std::collections::BTreeMap<String, u8>,
        absent: Option<std::collections::BTreeMap<String, u8>>,
    }
    let loader = Maps::loader();
    for (key, code) in [("empty", ExitCode::SUCCESS), ("absent", ExitCode::FAILURE)] {
        let command = loader.config_command();
        let matches = command.get_matches_from(["config", "get", key]);
        let command = ConfigCommand::from_arg_matches(&matches).unwrap();
        assert_eq!(command.run(&loader), code);
    }
}
