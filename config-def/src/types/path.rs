//! Paths, as written or relative to the file that gave them.

use crate::declare::{Input, Invalid, Kind, Output, Setting, Shape};
use std::ops::Deref;
use std::path::{Path, PathBuf};

/// A path that means the same wherever the program is started.
///
/// A leading `~` is the home folder. Any other relative path starts at the folder of the file
/// that set it: `cert = "c.pem"` in `conf/app.toml` gives `conf/c.pem`. One that came from a
/// variable, a flag or a default stays relative to the working directory.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RelativePath(PathBuf);

const NO_HOME: &str = "The home folder is not known, so ~ has no meaning. Write the whole path.";

impl Setting for PathBuf {
    const SHAPE: Shape = Shape::of(Kind::Path);

    fn read(input: &mut Input<'_>) -> Result<Self, Invalid> {
        input.0.text().map(Self::from)
    }

    fn write(&self) -> Output {
        Output::text(self.display())
    }
}

impl Setting for RelativePath {
    const SHAPE: Shape = Shape {
        is_relative: true,
        ..PathBuf::SHAPE
    };

    fn read(input: &mut Input<'_>) -> Result<Self, Invalid> {
        let path = PathBuf::read(input)?;
        if input.0.is_typed() {
            return Ok(Self(path));
        }
        Self::resolve(path, input.0.folder()).map_err(|reason| input.0.reject(&reason))
    }

    fn write(&self) -> Output {
        self.0.write()
    }
}

impl RelativePath {
    /// Resolves a path that a file in `folder` gave, or a source that is no file.
    pub(super) fn resolve(path: PathBuf, folder: Option<&Path>) -> Result<Self, &'static str> {
        if let Ok(below) = path.strip_prefix("~") {
            let mut home = std::env::home_dir().ok_or(NO_HOME)?;
            home.extend(below);
            return Ok(Self(home));
        }
        Ok(Self(match folder {
            Some(folder) => folder.join(path),
            None => path,
        }))
    }
}

impl Deref for RelativePath {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.0
    }
}

impl AsRef<Path> for RelativePath {
    fn as_ref(&self) -> &Path {
        self
    }
}

/// Takes a path as it is.
macro_rules! from {
    ($($path:ty),*) => {$(
        impl From<$path> for RelativePath {
            fn from(path: $path) -> Self {
                Self(path.into())
            }
        }
    )*};
}
from!(PathBuf, &Path, String, &str);

impl From<RelativePath> for PathBuf {
    fn from(path: RelativePath) -> Self {
        path.0
    }
}
