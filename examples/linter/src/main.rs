//! A linter for text files, with all that people expect of a tool's configuration.
//!
//! ```sh
//! cargo run -p linter -- config path
//! cargo run -p linter -- check README.md --line-length 120
//! ```

mod check;
mod settings;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use config_def::{Args, ConfigCommand, ConfigDef, Discover, Loader};
use settings::Settings;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

/// Finds long lines, stray space and leftover notes in text files.
#[derive(Parser)]
#[command(name = "lint", version)]
struct Cli {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Check some files
    Check {
        /// The files to check
        files: Vec<PathBuf>,
        #[command(flatten)]
        flags: Args<Settings>,
    },
    /// Show and change the settings
    Config(ConfigCommand<Settings>),
    /// Print the completions for a shell
    Completions { shell: Shell },
    /// Write the manual pages into a folder
    Man { folder: PathBuf },
}

/// The system's, the user's and the project's files, and above them the environment.
fn loader() -> Loader<Settings> {
    let places = Discover::new("lint").table("pyproject.toml", "tool.lint");
    Settings::loader()
        .discover(places)
        .includes("include")
        .env()
}

fn main() -> ExitCode {
    let done = match Cli::parse().action {
        Action::Check { files, flags } => {
            check::run(&loader().matches(&flags).load_or_exit(), &files)
        }
        Action::Config(command) => Ok(command.run(&loader())),
        Action::Completions { shell } => {
            let (mut command, mut script) = (loader().for_completions(Cli::command()), Vec::new());
            clap_complete::generate(shell, &mut command, "lint", &mut script);
            io::stdout().write_all(&script).map(|()| ExitCode::SUCCESS)
        }
        Action::Man { folder } => std::fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(Cli::command(), folder))
            .map(|()| ExitCode::SUCCESS),
    };
    done.unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::from(2)
    })
}
