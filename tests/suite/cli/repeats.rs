//! Flags that are typed more than once: repeats, `--no-NAME` and counts.

use super::flags::{answer, argv, assert_has, messages};
use config_def::clap::{Arg, ArgAction, Command, Parser, Subcommand};
use config_def::{Args, ConfigDef, ErrorKind, Flag, Loader, ProblemKind, key};

#[derive(Debug, ConfigDef)]
struct Lint {
    #[config(default = false, flag, short = 'a')]
    all: bool,
    #[config(flag)]
    color: Option<bool>,
    #[config(default = 1, flag, short = 'j')]
    jobs: u8,
    #[config(default = 0, range = 0..=5)]
    verbosity: u8,
    #[config(default = true)]
    cache: bool,
}

fn loader() -> Loader<Lint> {
    let verbose = Flag::new("verbose").short('v').count();
    Lint::loader().flag(verbose, key!(Lint.verbosity))
}

#[track_caller]
fn lint(line: &str) -> Lint {
    let resolved = loader().args_from(argv(line)).resolve().unwrap();
    assert!(resolved.warnings().is_empty(), "{line}");
    resolved.into_inner()
}

#[test]
fn a_repeated_flag_is_no_error_and_the_last_wins() {
    assert!(lint("--all --all").all);
    assert!(!lint("-a --all=false").all);
    assert_eq!(lint("--jobs 2 -j3 --jobs=4").jobs, 4);
    let docs = "--config-docs html --config-docs rst";
    let rst = loader().schema().rst();
    assert_eq!(answer(loader(), docs, ErrorKind::Output), rst);
}

#[test]
fn a_negated_flag_beats_a_file_and_is_the_origin() {
    let loader = loader().text("lint.properties", "all=true");
    let lint = loader.args_from(argv("--no-all --no-color")).resolve();
    let lint = lint.unwrap();
    assert_eq!((lint.all, lint.color), (false, Some(false)));
    assert_eq!(lint.origin(key!(Lint.all)).source(), "--no-all");
}

#[test]
fn of_a_flag_and_its_negation_the_last_wins() {
    let forms = [
        ("--all", true),
        ("-a", true),
        ("--all=false", false),
        ("--no-all", false),
    ];
    let mut random = fastrand::Rng::with_seed(15);
    for _ in 0..100 {
        let typed = (0..random.usize(1..6)).map(|_| forms[random.usize(..forms.len())]);
        let (words, values): (Vec<_>, Vec<_>) = typed.unzip();
        let line = words.join(" ");
        assert_eq!(Some(&lint(&line).all), values.last(), "{line}");
    }
}

#[test]
fn the_last_form_also_wins_across_a_subcommand() {
    #[derive(Parser)]
    #[command(mut_args = |arg| arg.global(true))]
    struct Cli {
        #[command(flatten)]
        settings: Args<Lint>,
        #[command(subcommand)]
        step: Step,
    }
    #[derive(Subcommand)]
    enum Step {
        Check,
    }
    for (line, all) in [
        ("--all check --no-all", false),
        ("--no-all check --all", true),
        ("--no-all --all check --no-all", false),
        ("--all --no-all check --all", true),
        ("--no-all check", false),
        ("--all check", true),
    ] {
        let loader = Cli::parse_from(argv(line)).settings.loader();
        let loader = loader.defaults([("all", !all)]);
        assert_eq!(loader.load().unwrap().all, all, "{line}");
    }
}

#[test]
fn a_negation_takes_no_value_and_only_a_bool_has_one() {
    let found = messages(loader().args_from(argv("--no-all=1 --no-jobs")).resolve());
    let unwanted = "--no-all got a value that it does not take.";
    assert_eq!(found, [unwanted, "Unknown flag --no-jobs."]);
}

