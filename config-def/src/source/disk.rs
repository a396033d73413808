//! Access to the file system. A load reads every file and folder through it, so a watch knows them all.

use crate::sort;
use crate::source::decode::{self, ReadError};
use encoding_rs::{Encoding, UTF_8};
use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Reads files and folders. In a watch, it does so through the watch's observer.
#[derive(Clone, Default)]
pub(crate) struct Disk(pub Option<Arc<dyn Observer>>);

/// Tells which names in a folder matter to a load. A watch keeps it, to judge later changes there.
#[derive(Clone)]
pub(crate) struct NameFilter(Arc<RetainNames>);

type RetainNames = dyn Fn(&mut Vec<String>) + Send + Sync;

/// Reads and decodes one file.
pub(crate) type ReadFile<'a> = &'a dyn Fn() -> Result<String, ReadError>;

/// Stands between a load and the disk. It gets each path as the load names it, and may answer with
/// what an earlier load found there.
pub(crate) trait Observer: Send + Sync {
    /// Where relative paths start, whatever the working directory is by now.
    fn base(&self) -> &Path;

    /// The text of a file, which `read` takes from the disk.
    fn file(&self, path: &Path, read: ReadFile<'_>) -> Result<String, ReadError>;

    /// The wanted names in a folder, sorted.
    fn folder(&self, path: &Path, wanted: &NameFilter) -> io::Result<Vec<String>>;

    /// The load names this path, but may not read it as it is now.
    fn denied(&self, path: &Path);
}

impl NameFilter {
    /// `retain` drops the names that do not matter. It gets a whole listing, so that it has to prepare
    /// itself only once for each.
    pub fn new(retain: impl Fn(&mut Vec<String>) + Send + Sync + 'static) -> Self {
        Self(Arc::new(retain))
    }

    #[cfg(feature = "watch")]
    pub fn accepts(&self, name: &str) -> bool {
        let mut names = vec![name.to_owned()];
        self.0(&mut names);
        !names.is_empty()
    }
}

#[cfg(feature = "discover")]
pub(crate) enum FileType {
    File,
    Folder,
    /// A pipe or a device, whose reading may never end.
    Special,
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
        let read = || decode::text(&self.locate(real), encoding);
        match &self.0 {
            Some(observer) => observer.file(path, &read),
            None => read(),
        }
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
    pub fn names(&self, path: &Path, wanted: &NameFilter) -> io::Result<Vec<String>> {
        match &self.0 {
            Some(observer) if !path.as_os_str().is_empty() => observer.folder(path, wanted),
            _ => list(path, wanted),
        }
    }

    /// What there is at a path, without opening it.
    #[cfg(feature = "discover")]
    pub fn file_type(&self, path: &Path) -> Result<FileType, ReadError> {
        match self.locate(path).metadata() {
            Ok(metadata) if metadata.is_file() => Ok(FileType::File),
            Ok(metadata) if metadata.is_dir() => Ok(FileType::Folder),
            Ok(_) => Ok(FileType::Special),
            // A watch must record the path, to notice a file that appears there. It may also still have
            // the text of a file that was just removed.
            Err(_) if self.0.is_some() => self.text(path, UTF_8).map(|_| FileType::File),
            Err(error) => Err(error.into()),
        }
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

/// The wanted names in a folder as it is now, sorted.
pub(crate) fn list(folder: &Path, wanted: &NameFilter) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        names.extend(entry?.file_name().into_string());
    }
    wanted.0(&mut names);
    sort::by(&mut names, Ord::cmp);
    Ok(names)
}

/// The absolute path without links that a write to `path` would reach. It need not exist.
#[cfg(feature = "edit")]
pub(crate) fn real_path(path: &Path) -> io::Result<PathBuf> {
    /// The most links that are followed one after another, as on Linux.
    const MOST_LINKS: usize = 40;

    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let absent = match std::fs::canonicalize(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => error,
            found => return found,
        };
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
            return Err(absent);
        };
        match std::fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(real_path(folder)?.join(name)),
        }
    }
    std::fs::canonicalize(path)
}
