//! Prints findings for people, as JSON, or as annotations for GitHub Actions.

use crate::arguments::Output;
use crate::commands::Findings;
use config_def::{Change, ChangedValue, Error, Impact, Origin, Problem, Resolved, Severity, Value};
use serde_json::{Value as Json, json};
use std::fmt::Write;

/// What goes to each stream.
#[derive(Default)]
pub struct Printed {
    pub stdout: String,
    pub stderr: String,
}

pub fn render(findings: &Findings, output: Output) -> Printed {
    let stdout = match (output, findings) {
        (Output::Json, _) => format!("{:#}\n", as_json(findings)),
        (Output::Github, _) => as_annotations(findings),
        (Output::Markdown, Findings::Diff(diff, _)) => diff.markdown(),
        (Output::Text | Output::Markdown, _) => return as_text(findings),
    };
    Printed {
        stdout,
        stderr: String::new(),
    }
}

/// The errors and the warnings of a load.
fn problems(loaded: &Result<Resolved<Value>, Error>) -> (&[Problem], &[Problem]) {
    match loaded {
        Ok(resolved) => (&[], resolved.warnings()),
        Err(error) => (error.problems(), error.warnings()),
    }
}

/// A sentence that names the keys whose rules are code, unless there are none.
fn unchecked_note(keys: &[String]) -> Option<String> {
    let name = |key: &String| match &**key {
        "" => "the configuration as a whole".into(),
        key => key.escape_debug().to_string(),
    };
    let names = Vec::from_iter(keys.iter().map(name)).join(", ");
    (!keys.is_empty())
        .then(|| format!("The program has code for these, which went unchecked: {names}."))
}

/// Problems go to standard error, in the words of the program itself.
fn as_text(findings: &Findings) -> Printed {
    let note = |keys| unchecked_note(keys).map_or(String::new(), |note| format!("note: {note}\n"));
    let warnings = |resolved: &Resolved<Value>| {
        Vec::from_iter(
            resolved
                .warnings()
                .iter()
                .map(|it| format!("warning: {it}\n")),
        )
        .join("\n")
    };
    let (stdout, stderr) = match findings {
        Findings::Check(Ok(resolved), keys) => (
            format!("OK: the configuration is valid.\n{}", note(keys)),
            warnings(resolved),
        ),
        Findings::Check(Err(error), keys) => (note(keys), format!("{error}\n")),
        Findings::Explain(resolved, keys) => (resolved.explain(), warnings(resolved) + &note(keys)),
        Findings::Diff(diff, _) => (diff.to_string(), String::new()),
        Findings::Upgrade(upgrade, keys) => (upgrade.to_string(), note(keys)),
        Findings::Document(text) => (text.clone(), String::new()),
    };
    Printed { stdout, stderr }
}

fn as_json(findings: &Findings) -> Json {
    // The library writes problems, origins and keys, as it does for a program's own `--check-config=json`.
    let parsed = |text: String| serde_json::from_str(&text).unwrap_or(Json::Null);
    let list =
        |problems: &[Problem]| Json::from_iter(problems.iter().map(Problem::to_json).map(parsed));
    let mut object = match findings {
        Findings::Check(loaded, keys) => {
            let (errors, warnings) = problems(loaded);
            json!({"problems": list(errors), "warnings": list(warnings), "unchecked": keys})
        }
        Findings::Explain(resolved, keys) => {
            let mut object = parsed(resolved.to_json());
            object["unchecked"] = json!(keys);
            object
        }
        Findings::Diff(diff, _) => {
            let change = |change: &Change| {
                let impact = change.impact().to_string().to_lowercase();
                json!({"key": change.key(), "impact": impact, "description": change.description()})
            };
            json!({"changes": Json::from_iter(diff.changes().iter().map(change))})
        }
        Findings::Upgrade(upgrade, keys) => {
            let change = |change: &ChangedValue| {
                let (old, new) = (change.old_value(), change.new_value());
                let origin = change.origin().map(Origin::to_json).map(parsed);
                json!({"key": change.key(), "old": old, "new": new, "origin": origin, "pin": change.pin()})
            };
            let changed = Json::from_iter(upgrade.changed().iter().map(change));
            json!({"refused": list(upgrade.refused()), "changed": changed, "unchecked": keys})
        }
        Findings::Document(text) => json!({"document": text}),
    };
    object["ok"] = json!(!findings.need_action());
    object
}

fn as_annotations(findings: &Findings) -> String {
    let mut out = String::new();
    let unchecked = match findings {
        Findings::Check(loaded, keys) => {
            let (errors, warnings) = problems(loaded);
            (errors.iter().chain(warnings)).for_each(|problem| annotate_problem(&mut out, problem));
            &keys[..]
        }
        Findings::Explain(resolved, keys) => {
            (resolved.warnings().iter()).for_each(|problem| annotate_problem(&mut out, problem));
            annotate(&mut out, "notice", &[], &resolved.explain());
            keys
        }
        Findings::Diff(diff, file) => {
            for change in diff.changes() {
                let level = match change.impact() {
                    Impact::Breaking => "error",
                    Impact::Behaviour => "warning",
                    Impact::Compatible => "notice",
                };
                let place = [
                    ("file", file.display().to_string()),
                    ("title", change.impact().to_string()),
                ];
                annotate(&mut out, level, &place, &change.to_string());
            }
            &[]
        }
        Findings::Upgrade(upgrade, keys) => {
            (upgrade.refused().iter()).for_each(|problem| annotate_problem(&mut out, problem));
            for change in upgrade.changed() {
                annotate(
                    &mut out,
                    "warning",
                    &place(change.origin()),
                    &change.to_string(),
                );
            }
            keys
        }
        Findings::Document(_) => &[],
    };
    if let Some(note) = unchecked_note(unchecked) {
        annotate(&mut out, "notice", &[], &note);
    }
    out
}

fn annotate_problem(out: &mut String, problem: &Problem) {
    let level = match problem.severity() {
        Severity::Error => "error",
        Severity::Warning => "warning",
    };
    let mut message = problem.message().to_owned();
    message.extend(
        problem
            .suggestion()
            .map(|meant| format!("\ndid you mean {meant}?")),
    );
    message.extend(problem.help().map(|help| format!("\nhelp: {help}")));
    annotate(out, level, &place(problem.origin()), &message);
}

/// The properties that put an annotation on a line of a file. A variable has none.
fn place(origin: Option<&Origin>) -> Vec<(&'static str, String)> {
    match origin.and_then(|origin| Some((origin.source(), origin.line()?, origin.column()?))) {
        Some((file, line, column)) => vec![
            ("file", file.into()),
            ("line", line.to_string()),
            ("col", column.to_string()),
        ],
        None => Vec::new(),
    }
}

/// Writes one workflow command. The escapes keep text from a file from starting another.
fn annotate(out: &mut String, level: &str, properties: &[(&str, String)], message: &str) {
    let escape = |text: &str| {
        text.replace('%', "%25")
            .replace('\r', "%0D")
            .replace('\n', "%0A")
    };
    let property = |(name, value): &(&str, String)| {
        format!(
            "{name}={}",
            escape(value).replace(':', "%3A").replace(',', "%2C")
        )
    };
    let properties = Vec::from_iter(properties.iter().map(property)).join(",");
    let space = if properties.is_empty() { "" } else { " " };
    _ = writeln!(out, "::{level}{space}{properties}::{}", escape(message));
}