#[test]
fn a_negation_is_the_opposite_of_the_bare_value() {
    let loader = loader().flag(Flag::new("fresh").bare("false"), key!(Lint.cache));
    let cache = |line| loader.clone().args_from(argv(line)).load().unwrap().cache;
    assert!(!cache("--fresh"));
    assert!(cache("--set cache=false --no-fresh"));
}

#[test]
fn a_negation_gives_way_to_a_flag_of_its_name() {
    let mapped = loader().flag(Flag::new("no-all").bare("false"), key!(Lint.cache));
    let lint = mapped.args_from(argv("--all --no-all")).load().unwrap();
    assert_eq!((lint.all, lint.cache), (true, false));

    let own = Arg::new("own").long("no-all").action(ArgAction::SetTrue);
    let loader = loader().command(Command::new("app").arg(own));
    let loader = loader.args_from(argv("--all --no-all"));
    assert!(loader.load().unwrap().all);
    assert!(loader.arg_matches().unwrap().get_flag("own"));
}

#[test]
fn help_lists_negations_and_says_which_flags_count() {
    let loader = loader().flag(Flag::new("no-cache").bare("false"), key!(Lint.cache));
    let help = answer(loader, "-h", ErrorKind::Help);
    assert_has(&help, &["--no-all", "The opposite of --all", "count up"]);
    assert!(!help.contains("--no-no-cache"), "{help}");
}

#[test]
fn a_counting_flag_gives_the_number_of_times_that_it_is_typed() {
    for (line, count) in [
        ("", 0),
        ("-v", 1),
        ("-vvv", 3),
        ("-vav --verbose -vj2", 4),
        ("-v --verbose=4", 4),
        ("--verbose=2 -v", 3),
    ] {
        assert_eq!(lint(line).verbosity, count, "{line}");
    }
    let from_file = |line| {
        let loader = loader().text("lint.properties", "verbosity=2");
        loader.args_from(argv(line)).load().unwrap().verbosity
    };
    assert_eq!((from_file(""), from_file("-v")), (2, 1));
}

#[test]
fn a_field_may_declare_that_its_flag_counts() {
    #[derive(ConfigDef)]
    struct Tool {
        #[config(default = 0, flag, short = 'v', count)]
        verbose: u8,
        #[config(short = 'q', count)]
        quiet: Option<u32>,
    }
    let counts = |line| {
        let tool = Tool::loader().args_from(argv(line)).load().unwrap();
        (tool.verbose, tool.quiet)
    };
    assert_eq!(counts("-vvv"), (3, None));
    assert_eq!(counts("-qvq --verbose"), (2, Some(2)));
}

#[test]
fn a_count_is_checked_like_any_value() {
    for line in ["-vvvvvv", "--verbose=loud -v"] {
        let error = loader().args_from(argv(line)).load().unwrap_err();
        let found: Vec<_> = (error.problems().iter().map(|p| (p.kind(), p.key()))).collect();
        assert_eq!(found, [(ProblemKind::InvalidValue, Some("verbosity"))]);
    }
    let spaced = loader().args_from(argv("--verbose 3")).load().unwrap_err();
    assert_has(&spaced.to_string(), &["--verbose=2"]);
}

#[test]
fn only_a_number_can_be_counted() {
    let loader = Lint::loader().flag(Flag::new("more").count(), key!(Lint.cache));
    let error = loader.args_from(["app"]).load().unwrap_err();
    assert_eq!(error.problems()[0].kind(), ProblemKind::Schema);
}

#[test]
fn the_uses_of_a_list_flag_never_run_together() {
    #[derive(ConfigDef)]
    struct Filter {
        #[config(flag)]
        deny: Vec<String>,
    }
    for [first, second] in [["f(", "g)"], ["[", "]"], [r"C:\", r"D:\"]] {
        let loader = Filter::loader().args_from(["app", "--deny", first, "--deny", second]);
        let filter = loader.resolve().unwrap();
        assert_eq!(filter.deny, [first, second]);
        assert!(filter.warnings().is_empty());
    }
}
