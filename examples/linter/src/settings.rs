use config_def::{ConfigDef, Secret};

/// The settings of lint.
#[derive(ConfigDef)]
#[config(env_prefix = "LINT", rename_all = "kebab-case")]
pub struct Settings {
    /// The most characters in a line.
    #[config(default = 100, range = 20..=1000, flag, deprecated_alias = "max-columns")]
    pub line_length: usize,
    /// The rules that are not checked.
    #[config(default, flag)]
    pub ignore: Vec<Rule>,
    /// Remove the space at the ends of lines, and do not report it.
    #[config(default = false, flag)]
    pub fix: bool,
    /// A program to run on each file that was fixed, with its arguments.
    #[config(default, trusted, example = ["git", "add"])]
    pub after_fix: Vec<String>,
    /// A token of yours, which no file may have in it.
    pub private_token: Option<Secret<String>>,
    pub output: Output,
}

/// How findings are printed.
#[derive(ConfigDef)]
#[config(rename_all = "kebab-case")]
pub struct Output {
    /// The form of each finding.
    #[config(default = "plain", flag = "format")]
    pub format: Style,
    /// How much to say besides the findings.
    #[config(default = 0, flag = "verbose", short = 'v', count)]
    pub verbosity: u8,
}

#[derive(Clone, Copy, PartialEq, ConfigDef)]
#[config(rename_all = "kebab-case")]
pub enum Rule {
    /// A line is longer than `line-length`.
    LongLine,
    /// A line ends in space.
    TrailingSpace,
    /// A line says TODO.
    Todo,
    /// A line has `private-token` in it.
    LeakedToken,
}

#[derive(Clone, Copy, ConfigDef)]
#[config(rename_all = "kebab-case")]
pub enum Style {
    /// As compilers print them.
    Plain,
    /// As annotations for GitHub Actions.
    Github,
}
