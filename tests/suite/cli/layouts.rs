//! The ways in which programs lay out their clap commands.

use super::flags::{answer, argv, assert_has, messages};
use config_def::clap::{self, Arg, Command, CommandFactory, FromArgMatches, Parser, Subcommand};
use config_def::{Args, ConfigDef, ErrorKind, Loader, Secret};

#[derive(Debug, ConfigDef)]
struct Server {
    #[config(default = 80, flag, short = 'p')]
    port: u16,
    #[config(default = false, flag)]
    tls: bool,
    #[config(flag)]
    password: Option<Secret<String>>,
}

fn with(command: Command) -> Loader<Server> {
    Server::loader().command(command)
}

fn own_config() -> Arg {
    Arg::new("own").long("config")
}

fn own_value(matches: &clap::ArgMatches) -> &str {
    matches.get_one::<String>("own").unwrap()
}

mod global_flags {
    use super::*;

    #[test]
    fn a_parent_may_have_its_own_global_config_flag() {
        let serve = Server::loader().augment(Command::new("serve"));
        let command = Command::new("app").arg(own_config().global(true));
        let command = command.subcommand(serve);
        command.clone().debug_assert();
        let matches = command.get_matches_from(argv("serve --config mine -p1"));
        let serve = matches.subcommand_matches("serve").unwrap();
        assert_eq!(own_value(&matches), "mine");
        assert_eq!(Server::loader().matches(serve).load().unwrap().port, 1);
    }

    #[test]
    fn a_derived_parent_may_have_one_too_and_may_defer_its_subcommands() {
        #[derive(Parser)]
        struct Cli {
            #[arg(long, global = true)]
            config: Option<String>,
            #[command(subcommand)]
            action: Action,
        }
        #[derive(Subcommand)]
        enum Action {
            Serve(Args<Server>),
            #[command(flatten)]
            Deferred(Deferred),
        }
        #[derive(Subcommand)]
        #[command(defer = true)]
        enum Deferred {
            Test(Args<Server>),
        }
        Cli::command().debug_assert();
        for line in ["serve --config mine -p1", "--config mine test -p1"] {
            let cli = Cli::parse_from(argv(line));
            let (Action::Serve(args) | Action::Deferred(Deferred::Test(args))) = cli.action;
            assert_eq!(cli.config.as_deref(), Some("mine"));
            assert_eq!(args.loader().load().unwrap().port, 1);
        }
    }

    #[test]
    fn a_subcommand_keeps_a_spelling_that_one_of_our_global_flags_has() {
        #[derive(Parser)]
        #[command(mut_args = |arg| arg.global(true))]
        struct Cli {
            #[command(flatten)]
            settings: Args<Server>,
            #[command(subcommand)]
            action: Action,
        }
        #[derive(Subcommand)]
        enum Action {
            Import {
                #[arg(long)]
                config: String,
                #[arg(short)]
                parents: bool,
            },
        }
        Cli::command().debug_assert();
        let cli = Cli::parse_from(argv("-p1 import --config mine -p --tls"));
        let Action::Import { config, parents } = cli.action;
        let server = cli.settings.loader().load().unwrap();
        assert_eq!((config.as_str(), parents), ("mine", true));
        assert_eq!((server.port, server.tls), (1, true));
    }
}

mod settings_of_clap {
    use super::*;

    fn deferring() -> Command {
        Command::new("app").defer(|command| command.arg(own_config()))
    }

    #[test]
    fn the_programs_deferred_arguments_survive_and_win() {
        let line = "--config mine -p1";
        let loader = with(deferring()).args_from(argv(line));
        assert_eq!(loader.load().unwrap().port, 1);
        assert_eq!(own_value(loader.arg_matches().unwrap()), "mine");

        let flattened = <Args<Server> as clap::Args>::augment_args(deferring());
        for command in [Server::loader().augment(deferring()), flattened] {
            let matches = command.get_matches_from(argv(line));
            let args = Args::<Server>::from_arg_matches(&matches).unwrap();
            assert_eq!(own_value(&matches), "mine");
            assert_eq!(args.loader().load().unwrap().port, 1);
        }
    }

    #[test]
    fn an_argument_may_be_added_after_augment() {
        let command = Server::loader().augment(Command::new("app"));
        let matches = (command.arg(own_config())).get_matches_from(argv("--config mine"));
        assert_eq!(own_value(&matches), "mine");
        assert_eq!(Server::loader().matches(&matches).load().unwrap().port, 80);
    }

    #[test]
    fn the_arguments_may_lack_the_name_of_the_program() {
        let loader = with(Command::new("repl").no_binary_name(true));
        let run = |line: &str| loader.clone().args_from(line.split_whitespace()).resolve();
        assert_eq!((run("").unwrap().port, run("-p 1").unwrap().port), (80, 1));
        let stray = "Argument 1 belongs to no flag or command.";
        assert_eq!(messages(run("stray")), [stray]);
        assert_eq!(messages(run("--bogus")), ["Unknown flag --bogus."]);
        assert_has(&run("-h").unwrap_err().to_string(), &["Usage: repl"]);
    }

    #[test]
    fn each_applet_of_a_multicall_command_has_the_flags() {
        let command = Command::new("box").multicall(true);
        let loader = with(command.subcommand(Command::new("serve")));
        let run = |line: &str| loader.clone().args_from(line.split(' ')).resolve();
        assert_eq!(run("/bin/serve -p1").unwrap().port, 1);
        assert_eq!(messages(run("serve --bogus")), ["Unknown flag --bogus."]);
        assert_eq!(messages(run("other")).len(), 1);
    }

