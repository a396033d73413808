//! Flags, the built-in ones, help, and programs that run clap themselves.

use config_def::clap::{self, Arg, ArgAction, Command, CommandFactory, Parser, Subcommand};
use config_def::{
    Args, BuiltinFlag, ConfigDef, Error, ErrorKind, Flag, Format, Layer, Loader, ProblemKind,
    Resolved, Secret, key,
};
use std::collections::BTreeMap;
use std::time::Duration;

#[derive(Debug, PartialEq, ConfigDef)]
enum Codec {
    /// Sends the bytes as they are.
    Plain,
    Gzip,
    Zstd,
    Legacy,
}

/// Sends things.
#[derive(Debug, ConfigDef)]
#[config(rename_all = "dotted", env_prefix = "APP")]
struct App {
    /// Where to listen.
    ///
    /// Ports below 1024 need privileges.
    #[config(default = 80, range = 1..=9999, flag, short = 'p')]
    port: u16,
    #[config(default = "plain", exclude = [Codec::Legacy], flag, bare = "gzip")]
    codec: Codec,
    #[config(default = "5ms", flag = "timeout", flag = "timeout-secs")]
    linger_ms: Duration,
    #[config(default = false, flag, short = 'v')]
    verbose: bool,
    #[config(default, flag = "host")]
    hosts: Vec<String>,
    #[config(default, flag = "label")]
    labels: BTreeMap<String, String>,
    #[config(default, flag)]
    offsets: Vec<i32>,
    #[config(default = "changeit", flag, short = 'w')]
    password: Secret<String>,
    /// How many threads work.
    #[config(default = 2)]
    workers: u8,
    db: Option<Db>,
}

#[derive(Debug, ConfigDef)]
struct Db {
    #[config(flag)]
    pool_size: u8,
}

#[derive(Debug, ConfigDef)]
struct Named {
    #[config(flag)]
    name: String,
}

pub(super) fn argv(line: &str) -> impl Iterator<Item = &str> {
    ["app"].into_iter().chain(line.split_whitespace())
}

fn run(line: &str) -> Result<Resolved<App>, Error> {
    App::loader().args_from(argv(line)).resolve()
}

pub(super) fn messages<T: ConfigDef>(outcome: Result<Resolved<T>, Error>) -> Vec<String> {
    let error = outcome.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Invalid, "{error}");
    let problems = error.problems().iter();
    problems.map(|problem| problem.message().into()).collect()
}

pub(super) fn answer<T: ConfigDef>(loader: Loader<T>, line: &str, kind: ErrorKind) -> String {
    let loader = loader.args_from(argv(line));
    let error = loader.resolve().unwrap_err();
    assert_eq!(error.kind(), kind, "{error}");
    assert_eq!(loader.load().err().unwrap().to_string(), error.to_string());
    error.to_string()
}

#[track_caller]
pub(super) fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

mod values {
    use super::*;

    #[test]
    fn a_typed_flag_is_the_origin_and_an_untyped_one_adds_nothing() {
        let app = App::loader()
            .args_from(argv("-p 80 --set port=3 --db-pool-size=4"))
            .text("app.toml", "port = 2\ncodec = 'zstd'\nverbose = true")
            .resolve()
            .unwrap();
        let origin = app.origin(key!(App.port));
        assert_eq!((origin.layer(), origin.source()), (Layer::Flag, "--port"));
        assert_eq!(
            (app.port, &app.codec, app.verbose),
            (80, &Codec::Zstd, true)
        );
        assert_eq!(app.db.as_ref().unwrap().pool_size, 4);
    }

    #[test]
    fn the_flag_declared_later_wins_with_a_warning_and_its_own_unit() {
        for line in [
            "--timeout 9 --timeout-secs 5",
            "--timeout-secs 5 --timeout 9",
        ] {
            let app = run(line).unwrap();
            assert_eq!(app.linger_ms, Duration::from_secs(5));
            let warnings: Vec<_> = app.warnings().iter().map(|w| w.message()).collect();
            let expected = "--timeout and --timeout-secs both set linger.ms. --timeout-secs wins.";
            assert_eq!(warnings, [expected]);
        }
        let app = run("--timeout 9").unwrap();
        assert_eq!(app.linger_ms, Duration::from_millis(9));
    }

