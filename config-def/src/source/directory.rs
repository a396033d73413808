//! A directory with one file for each key, as Kubernetes and Docker mount secrets.

use super::{ReadSource, Reading};
use crate::format::entries::Marks;
use crate::name;
use crate::plan::{Body, KeySyntax, Plan, ROOT};
use crate::report::Layer;
use crate::report::Origin;
use crate::source::contents::{Label, Style};
use crate::source::decode::ReadError;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

pub(crate) struct Directory {
    pub path: PathBuf,
    pub optional: bool,
}

impl ReadSource for Directory {
    fn layer(&self) -> Layer {
        Layer::File
    }

    fn read(&self, into: &mut Reading<'_>) {
        let origin = |path: &Path| Origin::new(Layer::File, &path.to_string_lossy());
        let claims = |name: &str| claims_file(into.plan, into.prefix_overrides, name);
        let names = match into.contents.disk.names(&self.path, &claims) {
            Ok(names) => names,
            Err(error) if error.kind() != ErrorKind::NotFound => {
                let reason = match error.kind() {
                    ErrorKind::NotADirectory => "It is a file, where a folder is expected.".into(),
                    _ => ReadError::Io(error).to_string(),
                };
                return into.contents.fail(origin(&self.path), &reason);
            }
            Err(_) if self.optional => return,
            Err(_) => {
                return into
                    .contents
                    .report_source(origin(&self.path), &ReadError::Absent.to_string());
            }
        };
        let label = Label::Own(self.path.to_string_lossy().into());
        let table = into
            .contents
            .add_source(Layer::File, label, Style::Directory);
        into.contents
            .sources
            .last_mut()
            .expect("the source just added")
            .path = Some((*self.path).into());
        for name in names {
            let path = self.path.join(&name);
            if into.contents.disk.locate(&path).is_dir() {
                continue;
            }
            match into.contents.disk.value(&path) {
                Ok(text) if into.contents.admits(Layer::File, &name, text.len()) => {
                    into.contents.add_pair(table, &name, &text, Marks::HIDDEN);
                }
                Ok(_) => {}
                Err(error) => into.contents.fail(origin(&path), &error.to_string()),
            }
        }
    }
}

/// Whether a file's name is a key, plain or below a prefix override. Hidden names, such as
/// Kubernetes' `..data`, never are.
pub(crate) fn claims_file(plan: &Plan, prefix_overrides: &[String], name: &str) -> bool {
    let is_key = |key: &str| {
        let node = plan.find(plan[ROOT].state, key, KeySyntax::FileNames);
        node.is_some_and(|node| !matches!(plan[node].body, Body::Section(_)))
    };
    let below = |prefix: &String| {
        name::fold(name)
            .strip_prefix(&(name::fold(prefix) + "."))
            .is_some_and(is_key)
    };
    !name.starts_with('.') && (is_key(name) || prefix_overrides.iter().any(below))
}