    #[test]
    fn a_command_may_expect_help_for_every_argument() {
        let loader = with(Command::new("app").help_expected(true));
        assert_eq!(loader.args_from(argv("-p1")).load().unwrap().port, 1);
    }

    #[test]
    fn flattened_args_may_be_optional() {
        #[derive(Parser)]
        struct Cli {
            #[command(flatten)]
            settings: Option<Args<Server>>,
        }
        let port = |line| {
            let settings = Cli::parse_from(argv(line)).settings;
            settings.map(|args| args.loader().load().unwrap().port)
        };
        assert_eq!(port(""), None);
        assert_eq!(port("-p1 --tls"), Some(1));
        assert_eq!(port("--no-tls"), Some(80));
        assert_eq!(port("--set port=2"), Some(2));
    }

    #[test]
    fn arg_required_else_help_gives_the_help() {
        let send = Command::new("send").about("Sends one message");
        let send = send.arg(Arg::new("text")).arg_required_else_help(true);
        let command = Command::new("app").arg_required_else_help(true);
        let loader = with(command.subcommand(send));
        let help = |line| answer(loader.clone(), line, ErrorKind::Help);
        assert_eq!(help(""), help("-h"));
        assert_has(&help("send"), &["Sends one message", "Usage: app send"]);
        let run = |line| loader.clone().args_from(argv(line)).resolve();
        assert_eq!(run("-p1").unwrap().port, 1);
        let stray = "Argument 1 belongs to no flag or command.";
        assert_eq!(messages(run("xyz")), [stray]);
    }

    #[test]
    fn help_in_place_of_a_run_exits_with_a_failure() {
        const IS_THE_PROGRAM: &str = "LAYOUTS_TEST_IS_THE_PROGRAM";
        if std::env::var_os(IS_THE_PROGRAM).is_some() {
            let command = Command::new("app").arg_required_else_help(true);
            with(command).args_from(["app"]).load_or_exit();
        }
        let output = std::process::Command::new(std::env::current_exe().unwrap())
            .args(["--exact", std::thread::current().name().unwrap()])
            .env(IS_THE_PROGRAM, "1")
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert_has(&String::from_utf8_lossy(&output.stdout), &["Usage: app"]);
    }
}

mod misplaced_flags {
    use super::*;

    fn problems(line: &str) -> Vec<String> {
        let migrate = Command::new("migrate").defer(|c| c.arg(Arg::new("steps").long("steps")));
        let command = Command::new("app")
            .subcommand(Command::new("serve"))
            .subcommand(Command::new("db").subcommand(migrate));
        messages(with(command).args_from(argv(line)).resolve())
    }

    #[test]
    fn a_flag_after_a_subcommand_is_sent_before_it() {
        let port = "--port is no flag of the command serve. Write it before serve.";
        assert_eq!(problems("serve --port 1"), [port]);
        let short = "-p is no flag of the command db. Write it before db.";
        assert_eq!(problems("db migrate -p1"), [short]);
    }

    #[test]
    fn a_flag_of_another_subcommand_is_sent_after_that() {
        let expected = "--steps is a flag of the command db migrate. Write it after db migrate.";
        for line in ["serve --steps 2", "--steps=2 db migrate", "db --steps=2"] {
            assert_eq!(problems(line), [expected], "{line}");
        }
    }

    #[test]
    fn a_misplaced_secret_is_not_shown() {
        let found = problems("serve --password qzqz -pqzqz").join("\n");
        assert_has(&found, &["--password is no flag of the command serve."]);
        assert!(!found.contains("qz") && !found.contains("-p "), "{found}");
    }
}

mod stray_words {
    use super::*;

    #[derive(Debug, Parser)]
    struct Cli {
        #[command(flatten)]
        settings: Args<Server>,
        #[arg(long)]
        dry_run: bool,
    }

    #[test]
    fn clap_refuses_them_without_quoting_them() {
        let with_file = Command::new("app").arg(Arg::new("file"));
        let with_file = Server::loader().augment(with_file);
        for (command, line) in [
            (Cli::command(), "--password correct qzqz"),
            (Cli::command(), "--set password=a qzqz qzqz --dry-run"),
            (Cli::command(), "--password a qzqz --qzqz"),
            (with_file, "notes.txt --password a qzqz"),
        ] {
            let error = command.try_get_matches_from(argv(line)).unwrap_err();
            assert_eq!(error.kind(), clap::error::ErrorKind::UnknownArgument);
            assert_has(&error.to_string(), &["Put quotes around"]);
            assert!(!error.to_string().contains("qz"), "{line}: {error}");
        }
    }

    #[test]
    fn the_help_and_the_programs_own_arguments_are_as_before() {
        let help = Cli::command().render_long_help().to_string();
        assert!(help.contains(" [OPTIONS]\n"), "{help}");
        assert!(!help.contains("Arguments:"), "{help}");

        let files = Command::new("app").arg(Arg::new("files").num_args(1..));
        let matches = (Server::loader().augment(files)).get_matches_from(argv("a b -p1"));
        assert_eq!(matches.get_many::<String>("files").unwrap().count(), 2);
    }
}
