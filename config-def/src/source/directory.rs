//! A directory with one file for each key, as Kubernetes and Docker mount secrets.

use super::{Feed, Feeding};
use crate::decode::{self, ReadError};
use crate::document::Marks;
use crate::gather::{Label, Style};
use crate::layer::Layer;
use crate::name;
use crate::plan::{Body, Dialect, ROOT};
use crate::report::Origin;
use std::path::{Path, PathBuf};

pub(crate) struct Directory {
    pub path: PathBuf,
    pub optional: bool,
}

impl Feed for Directory {
    fn layer(&self) -> Layer {
        Layer::File
    }

    fn feed(&self, into: &mut Feeding<'_>) {
        let origin = |path: &Path| Origin::new(Layer::File, &path.to_string_lossy());
        into.gathered.paths.push(self.path.clone());
        let names = match names_in(&self.path) {
            Ok(names) => names,
            Err(error) if error.kind() != std::io::ErrorKind::NotFound => {
                return into
                    .gathered
                    .fail(origin(&self.path), &ReadError::Io(error).to_string());
            }
            Err(_) if self.optional => return,
            Err(_) => {
                return into
                    .gathered
                    .report_source(origin(&self.path), &ReadError::Absent.to_string());
            }
        };
        let label = Label::Own(self.path.to_string_lossy().into());
        let table = into
            .gathered
            .add_source(Layer::File, label, Style::Directory);
        into.gathered
            .sources
            .last_mut()
            .expect("the source just added")
            .path = Some((*self.path).into());
        for name in names {
            let path = self.path.join(&name);
            if !into.claims_file(&name) || path.is_dir() {
                continue;
            }
            match decode::value(&path) {
                Ok(text) if into.gathered.admits(Layer::File, &name, text.len()) => {
                    into.gathered.add_pair(table, &name, &text, Marks::HIDDEN);
                }
                Ok(_) => {}
                Err(error) => into.gathered.fail(origin(&path), &error.to_string()),
            }
            into.gathered.paths.push(path);
        }
    }
}

/// The sorted names in a directory, but for hidden ones such as Kubernetes' `..data`.
fn names_in(directory: &Path) -> std::io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in std::fs::read_dir(directory)? {
        names.extend(
            entry?
                .file_name()
                .into_string()
                .ok()
                .filter(|name| !name.starts_with('.')),
        );
    }
    names.sort();
    Ok(names)
}

impl Feeding<'_> {
    /// Whether a file's name is a key, plain or below a prefix override.
    fn claims_file(&self, name: &str) -> bool {
        let is_key = |key: &str| {
            let node = self
                .plan
                .find(self.plan[ROOT].state, key, Dialect::FileNames);
            node.is_some_and(|node| !matches!(self.plan[node].body, Body::Section(_)))
        };
        let below = |prefix: &String| {
            name::fold(name)
                .strip_prefix(&(name::fold(prefix) + "."))
                .is_some_and(is_key)
        };
        is_key(name) || self.prefix_overrides.iter().any(below)
    }
}
