//! Runs a command through the library.

use crate::arguments::{Command, Deployment, Document, Output};
use config_def::{Diff, Error, Format, Impact, Loader, Resolved, Schema, Upgrade, Value};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// One byte more than a schema may have, so that the library can tell that a file is too large.
const MOST_BYTES: u64 = (64 << 20) + 1;

/// What a command has found. A list of names holds the keys whose rules are code and went unchecked.
pub enum Findings {
    Check(Result<Resolved<Value>, Error>, Vec<String>),
    Explain(Resolved<Value>, Vec<String>),
    /// With the file of the later schema.
    Diff(Diff, PathBuf),
    Upgrade(Upgrade, Vec<String>),
    Document(String),
}

impl Findings {
    pub fn need_action(&self) -> bool {
        match self {
            Self::Check(loaded, _) => loaded.is_err(),
            Self::Diff(diff, _) => diff.impact() > Some(Impact::Compatible),
            Self::Upgrade(upgrade, _) => !upgrade.is_empty(),
            Self::Explain(..) | Self::Document(_) => false,
        }
    }
}

/// The error says why the command cannot run.
pub fn run(command: Command, output: Output) -> Result<Findings, String> {
    match (&command, output) {
        (Command::Diff { .. }, _) | (_, Output::Text) => {}
        (Command::Docs { .. }, _) => {
            return Err("error: `docs` has no --output. Use --format.".into());
        }
        (_, Output::Markdown) => return Err("error: --output markdown is only for `diff`.".into()),
        _ => {}
    }
    Ok(match command {
        Command::Check { schema, deployment } => {
            let schema = deployment.import(&schema)?;
            Findings::Check(
                deployment.loader(&schema)?.resolve(),
                schema.unchecked_keys(),
            )
        }
        Command::Explain { schema, deployment } => {
            let schema = deployment.import(&schema)?;
            match deployment.loader(&schema)?.resolve() {
                Ok(resolved) => Findings::Explain(resolved, schema.unchecked_keys()),
                Err(error) => Findings::Check(Err(error), schema.unchecked_keys()),
            }
        }
        Command::Diff { old, new } => {
            let diff = import(&old, Schema::import)?.diff(&import(&new, Schema::import)?);
            Findings::Diff(diff, new)
        }
        Command::Upgrade {
            old,
            new,
            deployment,
        } => {
            let (old, new) = (import(&old, Schema::import)?, deployment.import(&new)?);
            Findings::Upgrade(
                deployment.loader(&new)?.upgrade_from(&old),
                new.unchecked_keys(),
            )
        }
        Command::Docs { schema, format } => {
            Findings::Document(document(&import(&schema, Schema::import)?, format))
        }
    })
}

fn cannot_read(path: &Path, reason: &dyn std::fmt::Display) -> String {
    format!(
        "error: Cannot read {}: {reason}.",
        path.display().to_string().escape_debug()
    )
}

fn import(path: &Path, read: fn(&str) -> Result<Schema, Error>) -> Result<Schema, String> {
    let mut text = String::new();
    (File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_string(&mut text)))
        .map_err(|error| cannot_read(path, &error))?;
    read(&text).map_err(|error| {
        format!(
            "{}\n{error}",
            cannot_read(path, &"it is no schema that can be used")
        )
    })
}

impl Deployment {
    fn import(&self, path: &Path) -> Result<Schema, String> {
        import(
            path,
            if self.partial {
                Schema::import_partial
            } else {
                Schema::import
            },
        )
    }

    fn loader(&self, schema: &Schema) -> Result<Loader<Value>, String> {
        let mut loader = schema.loader();
        for path in &self.files {
            // A file that is not there is a mistake in the command, and not in the configuration.
            match std::fs::metadata(path) {
                Ok(metadata) if metadata.is_dir() => {
                    return Err(cannot_read(path, &"it is a folder"));
                }
                Ok(_) => loader = loader.file(path),
                Err(error) => return Err(cannot_read(path, &error)),
            }
        }
        if let Some(format) = self.file_format {
            loader = loader.default_format(format.into());
        }
        if let Some(profile) = &self.profile {
            loader = loader.profile(profile);
        }
        Ok(if self.env { loader.env() } else { loader })
    }
}

fn document(schema: &Schema, document: Document) -> String {
    match document {
        Document::Markdown => schema.markdown(),
        Document::Html => schema.html_page(),
        Document::Rst => schema.rst(),
        Document::JsonSchema => schema.json_schema(),
        Document::Schema => schema.export(),
        Document::Properties => schema.template(Format::Properties),
        Document::Toml => schema.template(Format::Toml),
        Document::Json => schema.template(Format::Json),
        Document::Yaml => schema.template(Format::Yaml),
        Document::Env => schema.template(Format::Dotenv),
        Document::Ini => schema.template(Format::Ini),
    }
}
