//! The `env`, `file` and `directory` providers.

use super::Resolver;
use crate::format::Format;
use crate::format::entries::Content;
use crate::name::glob;
use crate::report::Layer;
use crate::report::secrecy;
use crate::source::contents::{Contents, Label};
use crate::source::disk::Disk;
use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// What the references of one load have read.
#[derive(Default)]
pub(super) struct Cache<'a> {
    /// Each file as its keys and texts.
    files: HashMap<PathBuf, Result<HashMap<String, String>, String>>,
    /// The variables that stand in for the process's environment.
    variables: Option<HashMap<&'a OsStr, &'a OsStr>>,
}

pub(super) fn resolve(
    resolver: &mut Resolver<'_>,
    provider: &str,
    body: &str,
) -> Result<String, String> {
    if provider == "env" {
        return resolver.variable(body);
    }
    let Some((path, name)) = body.rsplit_once(':').filter(|_| !body.contains(":-")) else {
        return Err(format!("Write it as ${{{provider}:PATH:NAME}}."));
    };
    if provider == "file" {
        return resolver.key_of_file(Path::new(path), name);
    }
    if Path::new(name).file_name() != Some(name.as_ref()) {
        return Err(
            "In ${directory:PATH:NAME}, NAME must be the name of a file, with no folder.".into(),
        );
    }
    let path = Path::new(path).join(name);
    resolver
        .disk
        .value_at(&path, &resolver.admit(&path)?)
        .map_err(|error| cannot_read(&path, error))
}

fn cannot_read(path: &Path, reason: impl std::fmt::Display) -> String {
    format!(
        "Cannot read {}. {reason}",
        secrecy::place(&path.to_string_lossy())
    )
}

impl Resolver<'_> {
    fn variable(&mut self, body: &str) -> Result<String, String> {
        let (name, fallback) = body
            .split_once(":-")
            .map_or((body, None), |(name, text)| (name, Some(text)));
        if name.is_empty() || name.contains([':', '=', '\0']) {
            return Err("Write it as ${env:NAME}, or with a fallback as ${env:NAME:-TEXT}.".into());
        }
        // In `${env:NAME-TEXT}`, as a shell has it, the rest is meant as a fallback.
        let shown = match name.find(|c: char| !c.is_alphanumeric() && !"_.".contains(c)) {
            Some(end) => format!("{}{}", secrecy::escape(&name[..end]), secrecy::HIDDEN).into(),
            None => secrecy::escape(name),
        };
        let allowed = self.references.names.as_ref();
        if allowed.is_some_and(|names| !names.iter().any(|pattern| glob::matches(pattern, name))) {
            return Err(format!(
                "This program does not let references read the variable {shown}."
            ));
        }
        let value = match &self.references.variables[..] {
            [] => std::env::var_os(name),
            given => {
                let variables = self.cache.variables.get_or_insert_with(|| {
                    let pairs = given.iter().rev().flat_map(|pairs| pairs.iter());
                    pairs.map(|(name, value)| (&**name, &**value)).collect()
                });
                variables.get(OsStr::new(name)).map(|value| value.into())
            }
        };
        match (
            value.filter(|value| !value.is_empty() || fallback.is_none()),
            fallback,
        ) {
            (Some(value), _) => value
                .into_string()
                .map_err(|_| format!("The variable {shown} is not valid Unicode.")),
            (None, Some(fallback)) => Ok(fallback.to_owned()),
            (None, None) => Err(format!(
                "The variable {shown} is not set. Set it, or give a fallback as in ${{env:NAME:-TEXT}}."
            )),
        }
    }

    fn key_of_file(&mut self, path: &Path, key: &str) -> Result<String, String> {
        if !self.cache.files.contains_key(path) {
            let keys = self
                .admit(path)
                .and_then(|real| read_keys(&self.disk, path, &real));
            self.cache.files.insert(path.to_owned(), keys);
        }
        let text = self.cache.files[path]
            .as_ref()
            .map_err(Clone::clone)?
            .get(key)
            .cloned();
        text.ok_or_else(|| {
            format!(
                "{} has no key {}.",
                secrecy::place(&path.to_string_lossy()),
                secrecy::escape(key)
            )
        })
    }

    /// The path to read. Where references are confined, it has no links and no `..` left.
    fn admit(&self, path: &Path) -> Result<PathBuf, String> {
        let Some(folders) = &self.references.folders else {
            return Ok(path.to_owned());
        };
        // One answer for a file outside and a file that is absent, so that neither can be probed.
        let mut folders = folders
            .iter()
            .filter_map(|folder| self.disk.locate(folder).canonicalize().ok());
        let real = self
            .disk
            .locate(path)
            .canonicalize()
            .ok()
            .filter(|real| folders.any(|folder| real.starts_with(folder)));
        real.ok_or_else(|| {
            self.disk.deny(path);
            cannot_read(
                path,
                "It is no file in the folders that this program lets references read.",
            )
        })
    }
}

/// The keys of a file in any format. Without a known extension it holds properties, as in Kafka.
fn read_keys(disk: &Disk, path: &Path, real: &Path) -> Result<HashMap<String, String>, String> {
    let text = disk
        .text_at(path, real, encoding_rs::UTF_8)
        .map_err(|error| cannot_read(path, error))?;
    let format = Format::of(path).unwrap_or(Format::Properties);
    let mut file = Contents::new();
    let name = Label::Own(path.to_string_lossy().into());
    let Some(source) = file.add_document(Layer::File, name, format, &text) else {
        let reason = file.problems.iter().map(|problem| {
            let line = problem.origin().and_then(|origin| origin.line());
            format!(
                "{} See line {} of that file.",
                problem.message(),
                line.unwrap_or(1)
            )
        });
        return Err(reason.collect());
    };
    let mut keys = HashMap::default();
    file.store
        .each_leaf(file[source].root, &mut String::new(), &mut |key, entry| {
            if file.store[entry].content == Content::Text {
                keys.insert(key.to_owned(), file.store.text(entry).to_owned());
            }
        });
    Ok(keys)
}
