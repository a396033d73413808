//! Arguments that the program passes on reach it exactly as they were typed.

use super::flags::argv;
use config_def::clap::{Arg, ArgMatches, Command};
use config_def::{ConfigDef, Secret};
use std::ffi::OsString;

#[derive(Debug, ConfigDef)]
struct Wrap {
    #[config(default = 1, short = 'n')]
    niceness: i32,
    #[config(default, flag)]
    offsets: Vec<i32>,
    #[config(flag, short = 'p')]
    password: Option<Secret<String>>,
}

#[track_caller]
fn run(command: Command, line: &str) -> (Wrap, ArgMatches) {
    let loader = Wrap::loader().command(command).args_from(argv(line));
    let wrap = loader.load().unwrap();
    (wrap, loader.arg_matches().unwrap().clone())
}

fn values(matches: &ArgMatches, id: &str) -> String {
    let values = matches.get_raw(id).into_iter().flatten();
    let values: Vec<_> = values.map(|value| value.to_str().unwrap()).collect();
    values.join(" ")
}

fn with_trailing_arguments() -> Command {
    Command::new("wrap").arg(Arg::new("rest").num_args(1..).trailing_var_arg(true))
}

#[test]
fn trailing_arguments_are_not_rewritten() {
    let (wrap, matches) = run(with_trailing_arguments(), "head -n -5 f");
    assert_eq!(values(&matches, "rest"), "head -n -5 f");
    assert_eq!(wrap.niceness, 1);
}

#[test]
fn a_flag_before_the_trailing_arguments_still_takes_its_negative_value() {
    let line = "--offsets -1,-2 mysql --offsets -3,-4 -p -uroot";
    let (wrap, matches) = run(with_trailing_arguments(), line);
    assert_eq!(wrap.offsets, [-1, -2]);
    assert_eq!(values(&matches, "rest"), "mysql --offsets -3,-4 -p -uroot");
}

#[test]
fn the_arguments_of_an_external_subcommand_are_not_rewritten() {
    let command = Command::new("wrap").allow_external_subcommands(true);
    let (wrap, matches) = run(command, "-n -0x2 head -n -5 --set -eu");
    let (name, external) = matches.subcommand().unwrap();
    let passed: Vec<_> = external.get_many::<OsString>("").unwrap().collect();
    assert_eq!((wrap.niceness, name), (-2, "head"));
    assert_eq!(passed, ["-n", "-5", "--set", "-eu"]);
}

#[test]
fn a_subcommand_may_use_a_spelling_of_ours_for_something_else() {
    let parents = Arg::new("parents").short('p').num_args(0);
    let mode = Arg::new("mode").short('m');
    let command = Command::new("wrap").subcommand(Command::new("mkdir").args([parents, mode]));
    let (_, matches) = run(command, "mkdir -p -m755");
    assert_eq!(values(matches.subcommand().unwrap().1, "mode"), "755");
}

#[test]
fn the_value_of_the_programs_own_flag_is_not_rewritten() {
    let exec = Arg::new("exec").long("exec").num_args(2);
    let command = Command::new("wrap").arg(exec.allow_hyphen_values(true));
    let (wrap, matches) = run(command, "--exec -n -5 -n -7");
    assert_eq!((&*values(&matches, "exec"), wrap.niceness), ("-n -5", -7));
}

#[test]
fn any_words_after_the_first_trailing_one_arrive_unchanged() {
    let words = "-n --offsets -p --password --set -5 -1,2 -.5 -inf -xyz --x -h --help f a=b";
    let words: Vec<_> = words.split(' ').collect();
    let mut random = fastrand::Rng::with_seed(12);
    for _ in 0..200 {
        let rest = (0..random.usize(..7)).map(|_| words[random.usize(..words.len())]);
        let rest = ["ls"].into_iter().chain(rest).collect::<Vec<_>>().join(" ");
        let (wrap, matches) = run(with_trailing_arguments(), &format!("-n -0x3 {rest}"));
        assert_eq!((values(&matches, "rest"), wrap.niceness), (rest, -3));
        assert!(wrap.password.is_none());
    }
}
