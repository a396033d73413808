//! A command-line tool's files: their standard places, their includes, and how far they are trusted.

mod includes;
mod places;
mod trust;
mod watching;

use config_def::{ConfigDef, Discover, Loader, Secret};
use std::path::PathBuf;
use tempfile::TempDir;

#[derive(Debug, ConfigDef)]
#[config(env_prefix = "LINT")]
struct Settings {
    #[config(default = 0)]
    jobs: u32,
    name: Option<String>,
    /// Each file adds a word, so this shows which were read, and in which order.
    #[config(default, merge = append)]
    seen: Vec<String>,
    token: Option<Secret<String>>,
    #[config(trusted)]
    pager: Option<String>,
    sandbox: Option<Sandbox>,
}

#[derive(Debug, ConfigDef)]
#[config(shorthand = program)]
struct Sandbox {
    #[config(trusted, alias = "runner")]
    program: String,
    depth: Option<u8>,
}

/// A temporary machine with `etc`, `home`, and a repository `work/repo` in whose `src` the tool runs.
struct Machine(TempDir);

impl Machine {
    fn new() -> Self {
        let machine = Self(tempfile::tempdir().unwrap());
        machine.write("work/repo/.git/HEAD", "");
        machine.write("work/repo/src/main.rs", "");
        machine
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        super::write(self.0.path(), name, text)
    }

    /// Writes a TOML file that adds `word` to `seen`.
    fn mark(&self, name: &str, word: &str) -> PathBuf {
        self.write(name, &format!("seen = ['{word}']"))
    }

    fn places(&self) -> Discover {
        Discover::new("lint").start(self.path("work/repo/src"))
    }

    fn loader(&self) -> Loader<Settings> {
        let variables = [
            ("HOME", "home"),
            ("USERPROFILE", "home"),
            ("APPDATA", "home/.config"),
            ("XDG_CONFIG_DIRS", "etc"),
            ("PROGRAMDATA", "etc"),
        ];
        Settings::loader()
            .discover(self.places())
            .includes("include")
            .env_from(variables.map(|(name, folder)| (name, self.path(folder))))
    }
}

/// The words of the files that a load without problems reads, weakest first.
#[track_caller]
fn seen(loader: Loader<Settings>) -> String {
    super::clean(loader).seen.join(" ")
}
