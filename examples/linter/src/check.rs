use crate::settings::{Rule, Settings, Style};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

/// Checks the files, and fails if any has a finding.
pub fn run(settings: &Settings, files: &[PathBuf]) -> io::Result<ExitCode> {
    let mut findings = 0;
    for path in files {
        let in_file = |error: io::Error| io::Error::other(format!("{}: {error}", path.display()));
        findings += check_file(settings, path).map_err(in_file)?;
    }
    if settings.output.verbosity > 0 {
        eprintln!("Files: {}. Findings: {findings}.", files.len());
    }
    Ok(ExitCode::from(u8::from(findings > 0)))
}

fn check_file(settings: &Settings, path: &Path) -> io::Result<usize> {
    if settings.output.verbosity > 1 {
        eprintln!("Checking {}", path.display());
    }
    let mut text = std::fs::read_to_string(path)?;
    if settings.fix && !settings.ignore.contains(&Rule::TrailingSpace) {
        text = fix(settings, path, text)?;
    }
    let (mut findings, file) = (0, path.display());
    for (number, line) in (1..).zip(text.lines()) {
        for message in broken_rules(settings, line) {
            findings += 1;
            match settings.output.format {
                Style::Plain => writeln!(io::stdout(), "{file}:{number}: {message}"),
                Style::Github => {
                    writeln!(io::stdout(), "::error file={file},line={number}::{message}")
                }
            }?;
        }
    }
    Ok(findings)
}

fn broken_rules(settings: &Settings, line: &str) -> impl Iterator<Item = &'static str> {
    let token = settings.private_token.as_ref();
    let has_token = token.is_some_and(|token| line.contains(token.expose()));
    let is_long = line.chars().count() > settings.line_length;
    let rules = [
        (Rule::LongLine, is_long, "the line is too long"),
        (
            Rule::TrailingSpace,
            line.ends_with([' ', '\t']),
            "the line ends in space",
        ),
        (Rule::Todo, line.contains("TODO"), "something is left to do"),
        (
            Rule::LeakedToken,
            has_token,
            "the line has your token in it",
        ),
    ];
    let broken = rules
        .into_iter()
        .filter(|(rule, is_broken, _)| *is_broken && !settings.ignore.contains(rule));
    broken.map(|(.., message)| message)
}

/// Removes the space at the ends of lines, and gives the text that the file has then.
fn fix(settings: &Settings, path: &Path, text: String) -> io::Result<String> {
    let parts = text.split_inclusive('\n').flat_map(|line| {
        let content = line.trim_end_matches(['\r', '\n']);
        [
            content.trim_end_matches([' ', '\t']),
            &line[content.len()..],
        ]
    });
    let fixed: String = parts.collect();
    if fixed != text {
        std::fs::write(path, &fixed)?;
        if let [program, arguments @ ..] = &settings.after_fix[..]
            && !Command::new(program)
                .args(arguments)
                .arg(path)
                .status()?
                .success()
        {
            return Err(io::Error::other(format!("{program} failed")));
        }
    }
    Ok(fixed)
}
