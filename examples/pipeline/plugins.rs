//! Three plugins. One derives its schema, and two build theirs at run time, as a script or a shared
//! library would.

use super::host::Registry;
use config_def::{ConfigDef, KeyDef, Schema, Value};

/// Shortens long lines.
#[derive(ConfigDef)]
struct Truncate {
    /// The most characters that stay.
    #[config(range = 1..)]
    max_chars: usize,
    /// What stands for the rest.
    #[config(default = "...")]
    mark: String,
}

pub fn registry() -> Registry {
    let mut registry = Registry::default();
    registry.register("truncate", |settings| {
        let Truncate { max_chars, mark } = settings.load()?;
        Ok(Box::new(move |line| {
            match line.char_indices().nth(max_chars) {
                Some((end, _)) => Some(format!("{}{mark}", &line[..end])),
                None => Some(line),
            }
        }))
    });
    registry.register("replace", |settings| {
        let schema = Schema::builder("Replace")
            .define(
                KeyDef::of::<String>("from")
                    .length(1..)
                    .doc("The text to find."),
            )
            .define(
                KeyDef::of::<String>("to")
                    .default("")
                    .doc("What takes its place."),
            )
            .build()?;
        let values = settings.load_with(&schema)?;
        let text = |key| {
            values
                .get(key)
                .and_then(Value::as_str)
                .unwrap_or("")
                .to_owned()
        };
        let (from, to) = (text("from"), text("to"));
        Ok(Box::new(move |line| Some(line.replace(&from, &to))))
    });
    registry.register("discard", |settings| {
        // A schema with no keys still reports those that do not belong.
        settings.load_with(&Schema::builder("Discard").build()?)?;
        Ok(Box::new(|_| None))
    });
    registry
}
