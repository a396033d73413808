//! Drives `lint` as a process, with a home folder and a project of its own.
#![cfg(unix)]

mod checking;
mod reading;
mod shell;
mod writing;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

const LINT: &str = env!("CARGO_BIN_EXE_lint");
const SYSTEM_FILE: &str = "etc/lint/config.toml";
const USER_FILE: &str = "home/.config/lint/config.toml";
const PROJECT_FILE: &str = "shop/lint.toml";

/// A folder that stands for a whole machine. Commands run in `shop/src`, inside the project `shop`.
struct Machine {
    root: PathBuf,
    _folder: tempfile::TempDir,
}

/// How a command ended. Paths in its output start at the machine's folder.
#[derive(Debug)]
struct Ran {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Machine {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let machine = Self {
            root: folder.path().canonicalize().unwrap(),
            _folder: folder,
        };
        for folder in ["home", "tmp", "shop/.git", "shop/src"] {
            fs::create_dir_all(machine.root.join(folder)).unwrap();
        }
        // With a system file here, the search never comes to the real /etc.
        machine.write(SYSTEM_FILE, "");
        machine
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.root.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.root.join(name)).unwrap()
    }

    /// Runs a line in a shell that has `lint`, with some text on standard input.
    fn run_with_input(&self, line: &str, input: &str) -> Ran {
        let mut child = Command::new("sh")
            .args(["-c", &format!("lint() {{ \"$LINT\" \"$@\"; }}; {line}")])
            .current_dir(self.root.join("shop/src"))
            .env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap())
            .env("LINT", LINT)
            .env("HOME", self.root.join("home"))
            .env("TMPDIR", self.root.join("tmp"))
            .env("XDG_CONFIG_DIRS", self.root.join("etc"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child
            .stdin
            .take()
            .unwrap()
            .write_all(input.as_bytes())
            .unwrap();
        let output = child.wait_with_output().unwrap();
        let root = format!("{}/", self.root.display());
        let text = |bytes| String::from_utf8(bytes).unwrap().replace(&root, "");
        Ran {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    fn run(&self, line: &str) -> Ran {
        self.run_with_input(line, "")
    }

    /// Runs a line that must succeed.
    #[track_caller]
    fn ok(&self, line: &str) -> Ran {
        let ran = self.run(line);
        assert_eq!(ran.status, Some(0), "{line}: {ran:#?}");
        ran
    }

    /// The report of a line that must exit with 2.
    #[track_caller]
    fn report(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!(ran.status, Some(2), "{line}: {ran:#?}");
        ran.stderr
    }
}
