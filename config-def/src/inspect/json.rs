//! The outcome of a load as JSON, for scripts and editors. It hides all that a report or `explain()` does.

use super::explain::{Explanation, Fate, OtherValue, Provenance};
use super::{Record, Resolved};
use crate::report::{Error, Origin, Problem, Severity};
use crate::schema::Json;

impl<T> Resolved<T> {
    /// What `--print-config=json` prints: an object with `ok`, `problems`, `warnings` and `keys`. Each
    /// key has its value, its origin and what it overrode. Secrets are hidden.
    ///
    /// ```
    /// use config_def::ConfigDef;
    ///
    /// #[derive(ConfigDef)]
    /// struct App {
    ///     port: u16,
    /// }
    ///
    /// let app = App::loader().key_values(["port=80"]).resolve()?;
    /// assert!(app.to_json().contains(r#"{"key": "port", "value": "80", "origin": {"#));
    /// # Ok::<(), config_def::Error>(())
    /// ```
    pub fn to_json(&self) -> String {
        self.record.to_json()
    }
}

impl Record {
    pub fn to_json(&self) -> String {
        let mut keys = Vec::new();
        Explanation::each(&self.tree, &mut |explanation| {
            keys.push(of_explanation(&explanation).inline(": "))
        });
        document(&[], &self.warnings, Some(keys))
    }

    /// As [`Self::to_json`], without the keys.
    #[cfg(feature = "cli")]
    pub fn verdict_as_json(&self) -> String {
        document(&[], &self.warnings, None)
    }
}

impl Error {
    /// What `--check-config=json` prints for this error: an object with `ok`, `problems` and `warnings`.
    pub fn to_json(&self) -> String {
        document(self.problems(), self.warnings(), None)
    }
}

impl Problem {
    /// The problem as a JSON object on one line, with `severity`, `key`, `message`, `suggestion`,
    /// `help` and `origin`. What does not apply is `null`.
    pub fn to_json(&self) -> String {
        let severity = match self.severity() {
            Severity::Error => "error",
            Severity::Warning => "warning",
        };
        let members = vec![
            ("severity", Json::text(severity)),
            ("key", text_or_null(self.key())),
            ("message", Json::text(self.message())),
            ("suggestion", text_or_null(self.suggestion())),
            ("help", text_or_null(self.help())),
            ("origin", self.origin().map_or(Json::Null, of_origin)),
        ];
        Json::object(members).inline(": ")
    }
}

impl Origin {
    /// The origin as a JSON object on one line, with `layer`, `source`, `line`, `column` and
    /// `included_by`. What does not apply is `null`.
    pub fn to_json(&self) -> String {
        of_origin(self).inline(": ")
    }
}

/// An object with a line for each problem and key, so that a person can read it too.
fn document(errors: &[Problem], warnings: &[Problem], keys: Option<Vec<String>>) -> String {
    let lines = |problems: &[Problem]| Some(problems.iter().map(Problem::to_json).collect());
    let mut text = format!("{{\n  \"ok\": {}", errors.is_empty());
    let lists = [
        ("problems", lines(errors)),
        ("warnings", lines(warnings)),
        ("keys", keys),
    ];
    for (name, lines) in lists {
        text += &match lines {
            None => continue,
            Some(lines) if lines.is_empty() => format!(",\n  \"{name}\": []"),
            Some(lines) => format!(",\n  \"{name}\": [\n    {}\n  ]", lines.join(",\n    ")),
        };
    }
    text + "\n}\n"
}

fn of_explanation(explanation: &Explanation) -> Json {
    let others = explanation.others.iter();
    let others = others.map(|other| of_other_value(other, &explanation.key));
    let mut members = vec![
        ("key", Json::text(&explanation.key)),
        ("value", text_or_null(explanation.value.as_deref())),
    ];
    members.extend(of_provenance(&explanation.source));
    members.push(("overrides", Json::List(others.collect())));
    Json::object(members)
}

fn of_other_value(other: &OtherValue, key: &str) -> Json {
    let fate = match other.fate {
        Fate::Overridden => "overridden",
        Fate::BuiltOn => "built_on",
        Fate::IgnoredByLegacyOrder => "ignored",
        Fate::Dropped => "dropped",
    };
    let mut members = vec![
        ("key", Json::text(other.key.as_deref().unwrap_or(key))),
        ("value", Json::text(&other.value)),
    ];
    members.extend(of_provenance(&other.source));
    members.push(("fate", Json::text(fate)));
    Json::object(members)
}

fn of_provenance(source: &Provenance) -> [(&'static str, Json); 2] {
    [
        ("origin", of_origin(&source.origin)),
        ("written_as", text_or_null(source.written_as.as_deref())),
    ]
}

fn of_origin(origin: &Origin) -> Json {
    let number = |number: Option<usize>| number.map_or(Json::Null, |number| Json::bare(&number));
    Json::object(vec![
        ("layer", Json::text(origin.layer().identifier())),
        ("source", Json::text(origin.source())),
        ("line", number(origin.line())),
        ("column", number(origin.column())),
        (
            "included_by",
            origin.included_by().map_or(Json::Null, of_origin),
        ),
    ])
}

fn text_or_null(text: Option<&str>) -> Json {
    text.map_or(Json::Null, Json::text)
}
