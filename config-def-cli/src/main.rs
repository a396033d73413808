//! `config-def`: checks files and upgrades from exported schemas alone, without the program.
//!
//! All judgement is the library's. `commands` calls it and gives `Findings`, which `output` prints.

mod arguments;
mod commands;
mod output;

use arguments::Arguments;
use clap::Parser;
use std::io::{self, Write};
use std::process::ExitCode;

const ACTION_NEEDED: u8 = 1;
const CANNOT_RUN: u8 = 2;

fn main() -> ExitCode {
    let Arguments { command, output } = Arguments::parse();
    let printed = commands::run(command, output).and_then(|findings| {
        let text = output::render(&findings, output);
        _ = io::stderr().write_all(text.stderr.as_bytes());
        let mut stdout = io::stdout().lock();
        match (stdout.write_all(text.stdout.as_bytes())).and_then(|()| stdout.flush()) {
            // A reader such as `head` closes the pipe once it has enough.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(format!("error: Cannot write the output: {error}."))
            }
            _ => Ok(findings.need_action()),
        }
    });
    match printed {
        Ok(false) => ExitCode::SUCCESS,
        Ok(true) => ExitCode::from(ACTION_NEEDED),
        Err(reason) => {
            _ = writeln!(io::stderr(), "{}", reason.trim_end());
            ExitCode::from(CANNOT_RUN)
        }
    }
}