    #[test]
    fn a_flag_alone_takes_its_bare_value_or_fails_once() {
        let app = run("--codec -vp1").unwrap();
        assert_eq!((&app.codec, app.verbose, app.port), (&Codec::Gzip, true, 1));
        let none = |key| {
            [format!(
                "No value specified for option \"{key}\" and no default value provided."
            )]
        };
        assert_eq!(messages(run("--timeout --verbose")), none("linger.ms"));
        assert_eq!(messages(run("--config")), none("--config"));
        let required = Named::loader().args_from(argv("--name")).resolve();
        assert_eq!(messages(required), none("name"));
    }

    #[test]
    fn a_bool_takes_a_value_only_after_an_equals_sign() {
        assert!(!run("--set verbose=on --verbose=off").unwrap().verbose);
        let report = run("--verbose false").unwrap_err().to_string();
        assert_has(&report, &["Argument 2 ", "--verbose=false"]);
    }

    #[test]
    fn lists_and_maps_add_up_when_their_flags_repeat() {
        let app = App::loader()
            .key_values(["hosts=z", "labels.kept=1"])
            .args_from(argv("--host a,b --host c --label A.b=x=y --label c=1,2"))
            .load()
            .unwrap();
        assert_eq!(app.hosts, ["a", "b", "c"]);
        let labels = [("A.b", "x=y"), ("c", "1,2"), ("kept", "1")];
        assert_eq!(app.labels, labels.map(|(k, v)| (k.into(), v.into())).into());
        assert_eq!(run(r#"--host ["a,b"]"#).unwrap().hosts, ["a,b"]);
        assert_eq!(
            messages(run(r#"--host ["a"] --host b --label oops"#)),
            [
                "--host cannot repeat with a JSON array. Put all items in one array.",
                "Entry number 1 of --label needs a name and a value. Write --label NAME=VALUE.",
            ]
        );
    }

    #[test]
    fn negative_numbers_are_values() {
        let app = run("--offsets -1 --offsets -2,-0x10").unwrap();
        assert_eq!(app.offsets, [-1, -2, -16]);
        let found = messages(run("--timeout -5ms")).join("\n");
        assert!(found.starts_with("Invalid value -5ms for linger.ms."));
        assert_eq!(found.lines().count(), 1);
    }

    #[test]
    fn a_tagged_enum_takes_its_tag_from_a_flag() {
        #[derive(Debug, PartialEq, ConfigDef)]
        #[config(tag = "type")]
        enum Store {
            Memory,
            Disk { path: String },
        }
        #[derive(Debug, ConfigDef)]
        struct Cache {
            #[config(flag)]
            store: Store,
        }
        let loader = Cache::loader().args_from(argv("--store disk --set store.path=/x"));
        let path = "/x".into();
        assert_eq!(loader.load().unwrap().store, Store::Disk { path });
    }

    #[cfg(unix)]
    #[test]
    fn only_a_path_may_be_invalid_unicode() {
        use std::ffi::OsStr;
        use std::os::unix::ffi::OsStrExt;
        let with = |flag: &str, value: &[u8]| {
            let argv = ["app".as_ref(), flag.as_ref(), OsStr::from_bytes(value)];
            App::loader().args_from(argv).resolve()
        };
        for flag in ["--host", "--password", "--label", "--set"] {
            let found = messages(with(flag, b"labels.a=\xff"));
            assert_eq!(found.len(), 1, "{found:?}");
            assert!(found[0].contains("Unicode") || found[0].contains("UTF-8"));
        }
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(OsStr::from_bytes(b"\xff.toml"));
        // Some file systems have no such names.
        if std::fs::write(&path, "port = 7").is_ok() {
            let app = with("--config", path.as_os_str().as_bytes()).unwrap();
            assert_eq!(app.port, 7);
        }
    }
}

mod mistakes {
    use super::*;

    #[test]
    fn one_run_reports_every_problem() {
        let error = run("stray --prot 1 --codec gzpi --check-config=1 -p 0 -x --set wrkers=1");
        let error = error.unwrap_err();
        let found = error.problems().iter().map(|p| (p.kind(), p.suggestion()));
        use ProblemKind::{InvalidValue, UnknownKey, Usage};
        let expected = [
            (Usage, None),
            (Usage, Some("--port")),
            (Usage, None),
            (Usage, None),
            (InvalidValue, Some("1")),
            (InvalidValue, Some("gzip")),
            (UnknownKey, Some("workers")),
        ];
        assert_eq!(found.collect::<Vec<_>>(), expected, "{error}");
        let named = ["Argument 1 ", "flag --prot.", "--check-config", "flag -x."];
        assert_has(&error.to_string(), &named);
    }

    #[test]
    fn a_stray_word_is_named_by_its_own_position() {
        let expected = ["Argument 5 belongs to no flag or command."];
        assert_eq!(messages(run("--host a --offsets -1,2 a -v")), expected);
    }

    #[test]
    fn an_unknown_flag_is_named_where_no_secret_can_run_on() {
        for line in [
            "--set port=1 --bogus",
            "--set=port=1 --bogus=1",
            "--password abc -v --bogus 1",
        ] {
            assert_eq!(messages(run(line)), ["Unknown flag --bogus."], "{line}");
        }
    }

    #[test]
    fn no_word_that_may_be_a_secret_is_shown() {
        for line in [
            "qzqz",
            "-- --qzqz",
            "--password abc qzqz",
            "--password abc -qzqz",
            "--password abc -q",
            "--password abc def --qzqz",
            "--password=abc --qzqz",
            "-wabc --qzqz",
            "--password --qzqz",
            "--password qzqz --password",
            "--password -pqzqz",
            "--port --pasword qzqz",
            "--passwordqzqz",
            "--pasword=qzqz",
            "--pasword qzqz",
            "--db-token --qzqz",
            "--key:qzqz",
            "-xqzqz",
            "-vqzqz",
            "--set password=abc --qzqz",
            "--set qzqz",
            "--label qzqz",
            "--print-config=qzqz",
        ] {
            let report = run(line).unwrap_err().to_string();
            let shows = report.contains("qz") || report.contains("-q");
            assert!(!shows, "{line}: {report}");
        }
    }

    #[test]
    fn a_missing_key_names_its_flags() {
        let error = Named::loader().args_from(["app"]).load().unwrap_err();
        let ways = "write name in a file, or pass --name, or pass --set name=VALUE";
        assert_has(&error.to_string(), &[ways]);
    }

    #[test]
    fn a_flood_of_stray_words_is_cut_short_without_false_alarms() {
        let line = "x ".repeat(500) + "--name n";
        let found = messages(Named::loader().args_from(argv(&line)).resolve());
        assert_eq!(found.len(), 20);
        assert!(found.iter().all(|m| m.starts_with("Argument ")));
    }

    #[test]
    fn any_words_give_a_value_or_a_report_without_the_secret() {
        let words: Vec<_> =
            "--port -p --codec --timeout -v --verbose= --host --label --set -- - = \
            --password=qzqz -wqzqz --check-config --print-config --config-docs -h --nope --é -é \
            1 -1 -5ms a=b [ ] --= -vv"
                .split(' ')
                .chain([""])
                .collect();
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..500 {
            let line = (0..random.usize(..8)).map(|_| words[random.usize(..words.len())]);
            let line: Vec<_> = line.collect();
            let shown = match App::loader().args_from(&line).resolve() {
                Ok(app) => app.explain(),
                Err(error) => error.to_string(),
            };
            assert!(!shown.is_empty(), "{line:?}");
            // The first word is the name of the program.
            let is_name = line.first().is_some_and(|word| word.contains("qzqz"));
            assert!(is_name || !shown.contains("qzqz"), "{line:?}: {shown}");
        }
    }
}

mod builtins {
    use super::*;

    #[test]
    fn config_and_set_come_last_in_their_layers() {
        let folder = tempfile::tempdir().unwrap();
        let [first, second] = ["a.toml", "b.json"].map(|name| folder.path().join(name));
        std::fs::write(&first, "port = 1\nworkers = 1").unwrap();
        std::fs::write(&second, r#"{"port": 2}"#).unwrap();
        let files = [&first, &second].map(|path| format!("--config={}", path.display()));
        let loader = App::loader()
            .args_from(["app", &files[0], &files[1], "--set", "codec=zstd"])
            .text("own.toml", "port = 9\nworkers = 9")
            .key_values(["codec=gzip"]);
        let app = loader.load().unwrap();
        assert_eq!((app.port, app.workers, app.codec), (2, 1, Codec::Zstd));
        std::fs::write(&second, r#"{"port": 3}"#).unwrap();
        assert_eq!(loader.load().unwrap().port, 3);
    }

    #[test]
    fn check_and_print_load_first() {
        let check = answer(App::loader(), "--check-config", ErrorKind::Output);
        assert_eq!(check, "OK: the configuration is valid.\n");
        let print = answer(App::loader(), "-p1 --print-config", ErrorKind::Output);
        assert_eq!(print, run("-p1").unwrap().explain());
        for flag in ["--check-config", "--print-config"] {
            assert_eq!(messages(run(&format!("{flag} -p0"))), messages(run("-p0")));
        }
    }

    #[test]
    fn docs_need_no_valid_configuration_and_are_those_of_the_loader() {
        let loader = Named::loader().flag("who", "name").env_prefix("X");
        let schema = loader.schema();
        assert_eq!(schema.get("name").unwrap().flags(), ["--name", "--who"]);
        for (format, expected) in [
            ("markdown", schema.markdown()),
            ("html", schema.html_page()),
            ("rst", schema.rst()),
            ("json-schema", schema.json_schema()),
            ("properties", schema.template(Format::Properties)),
            ("toml", schema.template(Format::Toml)),
            ("json", schema.template(Format::Json)),
            ("yaml", schema.template(Format::Yaml)),
            ("env", schema.template(Format::Dotenv)),
            ("ini", schema.template(Format::Ini)),
        ] {
            let line = format!("--config-docs {format}");
            assert_eq!(answer(loader.clone(), &line, ErrorKind::Output), expected);
        }
        let report = answer(loader, "--config-docs htlm", ErrorKind::Invalid);
        assert_has(&report, &["markdown, html", "did you mean html?"]);
    }

    #[test]
    fn help_has_docs_defaults_values_and_variables_but_no_secret() {
        let loader = App::loader()
            .defaults([("port", "8080"), ("password", "hunter2")])
            .env_prefix("TOOL");
        let long = answer(loader.clone(), "--help", ErrorKind::Help);
        let short = answer(loader.clone(), "-h", ErrorKind::Help);
        for help in [&long, &short] {
            assert_has(help, &["Sends things.", "-p, --port <INTEGER>", "9999"]);
            assert_has(help, &["Where to listen.", "default: 8080", "TOOL_PORT"]);
            assert_has(help, &["zstd", "--config <FILE>", "--set <KEY=VALUE>"]);
            for hidden in ["hunter2", "changeit", "legacy", "--modern"] {
                assert!(!help.contains(hidden), "{help}");
            }
        }
        assert_has(&long, &["need privileges", "Sends the bytes"]);
        assert_has(&long, &["How many threads work.", "TOOL_WORKERS"]);
        assert!(!short.contains("privileges"));
        assert_eq!(answer(loader, "oops --port --help", ErrorKind::Help), long);
    }

    #[test]
    fn help_gives_the_unit_that_a_flags_name_lacks_or_changes() {
        let loader = App::loader().defaults([("linger.ms", "2000")]);
        let help = answer(loader, "-h", ErrorKind::Help);
        let plain = "[default: 2000] [env: APP_LINGER_MS] [unit: milliseconds]";
        assert_has(&help, &[plain, "[default: 2000 milliseconds]"]);
    }

    #[test]
    fn they_can_be_renamed_or_dropped_before_or_after_the_arguments() {
        let loader = App::loader().args_from(argv("-D port=5 --jobs"));
        assert!(loader.load().is_err());
        let loader = loader
            .rename_flag(BuiltinFlag::Set, Flag::new("define").short('D'))
            .without_flag(BuiltinFlag::Config)
            .flag(Flag::new("--jobs").bare("8"), key!(App.workers));
        let app = loader.resolve().unwrap();
        assert_eq!((app.port, app.workers), (5, 8));
        assert_eq!(app.origin(key!(App.port)).source(), "--define");
        let found = messages(loader.args_from(argv("--config a --set b")).resolve());
        assert_eq!(found, ["Unknown flag --config.", "Unknown flag --set."]);
    }

    #[test]
    fn modern_is_a_switch_then_a_warning_then_gone() {
        let loader = |line| App::loader().args_from(argv(line)).text("a.ini", "port=1");
        let old = |line| loader(line).legacy_order(key!(App.port), [Layer::Flag]);
        assert_eq!(old("").resolve().unwrap().port, 80);
        assert_eq!(old("--modern").resolve().unwrap().port, 1);
        let declined = old("--modern=false").modern(true);
        assert_eq!(declined.resolve().unwrap().port, 80);
        for (line, warnings) in [("", 0), ("--modern", 1), ("--modern=false", 1)] {
            let app = old(line).modern_deprecated().resolve().unwrap();
            let kinds: Vec<_> = app.warnings().iter().map(|w| w.kind()).collect();
            assert_eq!(kinds, vec![ProblemKind::Deprecated; warnings]);
            assert_eq!(app.port, 1);
        }
        let found = messages(loader("--modern").resolve());
        assert_eq!(found, ["Unknown flag --modern."]);
    }
}

mod collisions {
    use super::*;

    const PORT_TWICE: &str =
        "The program's flag --port is declared twice. Give one of them another name.";

    #[derive(Debug, ConfigDef)]
    struct Greedy {
        #[config(flag, short = 'h')]
        config: String,
        #[config(short = 'V')]
        volume: u8,
    }

    #[test]
    fn a_key_takes_the_name_of_a_built_in_flag() {
        let loader = Greedy::loader().command(Command::new("app").version("1.2"));
        for line in ["--config x -V3", "-h x -V3"] {
            let greedy = loader.clone().args_from(argv(line)).load().unwrap();
            assert_eq!((greedy.config.as_str(), greedy.volume), ("x", 3));
        }
        let help = answer(loader.clone(), "--help", ErrorKind::Help);
        assert_has(&help, &["-h, --config <STRING>"]);
        assert_eq!(answer(loader, "--version", ErrorKind::Version), "app 1.2\n");
    }

    #[test]
    fn a_program_may_bring_its_own_help_flag() {
        #[derive(Parser)]
        #[command(disable_help_flag = true)]
        struct Cli {
            #[command(flatten)]
            settings: Args<Greedy>,
            #[arg(long, action = ArgAction::Help)]
            help: Option<bool>,
        }
        let cli = Cli::parse_from(argv("-h x -V1"));
        assert_eq!(cli.settings.loader().load().unwrap().config, "x");
        let error = Cli::try_parse_from(argv("--help")).err().unwrap();
        assert_eq!(error.kind(), clap::error::ErrorKind::DisplayHelp);
    }

    #[test]
    fn every_other_collision_is_the_programs_mistake() {
        let own = Command::new("app").arg(Arg::new("mine").long("mine").alias("port"));
        for loader in [
            App::loader().flag("port", key!(App.workers)),
            App::loader().rename_flag(BuiltinFlag::Set, "port"),
            App::loader().command(own),
        ] {
            assert_eq!(messages(loader.args_from(["app"]).resolve()), [PORT_TWICE]);
        }
    }

    #[test]
    fn a_flag_that_cannot_work_is_the_programs_mistake() {
        for loader in [
            App::loader().flag("", "workers"),
            App::loader().flag("a=b", "workers"),
            App::loader().flag(Flag::new("jobs").short('-'), "workers"),
            App::loader().flag("db", "db"),
            App::loader().flag("jobs", "wrkers"),
        ] {
            let error = loader.args_from(["app"]).load().unwrap_err();
            let kinds: Vec<_> = error.problems().iter().map(|p| p.kind()).collect();
            assert_eq!(kinds, [ProblemKind::Schema], "{error}");
        }
    }

    #[test]
    fn arguments_that_follow_the_flattened_ones_do_not_panic() {
        #[derive(Parser)]
        struct Cli<T: ConfigDef> {
            #[command(flatten)]
            settings: Args<T>,
            #[arg(long)]
            port: Option<u16>,
            #[arg(long)]
            config: Option<String>,
        }
        let cli = Cli::<App>::parse_from(argv("--port 1"));
        assert_eq!(cli.port, Some(1));
        assert_eq!(messages(cli.settings.loader().resolve()), [PORT_TWICE]);
        let cli = Cli::<Named>::parse_from(argv("--name n --config mine"));
        assert_eq!(cli.config.as_deref(), Some("mine"));
        assert_eq!(cli.settings.loader().load().unwrap().name, "n");
    }
}

mod own_parser {
    use super::*;

    #[derive(Debug, Parser)]
    struct Cli {
        #[command(subcommand)]
        action: Action,
    }

    #[derive(Debug, Subcommand)]
    enum Action {
        /// Runs the server.
        Serve {
            #[command(flatten)]
            settings: Args<App>,
            #[arg(long)]
            dry_run: bool,
        },
        Stop,
    }

    #[test]
    fn global_args_stand_on_either_side_of_a_subcommand() {
        #[derive(Parser)]
        #[command(mut_args = |arg| arg.global(true))]
        struct Cli {
            #[command(flatten)]
            settings: Args<Tool>,
            #[command(subcommand)]
            step: Option<Step>,
        }
        #[derive(Subcommand)]
        enum Step {
            Build,
        }
        #[derive(ConfigDef)]
        struct Tool {
            #[config(flag)]
            jobs: u8,
        }
        for words in ["--jobs 2 build", "build --jobs 2", "--set jobs=2"] {
            let cli = Cli::parse_from(argv(words));
            assert_eq!(cli.settings.loader().load().unwrap().jobs, 2, "{words}");
        }
    }

    #[test]
    fn args_flatten_into_a_subcommand() {
        Cli::command().debug_assert();
        let cli = Cli::parse_from(argv("serve --dry-run -p 7 -w qzqz --offsets -1"));
        assert!(!format!("{cli:?}").contains("qzqz"));
        let Action::Serve { settings, dry_run } = cli.action else {
            panic!("{cli:?}")
        };
        let app = App::loader().matches(&settings).load().unwrap();
        assert_eq!((dry_run, app.port, app.offsets), (true, 7, vec![-1]));
        let help = Cli::try_parse_from(argv("serve --help")).unwrap_err();
        assert_has(&help.to_string(), &["Runs the server", "APP_PORT"]);
        assert!(!help.to_string().contains("Sends things"), "{help}");
    }

    #[test]
    fn an_augmented_command_gives_what_args_would() {
        let loader = App::loader().flag("jobs", key!(App.workers));
        let command = loader.augment(loader.augment(Command::new("app")));
        for line in [
            "",
            "--jobs 3 --codec -v --host a --host b --set port=2",
            "--codec bogus --timeout -p 1 -p 2",
            "--print-config --print-config",
        ] {
            let matches = command.clone().get_matches_from(argv(line));
            let theirs = loader.clone().matches(&matches).resolve();
            let ours = loader.clone().args_from(argv(line)).resolve();
            assert_eq!(format!("{theirs:?}"), format!("{ours:?}"));
        }
    }

    #[test]
    fn completions_offer_the_valid_values() {
        let mut command = App::loader().augment(Command::new("app"));
        let mut script = Vec::new();
        clap_complete::generate(clap_complete::Shell::Bash, &mut command, "app", &mut script);
        let script = String::from_utf8(script).unwrap();
        assert_has(&script, &["\"plain gzip zstd\"", "markdown html rst"]);
    }

    #[test]
    fn a_programs_own_arguments_share_the_report() {
        let count = Arg::new("count").long("count");
        let command = Command::new("app")
            .arg(Arg::new("topic").long("topic").required(true))
            .arg(count.value_parser(clap::value_parser!(u8)))
            .arg(Arg::new("quiet").short('q').action(ArgAction::SetTrue))
            .subcommand(Command::new("send"));
        let with = |line| App::loader().command(command.clone()).args_from(argv(line));

        let loader = with("--topic t -qp5 send");
        assert_eq!(loader.load().unwrap().port, 5);
        let matches = loader.arg_matches().unwrap();
        assert!(matches.get_flag("quiet"));
        assert_eq!(matches.subcommand_name(), Some("send"));

        let found = messages(with("-p0").resolve());
        assert_eq!(found[0], "Missing argument: --topic <topic> is required.");
        assert_eq!(found[1..], messages(run("-p0")));
        let typo = with("--topic t sned").load().unwrap_err();
        assert_eq!(typo.problems()[0].suggestion(), Some("send"));
        let found = messages(with("--topic t --count x").resolve());
        assert!(found[0].starts_with("Invalid value for --count <count>. "));
        let docs = with("--config-docs toml").load().unwrap_err();
        assert_eq!(docs.kind(), ErrorKind::Output);
    }
}
