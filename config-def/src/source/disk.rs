//! Access to the file system. A load reads every file and folder through it, so a watch knows them all.

use crate::source::decode::{self, ReadError};
use encoding_rs::{Encoding, UTF_8};
use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Reads files and folders, and tells its observer what it found.
#[derive(Clone, Default)]
pub(crate) struct Disk(pub Option<Arc<dyn Observer>>);

/// Hears of each path that a load names, as the load names it.
pub(crate) trait Observer: Send + Sync {
    /// Where relative paths start, whatever the working directory is by now.
    fn base(&self) -> &Path;

    fn file(&self, path: &Path, encoding: &'static Encoding, read: &Result<String, ReadError>);

    fn folder(&self, path: &Path, names: &io::Result<Vec<String>>);

    /// The load may not read this path as it is now.
    fn denied(&self, path: &Path);
}

impl Disk {
    /// The path to hand to the system.
    pub fn locate<'a>(&self, path: &'a Path) -> Cow<'a, Path> {
        match &self.0 {
            Some(observer) if !path.as_os_str().is_empty() => observer.base().join(path).into(),
            _ => path.into(),
        }
    }

    /// Where relative paths start.
    pub fn base(&self) -> PathBuf {
        match &self.0 {
            Some(observer) => observer.base().to_owned(),
            None => std::env::current_dir().unwrap_or_default(),
        }
    }

    /// The text of a file. A byte-order mark overrides `encoding`.
    pub fn text(&self, path: &Path, encoding: &'static Encoding) -> Result<String, ReadError> {
        self.text_at(path, path, encoding)
    }

    /// As `text`, for a path that is known to lead to `real`.
    pub fn text_at(
        &self,
        path: &Path,
        real: &Path,
        encoding: &'static Encoding,
    ) -> Result<String, ReadError> {
        let read = decode::text(&self.locate(real), encoding);
        if let Some(observer) = &self.0 {
            observer.file(path, encoding, &read);
        }
        read
    }

    /// The text of a file that holds one value, less one final newline.
    pub fn value(&self, path: &Path) -> Result<String, ReadError> {
        self.value_at(path, path)
    }

    /// As `value`, for a path that is known to lead to `real`.
    pub fn value_at(&self, path: &Path, real: &Path) -> Result<String, ReadError> {
        let mut text = self.text_at(path, real, UTF_8)?;
        let line = text
            .strip_suffix('\n')
            .map_or(&*text, |line| line.strip_suffix('\r').unwrap_or(line));
        text.truncate(line.len());
        Ok(text)
    }

    /// The wanted names in a folder, sorted.
    pub fn names(&self, path: &Path, wanted: &dyn Fn(&str) -> bool) -> io::Result<Vec<String>> {
        let names = std::fs::read_dir(self.locate(path)).and_then(|entries| {
            let mut names = Vec::new();
            for entry in entries {
                let name = entry?.file_name().into_string();
                names.extend(name.ok().filter(|name| wanted(name)));
            }
            names.sort();
            Ok(names)
        });
        if let Some(observer) = &self.0 {
            observer.folder(path, &names);
        }
        names
    }

    /// Whether a path that was found absent is a link to nothing.
    pub fn is_dangling_link(&self, path: &Path) -> bool {
        self.locate(path).is_symlink()
    }

    /// Notes a path that the load names, but may not read.
    pub fn deny(&self, path: &Path) {
        if let Some(observer) = &self.0 {
            observer.denied(path);
        }
    }
}
