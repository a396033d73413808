//! The command line.

use clap::{Args, Parser, Subcommand, ValueEnum};
use config_def::Format;
use std::path::PathBuf;

/// Checks configuration files and upgrades against a program's exported schema.
///
/// A program that uses config-def prints its schema with `--config-docs schema`.
#[derive(Parser)]
#[command(name = "config-def", version, arg_required_else_help = true)]
#[command(
    after_help = "Exit status: 0 if there is nothing to act on, 1 if there is, 2 if the command cannot run."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// How to print the result
    #[arg(long, global = true, value_name = "FORM", default_value = "text")]
    pub output: Output,
}

#[derive(Subcommand)]
pub enum Command {
    /// Report every problem of the files
    Check {
        /// The program's exported schema
        schema: PathBuf,
        #[command(flatten)]
        deployment: Deployment,
    },
    /// Show each key's value, where it comes from and what it overrides
    Explain {
        /// The program's exported schema
        schema: PathBuf,
        #[command(flatten)]
        deployment: Deployment,
    },
    /// List the changes between two releases, worst first
    Diff {
        /// The schema of the earlier release
        old: PathBuf,
        /// The schema of the later release
        new: PathBuf,
    },
    /// Say what an upgrade does to these files
    Upgrade {
        /// The schema of the release that is running
        old: PathBuf,
        /// The schema of the release to upgrade to
        new: PathBuf,
        #[command(flatten)]
        deployment: Deployment,
    },
    /// Print the reference, a JSON Schema or a commented template
    Docs {
        /// The program's exported schema
        schema: PathBuf,
        /// The document to print. A file format gives a template
        #[arg(long, default_value = "markdown")]
        format: Document,
    },
}

/// The sources of one running program.
#[derive(Args)]
pub struct Deployment {
    /// The configuration files, weakest first. They are merged
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Let required keys be missing, since other sources will give them
    #[arg(long)]
    pub partial: bool,
    /// Also read the variables of this process, above the files
    #[arg(long)]
    pub env: bool,
    /// Apply this profile
    #[arg(long, value_name = "NAME")]
    pub profile: Option<String>,
    /// The format of the files whose extension does not name one
    #[arg(long, value_name = "FORMAT")]
    pub file_format: Option<FileFormat>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Output {
    /// For people
    Text,
    /// One JSON object
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// Release notes, for `diff`
    Markdown,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum FileFormat {
    Properties,
    Toml,
    Json,
    Yaml,
    Env,
    Ini,
}

/// The names are those of a program's own `--config-docs`.
#[derive(Clone, Copy, ValueEnum)]
pub enum Document {
    Markdown,
    Html,
    Rst,
    JsonSchema,
    Schema,
    Properties,
    Toml,
    Json,
    Yaml,
    Env,
    Ini,
}

impl From<FileFormat> for Format {
    fn from(format: FileFormat) -> Self {
        match format {
            FileFormat::Properties => Self::Properties,
            FileFormat::Toml => Self::Toml,
            FileFormat::Json => Self::Json,
            FileFormat::Yaml => Self::Yaml,
            FileFormat::Env => Self::Dotenv,
            FileFormat::Ini => Self::Ini,
        }
    }
}
